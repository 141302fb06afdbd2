"""Two boxes that go straight, in closed form. Each answer has the same bits as `Pair` gives."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.bodies import Bodies


def gaps(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """A lower and an upper bound on the gap between them, over the whole step."""
    dx = bodies.moved_x[a] - bodies.moved_x[b]
    dy = bodies.moved_y[a] - bodies.moved_y[b]
    left = bodies.x0[b] - bodies.x1[a]
    right = bodies.x0[a] - bodies.x1[b]
    above = bodies.y0[b] - bodies.y1[a]
    below = bodies.y0[a] - bodies.y1[b]
    across = max(min(left, left + dx), min(right, right - dx))
    down = max(min(above, above + dy), min(below, below - dy))
    at_start = max(max(left + dx, right - dx), max(above + dy, below - dy))
    return max(across, down), max(at_start, max(max(left, right), max(above, below)))


def crossing(
    a0: float, a1: float, b0: float, b1: float, move: float
) -> tuple[float, float, float, float]:
    """`Pair.touch` on one axis: the times to enter, leave and meet exactly, and the gap ahead."""
    # Mirrored so that the move is forward, since a branch on its direction cannot be predicted.
    sign = math.copysign(1.0, move)
    ahead = min(sign * b0, sign * b1) - max(sign * a0, sign * a1)
    behind = min(sign * a0, sign * a1) - max(sign * b0, sign * b1)
    speed = abs(move)
    if max(ahead - speed, behind) > consts.EPS:
        return consts.FOREVER, 0.0, 0.0, ahead
    divisor = max(speed, 1e-280)
    apart = 1.0 * (ahead > consts.EPS)
    leave = min((consts.EPS - behind) / divisor, 1.0) if behind + speed > consts.EPS else 1.0
    return apart * (ahead - consts.EPS) / divisor + 0.0, leave, apart * ahead / divisor + 0.0, ahead


def square_hit(bodies: Bodies, a: int, b: int, dx: float, dy: float) -> tuple[float, bool]:
    """When a move of `a` hits the face of `b`, and whether from above or below.

    The time is FOREVER if that is in any doubt: near a corner, near either end of the move, or at
    a grazing angle.
    """
    across = bodies.x0[b] - bodies.x1[a] if dx > 0.0 else bodies.x0[a] - bodies.x1[b]
    down = bodies.y0[b] - bodies.y1[a] if dy > 0.0 else bodies.y0[a] - bodies.y1[b]
    upright = dx == 0.0 or (dy != 0.0 and down * abs(dx) > across * abs(dy))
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


def pace_of(move: float) -> float:
    """The time that a unit of length takes."""
    return 1.0 / (move if abs(move) > 1e-30 else 1e-30)
