"""The one shape that the narrow phase knows: a convex core, grown by a radius."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.storage import axes
from abut._core.storage.shapes import Parts, Vertices
from abut._core.storage.table import Table


class Proxy(Table):
    """The core is a POINT, a BOX along the axes, or the vertices of a SEGMENT or a POLYGON.

    `x0, y0, x1, y1` bound the whole, and place a point or a box. The rows are the vertices, which
    run clockwise on screen and are measured from `ox, oy`. `count` is the number of corners.
    """

    def __init__(self) -> None:
        self.set_up()
        self.ox = self.oy = 0.0
        self.become(0.0, 0.0, 0.0, 0.0, 0.0)

    def declare(self) -> None:
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")

    def become(self, x0: float, y0: float, x1: float, y1: float, radius: float) -> None:
        """Be a box or, with a radius, the circle within it."""
        self.x0 = x0
        self.y0 = y0
        self.x1 = x1
        self.y1 = y1
        self.radius = radius
        self.kind = consts.POINT if radius > 0.0 else consts.BOX
        self.count = 1 if radius > 0.0 else 4

    def become_part(self, parts: Parts, vertices: Vertices, part: int, x: float, y: float) -> None:
        """Be a part of an outline, moved by `x, y`."""
        x0 = parts.x0[part] + x
        self.become(
            x0, parts.y0[part] + y, parts.x1[part] + x, parts.y1[part] + y, parts.radius[part]
        )
        self.take_vertices(vertices, parts.first[part], parts.sides[part], x, y)

    def take_vertices(self, vertices: Vertices, first: int, count: int, x: float, y: float) -> None:
        if count and self.start_vertices(count, x, y):
            for i in range(count):
                j = first + i
                self.put(i, vertices.x[j], vertices.y[j], vertices.nx[j], vertices.ny[j])

    def start_vertices(self, count: int, ox: float, oy: float) -> bool:
        """Have the vertices that the caller then puts in. False if there is no room."""
        if not self.reserve(count):
            return False
        self.kind = consts.SEGMENT if count == 2 else consts.POLYGON
        self.count = count
        self.ox = ox
        self.oy = oy
        return True

    def put(self, i: int, x: float, y: float, nx: float, ny: float) -> None:
        self.x[i] = x
        self.y[i] = y
        self.nx[i] = nx
        self.ny[i] = ny

    def has_vertices(self) -> bool:
        return self.kind >= consts.POLYGON

    def copy(self, other: Proxy, dx: float, dy: float) -> None:
        self.become(other.x0 + dx, other.y0 + dy, other.x1 + dx, other.y1 + dy, other.radius)
        if other.has_vertices() and self.start_vertices(other.count, other.ox + dx, other.oy + dy):
            for i in range(other.count):
                self.put(i, other.x[i], other.y[i], other.nx[i], other.ny[i])

    # Moving it

    def shift(self, dx: float, dy: float) -> None:
        self.x0 += dx
        self.y0 += dy
        self.x1 += dx
        self.y1 += dy
        self.ox += dx
        self.oy += dy

    def set_x(self, x0: float, x1: float) -> None:
        """Move so that the bounds have exactly these edges."""
        self.ox += x0 - self.x0
        self.x0 = x0
        self.x1 = x1

    def set_y(self, y0: float, y1: float) -> None:
        self.oy += y0 - self.y0
        self.y0 = y0
        self.y1 = y1

    def turn(self, cos: float, sin: float, px: float, py: float) -> None:
        """About a pivot. After a quarter turn, a box is still a box."""
        if sin == 0.0 and cos == 1.0:
            return
        if self.has_vertices() or (
            self.radius == 0.0 and cos * sin != 0.0 and self._list_corners()
        ):
            self._turn_vertices(cos, sin, px, py)
        else:
            self._turn_whole(cos, sin, px, py)

    def _turn_whole(self, cos: float, sin: float, px: float, py: float) -> None:
        """By two opposite corners, or by the centre of a circle."""
        ax, ay = self.corner(0)
        bx, by = self.corner(2)
        x0 = px + ((ax - px) * cos - (ay - py) * sin)
        y0 = py + ((ax - px) * sin + (ay - py) * cos)
        x1 = px + ((bx - px) * cos - (by - py) * sin)
        y1 = py + ((bx - px) * sin + (by - py) * cos)
        self._bound(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def _list_corners(self) -> bool:
        """Make a box a polygon, or a flat one a segment. False for a point."""
        wide = self.x1 > self.x0
        high = self.y1 > self.y0
        if not (wide or high) or not self.reserve(4):
            return False
        count = 0
        for i in range(4):
            if high if i & 1 else wide:
                x, y = self.corner(i)
                nx, ny = self.normal(i)
                self.put(count, x, y, nx, ny)
                count += 1
        return self.start_vertices(count, 0.0, 0.0)

    def _turn_vertices(self, cos: float, sin: float, px: float, py: float) -> None:
        dx = self.ox - px
        dy = self.oy - py
        left = top = consts.FOREVER
        right = bottom = -consts.FOREVER
        for i in range(self.count):
            x = (self.x[i] + dx) * cos - (self.y[i] + dy) * sin
            y = (self.x[i] + dx) * sin + (self.y[i] + dy) * cos
            nx = self.nx[i] * cos - self.ny[i] * sin
            self.put(i, x, y, nx, self.nx[i] * sin + self.ny[i] * cos)
            left = min(left, x)
            top = min(top, y)
            right = max(right, x)
            bottom = max(bottom, y)
        self.ox = px
        self.oy = py
        self._bound(left + px, top + py, right + px, bottom + py)

    def _bound(self, left: float, top: float, right: float, bottom: float) -> None:
        """From the bounds of the core."""
        self.x0 = left - self.radius
        self.y0 = top - self.radius
        self.x1 = right + self.radius
        self.y1 = bottom + self.radius

    def enter(self, own: int) -> None:
        """Go from the world's axes to a body's own."""
        self.x0, self.y0, self.x1, self.y1 = axes.box_into(own, self.x0, self.y0, self.x1, self.y1)
        if not self.has_vertices():
            return
        self.ox, self.oy = axes.into(own, self.ox, self.oy)
        for i in range(self.count):
            x, y = axes.into(own, self.x[i], self.y[i])
            nx, ny = axes.into(own, self.nx[i], self.ny[i])
            self.put(i, x, y, nx, ny)
        if own == consts.FLIPPED or own == consts.SWAPPED:
            self._reverse()

    def _reverse(self) -> None:
        """A mirror image runs the other way round. The last edge stays the last."""
        for i in range(self.count >> 1):
            j = self.count - 1 - i
            self.x[i], self.x[j] = self.x[j], self.x[i]
            self.y[i], self.y[j] = self.y[j], self.y[i]
            self.nx[i], self.nx[j - 1] = self.nx[j - 1], self.nx[i]
            self.ny[i], self.ny[j - 1] = self.ny[j - 1], self.ny[i]

    # Measuring it

    def corner(self, i: int) -> tuple[float, float]:
        if self.kind == consts.BOX:
            return self.x1 if 0 < i < 3 else self.x0, self.y1 if i > 1 else self.y0
        if self.kind == consts.POINT:
            return 0.5 * (self.x0 + self.x1), 0.5 * (self.y0 + self.y1)
        return self.x[i] + self.ox, self.y[i] + self.oy

    def normal(self, i: int) -> tuple[float, float]:
        """The outward normal of the edge from corner `i` to the next."""
        if self.has_vertices():
            return self.nx[i], self.ny[i]
        if i % 2 == 0:
            return 0.0, i - 1.0
        return 2.0 - i, 0.0

    def clearance(self, x: float, y: float, nx: float, ny: float) -> float:
        """How far the nearest corner lies beyond the line through a point."""
        if self.kind == consts.BOX:
            near_x = self.x0 if nx > 0.0 else self.x1
            near_y = self.y0 if ny > 0.0 else self.y1
            return (near_x - x) * nx + (near_y - y) * ny
        if self.kind == consts.POINT:
            return self.height(0, x, y, nx, ny)
        nearest = consts.FOREVER
        for i in range(self.count):
            nearest = min(nearest, (self.x[i] + self.ox - x) * nx + (self.y[i] + self.oy - y) * ny)
        return nearest

    def height(self, i: int, x: float, y: float, nx: float, ny: float) -> float:
        """As `clearance`, for one corner."""
        corner_x, corner_y = self.corner(i)
        return (corner_x - x) * nx + (corner_y - y) * ny

    def extent(self, nx: float, ny: float) -> float:
        """How far it reaches along a direction, from the origin."""
        return self.radius - self.clearance(0.0, 0.0, -nx, -ny)

    def lowest_corner(self, start: int, nx: float, ny: float) -> int:
        """The one that is least far along a normal. Given a `start`, walk on from there."""
        lowest = max(start, 0)
        for step in range(1, self.count):
            i = (max(start, 0) + step) % self.count
            if (self.x[i] - self.x[lowest]) * nx + (self.y[i] - self.y[lowest]) * ny <= 0.0:
                lowest = i
            elif start != consts.NONE:
                break
        return lowest

    def width_across(self, dx: float, dy: float) -> float:
        """The width of the trail that it leaves when moving this way."""
        length = math.sqrt(dx * dx + dy * dy)
        nx = dy / length
        ny = -dx / length
        behind = self.clearance(self.x0, self.y0, nx, ny)
        return 2.0 * self.radius - behind - self.clearance(self.x0, self.y0, -nx, -ny)

    def thickness(self) -> float:
        """No more than its least width: its area over its diagonal."""
        if not self.has_vertices():
            return min(self.x1 - self.x0, self.y1 - self.y0)
        area = 0.0
        for i in range(2, self.count):
            area += (self.x[i - 1] - self.x[0]) * (self.y[i] - self.y[0])
            area -= (self.y[i - 1] - self.y[0]) * (self.x[i] - self.x[0])
        w = self.x1 - self.x0
        h = self.y1 - self.y0
        return 0.5 * abs(area) / max(math.sqrt(w * w + h * h), consts.EPS) + 2.0 * self.radius

    def arm(self, x: float, y: float) -> float:
        """From a point to the farthest corner of the core."""
        farthest = 0.0
        for i in range(self.count):
            far_x, far_y = self.corner(i)
            farthest = max(farthest, (far_x - x) * (far_x - x) + (far_y - y) * (far_y - y))
        return math.sqrt(farthest)

    def depth(self, x: float, y: float) -> float:
        """How far a point is inside its core's edges. Never positive if that has no area."""
        least = consts.FOREVER if self.count > 2 else 0.0
        for i in range(self.count):
            nx, ny = self.normal(i)
            least = min(least, self.height(i, x, y, nx, ny))
        return least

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
