"""The shortest shift that takes a shape out of all solids.

Each solid forbids the shifts inside a Minkowski difference. The best one is therefore the nearest
point of a side or an arc of one of those, or a point where two cross. A quadtree, opened from the
origin outward, leaves out all that lies deep inside another.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from abut._core import consts
from abut._scene.convex import Piece, Point, difference, edges_of


class _Border(NamedTuple):
    """A circle, or with no radius a side, from `x, y` along `dx, dy`."""

    x: float
    y: float
    dx: float
    dy: float
    radius: float


class _Region:
    """The shifts that make two pieces overlap: a convex core, grown by a radius."""

    def __init__(self, fixed: Piece, moved: Piece) -> None:
        corners = difference(fixed.corners, moved.corners)
        self.edges = [(x, y, x1 - x, y1 - y) for (x, y), (x1, y1) in edges_of(corners)]
        self.radius = radius = fixed.radius + moved.radius
        xs, ys = zip(*corners, strict=True)
        self.bounds = min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius
        self.size = max(max(xs) - min(xs), max(ys) - min(ys)) + 2.0 * radius

    def distance(self, x: float, y: float) -> float:
        """From its border, and negative inside."""
        inside, least = len(self.edges) > 2, math.inf
        for start_x, start_y, dx, dy in self.edges:
            ox, oy = x - start_x, y - start_y
            inside = inside and ox * dy <= oy * dx
            share = max(0.0, min((ox * dx + oy * dy) / (dx * dx + dy * dy or 1.0), 1.0))
            least = min(least, math.hypot(ox - share * dx, oy - share * dy))
        return (-least if inside else least) - self.radius


class _Cell(NamedTuple):
    """A square about `x, y`, and the regions that may reach into it."""

    x: float
    y: float
    half: float
    regions: list[_Region]


def shifts_to_try(mine: list[Piece], theirs: list[Piece], reach: float) -> Iterator[Point]:
    """The shifts up to a length that may be the best, shortest first; of two, the higher."""
    regions = [_Region(a, b) for a in theirs for b in mine]
    smallest = max(min((region.size for region in regions), default=0.0) / 16.0, reach / 4096.0)
    cells = [(0.0, _Cell(0.0, 0.0, reach, regions))]
    shifts: list[tuple[float, float, float]] = []
    while cells:
        cell = _sift(heapq.heappop(cells)[1])
        if len(cell.regions) > 3 and cell.half > smallest:
            for quarter in _quarters(cell):
                heapq.heappush(cells, (_least_square(quarter), quarter))
        else:
            for x, y in _shifts_in(cell):
                heapq.heappush(shifts, (x * x + y * y, y, x))
        while shifts and not (cells and cells[0][0] <= shifts[0][0]):
            square, y, x = heapq.heappop(shifts)
            if math.sqrt(square) > reach + consts.EPS:
                return
            yield x, y


def _sift(cell: _Cell) -> _Cell:
    """Keep the regions whose borders may cross it, or none if one covers it."""
    x, y, half, _ = cell
    pad = half + consts.MARGIN
    kept = []
    for region in cell.regions:
        left, top, right, bottom = region.bounds
        if left - pad <= x <= right + pad and top - pad <= y <= bottom + pad:
            distance = region.distance(x, y) / (1.5 * pad)  # no corner of the cell is so far
            if distance < -1.0:
                return cell._replace(regions=[])
            if distance <= 1.0:
                kept.append(region)
    return cell._replace(regions=kept)


def _quarters(cell: _Cell) -> Iterator[_Cell]:
    half = 0.5 * cell.half
    for dx, dy in itertools.product((-half, half), repeat=2):
        yield _Cell(cell.x + dx, cell.y + dy, half, cell.regions)


def _least_square(cell: _Cell) -> float:
    x, y = (max(abs(at) - cell.half - consts.MARGIN, 0.0) for at in (cell.x, cell.y))
    return x * x + y * y


def _shifts_in(cell: _Cell) -> Iterator[Point]:
    pad = cell.half + consts.MARGIN
    near = {b for region in cell.regions for b in _borders(region) if _may_cross(b, cell)}
    borders = sorted(near, key=lambda border: (border.radius, border))
    shifts = {_nearest_point(border) for border in borders}
    for a, b in itertools.combinations(borders, 2):
        shifts.update(_crossings(a, b))
    return ((x, y) for x, y in shifts if max(abs(x - cell.x), abs(y - cell.y)) <= pad)


def _may_cross(border: _Border, cell: _Cell) -> bool:
    seen_from_cell = border._replace(x=border.x - cell.x, y=border.y - cell.y)
    return math.hypot(*_nearest_point(seen_from_cell)) <= 1.5 * (cell.half + consts.MARGIN)


def _borders(region: _Region) -> Iterator[_Border]:
    radius = region.radius
    for x, y, dx, dy in region.edges:
        if radius:
            yield _Border(x, y, 0.0, 0.0, radius)
        if dx * dx + dy * dy:
            out = radius / math.sqrt(dx * dx + dy * dy)
            yield _Border(x + out * dy, y - out * dx, dx, dy, 0.0)


def _nearest_point(border: _Border) -> Point:
    x, y, dx, dy, radius = border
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
