"""Bodies that travel along a path, from waypoint to waypoint."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion import kinematics
from abut._core.motion.trajectories import Trajectories
from abut._core.storage import axes, sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.table import Table


class Waypoints(Table):
    """A run of rows for each path, in the order of the bodies' ids. After its last comes its first.

    A path lasts while its body has the flag FOLLOWS. The body always heads for a waypoint from
    where it is, so rounding never adds up beyond one leg.
    """

    def __init__(self, trajectories: Trajectories, matrix: FilterMatrix) -> None:
        self.set_up()
        self.trajectories = trajectories
        self.bodies = trajectories.bodies
        self.matrix = matrix

    def declare(self) -> None:
        self.body = self.long_column("body")  # an id
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.speed = self.real_column("speed")
        self.is_next = self.int_column("is_next")
        self.is_final = self.int_column("is_final")

    def start(
        self, slot: int, points: list[tuple[float, float]], speed: float, cycles: bool
    ) -> None:
        """Replace a body's path."""
        size = len(points)
        self.require(self.count + size)
        first = sorting.lower_bound(self.body, self.count, self.bodies.id[slot])
        end = sorting.lower_bound(self.body, self.count, self.bodies.id[slot] + 1)
        self.shift_tail(end, first + size)
        for i in range(size):
            self.body[first + i] = self.bodies.id[slot]
            self.x[first + i], self.y[first + i] = points[i]
            self.speed[first + i] = speed
            self.is_next[first + i] = i == 0
            self.is_final[first + i] = i == size - 1 and not cycles
        self.bodies.set_flag(slot, consts.FOLLOWS, True)

    def prune(self) -> None:
        """Drop the paths that have ended."""
        first = kept = 0
        while first < self.count:
            end = self._end_of(first)
            slot = self.bodies.find(self.body[first])
            if slot != consts.NONE and self.bodies.has(slot, consts.ALIVE | consts.FOLLOWS):
                if kept < first:
                    for row in range(first, end):
                        self._copy(kept + row - first, row)
                kept += end - first
            first = end
        self.count = kept

    def flag_bodies(self) -> None:
        """Call once the table is loaded from a snapshot."""
        for row in range(self.count):
            slot = self.bodies.find(self.body[row])
            if slot != consts.NONE:
                self.bodies.set_flag(slot, consts.FOLLOWS, True)

    def _end_of(self, first: int) -> int:
        end = first + 1
        while end < self.count and self.body[end] == self.body[first]:
            end += 1
        return end

    def _copy(self, target: int, row: int) -> None:
        self.body[target] = self.body[row]
        self.x[target] = self.x[row]
        self.y[target] = self.y[row]
        self.speed[target] = self.speed[row]
        self.is_next[target] = self.is_next[row]
        self.is_final[target] = self.is_final[row]

    def step(self, dt: float) -> None:
        """Move those that are free, and give the others their velocity."""
        self.prune()
        first = 0
        while first < self.count:
            end = self._end_of(first)
            slot = self.bodies.find(self.body[first])
            time = kinematics.own_time(self.bodies, slot, dt)
            if self.bodies.has(slot, consts.ENABLED) and time > 0.0:
                self._advance(self.bodies, slot, first, end, time)
            first = end

    def _advance(self, bodies: Bodies, slot: int, first: int, end: int, dt: float) -> None:
        row = first
        while row < end - 1 and not self.is_next[row]:
            row += 1
        self.is_next[row] = 0
        if bodies.flags[slot] & consts.CHILD:
            row = self._steer(bodies, slot, first, end, row, dt)
        elif self.matrix.blockable[bodies.group[slot]]:
            row = self._steer(bodies, slot, first, end, row, dt)
            if bodies.flags[slot] & consts.FOLLOWS:
                x, y = axes.out_of(bodies.down(slot), 0.0, bodies.gravity[slot] * dt)
                bodies.vx[slot] = kinematics.within_limit(bodies.vx[slot] - x)
                bodies.vy[slot] = kinematics.within_limit(bodies.vy[slot] - y)
        else:
            row = self._travel(bodies, slot, first, end, row, dt)
        self.is_next[row] = 1

    def _steer(self, bodies: Bodies, slot: int, first: int, end: int, row: int, dt: float) -> int:
        """Something may stop it on the way, so it goes no further than the next waypoint."""
        for _ in range(end - first):
            if self._distance(bodies, slot, row) > consts.EPS or not self._passes(slot, row):
                break
            row = row + 1 if row + 1 < end else first
        speed = min(self.speed[row], self._distance(bodies, slot, row) / dt)
        self._head_for(bodies, slot, row, speed)
        return row

    def _travel(self, bodies: Bodies, slot: int, first: int, end: int, row: int, dt: float) -> int:
        """Go a whole step's way, with a knot at each corner. Returns the next waypoint."""
        first_knot = self.trajectories.count
        self.trajectories.add_knot(0.0, bodies.x0[slot], bodies.y0[slot])
        way = left = self.speed[row] * dt
        for _ in range(consts.MAX_LEGS):
            distance = self._distance(bodies, slot, row)
            dx, dy = self._offset(bodies, slot, row)
            if distance > left + consts.EPS:
                x = bodies.x0[slot] + dx / distance * left
                put(bodies, slot, x, bodies.y0[slot] + dy / distance * left)
                break
            x, y = pivot_in_box(bodies, slot)
            put(bodies, slot, self.x[row] - x, self.y[row] - y)
            left = left - distance if left - distance > consts.EPS else 0.0
            if 0.0 < left < way:
                self.trajectories.add_knot(1.0 - left / way, bodies.x0[slot], bodies.y0[slot])
            if not self._passes(slot, row):
                break
            row = row + 1 if row + 1 < end else first
        self.trajectories.finish(slot, first_knot)
        self._head_for(bodies, slot, row, self.speed[row])
        return row

    def _passes(self, slot: int, row: int) -> bool:
        """At a waypoint: whether the path goes on."""
        self.bodies.set_flag(slot, consts.FOLLOWS, not self.is_final[row])
        return not self.is_final[row]

    def _head_for(self, bodies: Bodies, slot: int, row: int, speed: float) -> None:
        dx, dy = self._offset(bodies, slot, row)
        distance = self._distance(bodies, slot, row)
        there = distance <= consts.EPS
        bodies.vx[slot] = 0.0 if there else dx / distance * speed + 0.0
        bodies.vy[slot] = 0.0 if there else dy / distance * speed + 0.0

    def _offset(self, bodies: Bodies, slot: int, row: int) -> tuple[float, float]:
        x, y = pivot_in_box(bodies, slot)
        return self.x[row] - x - bodies.x0[slot], self.y[row] - y - bodies.y0[slot]

    def _distance(self, bodies: Bodies, slot: int, row: int) -> float:
        dx, dy = self._offset(bodies, slot, row)
        return math.sqrt(dx * dx + dy * dy)


def pivot_in_box(bodies: Bodies, slot: int) -> tuple[float, float]:
    """The point that keeps to the path, from the body's corner."""
    row = bodies.pose[slot]
    if row == consts.NONE:
        return 0.5 * bodies.w[slot], 0.5 * bodies.h[slot]
    x = bodies.poses.pivot_x[row] - bodies.poses.anchor_x[row]
    return x, bodies.poses.pivot_y[row] - bodies.poses.anchor_y[row]


def put(bodies: Bodies, slot: int, x: float, y: float) -> None:
    """Along an axis with no move, the far edge stays exactly as it was."""
    x1 = bodies.x1[slot] if x == bodies.x0[slot] else x + bodies.w[slot]
    y1 = bodies.y1[slot] if y == bodies.y0[slot] else y + bodies.h[slot]
    bodies.set_box(slot, x, y, x1, y1)
