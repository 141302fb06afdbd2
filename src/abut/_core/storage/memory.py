"""Typed views of raw memory. Compiled, they are pointers: see the `.pxi` files beside this one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Reals = memoryview[float]
    Longs = memoryview[int]
    Ints = memoryview[int]
    Shorts = memoryview[int]
    Octets = memoryview[int]


def new_block(size: int, zeroed: bool) -> bytearray:
    """Unless it is zeroed, the system only provides the pages that come to be used."""
    return bytearray(size)


def reals_at(block: bytearray, start: int, count: int) -> Reals:
    return memoryview(block)[start : start + 8 * count].cast("d")


def longs_at(block: bytearray, start: int, count: int) -> Longs:
    return memoryview(block)[start : start + 8 * count].cast("q")


def ints_at(block: bytearray, start: int, count: int) -> Ints:
    return memoryview(block)[start : start + 4 * count].cast("i")


def shorts_at(block: bytearray, start: int, count: int) -> Shorts:
    return memoryview(block)[start : start + 2 * count].cast("h")


def copy(target: bytearray, place: int, source: bytearray, start: int, size: int) -> None:
    """Copy `size` bytes. The two ranges may overlap."""
    memoryview(target)[place : place + size] = memoryview(source)[start : start + size]


# The whole of a contiguous array. A pointer does not keep it alive, so the caller must.


def reals_in(array: Any) -> Reals:
    return memoryview(array).cast("B").cast("d")


def longs_in(array: Any) -> Longs:
    return memoryview(array).cast("B").cast("q")


def shorts_in(array: Any) -> Shorts:
    return memoryview(array).cast("B").cast("h")


def octets_in(array: Any) -> Octets:
    return memoryview(array).cast("B")
