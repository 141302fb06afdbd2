"""Reading and parsing the files of a level."""

import json
from pathlib import Path

from abut.levels._art import Color, ImageFile
from abut.levels._errors import LevelError
from abut.levels._limits import MAX_DEPTH, MAX_FILE_BYTES, Budget
from abut.levels._node import Node


class Files:
    """Reads the files of one load, and remembers which, and what the load has spent."""

    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.budget = Budget()
        self._images: dict[tuple[str, Path, Color | None], ImageFile] = {}

    def image(self, source: str, folder: Path, clear: Color | None = None) -> ImageFile | None:
        """The same object for each use of an image, so that it is decoded once."""
        if source and (source, folder, clear) not in self._images:
            self._images[source, folder, clear] = ImageFile(source, folder.absolute(), clear)
        return self._images.get((source, folder, clear))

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
