"""Joining the bodies that block each other into islands, by their fat AABBs.

An AABB is only a guess at how far its body will go. If a run takes a member beyond it and near a
new neighbour, the two islands are joined, and run again from the start of the step.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion import kinematics, overlap
from abut._core.motion.islands import motions
from abut._core.motion.islands.free_flight import FreeFlight
from abut._core.motion.islands.results import Results
from abut._core.motion.islands.state import Island, Members
from abut._core.motion.islands.stepper import Stepper
from abut._core.motion.mover import Mover
from abut._core.motion.platformer import Platformers
from abut._core.spatial import broadphase
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Islands:
    def __init__(self, mover: Mover, controllers: Platformers, pairs: Broadphase) -> None:
        self.mover = mover
        self.broadphase = pairs
        self.index = mover.candidates.index
        self.bodies = mover.bodies
        self.matrix = mover.candidates.matrix
        self.turns = mover.turns
        self.trajectories = mover.candidates.trajectories
        self.island = Island(mover.bodies)
        self.members = self.island.members
        self.links = self.island.links
        self.stepper = Stepper(self.island, mover, controllers, mover.hits)
        self.results = Results(self.stepper)
        self.flight = FreeFlight(self.island, mover.candidates.trajectories)
        self.layer = IntList()  # the turns that move now: all that may be each other's peers
        self.near = IntList()
        self.attempts = 0
        self.dt = self.dx = self.dy = 0.0  # a step's length, or the distance of a `move`

    def run(self, first: int, dt: float, dx: float, dy: float) -> None:
        """Move the body of a turn, and all whose turns are of its kind. Lists them in `layer`."""
        self.dt = dt
        self.dx = dx
        self.dy = dy
        self.layer.count = self.links.count = self.stepper.paths.knots.count = self.attempts = 0
        self.members.count = 0
        if not self._make_room():
            return
        group = self.bodies.group[self.turns.slot[first]]
        for turn in range(self.turns.count):
            due = self.turns.state[turn] != consts.MOVED or self.trajectories.stepping
            if due and self.matrix.are_peers(group, self.bodies.group[self.turns.slot[turn]]):
                self._enrol(self.bodies, self.members, turn)
        self._link()
        i = 0
        while i < self.layer.count:  # it may grow
            while self.members.attempt[self.layer.at[i]] == consts.NONE:
                self._try(self.members, self.layer.at[i])
            i += 1

    def finish(self, first_hit: int) -> None:
        """Once the members have moved for the last time, and turned."""
        self.results.finish(self.layer, first_hit)

    def _make_room(self) -> bool:
        if not (
            self.members.reserve(self.turns.count) and self.stepper.paths.reserve(self.turns.count)
        ):
            return False
        for turn in range(self.members.count, self.turns.count):
            self.members.slot[turn] = consts.NONE
        self.members.count = self.turns.count
        return True

    def _enrol(self, bodies: Bodies, members: Members, m: int) -> None:
        slot = self.turns.slot[m]
        if self.turns.state[m] == consts.MOVED:
            self.turns.reset(m)
        self.layer.push(m)
        self.turns.state[m] = consts.WAITING
        members.slot[m] = slot
        members.first_link[m] = members.attempt[m] = consts.NONE
        members.near_solid[m] = members.overlaps[m] = 0
        members.intrudes[m] = 0
        self._reset(bodies, members, m)
        x = motions.own_x(members, m)
        y = members.fall[m] * members.dt[m] + members.drift_y[m]
        reach = max(
            math.sqrt(x * x + y * y), consts.FATTENING * min(bodies.w[slot], bodies.h[slot])
        )
        self._set_reach(m, reach)

    def _set_reach(self, m: int, reach: float) -> None:
        """The AABB is around where the member started, wherever it is now."""
        slot = self.members.slot[m]
        self.members.reach[m] = reach
        pad = reach + consts.MARGIN
        self.bodies.bounds[4 * slot + consts.LEFT] = self.turns.x0[m] - pad
        self.bodies.bounds[4 * slot + consts.TOP] = self.turns.y0[m] - pad
        self.bodies.bounds[4 * slot + consts.RIGHT] = self.turns.x1[m] + pad
        self.bodies.bounds[4 * slot + consts.BOTTOM] = self.turns.y1[m] + pad

    def _reset(self, bodies: Bodies, members: Members, m: int) -> None:
        """Give a member the velocity that it starts with."""
        slot = members.slot[m]
        upright = bodies.down(slot) == self.mover.proxies.axes
        falls = bodies.gravity[slot] > 0.0 and upright
        members.drift_x[m] = members.drift_y[m] = 0.0
        members.ghost[m] = 0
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

    # Links

    def _link(self) -> None:
        if not self.trajectories.stepping:
            i = 0
            while i < self.layer.count:
                self._widen(self.layer.at[i], self.members.reach[self.layer.at[i]])
                i += 1
            return
        self.index.rebuild_moving(True)
        self.broadphase.find_pairs(self.index.moving, False)
        for i in range(self.broadphase.pairs.count):
            key = self.broadphase.pairs.at[i]
            self._note_overlap(self.bodies, self.members, pair_key.first(key), pair_key.second(key))
        for i in range(self.broadphase.pairs.count):
            key = self.broadphase.pairs.at[i]
            self._consider(self.bodies, self.members, pair_key.first(key), pair_key.second(key))

    def _member_at(self, slot: int) -> int:
        turn = self.bodies.turn[slot]
        known = 0 <= turn < self.members.count and self.members.slot[turn] == slot
        return turn if known else consts.NONE

    def _consider(self, bodies: Bodies, members: Members, a: int, b: int) -> None:
        m = self._member_at(a)
        other = self._member_at(b)
        stops_a = self.matrix.blocks(bodies.group[a], bodies.group[b])
        stops_b = self.matrix.blocks(bodies.group[b], bodies.group[a])
        if m == consts.NONE or other == consts.NONE:
            if m != consts.NONE:
                members.near_solid[m] |= stops_a
            elif other != consts.NONE:
                members.near_solid[other] |= stops_b
        elif (stops_a or stops_b) and can_link(members, m, other):
            self.links.join(members, m, other)

    def _note_overlap(self, bodies: Bodies, members: Members, older: int, younger: int) -> None:
        gap = overlap.gap(bodies, older, younger)
        if gap >= -consts.SKIN or (bodies.flags[older] | bodies.flags[younger]) & consts.ONE_WAY:
            return
        m = self._member_at(older)
        other = self._member_at(younger)
        if m != consts.NONE and other != consts.NONE:
            a = bodies.group[older]
            b = bodies.group[younger]
            if max(bodies.kind[older], bodies.kind[younger]) > consts.CIRCLE:
                gap, _, _ = self.stepper.contacts.measure(bodies, older, younger)
            if gap < -consts.SKIN and (self.matrix.blocks(a, b) or self.matrix.blocks(b, a)):
                members.overlaps[m] += 1
                members.overlaps[other] += 1
                members.intrudes[other] |= gap < -consts.MARGIN

    def _widen(self, m: int, reach: float) -> bool:
        """Give a member a larger AABB. True if that brings it near anything new."""
        slot = self.members.slot[m]
        self._set_reach(m, reach)
        self.index.loosen(slot)
        self.index.search_around(slot)
        self.near.count = 0
        for i in range(self.index.found.count):
            other = self._member_at(self.index.found.at[i])
            if other == consts.NONE or can_link(self.members, m, other):
                self.near.push(self.index.found.at[i])
        self.index.sorter.sort(self.near)
        before = self.links.count
        buried = is_buried(self.members, m)
        for i in range(self.near.count):
            other = self.near.at[i]
            if buried and self._member_at(other) != consts.NONE:
                continue
            if self.bodies.has(other, consts.PRESENT) and self.bodies.can_meet(slot, other):
                self._reach_out(self.bodies, self.members, m, other)
        return self.links.count > before

    def _reach_out(self, bodies: Bodies, members: Members, m: int, slot: int) -> None:
        group = bodies.group[members.slot[m]]
        stops = self.matrix.blocks(group, bodies.group[slot])
        if bodies.has(slot, consts.CHILD) or not self.matrix.are_peers(group, bodies.group[slot]):
            members.near_solid[m] |= stops
            return
        if not (stops or self.matrix.blocks(bodies.group[slot], group)):
            return
        other = self._member_at(slot)
        if other == consts.NONE and self._is_within_reach(m, slot):  # between steps
            other = self.turns.open(slot) if bodies.turn[slot] == consts.NONE else bodies.turn[slot]
            if not self._make_room():
                return
            self._enrol(bodies, members, other)
            self.index.loosen(slot)
        if other == consts.NONE or not broadphase.bounds_meet(bodies, members.slot[m], slot):
            return
        link = members.first_link[m]
        while link != consts.NONE and self.links.other[link] != other:
            link = self.links.next[link]
        if link == consts.NONE:
            self.links.join(members, m, other)

    def _is_within_reach(self, m: int, slot: int) -> bool:
        """By the other's box, since its AABB depends on how it last moved."""
        across = max(
            self.bodies.x0[slot] - self.turns.x1[m], self.turns.x0[m] - self.bodies.x1[slot]
        )
        down = max(self.bodies.y0[slot] - self.turns.y1[m], self.turns.y0[m] - self.bodies.y1[slot])
        return max(across, down) <= self.members.reach[m] + 0.5 * consts.MARGIN

    # Runs

    def _try(self, members: Members, seed: int) -> None:
        """Run the island of a member. If it strayed, leave that member to be tried again."""
        self._flood(members, seed)
        if self.index.fast_paths and self.flight.takes(self.bodies, members):
            return
        alone = self.island.roll.count == 1 and not members.overlaps[seed]
        if alone:
            self._move_alone(members, seed)
        else:
            self._run_together(members)
        sound = True
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            travel = self.results.travel(m)
            if travel > members.reach[m] + 0.5 * consts.MARGIN:
                met = self._widen(m, 1.5 * travel)
                sound = sound and not met and (alone or not members.near_solid[m])
        if not sound:
            for i in range(self.island.roll.count):
                members.attempt[self.island.roll.at[i]] = consts.NONE

    def _run_together(self, members: Members) -> None:
        """In the axes of the first member that falls. One that falls another way has no floor."""
        own = 0
        for i in range(self.island.roll.count - 1, -1, -1):
            slot = members.slot[self.island.roll.at[i]]
            own = self.bodies.down(slot) if self.bodies.gravity[slot] > 0.0 else own
        self.mover.enter_axes(own)
        if own:
            for i in range(self.island.roll.count):
                m = self.island.roll.at[i]
                axes.enter(self.bodies, members.slot[m], own)
                self.turns.enter_axes(m, own)
                self._reset(self.bodies, members, m)
        self.stepper.run()
        self.results.commit()
        if own:
            for i in range(self.island.roll.count):
                axes.leave(self.bodies, members.slot[self.island.roll.at[i]], own)
                self.turns.leave_axes(self.island.roll.at[i], own)
        self.mover.leave_axes()

    def _flood(self, members: Members, seed: int) -> None:
        self.attempts += 1
        self.island.roll.count = self.island.pairs.count = 0
        self._take_in(members, seed)
        i = 0
        while i < self.island.roll.count and not self.island.roll.overflowed:
            link = members.first_link[self.island.roll.at[i]]
            i += 1
            while link != consts.NONE:
                self.links.struck[link] = self.links.passed[link] = 0
                if link & 1 == 0:
                    self.island.pairs.push(link)
                if members.attempt[self.links.other[link]] != self.attempts:
                    self._take_in(members, self.links.other[link])
                link = self.links.next[link]

    def _take_in(self, members: Members, m: int) -> None:
        if self.turns.state[m] == consts.MOVED or members.overlaps[m]:
            self.turns.reset(m)
            self._reset(self.bodies, members, m)
        self.turns.state[m] = consts.MOVED
        members.attempt[m] = self.attempts
        members.sensed[m] = members.first_link[m] == consts.NONE
        members.first_hit[m] = self.mover.hits.count
        self.island.roll.push(m)

    def _move_alone(self, members: Members, m: int) -> None:
        members.floor[m] = consts.NONE
        self.mover.take_turn(m, self.dt, self.dx, self.dy)


def can_link(members: Members, m: int, other: int) -> bool:
    return not (is_buried(members, m) or is_buried(members, other))


def is_buried(members: Members, m: int) -> bool:
    """So deep in a heap that it is surely a ghost, and needs no links."""
    return members.intrudes[m] != 0 and members.overlaps[m] > consts.HEAP
