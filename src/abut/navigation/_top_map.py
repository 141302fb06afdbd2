"""Where a body that is seen from above can go. Here y grows downward."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from abut._body import Body
from abut._core import consts
from abut._core.spatial.flow_field import FlowField, Squares
from abut._core.spatial.path_search import PathSearch
from abut._core.spatial.visibility_graph import VisibilityGraph
from abut._scene.convex import Point, edges_of
from abut._scene.survey import Survey
from abut.navigation._clearance import Clearance, footprint_of, open_parts
from abut.navigation._terrain import AVOIDED, Bounds, Solid, bounds_of

# A path may be this much longer than the shortest, which saves most of the search.
_GREED, _GREED_IF_ROUND = 1.049, 1.035  # corners in place of arcs add a little
_BERTH = 1 / 16  # of the body's size, around what it avoids
_LEEWAY = 0.61  # of its width and height: how far a start or a goal is moved out of a wall
_MOST_GOALS = 64  # whose searches are kept, for bodies that each go their own way
_EVERYWHERE = -consts.FOREVER, -consts.FOREVER, consts.FOREVER, consts.FOREVER


class TopMap:
    def __init__(self, survey: Survey, stance: int) -> None:
        self._world = survey.world
        self._body = body = footprint_of(survey, stance)
        self._leeway = _LEEWAY * body.w, _LEEWAY * body.h
        self._reset()
        self._speed = 8.0 * footprint_of(survey, 0).h

    def _reset(self) -> None:
        self._solids: set[Solid] = set()
        self._clearance = Clearance(self._body)
        self.graph = VisibilityGraph(self._clearance.obstacles)
        self._search = PathSearch(self.graph)
        self._squares = Squares(self.graph, min(self._leeway))

    def update(self, gone: list[Solid], come: list[Solid]) -> None:
        if self._clearance.is_mostly_garbage():
            gone, come = [], [*self._solids.difference(gone), *come]
            self._reset()
        self._solids.difference_update(gone)
        self._solids.update(come)
        berth = _BERTH * self._body.size
        changed = [self._clearance.discard(solid) for solid in gone]
        changed += [self._clearance.add(s, berth if s.role & AVOIDED else 0.0) for s in come]
        for bounds in [_EVERYWHERE] if len(changed) > 32 else map(bounds_of, changed):
            self.graph.changed(*bounds)
            self._squares.changed(*bounds)
        self._field = FlowField(self._squares, *self._leeway)
        self._fields: dict[Point, FlowField] = {}  # by goal, the last used last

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
        fields = self._fields
        field = fields.pop(goal, None)
        if field is None and len(fields) == _MOST_GOALS:
            field = fields.pop(next(iter(fields)))
        fields[goal] = field = field or FlowField(self._squares, *self._leeway)
        return field.heading(*start) if field.aim(*goal) else (0.0, 0.0, consts.FOREVER)

    def steer(self, body: Body, goal: Point, speed: float | None) -> bool:
        sign = -1.0 if self._world.y_up else 1.0
        x, y = body.center
        dx, dy, way = self.heading((x, sign * y), goal)
        leg = math.sqrt(dx * dx + dy * dy)
        dt = self._world.dt * (body.time_scale or 1.0)
        # It stops on each bend, or it would overshoot a gap that it only just fits.
        rate = min((self._speed if speed is None else speed) / (leg or 1.0), 1.0 / dt)
        rate *= 1.0 + body.drag * dt
        body.velocity = (dx * rate, sign * dy * rate) if leg > consts.EPS else (0.0, 0.0)
        return way != consts.FOREVER

    def lines(self, bounds: Bounds) -> Iterator[tuple[list[Point], bool]]:
        """The edge of where the centre can be."""
        obstacles = self._clearance.obstacles
        for outline in self._clearance.outlines_in(bounds):
            for a, b in edges_of(outline):
                yield from (([*part], False) for part in open_parts(a, b, obstacles))
