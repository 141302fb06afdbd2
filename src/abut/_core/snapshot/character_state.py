"""All that changes as a character runs about, as bytes, so that a search can come back to it."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.platformer import Platformers
from abut._core.storage import memory
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Column, Table

FLAGS = consts.STORED & ~(consts.PRESENT | consts.MUTED)
_columns: dict[str, list[Column]] = {}  # those that change, by table


def save(controllers: Platformers, row: int) -> bytes:
    bodies: Bodies = controllers.bodies
    slot = controllers.slot[row]
    flags = bodies.flags[slot]
    state = bytearray(512)
    bodies.flags[slot] &= FLAGS
    end = _exchange("bodies", bodies, slot, state, 0, False)
    bodies.flags[slot] = flags
    return bytes(state[: _exchange("controllers", controllers, row, state, end, False)])


def restore(controllers: Platformers, row: int, saved: bytes) -> None:
    bodies: Bodies = controllers.bodies
    slot = controllers.slot[row]
    flags = bodies.flags[slot]
    state = bytearray(saved)
    end = _exchange("bodies", bodies, slot, state, 0, True)
    bodies.flags[slot] |= flags & ~FLAGS
    _exchange("controllers", controllers, row, state, end, True)


def _exchange(name: str, table: Table, row: int, state: bytearray, at: int, loads: bool) -> int:
    """Copy a row from `state` or to it. Returns where it ends there."""
    if name not in _columns:
        from abut._core.snapshot import schema  # only now, as it is slow to load

        _columns[name] = [
            table.find_column(each.name) for each in schema.TABLES[name] if each.changes
        ]
    for column in _columns[name]:
        place = column.start(table.capacity) + row * column.size
        if loads:
            memory.copy(table.buffer, place, state, at, column.size)
        else:
            memory.copy(state, at, table.buffer, place, column.size)
        at += column.size
    return at
