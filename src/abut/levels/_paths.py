"""Follows the references from one file of a level to another."""

import posixpath
import unicodedata
from pathlib import Path, PureWindowsPath


def loosely(name: str) -> str:
    """A name without the differences that people and file systems overlook."""
    return unicodedata.normalize("NFC", name).casefold().strip()


def rebased(reference: str, holder: str) -> str:
    """A reference in the file `holder`, as the file that refers to that one would write it."""
    folder = posixpath.dirname(holder.replace("\\", "/"))
    if not (reference and folder) or ":" in reference or PureWindowsPath(reference).anchor:
        return reference
    return posixpath.normpath(posixpath.join(folder, reference.replace("\\", "/")))


def locate(reference: str, folder: Path) -> Path:
    """The file that a level refers to, even if the level was made on Windows or macOS."""
    relative = Path(reference.replace("\\", "/"))
    try:
        if not (folder / relative).exists():
            found = folder
            for part in relative.parts:
                found = _entry(found, part)
            return found.resolve()
        return (folder / relative).resolve()
    except (OSError, ValueError, RuntimeError):  # reading it will say what is wrong
        return folder / relative


def _entry(folder: Path, name: str) -> Path:
    if (folder / name).exists():
        return folder / name
    alike = (path for path in folder.iterdir() if loosely(path.name) == loosely(name))
    return min(alike, default=folder / name)
