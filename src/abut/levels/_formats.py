"""Tells the formats apart by their content, and hands a file to its reader."""

from pathlib import Path

from abut.levels._draft import Draft
from abut.levels._errors import LevelError
from abut.levels._files import Files
from abut.levels._ldtk import is_ldtk, read_ldtk
from abut.levels._text import read_text
from abut.levels._tiled import read_tiled

# A damaged file of an editor's is reported as that, and not as a text level.
_EDITOR_SUFFIXES = (".tmx", ".tmj", ".xml", ".json", ".ldtk", ".ldtkl")


def read_draft(path: Path, name: str | None, files: Files) -> Draft:
    root = files.document(path) if path.suffix.lower() in _EDITOR_SUFFIXES else files.content(path)
    if not isinstance(root, str) and is_ldtk(root):
        return read_ldtk(root, path, name, files)
    if name is not None:
        raise LevelError(f"there is no level called {name!r}: only an LDtk project holds several")
    if isinstance(root, str):
        return read_text(root, path.stem)
    if "layers" in root:
        return read_tiled(root, path, files)
    if (kind := root.keyword("type")) in ("tileset", "template", "world"):
        raise LevelError(f"this is a Tiled {kind}: open a map instead")
    raise LevelError("this is not a Tiled map or an LDtk project: it has no layers or levels")
