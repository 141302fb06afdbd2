"""Keeping two members in contact while they slide round each other.

A round takes them along a tangent, which opens a gap. Those that press then close it, or the
contact would end and begin again in every step.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions
from abut._core.motion.islands.correction import Correction
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.projection import Unknowns
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Arcs:
    def __init__(self, correction: Correction) -> None:
        self.correction = correction
        self.contacts: Finder = correction.contacts
        self.island = correction.island
        self.bodies = correction.bodies
        self.members = correction.members
        self.shifts: Unknowns = correction.shifts

    def follow(self, roll: IntList, span: float) -> None:
        self.correction.projection.work = consts.MAX_SOLVER_WORK - 2 * consts.EASY_SOLVE
        for _ in range(3):
            widest = self._widest_gap(self.members, self.island.rows, span)
            if widest <= 0.5 * consts.EPS or not self.shifts.reserve(self.members.count):
                return
            self._hold_contacts(self.members, self.island.rows, roll, span)
            solved = self.correction.solve(False, 10.0 * consts.CREEP)
            if not solved or self.shifts.largest(roll) > consts.SQUIRT * widest:
                return
            if self._outruns(self.members, roll, span):
                return
            for i in range(roll.count):
                self.correction.paths.bend(
                    roll.at[i], self.shifts.x[roll.at[i]], self.shifts.y[roll.at[i]]
                )

    def _outruns(self, members: Members, roll: IntList, span: float) -> bool:
        """Whether a shift is what takes a member farther than it wants to go."""
        for i in range(roll.count):
            m = roll.at[i]
            most = squared(motions.own_x(members, m), motions.own_y(members, m))
            at_first = squared(
                self.correction.mover.turns.vx[m], self.correction.mover.turns.vy[m]
            )  # before any impulse
            most = max(most, at_first * members.dt[m] * members.dt[m])
            x = members.dx[m] + self.shifts.x[m] / span
            y = members.dy[m] + self.shifts.y[m] / span
            most *= 1.0 + consts.CREEP
            if squared(members.dx[m], members.dy[m]) <= most < squared(x, y) and most > 0.0:
                return True
        return False

    def _widest_gap(self, members: Members, rows: Rows, span: float) -> float:
        widest = 0.0
        for row in range(rows.count):
            if rows.other[row] != consts.NONE and may_curve(self.bodies, rows, row):
                gap = self._open_gap(members, rows, row)
                if gap + consts.EPS < urge(members, rows, row) * span:
                    widest = max(widest, gap)
        return widest

    def _open_gap(self, members: Members, rows: Rows, row: int) -> float:
        """FOREVER if the two were parting, or have gone far. Leaves the normal in `pair`."""
        slot = members.slot[rows.member[row]]
        if rows.slot[row] == consts.NONE or motions.slack(members, rows, row) > consts.EPS:
            return consts.FOREVER
        self.contacts.load_row(row)
        gap = max(self.contacts.pair.gap(), 0.0)
        near = gap <= consts.SHALLOW * min(self.bodies.w[slot], self.bodies.h[slot]) + consts.SKIN
        return gap if near else consts.FOREVER

    def _hold_contacts(self, members: Members, rows: Rows, roll: IntList, span: float) -> None:
        """Only a member that presses on another may shift, and it stays on the solids around."""
        self.correction.rows.count = 0
        for i in range(roll.count):
            m = roll.at[i]
            self.shifts.x[m] = self.shifts.y[m] = self.shifts.mobility[m] = 0.0
            first = self.correction.rows.count
            row = members.first_row[m]
            while row != consts.NONE:
                self._hold_contact(members, rows, row, span)
                row = rows.next[row]
            if self.shifts.mobility[m] == 0.0:
                self.correction.rows.count = first
            elif self.contacts.gather(m):
                self.correction.add_solids(m, 0.0, 0.0)

    def _hold_contact(self, members: Members, rows: Rows, row: int, span: float) -> None:
        m = rows.member[row]
        gap = self._open_gap(members, rows, row)
        presses = gap + consts.EPS < urge(members, rows, row) * span
        if presses and rows.other[row] != consts.NONE:
            self.shifts.mobility[m] = 1.0
        if presses or (gap <= consts.EPS and rows.other[row] == consts.NONE):
            self.correction.constrain(
                m, rows.other[row], -self.contacts.pair.nx, -self.contacts.pair.ny, gap
            )


def may_curve(bodies: Bodies, rows: Rows, row: int) -> bool:
    """Of a contact between members. Two boxes meet on a flat face."""
    return bodies.kind[rows.slot[row]] | bodies.kind[rows.slot[row ^ 1]] != consts.BOX


def urge(members: Members, rows: Rows, row: int) -> float:
    """How much of its own motion a contact takes from a member, or how fast it is pushed at it."""
    m = rows.member[row]
    x = members.dx[m] - motions.own_x(members, m)
    lost = motions.along(rows, row, x, members.dy[m] - motions.own_y(members, m))
    return max(lost, -motions.along(rows, row, members.base_x[m], members.base_y[m]))


def squared(x: float, y: float) -> float:
    return x * x + y * y
