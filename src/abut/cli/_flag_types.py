"""Functions for argparse's `type`, each of which reads one kind of value or refuses it."""

import argparse
from pathlib import Path

from abut._core import consts


def positive(text: str) -> float:
    """A number above 0."""
    try:
        if 0.0 < float(text) <= consts.LIMIT:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number above 0 and at most 1e9, not {text!r}")


def count(text: str, least: int = 0) -> int:
    """A whole number from `least` up."""
    try:
        if least <= int(text) <= consts.LIMIT:
            return int(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a whole number from {least} to 1e9, not {text!r}")


def folder(text: str) -> Path:
    """A folder that is there, or can be made."""
    if any(path.is_file() for path in (Path(text), *Path(text).parents)):
        raise argparse.ArgumentTypeError(f"{text!r} is a file, not a folder")
    return Path(text)
