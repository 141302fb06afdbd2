"""Fast path for a circle with no gravity that slides along one side of a box, all through a step.

It gives the same bits as the mover would. The move is in `moved_x` and `moved_y`.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion import fast_box
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies


def pressed_side(bodies: Bodies, slot: int, solid: int) -> tuple[float, float]:
    """The normal of that side, or two zeros if there is any doubt."""
    shapes = bodies.kind[slot] == consts.CIRCLE and bodies.kind[solid] == consts.BOX
    special = bodies.flags[slot] & (consts.UNSETTLED | consts.IGNORES)
    if special or not shapes or bodies.gravity[slot] != 0.0:
        return 0.0, 0.0
    left = bodies.x0[solid] - bodies.x1[slot]
    right = bodies.x0[slot] - bodies.x1[solid]
    above = bodies.y0[solid] - bodies.y1[slot]
    below = bodies.y0[slot] - bodies.y1[solid]
    dx = bodies.moved_x[slot]
    dy = bodies.moved_y[slot]
    radius = 0.5 * bodies.w[slot]
    if is_pressed(left, right, dx, dy) and stays_beside(above, below, dy, radius):
        return -1.0 if dx > 0.0 else 1.0, 0.0
    if is_pressed(above, below, dy, dx) and stays_beside(left, right, dx, radius):
        return 0.0, -1.0 if dy > 0.0 else 1.0
    return 0.0, 0.0


def is_pressed(before: float, behind: float, move: float, slide: float) -> bool:
    """From the gaps on one axis. It neither grazes nor creeps."""
    touches = (before if move > 0.0 else behind) == 0.0
    squarely = abs(move) > max(consts.MARGIN, 0.02 * abs(slide))
    return touches and squarely and not 0.0 < abs(slide) <= consts.MARGIN


def stays_beside(before: float, behind: float, slide: float, radius: float) -> bool:
    """From the gaps on the other axis: whether its centre stays clear of both corners."""
    return max(before - min(slide, 0.0), behind + max(slide, 0.0)) + radius < -consts.MARGIN


def press(bodies: Bodies, slot: int, solid: int, nx: float, ny: float, hits: Hits) -> None:
    """Record the hit, and take from the move and the velocity what goes into the side."""
    radius = 0.5 * bodies.w[slot]
    x = 0.5 * (bodies.x0[slot] + bodies.x1[slot]) - nx * radius
    y = 0.5 * (bodies.y0[slot] + bodies.y1[slot]) - ny * radius
    hit = hits.add()
    hits.put(hit, 0.0, nx, ny, x, y)
    hits.key[hit] = pair_key.pack(slot, solid, 0, 0)
    vx = hits.vx[hit] = bodies.vx[slot]
    vy = hits.vy[hit] = bodies.vy[slot]
    bodies.flags[slot] &= ~consts.AT_REST
    if nx != 0.0:
        bodies.vx[slot] = fast_box.stopped(vx, bodies.drift_x[slot], -nx) + 0.0
        bodies.moved_x[slot] = 0.0
        bodies.flags[slot] |= consts.WALL_LEFT if nx > 0.0 else consts.WALL_RIGHT
    else:
        bodies.vy[slot] = fast_box.stopped(vy, bodies.drift_y[slot], -ny) + 0.0
        bodies.moved_y[slot] = 0.0
        bodies.flags[slot] |= consts.ON_CEILING if ny > 0.0 else consts.ON_FLOOR
    if ny < 0.0:
        bodies.floor[slot] = bodies.id[solid]
