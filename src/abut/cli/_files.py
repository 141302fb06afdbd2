"""Output files, written whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from abut.cli._errors import UsageError

_SCRATCH = ".abut-"


def require_writable(path: str) -> None:
    """Raise `UsageError` if `whole_file` is bound to fail, or the file is read-only."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise UsageError(f"{path}: that is a folder; give the name of a file")
    if not target.parent.is_dir():
        raise UsageError(f"{path}: there is no such folder")
    changed = [target] if _is_special(target) else [target, target.parent]
    if not all(os.access(place, os.W_OK) for place in changed if place.exists()):
        raise UsageError(f"{path}: {os.strerror(errno.EACCES)}")


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends well."""
    target = Path(path)
    try:
        with target.open("wb") if _is_special(target) else _replacing(target.resolve()) as file:
            yield file
    except OSError as error:
        # A full disk names no file, and the user has never seen the name of the scratch file.
        if error.filename is None or Path(error.filename).name.startswith(_SCRATCH):
            error.filename = os.fspath(path)
        raise


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    scratch = target.with_name(f"{_SCRATCH}{uuid.uuid4().hex}.tmp")
    try:
        with scratch.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        if scratch.exists():
            scratch.unlink()


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)


def _is_special(path: Path) -> bool:
    """Such as /dev/null, which is written to and never replaced."""
    return path.exists() and not path.is_file()
