"""Who is a member of an island, and which members may meet, by their AABBs."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion import kinematics, overlap
from abut._core.motion.islands import free_flight, motions
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.free_flight import FreeFlight
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.state import Members
from abut._core.spatial import broadphase, hash_grid
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Linker:
    def __init__(self, paths: Paths, pairs: Broadphase) -> None:
        self.paths = paths
        self.contacts: Finder = paths.contacts
        self.mover = self.contacts.mover
        self.broadphase = pairs
        self.index = pairs.index
        self.bodies = paths.bodies
        self.matrix = pairs.index.matrix
        self.turns = self.mover.turns
        self.trajectories = self.mover.candidates.trajectories
        self.members = paths.members
        self.links = paths.island.links
        self.flight = FreeFlight(self.mover.candidates)
        self.layer = IntList()  # the members
        self.near = IntList()
        self.strangers = IntList()  # the groups that can stop one in a heap; if empty, any
        self.rank = 0  # of their groups
        self.peers = 0  # how many there are in this step, members and flyers
        self.complete = False  # whether the broadphase's pairs are all that they may make
        self.dt = self.dx = self.dy = 0.0  # a step's length, or the distance of a `move`

    def start(self, group: int, runs: IntList) -> bool:
        """Enrol and link a group's peers: those with a turn, and those that cannot fly."""
        self.layer.count = self.links.count = self.members.count = 0
        self.rank = self.matrix.rank[group]
        if not (self._make_room() and self.flight.reserve(self.bodies.count)):
            return False
        for turn in range(self.turns.count):
            due = self.turns.state[turn] != consts.MOVED or self.trajectories.stepping
            if due and self.matrix.are_peers(group, self.bodies.group[self.turns.slot[turn]]):
                self._enrol(self.bodies, self.members, self.turns.slot[turn])
        if self.trajectories.stepping:
            self._enrol_runs(self.bodies, runs, False)
            self._link_all(self.bodies, self.members, self.broadphase.pairs, runs)
        else:
            self._widen_from(0)
        return True

    def _make_room(self) -> bool:
        count = self.turns.count
        if self.turns.overflowed or not (self.members.reserve(count) and self.paths.reserve(count)):
            return False
        for turn in range(self.members.count, count):
            self.members.slot[turn] = consts.NONE
        self.members.count = count
        return True

    def _enrol_runs(self, bodies: Bodies, runs: IntList, everyone: bool) -> None:
        self.peers = 0
        for run in range(0, runs.count, 2):
            if self.matrix.rank[bodies.group[runs.at[run]]] == self.rank:
                self.peers += runs.at[run + 1] - runs.at[run]
                for slot in range(runs.at[run], runs.at[run + 1]):
                    joins = everyone or not self.flight.rank[slot]
                    if joins and bodies.turn[slot] == consts.NONE:
                        self._enrol(bodies, self.members, slot)

    def _is_pile(self) -> bool:
        """Whether they fall, and so few fly that enrolling those costs less than running again."""
        most = self.layer.count < self.peers < 2 * self.layer.count
        return most and self.members.pull[self.layer.at[0]] > 0.0

    def _enrol(self, bodies: Bodies, members: Members, slot: int) -> None:
        m = self.turns.open(slot) if bodies.turn[slot] == consts.NONE else bodies.turn[slot]
        if not self._make_room():
            return
        moved = self.turns.state[m] == consts.MOVED
        if moved:
            self.turns.reset(m)
        self.layer.push(m)
        self.turns.state[m] = consts.WAITING
        self.flight.rank[slot] = 0
        members.slot[m] = slot
        members.first_link[m] = members.attempt[m] = consts.NONE
        members.near_solid[m] = members.overlaps[m] = members.intrudes[m] = 0
        self.reset(bodies, members, m)
        if moved or not self.trajectories.stepping:
            free_flight.fatten(bodies, slot, self._reach(members, m))
            self.index.loosen(slot)

    def _reach(self, members: Members, m: int) -> float:
        y = members.fall[m] * members.dt[m] + members.drift_y[m]
        return free_flight.reach_of(self.bodies, members.slot[m], motions.own_x(members, m), y)

    def reset(self, bodies: Bodies, members: Members, m: int) -> None:
        """Give a member the velocity that it starts with."""
        slot = members.slot[m]
        upright = bodies.down(slot) == self.mover.proxies.axes
        falls = bodies.gravity[slot] > 0.0 and upright
        members.drift_x[m] = members.drift_y[m] = 0.0
        members.ghost[m] = 0
        # A detour looks at these before the first solve, and a snapshot does not store them.
        members.dx[m] = members.dy[m] = members.base_x[m] = members.base_y[m] = 0.0
        if self.trajectories.stepping:
            dt = members.dt[m] = kinematics.own_time(bodies, slot, self.dt)
            members.vx[m], members.fall[m] = kinematics.fallen(
                bodies, slot, self.mover.proxies.axes, dt
            )
            members.pull[m] = bodies.gravity[slot] * dt if upright else 0.0
            members.drift_x[m] += bodies.drift_x[slot] * dt
            members.drift_y[m] += bodies.drift_y[slot] * dt
            members.grounded[m] = falls and bodies.vy[slot] == 0.0 and bodies.drift_y[slot] >= 0.0
        else:
            members.dt[m] = 1.0 if m == 0 else 0.0
            dx, dy = axes.into(self.mover.proxies.axes, self.dx, self.dy)
            members.vx[m] = dx * members.dt[m]
            members.fall[m] = dy * members.dt[m]
            members.pull[m] = consts.CREEP if falls else 0.0
            members.grounded[m] = falls and bodies.vy[slot] >= 0.0 and members.fall[m] == 0.0
        members.vy[m] = 0.0 if members.grounded[m] else members.fall[m]
        members.pace[m] = motions.own_x(members, m)
        members.passed[m] = members.struck[m] = 0

    def _member_at(self, slot: int) -> int:
        turn = self.bodies.turn[slot]
        known = 0 <= turn < self.members.count and self.members.slot[turn] == slot
        return turn if known else consts.NONE

    def _flies(self, slot: int) -> bool:
        return self.flight.rank[slot] == self.rank

    # The pairs of a step

    def _link_all(self, bodies: Bodies, members: Members, keys: IntList, runs: IntList) -> None:
        if self.index.loose.count:
            self.index.rebuild_moving(True)
        self.complete = self.broadphase.find_pairs(self.index.moving, False)
        self._stop_flyers(bodies, keys)
        if self._is_pile():
            self._enrol_runs(bodies, runs, True)
        self._note_overlaps(bodies, members, keys)
        self._link_pairs(members, keys)
        self.strangers.count = 0
        if not self.complete:
            self._list_strangers(bodies, self.index.solids)
        for i in range(self.layer.count):
            if members.overlaps[self.layer.at[i]]:
                self._widen_unless_buried(self.layer.at[i])

    def _list_strangers(self, bodies: Bodies, solids: IntList) -> None:
        """So that each in a heap need not find all the rest. A peer's child is a solid, though."""
        flags = 0
        for i in range(solids.count):
            flags |= bodies.flags[solids.at[i]]
        self.strangers.push(consts.NONE)  # an empty list would mean all
        for group in range(self.matrix.count):
            if self.matrix.rank[group] != self.rank or flags & consts.CHILD:
                self.strangers.push(group)

    def check_flyers(self, runs: IntList, trusted: bool) -> None:
        """Once the islands have run, enrol the flyers that they came near; unless trusted, all."""
        before = self.layer.count
        self._stop_struck(self.bodies, self.broadphase.pairs)
        if self.layer.count > before and (self._is_pile() or not trusted):
            self._enrol_runs(self.bodies, runs, True)
        self._widen_from(before)

    def _stop_flyers(self, bodies: Bodies, keys: IntList) -> None:
        if self.layer.count == self.peers:
            return  # none flies
        for i in range(keys.count):
            a = pair_key.first(keys.at[i])
            b = pair_key.second(keys.at[i])
            if self._flies(a) and not self._misses(bodies, a, b):
                self._enrol(bodies, self.members, a)
            if self._flies(b) and not self._flies(a) and not self._misses(bodies, b, a):
                self._enrol(bodies, self.members, b)

    def _misses(self, bodies: Bodies, flyer: int, other: int) -> bool:
        if self._flies(other) or self._member_at(other) != consts.NONE:
            return self.flight.misses_flyer(bodies, flyer, other)
        blocked = self.matrix.blocks(bodies.group[flyer], bodies.group[other])
        return not blocked or self.flight.misses_solid(bodies, flyer, other)

    def _stop_struck(self, bodies: Bodies, keys: IntList) -> None:
        """As `_stop_flyers`, by the paths that the members have now taken."""
        for i in range(keys.count if self.layer.count < self.peers else 0):
            a = pair_key.first(keys.at[i])
            b = pair_key.second(keys.at[i])
            if self._flies(a) == self._flies(b):
                continue
            flyer, other = (a, b) if self._flies(a) else (b, a)
            m = self._member_at(other)
            moved = m != consts.NONE and self.turns.state[m] == consts.MOVED
            if moved and not self.flight.misses_member(bodies, flyer, other):
                self._enrol(bodies, self.members, flyer)

    def _note_overlaps(self, bodies: Bodies, members: Members, keys: IntList) -> None:
        """Two that are both deep in a heap are no longer a pair."""
        kept = 0
        for i in range(keys.count):
            key = keys.at[kept] = keys.at[i]
            kept += 1
            across, down = overlap.box_gaps(bodies, pair_key.first(key), pair_key.second(key))
            if max(across, down) >= -consts.SKIN:
                continue
            m = self._member_at(pair_key.first(key))
            other = self._member_at(pair_key.second(key))
            if min(m, other) == consts.NONE:
                continue
            if is_buried(members, m) and is_buried(members, other):
                kept -= 1
            else:
                self._note_overlap(bodies, members, m, other)
        self.complete &= kept == keys.count
        keys.count = kept

    def _note_overlap(self, bodies: Bodies, members: Members, m: int, other: int) -> None:
        older = members.slot[m]
        younger = members.slot[other]
        if (bodies.flags[older] | bodies.flags[younger]) & consts.ONE_WAY:
            return
        gap = overlap.gap(bodies, older, younger)
        if max(bodies.kind[older], bodies.kind[younger]) > consts.CIRCLE:
            gap, _, _ = self.contacts.measure(bodies, older, younger)
        if gap < -consts.SKIN and self._either_blocks(bodies.group[older], bodies.group[younger]):
            members.overlaps[m] += 1
            members.overlaps[other] += 1
            members.intrudes[other] |= gap < -consts.MARGIN

    def _either_blocks(self, group: int, other: int) -> bool:
        return self.matrix.blocks(group, other) or self.matrix.blocks(other, group)

    def _link_pairs(self, members: Members, keys: IntList) -> None:
        groups = pair_key.LAST
        stops_a = stops_b = False
        for i in range(keys.count):
            key = keys.at[i]
            if pair_key.groups(key) != groups:
                groups = pair_key.groups(key)
                stops_a = self.matrix.blocks(pair_key.first_group(key), pair_key.second_group(key))
                stops_b = self.matrix.blocks(pair_key.second_group(key), pair_key.first_group(key))
            m = self._member_at(pair_key.first(key))
            other = self._member_at(pair_key.second(key))
            if m != consts.NONE and other != consts.NONE:
                if (stops_a or stops_b) and can_link(members, m, other):
                    self.links.join(members, m, other)
            elif m != consts.NONE:
                members.near_solid[m] |= stops_a and not self._flies(pair_key.second(key))
            elif other != consts.NONE:
                members.near_solid[other] |= stops_b and not self._flies(pair_key.first(key))

    # The pairs of one member

    def _widen_from(self, i: int) -> None:
        while i < self.layer.count:  # between steps, it may grow
            self._widen_unless_buried(self.layer.at[i])
            i += 1

    def _widen_unless_buried(self, m: int) -> None:
        """One that starts inside another may leave by a jump of its own size."""
        if not is_buried(self.members, m):
            slot = self.members.slot[m]
            size = max(self.bodies.w[slot], self.bodies.h[slot])
            self.widen(
                m, self._reach(self.members, m) + (size if self.members.overlaps[m] else 0.0)
            )

    def widen(self, m: int, reach: float) -> bool:
        """Add to a member's AABB all this near its start. True if that links it to anything new."""
        slot = self.members.slot[m]
        pad = reach + consts.MARGIN
        left, top = self.turns.x0[m] - pad, self.turns.y0[m] - pad
        self.bodies.cover(slot, left, top, self.turns.x1[m] + pad, self.turns.y1[m] + pad)
        self.index.loosen(slot)
        if is_buried(self.members, m):
            self.complete = False
            self.index.search_groups_around(slot, self.strangers)
        else:
            self.index.search_around(slot)
        self.near.count = 0
        for i in range(self.index.found.count):
            other = self._member_at(self.index.found.at[i])
            if other == consts.NONE or can_link(self.members, m, other):
                self.near.push(self.index.found.at[i])
        self.complete &= self.near.count == self.index.found.count
        self.index.sorter.sort(self.near)
        before = self.links.count
        for i in range(self.near.count):
            other = self.near.at[i]
            if self.bodies.has(other, consts.PRESENT) and self.bodies.can_meet(slot, other):
                self._reach_out(self.bodies, self.members, m, other)
        return self.links.count > before

    def _reach_out(self, bodies: Bodies, members: Members, m: int, slot: int) -> None:
        mine = members.slot[m]
        group = bodies.group[mine]
        other = self._member_at(slot)
        if other != consts.NONE and self._are_linked(m, other):
            return
        if self.trajectories.stepping:
            self._add_key(bodies, min(mine, slot), max(mine, slot))
        if bodies.has(slot, consts.CHILD) or not self.matrix.are_peers(group, bodies.group[slot]):
            members.near_solid[m] |= self.matrix.blocks(group, bodies.group[slot])
        elif self._either_blocks(group, bodies.group[slot]):
            if other == consts.NONE and self._is_in_the_way(bodies, mine, slot):
                self._enrol(bodies, members, slot)
                other = self._member_at(slot)
            if other != consts.NONE and broadphase.bounds_meet(bodies, mine, slot):
                self.links.join(members, m, other)

    def _are_linked(self, m: int, other: int) -> bool:
        link = self.members.first_link[m]
        while link != consts.NONE and self.links.other[link] != other:
            link = self.links.next[link]
        return link != consts.NONE

    def _add_key(self, bodies: Bodies, a: int, b: int) -> None:
        meets = self.matrix.rule(bodies.group[a], bodies.group[b]) != 0
        if meets and broadphase.bounds_meet(bodies, a, b):
            self.broadphase.pairs.push(pair_key.pack(a, b, bodies.group[a], bodies.group[b]))

    def _is_in_the_way(self, bodies: Bodies, slot: int, other: int) -> bool:
        """Between steps. By the other's box, since its AABB depends on how it last moved."""
        x0 = bodies.x0[other] + 0.5 * consts.MARGIN
        y0 = bodies.y0[other] + 0.5 * consts.MARGIN
        x1 = bodies.x1[other] - 0.5 * consts.MARGIN
        y1 = bodies.y1[other] - 0.5 * consts.MARGIN
        return not self.trajectories.stepping and hash_grid.overlaps(bodies, slot, x0, y0, x1, y1)


def can_link(members: Members, m: int, other: int) -> bool:
    return not (is_buried(members, m) or is_buried(members, other))


def is_buried(members: Members, m: int) -> bool:
    """So deep in a heap that it is surely a ghost, and needs no links."""
    return members.intrudes[m] != 0 and members.overlaps[m] > consts.HEAP
