"""One island through one step, from each impact to the next.

A round lists the contacts, solves for motions, and sweeps them. Whatever the sweep strikes at once
is added, and the solve is repeated. All then advance to the next event. A large island gets few
rounds, and its last takes the rest of the step with speculative contacts.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion import overlap
from abut._core.motion.islands import finder, impulses, motions
from abut._core.motion.islands.arcs import Arcs
from abut._core.motion.islands.billiards import Billiards
from abut._core.motion.islands.correction import Correction
from abut._core.motion.islands.detours import Detours
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.impulses import Impulses
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.solver import Solver
from abut._core.motion.islands.state import Island, Members, Rows
from abut._core.motion.islands.strikes import Strikes
from abut._core.motion.islands.touching import Touching
from abut._core.motion.mover import Mover
from abut._core.motion.platformer import Platformers
from abut._core.storage.bodies import Bodies


class Stepper:
    def __init__(self, island: Island, mover: Mover, controllers: Platformers, hits: Hits) -> None:
        self.island = island
        self.bodies = island.bodies
        self.members = island.members
        self.rows = island.rows
        self.mover = mover
        self.controllers = controllers
        self.contacts = Finder(island, mover)
        self.touching = Touching(self.contacts)
        self.strikes = Strikes(self.contacts)
        self.impulses = Impulses(self.contacts, hits)
        self.solver = Solver(island)
        self.paths = Paths(self.contacts)
        self.correction = Correction(self.contacts, self.paths)
        self.arcs = Arcs(self.correction)
        self.billiards = Billiards(self.paths, self.impulses)
        self.detours = Detours(self.paths)
        self.may_detour = False  # whether any member can

    def run(self) -> None:
        self.island.time = 0.0
        self.solver.force_work = self.solver.push_work = self.solver.carry_work = 0
        self.impulses.work = 0
        self.may_detour = False
        self.contacts.start()
        size = self.island.roll.count
        overlaps = 0
        for i in range(size):
            self.paths.start(self.island.roll.at[i])
            overlaps += self.members.overlaps[self.island.roll.at[i]]
        if overlaps and self.correction.has_overlaps(self.members):
            self._make_way()
        for i in range(size):
            self._start(self.members, self.island.roll.at[i])
        budget = min(max(consts.ROUND_BUDGET // size, 2), consts.MAX_BOUNCES)
        self.billiards.play(budget)
        rounds = 0
        while self.island.time < 1.0 and not self.rows.overflowed:
            self.strikes.exact = rounds < budget and not self._is_spent()
            self.strikes.exact_pairs = self.strikes.exact and rounds < consts.PAIR_BUDGET // size
            self._take_round()
            rounds += 1
        self._finish(self.members, self.rows)

    def _is_spent(self) -> bool:
        solves = self.solver.force_work + self.solver.push_work
        return solves >= consts.SOLVE_BUDGET or self.impulses.work >= consts.IMPACT_BUDGET

    def _make_way(self) -> None:
        """Members that start inside each other, and may push, share the way out."""
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            if self.contacts.gather(m) and self.mover.candidates.is_inside_solid():
                self._gets_clear(self.members.slot[m], m, False)
        self.correction.part(self.island.roll)

    def _start(self, members: Members, m: int) -> None:
        slot = members.slot[m]
        in_solid = self.contacts.gather(m) and self.mover.candidates.is_inside_solid()
        near_room = in_solid or 0 < members.overlaps[m] <= consts.HEAP
        clear = near_room and self._gets_clear(slot, m, True)
        self._set_crushed(m, in_solid and not clear and not self._gets_clear(slot, m, False))
        if members.intrudes[m] and not (clear or motions.is_crushed(self.island, m)):
            self._make_ghost(self.bodies, members, m)
        if self.bodies.flags[slot] & consts.DROPPING and members.dt[m] > 0.0:
            self._drop(members, m)
        members.ledge[m] = consts.FOREVER
        self.may_detour |= self.detours.is_open_to(slot)

    def _gets_clear(self, slot: int, m: int, of_peers: bool) -> bool:
        clear = self.mover.gets_clear(slot, of_peers)
        if self.mover.me.x0 != self.bodies.x0[slot] or self.mover.me.y0 != self.bodies.y0[slot]:
            self.paths.follow_mover(m)
        return clear

    def _make_ghost(self, bodies: Bodies, members: Members, m: int) -> None:
        """The older of two stays, and the younger keeps one course, so every heap comes apart."""
        slot = members.slot[m]
        x = overlap.scatter(bodies.id[slot], consts.SCATTER_X) - 0.5
        y = overlap.scatter(bodies.id[slot], consts.SCATTER_Y) - 0.5
        if bodies.gravity[slot] > 0.0:
            y = math.copysign(y, -1.0)
            members.vy[m] = members.fall[m] = 0.0
        x += math.copysign(0.125, x)  # so that no wall stops it dead
        y += math.copysign(0.125, y)
        speed = 0.5 * min(bodies.w[slot], bodies.h[slot]) / max(abs(x), abs(y))
        members.drift_x[m] += x * speed * (members.dt[m] > 0.0)
        members.drift_y[m] += y * speed * (members.dt[m] > 0.0)
        members.grounded[m] = 0
        members.ghost[m] = 1

    def _set_crushed(self, m: int, crushed: bool) -> None:
        slot = self.members.slot[m]
        self.bodies.set_flag(slot, consts.CRUSHED, crushed)
        if crushed:
            self.members.vx[m] = self.members.vy[m] = self.members.dt[m] = 0.0
            self.members.drift_x[m] = self.members.drift_y[m] = 0.0
        else:
            self.bodies.set_flag(slot, consts.PINNED, False)

    def _drop(self, members: Members, m: int) -> None:
        self.bodies.set_flag(members.slot[m], consts.DROPPING, False)
        link = members.first_link[m]
        while link != consts.NONE:
            other = members.slot[self.island.links.other[link]]
            gap, _, _ = self.contacts.measure(self.bodies, members.slot[m], other)
            self.island.links.passed[link & ~1] = gap <= consts.SKIN
            link = self.island.links.next[link]
        if not self.contacts.gather(m):
            return
        sinking = self.mover.candidates.let_go_of_one_ways(motions.own_x(members, m))
        if sinking > 0.0:
            members.fall[m] = max(members.fall[m], sinking / members.dt[m] + members.pull[m])
        for proxy in range(self.mover.proxies.count):
            if self.mover.proxies.skipped[proxy] & consts.PASSED:
                members.passed[m] |= finder.bit_of(proxy)

    # Rounds

    def _take_round(self) -> None:
        for i in range(self.island.roll.count):
            self.members.tried[self.island.roll.at[i]] = 0
        while not self._settle():
            pass  # each time, a member has used up something that it may do once in a round
        end = min(self.strikes.event, self.strikes.until)
        end = 1.0 if end > 1.0 - consts.CREEP else end  # what is left would be rounding
        self.impulses.record_slides()
        start = self.island.time
        self.paths.advance(end)
        if self.strikes.exact_pairs and not self.strikes.turning:
            self.arcs.follow(self.island.roll, end - start)
        for i in range(self.island.roll.count):
            self._keep_to_floor(self.members, self.rows, self.island.roll.at[i], end - start)
        if self.strikes.turning:
            self._correct()

    def _correct(self) -> None:
        crushed = self.correction.catch_up(self.solver.order)
        while crushed != consts.NONE:
            self._pin(crushed)
            crushed = self.correction.catch_up(self.solver.order)

    def _settle(self) -> bool:
        """Find motions that strike nothing too soon. False if the round has to start again."""
        self.strikes.until = 1.0
        self.strikes.turning = False
        self.touching.list_all()
        passes = known = 0
        while True:
            self.impulses.answer_impacts()
            if self.impulses.regrounded:
                return False
            if self.may_detour and self.detours.takes_one(self.members, self.rows, known):
                return False
            known = self.rows.count
            if not self.solver.solve():
                return not self._crush(self.rows, self.solver.culprit)
            passes += 1
            patient = passes * (self.island.pairs.count + 2048) < consts.PASS_BUDGET
            if not self.strikes.sweep_all(patient):
                return self._find_ends(self.members, self.rows)

    def _crush(self, rows: Rows, row: int) -> bool:
        """A one-way surface that rises crushes nothing: it lets go."""
        if row == consts.NONE:
            rows.overflowed = True  # only a lack of memory leaves no culprit
            return False
        m = rows.member[row]
        proxy = rows.proxy[row]
        if proxy != consts.NONE and self.contacts.gather(m) and self.mover.proxies.one_way[proxy]:
            self.members.passed[m] = self.members.passed[m] | finder.bit_of(proxy)
        else:
            self._pin(m)
        return True

    def _pin(self, m: int) -> None:
        self._set_crushed(m, True)
        self.bodies.set_flag(self.members.slot[m], consts.PINNED, True)

    def _find_ends(self, members: Members, rows: Rows) -> bool:
        """End the round where a contact slides off its face. False to choose a floor anew."""
        for row in range(0, rows.count, 2):
            m = rows.member[row]
            if rows.other[row] != consts.NONE and members.floor[rows.other[row]] == row + 1:
                m = rows.other[row]
            if rows.time[row] > self.island.time:
                continue
            if members.floor[m] & ~1 == row:
                if not self._follows_floor(members, rows, row, m):
                    return False
            elif self.strikes.exact_pairs or rows.bias[row] > 0.0:
                self._find_end(members, rows, row)
        return True

    def _find_end(self, members: Members, rows: Rows, row: int) -> None:
        if motions.slack(members, rows, row) <= consts.EPS:
            reach = self.contacts.reach_of(row)
            if rows.bias[row] > 0.0 or not self._is_curved(reach):
                self._end_after(reach)

    def _follows_floor(self, members: Members, rows: Rows, row: int, m: int) -> bool:
        """False if it gives out, and another solid may lie the way that the member really goes."""
        reach = self.contacts.reach_of(row)
        ends = consts.CURVED * self._is_curved(reach) | consts.LEAVES * (reach <= 1.0 + consts.EPS)
        pace = self._pace(members, rows, m)
        lost = reach == 0.0 or motions.slack(members, rows, row) > consts.EPS
        misled = ends != 0 and rows.other[row] == consts.NONE and pace * members.pace[m] <= 0.0
        if (lost or misled) and not members.tried[m] & consts.TURNED:
            members.tried[m] |= consts.TURNED
            members.pace[m] = pace
            return False
        members.tried[m] |= ends
        self._end_after(reach)
        return True

    def _is_curved(self, reach: float) -> bool:
        """After `reach_of`."""
        on_arc = self.contacts.pair.is_round() and self.contacts.pair.rank == consts.ARC
        return on_arc and reach != consts.FOREVER

    def _end_after(self, reach: float) -> None:
        if self.strikes.exact and self.island.time < self.island.time + reach:
            self.strikes.event = min(self.strikes.event, self.island.time + reach)

    def _pace(self, members: Members, rows: Rows, m: int) -> float:
        x, _ = impulses.motion_of_other(members, rows, members.floor[m])
        return members.dx[m] - x - members.belt[m]

    def _keep_to_floor(self, members: Members, rows: Rows, m: int, span: float) -> None:
        if members.floor[m] == consts.NONE:
            members.pace[m] = motions.own_x(members, m)
            return
        pace = self._pace(members, rows, m)
        # Rounding must not choose between the sides of a valley, for one that is held there.
        held = abs(pace) <= consts.CREEP and members.gradient[m] != 0.0
        members.pace[m] = motions.own_x(members, m) if held else pace
        leaves = members.tried[m] & consts.LEAVES != 0
        if leaves and self.bodies.step_up[members.slot[m]] > 0.0 and members.grounded[m]:
            self.detours.step_down(members, m)
        elif members.tried[m] & consts.CURVED:
            if motions.slack(members, rows, members.floor[m]) > consts.EPS:
                return
            drop = abs(pace + members.belt[m]) * (1.0 + abs(members.gradient[m])) * span
            self.mover.stand_in(members.slot[m], self.island.time, members.vx[m], 0.0)
            if self.mover.drops_to_floor(drop):
                self.paths.bend(m, 0.0, self.mover.me.y0 - self.bodies.y0[members.slot[m]])

    def _finish(self, members: Members, rows: Rows) -> None:
        """The speculative contacts that have closed are answered now."""
        if rows.count == 0 or self.impulses.all_stand():
            return
        for row in range(rows.count):
            if rows.member[row] != consts.NONE and motions.slack(members, rows, row) > consts.EPS:
                rows.time[row] = consts.FOREVER
        self.impulses.answer_impacts()
        self.impulses.record_slides()
        for i in range(self.island.roll.count):
            self.impulses.slide(members, rows, self.island.roll.at[i])
