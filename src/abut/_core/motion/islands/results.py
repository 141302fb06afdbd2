"""Handing the outcome of islands to their bodies: velocities, paths, hits and what they touch."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion import kinematics
from abut._core.motion.islands import finder, impulses, motions
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.state import Members, Rows
from abut._core.motion.islands.stepper import Stepper
from abut._core.motion.islands.surfaces import Surfaces
from abut._core.motion.platformer import Platformers
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Results:
    def __init__(self, stepper: Stepper) -> None:
        self.island = stepper.island
        self.bodies = stepper.bodies
        self.members = stepper.members
        self.mover = stepper.mover
        self.turns = stepper.mover.turns
        self.trajectories = stepper.mover.candidates.trajectories
        self.paths: Paths = stepper.paths
        self.controllers: Platformers = stepper.controllers
        self.hits = stepper.mover.hits
        self.spare = Hits()
        self.order = IntList()
        self.surfaces = Surfaces(stepper.contacts)

    def commit(self) -> None:
        """After an island's run. Its members are in their places already."""
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            self._stay_if_still(self.bodies, m)
            self._commit_path(self.bodies, m)
            self._commit_velocity(self.bodies, self.members, m)

    def _stay_if_still(self, bodies: Bodies, m: int) -> None:
        """Rounding never moves a body, so one that is held comes to rest."""
        slot = self.members.slot[m]
        way = abs(bodies.x0[slot] - self.turns.x0[m]) + abs(bodies.y0[slot] - self.turns.y0[m])
        if 0.0 < way < 10.0 * consts.CREEP and self.members.floor[m] == consts.NONE:
            x0 = self.turns.x0[m]
            bodies.set_box(slot, x0, self.turns.y0[m], self.turns.x1[m], self.turns.y1[m])

    def _commit_path(self, bodies: Bodies, m: int) -> None:
        slot = self.members.slot[m]
        knot = self.paths.first_knot[m]
        if knot == consts.NONE and self.trajectories.stepping:
            bodies.moved_x[slot] = bodies.x0[slot] - self.turns.x0[m]
            bodies.moved_y[slot] = bodies.y0[slot] - self.turns.y0[m]
            return
        first = self.trajectories.count
        self.trajectories.add_knot(0.0, self.turns.x0[m], self.turns.y0[m])
        while knot != consts.NONE:
            x = self.paths.knots.x[knot]
            self.trajectories.add_knot(self.paths.knots.time[knot], x, self.paths.knots.y[knot])
            knot = self.paths.knots.next[knot]
        self.paths.contacts.place(slot, self.mover.me)
        self.mover.path.first_knot = first
        self.mover.path.finish(slot)

    def _commit_velocity(self, bodies: Bodies, members: Members, m: int) -> None:
        slot = members.slot[m]
        heading = self.turns.vx[m] if self.trajectories.stepping else members.vx[m]
        if heading != 0.0:
            bodies.set_flag(slot, consts.HEADED_LEFT, heading < 0.0)
        if motions.is_crushed(self.island, m) and not self.turns.flags[m] & consts.CRUSHED:
            bodies.flags[slot] |= consts.NEWLY_CRUSHED
        if self.trajectories.stepping or motions.is_crushed(self.island, m):
            bodies.vx[slot] = kinematics.within_limit(finder.denoised(members.vx[m])) + 0.0
            bodies.vy[slot] = kinematics.within_limit(finder.denoised(members.vy[m])) + 0.0
        controller = bodies.controller[slot]
        if controller != consts.NONE and members.floor[m] != consts.NONE and self.mover.ground.dt:
            x, _ = impulses.motion_of_other(members, self.island.rows, members.floor[m])
            y = self._lift(members, self.island.rows, members.floor[m])
            self.controllers.floor_vx[controller] = (x + members.belt[m]) / self.mover.ground.dt
            self.controllers.floor_vy[controller] = y / self.mover.ground.dt

    def _lift(self, members: Members, rows: Rows, floor: int) -> float:
        """Of the bottom of a stack. One that climbs a slope or a step must not throw its rider."""
        for _ in range(self.island.roll.count):
            support = rows.other[floor]
            if support == consts.NONE or members.floor[support] == consts.NONE:
                break
            floor = members.floor[support]
        return impulses.motion_of_other(members, rows, floor)[1]

    def stray(self, bodies: Bodies, m: int) -> float:
        """The farthest that a member got from its start, on either axis, or 0 within its AABB."""
        slot = self.members.slot[m]
        x = bodies.x0[slot] - self.turns.x0[m]
        y = bodies.y0[slot] - self.turns.y0[m]
        left, top, right, bottom = min(-x, 0.0), min(-y, 0.0), max(-x, 0.0), max(-y, 0.0)
        if bodies.knots[slot]:
            left, top, right, bottom = self.trajectories.extent(slot)
        room = min(
            bodies.x0[slot] + left - bodies.bounds[4 * slot + consts.LEFT],
            bodies.y0[slot] + top - bodies.bounds[4 * slot + consts.TOP],
            bodies.bounds[4 * slot + consts.RIGHT] - bodies.x1[slot] - right,
            bodies.bounds[4 * slot + consts.BOTTOM] - bodies.y1[slot] - bottom,
        )
        return (
            0.0 if room >= 0.5 * consts.MARGIN else max(-x - left, x + right, -y - top, y + bottom)
        )

    def finish(self, layer: IntList, first_hit: int) -> None:
        """Once every island has run."""
        self._sort_hits(self.hits, self.order, first_hit)
        self.surfaces.sense(self.bodies, self.members, layer)

    def _sort_hits(self, hits: Hits, order: IntList, first: int) -> None:
        """One body's hits must be consecutive, and those of discarded runs must go."""
        order.count = self.spare.count = 0
        for hit in range(first, hits.count):
            m = self.bodies.turn[pair_key.first(hits.key[hit])]
            if hit >= self.members.first_hit[m]:
                order.push(m * hits.count + self.spare.count)
                append(self.spare, hits, hit)
        self.mover.candidates.sorter.sort(order)
        total = hits.count
        hits.count = first
        for i in range(order.count):
            append(hits, self.spare, order.at[i] % total)
        if self.trajectories.stepping:
            for hit in range(hits.count - 1, first - 1, -1):
                self.bodies.first_hit[pair_key.first(hits.key[hit])] = hit


def append(hits: Hits, source: Hits, row: int) -> None:
    hit = hits.add()
    hits.copy(hit, source, row)
    hits.vx[hit] = source.vx[row]
    hits.vy[hit] = source.vy[row]
