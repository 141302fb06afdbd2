"""Projected Gauss-Seidel for soft bodies. A few passes suffice, from the last step's forces."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion import soft
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Table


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


class Shifts(Table):
    """A row for each slot, and one more that stands for every solid."""

    def declare(self) -> None:
        self.at = self.real_column("at", 2)  # x and y side by side, for one vector register


class SoftSolver(Table):
    """A row for each constraint. Those of solids come first."""

    def __init__(self, forces: Forces) -> None:
        self.set_up()
        self.zeroed = False  # there is room for every pair of a heap, and few are used
        self.forces = forces
        self.shifts = Shifts()
        self.zero = 0.0  # clamping to a constant compiles to far more instructions
        self.walls = 0  # the rows that are of solids

    def declare(self) -> None:
        self.pair = self.int_column("pair", 2)  # the places of `a` and `b` in `shifts`
        self.record = self.real_column("record", soft.WIDTH)

    def solve(self, shifts: Shifts) -> None:
        self._warm_start(shifts, self.forces)
        for _ in range(consts.SOFT_PASSES):
            self._relax(shifts, 0, self.walls, 0.0)
            self._relax(shifts, self.walls, self.count, consts.COMPLIANCE)
        self._relax(shifts, 0, self.walls, 0.0)
        self._keep_forces(self.forces)

    def _key(self, row: int) -> int:
        """A place in `shifts` is twice a slot."""
        return pair_key.pack(self.pair[2 * row], self.pair[2 * row + 1], 0, 0) >> 1

    def _warm_start(self, shifts: Shifts, old: Forces) -> None:
        """Most of the old pairs are still there, so the inner loop is seldom entered."""
        if not old.reserve(old.count + 1):
            return
        none = old.count
        old.key[none] = pair_key.LAST
        old.force[none] = 0.0
        earlier = 0
        for row in range(self.walls, self.count):
            key = self._key(row)
            while old.key[earlier] < key:
                earlier += 1
            known = old.key[earlier] == key
            force = old.force[earlier if known else none]
            earlier += known
            self._press(shifts, row, force)
            self.record[soft.WIDTH * row + soft.FORCE] = force

    def _relax(self, shifts: Shifts, first: int, end: int, compliance: float) -> None:
        """Rows in a row share a body, and each would wait for the last. So take every eighth."""
        kept = 1.0 - compliance / (1.0 + compliance)
        zero = self.zero
        while first < end:
            last = min(first + 2 * consts.BATCH, end)
            for start in range(first, first + 8):
                for row in range(start, last, 8):
                    self._relax_row(shifts, row, kept, zero)
            first = last

    def _relax_row(self, shifts: Shifts, row: int, kept: float, zero: float) -> None:
        at = soft.WIDTH * row
        a = self.pair[2 * row]
        b = self.pair[2 * row + 1]
        x = (shifts.at[a] - shifts.at[b]) * self.record[at + soft.SENSE]
        y = (shifts.at[a + 1] - shifts.at[b + 1]) * self.record[at + soft.SENSE + 1]
        old = self.record[at + soft.FORCE]
        force = max(zero, self.record[at + soft.BIAS] + kept * old - (x + y))
        self._press(shifts, row, force - old)
        self.record[at + soft.FORCE] = force

    def _press(self, shifts: Shifts, row: int, force: float) -> None:
        """All is read before anything is written, so that x and y share each instruction."""
        at = soft.WIDTH * row
        a = self.pair[2 * row]
        b = self.pair[2 * row + 1]
        ax = shifts.at[a] + force * self.record[at + soft.PUSH_A]
        ay = shifts.at[a + 1] + force * self.record[at + soft.PUSH_A + 1]
        bx = shifts.at[b] - force * self.record[at + soft.PUSH_B]
        by = shifts.at[b + 1] - force * self.record[at + soft.PUSH_B + 1]
        shifts.at[a] = ax
        shifts.at[a + 1] = ay
        shifts.at[b] = bx
        shifts.at[b + 1] = by

    def _keep_forces(self, forces: Forces) -> None:
        forces.count = count = 0
        if forces.reserve(self.count):
            for row in range(self.walls, self.count):
                force = self.record[soft.WIDTH * row + soft.FORCE]
                forces.key[count] = self._key(row)
                forces.force[count] = min(force, consts.LIMIT * consts.LIMIT)
                count += force > 0.0
            forces.count = count
