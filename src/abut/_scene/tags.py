"""Tags: the names that a game gives to bodies, and that snapshots keep."""

from __future__ import annotations

from typing import Any

from abut._scene import checks

Tag = str | int


def is_tag(value: object) -> bool:
    return type(value) is str or (type(value) is int and -(2**63) <= value < 2**64)


def checked(tag: Any) -> Tag | None:
    """As a plain string or int, which is what a snapshot would give back."""
    if tag is None:
        return None
    if isinstance(tag, str):
        return str.__str__(tag)
    if isinstance(tag, bool) or not hasattr(tag, "__index__"):
        raise TypeError(f"tag must be a string, an integer or None, not {checks.show(tag)}")
    number: int = checks.integer("tag", tag)
    if not is_tag(number):
        raise ValueError(f"tag must fit in 64 bits, not {checks.show(number)}")
    return number
