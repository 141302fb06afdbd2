"""Shapes as lines, and lines cut down to a screen."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

from abut._shapes import Box, Circle, Polygon
from abut.draw._view import Point

# Renderers overflow, or crawl, on coordinates that are very far off the screen.
_REACH = 20_000


def corners(shape: Box | Circle | Polygon, zoom: float) -> list[Point]:
    """A circle gets enough of them to look round at this zoom."""
    if isinstance(shape, Box):
        x, y, w, h = shape
        return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
    if isinstance(shape, Polygon):
        return list(shape.points)
    cx, cy, radius = shape.cx, shape.cy, shape.radius
    sides = 4 * min(2 + round(math.sqrt(radius * zoom)), 500)
    angles = [math.tau * side / sides for side in range(sides)]
    return [(cx + radius * math.cos(angle), cy + radius * math.sin(angle)) for angle in angles]


def upper_edges(outline: list[Point]) -> Iterator[tuple[Point, Point]]:
    """The edges of a closed outline, in pixels, that face up the screen."""
    winding = sum((a[0] - b[0]) * (a[1] + b[1]) for a, b in pairwise(outline))
    for a, b in pairwise(outline):
        if (b[0] > a[0]) if winding >= 0 else (b[0] < a[0]):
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
