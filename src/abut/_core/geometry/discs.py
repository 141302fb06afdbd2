"""Closed forms for two circles that go straight."""

from __future__ import annotations

from abut._core import consts
from abut._core.storage.bodies import Bodies


def judge(bodies: Bodies, a: int, b: int) -> tuple[bool, bool]:
    """Whether they surely touched all through their moves, and whether they may have at all."""
    x, y = offset(bodies, a, b)
    dx = bodies.moved_x[b] - bodies.moved_x[a]
    dy = bodies.moved_y[b] - bodies.moved_y[a]
    radius = 0.5 * (bodies.w[a] + bodies.w[b])
    farthest = max(x * x + y * y, (x + dx) * (x + dx) + (y + dy) * (y + dy))
    return farthest <= radius * radius, passes_within(x, y, dx, dy, radius + consts.PROBE)


def offset(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """From the centre of `b` to that of `a`."""
    x = bodies.x0[a] + bodies.x1[a] - bodies.x0[b] - bodies.x1[b]
    return 0.5 * x, 0.5 * (bodies.y0[a] + bodies.y1[a] - bodies.y0[b] - bodies.y1[b])


def passes_within(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether a point that moves comes this near the origin."""
    share = min(max(-(x * dx + y * dy) / max(dx * dx + dy * dy, 1e-280), 0.0), 1.0)
    x += dx * share
    y += dy * share
    return x * x + y * y <= radius * radius


def are_circles(bodies: Bodies, a: int, b: int) -> bool:
    return (bodies.kind[a] == consts.CIRCLE) & (bodies.kind[b] == consts.CIRCLE)


def are_plain(bodies: Bodies, a: int, b: int) -> bool:
    return are_circles(bodies, a, b) & (bodies.knots[a] | bodies.knots[b] == 0)
