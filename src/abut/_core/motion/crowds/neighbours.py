"""The pairs of soft bodies that are near, kept from one step to the next.

A step ends with a search for contacts. Soft bodies go into it with AABBs wide enough for their
next moves too, so the broadphase's pairs are a Verlet list. Only one that is new, or has been
changed or sped up, searches again.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.motion.crowds import soft
from abut._core.motion.crowds.crowd import Crowd
from abut._core.spatial import broadphase
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import pair_key, sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Neighbours(Table):
    """A row for each slot."""

    def __init__(self, crowd: Crowd, pairs: Broadphase) -> None:
        self.set_up()
        self.crowd = crowd
        self.runs: IntList = crowd.runs
        self.broadphase = pairs
        self.index = pairs.index
        self.keys: IntList = pairs.pairs  # sorted, and not all soft
        self.farthest = 0.0  # that any member reaches
        self.members = IntList()
        self.kept = IntList()
        self.added = IntList()

    def declare(self) -> None:
        self.pad = self.real_column("pad")  # around its box in the last search, or -1 if shaken

    def update(self, bodies: Bodies) -> None:
        self.farthest = 0.0
        for run in range(0, self.runs.count, 2):
            self._shake_faster(self.runs.at[run], self.runs.at[run + 1])
        if self.index.crowd_changed:
            self._search_all(bodies, self.members)
        elif self.index.shaken.count and self.runs.count:
            self._search_shaken(bodies, self.index.shaken)
        self.index.crowd_changed = False
        self.index.shaken.count = 0

    def _shake_faster(self, first: int, end: int) -> None:
        farthest = self.farthest
        for slot in range(first, end):
            farthest = max(farthest, self._reach(slot))
            if self._reach(slot) > self.pad[slot]:
                self.index.shake(slot)
        self.farthest = farthest

    def _reach(self, slot: int) -> float:
        return self.crowd.field(slot, soft.REACH)

    def _search_all(self, bodies: Bodies, members: IntList) -> None:
        """This leaves the index with no other moving bodies, for the step to put back."""
        members.count = 0
        for run in range(0, self.runs.count, 2):
            members.extend(self.runs.at[run], self.runs.at[run + 1])
        for i in range(members.count):
            slot = members.at[i]
            reach = self._reach(slot)
            bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
            self.index.update_aabb(slot, -reach, -reach, reach, reach)
        self.index.rebuild_moving_of(members)
        self.broadphase.find_pairs(self.index.moving, True)

    def _search_shaken(self, bodies: Bodies, shaken: IntList) -> None:
        self.added.count = 0
        for i in range(shaken.count):
            if self.pad[shaken.at[i]] >= 0.0 and self.crowd.is_member(shaken.at[i]):
                self.pad[shaken.at[i]] = -1.0
                self._look_around(bodies, shaken.at[i])
        self.index.sorter.sort_keys(self.added, bodies.count)
        broadphase.drop_repeats(self.added)
        self._keep_unshaken(self.keys, self.kept)
        sorting.merge(self.added, self.kept, self.keys)

    def _look_around(self, bodies: Bodies, slot: int) -> None:
        self.index.search_near(slot, self._reach(slot) + self.farthest, consts.NONE)
        for i in range(self.index.found.count):
            a = min(slot, self.index.found.at[i])
            b = max(slot, self.index.found.at[i])
            if self.crowd.is_member(self.index.found.at[i]) and bodies.can_meet(a, b):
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
            self.pad[slot] = (1.0 + consts.FATTENING) * self._reach(slot)
            self.crowd.dismiss(slot)
        for slot in range(first, end):
            pad = self.pad[slot]
            left, top = bodies.x0[slot] - pad, bodies.y0[slot] - pad
            bodies.cover(slot, left, top, bodies.x1[slot] + pad, bodies.y1[slot] + pad)
        fast = 0  # the broadphase takes only the corridor along which a fast body flew
        for slot in range(first, end):
            beyond = abs(bodies.moved_x[slot]) - bodies.w[slot]
            fast |= native.truncate_small(1.0 if beyond > 0.0 else 0.0)
        self.index.crowd_changed |= fast != 0
