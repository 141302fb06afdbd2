"""A reduced visibility graph: the lines that are tangent to the corners of obstacles at both ends.

A shortest way bends only at corners, along such lines. A bend is a corner that is passed one way
round: `2 * corner` is clockwise, and the next number is anticlockwise. What lies ahead of a bend is
worked out when a search first needs it, and kept until an obstacle in that view changes.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.spatial.obstacles import Corners, Obstacles
from abut._core.spatial.occlusion import Horizon
from abut._core.storage.table import Table


class Links(Table):
    def declare(self) -> None:
        self.bend = self.int_column("bend")
        self.length = self.real_column("length")


class Views(Table):
    """What can be seen from somewhere, as a run of rows in another table."""

    def __init__(self, rows: Table) -> None:
        Table.__init__(self)
        self.rows = rows
        self.garbage = 0  # the rows that no view uses

    def declare(self) -> None:
        self.run = self.int_column("run", 2)  # its first row and its end, NONE until worked out
        self.reach = self.real_column("reach", 4)

    def is_known(self, view: int) -> bool:
        return self.run[2 * view + 1] != consts.NONE

    def begin(self, view: int, first: int, x: float, y: float, half: float) -> None:
        self.run[2 * view] = first
        self.reach[4 * view + consts.LEFT] = x - half
        self.reach[4 * view + consts.TOP] = y - half
        self.reach[4 * view + consts.RIGHT] = x + half
        self.reach[4 * view + consts.BOTTOM] = y + half

    def widen(self, view: int, horizon: Horizon) -> None:
        x, y = horizon.reach()
        self.reach[4 * view + consts.LEFT] = min(self.reach[4 * view + consts.LEFT], x)
        self.reach[4 * view + consts.TOP] = min(self.reach[4 * view + consts.TOP], y)
        self.reach[4 * view + consts.RIGHT] = max(self.reach[4 * view + consts.RIGHT], x)
        self.reach[4 * view + consts.BOTTOM] = max(self.reach[4 * view + consts.BOTTOM], y)

    def spans(self, view: int, x: float, y: float) -> bool:
        """Whether a point is within its reach."""
        across = max(self.reach[4 * view] - x, x - self.reach[4 * view + 2])
        down = max(self.reach[4 * view + 1] - y, y - self.reach[4 * view + 3])
        return max(across, down) <= consts.MARGIN

    def forget(self, left: float, top: float, right: float, bottom: float) -> None:
        """Drop the views that a box is in, and all of them once most rows are garbage."""
        for view in range(self.count):
            across = max(self.reach[4 * view] - right, left - self.reach[4 * view + 2])
            down = max(self.reach[4 * view + 1] - bottom, top - self.reach[4 * view + 3])
            if self.is_known(view) and max(across, down) <= 2.0 * consts.MARGIN:
                self.garbage += self.run[2 * view + 1] - self.run[2 * view]
                self.run[2 * view + 1] = consts.NONE
        if self.garbage > 1000000 + self.rows.count // 2:
            for view in range(self.count):
                self.run[2 * view + 1] = consts.NONE
            self.garbage = self.rows.count
        if self.garbage == self.rows.count:
            self.garbage = self.rows.count = 0


class VisibilityGraph(Table):
    """A row for each corner."""

    def __init__(self, obstacles: Obstacles) -> None:
        Table.__init__(self)
        self.obstacles = obstacles
        self.corners = obstacles.corners
        self.horizon = Horizon(obstacles)
        self.links = Links()
        self.views = Views(self.links)  # by bend
        self.looks = 0  # how many views were worked out, for tests

    def declare(self) -> None:
        self.exposed = self.int_column("exposed")  # NONE until it is worked out

    def changed(self, left: float, top: float, right: float, bottom: float) -> None:
        """Call for the bounds of each obstacle that was inserted or removed."""
        self.views.forget(left, top, right, bottom)
        self.require(self.corners.count)
        self.views.require(2 * self.corners.count)
        for bend in range(self.views.count, 2 * self.corners.count):
            self.views.run[2 * bend + 1] = consts.NONE
        self.count = self.corners.count
        self.views.count = 2 * self.count
        for corner in range(self.count):
            self.exposed[corner] = consts.NONE

    def links_from(self, bend: int) -> tuple[int, int]:
        """The first of its rows in `links`, and their end."""
        if not self.views.is_known(bend):
            self._look_ahead(bend)
        return self.views.run[2 * bend], self.views.run[2 * bend + 1]

    def fetch_links(self, bend: int) -> None:
        if native.FETCHES and self.views.is_known(bend):
            last = max(self.views.run[2 * bend + 1] - 1, 0)
            first = min(self.views.run[2 * bend], last)
            native.fetch(self.links.bend[first])
            native.fetch(self.links.bend[last])
            native.fetch(self.links.length[first])
            native.fetch(self.links.length[last])

    def _look_ahead(self, bend: int) -> None:
        x = self.corners.x[bend >> 1]
        y = self.corners.y[bend >> 1]
        self.looks += 1
        self.views.begin(bend, self.links.count, x, y, 0.0)
        for quadrant in range(4):
            sign_x, sign_y = signs_of(quadrant)
            if self._faces(self.corners, bend, sign_x, sign_y):
                self.horizon.look(x, y, sign_x, sign_y, 0.0)
                self._link_seen(self.links, x, y, bend)
                self.views.widen(bend, self.horizon)
        self.views.run[2 * bend + 1] = self.links.count

    def _faces(self, corners: Corners, bend: int, sign_x: float, sign_y: float) -> bool:
        """Whether a way may go on from a bend into a quadrant."""
        turn = -1.0 if bend & 1 else 1.0
        corner = bend >> 1
        before = corners.before[corner]
        outward = max(turn * sign_x * corners.nx[corner], turn * sign_y * corners.ny[corner])
        inward = min(turn * sign_x * corners.nx[before], turn * sign_y * corners.ny[before])
        return outward > 0.0 > inward

    def link_point(self, links: Links, x: float, y: float) -> None:
        """Fill a table with the bends that a way from a point can come to first."""
        links.count = 0
        for quadrant in range(4):
            sign_x, sign_y = signs_of(quadrant)
            self.horizon.look(x, y, sign_x, sign_y, 0.0)
            self._link_seen(links, x, y, consts.NONE)

    def _link_seen(self, links: Links, x: float, y: float, source: int) -> None:
        for i in range(self.horizon.seen.count):
            leaf = self.horizon.seen.at[i]
            first = self.obstacles.child[2 * leaf + 1]
            for corner in range(first, first + self.obstacles.sides[leaf]):
                dx = self.corners.x[corner] - x
                dy = self.corners.y[corner] - y
                if (
                    self.may_bend_at(corner, dx, dy, consts.EPS)
                    and abs(dx) + abs(dy) > consts.EPS
                    and (source == consts.NONE or self._leaves(source, dx, dy))
                    and not self._is_blocked(x, y, dx, dy)
                ):
                    link = links.add()
                    links.bend[link] = self.corners.bend_at(corner, dx, dy)
                    links.length[link] = math.sqrt(dx * dx + dy * dy)

    def _is_blocked(self, x: float, y: float, dx: float, dy: float) -> bool:
        """The first obstacle in the way was seen, and a few are quicker than the tree."""
        count = self.horizon.seen.count
        if count > 48:
            return self.obstacles.blocks(x, y, dx, dy)
        return self.obstacles.any_blocks(self.horizon.seen.at, 0, count, x, y, dx, dy)

    def _leaves(self, bend: int, dx: float, dy: float) -> bool:
        tangent = self.corners.is_tangent(bend >> 1, dx, dy, consts.EPS)
        return tangent and self.corners.bend_at(bend >> 1, dx, dy) == bend

    def may_bend_at(self, corner: int, dx: float, dy: float, slack: float) -> bool:
        """For a way that comes to a corner from the horizon's eye."""
        return (
            self.corners.is_tangent(corner, dx, dy, slack)
            and self.horizon.shows(self.corners.x[corner], self.corners.y[corner])
            and self._is_exposed(corner)
        )

    def _is_exposed(self, corner: int) -> bool:
        """Whether it is a corner of the union of the obstacles too.

        If one of its sides is buried, the outline must turn inward beyond the end of the other.
        """
        if self.exposed[corner] == consts.NONE:
            before = self.corners.before[corner]
            ahead = self._is_open(corner, corner, 1.0, 0.0)
            behind = self._is_open(corner, before, -1.0, 0.0)
            self.exposed[corner] = (
                (ahead and behind)
                or (ahead and self._is_open(corner, corner, -1.0, 0.01))
                or (behind and self._is_open(corner, before, 1.0, 0.01))
            )
        return self.exposed[corner] != 0

    def _is_open(self, corner: int, side: int, along: float, inward: float) -> bool:
        """For a short move from a corner, in terms of a side."""
        nx = consts.PROBE * self.corners.nx[side]
        ny = consts.PROBE * self.corners.ny[side]
        x = self.corners.x[corner]
        y = self.corners.y[corner]
        return not self.obstacles.blocks(x, y, -along * ny - inward * nx, along * nx - inward * ny)


def signs_of(quadrant: int) -> tuple[float, float]:
    return 1.0 - 2.0 * (quadrant & 1), 1.0 - (quadrant & 2)
