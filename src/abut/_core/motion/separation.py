"""Soft bodies ease each other aside, by one solve before anything moves.

Each near pair asks `n . (move of a - move of b) >= -gap`, with some give. A few passes of
projected Gauss-Seidel suffice, since they start from the forces of the last step. The result only
drifts the bodies, so the mover still keeps them out of solids.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase, proxies
from abut._core.motion import kinematics, overlap, soft
from abut._core.motion.candidates import Candidates
from abut._core.motion.neighbours import Neighbours
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Forces(Table):
    """The pairs that pressed on each other in the last step, in the order of their keys."""

    def declare(self) -> None:
        self.key = self.long_column("key")
        self.force = self.real_column("force")

    def drop_removed(self, bodies: Bodies) -> None:
        kept = 0
        for row in range(self.count):
            key = self.key[kept] = self.key[row]
            self.force[kept] = self.force[row]
            flags = bodies.flags[pair_key.first(key)] & bodies.flags[pair_key.second(key)]
            kept += flags & consts.ALIVE
        self.count = kept


class Constraints(Table):
    """Those of solids come first, and have a spare row of `Separation` as their `b`."""

    def declare(self) -> None:
        self.a = self.int_column("a")
        self.b = self.int_column("b")
        self.normal = self.real_column("normal", 2)  # toward `a`
        self.mobility = self.real_column("mobility", 2)  # of each
        self.lack = self.real_column("lack")  # how much more they must part than they want to
        self.weight = self.real_column("weight")  # the force that parts them by one unit
        self.force = self.real_column("force")


class Separation(Table):
    """A row for each slot, and one more that stands for every solid."""

    def __init__(self, broadphase: Broadphase, candidates: Candidates, forces: Forces) -> None:
        Table.__init__(self)
        self.bodies = candidates.bodies
        self.candidates = candidates
        self.sweep = candidates.sweep
        self.neighbours = Neighbours(broadphase)
        self.members: IntList = self.neighbours.members
        self.forces = forces
        self.rows = Constraints()
        self.walls = 0  # the rows that are of solids

    def declare(self) -> None:
        self.shift = self.real_column("shift", 2)  # x and y side by side, for one vector register
        self.depth = self.int_column("depth")  # how many it lies deep inside
        self.drift_x = self.real_column("drift_x")  # its own
        self.drift_y = self.real_column("drift_y")

    def before_move(self, dt: float) -> None:
        self.neighbours.list_members(self.bodies, self.candidates.index.active, dt)
        self.rows.count = 0
        if not self.reserve(self.bodies.count + 1):
            self.members.count = 0
        self._start(self.bodies, self.members, dt)
        self.neighbours.update(self.bodies)
        if self.members.count == 0:
            self.forces.count = 0
        elif dt > 0.0 and self.rows.reserve(self.walls + self.neighbours.keys.count):
            self._add_pairs(self.bodies, self.neighbours, self.rows)
            self._warm_start(self.rows, self.forces)
            for _ in range(consts.SOFT_PASSES):
                self._relax(self.rows, 0, self.walls, 0.0)
                self._relax(self.rows, self.walls, self.rows.count, consts.COMPLIANCE)
            self._relax(self.rows, 0, self.walls, 0.0)
            self._keep_forces(self.rows, self.forces)
        self._drift(self.bodies, self.members, dt)

    def after_move(self) -> None:
        for i in range(self.members.count):
            slot = self.members.at[i]
            self.bodies.drift_x[slot] = self.drift_x[slot]
            self.bodies.drift_y[slot] = self.drift_y[slot]
            self.bodies.note_extras(slot)
        self.neighbours.widen_all(self.bodies)

    def _start(self, bodies: Bodies, members: IntList, dt: float) -> None:
        for i in range(members.count):
            slot = members.at[i]
            self._clear(slot)
            if bodies.flags[slot] & consts.SURFACES and self._get(slot, soft.MOBILITY) > 0.0:
                self._add_solids(bodies, slot, dt)
        self.walls = self.rows.count

    def _clear(self, slot: int) -> None:
        self.shift[2 * slot] = self.shift[2 * slot + 1] = 0.0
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
        self.candidates.start(slot, 0.0, consts.JAMB * size, True)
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
            elif not falls and not self._is_by_corner(size * ny, size * -nx):
                self._add_solid(bodies, slot, solid, nx, ny, dt)

    def _is_by_corner(self, dx: float, dy: float) -> bool:
        """There a crowd stays soft, since rigid discs would lock into an arch across a door."""
        for step in range(consts.JAMB, 0, -1):
            ahead = self._wall_goes_on(step * dx, step * dy)
            if not (ahead and self._wall_goes_on(-step * dx, -step * dy)):
                return True
        return False

    def _wall_goes_on(self, dx: float, dy: float) -> bool:
        for proxy in range(self.sweep.proxies.count):
            self.sweep.proxies.load(proxy, self.sweep.pair.b, 0.0)
            self.sweep.pair.b.shift(-dx, -dy)
            if self.sweep.pair.distance() <= consts.PROBE:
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
        put(self.rows, row, slot, bodies.count, nx, ny, self._get(slot, soft.MOBILITY), 0.0)
        self.rows.lack[row] = -(nx * dx + ny * dy)
        self.rows.weight[row] = bodies.mass[slot]
        self.rows.force[row] = 0.0

    def _add_pairs(self, bodies: Bodies, near: Neighbours, rows: Constraints) -> None:
        """Whether a pair is near cannot be predicted, so nothing branches on it."""
        count = rows.count
        groups = pair_key.LAST
        rule = 0
        for i in range(near.keys.count):
            key = near.keys.at[i]
            if pair_key.groups(key) != groups:
                groups = pair_key.groups(key)
                rule = near.matrix.rule(pair_key.first_group(key), pair_key.second_group(key))
            a = rows.a[count] = pair_key.first(key)
            b = rows.b[count] = pair_key.second(key)
            if rule & consts.SEPARATE:
                count += self._are_near(bodies, near, a, b)
        for row in range(self.walls, count):
            self._add_pair(bodies, rows, rows.a[row], rows.b[row])

    def _are_discs(self, a: int, b: int) -> bool:
        return self._get(a, soft.DISC_STEP) == self._get(b, soft.DISC_STEP) == self.neighbours.steps

    def _difference(self, a: int, b: int, field: int) -> float:
        return self._get(a, field) - self._get(b, field)

    def _sum(self, a: int, b: int, field: int) -> float:
        return self._get(a, field) + self._get(b, field)

    def _are_near(self, bodies: Bodies, near: Neighbours, a: int, b: int) -> bool:
        reach = self._sum(a, b, soft.REACH)
        if not self._are_discs(a, b):
            return near.step[a] == near.step[b] == near.steps and overlap.gap(bodies, a, b) < reach
        x = self._difference(a, b, soft.X)
        y = self._difference(a, b, soft.Y)
        reach += 0.5 * self._sum(a, b, soft.SIZE)
        return x * x + y * y < reach * reach

    def _measure(self, bodies: Bodies, a: int, b: int) -> tuple[float, float, float]:
        """Their gap, and the way apart."""
        x = self._difference(a, b, soft.X)
        y = self._difference(a, b, soft.Y)
        length = math.sqrt(x * x + y * y)
        if self._are_discs(a, b) and length > consts.EPS:
            return length - 0.5 * self._sum(a, b, soft.SIZE), x / length, y / length
        return self._measure_shapes(bodies, a, b, length)

    def _measure_shapes(
        self, bodies: Bodies, a: int, b: int, length: float
    ) -> tuple[float, float, float]:
        x, y = overlap.way_apart(bodies, a, b)
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE:
            return overlap.gap(bodies, a, b), x, y
        proxies.load_convex(bodies, self.sweep.proxies.shapes, a, 0, self.sweep.pair.a)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, b, 0, self.sweep.pair.b)
        gap = self.sweep.pair.gap()
        if length <= consts.EPS:
            return gap, x, y
        return gap, self.sweep.pair.nx, self.sweep.pair.ny

    def _add_pair(self, bodies: Bodies, rows: Constraints, a: int, b: int) -> None:
        gap, nx, ny = self._measure(bodies, a, b)
        size = min(self._get(a, soft.SIZE), self._get(b, soft.SIZE))
        mobility = self._sum(a, b, soft.MOBILITY)
        if mobility == 0.0 or (gap < -0.5 * size and self._is_heap(a, b)):
            return
        dx = self._difference(a, b, soft.DX)
        dy = self._difference(a, b, soft.DY)
        if not self._are_discs(a, b) and (bodies.gravity[a] != 0.0 or bodies.gravity[b] != 0.0):
            nx, ny = sideways(bodies, a, b)
            if nx == ny:
                return
        elif abs(nx * dy - ny * dx) < -consts.EPS * (nx * dx + ny * dy):
            nx, ny = sidestep(nx, ny)
        row = rows.count
        rows.count += 1
        put(rows, row, a, b, nx, ny, self._get(a, soft.MOBILITY), self._get(b, soft.MOBILITY))
        rows.lack[row] = parting(gap, size, dx == dy == 0.0) - (nx * dx + ny * dy)
        rows.weight[row] = 1.0 / (mobility * (1.0 + consts.COMPLIANCE))

    def _is_heap(self, a: int, b: int) -> bool:
        """A few of a body's deep overlaps are enough to ease it out of them all."""
        if max(self.depth[a], self.depth[b]) >= consts.HEAP:
            return True
        self.depth[a] = self.depth[a] + 1
        self.depth[b] = self.depth[b] + 1
        return False

    def _warm_start(self, rows: Constraints, old: Forces) -> None:
        """Most of the old pairs are still there, so the inner loop is seldom entered."""
        if not old.reserve(old.count + 1):
            return
        old.key[old.count] = pair_key.LAST
        old.force[old.count] = 0.0
        earlier = 0
        for row in range(self.walls, rows.count):
            key = pair_key.pack(rows.a[row], rows.b[row], 0, 0)
            while old.key[earlier] < key:
                earlier += 1
            known = old.key[earlier] == key
            force = rows.force[row] = old.force[old.count + (earlier - old.count) * known]
            earlier += known
            self._press(rows, row, force)

    def _relax(self, rows: Constraints, first: int, end: int, compliance: float) -> None:
        """Rows in a row share a body, and each would wait for the last. So take every eighth."""
        give = compliance / (1.0 + compliance)
        while first < end:
            last = min(first + 2 * consts.BATCH, end)
            for start in range(first, first + 8):
                for row in range(start, last, 8):
                    self._relax_row(rows, row, give)
            first = last

    def _relax_row(self, rows: Constraints, row: int, give: float) -> None:
        a = 2 * rows.a[row]
        b = 2 * rows.b[row]
        x = (self.shift[a] - self.shift[b]) * rows.normal[2 * row]
        y = (self.shift[a + 1] - self.shift[b + 1]) * rows.normal[2 * row + 1]
        force = rows.force[row]
        change = max((rows.lack[row] - (x + y)) * rows.weight[row] - give * force, -force)
        self._press(rows, row, change)
        rows.force[row] = force + change

    def _press(self, rows: Constraints, row: int, force: float) -> None:
        """All is read before anything is written, so that x and y share each instruction."""
        a = 2 * rows.a[row]
        b = 2 * rows.b[row]
        x = force * rows.normal[2 * row]
        y = force * rows.normal[2 * row + 1]
        ax = self.shift[a] + x * rows.mobility[2 * row]
        ay = self.shift[a + 1] + y * rows.mobility[2 * row]
        bx = self.shift[b] - x * rows.mobility[2 * row + 1]
        by = self.shift[b + 1] - y * rows.mobility[2 * row + 1]
        self.shift[a] = ax
        self.shift[a + 1] = ay
        self.shift[b] = bx
        self.shift[b + 1] = by

    def _keep_forces(self, rows: Constraints, forces: Forces) -> None:
        forces.count = count = 0
        if forces.reserve(rows.count):
            for row in range(self.walls, rows.count):
                forces.key[count] = pair_key.pack(rows.a[row], rows.b[row], 0, 0)
                forces.force[count] = min(rows.force[row], consts.LIMIT * consts.LIMIT)
                count += rows.force[row] > 0.0
            forces.count = count

    def _drift(self, bodies: Bodies, members: IntList, dt: float) -> None:
        for i in range(members.count):
            slot = members.at[i]
            self.drift_x[slot] = bodies.drift_x[slot]
            self.drift_y[slot] = bodies.drift_y[slot]
            x = self.shift[2 * slot]
            y = self.shift[2 * slot + 1]
            time = kinematics.own_time(bodies, slot, dt)
            if abs(x) + abs(y) > consts.EPS and time > 0.0:
                bodies.drift_x[slot] = kinematics.within_limit(self.drift_x[slot] + x / time)
                bodies.drift_y[slot] = kinematics.within_limit(self.drift_y[slot] + y / time)
                bodies.flags[slot] |= consts.EXTRAS


def put(
    rows: Constraints, row: int, a: int, b: int, nx: float, ny: float, of_a: float, of_b: float
) -> None:
    rows.a[row] = a
    rows.b[row] = b
    rows.normal[2 * row] = nx
    rows.normal[2 * row + 1] = ny
    rows.mobility[2 * row] = of_a
    rows.mobility[2 * row + 1] = of_b


def parting(gap: float, size: float, at_rest: bool) -> float:
    """How far a pair must part in this step. Across a gap, that is negative."""
    least = consts.EASE * size if at_rest else 0.0  # in a moving crowd it would jitter
    distance = min(-gap, max(-consts.RECOVERY * gap, least))
    half_slop = 0.5 * consts.SLOP * size
    return 0.0 if abs(distance - half_slop) < half_slop else distance


def sideways(bodies: Bodies, a: int, b: int) -> tuple[float, float]:
    """The way apart for two of which one falls, or none if one is above the other."""
    own = bodies.down(a if bodies.gravity[a] != 0.0 else b)
    across = max(bodies.x0[a] - bodies.x1[b], bodies.x0[b] - bodies.x1[a])
    down = max(bodies.y0[a] - bodies.y1[b], bodies.y0[b] - bodies.y1[a])
    if (across if own & consts.SWAPPED else down) >= -consts.SKIN:
        return 0.0, 0.0
    x, y = overlap.way_apart(bodies, a, b)
    x, y = axes.into(own, x, y)
    return axes.out_of(own, -1.0 if x < 0.0 else 1.0, 0.0)


def sidestep(nx: float, ny: float) -> tuple[float, float]:
    """Two that meet exactly head on would stand there for ever, so both keep to one side."""
    return 0.9992 * nx - 0.04 * ny, 0.04 * nx + 0.9992 * ny
