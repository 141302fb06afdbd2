"""Checks on stored arrays. The core trusts what it holds, so nothing gets in without them."""

from __future__ import annotations

from abut._core import consts
from abut._core.snapshot.codec import Column, Words


def rises(values: Column, shift: int) -> bool:
    """Whether a whole column rises strictly, leaving aside the lowest `shift` bits."""
    for i in range(values.first + 1, values.first + values.count):
        if values.words.whole[i - 1] >> shift >= values.words.whole[i] >> shift:
            return False
    return True


def spans_fit(words: Words, low: Column, high: Column, size: Column) -> bool:
    for row in range(max(low.count, high.count, size.count)):
        span = words.real[place_of(high, row)] - words.real[place_of(low, row)]
        if span < 0.0 or abs(span - words.real[place_of(size, row)]) > consts.PROBE:
            return False
    return True


def place_of(column: Column, row: int) -> int:
    """Calling the column for each value would take most of the time."""
    return column.first + min(row, column.count - 1)


def flags_fit(flags: Column) -> bool:
    ghost = consts.ALIVE | consts.FAREWELL
    for i in range(flags.first, flags.first + flags.count):
        value = flags.words.whole[i]
        if value & ~(consts.STORED | consts.FAREWELL) or value & ghost == ghost:
            return False
    return True


def circles_fit(shape: Column, w: Column, h: Column) -> bool:
    for row in range(max(shape.count, w.count, h.count)):
        if shape.whole(row) == consts.CIRCLE and w.real(row) != h.real(row):
            return False
    return True


def parents_fit(parents: Column, flags: Column) -> bool:
    for slot in range(parents.rows_to_search(consts.NONE)):
        parent = parents.whole(slot)
        if parent >= slot:
            return False
        if parent != consts.NONE and not flags.whole(slot) & flags.whole(parent) & consts.ALIVE:
            return False
    return True


def keys_fit(keys: Column, bodies: int, groups: int, ordered: bool) -> bool:
    for row in range(keys.count):
        key = keys.words.whole[keys.first + row]
        first = key >> consts.FIRST_SHIFT
        second = key >> consts.SECOND_SHIFT & consts.SLOT_MASK
        if max(first, second) >= bodies or first == second or (ordered and first > second):
            return False
        if max(key >> consts.GROUP_BITS & consts.GROUP_MASK, key & consts.GROUP_MASK) >= groups:
            return False
    return True


def outlined_slots(shape: Column) -> list[int]:
    rows = shape.rows_to_search(consts.CIRCLE)
    return [slot for slot in range(rows) if shape.whole(slot) > consts.CIRCLE]
