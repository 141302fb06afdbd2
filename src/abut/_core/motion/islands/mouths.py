"""Letting a round member into a gap of exactly its size.

It touches both corners a little before it is level with them, where they still seem to taper, and
would wedge it. If it fits, the two contacts are made parallel.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.motion import ground
from abut._core.motion.islands import motions
from abut._core.motion.islands.state import Rows


def open_mouth(sweep: ShapeCast, rows: Rows, row: int) -> None:
    """For a new contact with a solid, of the member that is in the sweep."""
    other = rows.next[row]
    while other != consts.NONE:
        taper = abs(motions.along(rows, other, rows.ny[row], -rows.nx[row]))
        opposed = motions.along(rows, other, rows.nx[row], rows.ny[row]) < 0.0
        narrow = 0.0 < taper <= ground.least_taper(sweep.me.radius)
        if opposed and narrow and rows.proxy[other] != consts.NONE:
            for share in range(3):  # either side may be flat, or neither
                if align_if_free(sweep, rows, row, other, 0.5 * share):
                    return
        other = rows.next[other]


def align_if_free(sweep: ShapeCast, rows: Rows, row: int, other: int, share: float) -> bool:
    """To a normal between their two, if the member can go on across that."""
    x = share * rows.nx[row] - (1.0 - share) * rows.nx[other]
    y = share * rows.ny[row] - (1.0 - share) * rows.ny[other]
    length = math.sqrt(x * x + y * y)
    x /= length
    y /= length
    taper = motions.along(rows, row, y, -x) + motions.along(rows, other, y, -x)
    inward = math.copysign(consts.PROBE, -taper)
    sweep.skips = consts.PASSED
    free = sweep.run(inward * y, -inward * x, 0.0) == consts.FOREVER
    sweep.skips = consts.HELD | consts.PASSED
    if free:
        rows.nx[row] = rows.nx[other + 1] = x
        rows.ny[row] = rows.ny[other + 1] = y
        rows.nx[other] = rows.nx[row + 1] = -x
        rows.ny[other] = rows.ny[row + 1] = -y
    return free
