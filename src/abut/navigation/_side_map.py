"""Where a `Platformer` can go, and how. Here y grows the way that it falls."""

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
from abut.navigation._links import IN_AIR, ON_LADDER, TOLL, Link, Network, Routes, Trials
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
        self._dt: float = survey.world.dt
        hero = self._make_twin()
        footprint = footprint_of(survey, survey.stance)
        self._w, self._h = footprint.w, footprint.h
        self._run_speed, self._acceleration = hero.run_speed or consts.EPS, hero.acceleration
        self._climb_speed = hero.climb_speed or consts.EPS
        self.tracks = Tracks(self._w, self._h, hero.body.max_slope)
        self._maneuvers = Maneuvers(hero, self._w, self._h, self._dt)
        self._takeoffs = Takeoffs(hero, footprint, self._maneuvers, self.tracks)
        self._pilot = Pilot([*self._maneuvers.phases], self.tracks.hazards.obstacles)
        self._trials = Trials(self._pilot, self._w, self._h)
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
        paces = 1.0 / self._run_speed, 1.0 / self._climb_speed
        return _Chart(layout, Network(layout.tracks, links, paces), twin)

    # Places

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

    # Steering

    def steer(self, body: Body, goal: Point, speed: float | None) -> bool:
        pilot = self._pilot
        if body.time_scale == 0.0:  # its maneuver waits for it
            return bool(self.path(pilot.read(body)[:2], goal))
        has_way: bool | None = pilot.carry_on(body)
        if has_way is not None:
            return has_way
        x, y, footing = pilot.read(body)
        aim = self._aim(goal)
        routes = aim and aim[0]
        if footing == IN_AIR:
            return self._improvise(body, self._maneuvers.rescues, routes, math.inf, True)
        track = self.tracks.under(x, y, footing == ON_LADDER)
        if track is None:  # on something that moves, or that is not on the map
            return self._improvise(body, self._maneuvers.from_rest, routes, math.inf, False)
        place = y if track.is_ladder else x
        seconds, link = (math.inf, None) if routes is None else routes.best(track, place)
        if link is not None and routes is not None:
            if not self._takes_off(body, link, abs(link.start - place), routes, seconds):
                self._go(body, track, x, y, link.start, speed)
        elif aim is not None and seconds == 0.0:
            self._go(body, track, x, y, aim[1], speed)
        else:
            self._go(body, track, x, y, track.clamp(place, self._takeoffs.inset), speed)
        return seconds < math.inf

    def _takes_off(
        self, body: Body, link: Link, gap: float, routes: Routes, seconds: float
    ) -> bool:
        """Near the start of a link, take it as soon as a trial from the body's true state works."""
        if gap > self._w:
            return False
        self._pilot.start_like(body)
        if self._seconds_by(link.maneuver, routes) <= seconds + TOLL / 2:
            self._pilot.begin(body, link.maneuver, True)
            return True
        if link.source.is_ladder:
            is_there = gap <= self._climb_speed * self._dt * body.time_scale
        else:
            is_there = (
                max(gap, abs(self._across(body.velocity) + self._carried(body))) <= consts.PROBE
            )
        if not is_there:
            return False
        return self._improvise(body, self._maneuvers.from_rest, routes, seconds + 1.0, False)

    def _improvise(
        self, body: Body, maneuvers: list[int], routes: Routes | None, most: float, must: bool
    ) -> bool:
        """Begin the maneuver that leads to the goal soonest, or if it `must`, any that is safe."""
        self._pilot.start_like(body)
        seconds, best = math.inf, maneuvers[0]
        for maneuver in maneuvers:
            if (taken := self._seconds_by(maneuver, routes)) < seconds:
                seconds, best = taken, maneuver
        has_way = seconds < min(most, consts.FOREVER)
        if has_way or (must and seconds < math.inf):
            self._pilot.begin(body, best, has_way)
        else:
            self._pilot.hold(body, 0.0, False, False)
        return has_way

    def _seconds_by(self, maneuver: int, routes: Routes | None) -> float:
        """To the goal's track. FOREVER for a maneuver that is merely safe, else infinite."""
        outcome = self._pilot.trial(maneuver)
        if outcome is None:
            return math.inf
        x, y, footing, flight = outcome
        track = self.tracks.under(x, y, footing == ON_LADDER)
        if track is None or routes is None:
            return consts.FOREVER
        rest = routes.best(track, y if track.is_ladder else x)[0]
        return min(flight + TOLL + rest, consts.FOREVER)

    def _go(
        self, body: Body, track: Track, x: float, y: float, place: float, speed: float | None
    ) -> None:
        """Along a track, to stop exactly at a place."""
        dt = self._dt * body.time_scale
        if track.is_ladder:
            rung = self._climb_speed * dt
            self._pilot.hold(
                body, (track.xs[0] - x) / rung, y - place > 0.6 * rung, place - y > 0.6 * rung
            )
            return
        gap = abs(place - x)
        most = self._run_speed if speed is None else speed
        pace = min(most, math.sqrt(self._acceleration * gap), gap / dt) if gap > consts.EPS else 0.0
        wanted = math.copysign(pace, place - x) - self._carried(body)
        self._pilot.hold(body, wanted / self._run_speed, False, False)

    def _carried(self, body: Body) -> float:
        """How fast a conveyor and the wind move it, in its own time."""
        belt = 0.0 if (floor := body.floor) is None else floor.surface_speed / body.time_scale
        return self._across(body.drift) + belt

    def _across(self, velocity: Point) -> float:
        """The part along its floor."""
        if not self._survey.down & consts.SWAPPED:
            return velocity[0]
        return -velocity[1] if self._survey.world.y_up else velocity[1]


def _square(point: Point, x: float, y: float) -> float:
    return (point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y)
