"""What the values in a tile layer stand for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from abut import _shapes
from abut._core import consts
from abut._scene import checks
from abut._shapes import Box, Polygon, Shape

Value = str | int
Meaning = str | tuple[Shape, ...]

MAX_ENTRIES = 32_000
PLAIN = {" ": consts.EMPTY_CELL, "#": consts.SOLID_CELL, "-": consts.ONE_WAY_CELL}
BUILT_IN = {" ": " ", ".": " ", "#": "#", "-": "-", "/": "/", "\\": "\\"}


class Legend:
    """Gives each value a meaning: one of the built-in characters, or shapes within a cell."""

    def __init__(self, entries: Mapping[Any, Any] | None) -> None:
        if entries is not None and not isinstance(entries, Mapping):
            raise TypeError(f"legend must be a dict, not {checks.show(entries)}")
        if entries and len(entries) > MAX_ENTRIES:
            raise ValueError(f"legend has more than {MAX_ENTRIES:,} entries")
        self.entries = {
            check_value("a key of legend", value): _meaning(value, meaning)
            for value, meaning in (entries or {}).items()
        }
        shaped = [meaning for meaning in self.entries.values() if meaning not in PLAIN]
        self.shaped: list[Meaning] = list(dict.fromkeys(["/", "\\", *shaped]))
        self._kinds = {meaning: kind for kind, meaning in enumerate(self.shaped, 1)} | PLAIN

    def meaning(self, value: Value) -> Meaning:
        if value in self.entries:
            return self.entries[value]
        if isinstance(value, int):
            return "#" if value else " "
        if value not in BUILT_IN:
            raise ValueError(
                f"unknown tile {value!r}: use one of # - / \\ . and space, or put it in the legend"
            )
        return BUILT_IN[value]

    def kind(self, value: Value) -> int:
        """What the core stores for a value."""
        return self._kinds[self.meaning(value)]


def check_value(name: str, value: Any) -> Value:
    if isinstance(value, str):
        if len(value) != 1:
            raise ValueError(f"{name} must be one character or an int, not {checks.show(value)}")
        return str.__str__(value)
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be one character or an int, not {checks.show(value)}")
    number = int(value.__index__())
    if number.bit_length() > 63:
        raise ValueError(f"{name} must fit in 64 bits, not {checks.show(number)}")
    return number


def _meaning(value: Value, meaning: Any) -> Meaning:
    name = f"legend[{value!r}]"
    if isinstance(meaning, str):
        if meaning not in BUILT_IN:
            raise ValueError(f"{name} must be a shape or one of # - / \\ ., not {meaning!r}")
        return BUILT_IN[meaning]
    if meaning is None:
        return " "
    several = type(meaning) in (list, tuple) and not any(hasattr(m, "__float__") for m in meaning)
    shapes = meaning if several else [meaning]
    return tuple(_shapes.as_shape(name, shape) for shape in shapes) or " "


def shapes_of(meaning: Meaning, w: float, h: float, y_up: bool) -> tuple[Shape, ...]:
    """In the world's axes, from the cell's corner with the smallest coordinates."""
    if not isinstance(meaning, str):
        return meaning
    if meaning in PLAIN:
        return () if meaning == " " else (Box(0, 0, w, h),)
    floor, peak = (0.0, h) if y_up else (h, 0.0)
    return (Polygon([(0, floor), (w, floor), (w if meaning == "/" else 0, peak)]),)
