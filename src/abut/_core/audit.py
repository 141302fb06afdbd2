"""Checks on stored arrays. The core trusts what it holds, so nothing gets in without them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from abut._core import consts, meetings, native

if TYPE_CHECKING:
    from abut._core.table import Ints, Longs, Reals


def reals_within(values: Reals, low: float, high: float) -> bool:
    """NaN is not."""
    outside = 0
    for i in range(len(values)):
        outside |= native.truncate_small(0.0 if (values[i] >= low) & (values[i] <= high) else 1.0)
    return outside == 0


def ints_within(values: Ints, low: int, high: int) -> bool:
    outside = 0
    for i in range(len(values)):
        outside |= (values[i] < low) | (values[i] > high)
    return outside == 0


def longs_within(values: Longs, low: int, high: int) -> bool:
    outside = 0
    for i in range(len(values)):
        outside |= (values[i] < low) | (values[i] > high)
    return outside == 0


def rises(values: Longs, shift: int) -> bool:
    """Whether the values rise strictly, leaving aside their lowest `shift` bits."""
    i = 1
    while i < len(values) and values[i - 1] >> shift < values[i] >> shift:
        i += 1
    return i >= len(values)


def spans_fit(low: Reals, high: Reals, size: Reals) -> bool:
    i = 0
    while i < len(size) and low[i] <= high[i] and abs(high[i] - low[i] - size[i]) <= consts.PROBE:
        i += 1
    return i >= len(size)


def bodies_fit(flags: Ints, shape: Ints, parent: Ints, w: Reals, h: Reals) -> bool:
    for slot in range(len(flags)):
        if flags[slot] & ~(consts.STORED | consts.FAREWELL):
            return False
        if flags[slot] & consts.ALIVE and flags[slot] & consts.FAREWELL:
            return False
        if (shape[slot] == consts.CIRCLE and w[slot] != h[slot]) or parent[slot] >= slot:
            return False
        if parent[slot] != consts.NONE and not flags[slot] & flags[parent[slot]] & consts.ALIVE:
            return False
    return True


def keys_fit(keys: Longs, bodies: int, groups: int, ordered: bool) -> bool:
    for i in range(len(keys)):
        first = meetings.first_slot(keys[i])
        second = meetings.second_slot(keys[i])
        if max(first, second) >= bodies or first == second or (ordered and first > second):
            return False
        if max(meetings.first_group(keys[i]), meetings.second_group(keys[i])) >= groups:
            return False
    return True


def outlined_slots(shape: Ints) -> list[int]:
    return [slot for slot in range(len(shape)) if shape[slot] > consts.CIRCLE]
