# cython: boundscheck=True
"""Checks on what users pass in. Each error names the argument and the value."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Set
from typing import Any

from abut._core import consts

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def show(value: object) -> str:
    """A value for an error message: short, whatever it is."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"an integer of {value.bit_length()} bits"
    try:
        return _brief.repr(value)
    except ValueError:  # it holds an integer too long to print
        return f"a {type(value).__name__}"


def real(name: str, value: Any) -> float:
    """Any float, NaN included."""
    if type(value) is float:
        return value
    if type(value) is not int and (
        isinstance(value, str | bytes) or not hasattr(value, "__float__")
    ):
        raise TypeError(f"{name} must be a number, not {show(value)}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} must be within ±1e9, not {show(value)}") from None
    except TypeError:
        raise TypeError(f"{name} must be a number, not {show(value)}") from None


def in_range(name: str, value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        span = "within ±1e9" if low == -consts.LIMIT else f"from {low:g} to {high:g}"
        raise ValueError(
            f"{name} must be {span.replace('e+0', 'e').replace('e-0', 'e-')}, not {float(value)!r}"
        )
    return value + 0.0


def number(name: str, value: object) -> float:
    if type(value) is float:
        given: float = value
        if abs(given) <= consts.LIMIT:
            return given + 0.0
    return in_range(name, real(name, value), -consts.LIMIT, consts.LIMIT)


def size(name: str, value: object) -> float:
    return in_range(name, real(name, value), 0.0, consts.LIMIT)


def positive(name: str, value: object) -> float:
    checked = real(name, value)
    if not 0.0 < checked <= consts.LIMIT:
        raise ValueError(f"{name} must be above 0 and at most 1e9, not {checked!r}")
    return checked


def range_of(field: int) -> tuple[float, float]:
    if field == consts.F_MAX_SLOPE:
        return 0.0, 90.0
    if field == consts.F_MASS:
        return 1e-9, consts.LIMIT
    if field in (consts.F_WIDTH, consts.F_HEIGHT, consts.F_MAX_FALL, consts.F_STEP_UP):
        return 0.0, consts.LIMIT
    if field in (consts.F_DRAG, consts.F_TIME_SCALE, consts.F_CORNER_SLIP, consts.F_RADIUS):
        return 0.0, consts.LIMIT
    if field >= consts.F_RECT_WIDTH:
        return 0.0, consts.LIMIT
    return -consts.LIMIT, consts.LIMIT


def setting(name: str, field: int, value: float) -> float:
    """A value for one of a body's fields."""
    if field in (consts.F_MAX_FALL, consts.F_MASS) and value == consts.INFINITY:
        return value
    low, high = range_of(field)
    return in_range(name, value, low, high)


def integer(name: str, value: Any) -> Any:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {show(value)}")
    return int(value.__index__())


def flag(name: str, value: object) -> bool:
    if value is True or value is False:
        return value is True
    if not (isinstance(value, int) or _is_numpy_whole(value)):
        raise TypeError(f"{name} must be True or False, not {show(value)}")
    return bool(value)


def _is_numpy_whole(value: Any) -> bool:
    """A single truth or integer. NumPy is not imported just to find that out."""
    if type(value).__module__ != "numpy" or getattr(value, "shape", None) != ():
        return False
    return value.dtype.kind in "biu"


def items(name: str, value: Any, count: int, form: str) -> tuple[Any, ...]:
    """The items of a sequence of a fixed length, such as a tuple, a vector or an array."""
    if type(value) is tuple:
        given: tuple[Any, ...] = value
        if len(given) == count:
            return given
    if isinstance(value, str | bytes | Mapping | Set) or not hasattr(value, "__len__"):
        raise TypeError(f"{name} must be {form}, not {show(value)}")
    parts = tuple(value) if len(value) == count else ()
    if len(parts) != count:
        raise ValueError(f"{name} must be {form}, not {show(value)}")
    return parts


def point(name: str, value: object) -> tuple[float, float]:
    parts = items(name, value, 2, "a pair of numbers")
    return number(name, parts[0]), number(name, parts[1])
