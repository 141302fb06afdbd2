"""The motions of an island's members in one round, in three stages of falling strength.

1. Solids and carries move whatever is in their way. If nothing can give way, a body is crushed.
2. Pushers add their own motion, and share it by mass with what they press on.
3. That base motion keeps every contact, so it puts a moving plane between each two members. Each
   then takes the motion that it wants as far as those planes, or a neighbour's retreat, allow.

The last stage can always fall back on the base, so an unfinished solve loses motion and no more.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion.islands import motions, weight
from abut._core.motion.islands.jam import Jam
from abut._core.motion.islands.projection import Projection, Unknowns
from abut._core.motion.islands.state import Island, Members, Rows
from abut._core.motion.plane_solver import PlaneSolver
from abut._core.storage.table import IntList


class Solver:
    def __init__(self, island: Island) -> None:
        self.island = island
        self.members = island.members
        self.rows = island.rows
        self.projection = Projection(island.rows, True)
        self.unknowns: Unknowns = self.projection.unknowns
        self.jam = Jam(island, self.unknowns)
        self.planes = PlaneSolver()
        self.order = IntList()  # supports before their riders
        self.queue = IntList()
        self.precision = 0.0  # rounding, at the speeds of this round
        self.force_work = self.push_work = self.carry_work = 0  # in this step
        self.culprit = consts.NONE  # the row of the solid that crushes

    def solve(self) -> bool:
        """Set each member's motion. False if there is none, because of `culprit`."""
        self.culprit = consts.NONE
        if not self.unknowns.reserve(self.members.count):
            return False
        self._sort_by_support(self.members, self.rows)
        for attempt in range(consts.MAX_CARRIES):
            if not self._force(self.members, self.rows, self.unknowns, attempt > 0):
                return False
            if self.rows.rules & consts.PUSH:
                self._push(self.members, self.rows, self.unknowns)
            self._add_own_motion(self.members, self.rows)
            if self.carry_work > consts.CARRY_BUDGET:
                break
            if not self._is_carry_held_back(self.members, self.rows):
                break
        return True

    def _sort_by_support(self, members: Members, rows: Rows) -> None:
        self.order.count = 0
        for i in range(self.island.roll.count):
            members.mark[self.island.roll.at[i]] = 0
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            self.queue.count = 0
            while m != consts.NONE and not members.mark[m]:
                members.mark[m] = 1
                self.queue.push(m)
                m = support_of(members, rows, m)
            for j in range(self.queue.count - 1, -1, -1):
                self.order.push(self.queue.at[j])

    # Solids and carries

    def _force(self, members: Members, rows: Rows, unknowns: Unknowns, walked: bool) -> bool:
        """With `walked`, riders are carried by all that their supports did in the last attempt."""
        fastest = 0.0
        for i in range(self.order.count):
            m = self.order.at[i]
            x, y = self._carry(members, rows, m, walked)
            members.base_x[m] = unknowns.x[m] = x
            members.base_y[m] = unknowns.y[m] = y
            unknowns.mobility[m] = 1.0
            fastest = max(fastest, abs(x) + abs(y))
        for row in range(0, rows.count, 2):
            fastest = max(fastest, abs(rows.ux[row]) + abs(rows.uy[row]))
        self.precision = consts.ROUNDING * fastest
        if fastest > 0.0 and not self._gives_way(members, rows, unknowns, fastest, walked):
            if is_squeezed(rows):
                self.culprit = self.projection.culprit()
                return False
            for i in range(self.order.count):
                unknowns.x[self.order.at[i]] = unknowns.y[self.order.at[i]] = 0.0
        self._adopt(members, rows, unknowns)
        return True

    def _gives_way(
        self, members: Members, rows: Rows, unknowns: Unknowns, fastest: float, walked: bool
    ) -> bool:
        """By the nearest motions, or as a jam. Once the step's work is done, that comes first."""
        squeezed = is_squeezed(rows)
        limit = consts.SQUIRT * fastest
        if squeezed:
            limit *= math.sqrt(self.order.count)  # rather than be crushed, all may drive one
        if self._gives_way_on_floors(members, rows, unknowns, limit):
            return True
        if self.force_work > consts.MAX_SOLVER_WORK:
            if self._slides(members, unknowns, limit):
                return True
            self._back_to_base(members, unknowns)
        self._pass_on(members, rows, unknowns)
        self.projection.work = start = consts.MAX_SOLVER_WORK - self._budget(squeezed)
        solved = self.projection.solve(members, self.precision, self._tolerance())
        self.force_work += self.projection.work - start
        self.carry_work += (self.projection.work - start) * walked
        if solved and unknowns.largest(self.order) <= limit:
            return True
        return self._slides(members, unknowns, limit)

    def _gives_way_on_floors(
        self, members: Members, rows: Rows, unknowns: Unknowns, limit: float
    ) -> bool:
        """Only worth a quick try, since a body is sooner lifted than crushed."""
        if not weight.tie(self.island, members, rows):
            return False
        self._pass_on(members, rows, unknowns)
        self.projection.work = consts.MAX_SOLVER_WORK - consts.EASY_SOLVE
        solved = self.projection.solve(members, self.precision, self._tolerance())
        weight.untie(rows)
        if solved and unknowns.largest(self.order) <= limit:
            return True
        self._back_to_base(members, unknowns)
        return False

    def _budget(self, squeezed: bool) -> int:
        """For what is forced. If that is only riders being carried, a failure crushes nothing."""
        if squeezed:
            return max(consts.CRUSH_BUDGET - self.force_work, consts.MAX_SOLVER_WORK)
        return max(consts.SOLVE_BUDGET - self.force_work, consts.EASY_SOLVE)

    def _slides(self, members: Members, unknowns: Unknowns, limit: float) -> bool:
        self._back_to_base(members, unknowns)
        slid = self.jam.slide(0.01 * self._tolerance(), True)
        return slid and unknowns.largest(self.order) <= limit

    def _back_to_base(self, members: Members, unknowns: Unknowns) -> None:
        for i in range(self.order.count):
            m = self.order.at[i]
            unknowns.x[m] = members.base_x[m]
            unknowns.y[m] = members.base_y[m]

    def _carry(self, members: Members, rows: Rows, m: int, walked: bool) -> tuple[float, float]:
        floor = members.floor[m]
        if floor == consts.NONE:
            return 0.0, 0.0
        x = rows.ux[floor]
        y = rows.uy[floor]
        support = rows.other[floor]
        if support != consts.NONE:
            x = members.dx[support] if walked else self.unknowns.x[support]
            y = self.unknowns.y[support]
            if walked and members.floor[support] != consts.NONE:
                y = min(y, members.dy[support])  # it is lifted, but it comes down by itself
        return x + members.belt[m], y + members.belt[m] * members.gradient[m]

    def _pass_on(self, members: Members, rows: Rows, unknowns: Unknowns) -> None:
        """Shock propagation: what is forced moves what stands in its way, at its whole speed."""
        self._queue_all(members)
        for row in range(0, rows.count, 2):
            if rows.other[row] == consts.NONE and rows.bias[row] > 0.0:
                self._shove(members, rows, unknowns, row, rows.bias[row])
        head = 0
        while head < self.queue.count:
            m = self._dequeue(members, head)
            head += 1
            row = members.first_row[m]
            while row != consts.NONE and members.visits[m] <= consts.MAX_VISITS:
                other = rows.other[row]
                speed = motions.along(rows, row ^ 1, unknowns.x[m], unknowns.y[m]) + rows.bias[row]
                if other != consts.NONE and speed > 0.0:
                    if motions.along(rows, row ^ 1, unknowns.x[other], unknowns.y[other]) >= 0.0:
                        self._shove(members, rows, unknowns, row ^ 1, speed)
                row = rows.next[row]

    def _shove(
        self, members: Members, rows: Rows, unknowns: Unknowns, row: int, speed: float
    ) -> None:
        m = rows.member[row]
        lack = speed - motions.along(rows, row, unknowns.x[m], unknowns.y[m])
        if lack > self.precision:
            across = motions.along(rows, row, 1.0, members.gradient[m])
            force = lack / (across * across + rows.ny[row] * rows.ny[row])
            unknowns.x[m] += force * across
            unknowns.y[m] += force * (across * members.gradient[m] + rows.ny[row])
            self._enqueue(members, m)

    def _tolerance(self) -> float:
        return max(0.25 * consts.EPS / (1.0 - self.island.time), self.precision)

    def _adopt(self, members: Members, rows: Rows, unknowns: Unknowns) -> None:
        """Take the solution as the base, and put each contact's plane midway between its two."""
        for i in range(self.order.count):
            m = self.order.at[i]
            members.base_x[m] = members.dx[m] = tidy(unknowns.x[m], self.precision)
            members.base_y[m] = members.dy[m] = tidy(unknowns.y[m], self.precision)
        for row in range(0, rows.count, 2):
            slack = motions.slack(members, rows, row)
            m = rows.member[row]
            speed = motions.along(rows, row, members.dx[m], members.dy[m])
            other = rows.other[row]
            if other == consts.NONE:
                rows.plane[row] = min(rows.bias[row], speed)
            else:
                rows.plane[row] = speed - 0.5 * max(slack, 0.0)
                speed = motions.along(rows, row + 1, members.dx[other], members.dy[other])
                rows.plane[row + 1] = speed - 0.5 * max(slack, 0.0)

    # Pushers

    def _push(self, members: Members, rows: Rows, unknowns: Unknowns) -> None:
        """In a pile, collisions are left to impulses: its redundant contacts would stall this."""
        fastest = 0.0
        left_out = 0
        for row in range(rows.count):
            left_out |= consts.COLLIDE if motions.is_piled(members, rows, row) else 0
        for row in range(rows.count):
            if rows.rule[row] & consts.PUSH and not rows.rule[row] & left_out:
                m = rows.member[row]
                fastest = max(
                    fastest,
                    -motions.along(rows, row, motions.own_x(members, m), motions.own_y(members, m)),
                )
        if fastest <= consts.CREEP:
            return
        self.precision = max(self.precision, consts.ROUNDING * fastest)
        tied = weight.tie(self.island, members, rows)
        self._share_push(members, rows, unknowns)
        if tied:
            weight.untie(rows)

    def _share_push(self, members: Members, rows: Rows, unknowns: Unknowns) -> None:
        # An infinite mass gives way to nothing, but a wall behind what it pushes does stop it.
        for attempt in range(2):
            self._want_to_push_all(members, rows, unknowns, attempt > 0)
            self.projection.work = min(self.push_work, consts.MAX_SOLVER_WORK - consts.EASY_SOLVE)
            solved = self.projection.solve(members, self.precision, 0.01 * self._tolerance())
            self.push_work = self.projection.work
            if solved:
                self._adopt(members, rows, unknowns)
                return
        self._want_to_push_all(members, rows, unknowns, True)
        if self.jam.slide(0.01 * self._tolerance(), False):
            self._adopt(members, rows, unknowns)

    def _want_to_push_all(
        self, members: Members, rows: Rows, unknowns: Unknowns, stoppable: bool
    ) -> None:
        for i in range(self.order.count):
            self._want_to_push(members, rows, unknowns, self.order.at[i], stoppable)

    def _want_to_push(
        self, members: Members, rows: Rows, unknowns: Unknowns, m: int, stoppable: bool
    ) -> None:
        """Its own motion, less what goes into all that it cannot push."""
        mass = self.island.bodies.mass[members.slot[m]]
        mobility = 1.0 / mass
        self.planes.count = 0
        row = members.first_row[m]
        while row != consts.NONE:
            limit = rows.plane[row]
            if rows.other[row] != consts.NONE and rows.rule[row ^ 1] & consts.PUSH:
                limit -= self._resistance(members, rows, row ^ 1) / mass
            if rows.other[row] == consts.NONE and members.pull[m] == 0.0:
                pass  # the solve heeds solids, and only a body that falls treats them otherwise
            elif not rows.rule[row] & consts.PUSH:
                self.planes.push(rows.nx[row], rows.ny[row], limit, row)
            elif not rows.rule[row] & consts.BLOCK:
                mobility = 0.0  # the other does not even block it
            row = rows.next[row]
        floor = members.floor[m]
        ux = members.base_x[m] if floor == consts.NONE else self._floor_x(members, rows, floor)
        uy = members.base_y[m] + (ux - members.base_x[m]) * members.gradient[m]
        x, y = self._nearest(members, rows, m, ux, uy)
        unknowns.x[m] = x
        unknowns.y[m] = y
        drives = x != members.base_x[m] or y != members.base_y[m]
        unknowns.mobility[m] = consts.EPS if mobility == 0.0 and stoppable and drives else mobility

    def _resistance(self, members: Members, rows: Rows, push: int) -> float:
        """The momentum with which a push may be opposed: enough to stop it, not to reverse it."""
        pusher = rows.member[push]
        speed = -motions.along(
            rows, push, motions.own_x(members, pusher), motions.own_y(members, pusher)
        )
        return max(speed, 0.0) * min(self.island.bodies.mass[members.slot[pusher]], consts.LIMIT)

    # Own motion

    def _add_own_motion(self, members: Members, rows: Rows) -> None:
        """Start from what each wants, and revisit a member whenever a neighbour gets in its way."""
        self.planes.count = 0
        for i in range(self.order.count):
            self._move_within_planes(members, rows, self.order.at[i])
        self._queue_all(members)
        head = 0
        while head < self.queue.count:
            m = self._dequeue(members, head)
            head += 1
            dx = members.dx[m]
            dy = members.dy[m]
            if members.visits[m] > consts.MAX_VISITS:
                members.dx[m] = members.base_x[m]
                members.dy[m] = members.base_y[m]
            else:
                self._revisit(members, rows, m)
            if members.dx[m] != dx or members.dy[m] != dy:
                self._queue_neighbours(members, rows, m)

    def _revisit(self, members: Members, rows: Rows, m: int) -> None:
        if members.visits[m] > 1:  # what it wants may have changed with its support
            self.planes.count = 0
            self._move_within_planes(members, rows, m)
        if self._is_hindered(members, rows, m):
            self._list_planes(members, rows, m)
            self._move_within_planes(members, rows, m)

    def _limit(self, members: Members, rows: Rows, row: int) -> float:
        other = rows.other[row]
        if other == consts.NONE:
            return rows.plane[row]
        retreat = motions.along(rows, row, members.dx[other], members.dy[other]) + rows.bias[row]
        return min(rows.plane[row], retreat)

    def _is_broken(self, members: Members, rows: Rows, row: int) -> bool:
        m = rows.member[row]
        speed = motions.along(rows, row, members.dx[m], members.dy[m])
        return speed < self._limit(members, rows, row) - consts.CREEP

    def _is_hindered(self, members: Members, rows: Rows, m: int) -> bool:
        row = members.first_row[m]
        while row != consts.NONE and not self._is_broken(members, rows, row):
            row = rows.next[row]
        return row != consts.NONE

    def _list_planes(self, members: Members, rows: Rows, m: int) -> None:
        self.planes.count = 0
        row = members.first_row[m]
        while row != consts.NONE:
            self.planes.push(rows.nx[row], rows.ny[row], self._limit(members, rows, row), row)
            row = rows.next[row]

    def _queue_neighbours(self, members: Members, rows: Rows, m: int) -> None:
        row = members.first_row[m]
        while row != consts.NONE:
            other = rows.other[row]
            if other != consts.NONE:
                rides = members.floor[other] == row ^ 1
                if rides or self._is_broken(members, rows, row ^ 1):
                    members.visits[other] = max(members.visits[other], 1)
                    self._enqueue(members, other)
            row = rows.next[row]

    def _floor_x(self, members: Members, rows: Rows, floor: int) -> float:
        support = rows.other[floor]
        return rows.ux[floor] if support == consts.NONE else members.dx[support]

    def _move_within_planes(self, members: Members, rows: Rows, m: int) -> None:
        floor = members.floor[m]
        ux = uy = 0.0
        if floor != consts.NONE:
            support = rows.other[floor]
            ux = self._floor_x(members, rows, floor)
            uy = rows.uy[floor] if support == consts.NONE else members.dy[support]
            if support != consts.NONE and members.floor[support] == consts.NONE:
                uy = max(uy, members.base_y[support])  # a jump does not lift a load
        x, y = self._nearest(members, rows, m, ux, uy)
        members.dx[m] = x
        members.dy[m] = y

    def _nearest(
        self, members: Members, rows: Rows, m: int, ux: float, uy: float
    ) -> tuple[float, float]:
        """The motion within `planes` that is nearest to its own, on a floor moving by `ux, uy`."""
        self.planes.slack = consts.CREEP
        x = motions.own_x(members, m)
        y = motions.own_y(members, m)
        floor = members.floor[m]
        if floor != consts.NONE:
            pace = x + members.belt[m]
            if self.planes.count:
                pace = self.planes.limit_on_floor(floor, members.gradient[m], ux, uy, pace, True)
            x = ux if pace == consts.FOREVER else ux + pace
            y = uy if pace == consts.FOREVER else uy + pace * members.gradient[m]
        if self.planes.count == 0 or self.planes.allows(x, y, False):
            return x, y
        found = self.planes.project(x, y, False)
        if (
            found
            and members.pull[m] > 0.0
            and self.planes.y < min(y, members.base_y[m]) - consts.EPS
        ):
            # Steering into a steep slope does not climb it.
            found = self.planes.project(members.base_x[m], min(y, members.base_y[m]), False)
        if not found:
            return members.base_x[m], members.base_y[m]
        return tidy(self.planes.x, consts.CREEP), tidy(self.planes.y, consts.CREEP)

    def _is_carry_held_back(self, members: Members, rows: Rows) -> bool:
        """Whether a rider fell behind a support that went further than its base allowed for."""
        for i in range(self.order.count):
            m = self.order.at[i]
            support = support_of(members, rows, m)
            if support != consts.NONE:
                carry = members.dx[support] + members.belt[m]
                behind = abs(carry + motions.own_x(members, m) - members.dx[m]) > consts.EPS
                if behind and abs(carry - members.base_x[m]) > consts.EPS:
                    return True
        return False

    # The work list

    def _queue_all(self, members: Members) -> None:
        self.queue.count = 0
        for i in range(self.order.count):
            m = self.order.at[i]
            members.visits[m] = 0
            members.mark[m] = 1
            self.queue.push(m)

    def _enqueue(self, members: Members, m: int) -> None:
        if not members.mark[m]:
            members.mark[m] = 1
            self.queue.push(m)

    def _dequeue(self, members: Members, head: int) -> int:
        m = self.queue.at[head]
        members.mark[m] = 0
        members.visits[m] += 1
        return m


def is_squeezed(rows: Rows) -> bool:
    """Whether any solid comes at a member. If none does, all can at least stand still."""
    fastest = 0.0
    for row in range(0, rows.count, 2):
        fastest = max(fastest, rows.bias[row])
    return fastest > 0.0


def support_of(members: Members, rows: Rows, m: int) -> int:
    """The member that it stands on, or NONE."""
    return consts.NONE if members.floor[m] == consts.NONE else rows.other[members.floor[m]]


def tidy(speed: float, noise: float) -> float:
    """Drop the rounding of a solve, so that a third of 6 is 2, and what is at rest stays so."""
    if abs(speed) <= noise:
        return 0.0
    scaled = 257.0 * speed  # Veltkamp's split, to 45 bits
    rounded = scaled - (scaled - speed)
    coarse = 134217729.0 * rounded
    return rounded if coarse - (coarse - rounded) == rounded else speed
