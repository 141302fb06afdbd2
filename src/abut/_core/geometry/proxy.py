"""The one shape that the narrow phase knows: a convex core, grown by a radius."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.storage.shapes import Vertices


class Proxy:
    """The core is a POINT, a BOX along the axes, or the vertices of a SEGMENT or a POLYGON.

    `x0, y0, x1, y1` bound the whole, and place a point or a box. Vertices are shared, and only
    `corner` and `normal` apply the pose that places them.
    """

    def __init__(self, vertices: Vertices) -> None:
        self.vertices = vertices
        self.become(0.0, 0.0, 0.0, 0.0, 0.0)

    def become(self, x0: float, y0: float, x1: float, y1: float, radius: float) -> None:
        """Be a box or, with a radius, the circle within it."""
        self.x0 = x0
        self.y0 = y0
        self.x1 = x1
        self.y1 = y1
        self.radius = radius
        self.kind = consts.POINT if radius > 0.0 else consts.BOX
        self.count = 1 if radius > 0.0 else 4  # corners

    def use_vertices(self, first: int, count: int, ox: float, oy: float) -> None:
        """Take vertices as the core, in a pose."""
        self.kind = consts.SEGMENT if count == 2 else consts.POLYGON
        self.first = first
        self.count = count
        self.ox = ox
        self.oy = oy

    def has_vertices(self) -> bool:
        return self.kind >= consts.POLYGON

    def shift(self, dx: float, dy: float) -> None:
        self.copy(self, dx, dy)

    def copy(self, other: Proxy, dx: float, dy: float) -> None:
        if other.has_vertices():
            self.use_vertices(other.first, other.count, other.ox + dx, other.oy + dy)
        self.x0 = other.x0 + dx
        self.y0 = other.y0 + dy
        self.x1 = other.x1 + dx
        self.y1 = other.y1 + dy
        self.radius = other.radius
        self.kind = other.kind
        self.count = other.count

    def corner(self, i: int) -> tuple[float, float]:
        if self.kind == consts.BOX:
            return self.x1 if 0 < i < 3 else self.x0, self.y1 if i > 1 else self.y0
        if self.kind == consts.POINT:
            return 0.5 * (self.x0 + self.x1), 0.5 * (self.y0 + self.y1)
        return self.vertices.x[self.first + i] + self.ox, self.vertices.y[self.first + i] + self.oy

    def normal(self, i: int) -> tuple[float, float]:
        """The outward normal of the edge from corner `i` to the next."""
        if self.has_vertices():
            return self.vertices.nx[self.first + i], self.vertices.ny[self.first + i]
        if i % 2 == 0:
            return 0.0, i - 1.0
        return 2.0 - i, 0.0

    def clearance(self, x: float, y: float, nx: float, ny: float) -> float:
        """How far the nearest corner lies beyond the line through a point."""
        if self.kind == consts.BOX:
            near_x = self.x0 if nx > 0.0 else self.x1
            near_y = self.y0 if ny > 0.0 else self.y1
            return (near_x - x) * nx + (near_y - y) * ny
        nearest = consts.FOREVER
        for i in range(self.count):
            corner_x, corner_y = self.corner(i)
            nearest = min(nearest, (corner_x - x) * nx + (corner_y - y) * ny)
        return nearest

    def width_across(self, dx: float, dy: float) -> float:
        """The width of the trail that it leaves when moving this way."""
        length = math.sqrt(dx * dx + dy * dy)
        nx = dy / length
        ny = -dx / length
        behind = self.clearance(self.x0, self.y0, nx, ny)
        return 2.0 * self.radius - behind - self.clearance(self.x0, self.y0, -nx, -ny)

    def tip(self, nx: float, ny: float) -> tuple[float, float, float]:
        """The side that faces a direction: how far out it is, and its span across it."""
        reach = -self.clearance(0.0, 0.0, -nx, -ny)
        low = consts.FOREVER
        high = -consts.FOREVER
        for i in range(self.count):
            x, y = self.corner(i)
            if x * nx + y * ny >= reach - consts.EPS:
                low = min(low, y * nx - x * ny)
                high = max(high, y * nx - x * ny)
        return reach, low, high
