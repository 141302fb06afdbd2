"""Shortest ways for a point among obstacles: A* and Dijkstra on a reduced visibility graph.

A shortest way bends only at corners, along lines that are tangent to them. What a corner sees is
worked out when a search first needs it, and kept until an obstacle in that view changes. Ties go by
coordinates, so no answer depends on the order of past edits or questions.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from abut._core import consts, native
from abut._core.spatial.obstacles import Corners, Obstacles
from abut._core.spatial.occlusion import Sectors
from abut._core.storage import memory
from abut._core.storage.table import IntList, Table

if TYPE_CHECKING:
    from abut._core.storage.memory import Reals


class Links(Table):
    def declare(self) -> None:
        self.corner = self.int_column("corner")
        self.length = self.real_column("length")


class Views(Table):
    """The corners that can be seen from somewhere, as a run of links."""

    def declare(self) -> None:
        self.first = self.int_column("first")
        self.end = self.int_column("end")  # NONE until it is worked out
        self.reach = self.real_column("reach", 4)

    def forget(self, left: float, top: float, right: float, bottom: float) -> int:
        """Drop the views that a box is in. Returns how many links they had."""
        links = 0
        for view in range(self.count):
            across = max(self.reach[4 * view] - right, left - self.reach[4 * view + 2])
            down = max(self.reach[4 * view + 1] - bottom, top - self.reach[4 * view + 3])
            if self.end[view] != consts.NONE and max(across, down) <= 0.0:
                links += self.end[view] - self.first[view]
                self.end[view] = consts.NONE
        return links


class Nodes(Table):
    """A row for each corner."""

    def declare(self) -> None:
        self.exposed = self.int_column("exposed")  # NONE until it is worked out
        self.search = self.long_column("search")  # the last that reached it
        self.cost = self.real_column("cost")  # from the goal
        self.toward = self.int_column("toward")  # the next corner on the way there, or NONE
        self.place = self.int_column("place")  # in the heap, or NONE once it is settled
        self.last_leg = self.long_column("last_leg")  # the last search whose start sees it
        self.flooded = self.long_column("flooded")  # the last whose start was seen to lead to it


class Heap(Table):
    """A binary heap of corners, whose keys can fall."""

    def __init__(self, nodes: Nodes, corners: Corners) -> None:
        Table.__init__(self)
        self.nodes = nodes
        self.corners = corners

    def declare(self) -> None:
        self.key = self.real_column("key")
        self.corner = self.int_column("corner")

    def _precedes(self, key: float, corner: int, place: int) -> bool:
        if key != self.key[place]:
            return key < self.key[place]
        return comes_first(self.corners, corner, self.corner[place])

    def _put(self, place: int, key: float, corner: int) -> None:
        self.key[place] = key
        self.corner[place] = corner
        self.nodes.place[corner] = place

    def lift(self, place: int, key: float, corner: int) -> None:
        while place and self._precedes(key, corner, (place - 1) >> 1):
            above = (place - 1) >> 1
            self._put(place, self.key[above], self.corner[above])
            place = above
        self._put(place, key, corner)

    def pop(self) -> int:
        top = self.corner[0]
        self.count -= 1
        place = 0
        while 2 * place + 1 < self.count:  # the hole sinks to the bottom, and the last fills it
            below = 2 * place + 1
            below += self._precedes(self.key[below + 1], self.corner[below + 1], below)
            if below == self.count:
                break
            self._put(place, self.key[below], self.corner[below])
            place = below
        self.lift(place, self.key[self.count], self.corner[self.count])
        self.nodes.place[top] = consts.NONE
        return top


class VisibilityGraph:
    """Ends that are inside an obstacle are pushed out of it, by up to `half_w` and `half_h`."""

    def __init__(self, obstacles: Obstacles, half_w: float, half_h: float) -> None:
        self.obstacles = obstacles
        self.corners = obstacles.corners
        self.half_w = half_w
        self.half_h = half_h
        self.sectors = Sectors(obstacles)
        self.nodes = Nodes()
        self.heap = Heap(self.nodes, self.corners)
        self.links = Links()
        self.choices = Links()  # scratch
        self.flood = IntList()
        self.looks = 0  # how many views were worked out, for tests
        self.garbage = 0  # links
        self.views = Views()  # by corner
        self.cell_views = Views()  # of all that may be seen from anywhere in a square
        self.cells: dict[tuple[int, int], int] = {}
        self.cell_size = 1.4 * min(half_w, half_h)  # obstacles still overlap when shrunk by half
        # The search under way. It spreads from the goal, and is drawn to the start by `greed`.
        self.search = 0
        self.goal_x = self.goal_y = self.start_x = self.start_y = self.greed = 0.0
        self.is_field = False

    def changed(self, left: float, top: float, right: float, bottom: float) -> None:
        """Call for the bounds of each obstacle that was inserted or removed."""
        self.is_field = False
        if self.garbage > 1000000 + self.links.count // 2:
            left = top = -consts.FOREVER
            right = bottom = consts.FOREVER
        pad = 2.0 * consts.MARGIN
        left, top, right, bottom = left - pad, top - pad, right + pad, bottom + pad
        self.garbage += self.views.forget(left, top, right, bottom)
        self.garbage += self.cell_views.forget(left, top, right, bottom)
        if self.garbage == self.links.count:
            self.garbage = self.links.count = 0
        self.nodes.require(self.corners.count)
        self.views.require(self.corners.count)
        self.heap.require(self.corners.count + 1)
        for corner in range(self.nodes.count, self.corners.count):
            self.nodes.search[corner] = self.nodes.last_leg[corner] = self.nodes.flooded[corner] = 0
            self.views.end[corner] = consts.NONE
        self.nodes.count = self.views.count = self.corners.count
        for corner in range(self.nodes.count):
            self.nodes.exposed[corner] = consts.NONE

    # The graph

    def _is_exposed(self, corner: int) -> bool:
        """Whether a way can bend here: neither side at the corner is inside another obstacle."""
        if self.nodes.exposed[corner] == consts.NONE:
            before = self.corners.before[corner]
            x = self.corners.x[corner]
            y = self.corners.y[corner]
            step = consts.PROBE
            self.nodes.exposed[corner] = not (
                self.obstacles.blocks(
                    x, y, -step * self.corners.ny[corner], step * self.corners.nx[corner]
                )
                or self.obstacles.blocks(
                    x, y, step * self.corners.ny[before], -step * self.corners.nx[before]
                )
            )
        return self.nodes.exposed[corner] != 0

    def _is_tangent(self, corner: int, dx: float, dy: float, slack: float) -> bool:
        before = self.corners.before[corner]
        one = dx * self.corners.nx[corner] + dy * self.corners.ny[corner]
        other = dx * self.corners.nx[before] + dy * self.corners.ny[before]
        return min(one, other) <= slack and max(one, other) >= -slack

    def _list_seen(self, links: Links, x: float, y: float, slack: float, source: int) -> None:
        """Link the corners seen from a point, or with `slack`, all that may be from around it."""
        self.sectors.look(x, y, slack)
        for i in range(self.sectors.seen.count):
            leaf = self.sectors.seen.at[i]
            first = self.obstacles.child[2 * leaf + 1]
            for corner in range(first, first + self.obstacles.sides[leaf]):
                dx = self.corners.x[corner] - x
                dy = self.corners.y[corner] - y
                if (
                    corner != source
                    and self._is_tangent(corner, dx, dy, 1.5 * slack + consts.EPS)
                    and (source == consts.NONE or self._is_tangent(source, dx, dy, consts.EPS))
                    and not self.sectors.hides(self.corners.x[corner], self.corners.y[corner])
                    and self._is_exposed(corner)
                    and not self.obstacles.blocks_all(x, y, dx, dy, slack)
                ):
                    link = links.add()
                    links.corner[link] = corner
                    links.length[link] = math.sqrt(dx * dx + dy * dy)

    def _fill(self, views: Views, view: int, x: float, y: float, slack: float, source: int) -> None:
        self.looks += 1
        views.first[view] = self.links.count
        self._list_seen(self.links, x, y, slack, source)
        views.end[view] = self.links.count
        left, top, right, bottom = self.sectors.reach()
        views.reach[4 * view + consts.LEFT] = left
        views.reach[4 * view + consts.TOP] = top
        views.reach[4 * view + consts.RIGHT] = right
        views.reach[4 * view + consts.BOTTOM] = bottom

    def _look_from(self, corner: int) -> int:
        if self.views.end[corner] == consts.NONE:
            self._fill(
                self.views, corner, self.corners.x[corner], self.corners.y[corner], 0.0, corner
            )
        return corner

    # Searching

    def _begin(self, x: float, y: float, greed: float) -> None:
        self.search += 1
        self.goal_x = x
        self.goal_y = y
        self.greed = greed
        self.is_field = greed == 0.0
        self.heap.count = self.choices.count = 0
        self._list_seen(self.choices, x, y, 0.0, consts.NONE)
        for link in range(self.choices.count):
            self._offer(self.choices.corner[link], self.choices.length[link], consts.NONE)

    def _offer(self, corner: int, cost: float, toward: int) -> None:
        if self.nodes.search[corner] != self.search:
            self.nodes.search[corner] = self.search
            place = self.heap.add()
        elif cost < self.nodes.cost[corner] and self.nodes.place[corner] != consts.NONE:
            place = self.nodes.place[corner]
        else:
            return
        self.nodes.cost[corner] = cost
        self.nodes.toward[corner] = toward
        if self.greed:
            dx = self.corners.x[corner] - self.start_x
            dy = self.corners.y[corner] - self.start_y
            cost += self.greed * math.sqrt(dx * dx + dy * dy)
        self.heap.lift(place, cost, corner)

    def _settle_next(self) -> int:
        corner = self._look_from(self.heap.pop())
        cost = self.nodes.cost[corner]
        for link in range(self.views.first[corner], self.views.end[corner]):
            self._offer(self.links.corner[link], cost + self.links.length[link], corner)
        return corner

    def path(
        self, x: float, y: float, goal_x: float, goal_y: float, greed: float
    ) -> list[tuple[float, float]]:
        """At most `greed` times as long as the shortest. Empty if there is none."""
        fits, x, y = self.obstacles.escape(x, y, self.half_w, self.half_h)
        goal_fits, goal_x, goal_y = self.obstacles.escape(goal_x, goal_y, self.half_w, self.half_h)
        if not (fits and goal_fits):
            return []
        points = [(x, y)]
        if self.obstacles.blocks(x, y, goal_x - x, goal_y - y):
            self.start_x = x
            self.start_y = y
            self._begin(goal_x, goal_y, greed)
            corner = self._first_bend()
            if corner == consts.NONE:
                return []
            while corner != consts.NONE:
                points.append((self.corners.x[corner], self.corners.y[corner]))
                corner = self.nodes.toward[corner]
        points.append((goal_x, goal_y))
        return points

    def _first_bend(self) -> int:
        """A slow flood from the start ends the search early, if the start is shut in."""
        self.choices.count = self.flood.count = 0
        self._list_seen(self.choices, self.start_x, self.start_y, 0.0, consts.NONE)
        for link in range(self.choices.count):
            self.nodes.last_leg[self.choices.corner[link]] = self.search
            self._flood(self.choices.corner[link])
        settled = 0
        while self.heap.count:
            corner = self._settle_next()
            if self.nodes.last_leg[corner] == self.search:
                return corner
            settled += 1
            if settled == 16 * (self.flood.count + 1) and not self._has_reached_flood():
                break
            if settled & 15 == 0 and settled <= 16 * self.flood.count:
                corner = self._look_from(self.flood.at[(settled >> 4) - 1])
                for link in range(self.views.first[corner], self.views.end[corner]):
                    self._flood(self.links.corner[link])
        return consts.NONE

    def _has_reached_flood(self) -> bool:
        for i in range(self.flood.count):
            if self.nodes.search[self.flood.at[i]] == self.search:
                return True
        return False

    def _flood(self, corner: int) -> None:
        if self.nodes.flooded[corner] != self.search:
            self.nodes.flooded[corner] = self.search
            self.flood.push(corner)

    # The flow field, which spreads only as far as it is asked about

    def aim(self, x: float, y: float) -> bool:
        """Set the goal of `heading`. False if it is in a wall."""
        fits, x, y = self.obstacles.escape(x, y, self.half_w, self.half_h)
        if fits and not (self.is_field and x == self.goal_x and y == self.goal_y):
            self._begin(x, y, 0.0)
        return fits

    def heading(self, x: float, y: float) -> tuple[float, float, float]:
        """The move to the next bend, and the length of the whole way, which is FOREVER for none."""
        fits, free_x, free_y = self.obstacles.escape(x, y, self.half_w, self.half_h)
        if not fits:
            return 0.0, 0.0, consts.FOREVER
        dx = self.goal_x - free_x
        dy = self.goal_y - free_y
        if not self.obstacles.blocks(free_x, free_y, dx, dy):
            return self.goal_x - x, self.goal_y - y, math.sqrt(dx * dx + dy * dy)
        view = self._view_around(free_x, free_y)
        corner, length = self._best_bend(view, free_x, free_y)
        while self.heap.count and self.heap.key[0] <= length:
            limit = min(length, 1.25 * self.heap.key[0] + self.cell_size)
            while self.heap.count and self.heap.key[0] <= limit:
                self._settle_next()
            corner, length = self._best_bend(view, free_x, free_y)
        if corner == consts.NONE:
            return 0.0, 0.0, consts.FOREVER
        return self.corners.x[corner] - x, self.corners.y[corner] - y, length

    def turn_to_directions(self, array: Any, sign: float) -> None:
        """Replace each point of a flat array by a unit vector, or by zeros."""
        points: Reals = memory.reals_in(array)
        for i in range(0, len(array), 2):
            dx, dy, _ = self.heading(points[i], sign * points[i + 1])
            length = math.sqrt(dx * dx + dy * dy)
            points[i] = dx / length + 0.0 if length > consts.EPS else 0.0
            points[i + 1] = sign * dy / length + 0.0 if length > consts.EPS else 0.0

    def _view_around(self, x: float, y: float) -> int:
        column = native.floor(x / self.cell_size)
        row = native.floor(y / self.cell_size)
        view = self.cells.get((column, row), consts.NONE)
        if view == consts.NONE:
            self.cell_views.require(self.cell_views.count + 1)
            view = self.cell_views.add()
            self.cells[column, row] = view
            self.cell_views.end[view] = consts.NONE
        if self.cell_views.end[view] == consts.NONE:
            x = (column + 0.5) * self.cell_size
            y = (row + 0.5) * self.cell_size
            self._fill(self.cell_views, view, x, y, 0.5 * self.cell_size, consts.NONE)
        return view

    def _best_bend(self, view: int, x: float, y: float) -> tuple[int, float]:
        """Of the corners reached so far. They are tried from the best on, until one is in sight."""
        self._list_choices(view, x, y)
        while self.choices.count:
            best = 0
            for i in range(1, self.choices.count):
                gain = self.choices.length[best] - self.choices.length[i]
                if gain > 0.0 or (
                    gain == 0.0
                    and comes_first(self.corners, self.choices.corner[i], self.choices.corner[best])
                ):
                    best = i
            corner = self.choices.corner[best]
            if not self.obstacles.blocks(
                x, y, self.corners.x[corner] - x, self.corners.y[corner] - y
            ):
                return corner, self.choices.length[best]
            self.choices.count = self.choices.count - 1
            self.choices.corner[best] = self.choices.corner[self.choices.count]
            self.choices.length[best] = self.choices.length[self.choices.count]
        return consts.NONE, consts.FOREVER

    def _list_choices(self, view: int, x: float, y: float) -> None:
        self.choices.count = 0
        for link in range(self.cell_views.first[view], self.cell_views.end[view]):
            corner = self.links.corner[link]
            dx = self.corners.x[corner] - x
            dy = self.corners.y[corner] - y
            if (
                self.nodes.search[corner] == self.search
                and abs(dx) + abs(dy) > consts.EPS
                and self._is_tangent(corner, dx, dy, consts.EPS)
            ):
                choice = self.choices.add()
                self.choices.corner[choice] = corner
                self.choices.length[choice] = self.nodes.cost[corner] + math.sqrt(dx * dx + dy * dy)


def comes_first(corners: Corners, a: int, b: int) -> bool:
    if corners.x[a] != corners.x[b]:
        return corners.x[a] < corners.x[b]
    return corners.y[a] < corners.y[b]
