"""The cells of a grid that a shape reaches into, as a run of columns for each row and part."""

from __future__ import annotations

import math
from collections.abc import Iterator

from abut import _shapes
from abut._core import consts
from abut._scene.convex import Point, edges_of
from abut._shapes import Box, Shape


def runs(shape: Shape, w: float, h: float, columns: int, rows: int) -> Iterator[tuple[int, range]]:
    """The grid starts at the origin, and its rows are counted the way that y grows."""
    x0, y0, x1, y1 = _shapes.extent(shape)
    if isinstance(shape, Box) or (x0, y0) == (x1, y1):
        # One with no thickness, on a line of the grid, is in the cell that starts there.
        least = 2 * consts.EPS
        for row in _between(y0, max(y1, y0 + least), h, rows):
            yield row, _between(x0, max(x1, x0 + least), w, columns)
        return
    radius = _shapes.radius_of(shape)
    for part in _shapes.convex_parts(shape):
        heights = [y for _, y in part]
        for row in _between(min(heights) - radius, max(heights) + radius, h, rows):
            xs = list(_crossings(part, radius, row * h + consts.EPS, (row + 1) * h - consts.EPS))
            if xs:
                yield row, _between(min(xs), max(xs), w, columns)


def _between(low: float, high: float, size: float, count: int) -> range:
    first = max(0, math.floor((low + consts.EPS) / size))
    return range(first, min(count, math.floor((high - consts.EPS) / size) + 1))


def _crossings(core: list[Point], radius: float, top: float, bottom: float) -> Iterator[float]:
    """Among these are the least and the greatest x of a piece between two heights."""
    for (x, y), (end_x, end_y) in edges_of(core):
        away = max(top - y, y - bottom, 0.0)
        if away <= radius:
            half = math.sqrt((radius - away) * (radius + away))
            yield from (x - half, x + half)
        dx, dy = end_x - x, end_y - y
        for height in (top, bottom) if dy else ():
            out = radius / math.sqrt(dx * dx + dy * dy)
            share = (height - y + out * dx) / dy
            if 0.0 <= share <= 1.0:
                yield x + out * dy + share * dx
