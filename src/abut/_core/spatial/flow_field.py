"""The shortest ways to one goal, by delta-stepping on the visibility graph.

The search spreads only as far as it is asked about. Its costs are the least sums there are, so they
do not depend on the order in which they were found.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from abut._core import consts, native
from abut._core.spatial import occlusion
from abut._core.spatial.obstacles import Corners, Indices
from abut._core.spatial.views import Views
from abut._core.spatial.visibility_graph import Edges, VisibilityGraph
from abut._core.storage import memory
from abut._core.storage.table import Table

if TYPE_CHECKING:
    from abut._core.storage.memory import Reals


class Squares(Table):
    """The corners that may be seen from anywhere in each square of a grid, worked out on demand.

    A square's run in `sights` starts with a list of the obstacles that reach into it. Each corner
    follows, with where to find a list of those that may be in its way, or NONE until that is
    asked. The first number of a list is its end. A square's row is also the number of its view.
    """

    def __init__(self, graph: VisibilityGraph, leeway: float) -> None:
        self.set_up()
        self.graph = graph
        self.obstacles = graph.obstacles
        self.size = 1.4 * leeway  # obstacles still overlap when they are shrunk by half of this
        self.half = 0.5 * self.size + consts.EPS
        self.sights = Indices()
        self.views = Views(self.sights, self.graph.views.unit)
        self.buckets = Indices()  # a hash table of rows, with linear probing
        self._rehash(16)

    def declare(self) -> None:
        self.column = self.long_column("column")
        self.row = self.long_column("row")

    def changed(self, left: float, top: float, right: float, bottom: float) -> None:
        """Call when the graph is told."""
        self.views.forget(left, top, right, bottom)

    def known_at(self, x: float, y: float) -> int:
        """The view of a point's square, or NONE if it has yet to be worked out."""
        view = self.buckets.at[self._bucket_of(self._cell(x), self._cell(y))]
        return view if view != consts.NONE and self.views.is_known(view) else consts.NONE

    def work_out(self, x: float, y: float) -> int:
        if 4 * self.count > self.buckets.count:
            self._rehash(2 * self.buckets.count)
        column, row = self._cell(x), self._cell(y)
        bucket = self._bucket_of(column, row)
        if self.buckets.at[bucket] == consts.NONE:
            self.require(self.count + 1)
            self.views.require(self.count + 1)
            self.column[self.count], self.row[self.count] = column, row
            self.buckets.at[bucket] = self.add()
            self.views.count = self.count
        view = self.buckets.at[bucket]
        self._look(self.graph, view, (column + 0.5) * self.size, (row + 0.5) * self.size)
        return view

    def _cell(self, place: float) -> int:
        return native.floor(place / self.size)

    def _bucket_of(self, column: int, row: int) -> int:
        """The one that holds a square, or else the one that would."""
        mask = self.buckets.count - 1
        bucket = ((column & mask) * 40503 + (row & mask) * 9973) & mask
        while True:
            view = self.buckets.at[bucket]
            if view == consts.NONE or (self.column[view] == column and self.row[view] == row):
                return bucket
            bucket = (bucket + 1) & mask

    def _rehash(self, size: int) -> None:
        self.buckets.require(size)
        self.buckets.count = size
        for bucket in range(size):
            self.buckets.at[bucket] = consts.NONE
        for view in range(self.count):
            self.buckets.at[self._bucket_of(self.column[view], self.row[view])] = view

    def _look(self, graph: VisibilityGraph, view: int, x: float, y: float) -> None:
        self.views.begin(view, self.sights.count, x, y, self.half)
        self._list_obstacles(x, y, 0.0, 0.0)
        first = self.sights.count
        for quadrant in range(4):
            sign_x, sign_y = occlusion.signs_of(quadrant)
            graph.horizon.look(x, y, sign_x, sign_y, self.half)
            self.views.widen(view, quadrant, graph.horizon)
            for i in range(graph.horizon.seen.count):
                self._add_corners(graph, graph.horizon.seen.at[i], x, y, first)
        self.views.run[2 * view + 1] = self.sights.count

    def _list_obstacles(self, x: float, y: float, dx: float, dy: float) -> int:
        """Those that a square meets as it moves. Returns where the list is."""
        start = self.sights.add()
        self.obstacles.list_along(self.obstacles.root, self.sights, x, y, dx, dy, self.half)
        self.sights.at[start] = self.sights.count
        return start

    def _blocks(self, start: int, x: float, y: float, dx: float, dy: float) -> bool:
        end = self.sights.at[start]
        return self.obstacles.any_blocks(self.sights.at, start + 1, end, x, y, dx, dy)

    def _add_corners(
        self, graph: VisibilityGraph, leaf: int, x: float, y: float, start: int
    ) -> None:
        first = graph.obstacles.child[2 * leaf + 1]
        for corner in range(first, first + graph.obstacles.sides[leaf]):
            dx = graph.corners.x[corner] - x
            dy = graph.corners.y[corner] - y
            if graph.may_bend_at(corner, dx, dy, 1.5 * self.half):
                self._insert(graph.corners, corner, start)

    def _insert(self, corners: Corners, corner: int, start: int) -> None:
        """In order of place, so that the first of two equal ways does not depend on past edits."""
        row = self.sights.add()
        self.sights.push(consts.NONE)
        while row > start and corners.comes_first(corner, self.sights.at[row - 2]):
            self.sights.at[row] = self.sights.at[row - 2]
            row -= 2
        self.sights.at[row] = corner

    def corners_of(self, view: int) -> tuple[int, int]:
        """Their first row in `sights`, and their end."""
        return self.sights.at[self.views.run[2 * view]], self.views.run[2 * view + 1]

    def is_inside(self, view: int, x: float, y: float) -> bool:
        """Whether a point is in an obstacle. The view of its square may be NONE."""
        if view == consts.NONE:
            return self.obstacles.blocks(x, y, 0.0, 0.0)
        return self._blocks(self.views.run[2 * view], x, y, 0.0, 0.0)

    def hides(self, row: int, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether the move from a point to a corner in its square's `sights` is blocked."""
        if self.sights.at[row + 1] == consts.NONE:
            middle_x = (self._cell(x) + 0.5) * self.size
            middle_y = (self._cell(y) + 0.5) * self.size
            start = self._list_obstacles(middle_x, middle_y, x + dx - middle_x, y + dy - middle_y)
            self.sights.at[row + 1] = start
            self.views.garbage = self.views.garbage + self.sights.count - start  # it is in no run
        return self._blocks(self.sights.at[row + 1], x, y, dx, dy)


class FlowField(Table):
    """A row for each corner. It is of no use once the graph has changed.

    A point in an obstacle is pushed out by up to `half_w`, `half_h`.
    """

    def __init__(self, squares: Squares, half_w: float, half_h: float) -> None:
        self.set_up()
        self.squares = squares
        self.graph = squares.graph
        self.obstacles = self.graph.obstacles
        self.corners = self.graph.corners
        self.half_w = half_w
        self.half_h = half_h
        self.open = Edges()  # the bends to go on from, each with the cost that it was reached at
        self.due = Edges()  # those of them in this round
        self.choices = Edges()  # corners, and the whole way by each
        self.frontier = 0.0  # all costs below this are final
        self.goal_x = self.goal_y = consts.FOREVER

    def declare(self) -> None:
        self.cost = self.real_column("cost")

    def aim(self, x: float, y: float) -> bool:
        """Set the goal of `heading`. False if it is in a wall."""
        fits, x, y = self.obstacles.escape(x, y, self.half_w, self.half_h)
        if fits and (x != self.goal_x or y != self.goal_y):
            self.require(self.corners.count)
            self.goal_x = x
            self.goal_y = y
            self.frontier = 0.0
        return fits

    def _begin(self) -> None:
        for corner in range(self.corners.count):
            self.cost[corner] = consts.FOREVER
        self.open.count = 0
        self.graph.link_point(self.due, self.goal_x, self.goal_y)
        self._relax(self.due, 0, self.due.count, 0.0)
        self.frontier = consts.EPS

    def _spread_to(self, reach: float) -> None:
        """Until `frontier` is beyond a cost, or nothing is left."""
        limit = self.frontier
        while self.open.count and self.frontier <= reach:
            limit += 2.5 * self.squares.size
            self._spread(self.open, self.due, limit)
            if limit > reach or not self.due.count:
                self.frontier = least_of(self.open)
                limit = self.frontier

    def _spread(self, waiting: Edges, due: Edges, limit: float) -> None:
        """One round. A bend that is later reached by a shorter way is simply opened again."""
        if not due.reserve(waiting.count + 1):
            waiting.count = 0
        kept = taken = 0
        for i in range(waiting.count):  # no branch, since none could be predicted
            waiting.bend[kept] = due.bend[taken] = waiting.bend[i]
            cost = waiting.length[kept] = due.length[taken] = waiting.length[i]
            taken += cost <= limit
            kept = i + 1 - taken
        waiting.count = kept
        due.count = taken
        self._drop_beaten(due)
        for i in range(due.count):
            self.graph.fetch_links(due.bend[min(i + 8, due.count - 1)])
            first, end = self.graph.links_from(due.bend[i])
            self._relax(self.graph.links, first, end, due.length[i])

    def _drop_beaten(self, due: Edges) -> None:
        kept = 0
        for i in range(due.count):
            bend = due.bend[kept] = due.bend[i]
            cost = due.length[kept] = due.length[i]
            kept += cost <= self.cost[bend >> 1]
            native.fetch(self.graph.views.run[2 * bend])
        due.count = kept

    def _relax(self, links: Edges, first: int, end: int, base: float) -> None:
        count = self.open.count
        if count + end - first >= self.open.capacity and not self.open.reserve(count + end - first):
            return
        for link in range(first, end):
            bend = self.open.bend[count] = links.bend[link]
            cost = self.open.length[count] = base + links.length[link]
            known = self.cost[bend >> 1]
            self.cost[bend >> 1] = min(cost, known)
            count += cost < known
        self.open.count = count

    def heading(self, x: float, y: float) -> tuple[float, float, float]:
        """The move to the next bend, and the length of the whole way, which is FOREVER for none."""
        return self._heading_in(consts.NONE, x, y)

    def _heading_in(self, view: int, x: float, y: float) -> tuple[float, float, float]:
        free_x = x
        free_y = y
        view = self.squares.known_at(x, y) if view == consts.NONE else view
        if self.squares.is_inside(view, x, y):
            fits, free_x, free_y = self.obstacles.escape(x, y, self.half_w, self.half_h)
            if not fits:
                return 0.0, 0.0, consts.FOREVER
            view = self.squares.known_at(free_x, free_y)
        dx = self.goal_x - free_x
        dy = self.goal_y - free_y
        near = view == consts.NONE or self.squares.views.spans(view, self.goal_x, self.goal_y)
        if near and not self.obstacles.blocks(free_x, free_y, dx, dy):
            return trimmed(self.goal_x - x), trimmed(self.goal_y - y), math.sqrt(dx * dx + dy * dy)
        if view == consts.NONE:
            view = self.squares.work_out(free_x, free_y)
        corner, length = self._first_bend(view, free_x, free_y)
        if corner == consts.NONE:
            return 0.0, 0.0, consts.FOREVER
        return trimmed(self.corners.x[corner] - x), trimmed(self.corners.y[corner] - y), length

    def turn_to_directions(self, array: Any, sign: float) -> None:
        """Replace each point of a flat array by a unit vector, or by zeros."""
        points: Reals = memory.reals_in(array)
        views = Indices()
        views.require(len(array) // 2)
        for i in range(0, len(array), 2):
            views.push(self.squares.known_at(points[i], sign * points[i + 1]))
        for i in range(0, len(array), 2):
            self._fetch_ahead(self.squares.sights, views, i >> 1)
            dx, dy, _ = self._heading_in(views.at[i >> 1], points[i], sign * points[i + 1])
            length = math.sqrt(dx * dx + dy * dy)
            points[i] = dx / length + 0.0 if length > consts.EPS else 0.0
            points[i + 1] = sign * dy / length + 0.0 if length > consts.EPS else 0.0

    def _fetch_ahead(self, sights: Indices, views: Indices, now: int) -> None:
        """What the next points will need. Each would otherwise wait for one thing after another."""
        if not native.FETCHES or now + 2 >= views.count:
            return
        if views.at[now + 2] != consts.NONE:
            view = views.at[now + 2]
            native.fetch(self.squares.views.reach[4 * view])
            end = self.squares.views.run[2 * view + 1]
            for row in range(self.squares.views.run[2 * view], end, 16):
                native.fetch(sights.at[row])
        if views.at[now + 1] != consts.NONE:
            first, end = self.squares.corners_of(views.at[now + 1])
            for row in range(self.squares.views.run[2 * views.at[now + 1]] + 1, first):
                native.fetch(self.obstacles.box[4 * sights.at[row]])
            for row in range(first, end, 2):
                native.fetch(self.corners.x[sights.at[row]])
                native.fetch(self.corners.y[sights.at[row]])
                native.fetch(self.cost[sights.at[row]])
                native.fetch(sights.at[max(sights.at[row + 1], 0)])

    def _first_bend(self, view: int, x: float, y: float) -> tuple[int, float]:
        if self.frontier == 0.0:
            self._begin()
        corner, length = self._best_bend(view, x, y)
        while self.open.count and self.frontier <= length:
            self._spread_to(min(length, 1.25 * self.frontier + self.squares.size))
            corner, length = self._best_bend(view, x, y)
        return corner, length

    def _best_bend(self, view: int, x: float, y: float) -> tuple[int, float]:
        """Of the corners reached so far. They are tried from the best on, until one is in sight."""
        first, end = self.squares.corners_of(view)
        self._list_choices(self.choices, first, (end - first) >> 1, x, y)
        while True:
            best = shortest(self.choices)
            if best == consts.NONE:
                return consts.NONE, consts.FOREVER
            corner = self.choices.bend[best]
            dx = self.corners.x[corner] - x
            dy = self.corners.y[corner] - y
            if abs(dx) + abs(dy) > consts.EPS and not self.squares.hides(
                first + 2 * best, x, y, dx, dy
            ):
                return corner, self.choices.length[best]
            self.choices.length[best] = consts.FOREVER

    def _list_choices(self, choices: Edges, first: int, count: int, x: float, y: float) -> None:
        choices.count = count if choices.reserve(count) else 0
        for i in range(choices.count):
            corner = choices.bend[i] = self.squares.sights.at[first + 2 * i]
            dx = self.corners.x[corner] - x
            dy = self.corners.y[corner] - y
            choices.length[i] = self.cost[corner] + math.sqrt(dx * dx + dy * dy)


def least_of(links: Edges) -> float:
    least = consts.FOREVER
    for i in range(links.count):
        least = min(least, links.length[i])
    return least


def shortest(links: Edges) -> int:
    """The first with the least length, or NONE if all are FOREVER."""
    least = consts.FOREVER
    best = consts.NONE
    for i in range(links.count):  # no branch, since none could be predicted
        best += (i - best) * (links.length[i] < least)
        least = min(least, links.length[i])
    return best


def trimmed(offset: float) -> float:
    """Or rounding would turn a box that is flush with a wall into the wall's corner."""
    return offset if abs(offset) > 0.5 * consts.EPS else 0.0
