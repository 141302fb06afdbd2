"""The shortest shift that takes a shape out of all solids.

Each solid forbids the shifts inside a Minkowski difference. The best one is therefore the nearest
point of a side or an arc of one of those, or a point where two cross.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from abut._core import consts
from abut._scene.convex import Piece, Point, difference, edges_of


class _Border(NamedTuple):
    """A circle, or with no radius a side, from `x, y` along `dx, dy`."""

    left: float
    right: float
    top: float
    bottom: float
    x: float
    y: float
    dx: float
    dy: float
    radius: float


def shifts_to_try(mine: list[Piece], theirs: list[Piece], reach: float) -> list[Point]:
    """The shifts up to a length that may be the best, shortest first."""
    borders = sorted({border for a in theirs for b in mine for border in _borders(a, b)})
    shifts = {_nearest_point(border) for border in borders}
    passing: list[_Border] = []  # sweep and prune
    for b in borders:
        passing = [a for a in passing if a.right >= b.left]
        for a in passing:
            if a.top <= b.bottom and b.top <= a.bottom:
                shifts.update(_crossings(a, b) if a.radius <= b.radius else _crossings(b, a))
        passing.append(b)
    ranked = sorted((x * x + y * y, y, x) for x, y in shifts)  # of two as near, the higher
    return [(x, y) for square, y, x in ranked if math.sqrt(square) <= reach + consts.EPS]


def _borders(fixed: Piece, moved: Piece) -> Iterator[_Border]:
    radius = fixed.radius + moved.radius
    for (x, y), (end_x, end_y) in edges_of(difference(fixed.corners, moved.corners)):
        if radius:
            yield _Border(*_span(x, 0.0, radius), *_span(y, 0.0, radius), x, y, 0.0, 0.0, radius)
        dx, dy = end_x - x, end_y - y
        if dx * dx + dy * dy:
            out = radius / math.sqrt(dx * dx + dy * dy)
            x, y = x + out * dy, y - out * dx
            yield _Border(*_span(x, dx, 0.0), *_span(y, dy, 0.0), x, y, dx, dy, 0.0)


def _span(start: float, move: float, radius: float) -> tuple[float, float]:
    pad = radius + consts.EPS
    return start + min(move, 0.0) - pad, start + max(move, 0.0) + pad


def _nearest_point(border: _Border) -> Point:
    x, y, dx, dy, radius = border[4:]
    if radius:
        length = math.sqrt(x * x + y * y)
        return (x - radius * x / length, y - radius * y / length) if length else (x, y - radius)
    share = max(0.0, min(-(x * dx + y * dy) / (dx * dx + dy * dy), 1.0))
    return x + share * dx, y + share * dy


def _crossings(a: _Border, b: _Border) -> list[Point]:
    """Of the endless lines, since every shift is tested anyway. `b` is the rounder."""
    x, y, dx, dy = a.x, a.y, a.dx, a.dy
    ox, oy = b.x - x, b.y - y
    if not b.radius:
        turn = dx * b.dy - dy * b.dx
        shares = [(ox * b.dy - oy * b.dx) / turn] if turn else []
        return [(x + share * dx, y + share * dy) for share in shares]
    if a.radius:  # two circles cross on their radical line
        square = ox * ox + oy * oy
        if not square:
            return []
        share = 0.5 + 0.5 * (a.radius * a.radius - b.radius * b.radius) / square
        x, y, dx, dy = x + share * ox, y + share * oy, -oy, ox
        ox, oy = b.x - x, b.y - y
    square = dx * dx + dy * dy
    middle, aside = (ox * dx + oy * dy) / square, ox * dy - oy * dx
    half = math.sqrt(max(0.0, b.radius * b.radius - aside * aside / square) / square)
    return [(x + share * dx, y + share * dy) for share in (middle - half, middle + half)]
