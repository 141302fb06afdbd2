"""Shapes as the editors draw them, and the transforms that put them in place."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from abut._shapes import Box, Polygon

Point = tuple[float, float]

_STEPS_PER_QUARTER = 6


def _turn(degrees: float) -> Point:
    """Cosine and sine, rounded so that right angles are exact and platforms agree."""
    radians = math.radians(degrees % 360)
    return round(math.cos(radians), 12), round(math.sin(radians), 12)


class Transform(NamedTuple):
    """Takes (x, y) to (xx * x + xy * y + dx, yx * x + yy * y + dy)."""

    xx: float = 1.0
    xy: float = 0.0
    yx: float = 0.0
    yy: float = 1.0
    dx: float = 0.0
    dy: float = 0.0

    def apply(self, x: float, y: float) -> Point:
        return self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy

    def then(self, after: Transform) -> Transform:
        linear = after._replace(dx=0.0, dy=0.0)
        xx, yx = linear.apply(self.xx, self.yx)
        xy, yy = linear.apply(self.xy, self.yy)
        return Transform(xx, xy, yx, yy, *after.apply(self.dx, self.dy))

    def inverse(self) -> Transform | None:
        """None if it flattens the plane."""
        area = self.xx * self.yy - self.xy * self.yx
        if not area:
            return None
        linear = Transform(self.yy / area, -self.xy / area, -self.yx / area, self.xx / area)
        return shift(-self.dx, -self.dy).then(linear)

    @property
    def keeps_axes(self) -> bool:
        return self.xy == self.yx == 0 or self.xx == self.yy == 0


def shift(dx: float, dy: float) -> Transform:
    return Transform(dx=dx, dy=dy)


def stretch(x: float, y: float) -> Transform:
    return Transform(xx=x, yy=y)


def rotation(degrees: float) -> Transform:
    """Clockwise on the screen, about the origin."""
    cos, sin = _turn(degrees)
    return Transform(cos, -sin, sin, cos)


@dataclass(frozen=True)
class Rectangle:
    """An upright rectangle, or a point. Unlike a `Box`, it is not checked."""

    x: float
    y: float
    w: float = 0.0
    h: float = 0.0

    @property
    def points(self) -> tuple[Point, ...]:
        right, bottom = self.x + self.w, self.y + self.h
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def foot(self) -> Point:
        return self.x + self.w / 2, self.y + self.h

    def or_cell(self, cell: Rectangle) -> Rectangle:
        """What a picture collides as. Less than half a cell beyond its own is trim, like grass."""
        across = max(cell.x - self.x, self.x + self.w - cell.x - cell.w)
        down = max(cell.y - self.y, self.y + self.h - cell.y - cell.h)
        return self if across >= cell.w / 2 or down >= cell.h / 2 else cell

    def moved(self, by: Transform) -> Outline:
        if not by.keeps_axes and not is_point(self):
            return Path(self.points).moved(by)
        # The size is not taken from the corners, which would round it.
        x, y = by.apply(self.x, self.y)
        w, h = by.xx * self.w + by.xy * self.h, by.yx * self.w + by.yy * self.h
        return Rectangle(x + min(w, 0), y + min(h, 0), abs(w), abs(h))


@dataclass(frozen=True)
class Path:
    """A polygon if it is closed, else a polyline. It has at least one point."""

    points: tuple[Point, ...]
    closed: bool = True

    def moved(self, by: Transform) -> Outline:
        return Path(tuple(by.apply(x, y) for x, y in self.points), self.closed)


Outline = Rectangle | Path


def is_point(outline: Outline) -> bool:
    return len(set(outline.points)) == 1


def is_same_area(outline: Outline, rectangle: Rectangle) -> bool:
    """Whether an outline is this rectangle, even if it was drawn as a polygon."""
    if isinstance(outline, Rectangle):
        return outline == rectangle
    sides = pairwise(outline.points + outline.points[:1])
    is_upright = all(a[0] == b[0] or a[1] == b[1] for a, b in sides)
    return outline.closed and is_upright and set(outline.points) == set(rectangle.points)


def rounded(w: float, h: float, radius_x: float, radius_y: float) -> Outline:
    """A rectangle with round corners. With the largest radii it is an ellipse or a capsule."""
    if w <= 0 or h <= 0:
        return Rectangle(0, 0, w, h)
    left, top, right, bottom = radius_x, radius_y, w - radius_x, h - radius_y
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    points = []
    for quarter, (x, y) in enumerate(centres):
        for step in range(_STEPS_PER_QUARTER + 1):
            cos, sin = _turn(90 * (quarter + step / _STEPS_PER_QUARTER))
            points.append((x + radius_x * cos, y + radius_y * sin))
    return Path(tuple(dict.fromkeys(points)))


def enclosing(*outlines: Outline) -> Rectangle:
    xs, ys = zip(*(point for outline in outlines for point in outline.points), strict=True)
    return Rectangle(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def to_shape(outline: Outline) -> Box | Polygon | tuple[Polygon, ...]:
    """The shape that a world takes. What has no inside becomes a tuple of segments."""
    if isinstance(outline, Rectangle):
        return Box(outline.x, outline.y, outline.w, outline.h)
    points = outline.points
    if is_point(outline):
        return Box(*points[0], 0, 0)
    if outline.closed:
        try:
            return Polygon(points)
        except ValueError:  # it crosses itself or has too many points; other faults recur below
            points += points[:1]
    return tuple(Polygon(ends) for ends in pairwise(points) if ends[0] != ends[1])
