"""A reduced visibility graph: the lines that are tangent to the corners of obstacles at both ends.

A shortest way bends only at corners, along such lines. A bend is a corner that is passed one way
round: `2 * corner` is clockwise, and the next number is anticlockwise. What lies ahead of a bend is
worked out when a search first needs it, and kept until an obstacle in that view changes.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.spatial import occlusion
from abut._core.spatial.obstacles import Corners, Obstacles
from abut._core.spatial.occlusion import Horizon
from abut._core.spatial.views import Views
from abut._core.storage.table import Table


class Edges(Table):
    def declare(self) -> None:
        self.bend = self.int_column("bend")
        self.length = self.real_column("length")


class VisibilityGraph(Table):
    """A row for each corner."""

    def __init__(self, obstacles: Obstacles, unit: float) -> None:
        """The `unit` is a length well below the size of any obstacle."""
        self.set_up()
        self.obstacles = obstacles
        self.corners = obstacles.corners
        self.horizon = Horizon(obstacles)
        self.links = Edges()
        self.views = Views(self.links, unit)  # by bend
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
            across = max(left - self.corners.x[corner], self.corners.x[corner] - right)
            down = max(top - self.corners.y[corner], self.corners.y[corner] - bottom)
            if max(across, down) <= 2.0 * consts.MARGIN:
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
            sign_x, sign_y = occlusion.signs_of(quadrant)
            if self._faces(self.corners, bend, sign_x, sign_y):
                self.horizon.look(x, y, sign_x, sign_y, 0.0)
                self._link_seen(self.links, x, y, bend)
                self.views.widen(bend, quadrant, self.horizon)
        self.views.run[2 * bend + 1] = self.links.count

    def _faces(self, corners: Corners, bend: int, sign_x: float, sign_y: float) -> bool:
        """Whether a way may go on from a bend into a quadrant."""
        turn = -1.0 if bend & 1 else 1.0
        corner = bend >> 1
        before = corners.before[corner]
        outward = max(turn * sign_x * corners.nx[corner], turn * sign_y * corners.ny[corner])
        inward = min(turn * sign_x * corners.nx[before], turn * sign_y * corners.ny[before])
        return outward > 0.0 > inward

    def link_point(self, links: Edges, x: float, y: float) -> None:
        """Fill a table with the bends that a way from a point can come to first."""
        links.count = 0
        for quadrant in range(4):
            sign_x, sign_y = occlusion.signs_of(quadrant)
            self.horizon.look(x, y, sign_x, sign_y, 0.0)
            self._link_seen(links, x, y, consts.NONE)

    def _link_seen(self, links: Edges, x: float, y: float, source: int) -> None:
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
