"""Names the formats that are not read, and says what to do instead."""

from pathlib import Path

from abut.levels._errors import LevelError
from abut.levels._node import Node

_IN_TILED = "draw it in Tiled or LDtk"
_OGMO = f"this is from the Ogmo editor, which is not read: {_IN_TILED}, or save a layer as CSV"
_IMAGE = "this is an image, not a level: open the map that uses it, or trace it in Tiled"
_EXPORT = "this is one of Tiled's exports: open the .tmx or .tmj map itself"
_BY_SUFFIX = {
    **dict.fromkeys(
        (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".ase", ".aseprite"), _IMAGE
    ),
    **dict.fromkeys((".ogmo", ".oel", ".oep"), _OGMO),
    **dict.fromkeys((".lua", ".js", ".tbin"), _EXPORT),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), "this is a spreadsheet: save the sheet as CSV"),
    ".tscn": f"this is a Godot scene, which is not read: {_IN_TILED}",
    ".tiled-project": "this is a Tiled project: open one of its maps or worlds",
}
# By a key that only that format has. LDtk does spell it so.
_BY_KEY = {
    "ogmoVersion": _OGMO,
    "uniqueIdentifer": "this is LDtk's simplified export: open the .ldtk project itself",
    "mapWidth": "this is from Sprite Fusion, which is not read: export the map as TMX there",
}


def refuse_suffix(path: Path) -> None:
    if path.suffix.lower() in _BY_SUFFIX and path.is_file():
        raise LevelError(_BY_SUFFIX[path.suffix.lower()])


def refuse_document(root: Node) -> None:
    """Raise unless it looks like a Tiled map."""
    for key, advice in _BY_KEY.items():
        if key in root:
            raise LevelError(advice)
    if "layers" in root:
        return
    if (kind := root.keyword("type")) in ("tileset", "template", "world"):
        raise LevelError(f"this is a Tiled {kind}: open a map instead")
    raise LevelError("this is not a Tiled map or an LDtk project: it has no layers or levels")
