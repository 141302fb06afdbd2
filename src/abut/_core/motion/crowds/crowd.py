"""The soft bodies of a step, and a record of each with all that a pair needs."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion import integrate, kinematics
from abut._core.motion.crowds import soft
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Crowd(Table):
    """A row for each slot. One that is not in `runs` has no reach, so it is near to nothing."""

    def __init__(self, index: SpatialIndex) -> None:
        self.set_up()
        self.index = index
        self.runs = IntList()  # of this step's members

    def declare(self) -> None:
        self.record = self.real_column("record", soft.WIDTH)

    def list_members(self, bodies: Bodies, active: IntList, dt: float) -> None:
        """Soft bodies never sleep, so they are all active."""
        self.index.sort_active()
        while self.count < bodies.count:
            self.dismiss(self.add())
        i = 0
        while i < active.count:
            first = active.at[i]
            length = integrate.run_length(bodies, active, i)
            free = bodies.flags[first] & (consts.PRESENT | consts.CHILD) == consts.PRESENT
            if free and self.index.matrix.soft[bodies.group[first]]:
                self.runs.push_run(first, first + length)
                self._aim_run(bodies, first, first + length, dt)
            i += length

    def dismiss(self, slot: int) -> None:
        self.record[soft.WIDTH * slot + soft.REACH] = -consts.FOREVER
        self.record[soft.WIDTH * slot + soft.CORE] = consts.FOREVER

    def _aim_run(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        """First as if all were upright circles, in a loop that compiles to vector instructions."""
        for slot in range(first, end):
            self._aim(bodies, slot, dt, False)
        for slot in range(first, end):
            if bodies.down(slot) & consts.SWAPPED:
                self._aim(bodies, slot, dt, True)
            if bodies.kind[slot] != consts.CIRCLE:
                self.record[soft.WIDTH * slot + soft.CORE] = consts.FOREVER

    def _aim(self, bodies: Bodies, slot: int, dt: float, sideways: bool) -> None:
        """A body with gravity wants no move in the way that it falls."""
        time = kinematics.own_time(bodies, slot, dt)
        falls = abs(bodies.gravity[slot]) > 0.0
        dx = kinematics.travel_x(bodies, slot, time)
        dy = kinematics.travel_y(bodies, slot, bodies.vy[slot], time)
        dx = 0.0 if falls and sideways else dx
        dy = 0.0 if falls and not sideways else dy
        size = min(bodies.w[slot], bodies.h[slot])
        mobility = (1.0 if bodies.time_scale[slot] > 0.0 else 0.0) / bodies.mass[slot]
        core = 0.25 * size * size + consts.EPS if mobility > 0.0 else consts.FOREVER
        way = math.sqrt(dx * dx + dy * dy)
        at = soft.WIDTH * slot
        self.record[at + soft.X] = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
        self.record[at + soft.Y] = 0.5 * (bodies.y0[slot] + bodies.y1[slot])
        self.record[at + soft.DX] = dx
        self.record[at + soft.DY] = dy
        self.record[at + soft.RADIUS] = 0.5 * size
        self.record[at + soft.REACH] = min(way + consts.EASE * size, size)
        self.record[at + soft.MOBILITY] = mobility
        self.record[at + soft.CORE] = consts.FOREVER if falls else core

    def field(self, slot: int, field: int) -> float:
        return self.record[soft.WIDTH * slot + field]

    def difference(self, a: int, b: int, field: int) -> float:
        return self.field(a, field) - self.field(b, field)

    def total(self, a: int, b: int, field: int) -> float:
        return self.field(a, field) + self.field(b, field)

    def is_member(self, slot: int) -> bool:
        return self.field(slot, soft.REACH) >= 0.0
