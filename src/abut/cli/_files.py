"""Output files, written whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends well."""
    target = Path(path)
    if target.exists() and not target.is_file():  # such as /dev/null, which must stay a device
        with target.open("wb") as file:
            yield file
        return
    target = target.resolve()
    scratch = target.with_name(f".abut-{uuid.uuid4().hex}.tmp")
    try:
        with scratch.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename == str(scratch):  # a name that the user has never seen
            error.filename = os.fspath(path)
        raise
    finally:
        if scratch.exists():
            scratch.unlink()


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)
