"""A Verlet list: the pairs of soft bodies that may come near, kept for as long as it holds."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion import kinematics, overlap
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Neighbours(Table):
    """A row for each slot. Only those in `members` are used."""

    def __init__(self, broadphase: Broadphase) -> None:
        Table.__init__(self)
        self.broadphase = broadphase
        self.index = broadphase.index
        self.matrix = broadphase.index.matrix
        self.members = IntList()
        self.keys = IntList()  # sorted
        self.stale = True

    def declare(self) -> None:
        self.dx = self.real_column("dx")  # the move that it wants
        self.dy = self.real_column("dy")
        self.reach = self.real_column("reach")  # two are near within the sum of theirs
        # As it was when the list was made.
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.cover = self.real_column("cover")  # its reach and its skin
        self.signature = self.long_column("signature")
        self.w = self.real_column("w")
        self.h = self.real_column("h")

    def list_members(self, bodies: Bodies, active: IntList, dt: float) -> None:
        """Soft bodies never sleep, so they are all active."""
        before = self.members.count
        self.members.count = count = 0
        self.index.sort_active()
        if not (self.reserve(bodies.count) and self.members.reserve(active.count)):
            return
        for i in range(active.count):
            slot = active.at[i]
            free = bodies.flags[slot] & (consts.PRESENT | consts.CHILD) == consts.PRESENT
            if free and self.matrix.soft[bodies.group[slot]]:
                self._aim(bodies, slot, dt)
                same = count < before and self.members.at[count] == slot
                self.stale = self.stale or not (same and self._is_covered(bodies, slot))
                self.members.at[count] = slot
                count += 1
        self.members.count = count
        self.stale |= count != before

    def _aim(self, bodies: Bodies, slot: int, dt: float) -> None:
        time = kinematics.own_time(bodies, slot, dt)
        dx = self.dx[slot] = kinematics.travel_x(bodies, slot, time)
        dy = kinematics.travel_y(bodies, slot, bodies.vy[slot], time)
        dy = self.dy[slot] = dy if bodies.gravity[slot] == 0.0 else 0.0
        size = min(bodies.w[slot], bodies.h[slot])
        self.reach[slot] = min(math.sqrt(dx * dx + dy * dy) + consts.EASE * size, size)

    def _is_covered(self, bodies: Bodies, slot: int) -> bool:
        x = bodies.x0[slot] - self.x[slot]
        y = bodies.y0[slot] - self.y[slot]
        room = self.cover[slot] - self.reach[slot]
        return (
            x * x + y * y <= room * abs(room)
            and self.signature[slot] == signature_of(bodies, slot)
            and self.w[slot] == bodies.w[slot]
            and self.h[slot] == bodies.h[slot]
        )

    def update(self, bodies: Bodies) -> None:
        """This leaves the index with no other moving bodies, for the step to put back."""
        if not self.stale:
            return
        for i in range(self.members.count):
            self._anchor(bodies, self.members.at[i])
        self.index.rebuild_moving_of(self.members)
        self.keys.count = 0
        found = self.broadphase.find_pairs(self.index.moving, consts.FOREVER, True)
        self.stale = not (found and self.keys.reserve(self.broadphase.pairs.count))
        if not self.stale:
            self._keep_near(bodies, self.broadphase.pairs)

    def _anchor(self, bodies: Bodies, slot: int) -> None:
        size = min(bodies.w[slot], bodies.h[slot])
        cover = self.cover[slot] = self.reach[slot] + consts.FATTENING * size
        self.x[slot] = bodies.x0[slot]
        self.y[slot] = bodies.y0[slot]
        self.w[slot] = bodies.w[slot]
        self.h[slot] = bodies.h[slot]
        self.signature[slot] = signature_of(bodies, slot)
        bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
        self.index.update_aabb(slot, -cover, -cover, cover, cover)

    def _keep_near(self, bodies: Bodies, pairs: IntList) -> None:
        count = 0
        for i in range(pairs.count):
            key = pairs.at[i]
            a = pair_key.first(key)
            b = pair_key.second(key)
            soft = self.matrix.rule(bodies.group[a], bodies.group[b]) & consts.SEPARATE != 0
            near = overlap.gap(bodies, a, b) <= self.cover[a] + self.cover[b] + consts.MARGIN
            self.keys.at[count] = pair_key.pack(a, b, 0, 0)
            count += soft & near
        self.keys.count = count


def signature_of(bodies: Bodies, slot: int) -> int:
    """Changes with all else that decides whom a body meets."""
    ignored = bodies.ignore[slot] & consts.ROW_MASK
    return (ignored << 24) + (bodies.group[slot] << 4) + bodies.kind[slot]
