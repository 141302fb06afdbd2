"""Finding, reading and parsing the files of a level."""

import codecs
import json
import re
import unicodedata
from pathlib import Path

from abut.levels._errors import LevelError
from abut.levels._limits import MAX_DEPTH, MAX_FILE_BYTES
from abut.levels._node import Node

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([\w-]{1,40})["']""")


class Files:
    """Reads files and remembers which."""

    def __init__(self) -> None:
        self.paths: list[Path] = []

    def text(self, path: Path) -> str:
        self.paths.append(path)
        text = _decode(_read(path)).lstrip("\ufeff")
        if not text or text.isspace():
            raise LevelError("the file is empty")
        return text

    def document(self, path: Path) -> Node:
        return parse(self.text(path))


def is_document(text: str) -> bool:
    return text.lstrip().startswith(("<", "{"))


def parse(text: str) -> Node:
    """Parse JSON, or Tiled's XML into the form of its JSON."""
    text = text.lstrip()
    if text.startswith("<"):
        from abut.levels._tmx import parse_tmx  # only XML needs defusedxml

        return Node(parse_tmx(text))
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


def _decode(data: bytes) -> str:
    """Text in the encoding that its byte-order mark gives, else UTF-8, else the declared one."""
    encodings = [next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8")]
    if declared := _DECLARED_ENCODING.match(data):
        encodings.append(declared[1].decode())
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    raise LevelError("the file is not UTF-8 text: if it is a level, save it again as UTF-8")
