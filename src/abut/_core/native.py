"""What C does in an instruction or two. `native.pxd` holds the compiled twins."""

from _thread import get_ident as thread_id
from math import floor
from math import trunc as truncate
from math import trunc as truncate_small
from typing import Any

__all__ = ["floor", "thread_id", "truncate", "truncate_small"]

FETCHES = False  # whether working out what to fetch can pay


def fetch(element: float) -> None:
    """Compiled, starts to bring an element of a column into the cache, and does not wait."""


def fetch_place(items: list[Any], index: int) -> None:
    """Likewise, a place in a list."""


def fetch_item(items: list[Any], index: int) -> None:
    """Likewise, the object in that place."""
