"""Occlusion culling: which obstacles may be seen from a point, by a depth buffer of 128 sectors.

Lengths and angles are those of the L1 norm, which takes no roots. Angles are in sectors.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.spatial.obstacles import Obstacles
from abut._core.storage.table import IntList, Table


class Planes(Table):
    """The sides of one obstacle, each as its normal over its distance from the eye."""

    def declare(self) -> None:
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.is_front = self.int_column("is_front")

    def nearness(self, angle: float) -> float:
        """1 over the distance at which a ray hits the obstacle, or 0 if it misses."""
        dx, dy = direction(angle)
        enter = 1e30
        leave = 0.0
        for side in range(self.count):
            rate = self.x[side] * dx + self.y[side] * dy
            if self.is_front[side]:
                enter = min(enter, rate)
            else:
                leave = max(leave, rate)
        return enter if enter > leave else 0.0


class Sectors(Table):
    """Obstacles too small to fill a sector close it together, from its two sides."""

    def __init__(self, obstacles: Obstacles) -> None:
        Table.__init__(self)
        self.require(128)
        self.obstacles = obstacles
        self.planes = Planes()
        self.seen = IntList()
        self.x = self.y = self.slack = 0.0

    def declare(self) -> None:
        self.nearness = self.real_column("nearness")  # 1 over the depth that hides all behind it
        self.low = self.real_column("low")  # the angles that are still open
        self.high = self.real_column("high")
        self.closed = self.real_column("closed")  # the least nearness of the other angles

    def look(self, x: float, y: float, slack: float) -> None:
        """List in `seen` all that may be seen from within `slack` of a point, on either axis."""
        self.x = x
        self.y = y
        self.slack = slack + consts.EPS
        self.seen.count = 0
        for sector in range(128):
            self.nearness[sector] = 0.0
            self.low[sector] = sector
            self.high[sector] = sector + 1.0
            self.closed[sector] = 1e30
        if self.obstacles.root != consts.NONE:
            self._visit(self.obstacles.root, self._distance(self.obstacles.root))

    def hides(self, x: float, y: float) -> bool:
        distance = abs(x - self.x) + abs(y - self.y)
        return self.nearness[sector_of(x - self.x, y - self.y) & 127] * distance > 1.0

    def reach(self) -> tuple[float, float, float, float]:
        """The bounds of all that is not hidden. No change beyond them alters the view."""
        left = top = right = bottom = 0.0
        for sector in range(128):
            depth = 1.0 / max(self.nearness[sector], 1e-30)
            x0, y0 = direction(sector)
            x1, y1 = direction(sector + 1.0)
            left = min(left, depth * min(x0, x1))
            top = min(top, depth * min(y0, y1))
            right = max(right, depth * max(x0, x1))
            bottom = max(bottom, depth * max(y0, y1))
        return self.x + left, self.y + top, self.x + right, self.y + bottom

    def _distance(self, node: int) -> float:
        left, top, right, bottom = self.obstacles.bounds(node)
        across = max(0.0, max(left - self.x, self.x - right))
        return across + max(0.0, max(top - self.y, self.y - bottom))

    def _visit(self, node: int, distance: float) -> None:
        """Front to back."""
        first, last = self._span(node, distance)
        while first <= last and self.nearness[first & 127] * distance > 1.0:
            first += 1
        if first > last:
            return
        near = self.obstacles.child[2 * node]
        far = self.obstacles.child[2 * node + 1]
        if near == consts.NONE:
            self.seen.push(node)
            self._load(far, far + self.obstacles.sides[node])
            for sector in range(first, last + 1):
                if self.nearness[sector & 127] * distance < 1.0:
                    self._draw(sector & 127)
            return
        to_near = self._distance(near)
        to_far = self._distance(far)
        if to_far < to_near:
            near, far, to_near, to_far = far, near, to_far, to_near
        self._visit(near, to_near)
        self._visit(far, to_far)

    def _span(self, node: int, distance: float) -> tuple[int, int]:
        """The first and last sectors of a node's bounds."""
        if distance == 0.0:
            return 0, 127
        left, top, right, bottom = self.obstacles.bounds(node)
        left, top, right, bottom = left - self.x, top - self.y, right - self.x, bottom - self.y
        near_x = left if left > 0.0 else right
        near_y = top if top > 0.0 else bottom
        first = sector_of(
            right if top > 0.0 else left if bottom < 0.0 else near_x,
            top if left > 0.0 else bottom if right < 0.0 else near_y,
        )
        last = sector_of(
            left if top > 0.0 else right if bottom < 0.0 else near_x,
            bottom if left > 0.0 else top if right < 0.0 else near_y,
        )
        return first, last if last >= first else last + 128

    def _load(self, first_side: int, end_side: int) -> None:
        """An obstacle, shrunk by the slack."""
        self.planes.count = 0
        for side in range(first_side, end_side):
            nx = self.obstacles.corners.nx[side]
            ny = self.obstacles.corners.ny[side]
            height = self.obstacles.corners.height(side, self.x, self.y)
            height = height + self.slack * (abs(nx) + abs(ny))
            scale = -1.0 / (height if abs(height) > 1e-30 else 1e-30)
            plane = self.planes.add()
            self.planes.x[plane] = scale * nx
            self.planes.y[plane] = scale * ny
            self.planes.is_front[plane] = scale < 0.0

    def _draw(self, sector: int) -> None:
        """Being convex, an obstacle covers all between two rays that hit it."""
        low = self.planes.nearness(self.low[sector])
        high = self.planes.nearness(self.high[sector])
        if low and high:
            whole = min(self.planes.nearness(sector), self.planes.nearness(sector + 1.0))
            nearness = max(whole, min(min(low, high), self.closed[sector]))
            self.nearness[sector] = max(self.nearness[sector], nearness)
        elif low and not self.nearness[sector]:
            self.low[sector] = self._close(sector, self.low[sector], self.high[sector], low)
        elif high and not self.nearness[sector]:
            self.high[sector] = self._close(sector, self.high[sector], self.low[sector], high)

    def _close(self, sector: int, hit: float, miss: float, nearness: float) -> float:
        """Bisect for the edge of the obstacle, and return the last angle that hits it."""
        for _ in range(3):
            middle = 0.5 * (hit + miss)
            there = self.planes.nearness(middle)
            if there:
                hit = middle
                self.closed[sector] = min(self.closed[sector], min(nearness, there))
            else:
                miss = middle
        return hit


def direction(angle: float) -> tuple[float, float]:
    x = abs(angle / 32.0 - 2.0) - 1.0
    return x, 1.0 - abs(x) if angle <= 64.0 else abs(x) - 1.0


def sector_of(x: float, y: float) -> int:
    share = x / (abs(x) + abs(y) + 1e-300)
    return native.truncate(32.0 * (1.0 - share if y >= 0.0 else 3.0 + share))
