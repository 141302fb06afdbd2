"""Closing the gaps that removed bodies leave."""

from __future__ import annotations

from abut._core import consts
from abut._core.engine import Engine
from abut._core.geometry.records import Records
from abut._core.storage import pair_key
from abut._core.storage.table import IntList


class Compaction:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.bodies = engine.bodies
        self.kept = IntList()  # old slots
        self.new_slot = IntList()  # by old slot; NONE for one that goes

    def plan(self, delivered: bool) -> None:
        """Keep the living, and the removed that a contact, a hit or an event still names.

        Events that have been delivered only count if `delivered` is true.
        """
        self.new_slot.require(self.bodies.count)
        self.kept.require(self.bodies.count)
        for slot in range(self.bodies.count):
            self.new_slot.at[slot] = self.bodies.flags[slot] & consts.ALIVE
        if self.bodies.alive < self.bodies.count:
            self.engine.forces.drop_removed(self.bodies)
            self.engine.contacts.list_all()
            for i in range(self.engine.contacts.scratch.count):
                self._keep(self.engine.contacts.scratch.at[i])
            self._keep_all(self.engine.hits, 0)
            for phase in range(0 if delivered else self.engine.events.phase, consts.DELIVERED):
                begun = phase == self.engine.events.phase and not delivered
                self._keep_all(self.engine.events.of_phase(phase), self.engine.events.row * begun)
        count = 0
        for slot in range(self.bodies.count):
            keeps = self.new_slot.at[slot]
            self.new_slot.at[slot] = count if keeps else consts.NONE
            self.kept.at[count] = slot
            count += keeps
        self.kept.count = count

    def _keep(self, key: int) -> None:
        if key != consts.NONE:
            self.new_slot.at[pair_key.first(key)] = 1
            self.new_slot.at[pair_key.second(key)] = 1

    def _keep_all(self, records: Records, first: int) -> None:
        for row in range(first, records.count):
            self._keep(records.key[row])

    def renumber(self, key: int) -> int:
        if key == consts.NONE:
            return key
        first = self.new_slot.at[pair_key.first(key)]
        second = self.new_slot.at[pair_key.second(key)]
        return pair_key.pack(first, second, pair_key.first_group(key), pair_key.second_group(key))

    def new_parent(self, slot: int) -> int:
        """A removed body belongs to no family."""
        child = self.bodies.has(slot, consts.ALIVE | consts.CHILD)
        return self.new_slot.at[self.bodies.parent[slot]] if child else consts.NONE

    def apply(self) -> None:
        """Carry out a plan that kept all events."""
        self._renumber_list(self.engine.contacts.live)
        self._renumber_list(self.engine.contacts.resting)
        self._renumber_records(self.engine.hits)
        for row in range(self.engine.forces.count):
            self.engine.forces.key[row] = self.renumber(self.engine.forces.key[row])
        for phase in range(consts.DELIVERED):
            self._renumber_records(self.engine.events.of_phase(phase))
        self._keep_controllers()
        self._keep_poses()
        for i in range(self.kept.count):
            self.bodies.parent[self.kept.at[i]] = self.new_parent(self.kept.at[i])
        self.bodies.keep(self.kept)
        self.relink()

    def relink(self) -> None:
        """Work out again all that refers to slots, from parents, controllers and poses."""
        for slot in range(self.bodies.count):
            self.bodies.controller[slot] = self.bodies.pose[slot] = consts.NONE
            self.unlink(slot)
        for slot in range(self.bodies.count):
            self.link(slot)
        for row in range(self.engine.controllers.count):
            self.bodies.controller[self.engine.controllers.slot[row]] = row
        for row in range(self.bodies.poses.count):
            self.bodies.pose[self.bodies.poses.slot[row]] = row
        self.engine.index.reset()
        self.engine.coasting.forget()

    def unlink(self, slot: int) -> None:
        """Forget all about a body's family but its parent."""
        self.bodies.root[slot] = slot if self.bodies.parent[slot] == consts.NONE else consts.NONE
        self.bodies.next_child[slot] = consts.NONE
        self.bodies.set_flag(slot, consts.CHILD | consts.PARENT, False)

    def link(self, slot: int) -> None:
        """Put an unlinked body in its family. Its parent may be younger, and not yet linked."""
        parent = known = self.bodies.parent[slot]
        if parent == consts.NONE:
            return
        while self.bodies.root[known] == consts.NONE:
            known = self.bodies.parent[known]
        ancestor = parent
        while ancestor != known:
            self.bodies.root[ancestor] = self.bodies.root[known]
            ancestor = self.bodies.parent[ancestor]
        self.bodies.adopt(parent, slot)

    def _renumber_list(self, keys: IntList) -> None:
        for i in range(keys.count):
            keys.at[i] = self.renumber(keys.at[i])

    def _renumber_records(self, records: Records) -> None:
        for row in range(records.count):
            records.key[row] = self.renumber(records.key[row])

    def _keep_controllers(self) -> None:
        rows = IntList()
        for row in range(self.engine.controllers.count):
            slot = self.new_slot.at[self.engine.controllers.slot[row]]
            self.engine.controllers.slot[row] = slot
            if slot != consts.NONE:
                rows.push(row)
        self.engine.controllers.keep(rows)

    def _keep_poses(self) -> None:
        rows = IntList()
        for row in range(self.bodies.poses.count):
            self.bodies.poses.slot[row] = self.new_slot.at[self.bodies.poses.slot[row]]
            if self.bodies.poses.slot[row] != consts.NONE:
                rows.push(row)
        self.bodies.poses.keep(rows)
