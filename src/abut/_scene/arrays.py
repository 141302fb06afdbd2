"""NumPy, loaded on first use, and checks on the arrays that users pass in."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from abut._scene import checks

_loaded: dict[str, Any] = {}  # NumPy itself, and its types by name


def numpy() -> Any:
    if "numpy" not in _loaded:
        module = import_module("numpy")
        _loaded.update({name: module.dtype(name) for name in ("bool", "int64", "float64")})
        _loaded["numpy"] = module
    return _loaded["numpy"]


def empty(shape: Any, kind: str) -> Any:
    return numpy().empty(shape, _loaded[kind])


def array_shape(count: int, width: int) -> tuple[int, ...]:
    if width == 1:
        return (count,)
    return count, width


def _is_array_of(kind: str, values: Any) -> bool:
    return type(values) is numpy().ndarray and values.dtype is _loaded[kind]


def _as_array(name: str, values: Any) -> Any:
    if hasattr(values, "mask") and numpy().ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; fill them or leave them out first")
    try:
        return numpy().asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of one length: {checks.show(values)}") from None


def reals(name: str, values: Any) -> Any:
    """An array of float64, of any shape."""
    if _is_array_of("float64", values):
        return values
    array = _as_array(name, values)
    if array.dtype.kind == "O":
        numbers = [checks.real(name, value) for value in array.flat]
        return numpy().array(numbers, "float64").reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, not {checks.show(values)}")
    return array.astype(_loaded["float64"])


def flat_copy(name: str, array: Any, count: int, width: int) -> Any:
    """`count` rows of `width` numbers in a new flat array. One row alone stands for all."""
    shape = array_shape(count, width)
    if array.shape == shape or (count == 0 and array.shape == (0,)):
        return array.flatten()
    if array.shape != shape[1:]:
        raise ValueError(f"{name} must have the shape {shape} or {shape[1:]}, not {array.shape}")
    rows = empty(shape, "float64")
    rows[...] = array
    return rows.ravel()


def ids(values: Any) -> bytes:
    """A copy, as the bytes of a flat array of int64."""
    if _is_array_of("int64", values) and values.ndim == 1:
        return values.tobytes()  # type: ignore[no-any-return]
    array = _as_array("ids", values)
    boxed = array.dtype.kind == "O" and {type(value) for value in array.flat} == {int}
    if array.size and array.dtype.kind not in "iu" and not boxed:
        raise TypeError(f"ids must hold integers, not {checks.show(values)}")
    if array.ndim != 1:
        raise ValueError(f"ids must have the shape (n,), not {array.shape}")
    for value in (int(array.min()), int(array.max())) if array.size else ():
        if value.bit_length() > 63:
            raise KeyError(f"ids holds {checks.show(value)}, and no body has that id")
    return array.astype(_loaded["int64"]).tobytes()  # type: ignore[no-any-return]


def ids_for_each(name: str, values: Any, count: int) -> Any:
    """`count` ids in a new array of int64. One alone stands for all."""
    array = _as_array(name, values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold ids, not {checks.show(values)}")
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} must have the shape {(count,)} or (), not {array.shape}")
    each = empty(count, "int64")
    each[...] = array
    return each
