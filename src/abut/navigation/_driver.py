"""Chooses the input of a `Platformer` between maneuvers: along its track, or into the next one."""

from __future__ import annotations

import math

from abut._body import Body
from abut._core import consts
from abut._platformer import Platformer
from abut._scene.convex import Point
from abut._scene.pilot import Pilot
from abut._world import World
from abut.navigation._links import IN_AIR, ON_LADDER, TOLL, Link, Routes
from abut.navigation._maneuvers import Maneuvers
from abut.navigation._tracks import Track, Tracks


class Driver:
    def __init__(
        self,
        world: World,
        hero: Platformer,
        pilot: Pilot,
        maneuvers: Maneuvers,
        tracks: Tracks,
        inset: float,
    ) -> None:
        self._pilot, self._maneuvers, self._tracks, self._inset = pilot, maneuvers, tracks, inset
        self._run_speed, self._acceleration = hero.run_speed or consts.EPS, hero.acceleration
        self._climb_speed = hero.climb_speed or consts.EPS
        self._w, self._dt, self._y_up = tracks.w, world.dt, world.y_up
        self._falls_sideways = hero.body.gravity_direction in ("left", "right")

    def steer(
        self, body: Body, goal: Point, aim: tuple[Routes, float] | None, speed: float | None
    ) -> bool:
        """`aim` has the routes to the goal's track, and its place there."""
        x, y, footing = self._pilot.read(body)
        routes = aim and aim[0]
        if footing == IN_AIR:
            return self._improvise(body, self._maneuvers.rescues, routes, math.inf, True)
        track = self._tracks.under(x, y, footing == ON_LADDER)
        if track is None:
            return self._ride(body, x, y, goal, routes, speed)
        place = y if track.is_ladder else x
        seconds, link = (math.inf, None) if routes is None else routes.best(track, place)
        if link is not None and routes is not None:
            if not self._takes_off(body, link, abs(link.start - place), routes, seconds):
                # A climb cannot stop just anywhere, so it tries from both sides of the start.
                past = self._climb_speed * self._dt * body.time_scale if track.is_ladder else 0.0
                end = link.start + math.copysign(past, link.start - place)
                self._go(body, track, x, y, end, speed)
        elif aim is not None and seconds == 0.0:
            self._go(body, track, x, y, aim[1], speed)
        else:
            self._go(body, track, x, y, track.clamp(place, self._inset), speed)
        return seconds < math.inf

    def _takes_off(
        self, body: Body, link: Link, gap: float, routes: Routes, seconds: float
    ) -> bool:
        """Near the start of a link, take it as soon as a trial from the body's true state works."""
        if gap > self._w:
            return False
        self._pilot.start_like(body)
        if self._seconds_by(link.maneuver, routes, link.source) <= seconds + TOLL / 2:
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
        return self._improvise(
            body, self._maneuvers.from_rest, routes, seconds + 1.0, False, link.source
        )

    def _improvise(
        self,
        body: Body,
        maneuvers: list[int],
        routes: Routes | None,
        most: float,
        must: bool,
        source: Track | None = None,
    ) -> bool:
        """Begin the maneuver that leads to the goal soonest, or if it `must`, any that is safe."""
        self._pilot.start_like(body)
        seconds, best = math.inf, maneuvers[0]
        for maneuver in maneuvers:
            if (taken := self._seconds_by(maneuver, routes, source)) < seconds:
                seconds, best = taken, maneuver
        has_way = seconds < min(most, consts.FOREVER)
        if has_way or (must and seconds < math.inf):
            self._pilot.begin(body, best, has_way)
        else:
            self._pilot.hold(body, 0.0, False, False)
        return has_way

    def _seconds_by(self, maneuver: int, routes: Routes | None, source: Track | None) -> float:
        """To the goal's track. Infinite for a death, and FOREVER if it is safe but of no use."""
        outcome = self._pilot.trial(maneuver)
        if outcome is None:
            return math.inf
        x, y, footing, flight = outcome
        track = self._tracks.under(x, y, footing == ON_LADDER)
        if track is None or track is source or routes is None:
            return consts.FOREVER
        rest = routes.best(track, y if track.is_ladder else x)[0]
        return min(flight + TOLL + rest, consts.FOREVER)

    def _go(
        self, body: Body, track: Track, x: float, y: float, place: float, speed: float | None
    ) -> None:
        """Along a track, to stop exactly at a place."""
        dt = self._dt * body.time_scale
        if track.is_ladder:
            self._climb(body, x, y, track.xs[0] - x, place - y, self._climb_speed * dt)
            return
        gap = abs(place - x)
        most = self._run_speed if speed is None else speed
        pace = min(most, math.sqrt(self._acceleration * gap), gap / dt) if gap > consts.EPS else 0.0
        wanted = math.copysign(pace, place - x) - self._carried(body)
        self._pilot.hold(body, wanted / self._run_speed, False, False)

    def _climb(self, body: Body, x: float, y: float, dx: float, dy: float, rung: float) -> None:
        """It goes across to the ladder's line when there is room: only that is known to be free."""
        if abs(dx) > consts.PROBE and self._tracks.is_free(x, y, dx, 0.0):
            self._pilot.hold(body, dx / rung, False, False)
        else:
            self._pilot.hold(body, 0.0, -dy > 0.6 * rung, dy > 0.6 * rung)

    def _ride(
        self,
        body: Body,
        x: float,
        y: float,
        goal: Point,
        routes: Routes | None,
        speed: float | None,
    ) -> bool:
        """On a floor that is not on the map, it goes to the goal's side until it can get off."""
        if self._improvise(body, self._maneuvers.from_rest, routes, math.inf, False):
            return True
        place = self._pilot.place_on_floor(body, goal[0])
        if self._tracks.is_free(x, y, math.copysign(min(self._w, abs(place - x)), place - x), 0.0):
            self._go(body, Track((x, y), (x, y), False), x, y, place, speed)
        return False

    def _carried(self, body: Body) -> float:
        """How fast a conveyor and the wind move it, in its own time."""
        belt = 0.0 if (floor := body.floor) is None else floor.surface_speed / body.time_scale
        return self._across(body.drift) + belt

    def _across(self, velocity: Point) -> float:
        """The part along its floor."""
        if not self._falls_sideways:
            return velocity[0]
        return -velocity[1] if self._y_up else velocity[1]
