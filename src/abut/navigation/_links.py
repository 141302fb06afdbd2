"""Links: maneuvers that a real controller was seen to take from one track to another."""

from __future__ import annotations

import math
from typing import NamedTuple

from abut._core import consts
from abut._core.spatial.link_graph import LinkGraph, LinkTimes
from abut._scene.pilot import Pilot
from abut.navigation._terrain import Bounds, Solid, bounds_of
from abut.navigation._tracks import Track, Tracks

Outcome = tuple[float, float, int, float]  # as from `Pilot.trial`

IN_AIR, ON_FLOOR, ON_LADDER = range(3)  # as the pilot says
TOLL = 0.25  # seconds added for each link, so that a body does not jump to gain next to nothing
_MOST_ROUTES = 256  # kept at a time
_SPREAD = 8  # widths: two tracks keep one link for each stretch this long


class Link(NamedTuple):
    seconds: float
    maneuver: int
    start: float
    landing: float
    source: Track
    target: Track


class Trials:
    """The outcomes of maneuvers from rest, kept until the terrain changes near their flight."""

    def __init__(self, pilot: Pilot, w: float, h: float) -> None:
        self._pilot = pilot
        self._w, self._h = w, h
        self._known: dict[tuple[object, ...], tuple[Bounds, list[tuple[int, Outcome]]]] = {}

    def forget(self, solids: list[Solid]) -> None:
        changed = [bounds_of(solid.piece.corners, solid.piece.radius) for solid in solids]
        if len(changed) > 32:
            changed = [bounds_of(corner for each in changed for corner in (each[:2], each[2:]))]
        pad = self._w + self._h
        for left, top, right, bottom in changed:
            left, top, right, bottom = left - pad, top - pad, right + pad, bottom + pad
            self._known = {
                key: known
                for key, known in self._known.items()
                for x0, y0, x1, y1 in known[:1]
                if x0 > right or x1 < left or y0 > bottom or y1 < top
            }

    def links(self, takeoffs: dict[tuple[Track, float], set[int]], tracks: Tracks) -> list[Link]:
        known, self._known = self._known, {}
        best: dict[tuple[Track, Track, float], Link] = {}
        for (track, place), maneuvers in takeoffs.items():
            key = *track.point(place), track.is_ladder, frozenset(maneuvers), self._pilot.depth
            self._known[key] = known.get(key) or self._try(*key[:4])
            for maneuver, (x, y, footing, flight) in self._known[key][1]:
                target = tracks.under(x, y, footing == ON_LADDER)
                if target is not None and target is not track:
                    landing, seconds = y if target.is_ladder else x, flight + TOLL
                    pair = track, target, place // (_SPREAD * self._w)
                    if pair not in best or seconds < best[pair].seconds:
                        best[pair] = Link(seconds, maneuver, place, landing, track, target)
        return list(best.values())

    def _try(
        self, x: float, y: float, climbing: bool, maneuvers: frozenset[int]
    ) -> tuple[Bounds, list[tuple[int, Outcome]]]:
        pilot = self._pilot
        tried = sorted(maneuvers) if pilot.start_at(x, y, climbing) else []
        outcomes = [
            (each, end) for each, end in zip(tried, pilot.trials(tried), strict=True) if end
        ]
        return (pilot.left, pilot.top, pilot.right, pilot.bottom), outcomes


class Network:
    """Tracks and their links, with the routes to the last few goals."""

    def __init__(self, tracks: list[Track], links: list[Link], paces: tuple[float, float]) -> None:
        self.numbers = numbers = {track: number for number, track in enumerate(tracks)}
        self.paces = [paces[track.is_ladder] for track in tracks]  # seconds for a unit of each
        self.links = sorted(links, key=lambda link: numbers[link.source])
        rows = [
            (link.seconds, numbers[link.source], link.start, numbers[link.target], link.landing)
            for link in self.links
        ]
        self.graph = LinkGraph(rows, len(tracks))
        self._routes: dict[Track, Routes] = {}

    def routes_to(self, goal: Track) -> Routes:
        if goal not in self._routes:
            if len(self._routes) == _MOST_ROUTES:
                del self._routes[next(iter(self._routes))]
            self._routes[goal] = Routes(self, goal)
        return self._routes[goal]


class Routes:
    """The quickest ways from every track to one."""

    def __init__(self, network: Network, goal: Track) -> None:
        self.goal = goal
        self._numbers, self._paces, self._links = network.numbers, network.paces, network.links
        self._times = LinkTimes()
        self._times.search(network.graph, network.numbers[goal], network.paces)

    def best(self, track: Track, place: float) -> tuple[float, Link | None]:
        """The seconds to the goal's track, and the link to take."""
        if track is self.goal:
            return 0.0, None
        number = self._numbers[track]
        seconds, link = self._times.best(number, place, self._paces[number])
        return (math.inf, None) if link == consts.NONE else (seconds, self._links[link])
