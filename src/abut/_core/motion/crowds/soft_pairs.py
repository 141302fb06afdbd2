"""Each near pair of soft bodies asks `n . (move of a - move of b) >= -gap`, with some give."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import proxies
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.motion import overlap
from abut._core.motion.crowds import soft, soft_solver
from abut._core.motion.crowds.crowd import Crowd
from abut._core.motion.crowds.disc_gaps import DiscGaps
from abut._core.motion.crowds.soft_solver import SoftSolver
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class SoftPairs(Table):
    """A row for each slot."""

    def __init__(self, crowd: Crowd, sweep: ShapeCast) -> None:
        self.set_up()
        self.crowd = crowd
        self.index = crowd.index
        self.bodies = crowd.index.bodies
        self.sweep = sweep
        self.discs = DiscGaps()

    def declare(self) -> None:
        self.depth = self.int_column("depth")  # how many it lies deep inside

    def clear(self, first: int, end: int) -> None:
        for slot in range(first, end):
            self.depth[slot] = 0

    def add_all(self, keys: IntList, rows: SoftSolver) -> None:
        i = 0
        while i < keys.count:
            key = keys.at[i]
            rule = self.index.matrix.rule(pair_key.first_group(key), pair_key.second_group(key))
            end = self.discs.gather(self.crowd, keys, i) if rule & consts.SEPARATE else i
            if end > i:
                self._add_discs(self.discs, rows)
            elif rule & consts.SEPARATE:
                a = pair_key.first(key)
                b = pair_key.second(key)
                gap, nx, ny = self._between_shapes(self.bodies, a, b)
                if gap < self.crowd.total(a, b, soft.REACH):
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
        if overlap.gap(bodies, a, b) >= self.crowd.total(a, b, soft.REACH):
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
        return min(self.crowd.field(a, soft.RADIUS), self.crowd.field(b, soft.RADIUS))

    def _gap(self, bodies: Bodies, a: int, b: int) -> float:
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE:
            return overlap.gap(bodies, a, b)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, a, 0, self.sweep.pair.a)
        proxies.load_convex(bodies, self.sweep.proxies.shapes, b, 0, self.sweep.pair.b)
        return self.sweep.pair.gap()

    def _way_apart(self, bodies: Bodies, a: int, b: int) -> tuple[float, float]:
        """After `_gap`."""
        apart = abs(self.crowd.difference(a, b, soft.X)) + abs(self.crowd.difference(a, b, soft.Y))
        if max(bodies.kind[a], bodies.kind[b]) <= consts.CIRCLE or apart <= consts.EPS:
            return overlap.way_apart(bodies, a, b)
        return self.sweep.pair.nx, self.sweep.pair.ny

    def _counts(self, a: int, b: int, gap: float) -> bool:
        if self.crowd.total(a, b, soft.MOBILITY) <= 0.0:
            return False
        return gap >= -self._radius(a, b) or not self._is_heap(a, b)

    def _is_heap(self, a: int, b: int) -> bool:
        """A few of a body's deep overlaps are enough to ease it out of them all."""
        if max(self.depth[a], self.depth[b]) >= consts.HEAP:
            return True
        self.depth[a] = self.depth[a] + 1
        self.depth[b] = self.depth[b] + 1
        return False

    def _put_pair(
        self, rows: SoftSolver, row: int, a: int, b: int, gap: float, nx: float, ny: float
    ) -> None:
        dx = self.crowd.difference(a, b, soft.DX)
        dy = self.crowd.difference(a, b, soft.DY)
        speed = nx * dx + ny * dy
        parting = -max(gap, consts.RECOVERY * gap)
        if abs(nx * dy - ny * dx) <= -consts.EPS * speed:
            parting = settling(gap, parting, self._radius(a, b), speed == 0.0)
            walled = (self.bodies.flags[a] | self.bodies.flags[b]) & consts.SURFACES != 0
            held = speed != 0.0 or (walled and parting > 0.0)
            if held and not either_falls(self.bodies, a, b):
                # Two that are held exactly in line would stay so for ever, so they keep to a side.
                nx, ny = 0.9992 * nx - 0.04 * ny, 0.04 * nx + 0.9992 * ny
                speed *= 0.9992
        of_a = self.crowd.field(a, soft.MOBILITY)
        of_b = self.crowd.field(b, soft.MOBILITY)
        weight = 1.0 / (1.0 + consts.COMPLIANCE) / (of_a + of_b)
        soft_solver.set_goal(rows, row, nx, ny, parting - speed, weight)
        soft_solver.join(rows, row, a, b, nx, ny, of_a, of_b)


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
