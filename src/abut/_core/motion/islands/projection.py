"""The nearest motions that keep every contact: a quadratic program, solved exactly.

This is Goldfarb and Idnani's dual method. It closes one broken contact at a time, and keeps closed
those that press, unless they would have to pull. Iterative methods never finish on the arches of a
heap. A body on a slope is measured along it, so that a push neither lifts nor slows it.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion.islands import motions
from abut._core.motion.islands.cholesky import Cholesky
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.table import IntList, Table


class Unknowns(Table):
    """A row for each member. The caller sets the wanted motion, and gets the allowed one."""

    def declare(self) -> None:
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.mobility = self.real_column("mobility")  # 1 / mass

    def largest(self, members: IntList) -> float:
        """On either axis."""
        most = 0.0
        for i in range(members.count):
            m = members.at[i]
            most = max(most, abs(self.x[m]), abs(self.y[m]))
        return most


class Projection(Table):
    """A row for each of `Rows`."""

    def __init__(self, rows: Rows, listed: bool) -> None:
        self.set_up()
        self.rows = rows
        self.listed = listed  # whether each member has a list of its rows
        self.unknowns = Unknowns()
        self.pressed = IntList()
        self.factor = Cholesky()  # of how a force at each of those opens each other
        self.work = 0
        self.closed = 0  # contacts, in the last pass

    def declare(self) -> None:
        self.yield_x = self.real_column("yield_x")  # how its member answers a unit of force
        self.yield_y = self.real_column("yield_y")
        self.force = self.real_column("force")

    def solve(self, members: Members, precision: float, tolerance: float) -> bool:
        """False if no motion keeps the contacts within the tolerance. `force` then says where."""
        worst = self._violation(self.rows, self.unknowns)
        if worst <= precision:
            return True
        precision = max(precision, consts.ROUNDING * worst)  # or it could never be reached
        if not (self.reserve(self.rows.count) and self.pressed.reserve(self.rows.count)):
            return False
        self._prepare(members, self.rows, self.unknowns)
        if self.listed and self._stops_queues(members, self.rows, self.unknowns, precision):
            return True
        self.pressed.count = self.factor.count = 0
        self.closed = 1
        while worst > precision and self.closed:
            if not self._close_all(self.rows, precision, tolerance):
                return False
            self._refine(self.rows, self.unknowns, self.factor)
            worst = self._violation(self.rows, self.unknowns)
        return worst <= tolerance

    def culprit(self) -> int:
        """After a solve that failed: the row of the solid that works hardest against the rest."""
        culprit = consts.NONE
        most = -consts.FOREVER
        for row in range(0, min(self.rows.count, self.capacity), 2):
            work = self.force[row] * self.rows.bias[row]
            if self.rows.other[row] == consts.NONE and work > most:
                most = work
                culprit = row
        return culprit

    def _prepare(self, members: Members, rows: Rows, unknowns: Unknowns) -> None:
        for row in range(rows.count):
            m = rows.member[row]
            self.yield_x[row] = self.yield_y[row] = self.force[row] = 0.0
            if m != consts.NONE:
                x = unknowns.mobility[m] * motions.along(rows, row, 1.0, members.gradient[m])
                self.yield_x[row] = x
                self.yield_y[row] = members.gradient[m] * x + unknowns.mobility[m] * rows.ny[row]

    def _stops_queues(
        self, members: Members, rows: Rows, unknowns: Unknowns, precision: float
    ) -> bool:
        """Often all that happens is that solids stop the rows that lean on them along an axis."""
        self.pressed.count = head = 0
        for row in range(0, rows.count, 2):
            if rows.other[row] == consts.NONE and rows.nx[row] * rows.ny[row] == 0.0:
                self._stop(rows, unknowns, row)
        while head < self.pressed.count:
            held = self.pressed.at[head]
            row = members.first_row[rows.member[held]]
            while row != consts.NONE:
                behind = rows.nx[row] == -rows.nx[held] and rows.ny[row] == -rows.ny[held]
                if behind and rows.other[row] != consts.NONE:
                    self._stop(rows, unknowns, row ^ 1)
                row = rows.next[row]
            head += 1
        if max(self._widest_gap(rows, unknowns), self._violation(rows, unknowns)) <= precision:
            return True
        for i in range(self.pressed.count):
            self._yield_to(rows, unknowns, self.pressed.at[i], -self.force[self.pressed.at[i]])
            self.force[self.pressed.at[i]] = 0.0
        return False

    def _stop(self, rows: Rows, unknowns: Unknowns, row: int) -> None:
        """If the member of a contact leans on it, that member alone gives way, and is queued."""
        short = lack(rows, unknowns, row)
        give = motions.along(rows, row, self.yield_x[row], self.yield_y[row])
        if short >= 0.0 and give > 0.0 and self.pressed.count < rows.count:
            self._yield_to(rows, unknowns, row, short / give)
            self.force[row] += short / give
            self.pressed.push(row)

    def _violation(self, rows: Rows, unknowns: Unknowns) -> float:
        worst = 0.0
        for row in range(0, rows.count, 2):
            worst = max(worst, breach(rows, unknowns, row))
        return worst

    def _widest_gap(self, rows: Rows, unknowns: Unknowns) -> float:
        """Or overlap, at a contact that presses."""
        widest = 0.0
        for i in range(self.pressed.count):
            widest = max(widest, abs(lack(rows, unknowns, self.pressed.at[i])))
        return widest

    def _yield_to(self, rows: Rows, unknowns: Unknowns, side: int, force: float) -> None:
        m = rows.member[side]
        if m != consts.NONE:
            unknowns.x[m] += force * self.yield_x[side]
            unknowns.y[m] += force * self.yield_y[side]

    def _apply(self, row: int, force: float) -> None:
        self.force[row] += force
        self._yield_to(self.rows, self.unknowns, row, force)
        self._yield_to(self.rows, self.unknowns, row + 1, force)

    def _apply_solution(self, factor: Cholesky, scale: float) -> None:
        for i in range(self.pressed.count):
            if factor.x[i] != 0.0:
                self._apply(self.pressed.at[i], scale * factor.x[i])

    def _close_all(self, rows: Rows, precision: float, tolerance: float) -> bool:
        self.closed = 0
        self.work += rows.count >> 2
        for row in range(0, rows.count, 2):
            if self.force[row] == 0.0 and breach(rows, self.unknowns, row) > precision:
                if not self._close(rows, self.factor, row, tolerance):
                    return False
        return True

    def _close(self, rows: Rows, factor: Cholesky, row: int, tolerance: float) -> bool:
        """Raise the force on a contact, and let go of each other whose force falls to nothing."""
        sign = math.copysign(1.0, lack(rows, self.unknowns, row))
        while self.work < consts.MAX_SOLVER_WORK and factor.make_room():
            give = self._give(rows, factor, row)
            short = abs(lack(rows, self.unknowns, row))
            if give == 0.0 and short <= tolerance and self.force[row] == 0.0:
                return True  # the others hold it already, but for rounding
            step, loosest = self._step(rows, factor, sign, short / give if give else consts.FOREVER)
            if step == consts.FOREVER:
                self._blame(factor, row)
                return False
            self._apply(row, sign * step)
            self._apply_solution(factor, -sign * step)
            if loosest == consts.NONE:
                factor.append(give)
                self.pressed.push(row)
                self.closed += 1
                return True
            self._let_go(self.pressed, loosest)
        return False

    def _give(self, rows: Rows, factor: Cholesky, row: int) -> float:
        """How far a unit of force opens a contact. The solution is what that takes off the rest."""
        for i in range(self.pressed.count):
            factor.x[i] = self._coupling(rows, row, self.pressed.at[i])
        held, entries = factor.solve()
        self.work += 16 + 2 * self.pressed.count + (entries >> 3)
        free = self._coupling(rows, row, row)
        return free - held if free - held > consts.ROUNDING * free else 0.0

    def _coupling(self, rows: Rows, row: int, other: int) -> float:
        """How far a unit of force on one contact opens another, if nothing else holds them."""
        total = 0.0
        for side in range(row, row + 2):
            if rows.member[side] == rows.member[other]:
                total += motions.along(rows, other, self.yield_x[side], self.yield_y[side])
            elif rows.member[side] == rows.other[other]:
                total -= motions.along(rows, other, self.yield_x[side], self.yield_y[side])
        return total

    def _step(self, rows: Rows, factor: Cholesky, sign: float, step: float) -> tuple[float, int]:
        """As much of a step as no contact pulls, and the place of the one that would, or NONE."""
        loosest = consts.NONE
        for i in range(self.pressed.count):
            rate = sign * factor.x[i]
            row = self.pressed.at[i]
            falls = rate > consts.CREEP and not rows.rule[row] & consts.BILATERAL
            if falls and self.force[row] / rate < step:
                step = max(self.force[row] / rate, 0.0)
                loosest = i
        return step, loosest

    def _let_go(self, pressed: IntList, place: int) -> None:
        self.force[pressed.at[place]] = 0.0
        self.factor.remove(place)
        pressed.count -= 1
        for i in range(place, pressed.count):
            pressed.at[i] = pressed.at[i + 1]

    def _blame(self, factor: Cholesky, row: int) -> None:
        """Forces that move nothing only squeeze: those are the ones at fault."""
        self.force[row] = 1.0
        for i in range(self.pressed.count):
            self.force[self.pressed.at[i]] = -factor.x[i]

    def _refine(self, rows: Rows, unknowns: Unknowns, factor: Cholesky) -> None:
        """Take out the rounding that wedges and unequal masses magnify."""
        if factor.make_room():
            for i in range(self.pressed.count):
                factor.x[i] = lack(rows, unknowns, self.pressed.at[i])
            factor.solve()
            self._apply_solution(factor, 1.0)


def breach(rows: Rows, unknowns: Unknowns, row: int) -> float:
    short = lack(rows, unknowns, row)
    return abs(short) if rows.rule[row] & consts.BILATERAL else short


def lack(rows: Rows, unknowns: Unknowns, row: int) -> float:
    x = unknowns.x[rows.member[row]]
    y = unknowns.y[rows.member[row]]
    if rows.other[row] != consts.NONE:
        x -= unknowns.x[rows.other[row]]
        y -= unknowns.y[rows.other[row]]
    return rows.bias[row] - rows.nx[row] * x - rows.ny[row] * y
