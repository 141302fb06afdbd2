"""Where a `Platformer` can go. Here y grows the way that it falls."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from abut._body import Body
from abut._core import consts
from abut._platformer import Platformer
from abut._scene.convex import Point
from abut._scene.pilot import Pilot
from abut._scene.survey import Survey
from abut._world import World
from abut.navigation._clearance import footprint_of
from abut.navigation._driver import Driver
from abut.navigation._links import Network, Routes, Trials
from abut.navigation._maneuvers import Maneuvers
from abut.navigation._takeoffs import Takeoffs
from abut.navigation._terrain import AVOIDED, Bounds, Solid, Terrain
from abut.navigation._tracks import Layout, Track, Tracks

_MOST_CHARTS = 16


class _Chart(NamedTuple):
    """The map of one state of the terrain. Doors and lifts come back to the same few."""

    layout: Layout
    network: Network
    twin: Body


class SideMap:
    def __init__(self, survey: Survey, terrain: Terrain) -> None:
        self._survey, self._terrain = survey, terrain
        hero = self._make_twin()
        footprint = footprint_of(survey, survey.stance)
        self._w, self._h = footprint.w, footprint.h
        self._paces = 1.0 / (hero.run_speed or consts.EPS), 1.0 / (hero.climb_speed or consts.EPS)
        self.tracks = Tracks(self._w, self._h, hero.body.max_slope)
        self._maneuvers = Maneuvers(hero, self._w, self._h, survey.world.dt)
        self._takeoffs = Takeoffs(hero, footprint, self._maneuvers, self.tracks)
        self._pilot = Pilot([*self._maneuvers.phases], self.tracks.hazards.obstacles)
        self._trials = Trials(self._pilot, self._w, self._h)
        self._driver = Driver(
            survey.world, hero, self._pilot, self._maneuvers, self.tracks, self._takeoffs.inset
        )
        self._edits: frozenset[Solid] = frozenset()  # since the first chart
        self._charts: dict[frozenset[Solid], _Chart] = {}
        self._last_goal: tuple[Point, tuple[Routes, float] | None] | None = None

    def _make_twin(self) -> Platformer:
        """A body like the model, in a copy of its world that has nothing but the terrain."""
        world = World(y_up=self._survey.world.y_up)
        group = self._survey.give_groups(world._own_scene())
        world.restore(self._survey.world.snapshot())
        kept = {id for id, facts in self._terrain.bodies.items() if facts[0] != AVOIDED}
        parents = set()  # removing one would take its children along
        for body in reversed(world.bodies()):
            if body.id not in kept and body.id not in parents:
                body.remove()
                continue
            body.enabled, body.gravity, body.mass = body.id in kept, 0.0, math.inf
            if body.parent is not None:
                parents.add(body.parent.id)
        twin = world.add(self._survey.shape, group, angle=90 * self._survey.stance)
        hero = Platformer(twin, 1, 1)
        self._survey.give_settings(hero.body)
        hero.body.enabled = False
        for _ in range(3):  # lets go of those removed
            world.step()
        hero.body.enabled = True
        return hero

    def update(self, gone: list[Solid], come: list[Solid]) -> None:
        self.tracks.edit(gone, come)
        self._trials.forget([*gone, *come])
        self._edits ^= {*gone, *come} if self._charts else set()
        chart = self._charts.pop(self._edits, None) or self._new_chart()
        self._charts[self._edits] = chart
        if len(self._charts) > _MOST_CHARTS:
            del self._charts[next(iter(self._charts))]
        self.tracks.layout, self._network, twin = chart
        self._pilot.use(twin, self.tracks.layout.depth + self._h)
        self._last_goal = None

    def _new_chart(self) -> _Chart:
        layout, twin = self.tracks.lay_out(), self._make_twin().body
        self._pilot.use(twin, layout.depth + self._h)
        links = self._trials.links(self._takeoffs.all(), self.tracks)
        return _Chart(layout, Network(layout.tracks, links, self._paces), twin)

    def _track_at(self, x: float, y: float) -> Track | None:
        """The track that a point is on or over, or failing that, the nearest within a jump."""
        w, h = self._w, self._h
        if not self.tracks.walls.obstacles.escape(x, y, 0.61 * w, 0.61 * h)[0]:
            return None
        best, least = None, math.inf
        for track in self.tracks.layout.within(x - w, y - h / 2, x + w, math.inf):
            near_x, near_y = track.nearest(x, y)
            aside, drop = abs(near_x - x), near_y - y
            miss = abs(drop) + 2 * aside + (h / 2 if track.is_ladder else 0.0)
            clear = not self.tracks.walls.obstacles.covered(near_x, near_y, 0, min(h - drop, 0))
            if miss < least and aside <= 0.61 * w and drop >= -0.61 * h and clear:
                best, least = track, miss
        if best is None:
            reach, rise = self._takeoffs.reach, self._takeoffs.rise
            near = self.tracks.layout.within(x - reach, y - rise, x + reach, y + rise)
            return min(near, key=lambda track: _square(track.nearest(x, y), x, y), default=None)
        return best

    def _aim(self, goal: Point) -> tuple[Routes, float] | None:
        """The routes to a goal's track, and its place there."""
        if self._last_goal is None or self._last_goal[0] != goal:
            aim = None
            if track := self._track_at(*goal):
                place = track.clamp(goal[track.is_ladder], self._takeoffs.inset)
                aim = self._network.routes_to(track), place
            self._last_goal = goal, aim
        return self._last_goal[1]

    def path(self, start: Point, goal: Point) -> list[Point]:
        track, aim = self._track_at(*start), self._aim(goal)
        if track is None or aim is None:
            return []
        routes, end = aim
        place = track.clamp(start[track.is_ladder])
        points = []
        while track is not routes.goal:
            link = routes.best(track, place)[1]
            if link is None:
                return []
            points += [track.point(place), track.point(link.start)]
            track, place = link.target, link.target.clamp(link.landing)
        return [*points, track.point(place), track.point(end)]

    def lines(self, bounds: Bounds) -> Iterator[tuple[list[Point], bool]]:
        """Tracks, and the links that lead to them."""
        tracks = dict.fromkeys(self.tracks.layout.within(*bounds))
        for track in tracks:
            yield list(zip(track.xs, track.ys, strict=True)), False
        for link in self._network.links:
            if (track := link.target) in tracks:
                yield [link.source.point(link.start), track.point(track.clamp(link.landing))], True

    def steer(self, body: Body, goal: Point, speed: float | None) -> bool:
        if body.time_scale == 0.0:  # its maneuver waits for it
            return bool(self.path(self._pilot.read(body)[:2], goal))
        has_way: bool | None = self._pilot.carry_on(body)
        if has_way is None:
            return self._driver.steer(body, goal, self._aim(goal), speed)
        return has_way


def _square(point: Point, x: float, y: float) -> float:
    return (point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y)
