"""Slab tests for two AABBs that go straight. Each gives the same bits as `NarrowPhase` would."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.storage.bodies import Bodies


def gaps(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """A lower and an upper bound on the gap between them, over the whole step."""
    dx = bodies.moved_x[a] - bodies.moved_x[b]
    dy = bodies.moved_y[a] - bodies.moved_y[b]
    left = bodies.x0[b] - bodies.x1[a]
    right = bodies.x0[a] - bodies.x1[b]
    above = bodies.y0[b] - bodies.y1[a]
    below = bodies.y0[a] - bodies.y1[b]
    at_end = max(max(left, right), max(above, below))
    if abs(dx) + abs(dy) <= 0.0:  # as in a pile
        return at_end, at_end
    across = max(min(left, left + dx), min(right, right - dx))
    down = max(min(above, above + dy), min(below, below - dy))
    at_start = max(max(left + dx, right - dx), max(above + dy, below - dy))
    return max(across, down), max(at_start, at_end)


def touch_span(bodies: Bodies, a: int, b: int) -> tuple[float, float, float]:
    """When they come within the tolerance, when they leave it, and when they meet exactly."""
    dx = bodies.moved_x[a] - bodies.moved_x[b]
    dy = bodies.moved_y[a] - bodies.moved_y[b]
    enter_x, leave_x, time_x = crossing(
        bodies.x0[a] - dx, bodies.x1[a] - dx, bodies.x0[b], bodies.x1[b], dx
    )
    enter_y, leave_y, time_y = crossing(
        bodies.y0[a] - dy, bodies.y1[a] - dy, bodies.y0[b], bodies.y1[b], dy
    )
    leave = min(leave_x, leave_y)
    return max(enter_x, enter_y), leave, min(max(time_x, time_y), leave)


def crossing(a0: float, a1: float, b0: float, b1: float, move: float) -> tuple[float, float, float]:
    """`touch_span` on one axis."""
    ahead = gap_ahead(a0, a1, b0, b1, move)
    behind = gap_ahead(b0, b1, a0, a1, move)
    speed = abs(move)
    if max(ahead - speed, behind) > consts.EPS:
        return consts.FOREVER, 0.0, 0.0
    divisor = max(speed, 1e-280)
    apart = 1.0 * (ahead > consts.EPS)
    stays = 1.0 * (behind + speed <= consts.EPS)
    leave = min(max((consts.EPS - behind) / divisor, stays), 1.0)
    return apart * (ahead - consts.EPS) / divisor + 0.0, leave, apart * ahead / divisor + 0.0


def gap_ahead(a0: float, a1: float, b0: float, b1: float, move: float) -> float:
    """Mirrored so that the move is forward, since a branch on its direction cannot be predicted."""
    sign = math.copysign(1.0, move)
    return min(sign * b0, sign * b1) - max(sign * a0, sign * a1)


def first_touch(bodies: Bodies, a: int, b: int, time: float) -> tuple[float, float, float, float]:
    """The normal and the point, for two that start apart and meet at a time."""
    dx = bodies.moved_x[a] - bodies.moved_x[b]
    dy = bodies.moved_y[a] - bodies.moved_y[b]
    x0 = bodies.x0[a] - dx
    y0 = bodies.y0[a] - dy
    x1 = bodies.x1[a] - dx
    y1 = bodies.y1[a] - dy
    gap = gap_ahead(y0, y1, bodies.y0[b], bodies.y1[b], dy) - abs(dy) * time
    upright = 1.0 * ((dy != 0.0) & (gap >= -consts.SKIN))
    x = meeting(x0 + dx * time, x1 + dx * time, bodies.x0[b], bodies.x1[b])
    y = meeting(y0 + dy * time, y1 + dy * time, bodies.y0[b], bodies.y1[b])
    return (
        math.copysign(1.0 - upright, -dx) + 0.0,
        math.copysign(upright, -dy) + 0.0,
        x + (bodies.moved_x[b] * time - bodies.moved_x[b]),
        y + (bodies.moved_y[b] * time - bodies.moved_y[b]),
    )


def square_hit(bodies: Bodies, a: int, b: int, dx: float, dy: float) -> tuple[float, bool]:
    """When a move of `a` hits the face of `b`, and whether from above or below.

    The time is FOREVER if that is in any doubt: near a corner, near either end of the move, or at
    a grazing angle.
    """
    left, right = bodies.x0[b] - bodies.x1[a], bodies.x0[a] - bodies.x1[b]
    above, below = bodies.y0[b] - bodies.y1[a], bodies.y0[a] - bodies.y1[b]
    across = left if dx > 0.0 else right  # with both at hand, this takes no branch
    down = above if dy > 0.0 else below
    upright = (dx == 0.0) | (dy != 0.0) & (down * abs(dx) > across * abs(dy))
    gap = down if upright else across
    speed = abs(dy if upright else dx)
    if not consts.PROBE < gap < speed - consts.PROBE or 100.0 * speed < abs(dx) + abs(dy):
        return consts.FOREVER, upright
    time = gap / speed
    x = dx * time
    y = dy * time
    shared_x = min(bodies.x1[a] + x - bodies.x0[b], bodies.x1[b] - bodies.x0[a] - x)
    shared_y = min(bodies.y1[a] + y - bodies.y0[b], bodies.y1[b] - bodies.y0[a] - y)
    shared = shared_x if upright else shared_y
    return time if shared > consts.PROBE else consts.FOREVER, upright


def meeting(a0: float, a1: float, b0: float, b1: float) -> float:
    """The middle of what two spans share, or exactly the end of `b` that `a` only touches."""
    if a0 < b0 and a1 <= b0 + consts.EPS:
        return b0
    if a1 > b1 and a0 >= b1 - consts.EPS:
        return b1
    return 0.5 * (max(a0, b0) + min(a1, b1))
