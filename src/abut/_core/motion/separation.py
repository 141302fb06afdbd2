"""Soft bodies ease each other aside, by one solve before anything moves.

Each near pair asks `n . (move of a - move of b) >= -gap`, with some give. The result only drifts
the bodies, so the mover still keeps them out of solids.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase, proxies
from abut._core.motion import kinematics, overlap, soft
from abut._core.motion.candidates import Candidates
from abut._core.motion.disc_gaps import DiscGaps
from abut._core.motion.neighbours import Neighbours
from abut._core.motion.soft_solver import Forces, Shifts, SoftSolver
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Separation(Table):
    """A row for each slot."""

    def __init__(self, broadphase: Broadphase, candidates: Candidates, forces: Forces) -> None:
        self.set_up()
        self.bodies = candidates.bodies
        self.candidates = candidates
        self.sweep = candidates.sweep
        self.index = candidates.index
        self.near = Neighbours(broadphase)
        self.runs: IntList = self.near.runs
        self.discs = DiscGaps()
        self.rows = SoftSolver(forces)
        self.shifts: Shifts = self.rows.shifts

    def declare(self) -> None:
        self.depth = self.int_column("depth")  # how many it lies deep inside
        self.drift_x = self.real_column("drift_x")  # its own
        self.drift_y = self.real_column("drift_y")
        self.lent = self.int_column("lent")  # the flags that it only has for the drift

    def before_move(self, dt: float) -> None:
        self.near.list_members(self.bodies, self.index.active, dt)
        self.rows.count = 0
        if not (self.reserve(self.bodies.count + 1) and self.shifts.reserve(self.bodies.count + 1)):
            self.runs.count = 0
        for run in range(0, self.runs.count, 2):
            self._start(self.bodies, self.runs.at[run], self.runs.at[run + 1], dt)
        self.rows.walls = self.rows.count
        self.near.update(self.bodies)
        if self.runs.count == 0:
            self.rows.forces.count = 0
        elif dt > 0.0 and self.rows.reserve(self.rows.walls + self.near.keys.count):
            self._add_pairs(self.near.keys, self.rows)
            self.rows.solve(self.shifts)
        for run in range(0, self.runs.count, 2):
            self._lend_drift(self.bodies, self.runs.at[run], self.runs.at[run + 1], dt)

    def after_move(self, bodies: Bodies) -> None:
        for run in range(0, self.runs.count, 2):
            self._restore_drift(bodies, self.runs.at[run], self.runs.at[run + 1])
            self.near.widen(bodies, self.runs.at[run], self.runs.at[run + 1])

    def _start(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        self._clear(first, end)
        for slot in range(first, end):
            if bodies.flags[slot] & consts.SURFACES and self.near.field(slot, soft.MOBILITY) > 0.0:
                self._add_solids(bodies, slot, dt)

    def _clear(self, first: int, end: int) -> None:
        for place in range(2 * first, 2 * end):
            self.shifts.at[place] = 0.0
        for slot in range(first, end):
            self.depth[slot] = 0

    def _add_solids(self, bodies: Bodies, slot: int, dt: float) -> None:
        """Without these, a crowd would count on room behind a wall, and sink together."""
        falls = bodies.gravity[slot] != 0.0
        if falls and not bodies.flags[slot] & (consts.WALL_LEFT | consts.WALL_RIGHT):
            return
        size = max(bodies.w[slot], bodies.h[slot])
        if not (falls or self._may_have_wall(bodies, slot, consts.JAMB * size)):
            return
        self.candidates.patient = False
        self.candidates.start(slot, 0.0, consts.JAMB * size, False)
        for proxy in range(self.sweep.proxies.count):
            if self.sweep.proxies.one_way[proxy] or not self.sweep.is_near(proxy, 0.0, 0.0):
                continue
            if abs(self.sweep.pair.gap()) > consts.SKIN or self.sweep.pair.rank == consts.CORNER:
                continue
            nx = self.sweep.pair.nx
            ny = self.sweep.pair.ny
            solid = self.sweep.proxies.slot[proxy]
            across, down = axes.into(bodies.down(slot), nx, ny)
            if falls and not narrow_phase.is_floor(across, -abs(down), bodies.max_gradient[slot]):
                nx, ny = axes.out_of(bodies.down(slot), math.copysign(1.0, across), 0.0)
                self._add_solid(bodies, slot, solid, nx, ny, dt)
            elif not falls and self._gives_support(nx, ny, size):
                self._add_solid(bodies, slot, solid, nx, ny, dt)

    def _may_have_wall(self, bodies: Bodies, slot: int, reach: float) -> bool:
        """False if there is only one solid within reach, which is too short to give support."""
        self.index.search_near(slot, reach, bodies.group[slot])
        if self.index.found.count != 1:
            return True
        solid = self.index.found.at[0]
        return bodies.kind[solid] != consts.BOX or max(bodies.w[solid], bodies.h[solid]) > reach

    def _gives_support(self, nx: float, ny: float, size: float) -> bool:
        """Only a long, flat wall does.

        By a corner, rigid discs would lock into an arch across a door. On a curve the touch comes
        and goes, and would shake the crowd.
        """
        self.sweep.pair.reach(nx, ny, ny, -nx)
        if self.sweep.pair.is_round() and self.sweep.pair.rank == consts.ARC:
            return False
        for step in range(consts.JAMB, 0, -1):
            dx = step * size * ny
            dy = step * size * -nx
            if not (self._wall_goes_on(dx, dy) and self._wall_goes_on(-dx, -dy)):
                return False
        return True

    def _wall_goes_on(self, dx: float, dy: float) -> bool:
        for proxy in range(self.sweep.proxies.count):
            self.sweep.proxies.load(proxy, self.sweep.pair.b, 0.0)
            self.sweep.pair.b.shift(-dx, -dy)
            near = min(self.sweep.pair.overlap_x(), self.sweep.pair.overlap_y()) >= -consts.PROBE
            if near and self.sweep.pair.distance() <= consts.PROBE:
                return True
        return False

    def _add_solid(
        self, bodies: Bodies, slot: int, solid: int, nx: float, ny: float, dt: float
    ) -> None:
        time = kinematics.own_time(bodies, solid, dt)
        dx = self.near.field(slot, soft.DX) - bodies.vx[solid] * time
        dy = self.near.field(slot, soft.DY) - bodies.vy[solid] * time
        row = self.rows.add()
        self._clear(bodies.count, bodies.count + 1)
        set_goal(self.rows, row, nx, ny, -(nx * dx + ny * dy), bodies.mass[slot])
        join(self.rows, row, slot, bodies.count, nx, ny, self.near.field(slot, soft.MOBILITY), 0.0)
        self.rows.record[soft.WIDTH * row + soft.FORCE] = 0.0

    def _add_pairs(self, keys: IntList, rows: SoftSolver) -> None:
        i = 0
        while i < keys.count:
            key = keys.at[i]
            rule = self.index.matrix.rule(pair_key.first_group(key), pair_key.second_group(key))
            end = self.discs.gather(self.near, keys, i) if rule & consts.SEPARATE else i
            if end > i:
                self._add_discs(self.discs, rows)
            elif rule & consts.SEPARATE:
                a = pair_key.first(key)
                b = pair_key.second(key)
                gap, nx, ny = self._between_shapes(self.bodies, a, b)
                if gap < self.near.total(a, b, soft.REACH):
                    self._put_pair(rows, rows.add(), a, b, gap, nx, ny)
            i = max(end, i + 1)

    def _add_discs(self, discs: DiscGaps, rows: SoftSolver) -> None:
        discs.measure()
        first = rows.count
        for i in range(discs.count):
            a = pair_key.first(discs.key[i])
            b = pair_key.second(discs.key[i])
            self._put_pair(rows, first + i, a, b, discs.gap[i], discs.nx[i], discs.ny[i])
        rows.count += discs.count

    def _between_shapes(self, bodies: Bodies, a: int, b: int) -> tuple[float, float, float]:
        """The gap, and the way apart. FOREVER if they are not to part."""
        if overlap.gap(bodies, a, b) >= self.near.total(a, b, soft.REACH):
            return consts.FOREVER, 0.0, 0.0
        gap = self._gap(bodies, a, b)
        if not self._counts(a, b, gap):
            return consts.FOREVER, 0.0, 0.0
        if either_falls(bodies, a, b):
            nx, ny = sideways(bodies, a, b)
        else:
            nx, ny = self._way_apart(bodies, a, b)
        return consts.FOREVER if nx == ny == 0.0 else gap, nx, ny

    def _radius(self, a: int, b: int) -> float:
        return min(self.near.field(a, soft.RADIUS), self.near.field(b, soft.RADIUS))

    def _gap(self, bodies: Bodies, a: int, b: int) -> float:
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE:
            return overlap.gap(bodies, a, b)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, a, 0, self.sweep.pair.a)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, b, 0, self.sweep.pair.b)
        return self.sweep.pair.gap()

    def _way_apart(self, bodies: Bodies, a: int, b: int) -> tuple[float, float]:
        """After `_gap`."""
        apart = abs(self.near.difference(a, b, soft.X)) + abs(self.near.difference(a, b, soft.Y))
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE or apart <= consts.EPS:
            return overlap.way_apart(bodies, a, b)
        return self.sweep.pair.nx, self.sweep.pair.ny

    def _counts(self, a: int, b: int, gap: float) -> bool:
        if self.near.total(a, b, soft.MOBILITY) <= 0.0:
            return False
        return gap >= -self._radius(a, b) or not self._is_heap(a, b)

    def _put_pair(
        self, rows: SoftSolver, row: int, a: int, b: int, gap: float, nx: float, ny: float
    ) -> None:
        dx = self.near.difference(a, b, soft.DX)
        dy = self.near.difference(a, b, soft.DY)
        speed = nx * dx + ny * dy
        parting = -max(gap, consts.RECOVERY * gap)
        if abs(nx * dy - ny * dx) <= -consts.EPS * speed:
            parting = settling(gap, parting, self._radius(a, b), speed == 0.0)
            if not (speed == 0.0 or either_falls(self.bodies, a, b)):
                # Two that meet exactly head on would stand there for ever, so they keep to a side.
                nx, ny = 0.9992 * nx - 0.04 * ny, 0.04 * nx + 0.9992 * ny
                speed *= 0.9992
        of_a = self.near.field(a, soft.MOBILITY)
        of_b = self.near.field(b, soft.MOBILITY)
        weight = 1.0 / (1.0 + consts.COMPLIANCE) / (of_a + of_b)
        set_goal(rows, row, nx, ny, parting - speed, weight)
        join(rows, row, a, b, nx, ny, of_a, of_b)

    def _is_heap(self, a: int, b: int) -> bool:
        """A few of a body's deep overlaps are enough to ease it out of them all."""
        if max(self.depth[a], self.depth[b]) >= consts.HEAP:
            return True
        self.depth[a] = self.depth[a] + 1
        self.depth[b] = self.depth[b] + 1
        return False

    def _lend_drift(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        for slot in range(first, end):
            self.lent[slot] = consts.EXTRAS & ~bodies.flags[slot]
            bodies.flags[slot] |= consts.EXTRAS
        for slot in range(first, end):
            x = self.shifts.at[2 * slot]
            y = self.shifts.at[2 * slot + 1]
            time = kinematics.own_time(bodies, slot, dt)
            rate = (1.0 if abs(x) + abs(y) > consts.EPS else 0.0) / max(time, 1.0 / consts.FOREVER)
            own_x = self.drift_x[slot] = bodies.drift_x[slot]
            own_y = self.drift_y[slot] = bodies.drift_y[slot]
            bodies.drift_x[slot] = kinematics.within_limit(own_x + x * rate)
            bodies.drift_y[slot] = kinematics.within_limit(own_y + y * rate)

    def _restore_drift(self, bodies: Bodies, first: int, end: int) -> None:
        for slot in range(first, end):
            bodies.drift_x[slot] = self.drift_x[slot]
            bodies.drift_y[slot] = self.drift_y[slot]
            bodies.flags[slot] &= ~self.lent[slot]


def set_goal(rows: SoftSolver, row: int, nx: float, ny: float, lack: float, weight: float) -> None:
    """They must part by `lack` more than they want to, and a force of `weight` parts them by 1."""
    rows.record[soft.WIDTH * row + soft.SENSE] = nx * weight
    rows.record[soft.WIDTH * row + soft.SENSE + 1] = ny * weight
    rows.record[soft.WIDTH * row + soft.BIAS] = lack * weight


def join(
    rows: SoftSolver, row: int, a: int, b: int, nx: float, ny: float, of_a: float, of_b: float
) -> None:
    """The normal points toward `a`, and each has its mobility."""
    rows.key[row] = pair_key.pack(a, b, 0, 0)
    rows.pair[2 * row] = 2 * a
    rows.pair[2 * row + 1] = 2 * b
    rows.record[soft.WIDTH * row + soft.PUSH_A] = nx * of_a
    rows.record[soft.WIDTH * row + soft.PUSH_A + 1] = ny * of_a
    rows.record[soft.WIDTH * row + soft.PUSH_B] = nx * of_b
    rows.record[soft.WIDTH * row + soft.PUSH_B + 1] = ny * of_b


def settling(gap: float, parting: float, radius: float, at_rest: bool) -> float:
    """How far two that do not slide along each other must part, if they are to come to rest."""
    if at_rest:  # in a moving crowd it would jitter
        parting = min(-gap, max(parting, 2.0 * consts.EASE * radius))
    return 0.0 if 0.0 < parting < 2.0 * consts.SLOP * radius else parting


def either_falls(bodies: Bodies, a: int, b: int) -> bool:
    return bodies.gravity[a] != 0.0 or bodies.gravity[b] != 0.0


def sideways(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """The way apart for two of which one falls, or none if one is above the other."""
    own = bodies.down(a if bodies.gravity[a] != 0.0 else b)
    across, down = overlap.box_gaps(bodies, a, b)
    if (across if own & consts.SWAPPED else down) >= -consts.SKIN:
        return 0.0, 0.0
    x, y = overlap.way_apart(bodies, a, b)
    x, y = axes.into(own, x, y)
    return axes.out_of(own, -1.0 if x < 0.0 else 1.0, 0.0)
