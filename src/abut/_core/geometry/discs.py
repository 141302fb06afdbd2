"""Closed forms for two circles that go straight."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.storage.bodies import Bodies


def judge(bodies: Bodies, a: int, b: int) -> tuple[bool, bool]:
    """Whether they surely touched all through their moves, and whether they may have at all."""
    x, y = offset(bodies, a, b)
    dx = bodies.moved_x[b] - bodies.moved_x[a]
    dy = bodies.moved_y[b] - bodies.moved_y[a]
    radius = 0.5 * (bodies.w[a] + bodies.w[b])
    holds = is_within(x, y, radius) & is_within(x + dx, y + dy, radius)
    return holds, may_pass_within(x, y, dx, dy, radius + consts.PROBE)


def overlap_span(bodies: Bodies, a: int, b: int) -> tuple[float, float, float]:
    """When they come within the tolerance, when they leave it, and when they meet exactly."""
    x, y = offset(bodies, a, b)
    dx = bodies.moved_x[a] - bodies.moved_x[b]
    dy = bodies.moved_y[a] - bodies.moved_y[b]
    return leg_span(x, y, dx, dy, 0.5 * (bodies.w[a] + bodies.w[b]))


def leg_span(
    end_x: float, end_y: float, dx: float, dy: float, radius: float
) -> tuple[float, float, float]:
    """As `overlap_span`, for a point that moves and a circle about the origin."""
    x = end_x - dx
    y = end_y - dy
    outer = radius + consts.EPS
    at_start = is_within(x, y, outer)
    at_end = is_within(end_x, end_y, outer)
    if at_start and at_end:
        return 0.0, 1.0, 0.0
    length = max(math.sqrt(dx * dx + dy * dy), 1e-280)
    ahead = -(x * dx + y * dy) / length
    aside = (x * dy - y * dx) / length
    if not (at_start or at_end or (abs(aside) <= outer and 0.0 < ahead < length)):
        return consts.FOREVER, 0.0, 0.0
    half = half_chord(outer, aside)
    enter = 0.0 if at_start else max(0.0, min((ahead - half) / length, 1.0))
    leave = 1.0 if at_end else max(enter, min((ahead + half) / length, 1.0))
    exact = min((ahead - half_chord(radius, aside)) / length, leave)
    return enter, leave, 0.0 if at_start else max(enter, exact)


def is_within(x: float, y: float, radius: float) -> bool:
    return x * x + y * y <= radius * radius


def half_chord(radius: float, aside: float) -> float:
    return math.sqrt(max((radius - aside) * (radius + aside), 0.0))


def first_contact(bodies: Bodies, a: int, b: int, time: float) -> tuple[float, float, float, float]:
    """The normal and the point, for two that meet at a time."""
    x, y = offset(bodies, a, b)
    x -= (bodies.moved_x[a] - bodies.moved_x[b]) * (1.0 - time)
    y -= (bodies.moved_y[a] - bodies.moved_y[b]) * (1.0 - time)
    nx, ny = normal(x, y)
    x = bodies.x0[a] + bodies.x1[a] - nx * bodies.w[a]
    y = bodies.y0[a] + bodies.y1[a] - ny * bodies.w[a]
    left = 1.0 - time
    return nx, ny, 0.5 * x - bodies.moved_x[a] * left, 0.5 * y - bodies.moved_y[a] * left


def normal(x: float, y: float) -> tuple[float, float]:
    """Along an offset between centres, or up if there is none."""
    distance = math.sqrt(x * x + y * y)
    return (x / distance, y / distance) if distance > consts.EPS else (0.0, -1.0)


def offset(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """From the centre of `b` to that of `a`."""
    x = bodies.x0[a] + bodies.x1[a] - bodies.x0[b] - bodies.x1[b]
    return 0.5 * x, 0.5 * (bodies.y0[a] + bodies.y1[a] - bodies.y0[b] - bodies.y1[b])


def may_pass_within(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether a point that moves may come this near the origin. It never errs the other way."""
    nearer_end = min(x * x + y * y, (x + dx) * (x + dx) + (y + dy) * (y + dy))
    return nearer_end - 0.25 * (dx * dx + dy * dy) <= radius * radius


def passes_within(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Likewise, but exactly."""
    if not may_pass_within(x, y, dx, dy, radius):
        return False
    time = max(0.0, min(-(x * dx + y * dy) / max(dx * dx + dy * dy, 1e-280), 1.0))
    return is_within(x + dx * time, y + dy * time, radius)


def are_circles(bodies: Bodies, a: int, b: int) -> bool:
    return (bodies.kind[a] == consts.CIRCLE) & (bodies.kind[b] == consts.CIRCLE)


def are_plain(bodies: Bodies, a: int, b: int) -> bool:
    return are_circles(bodies, a, b) & (bodies.knots[a] | bodies.knots[b] == 0)
