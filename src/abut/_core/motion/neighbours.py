"""The pairs of soft bodies that are near, kept from one step to the next.

A step ends with a search for contacts. Soft bodies go into it with AABBs wide enough for their
next moves too, so the broadphase's pairs are a Verlet list. Only one that is new, or has been
changed or sped up, searches again.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.motion import integrate, kinematics, soft
from abut._core.spatial import broadphase
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import pair_key, sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Neighbours(Table):
    """A row for each slot. One that is not in `runs` has no reach, so it is near to nothing."""

    def __init__(self, pairs: Broadphase) -> None:
        self.set_up()
        self.broadphase = pairs
        self.index = pairs.index
        self.matrix = pairs.index.matrix
        self.keys: IntList = pairs.pairs  # sorted, and not all soft
        self.runs = IntList()  # of this step's members
        self.members = IntList()  # the same one by one, for a search of all
        self.farthest = 0.0  # that any of them reaches
        self.kept = IntList()
        self.added = IntList()

    def declare(self) -> None:
        self.record = self.real_column("record", soft.WIDTH)
        self.pad = self.real_column("pad")  # around its box in the last search, or -1 if shaken

    def list_members(self, bodies: Bodies, active: IntList, dt: float) -> None:
        """Soft bodies never sleep, so they are all active."""
        self.runs.count = i = 0
        self.farthest = 0.0
        self.index.sort_active()
        if not self.reserve(bodies.count):
            return
        while self.count < bodies.count:
            self._dismiss(self.add())
        while i < active.count:
            first = active.at[i]
            length = integrate.run_length(bodies, active, i)
            free = bodies.flags[first] & (consts.PRESENT | consts.CHILD) == consts.PRESENT
            if free and self.matrix.soft[bodies.group[first]]:
                self.runs.push_run(first, first + length)
                self._aim_run(bodies, first, first + length, dt)
            i += length

    def _dismiss(self, slot: int) -> None:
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
            self.farthest = max(self.farthest, self.field(slot, soft.REACH))
            if self.field(slot, soft.REACH) > self.pad[slot]:
                self.index.shake(slot)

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

    def update(self, bodies: Bodies) -> None:
        if self.index.crowd_changed:
            self._search_all(bodies, self.members)
        elif self.index.shaken.count and self.runs.count:
            self._search_shaken(bodies, self.index.shaken)
        self.index.crowd_changed = False
        self.index.shaken.count = 0

    def _search_all(self, bodies: Bodies, members: IntList) -> None:
        """This leaves the index with no other moving bodies, for the step to put back."""
        members.count = 0
        for run in range(0, self.runs.count, 2):
            members.extend(self.runs.at[run], self.runs.at[run + 1])
        for i in range(members.count):
            slot = members.at[i]
            reach = self.field(slot, soft.REACH)
            bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
            self.index.update_aabb(slot, -reach, -reach, reach, reach)
        self.index.rebuild_moving_of(members)
        self.broadphase.find_pairs(self.index.moving, True)

    def _search_shaken(self, bodies: Bodies, shaken: IntList) -> None:
        self.added.count = 0
        for i in range(shaken.count):
            if self.pad[shaken.at[i]] >= 0.0 and self._is_member(shaken.at[i]):
                self.pad[shaken.at[i]] = -1.0
                self._look_around(bodies, shaken.at[i])
        self.index.sorter.sort_keys(self.added, bodies.count)
        broadphase.drop_repeats(self.added)
        self._keep_unshaken(self.keys, self.kept)
        sorting.merge(self.added, self.kept, self.keys)

    def _is_member(self, slot: int) -> bool:
        return self.field(slot, soft.REACH) >= 0.0

    def _look_around(self, bodies: Bodies, slot: int) -> None:
        self.index.search_near(slot, self.field(slot, soft.REACH) + self.farthest, consts.NONE)
        for i in range(self.index.found.count):
            a = min(slot, self.index.found.at[i])
            b = max(slot, self.index.found.at[i])
            if self._is_member(self.index.found.at[i]) and bodies.can_meet(a, b):
                self.added.push(pair_key.pack(a, b, bodies.group[a], bodies.group[b]))

    def _keep_unshaken(self, keys: IntList, kept: IntList) -> None:
        count = 0
        for i in range(keys.count if kept.reserve(keys.count) else 0):
            key = kept.at[count] = keys.at[i]
            count += min(self.pad[pair_key.first(key)], self.pad[pair_key.second(key)]) >= 0.0
        kept.count = count

    def widen(self, bodies: Bodies, first: int, end: int) -> None:
        """After their moves, and before the search for contacts."""
        for slot in range(first, end):
            self.pad[slot] = (1.0 + consts.FATTENING) * self.field(slot, soft.REACH)
            self._dismiss(slot)
        for slot in range(first, end):
            pad_aabb(bodies, slot, self.pad[slot])
        fast = 0  # the broadphase takes only the corridor along which a fast body flew
        for slot in range(first, end):
            fast |= native.truncate_small(
                1.0 if abs(bodies.moved_x[slot]) > bodies.w[slot] else 0.0
            )
        self.index.crowd_changed |= fast != 0


def pad_aabb(bodies: Bodies, slot: int, pad: float) -> None:
    box = 4 * slot
    left = min(bodies.bounds[box + consts.LEFT], bodies.x0[slot] - pad)
    top = min(bodies.bounds[box + consts.TOP], bodies.y0[slot] - pad)
    right = max(bodies.bounds[box + consts.RIGHT], bodies.x1[slot] + pad)
    bottom = max(bodies.bounds[box + consts.BOTTOM], bodies.y1[slot] + pad)
    bodies.bounds[box + consts.LEFT] = left
    bodies.bounds[box + consts.TOP] = top
    bodies.bounds[box + consts.RIGHT] = right
    bodies.bounds[box + consts.BOTTOM] = bottom
