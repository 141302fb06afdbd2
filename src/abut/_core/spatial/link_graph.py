"""The quickest ways along tracks that are joined by links, by Bellman-Ford with a queue.

Its times are the least sums there are, so they do not depend on the order of the search.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.storage.table import IntList, Table


class LinkGraph(Table):
    """A row for each link. Those that leave one track are together, in the tracks' order.

    Args:
        links: Of each: its seconds, its track and place, and the track and place that it leads to.
    """

    def __init__(self, links: list[tuple[float, int, float, int, float]], tracks: int) -> None:
        self.set_up()
        self.first_exit = runs_of([link[1] for link in links], tracks)
        self.first_arrival = runs_of([link[3] for link in links], tracks)
        self.require(len(links))
        self.count = len(links)
        by_target = sorted([(link[3], row) for row, link in enumerate(links)])
        for row in range(self.count):
            self.seconds[row], self.source[row], self.start[row] = links[row][:3]
            self.landing[row] = links[row][4]
            self.arrival[row] = by_target[row][1]

    def declare(self) -> None:
        self.seconds = self.real_column("seconds")
        self.source = self.int_column("source")
        self.start = self.real_column("start")
        self.landing = self.real_column("landing")
        self.arrival = self.int_column("arrival")  # the links again, by where they lead


class LinkTimes(Table):
    """A row for each link: the seconds from its start to one track."""

    def declare(self) -> None:
        self.time = self.real_column("time")
        self.is_queued = self.short_column("is_queued")

    def search(self, graph: LinkGraph, goal: int, paces: list[float]) -> None:
        """A track's pace is the seconds that a unit of it takes."""
        self.graph = graph
        self.require(graph.count)
        queue = IntList()
        for link in range(graph.count):
            self.time[link] = consts.FOREVER
            self.is_queued[link] = 0
        self._reach(graph, queue, goal, 0.0, 0.0, 0.0)
        head = 0
        while head < queue.count:
            link = queue.at[head]
            head += 1
            self.is_queued[link] = 0
            track = graph.source[link]
            if track != goal:
                self._reach(graph, queue, track, graph.start[link], paces[track], self.time[link])

    def _reach(
        self, graph: LinkGraph, queue: IntList, track: int, place: float, pace: float, rest: float
    ) -> None:
        """From each link that leads to a track, to a place there that is `rest` from the goal."""
        first = graph.first_arrival.at[track]
        end = graph.first_arrival.at[track + 1]
        queue.require(queue.count + end - first)
        for i in range(first, end):
            link = graph.arrival[i]
            time = graph.seconds[link] + abs(graph.landing[link] - place) * pace + rest
            if time < self.time[link]:
                self.time[link] = time
                if not self.is_queued[link]:
                    self.is_queued[link] = 1
                    queue.push(link)

    def best(self, track: int, place: float, pace: float) -> tuple[float, int]:
        """The seconds from a place, and the link to take. With no way, that is NONE."""
        least = consts.FOREVER
        best = consts.NONE
        for link in range(self.graph.first_exit.at[track], self.graph.first_exit.at[track + 1]):
            time = abs(self.graph.start[link] - place) * pace + self.time[link]
            if time < least:
                least = time
                best = link
        return least, best


def runs_of(tracks: list[int], count: int) -> IntList:
    """Where each track's run would start, were they sorted. One more gives the end."""
    starts = IntList()
    starts.require(count + 1)
    for _ in range(count + 1):
        starts.push(0)
    for track in tracks:
        starts.at[track + 1] = starts.at[track + 1] + 1
    for i in range(count):
        starts.at[i + 1] = starts.at[i + 1] + starts.at[i]
    return starts
