"""Tying members to their floors for a solve.

The nearest motions know no weight. A barrel that is pushed against a smaller one would rise a
little, and drop again in the next step.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions
from abut._core.motion.islands.state import Island, Members, Rows


def tie(island: Island, members: Members, rows: Rows) -> bool:
    """True if any member needs it."""
    tied = False
    for i in range(island.roll.count):
        floor = members.floor[island.roll.at[i]]
        if floor != consts.NONE and is_lifted_from_the_side(island, rows, floor):
            rows.rule[floor & ~1] |= consts.BILATERAL
            tied = True
    return tied


def is_lifted_from_the_side(island: Island, rows: Rows, floor: int) -> bool:
    """Whatever could be a floor to it, as a shovel could, may lift it."""
    lifted = False
    row = island.members.first_row[rows.member[floor]]
    while row != consts.NONE:
        if rows.ny[row] < 0.0 and row != floor:
            if motions.is_underfoot(island, row):
                return False
            lifted = True
        row = rows.next[row]
    return lifted


def untie(rows: Rows) -> None:
    for row in range(0, rows.count, 2):
        rows.rule[row] &= ~consts.BILATERAL
