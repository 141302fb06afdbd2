"""Checked access to a parsed file, so that a wrong value gives an error that names its field."""

from __future__ import annotations

import re
import reprlib
from array import array
from collections.abc import Sequence
from typing import Any

from abut.levels._errors import LevelError
from abut.levels._limits import MAX_NUMBER, MIN_SIZE


def wrong(field: str, expected: str, value: object) -> LevelError:
    if value is None:
        return LevelError(f"{field!r} is missing")
    return LevelError(f"{field!r} must be {expected}, not {reprlib.repr(value)}")


def as_number(value: Any, field: str, limit: float = MAX_NUMBER) -> float:
    """A finite number, given as one or spelled out as in XML."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise wrong(field, "a number", value) from None
    if isinstance(value, bool) or not abs(number) <= limit:
        raise wrong(field, f"a number from {-limit:.10g} to {limit:.10g}", value)
    return number


def as_integer(value: object, field: str, limit: float = MAX_NUMBER) -> int:
    number = as_number(value, field, limit)
    if not number.is_integer():
        raise wrong(field, "a whole number", value)
    return int(number)


def as_numbers(values: Sequence[Any], field: str) -> Sequence[float]:
    """Many numbers, packed. Each different one is checked once."""
    try:
        numbers = {value: as_number(value, field) for value in set(values)}
    except TypeError:  # a list or an object cannot be put in a set
        raise wrong(field, "numbers", values) from None
    return array("d", list(map(numbers.__getitem__, values)))


class Node:
    """A JSON object. A field that is null counts as missing; one with no default is required."""

    def __init__(self, fields: object, field: str = "the file") -> None:
        if not isinstance(fields, dict):
            raise wrong(field, "a JSON object", fields)
        self.fields: dict[str, Any] = fields

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def get(self, key: str, default: object = None) -> Any:
        value = self.fields.get(key)
        return default if value is None else value

    def number(self, key: str, default: float | None = None) -> float:
        return as_number(self.get(key, default), key)

    def positive(self, key: str) -> float:
        number = self.number(key)
        if number < MIN_SIZE:
            raise wrong(key, f"at least {MIN_SIZE:g}", self.get(key))
        return number

    def share(self, key: str) -> float:
        """A number from 0 to 1, which is 1 if it is missing."""
        return min(max(self.number(key, 1), 0), 1)

    def color(self, key: str) -> tuple[int, int, int, int] | None:
        """From #RRGGBB or #AARRGGBB. Anything else is no colour, as in the editors."""
        found = re.fullmatch("#?([0-9a-f]{2})?([0-9a-f]{6})", self.keyword(key))
        if found is None:
            return None
        red, green, blue, alpha = bytes.fromhex(found[2] + (found[1] or "ff"))
        return red, green, blue, alpha

    def integer(self, key: str, default: int | None = None) -> int:
        return as_integer(self.get(key, default), key)

    def text(self, key: str) -> str:
        value = self.get(key, "")
        if not isinstance(value, str | int | float):
            raise wrong(key, "text", value)
        return str(value)

    def keyword(self, key: str) -> str:
        """Text from a fixed set of choices, in lower case."""
        return self.text(key).strip().lower()

    def items(self, key: str) -> list[Any]:
        value = self.get(key, [])
        if not isinstance(value, list):
            raise wrong(key, "a list", value)
        return value

    def pair(self, key: str) -> tuple[float, float]:
        values = self.items(key)
        if len(values) != 2:
            raise wrong(key, "two numbers", self.get(key))
        return as_number(values[0], key), as_number(values[1], key)

    def child(self, key: str) -> Node:
        return Node(self.get(key, {}), key)

    def children(self, key: str) -> list[Node]:
        return [Node(item, key) for item in self.items(key)]
