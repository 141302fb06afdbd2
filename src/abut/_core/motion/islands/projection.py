"""The nearest motions that keep every contact: a quadratic program, solved for its multipliers.

Projected Gauss-Seidel passes find the contacts that press, and conjugate gradients on those make
the answer exact. A body on a slope is measured along it, so that a push neither lifts nor slows it.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.table import IntList, Table


class Unknowns(Table):
    """A row for each member. The caller sets the wanted motion, and gets the allowed one."""

    def declare(self) -> None:
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.mobility = self.real_column("mobility")  # 1 / mass
        self.trial_x = self.real_column("trial_x")  # along the search direction
        self.trial_y = self.real_column("trial_y")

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
        self.work = 0

    def declare(self) -> None:
        self.yield_x = self.real_column("yield_x")  # how its member answers a unit of force
        self.yield_y = self.real_column("yield_y")
        self.weight = self.real_column("weight")  # the force that moves the two apart by a unit
        self.force = self.real_column("force")
        self.direction = self.real_column("direction")
        # For each place in the queue of `_stop_queues`: its force, and the place that bears it.
        self.load = self.real_column("load")
        self.bearer = self.int_column("bearer")

    def solve(self, members: Members, precision: float, tolerance: float) -> bool:
        """False if no motion keeps the contacts within the tolerance. `force` then says where."""
        violation = self._violation(self.rows, self.unknowns)
        if violation <= precision:
            return True
        precision = max(precision, consts.ROUNDING * violation)  # or it could never be reached
        if not (self.reserve(self.rows.count) and self.pressed.reserve(self.rows.count)):
            return False
        self._prepare(members, self.rows, self.unknowns)
        if self.listed:
            self._stop_queues(members, self.rows, self.unknowns)
        while self.work < consts.MAX_SOLVER_WORK:
            self._relax(self.rows, self.unknowns)
            solvable = self._refine(self.rows, self.unknowns, precision)
            if not solvable or self._residual(self.rows, self.unknowns) <= precision:
                break
        return self._violation(self.rows, self.unknowns) <= tolerance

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
        for row in range(0, rows.count, 2):
            x = self.yield_x[row] - self.yield_x[row + 1]
            give = motions.along(rows, row, x, self.yield_y[row] - self.yield_y[row + 1])
            self.weight[row] = 1.0 / give if give > 0.0 else 0.0

    def _stop_queues(self, members: Members, rows: Rows, unknowns: Unknowns) -> None:
        """A first guess: along an axis, a solid bears the whole row that leans on it.

        One pass outward and one back do what takes conjugate gradients a pass for each member.
        """
        self.pressed.count = head = 0
        for row in range(0, rows.count, 2):
            if rows.other[row] == consts.NONE and rows.nx[row] * rows.ny[row] == 0.0:
                self._stop(rows, unknowns, row, consts.NONE)
        while head < self.pressed.count:
            held = self.pressed.at[head]
            row = members.first_row[rows.member[held]]
            while row != consts.NONE:
                behind = rows.nx[row] == -rows.nx[held] and rows.ny[row] == -rows.ny[held]
                if behind and rows.other[row] != consts.NONE:
                    self._stop(rows, unknowns, row ^ 1, head)
                row = rows.next[row]
            head += 1
        for i in range(self.pressed.count - 1, -1, -1):
            self.force[self.pressed.at[i] & ~1] += self.load[i]
            if self.bearer[i] != consts.NONE:
                self.load[self.bearer[i]] += self.load[i]

    def _stop(self, rows: Rows, unknowns: Unknowns, row: int, bearer: int) -> None:
        """If the member of a contact leans on it, that member alone gives way, and is queued."""
        short = lack(rows, unknowns, row)
        give = motions.along(rows, row, self.yield_x[row], self.yield_y[row])
        if short >= 0.0 and give > 0.0 and self.pressed.count < rows.count:
            m = rows.member[row]
            unknowns.x[m] += short / give * self.yield_x[row]
            unknowns.y[m] += short / give * self.yield_y[row]
            self.load[self.pressed.count] = short / give
            self.bearer[self.pressed.count] = bearer
            self.pressed.push(row)

    def _violation(self, rows: Rows, unknowns: Unknowns) -> float:
        worst = 0.0
        for row in range(0, rows.count, 2):
            short = lack(rows, unknowns, row)
            worst = max(worst, -short if rows.rule[row] & consts.BILATERAL else 0.0, short)
        return worst

    def _residual(self, rows: Rows, unknowns: Unknowns) -> float:
        """As `_violation`, but a force across a gap is wrong too: it is not the nearest motion."""
        worst = 0.0
        for row in range(0, rows.count, 2):
            short = lack(rows, unknowns, row)
            worst = max(worst, short, min(-short, self._spare(row) / max(self.weight[row], 1e-280)))
        return worst

    def _spare(self, row: int) -> float:
        """How much its force may fall."""
        return consts.FOREVER if self.rows.rule[row] & consts.BILATERAL else self.force[row]

    def _apply(self, rows: Rows, unknowns: Unknowns, row: int, force: float) -> None:
        self.force[row] += force
        for side in range(row, row + 2):
            m = rows.member[side]
            if m != consts.NONE:
                unknowns.x[m] += force * self.yield_x[side]
                unknowns.y[m] += force * self.yield_y[side]

    def _relax(self, rows: Rows, unknowns: Unknowns) -> None:
        for i in range(0, 2 * rows.count, 2):
            row = there_and_back(rows, i)
            force = max(lack(rows, unknowns, row) * self.weight[row], -self._spare(row))
            if force != 0.0:
                self._apply(rows, unknowns, row, force)
        self.pressed.count = 0
        for row in range(0, rows.count, 2):
            self.direction[row] = 0.0
            if self._spare(row) > 0.0:
                self.pressed.push(row)
        self.work += rows.count + 256

    def _refine(self, rows: Rows, unknowns: Unknowns, precision: float) -> bool:
        """Close the pressed contacts, until one would pull. False if they cannot all close."""
        before = consts.FOREVER
        for _ in range(self.pressed.count + 2):
            error = worst = 0.0
            for i in range(self.pressed.count):
                short = lack(rows, unknowns, self.pressed.at[i])
                error += short * short * self.weight[self.pressed.at[i]]
                worst = max(worst, abs(short))
            if worst <= precision:
                return True
            size, room = self._turn(rows, unknowns, error / before)
            curvature = self._curvature(rows, unknowns)
            if curvature <= consts.PARALLEL * size and room * consts.PARALLEL * size > error:
                self._blame()
                return False
            step = room if room * curvature < error else error / curvature
            for i in range(self.pressed.count):
                row = self.pressed.at[i]
                self._apply(rows, unknowns, row, max(step * self.direction[row], -self._spare(row)))
            self.work += 3 * self.pressed.count
            if step == room:
                return True
            before = error
        return True

    def _turn(self, rows: Rows, unknowns: Unknowns, kept: float) -> tuple[float, float]:
        """Take the next direction. Returns its squared size, and how far no force pulls."""
        size = 0.0
        room = consts.FOREVER
        for i in range(self.pressed.count):
            row = self.pressed.at[i]
            direction = lack(rows, unknowns, row) * self.weight[row] + kept * self.direction[row]
            self.direction[row] = direction
            size += direction * direction / self.weight[row]
            if direction * room < -self._spare(row):
                room = self._spare(row) / -direction
        return size, room

    def _curvature(self, rows: Rows, unknowns: Unknowns) -> float:
        for i in range(2 * self.pressed.count):
            m = rows.member[self.pressed.at[i >> 1] + (i & 1)]
            if m != consts.NONE:
                unknowns.trial_x[m] = unknowns.trial_y[m] = 0.0
        for i in range(2 * self.pressed.count):
            side = self.pressed.at[i >> 1] + (i & 1)
            m = rows.member[side]
            if m != consts.NONE:
                unknowns.trial_x[m] += self.direction[side & ~1] * self.yield_x[side]
                unknowns.trial_y[m] += self.direction[side & ~1] * self.yield_y[side]
        curvature = 0.0
        for i in range(2 * self.pressed.count):
            side = self.pressed.at[i >> 1] + (i & 1)
            m = rows.member[side]
            if m != consts.NONE:
                moved = motions.along(rows, side, unknowns.trial_x[m], unknowns.trial_y[m])
                curvature += self.direction[side & ~1] * moved
        return curvature

    def _blame(self) -> None:
        """Forces along a direction that moves nothing only squeeze: those are the ones at fault."""
        for i in range(self.pressed.count):
            self.force[self.pressed.at[i]] = self.direction[self.pressed.at[i]]


def there_and_back(rows: Rows, i: int) -> int:
    """A pass goes forward and back, so that a force runs down a chain in either order."""
    return i if i < rows.count else 2 * rows.count - 2 - i


def lack(rows: Rows, unknowns: Unknowns, row: int) -> float:
    x = unknowns.x[rows.member[row]]
    y = unknowns.y[rows.member[row]]
    if rows.other[row] != consts.NONE:
        x -= unknowns.x[rows.other[row]]
        y -= unknowns.y[rows.other[row]]
    return rows.bias[row] - rows.nx[row] * x - rows.ny[row] * y
