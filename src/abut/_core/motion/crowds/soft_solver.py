"""Projected Gauss-Seidel for soft bodies. A few passes suffice, from the last step's forces."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.crowds import soft
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Table


class Forces(Table):
    """The pairs that were near each other in the last step, in the order of their keys."""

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

    def clear(self, first: int, end: int) -> None:
        for place in range(2 * first, 2 * end):
            self.at[place] = 0.0


class SoftSolver(Table):
    """A row for each constraint. Those of solids come first."""

    def __init__(self, forces: Forces) -> None:
        self.set_up()
        self.zeroed = False  # there is room for every pair of a heap, and few are used
        self.forces = forces
        self.shifts = Shifts()
        self.zero = 0.0  # clamping to a constant compiles to far more instructions
        self.x = self.y = 0.0
        self.walls = 0  # the rows that are of solids

    def declare(self) -> None:
        self.key = self.long_column("key")
        self.pair = self.int_column("pair", 2)  # the places of `a` and `b` in `shifts`
        self.record = self.real_column("record", soft.WIDTH)

    def solve(self, shifts: Shifts) -> None:
        self._warm_start(shifts, self.forces)
        for _ in range(consts.SOFT_PASSES):
            self._relax(shifts, 0, self.walls, 0.0)
            self._relax(shifts, self.walls, self.count, consts.COMPLIANCE)
        self._take_back_walls(shifts)
        self._keep_forces(self.forces)

    def _take_back_walls(self, shifts: Shifts) -> None:
        """The mover stops a body itself. One turned aside here would overshoot a corner."""
        for row in range(self.walls):
            ax, ay, bx, by = self._shifts_of(shifts, row)
            self._press(shifts, row, -self.record[soft.WIDTH * row + soft.FORCE], ax, ay, bx, by)

    def _warm_start(self, shifts: Shifts, old: Forces) -> None:
        """Nearly all of the old pairs are still there, so the branches are predicted."""
        if not old.reserve(old.count + 1):
            return
        old.key[old.count] = pair_key.LAST
        earlier = 0
        for row in range(self.walls, self.count):
            key = self.key[row]
            while old.key[earlier] < key:
                earlier += 1
            force = 0.0
            if old.key[earlier] == key:
                force = old.force[earlier]
                earlier += 1
                ax, ay, bx, by = self._shifts_of(shifts, row)
                self._press(shifts, row, force, ax, ay, bx, by)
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
        ax, ay, bx, by = self._shifts_of(shifts, row)
        x = (ax - bx) * self.record[at + soft.SENSE]
        y = (ay - by) * self.record[at + soft.SENSE + 1]
        self.x, self.y = x, y  # gcc only has x and y share instructions if both are stored
        old = self.record[at + soft.FORCE]
        force = max(zero, self.record[at + soft.BIAS] + kept * old - (x + y))
        self._press(shifts, row, force - old, ax, ay, bx, by)
        self.record[at + soft.FORCE] = force

    def _press(
        self, shifts: Shifts, row: int, force: float, ax: float, ay: float, bx: float, by: float
    ) -> None:
        """Add a force to the shifts that a pair has. All is read before anything is written."""
        at = soft.WIDTH * row
        a = self.pair[2 * row]
        b = self.pair[2 * row + 1]
        ax += force * self.record[at + soft.PUSH_A]
        ay += force * self.record[at + soft.PUSH_A + 1]
        bx -= force * self.record[at + soft.PUSH_B]
        by -= force * self.record[at + soft.PUSH_B + 1]
        shifts.at[a], shifts.at[a + 1], shifts.at[b], shifts.at[b + 1] = ax, ay, bx, by

    def _shifts_of(self, shifts: Shifts, row: int) -> tuple[float, float, float, float]:
        a = self.pair[2 * row]
        b = self.pair[2 * row + 1]
        return shifts.at[a], shifts.at[a + 1], shifts.at[b], shifts.at[b + 1]

    def _keep_forces(self, forces: Forces) -> None:
        walls = self.walls
        forces.count = self.count - walls if forces.reserve(self.count) else 0
        for i in range(forces.count):
            force = self.record[soft.WIDTH * (walls + i) + soft.FORCE]
            forces.key[i] = self.key[walls + i]
            forces.force[i] = min(force, consts.LIMIT * consts.LIMIT)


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
