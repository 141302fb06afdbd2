"""Shapes as lines, and lines cut down to a screen."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

from abut._shapes import Box, Capsule, Polygon, Shape
from abut.draw._view import Point

# Renderers overflow, or crawl, on coordinates that are very far off the screen.
_REACH = 20_000


def corners(shape: Shape, zoom: float) -> list[Point]:
    """A circle or a capsule gets enough of them to look round at this zoom."""
    if isinstance(shape, Box):
        x, y, w, h = shape
        return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
    if isinstance(shape, Polygon):
        return list(shape.points)
    sides = 4 * min(2 + round(math.sqrt(shape.radius * zoom)), 500)
    angles = [math.tau * side / sides for side in range(sides)]
    if not isinstance(shape, Capsule):
        return _arc((shape.cx, shape.cy), shape.radius, angles)
    start, end = shape.start, shape.end
    across = math.atan2(start[0] - end[0], end[1] - start[1])
    half = [across + angle for angle in angles[: sides // 2 + 1]]
    return _arc(end, shape.radius, half) + _arc(start, -shape.radius, half)


def _arc(centre: Point, radius: float, angles: list[float]) -> list[Point]:
    x, y = centre
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def edges_facing(outline: list[Point], way: Point) -> Iterator[tuple[Point, Point]]:
    """Of a closed outline, in pixels."""
    winding = sum((a[0] - b[0]) * (a[1] + b[1]) for a, b in pairwise(outline))
    for a, b in pairwise(outline):
        facing = (b[1] - a[1]) * way[0] + (a[0] - b[0]) * way[1]
        if (facing if winding >= 0 else -facing) > 0.05 * math.dist(a, b):
            yield a, b


def within_reach(line: list[Point]) -> Iterator[list[Point]]:
    """The parts of a line, in pixels, that are near the screen."""
    if all(-_REACH <= x <= _REACH and -_REACH <= y <= _REACH for x, y in line):
        yield line
    else:
        yield from filter(None, (_clipped(a, b) for a, b in pairwise(line)))


def _clipped(a: Point, b: Point) -> list[Point]:
    enter, leave = 0.0, 1.0
    for start, end in zip(a, b, strict=True):
        if start != end:
            times = sorted((edge - start) / (end - start) for edge in (-_REACH, _REACH))
            enter, leave = max(enter, times[0]), min(leave, times[1])
        elif abs(start) > _REACH:
            return []
    if enter > leave:
        return []
    return [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for t in (enter, leave)]
