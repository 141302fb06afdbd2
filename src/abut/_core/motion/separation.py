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
        self.neighbours = Neighbours(broadphase)
        self.members: IntList = self.neighbours.members
        self.now = 0.0  # the step
        self.rows = SoftSolver(forces)
        self.shifts: Shifts = self.rows.shifts

    def declare(self) -> None:
        self.depth = self.int_column("depth")  # how many it lies deep inside
        self.drift_x = self.real_column("drift_x")  # its own
        self.drift_y = self.real_column("drift_y")
        self.lent = self.int_column("lent")  # the flags that it only has for the drift

    def before_move(self, dt: float) -> None:
        self.neighbours.list_members(self.bodies, self.candidates.index.active, dt)
        self.now = self.neighbours.steps
        self.rows.count = 0
        if not (self.reserve(self.bodies.count + 1) and self.shifts.reserve(self.bodies.count + 1)):
            self.members.count = 0
        self._start(self.bodies, self.members, dt)
        self.neighbours.update(self.bodies)
        if self.members.count == 0:
            self.rows.forces.count = 0
        elif dt > 0.0 and self.rows.reserve(self.rows.walls + self.neighbours.keys.count):
            self._add_pairs(self.neighbours, self.rows)
            self.rows.solve(self.shifts)
        self._drift(self.bodies, self.members, dt)

    def after_move(self, bodies: Bodies) -> None:
        for i in range(self.members.count):
            slot = self.members.at[i]
            bodies.drift_x[slot] = self.drift_x[slot]
            bodies.drift_y[slot] = self.drift_y[slot]
            bodies.flags[slot] &= ~self.lent[slot]
        self.neighbours.widen_all(bodies)

    def _start(self, bodies: Bodies, members: IntList, dt: float) -> None:
        for i in range(members.count):
            slot = members.at[i]
            self._clear(slot)
            if bodies.flags[slot] & consts.SURFACES and self._get(slot, soft.MOBILITY) > 0.0:
                self._add_solids(bodies, slot, dt)
        self.rows.walls = self.rows.count

    def _clear(self, slot: int) -> None:
        self.shifts.at[2 * slot] = self.shifts.at[2 * slot + 1] = 0.0
        self.depth[slot] = 0

    def _get(self, slot: int, field: int) -> float:
        return self.neighbours.record[soft.WIDTH * slot + field]

    def _add_solids(self, bodies: Bodies, slot: int, dt: float) -> None:
        """Without these, a crowd would count on room behind a wall, and sink together."""
        falls = bodies.gravity[slot] != 0.0
        if falls and not bodies.flags[slot] & (consts.WALL_LEFT | consts.WALL_RIGHT):
            return
        self.candidates.patient = False
        size = max(bodies.w[slot], bodies.h[slot])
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
        dx = self._get(slot, soft.DX) - bodies.vx[solid] * time
        dy = self._get(slot, soft.DY) - bodies.vy[solid] * time
        row = self.rows.add()
        self._clear(bodies.count)
        set_goal(self.rows, row, nx, ny, -(nx * dx + ny * dy), bodies.mass[slot])
        join(self.rows, row, slot, bodies.count, nx, ny, self._get(slot, soft.MOBILITY), 0.0)
        self.rows.record[soft.WIDTH * row + soft.FORCE] = 0.0

    def _add_pairs(self, near: Neighbours, rows: SoftSolver) -> None:
        i = 0
        while i < near.keys.count:
            key = near.keys.at[i]
            rule = near.matrix.rule(pair_key.first_group(key), pair_key.second_group(key))
            end = self._add_discs(near.keys, rows, i) if rule & consts.SEPARATE else i
            if end == i and rule & consts.SEPARATE:
                a = pair_key.first(key)
                b = pair_key.second(key)
                gap, nx, ny = self._between_shapes(self.bodies, near, a, b)
                if gap < consts.FOREVER:
                    self._add_pair(rows, a, b, gap, nx, ny)
            i = max(end, i + 1)

    def _add_discs(self, keys: IntList, rows: SoftSolver, first: int) -> int:
        """A run of pairs of the same groups that overlap only a little. Returns where it ends."""
        groups = pair_key.groups(keys.at[first])
        for i in range(first, keys.count):
            a = pair_key.first(keys.at[i])
            b = pair_key.second(keys.at[i])
            x = self._difference(a, b, soft.X)
            y = self._difference(a, b, soft.Y)
            length = math.sqrt(x * x + y * y)
            gap = length - self._sum(a, b, soft.RADIUS)
            discs = min(self._get(a, soft.DISC_STEP), self._get(b, soft.DISC_STEP)) >= self.now
            shallow = gap + self._radius(a, b) > consts.EPS
            if not (discs and shallow and pair_key.groups(keys.at[i]) == groups):
                return i
            self._add_pair(rows, a, b, gap, x / length, y / length)
        return keys.count

    def _between_shapes(
        self, bodies: Bodies, near: Neighbours, a: int, b: int
    ) -> tuple[float, float, float]:
        """The gap, and the way apart. FOREVER if they are not to part."""
        members = near.step[a] == near.step[b] == near.steps
        if not members or overlap.gap(bodies, a, b) >= self._sum(a, b, soft.REACH):
            return consts.FOREVER, 0.0, 0.0
        gap = self._gap(bodies, a, b)
        if not self._counts(a, b, gap):
            return consts.FOREVER, 0.0, 0.0
        if either_falls(bodies, a, b):
            nx, ny = sideways(bodies, a, b)
        else:
            nx, ny = self._way_apart(bodies, a, b)
        return consts.FOREVER if nx == ny == 0.0 else gap, nx, ny

    def _difference(self, a: int, b: int, field: int) -> float:
        return self._get(a, field) - self._get(b, field)

    def _sum(self, a: int, b: int, field: int) -> float:
        return self._get(a, field) + self._get(b, field)

    def _radius(self, a: int, b: int) -> float:
        return min(self._get(a, soft.RADIUS), self._get(b, soft.RADIUS))

    def _gap(self, bodies: Bodies, a: int, b: int) -> float:
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE:
            return overlap.gap(bodies, a, b)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, a, 0, self.sweep.pair.a)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, b, 0, self.sweep.pair.b)
        return self.sweep.pair.gap()

    def _way_apart(self, bodies: Bodies, a: int, b: int) -> tuple[float, float]:
        """After `_gap`."""
        apart = abs(self._difference(a, b, soft.X)) + abs(self._difference(a, b, soft.Y))
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE or apart <= consts.EPS:
            return overlap.way_apart(bodies, a, b)
        return self.sweep.pair.nx, self.sweep.pair.ny

    def _counts(self, a: int, b: int, gap: float) -> bool:
        if self._sum(a, b, soft.MOBILITY) <= 0.0:
            return False
        return gap >= -self._radius(a, b) or not self._is_heap(a, b)

    def _add_pair(self, rows: SoftSolver, a: int, b: int, gap: float, nx: float, ny: float) -> None:
        """Whether it is near cannot be predicted, so the row is written anyway."""
        dx = self._difference(a, b, soft.DX)
        dy = self._difference(a, b, soft.DY)
        speed = nx * dx + ny * dy
        at_rest = False
        if abs(nx * dy - ny * dx) <= -consts.EPS * speed:
            at_rest = speed == 0.0
            if not (at_rest or either_falls(self.bodies, a, b)):
                # Two that meet exactly head on would stand there for ever, so they keep to a side.
                nx, ny = 0.9992 * nx - 0.04 * ny, 0.04 * nx + 0.9992 * ny
                speed *= 0.9992
        of_a = self._get(a, soft.MOBILITY)
        of_b = self._get(b, soft.MOBILITY)
        lack = parting(gap, self._radius(a, b), at_rest) - speed
        row = rows.count
        rows.count += gap < self._sum(a, b, soft.REACH)
        set_goal(rows, row, nx, ny, lack, 1.0 / (1.0 + consts.COMPLIANCE) / (of_a + of_b))
        join(rows, row, a, b, nx, ny, of_a, of_b)

    def _is_heap(self, a: int, b: int) -> bool:
        """A few of a body's deep overlaps are enough to ease it out of them all."""
        if max(self.depth[a], self.depth[b]) >= consts.HEAP:
            return True
        self.depth[a] = self.depth[a] + 1
        self.depth[b] = self.depth[b] + 1
        return False

    def _drift(self, bodies: Bodies, members: IntList, dt: float) -> None:
        for i in range(members.count):
            slot = members.at[i]
            self.drift_x[slot] = bodies.drift_x[slot]
            self.drift_y[slot] = bodies.drift_y[slot]
            self.lent[slot] = consts.EXTRAS & ~bodies.flags[slot]
            x = self.shifts.at[2 * slot]
            y = self.shifts.at[2 * slot + 1]
            time = kinematics.own_time(bodies, slot, dt)
            if abs(x) + abs(y) > consts.EPS and time > 0.0:
                bodies.drift_x[slot] = kinematics.within_limit(self.drift_x[slot] + x / time)
                bodies.drift_y[slot] = kinematics.within_limit(self.drift_y[slot] + y / time)
                bodies.flags[slot] |= consts.EXTRAS


def set_goal(rows: SoftSolver, row: int, nx: float, ny: float, lack: float, weight: float) -> None:
    """They must part by `lack` more than they want to, and a force of `weight` parts them by 1."""
    rows.record[soft.WIDTH * row + soft.SENSE] = nx * weight
    rows.record[soft.WIDTH * row + soft.SENSE + 1] = ny * weight
    rows.record[soft.WIDTH * row + soft.BIAS] = lack * weight


def join(
    rows: SoftSolver, row: int, a: int, b: int, nx: float, ny: float, of_a: float, of_b: float
) -> None:
    """The normal points toward `a`, and each has its mobility."""
    rows.pair[2 * row] = 2 * a
    rows.pair[2 * row + 1] = 2 * b
    rows.record[soft.WIDTH * row + soft.PUSH_A] = nx * of_a
    rows.record[soft.WIDTH * row + soft.PUSH_A + 1] = ny * of_a
    rows.record[soft.WIDTH * row + soft.PUSH_B] = nx * of_b
    rows.record[soft.WIDTH * row + soft.PUSH_B + 1] = ny * of_b


def parting(gap: float, radius: float, at_rest: bool) -> float:
    """How far a pair must part in this step. Across a gap, that is negative."""
    distance = -consts.RECOVERY * gap
    if at_rest:  # in a moving crowd it would jitter
        distance = max(distance, 2.0 * consts.EASE * radius)
    distance = min(-gap, distance)
    half_slop = consts.SLOP * radius
    return 0.0 if abs(distance - half_slop) < half_slop else distance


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
