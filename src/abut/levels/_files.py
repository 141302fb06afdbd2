"""Finding, reading and parsing the files of a level."""

import json
import unicodedata
from pathlib import Path

from abut.levels._errors import LevelError
from abut.levels._limits import MAX_DEPTH, MAX_FILE_BYTES
from abut.levels._node import Node


class Files:
    """Reads files and remembers which."""

    def __init__(self) -> None:
        self.paths: list[Path] = []

    def content(self, path: Path) -> Node | str:
        """A file of JSON or XML, parsed, or else its text."""
        self.paths.append(path)
        data = _read(path)
        if data.startswith(b"<?xml"):  # it names its own encoding
            return _parse_xml(data)
        text = _decode(data)
        if not (stripped := text.lstrip()):
            raise LevelError("the file is empty")
        if stripped.startswith("<"):
            return _parse_xml(stripped)
        return _parse_json(stripped) if stripped.startswith("{") else text

    def document(self, path: Path) -> Node:
        content = self.content(path)
        return _parse_json(content) if isinstance(content, str) else content


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeError:
        raise LevelError(
            "the file is not UTF-8 text: if it is a level, save it again as UTF-8"
        ) from None


def _parse_xml(source: str | bytes) -> Node:
    from abut.levels._tmx import parse_tmx  # only XML needs defusedxml

    return Node(parse_tmx(source))


def _parse_json(text: str) -> Node:
    try:
        fields = json.loads(text)
    except RecursionError:
        raise LevelError(f"the file is nested over {MAX_DEPTH} deep") from None
    except ValueError as error:
        raise LevelError(f"the file is cut short or is not valid JSON ({error})") from None
    return Node(fields)


def loosely(name: str) -> str:
    """A name without the differences that people and file systems overlook."""
    return unicodedata.normalize("NFC", name).casefold().strip()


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


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LevelError(f"the file is too large: the limit is {MAX_FILE_BYTES:,} bytes")
        if not path.is_file():  # a pipe or a device might never end
            raise LevelError("this is a folder or a device, not a file")
        return path.read_bytes()
    except FileNotFoundError:
        raise LevelError("the file is missing") from None
    except LevelError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise LevelError(f"the file cannot be read ({cause})") from None
