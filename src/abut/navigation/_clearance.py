"""Configuration space: each solid grown by the body's shape, so that the body is a point."""

from __future__ import annotations

import math
from collections.abc import Iterator

from abut._core import consts
from abut._core.spatial.obstacles import Obstacles
from abut._scene.convex import Piece, Point, compass, difference, edges_of, hull
from abut._scene.survey import ANY_ANGLE, Survey
from abut.navigation._terrain import Bounds, Solid, bounds_of, into

_LEAST = 8 * consts.PROBE  # half the size that a body with none is given
_ROUNDING = 0.042  # of the body's size: how far the polygon that stands for an arc may stand out
_MOST_SIDES = 1024


class Footprint:
    """A body's convex core, around its centre, and its radius."""

    def __init__(self, corners: list[Point], radius: float) -> None:
        left, top, right, bottom = bounds_of(corners, radius)
        self.w, self.h = max(right - left, 2 * _LEAST), max(bottom - top, 2 * _LEAST)
        self.size = min(self.w, self.h)
        self.radius = radius
        self.corners = [(x - (left + right) / 2, y - (top + bottom) / 2) for x, y in corners]
        if self.size == 2 * _LEAST:  # or it would slip between solids that touch
            self.corners, self.radius = box(self.w / 2, self.h / 2), 0.0
        self._grown: dict[tuple[tuple[Point, ...], float, float], list[Point]] = {}

    def overhang(self) -> float:
        """How far its side may stand out beyond its sole."""
        lowest = max(y for _, y in self.corners) - consts.EPS
        sole = [x for x, y in self.corners if y >= lowest]
        return self.w / 2 - self.radius - min(-min(sole), max(sole))

    def grow(self, piece: Piece, margin: float) -> list[Point]:
        """The centres at which the body would be within `margin` of a piece."""
        x, y = piece.corners[0]
        key = tuple([(cx - x, cy - y) for cx, cy in piece.corners]), piece.radius, margin
        if key not in self._grown:
            if len(self._grown) > 4096:
                self._grown.clear()
            grown = difference(key[0], self.corners)
            if piece.radius + self.radius:
                grown = difference(grown, self._polygon_around(piece.radius + self.radius))
            self._grown[key] = difference(grown, box(margin, margin))
        return [(x + dx, y + dy) for dx, dy in self._grown[key]]

    def _polygon_around(self, radius: float) -> list[Point]:
        """It has sides along the axes, so what fits a grid of tiles still does."""
        sides = 8
        while sides < _MOST_SIDES and radius / compass(2 * sides)[1][0] > (
            radius + _ROUNDING * self.size
        ):
            sides *= 2
        return [
            (radius * (ax + bx) / scale, radius * (ay + by) / scale)
            for (ax, ay), (bx, by) in edges_of(compass(sides))
            for scale in [1.0 + ax * bx + ay * by]
        ]


def footprint_of(survey: Survey, stance: int) -> Footprint:
    """That of a navigator's model. At any angle, it is the circle that always holds it."""
    pieces = [Piece(*each) for each in survey.own_pieces()]
    corners = hull(corner for piece in pieces for corner in piece.corners) or [(0.0, 0.0)]
    radius = max((piece.radius for piece in pieces), default=0.0)

    def turned(cos: float, sin: float) -> Footprint:
        points = [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]
        return Footprint([into(survey.down, point) for point in points], radius)

    if stance != ANY_ANGLE:
        return turned(*compass(4)[stance])
    square = max(x * x + y * y for turn in compass(64) for x, y in turned(*turn).corners)
    return Footprint([(0.0, 0.0)], math.sqrt(square) + radius)


class Clearance:
    """The centres at which a body would meet some solids."""

    def __init__(self, footprint: Footprint) -> None:
        self._footprint = footprint
        self.obstacles = Obstacles(footprint.size)
        self.outlines: dict[int, list[Point]] = {}  # by obstacle
        self._solids: dict[int, Solid] = {}  # likewise
        self._obstacle_of: dict[Solid, int] = {}
        self.removed = 0

    def add(self, solid: Solid, margin: float = 0.0) -> list[Point]:
        outline = self._footprint.grow(solid.piece, margin)
        self._obstacle_of[solid] = obstacle = self.obstacles.insert(outline)
        self.outlines[obstacle], self._solids[obstacle] = outline, solid
        return outline

    def discard(self, solid: Solid) -> list[Point]:
        """Returns its outline, which is empty if it was not here."""
        if solid not in self._obstacle_of:
            return []
        obstacle = self._obstacle_of.pop(solid)
        self.obstacles.remove(obstacle)
        self.removed += 1
        del self._solids[obstacle]
        return self.outlines.pop(obstacle)

    def is_mostly_garbage(self) -> bool:
        """The rows of removed obstacles are not used again."""
        return self.removed > 10_000 + 4 * len(self.outlines)

    def solids_at(self, x: float, y: float) -> list[Solid]:
        """Those that a body with this centre would overlap."""
        return [self._solids[each] for each in self.obstacles.holding(x, y)]

    def outlines_in(self, bounds: Bounds) -> list[list[Point]]:
        return [self.outlines[obstacle] for obstacle in self.obstacles.within(*bounds)]


def box(half_w: float, half_h: float) -> list[Point]:
    return [(-half_w, -half_h), (half_w, -half_h), (half_w, half_h), (-half_w, half_h)]


def open_parts(a: Point, b: Point, *among: Obstacles) -> Iterator[tuple[Point, Point]]:
    """The parts of a segment that are in no obstacle."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    spans = sorted(span for obstacles in among for span in obstacles.covered(*a, dx, dy))
    start = 0.0
    for enter, leave in (*spans, (1.0, 1.0)):
        if enter > start:
            yield (a[0] + start * dx, a[1] + start * dy), (a[0] + enter * dx, a[1] + enter * dy)
        start = max(start, leave)
