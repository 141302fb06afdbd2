"""Two boxes or circles: how far apart they are, and which way eases them out of each other."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.storage.bodies import Bodies


def gap(bodies: Bodies, a: int, b: int) -> float:
    """Negative for an overlap. Any other shape counts as its box, which is a lower bound."""
    radius = bodies.w[a] if bodies.kind[a] == consts.CIRCLE else 0.0
    radius = 0.5 * (radius + (bodies.w[b] if bodies.kind[b] == consts.CIRCLE else 0.0))
    across, down = box_gaps(bodies, a, b)
    return from_core(across + radius, down + radius) - radius


def box_gaps(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """Between their boxes, along each axis."""
    across = max(bodies.x0[b] - bodies.x1[a], bodies.x0[a] - bodies.x1[b])
    down = max(bodies.y0[b] - bodies.y1[a], bodies.y0[a] - bodies.y1[b])
    return across, down


def from_core(across: float, down: float) -> float:
    """The signed distance between two boxes, from their gaps along the axes, with no branch."""
    x = 0.5 * (across + abs(across))
    y = 0.5 * (down + abs(down))
    inside = max(across, down)
    return math.sqrt(x * x + y * y) + 0.5 * (inside - abs(inside))


def way_apart(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """A unit vector from the centre of `b` to that of `a`. On one spot, their ids choose it."""
    x = bodies.x0[a] + bodies.x1[a] - bodies.x0[b] - bodies.x1[b]
    y = bodies.y0[a] + bodies.y1[a] - bodies.y0[b] - bodies.y1[b]
    if abs(x) + abs(y) <= consts.EPS:
        x = scatter(bodies.id[a], consts.SCATTER_X) - scatter(bodies.id[b], consts.SCATTER_X)
        y = scatter(bodies.id[a], consts.SCATTER_Y) - scatter(bodies.id[b], consts.SCATTER_Y)
    length = math.sqrt(x * x + y * y)
    return (x / length, y / length) if length > 0.0 else (1.0, 0.0)


def scatter(body_id: int, step: float) -> float:
    """One coordinate of Roberts's low-discrepancy sequence."""
    turns = (body_id & 0xFFFFFF) * step
    return turns - native.floor(turns)
