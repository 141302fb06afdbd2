"""Keeping members in contact while they slide round each other, or over a crest together.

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
from abut._core.storage.table import IntList, Table


class Arcs(Table):
    """A row for each member."""

    def __init__(self, correction: Correction) -> None:
        self.set_up()
        self.correction = correction
        self.contacts: Finder = correction.contacts
        self.island = correction.island
        self.bodies = correction.bodies
        self.members = correction.members
        self.shifts: Unknowns = correction.shifts

    def declare(self) -> None:
        self.dx = self.real_column("dx")  # its motion in the round, with the shifts so far
        self.dy = self.real_column("dy")

    def follow(self, roll: IntList, span: float) -> None:
        self.correction.projection.work = consts.MAX_SOLVER_WORK - 2 * consts.EASY_SOLVE
        for attempt in range(3):
            widest = self._widest_gap(self.members, self.island.rows, span)
            if widest <= 0.5 * consts.EPS or not (attempt or self._start(self.members, roll)):
                return
            self._hold_contacts(self.correction.rows, roll, span)
            solved = self.correction.solve(10.0 * consts.CREEP)
            if not solved or self.shifts.largest(roll) > consts.SQUIRT * widest:
                return
            if self._outruns(self.members, roll, span):
                return
            for i in range(roll.count):
                m = roll.at[i]
                self.correction.paths.bend(m, self.shifts.x[m], self.shifts.y[m])
                self.dx[m] += self.shifts.x[m] / span
                self.dy[m] += self.shifts.y[m] / span

    def _start(self, members: Members, roll: IntList) -> bool:
        if not (self.reserve(members.count) and self.shifts.reserve(members.count)):
            return False
        for i in range(roll.count):
            self.dx[roll.at[i]] = members.dx[roll.at[i]]
            self.dy[roll.at[i]] = members.dy[roll.at[i]]
        return True

    def _outruns(self, members: Members, roll: IntList, span: float) -> bool:
        """Whether a shift is what takes a member farther than it wants to go."""
        for i in range(roll.count):
            m = roll.at[i]
            most = squared(motions.own_x(members, m), motions.own_y(members, m))
            vx = self.correction.mover.turns.vx[m]  # before any impulse
            at_first = squared(vx, self.correction.mover.turns.vy[m])
            most = max(most, at_first * members.dt[m] * members.dt[m])
            x = self.dx[m] + self.shifts.x[m] / span
            y = self.dy[m] + self.shifts.y[m] / span
            most *= 1.0 + consts.CREEP
            if squared(members.dx[m], members.dy[m]) <= most < squared(x, y) and most > 0.0:
                return True
        return False

    def _widest_gap(self, members: Members, rows: Rows, span: float) -> float:
        widest = 0.0
        for row in range(rows.count):
            if not may_curve(self.bodies, members, rows, row):
                continue
            if motions.slack(members, rows, row) <= consts.EPS:
                if rows.other[row] == consts.NONE:
                    self._cross_seam(self.correction.rows, rows, row)
                self.contacts.load_row(row)
                gap = self.contacts.pair.gap()
                if self._presses(members, rows, row, max(gap, 0.0), span):
                    widest = max(widest, gap)
        return widest

    def _cross_seam(self, near: Rows, rows: Rows, floor: int) -> None:
        """Take for the floor the nearest piece that faces much the same way."""
        least = consts.FOREVER
        near.count = 0
        if self.contacts.gather(rows.member[floor]):
            self.correction.add_solids(rows.member[floor], 0.0, 0.0)
        for i in range(0, near.count, 2):
            if -near.bias[i] < least and motions.along(rows, floor, near.nx[i], near.ny[i]) > 0.9:
                least = -near.bias[i]
                rows.proxy[floor] = near.proxy[i]

    def _presses(self, members: Members, rows: Rows, row: int, gap: float, span: float) -> bool:
        """Whether a member would close a gap that the round has opened, and has not gone far."""
        m = rows.member[row]
        slot = members.slot[m]
        near = gap <= consts.SHALLOW * min(self.bodies.w[slot], self.bodies.h[slot]) + consts.SKIN
        closed = motions.slack(members, rows, row) <= consts.EPS
        weighs = row == members.floor[m]
        # A shift past the end of a flat floor would leave it in the air.
        at_end = members.tried[m] & (consts.LEAVES | consts.CURVED) == consts.LEAVES
        urged = gap + consts.EPS < urge(members, rows, row) * span and not at_end
        return near and closed and (weighs or urged)

    def _hold_contacts(self, held: Rows, roll: IntList, span: float) -> None:
        """Only one that presses on another or on a curve may shift. It keeps to the solids."""
        held.count = 0
        self.correction.add_pairs(False)
        for i in range(roll.count):
            m = roll.at[i]
            self.shifts.x[m] = self.shifts.y[m] = 0.0
            self.shifts.mobility[m] = 1.0 if self.members.tried[m] & consts.CURVED else 0.0
        for i in range(0, held.count, 2):
            row = self.island.links.row[held.link[i]]
            if row != consts.NONE and held.other[i] != consts.NONE:
                self._hold_pair(self.island.rows, held, i, row, span)
        for i in range(roll.count):
            first = held.count
            if self.shifts.mobility[roll.at[i]] > 0.0 and self.contacts.gather(roll.at[i]):
                self.correction.add_solids(roll.at[i], 0.0, 0.0)
            for solid in range(first, held.count, 2):
                self._hold_solid(self.members, self.island.rows, held, solid, span)

    def _hold_pair(self, rows: Rows, held: Rows, i: int, contact: int, span: float) -> None:
        for row in range(contact, contact + 2):
            if self._presses(self.members, rows, row, -held.bias[i], span):
                self.shifts.mobility[rows.member[row]] = 1.0
                held.rule[i] = consts.BILATERAL

    def _hold_solid(self, members: Members, rows: Rows, held: Rows, i: int, span: float) -> None:
        gap = -held.bias[i]
        row = members.first_row[held.member[i]]
        while row != consts.NONE:
            if rows.proxy[row] == held.proxy[i]:
                touches = max(gap, motions.slack(members, rows, row)) <= consts.EPS
                if touches or self._presses(members, rows, row, gap, span):
                    held.rule[i] = consts.BILATERAL
            row = rows.next[row]


def may_curve(bodies: Bodies, members: Members, rows: Rows, row: int) -> bool:
    """Two boxes meet on a flat face. Of the solids, only a floor is kept to."""
    m = rows.member[row]
    if rows.other[row] == consts.NONE:
        is_floor = m != consts.NONE and row == members.floor[m]
        return is_floor and members.tried[m] & consts.CURVED != 0
    return bodies.kind[rows.slot[row]] | bodies.kind[rows.slot[row ^ 1]] != consts.BOX


def urge(members: Members, rows: Rows, row: int) -> float:
    """How much of its own motion a contact takes from a member, or how fast it is pushed at it."""
    m = rows.member[row]
    x = members.dx[m] - motions.own_x(members, m)
    lost = motions.along(rows, row, x, members.dy[m] - motions.own_y(members, m))
    return max(lost, -motions.along(rows, row, members.base_x[m], members.base_y[m]))


def squared(x: float, y: float) -> float:
    return x * x + y * y
