"""NumPy, loaded on first use, and checks on the arrays that users pass in."""

from __future__ import annotations

from functools import cache
from typing import Any

from abut import _checks


@cache
def numpy() -> Any:
    import numpy

    return numpy


@cache
def _int64() -> Any:
    return numpy().dtype("int64")


def new_ids(shape: Any) -> Any:
    return numpy().empty(shape, _int64())


def _as_array(name: str, values: Any) -> Any:
    try:
        return numpy().asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of one length: {_checks.show(values)}") from None


def reals(name: str, values: Any) -> Any:
    """An array of float64, of any shape."""
    array = _as_array(name, values)
    if array.dtype.kind == "O":
        numbers = [_checks.real(name, value) for value in array.flat]
        return numpy().array(numbers, "float64").reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, not {_checks.show(values)}")
    return array.astype("float64", copy=False)


def flat_copy(name: str, array: Any, count: int, width: int) -> Any:
    """`count` rows of `width` numbers in a new flat array. One row alone stands for all."""
    shape = (count,) if width == 1 else (count, width)
    if array.shape == shape or (count == 0 and array.shape == (0,)):
        return array.flatten()
    if array.shape == shape[1:]:
        return numpy().tile(array, count)
    raise ValueError(f"{name} must have the shape {shape} or {shape[1:]}, not {array.shape}")


def ids(values: Any) -> Any:
    """A new flat array of int64."""
    array = _as_array("ids", values)
    if array.size and array.dtype.kind not in "iu":
        if array.dtype.kind == "O" and all([type(value) is int for value in array.flat]):  # noqa: C419
            raise KeyError(f"ids holds an id that no body has: {_checks.show(values)}")
        raise TypeError(f"ids must hold integers, not {_checks.show(values)}")
    if array.ndim != 1:
        raise ValueError(f"ids must have the shape (n,), not {array.shape}")
    return array.astype(_int64())
