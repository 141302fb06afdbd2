"""Checks on stored arrays. The core trusts what it holds, so nothing gets in without them."""

from __future__ import annotations

from abut._core import consts
from abut._core.snapshot.codec import StoredColumn, Words
from abut._core.storage import pair_key


def rises(values: StoredColumn, shift: int) -> bool:
    """Whether a whole column rises strictly, leaving aside the lowest `shift` bits."""
    for i in range(values.first + 1, values.first + values.count):
        if values.words.whole[i - 1] >> shift >= values.words.whole[i] >> shift:
            return False
    return True


def holds_all(ids: StoredColumn, pairs: tuple[tuple[int, object], ...]) -> bool:
    """Whether the pairs start with ids of the column, in its order."""
    row = 0
    for body_id, _ in pairs:
        while row < ids.rows and ids.whole(row) != body_id:
            row += 1
        row += 1
    return row <= ids.rows


def spans_fit(words: Words, low: StoredColumn, high: StoredColumn, size: StoredColumn) -> bool:
    for row in range(max(low.count, high.count, size.count)):
        span = words.real[place_of(high, row)] - words.real[place_of(low, row)]
        if span < 0.0 or abs(span - words.real[place_of(size, row)]) > consts.PROBE:
            return False
    return True


def place_of(column: StoredColumn, row: int) -> int:
    """Calling the column for each value would take most of the time."""
    return column.first + min(row, column.count - 1)


def flags_fit(flags: StoredColumn) -> bool:
    ghost = consts.ALIVE | consts.PENDING_FREE
    for i in range(flags.first, flags.first + flags.count):
        value = flags.words.whole[i]
        if value & ~(consts.STORED | consts.PENDING_FREE) or value & ghost == ghost:
            return False
    return True


def circles_fit(shape: StoredColumn, w: StoredColumn, h: StoredColumn) -> bool:
    for row in range(max(shape.count, w.count, h.count)):
        if shape.whole(row) == consts.CIRCLE and w.real(row) != h.real(row):
            return False
    return True


def parents_fit(parents: StoredColumn, flags: StoredColumn) -> bool:
    """Whether parents and children are alive, and no body is its own ancestor."""
    reached_from: dict[int, int] = {}
    for slot in range(parents.rows_to_search(consts.NONE)):
        child = slot
        while parents.whole(child) != consts.NONE and child not in reached_from:
            reached_from[child] = slot
            parent = parents.whole(child)
            alive = flags.whole(child) & flags.whole(parent) & consts.ALIVE
            if parent >= parents.rows or not alive or reached_from.get(parent) == slot:
                return False
            child = parent
    return True


def keys_fit(keys: StoredColumn, bodies: int, groups: int, ordered: bool) -> bool:
    for row in range(keys.count):
        key = keys.words.whole[keys.first + row]
        first = pair_key.first(key)
        second = pair_key.second(key)
        if max(first, second) >= bodies or first == second or (ordered and first > second):
            return False
        if max(pair_key.first_group(key), pair_key.second_group(key)) >= groups:
            return False
    return True


def outlined_slots(shape: StoredColumn) -> list[int]:
    rows = shape.rows_to_search(consts.CIRCLE)
    return [slot for slot in range(rows) if shape.whole(slot) > consts.CIRCLE]
