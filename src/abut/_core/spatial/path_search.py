"""One way across the visibility graph, by weighted A* from the goal to the start.

Ties go by coordinates, so no answer depends on the order of past edits or questions.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.spatial.obstacles import Corners
from abut._core.spatial.visibility_graph import Edges, VisibilityGraph
from abut._core.storage.table import IntList, Table


class Nodes(Table):
    """A row for each bend. Between searches, none is reached or marked."""

    def declare(self) -> None:
        self.cost = self.real_column("cost")  # from the goal: FOREVER at first, -1 once settled
        self.toward = self.int_column("toward")  # the next bend on the way there, or NONE
        self.sees_start = self.short_column("sees_start")
        self.flooded = self.short_column("flooded")  # the start was seen to lead to it

    def clear(self, bend: int) -> None:
        self.cost[bend] = consts.FOREVER
        self.sees_start[bend] = self.flooded[bend] = 0


class Heap(Table):
    """A 4-ary heap of bends. One that is reached by a shorter way is pushed again.

    Most are never popped, so those with a key above `bar` wait unsorted until it runs empty.
    """

    def __init__(self, corners: Corners) -> None:
        self.set_up()
        self.corners = corners
        self.later = Edges()
        self.bar = 0.0

    def declare(self) -> None:
        self.key = self.real_column("key")
        self.bend = self.int_column("bend")

    def _precedes(self, key: float, bend: int, place: int) -> bool:
        if key != self.key[place]:
            return key < self.key[place]
        if bend >> 1 == self.bend[place] >> 1:
            return bend < self.bend[place]
        return self.corners.comes_first(bend >> 1, self.bend[place] >> 1)

    def _put(self, place: int, key: float, bend: int) -> None:
        self.key[place] = key
        self.bend[place] = bend

    def clear(self) -> None:
        self.count = self.later.count = 0
        self.bar = 0.0

    def make_room(self, more: int) -> bool:
        rows = self.count + self.later.count + more + 2
        return (rows <= self.capacity or self.reserve(rows)) and (
            rows <= self.later.capacity or self.later.reserve(rows)
        )

    def push(self, key: float, bend: int) -> None:
        if key <= self.bar:
            self.count += 1
            self._lift(self.count - 1, key, bend)
        else:
            self.later.bend[self.later.count] = bend
            self.later.length[self.later.count] = key
            self.later.count = self.later.count + 1

    def is_empty(self) -> bool:
        if self.count == 0 and self.later.count:
            self._raise_bar(self.later)
        return self.count == 0

    def _raise_bar(self, later: Edges) -> None:
        least = consts.FOREVER
        total = 0.0
        for i in range(later.count):
            least = min(least, later.length[i])
            total += later.length[i]
        self.bar = least + max(0.0, 0.06 * (total / later.count - least))
        waiting = later.count
        later.count = 0
        for i in range(waiting):
            self.push(later.length[i], later.bend[i])

    def _lift(self, place: int, key: float, bend: int) -> None:
        while place and self._precedes(key, bend, (place - 1) >> 2):
            above = (place - 1) >> 2
            self._put(place, self.key[above], self.bend[above])
            place = above
        self._put(place, key, bend)

    def pop(self) -> int:
        top = self.bend[0]
        count = self.count = self.count - 1
        key = self.key[count]
        for spare in range(3):
            self.key[count + spare] = consts.FOREVER
        place = 0
        while 4 * place + 1 < count:  # the hole sinks to the bottom, and the last fills it
            below = self._least_of_four(4 * place + 1)
            self._put(place, self.key[below], self.bend[below])
            place = below
        self._lift(place, key, self.bend[count])
        return top

    def _least_of_four(self, first: int) -> int:
        a, b, c, d = self.key[first], self.key[first + 1], self.key[first + 2], self.key[first + 3]
        least = min(min(a, b), min(c, d))
        if (a <= least) + (b <= least) + (c <= least) + (d <= least) == 1:
            return first + (b <= least) + 2 * (c <= least) + 3 * (d <= least)
        best = first
        for other in range(first + 1, min(first + 4, self.count)):
            best = other if self._precedes(self.key[other], self.bend[other], best) else best
        return best


class PathSearch:
    def __init__(self, graph: VisibilityGraph) -> None:
        self.graph = graph
        self.corners = graph.corners
        self.links = graph.links
        self.nodes = Nodes()
        self.heap = Heap(self.corners)
        self.in_sight = Edges()  # of an end
        self.flood = IntList()
        self.reached = IntList()
        self.start_x = self.start_y = self.greed = 0.0

    def path(
        self, x: float, y: float, goal_x: float, goal_y: float, greed: float
    ) -> list[tuple[float, float]]:
        """Between free points, at most `greed` times as long as the shortest. Empty for none."""
        points = [(x, y)]
        if self.graph.obstacles.blocks(x, y, goal_x - x, goal_y - y):
            self.start_x = x
            self.start_y = y
            self.greed = greed
            self._begin(goal_x, goal_y)
            bend = self._first_bend()
            if bend == consts.NONE:
                return []
            while bend != consts.NONE:
                points.append((self.corners.x[bend >> 1], self.corners.y[bend >> 1]))
                bend = self.nodes.toward[bend]
        points.append((goal_x, goal_y))
        return points

    def _begin(self, x: float, y: float) -> None:
        self._clear(self.nodes)
        self.graph.link_point(self.in_sight, x, y)
        self._offer(self.in_sight, 0, self.in_sight.count, 0.0, consts.NONE)

    def _clear(self, nodes: Nodes) -> None:
        nodes.require(2 * self.corners.count)
        for bend in range(nodes.count, 2 * self.corners.count):
            nodes.clear(bend)
        nodes.count = 2 * self.corners.count
        for i in range(self.reached.count):
            nodes.cost[self.reached.at[i]] = consts.FOREVER
        for i in range(self.flood.count):
            nodes.flooded[self.flood.at[i]] = nodes.sees_start[self.flood.at[i] ^ 1] = 0
        self.heap.clear()
        self.reached.count = self.flood.count = 0

    def _offer(self, links: Edges, first: int, end: int, base: float, toward: int) -> None:
        room = self.heap.make_room(end - first)
        if not (room and self.reached.reserve(self.reached.count + end - first)):
            return
        start = count = self.reached.count
        for link in range(first, end):  # no branch, since none could be predicted
            bend = self.reached.at[count] = links.bend[link]
            cost = base + links.length[link]
            count += cost < self.nodes.cost[bend]
            self.nodes.cost[bend] = min(cost, self.nodes.cost[bend])
        self.reached.count = count
        for i in range(start, count):
            bend = self.reached.at[i]
            native.fetch(self.graph.views.run[2 * bend])
            self.nodes.toward[bend] = toward
            dx = self.corners.x[bend >> 1] - self.start_x
            dy = self.corners.y[bend >> 1] - self.start_y
            left = self.greed * math.sqrt(dx * dx + dy * dy)
            self.heap.push(self.nodes.cost[bend] + left, bend)

    def _settle(self, bend: int) -> None:
        cost = self.nodes.cost[bend]
        self.nodes.cost[bend] = -1.0
        first, end = self.graph.links_from(bend)
        self._offer(self.links, first, end, cost, bend)

    def _first_bend(self) -> int:
        """A slow flood from the start ends the search early, if the start is shut in."""
        self.graph.link_point(self.in_sight, self.start_x, self.start_y)
        for link in range(self.in_sight.count):
            self.nodes.sees_start[self.in_sight.bend[link] ^ 1] = 1  # the other way round
            self._flood(self.in_sight.bend[link])
        settled = 0
        while not self.heap.is_empty():
            self.graph.fetch_links(self.heap.bend[0])
            bend = self.heap.pop()
            if self.nodes.cost[bend] < 0.0:
                continue
            if self.nodes.sees_start[bend]:
                return bend
            self._settle(bend)
            settled += 1
            if settled == 16 * (self.flood.count + 1) and not self._has_reached_flood():
                break
            if settled & 15 == 0 and settled <= 16 * self.flood.count:
                self._flood_from(self.flood.at[(settled >> 4) - 1])
        return consts.NONE

    def _has_reached_flood(self) -> bool:
        for i in range(self.flood.count):
            if self.nodes.cost[self.flood.at[i] ^ 1] != consts.FOREVER:
                return True
        return False

    def _flood_from(self, bend: int) -> None:
        first, end = self.graph.links_from(bend)
        for link in range(first, end):
            self._flood(self.links.bend[link])

    def _flood(self, bend: int) -> None:
        if not self.nodes.flooded[bend]:
            self.nodes.flooded[bend] = 1
            self.flood.push(bend)
