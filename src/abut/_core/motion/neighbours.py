"""The pairs of soft bodies that are near, kept from one step to the next.

A step ends with a search for contacts. Soft bodies go into it with AABBs wide enough for their
next moves too, so the broadphase's pairs are a Verlet list. It only searches again if one of them
is new, or has been moved or sped up.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion import kinematics, soft
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Neighbours(Table):
    """A row for each slot. Only those in `members` are used."""

    def __init__(self, broadphase: Broadphase) -> None:
        self.set_up()
        self.broadphase = broadphase
        self.index = broadphase.index
        self.matrix = broadphase.index.matrix
        self.keys: IntList = broadphase.pairs  # sorted, and not all soft
        self.members = IntList()
        self.steps = 0
        self.stale = True

    def declare(self) -> None:
        self.step = self.long_column("step")  # the last in which it was a member
        self.record = self.real_column("record", soft.WIDTH)
        self.cover = self.real_column("cover", 4)  # the least that its AABB was in the search
        self.signature = self.long_column("signature")

    def list_members(self, bodies: Bodies, active: IntList, dt: float) -> None:
        """Soft bodies never sleep, so they are all active."""
        self.members.count = count = 0
        self.steps += 1
        self.index.sort_active()
        if not (self.reserve(bodies.count) and self.members.reserve(active.count)):
            self.steps += 1
            return
        for i in range(active.count):
            slot = active.at[i]
            free = bodies.flags[slot] & (consts.PRESENT | consts.CHILD) == consts.PRESENT
            if free and self.matrix.soft[bodies.group[slot]]:
                self.members.at[count] = slot
                count += 1
        self.members.count = count
        for i in range(count):
            self._aim(bodies, self.members.at[i], dt)
        for i in range(count):
            self.stale = self.stale or not self._is_covered(bodies, self.members.at[i])
            self.step[self.members.at[i]] = self.steps

    def _aim(self, bodies: Bodies, slot: int, dt: float) -> None:
        time = kinematics.own_time(bodies, slot, dt)
        falls = abs(bodies.gravity[slot]) > 0.0
        dx = kinematics.travel_x(bodies, slot, time)
        dy = kinematics.travel_y(bodies, slot, bodies.vy[slot], time)
        if falls and bodies.down(slot) & consts.SWAPPED:
            dx = 0.0
        elif falls:
            dy = 0.0
        size = min(bodies.w[slot], bodies.h[slot])
        mobility = 1.0 / bodies.mass[slot] if bodies.time_scale[slot] > 0.0 else 0.0
        is_disc = bodies.kind[slot] == consts.CIRCLE and not falls and mobility > 0.0
        way = math.sqrt(dx * dx + dy * dy)
        at = soft.WIDTH * slot
        self.record[at + soft.X] = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
        self.record[at + soft.Y] = 0.5 * (bodies.y0[slot] + bodies.y1[slot])
        self.record[at + soft.DX] = dx
        self.record[at + soft.DY] = dy
        self.record[at + soft.RADIUS] = 0.5 * size
        self.record[at + soft.REACH] = min(way + consts.EASE * size, size)
        self.record[at + soft.MOBILITY] = mobility
        self.record[at + soft.DISC_STEP] = 1.0 * self.steps if is_disc else 0.0

    def _reach(self, slot: int) -> float:
        return self.record[soft.WIDTH * slot + soft.REACH]

    def _is_covered(self, bodies: Bodies, slot: int) -> bool:
        box = 4 * slot
        left = bodies.x0[slot] - self.cover[box + consts.LEFT]
        top = bodies.y0[slot] - self.cover[box + consts.TOP]
        right = self.cover[box + consts.RIGHT] - bodies.x1[slot]
        bottom = self.cover[box + consts.BOTTOM] - bodies.y1[slot]
        return (
            min(min(left, top), min(right, bottom)) >= self._reach(slot)
            and self.step[slot] == self.steps - 1
            and self.signature[slot] == signature_of(bodies, slot)
        )

    def update(self, bodies: Bodies) -> None:
        """This may leave the index with no other moving bodies, for the step to put back."""
        if not self.stale:
            return
        for i in range(self.members.count):
            slot = self.members.at[i]
            reach = self._reach(slot)
            bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
            self.index.update_aabb(slot, -reach, -reach, reach, reach)
        self.index.rebuild_moving_of(self.members)
        self.broadphase.find_pairs(self.index.moving, True)
        self.stale = False

    def widen_all(self, bodies: Bodies) -> None:
        """After their moves, and before the search for contacts."""
        for i in range(self.members.count):
            self._widen(bodies, self.members.at[i])

    def _widen(self, bodies: Bodies, slot: int) -> None:
        box = 4 * slot
        pad = (1.0 + consts.FATTENING) * self._reach(slot)
        left = self.cover[box + consts.LEFT] = bodies.x0[slot] - pad
        top = self.cover[box + consts.TOP] = bodies.y0[slot] - pad
        right = self.cover[box + consts.RIGHT] = bodies.x1[slot] + pad
        bottom = self.cover[box + consts.BOTTOM] = bodies.y1[slot] + pad
        bodies.bounds[box + consts.LEFT] = min(bodies.bounds[box + consts.LEFT], left)
        bodies.bounds[box + consts.TOP] = min(bodies.bounds[box + consts.TOP], top)
        bodies.bounds[box + consts.RIGHT] = max(bodies.bounds[box + consts.RIGHT], right)
        bodies.bounds[box + consts.BOTTOM] = max(bodies.bounds[box + consts.BOTTOM], bottom)
        self.signature[slot] = signature_of(bodies, slot)
        # The broadphase takes only the corridor along which a fast body flew.
        self.stale |= abs(bodies.moved_x[slot]) > bodies.w[slot]


def signature_of(bodies: Bodies, slot: int) -> int:
    """Changes with all else that decides whom a body meets."""
    ignored = bodies.ignore[slot] & consts.ROW_MASK
    return (ignored << 16) + bodies.group[slot]
