"""Where a body that is seen from above can go. Here y grows downward."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from abut._body import Body
from abut._core import consts
from abut._core.spatial.flow_field import FlowField, Squares
from abut._core.spatial.path_search import PathSearch
from abut._core.spatial.visibility_graph import VisibilityGraph
from abut._scene.convex import Point, compass, edges_of
from abut._scene.survey import Survey
from abut.navigation._clearance import Clearance, footprint_of, open_parts
from abut.navigation._terrain import AVOIDED, SOLID, Bounds, Solid, bounds_of

# A path may be this much longer than the shortest, which saves most of the search.
_GREED, _GREED_IF_ROUND = 1.049, 1.035  # corners in place of arcs add a little
_BERTH = 1 / 16  # of the body's size, around what it avoids
_LEEWAY = 0.61  # of its width and height: how far a start or a goal is moved out of a wall
_FARTHEST_EXIT = 256  # times the body's size
_MOST_GOALS = 64  # whose searches are kept, for bodies that each go their own way
_EVERYWHERE = -consts.FOREVER, -consts.FOREVER, consts.FOREVER, consts.FOREVER


class TopMap:
    def __init__(self, survey: Survey, stance: int) -> None:
        self._survey, self._stance, self._world = survey, stance, survey.world
        self._open_map: TopMap | None = None  # without the body that was last a goal
        self._body = body = footprint_of(survey, stance)
        self._leeway = _LEEWAY * body.w, _LEEWAY * body.h
        self._berth = _BERTH * body.size
        self._reset()
        self._speed = 8.0 * footprint_of(survey, 0).h

    def _reset(self) -> None:
        self._solids: set[Solid] = set()
        self._clearance = Clearance(self._body)
        self.graph = VisibilityGraph(self._clearance.obstacles, 0.25 * self._body.size)
        self._search = PathSearch(self.graph)
        self._squares = Squares(self.graph, min(self._leeway))

    def update(self, gone: list[Solid], come: list[Solid]) -> None:
        if self._clearance.is_mostly_garbage():
            gone, come = [], [*self._solids.difference(gone), *come]
            self._reset()
        self._left_out: set[int] = set()  # by the open map, if that is up to date
        self._solids.difference_update(gone)
        self._solids.update(come)
        berth = self._berth
        changed = [self._clearance.discard(solid) for solid in gone]
        changed += [self._clearance.add(s, berth if s.role & AVOIDED else 0.0) for s in come]
        for bounds in [_EVERYWHERE] if len(changed) > 256 else map(bounds_of, changed):
            self.graph.changed(*bounds)
            self._squares.changed(*bounds)
        self._field = FlowField(self._squares, *self._leeway)
        self._fields: dict[Point, tuple[FlowField, int]] = {}  # by goal, with its step, in order

    def toward(self, goal: Point) -> TopMap:
        """The map to use. A hero or a crate that holds the goal does not bar the way to it."""
        obstacles = self._clearance.obstacles
        if obstacles.escape(*goal, *self._leeway)[0]:
            return self
        solids = self._clearance.solids_at(*goal)
        goals = {s.body for s in solids if s.role == SOLID and self._survey.is_movable(s.body)}
        if not goals:
            return self
        other = self._open_map = self._open_map or TopMap(self._survey, self._stance)
        if goals != self._left_out:
            wanted = {solid for solid in self._solids if solid.body not in goals}
            self._left_out = set()
            other.update(sorted(other._solids - wanted), sorted(wanted - other._solids))
            self._left_out = goals
        return other

    def path(self, start: Point, goal: Point) -> list[Point]:
        fits, x, y = self._clearance.obstacles.escape(*start, *self._leeway)
        goal_fits, goal_x, goal_y = self._clearance.obstacles.escape(*goal, *self._leeway)
        greed = _GREED_IF_ROUND if self._body.radius else _GREED
        return self._search.path(x, y, goal_x, goal_y, greed) if fits and goal_fits else []

    def directions(self, points: Any, goal: Point, sign: float) -> None:
        """In place, in a flat array."""
        if self._field.aim(*goal):
            self._field.turn_to_directions(points, sign)
        else:
            points[:] = 0.0

    def heading(self, start: Point, goal: Point) -> tuple[float, float, float]:
        """The first leg, and the length of the whole way, which is FOREVER if there is none."""
        field = self._field_for(goal)
        return field.heading(*start) if field.aim(*goal) else (0.0, 0.0, consts.FOREVER)

    def _field_for(self, goal: Point) -> FlowField:
        """A goal that is still in use keeps its search, or one too many would oust them all."""
        fields, now = self._fields, self._survey.steps
        if goal in fields:
            field, _ = fields.pop(goal)
        elif len(fields) < _MOST_GOALS:
            field = FlowField(self._squares, *self._leeway)
        elif now - fields[oldest := next(iter(fields))][1] > 1:
            field, _ = fields.pop(oldest)
        else:
            return self._field
        fields[goal] = field, now
        return field

    def steer(self, body: Body, goal: Point, speed: float | None) -> bool:
        sign = -1.0 if self._world.y_up else 1.0
        x, y = body.center
        dx, dy, way = self.heading((x, sign * y), goal)
        if out := self._way_out(body, x, sign * y, sign):
            dx, dy = out
        leg = math.sqrt(dx * dx + dy * dy)
        dt = self._world.dt * (body.time_scale or 1.0)
        # It stops on each bend, or it would overshoot a gap that it only just fits.
        rate = min((self._speed if speed is None else speed) / (leg or 1.0), 1.0 / dt)
        rate *= 1.0 + body.drag * dt
        body.velocity = (dx * rate, sign * dy * rate) if leg > consts.EPS else (0.0, 0.0)
        return way != consts.FOREVER

    def _way_out(self, body: Body, x: float, y: float, sign: float) -> Point | None:
        """If it is in what it avoids, the shortest straight move out that no wall bars."""
        if self._clearance.obstacles.escape(x, y, self._berth, self._berth)[0]:
            return None
        if not any(solid.role & AVOIDED for solid in self._clearance.solids_at(x, y)):
            return None
        moves = []
        far = _FARTHEST_EXIT * self._body.size
        for ux, uy in compass(16):
            parts = open_parts((x, y), (x + far * ux, y + far * uy), self._clearance.obstacles)
            for (exit_x, exit_y), _ in islice(parts, 1):
                moves.append((exit_x - x, exit_y - y))
        for dx, dy in sorted(moves, key=lambda move: move[0] * move[0] + move[1] * move[1]):
            hit = self._world.cast(body.shape, dx, sign * dy, solid_to=body)
            if hit is None or hit.body.group == body.group:
                return dx, dy
        return None

    def lines(self, bounds: Bounds) -> Iterator[tuple[list[Point], bool]]:
        """The edge of where the centre can be."""
        obstacles = self._clearance.obstacles
        for outline in self._clearance.outlines_in(bounds):
            for a, b in edges_of(outline):
                yield from (([*part], False) for part in open_parts(a, b, obstacles))
