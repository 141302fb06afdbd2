"""Joining the bodies that block each other into islands, and running those.

Who may meet whom is only a guess. If a run takes a member beyond its AABB, or across the path
of a body in free flight, the island grows and is run again from the start of the step.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands.linker import Linker
from abut._core.motion.islands.results import Results
from abut._core.motion.islands.state import Island, Members
from abut._core.motion.islands.stepper import Stepper
from abut._core.motion.mover import Mover
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Islands:
    def __init__(self, mover: Mover, runs: IntList, pairs: Broadphase) -> None:
        self.runs = runs  # in a step, of all the bodies that have peers
        self.mover = mover
        self.bodies = mover.bodies
        self.turns = mover.turns
        self.island = Island(mover.bodies)
        self.members = self.island.members
        self.links = self.island.links
        self.stepper = Stepper(self.island, mover, mover.controllers, mover.hits)
        self.results = Results(self.stepper)
        self.linker = Linker(self.stepper.paths, pairs)
        self.flight = self.linker.flight
        self.layer = self.linker.layer
        self.attempts = 0
        self.started = False  # unless memory ran out

    def run(self, group: int, dt: float, dx: float, dy: float) -> None:
        """Move a group's peers, but for those that stay in flight. Lists them in `layer`."""
        self.linker.dt = dt
        self.linker.dx = dx
        self.linker.dy = dy
        self.stepper.contacts.kept.count = self.stepper.paths.knots.count = 0
        self.stepper.correction.parting_work = self.attempts = checks = i = 0
        self.started = self.linker.start(group, self.runs)
        while i < self.layer.count:  # it may grow
            while self.members.attempt[self.layer.at[i]] == consts.NONE:
                self._try(self.members, self.layer.at[i])
            i += 1
            if i == self.layer.count and self.runs.count:
                checks += 1
                self.linker.check_flyers(self.runs, checks < consts.FLIGHT_CHECKS)

    def fly(self, bodies: Bodies, runs: IntList) -> None:
        """Once the members have moved for the last time."""
        if not self.started:
            return
        for run in range(0, runs.count, 2):
            if self.linker.matrix.rank[bodies.group[runs.at[run]]] != self.linker.rank:
                continue
            if self.linker.index.uses(consts.FREE_FLIGHT):
                self.flight.fly(bodies, runs.at[run], runs.at[run + 1])
            else:
                self._fly_by_mover(runs.at[run], runs.at[run + 1])

    def _fly_by_mover(self, first: int, end: int) -> None:
        for slot in range(first, end):
            if self.flight.rank[slot]:
                self.flight.rank[slot] = 0
                self.mover.take_turn(self.turns.open(slot), self.linker.dt, 0.0, 0.0)
                self.turns.state[self.bodies.turn[slot]] = consts.MOVED

    def finish(self, first_hit: int) -> None:
        """Once all have moved, and turned."""
        self.results.finish(self.layer, first_hit)

    def _try(self, members: Members, seed: int) -> None:
        """Run the island of a member. If it strayed, leave that member to be tried again."""
        self._flood(members, seed)
        self.mover.saw_peers = False
        alone = self.island.roll.count == 1 and not members.overlaps[seed]
        if alone:
            self._move_alone(members, seed)
        else:
            self._run_together(members)
        sound = True
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            travel = self.results.stray(self.bodies, m)
            if travel > 0.0:
                met = self.linker.widen(m, 1.5 * travel)
                # Beyond its AABB, it missed the solids, and a search for peers missed it.
                unseen = members.near_solid[m] != 0 or self.mover.saw_peers
                sound = sound and not met and (alone or not unseen)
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
                self.linker.reset(self.bodies, members, m)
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
            self.linker.reset(self.bodies, members, m)
        self.turns.state[m] = consts.MOVED
        members.attempt[m] = self.attempts
        members.sensed[m] = members.first_link[m] == consts.NONE
        members.first_hit[m] = self.mover.hits.count
        self.island.roll.push(m)

    def _move_alone(self, members: Members, m: int) -> None:
        members.floor[m] = consts.NONE
        self.mover.take_turn(m, self.linker.dt, self.linker.dx, self.linker.dy)
