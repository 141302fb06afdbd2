"""Position correction for an island: the least shifts that leave no member inside anything.

They are solved for together. Between convex shapes the linear constraints are on the safe side, so
no shift has to be swept.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions, solver
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.projection import Projection, Unknowns
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.table import IntList, Table


class Correction(Table):
    """A row for each member."""

    def __init__(self, contacts: Finder, paths: Paths) -> None:
        self.set_up()
        self.contacts = contacts
        self.island = contacts.island
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.mover = contacts.mover
        self.sweep = contacts.sweep
        self.paths = paths
        self.rows = Rows()  # of shifts, not motions
        self.projection = Projection(self.rows, False)
        self.shifts: Unknowns = self.projection.unknowns
        self.parting_work = 0  # in this step

    def declare(self) -> None:
        self.x = self.real_column("x")  # how far it has been tried from its place
        self.y = self.real_column("y")

    # As a step starts

    def has_overlaps(self, members: Members) -> bool:
        for i in range(self.island.pairs.count):
            a = self.island.links.other[self.island.pairs.at[i]]
            b = self.island.links.other[self.island.pairs.at[i] + 1]
            if members.overlaps[a] and self._may_push(members, a, b):
                gap, _, _ = self.contacts.measure(self.bodies, members.slot[a], members.slot[b])
                if gap < -consts.SKIN:
                    return True
        return False

    def _may_push(self, members: Members, a: int, b: int) -> bool:
        """Either of the two. Those deep in a heap drift out of it instead."""
        group = self.bodies.group[members.slot[a]]
        other = self.bodies.group[members.slot[b]]
        rules = self.contacts.matrix.rule(group, other) | self.contacts.matrix.rule(other, group)
        shallow = max(members.overlaps[a], members.overlaps[b]) <= consts.HEAP
        return shallow and rules & consts.PUSH != 0

    def part(self, roll: IntList) -> None:
        """By mass. Constraints on round shapes are only tight nearby, hence the passes."""
        if not (self.reserve(self.members.count) and self.shifts.reserve(self.members.count)):
            return
        for i in range(roll.count):
            self.x[roll.at[i]] = self.y[roll.at[i]] = 0.0
        self.projection.work = start = max(0, self.parting_work - consts.PARTING_BUDGET)
        for _ in range(consts.PARTING_PASSES):
            if not self._try_parting(roll) or self.shifts.largest(roll) <= consts.PROBE:
                break
        self.parting_work += self.projection.work - start
        near = True
        for i in range(roll.count):
            m = roll.at[i]
            size = self.bodies.w[self.members.slot[m]] + self.bodies.h[self.members.slot[m]]
            near = near and abs(self.x[m]) + abs(self.y[m]) <= 2.0 * size + consts.SKIN
            self.paths.displace(m, -self.x[m], -self.y[m])
        if not near:
            return
        for i in range(roll.count):
            self.paths.shift(roll.at[i], self.x[roll.at[i]], self.y[roll.at[i]])

    def _try_parting(self, roll: IntList) -> bool:
        """Each wants to go back to its place."""
        self.rows.count = 0
        for i in range(roll.count):
            m = roll.at[i]
            self.members.gradient[m] = 0.0
            self.shifts.x[m] = -self.x[m]
            self.shifts.y[m] = -self.y[m]
            self.shifts.mobility[m] = 1.0 / self.bodies.mass[self.members.slot[m]]
            if not motions.is_crushed(self.island, m) and self.contacts.gather(m):
                self.add_solids(m, 0.0, 0.0)
        self.add_pairs(True)
        if not self.solve(0.25 * consts.EPS):
            return False
        for i in range(roll.count):
            m = roll.at[i]
            self.x[m] += self.shifts.x[m]
            self.y[m] += self.shifts.y[m]
            self.paths.displace(m, self.shifts.x[m], self.shifts.y[m])
        return True

    # After a round in which a solid has turned

    def catch_up(self, order: IntList) -> int:
        """Each wants the shift that a body alone would make. Returns one with no room, or NONE.

        Supports must come before their riders.
        """
        self.rows.count = 0
        if not self.shifts.reserve(self.members.count):
            return consts.NONE
        for i in range(order.count):
            if not self._propose(self.members, self.shifts, order.at[i]):
                return order.at[i]
        self.projection.work = 0
        wanted = self.shifts.largest(order)
        if wanted == 0.0:
            return consts.NONE
        self.add_pairs(False)
        solved = self.solve(0.25 * consts.EPS)
        if not solved or self.shifts.largest(order) > consts.SQUIRT * wanted + consts.SKIN:
            row = self.projection.culprit()
            return consts.NONE if row == consts.NONE else self.rows.member[row]
        for i in range(order.count):
            self.paths.shift(order.at[i], self.shifts.x[order.at[i]], self.shifts.y[order.at[i]])
        return consts.NONE

    def _propose(self, members: Members, shifts: Unknowns, m: int) -> bool:
        """A rider that needs no shift of its own goes with its support."""
        x = y = 0.0
        if not motions.is_crushed(self.island, m) and self.contacts.gather(m):
            if self.contacts.candidates.turning and not self._catches_up(members, m):
                return False
            x = self.sweep.me.x0 - self.bodies.x0[members.slot[m]]
            y = self.sweep.me.y0 - self.bodies.y0[members.slot[m]]
            self.add_solids(m, x, y)
        support = solver.support_of(members, self.island.rows, m)
        rides = (
            support != consts.NONE
            and x == 0.0
            and y == 0.0
            and not motions.is_crushed(self.island, m)
        )
        shifts.x[m] = shifts.x[support] if rides else x
        shifts.y[m] = shifts.y[support] if rides else y
        shifts.mobility[m] = 1.0
        return True

    def _catches_up(self, members: Members, m: int) -> bool:
        self.mover.adopt(members.slot[m])
        if members.vy[m] < 0.0:
            self.mover.solver.note_entered()
        floor = members.floor[m]
        walks = floor != consts.NONE and self.island.rows.proxy[floor] != consts.NONE
        pressed = self._pressed_proxy(members, self.island.rows, m)
        return self.mover.catches_up(pressed, walks, self.contacts.candidates.error)

    def _pressed_proxy(self, members: Members, rows: Rows, m: int) -> int:
        row = members.first_row[m]
        while row != consts.NONE:
            turns = rows.proxy[row] != consts.NONE and self.sweep.proxies.is_turning(
                rows.proxy[row]
            )
            if turns and motions.slack(members, rows, row) <= consts.EPS:
                return rows.proxy[row]
            row = rows.next[row]
        return consts.NONE

    # Constraints

    def solve(self, tolerance: float) -> bool:
        return self.projection.solve(self.members, consts.CREEP, tolerance)

    def add_pairs(self, parts: bool) -> None:
        for i in range(self.island.pairs.count):
            self._add_pair(self.members, self.island.pairs.at[i], parts)

    def add_solids(self, m: int, x: float, y: float) -> None:
        """As they lie around the member, once it has shifted by `x, y`."""
        for proxy in range(self.sweep.proxies.count):
            self.sweep.proxies.load(proxy, self.sweep.pair.b, 0.0)
            gap = self.sweep.pair.gap()
            nx = self.sweep.pair.nx
            ny = self.sweep.pair.ny
            if gap >= -consts.SKIN and self._holds(proxy, nx, ny):
                row = self._constrain(m, consts.NONE, nx, ny, nx * x + ny * y - max(gap, 0.0))
                self.rows.proxy[row] = proxy

    def _holds(self, proxy: int, nx: float, ny: float) -> bool:
        if not self.sweep.proxies.one_way[proxy]:
            return True
        passed = self.sweep.proxies.skipped[proxy] & consts.PASSED != 0
        return not passed and self.sweep.is_one_way_side(proxy, nx, ny)

    def _add_pair(self, members: Members, link: int, parts: bool) -> None:
        """A crushed member stays where it is."""
        a = self.island.links.other[link + 1]
        b = self.island.links.other[link]
        gap, nx, ny = self.contacts.measure(self.bodies, members.slot[a], members.slot[b])
        inside = gap < -consts.SKIN
        if inside and not (parts and self._may_push(members, a, b)):
            return
        if not self.contacts.blocks(link, nx, ny, gap):
            return
        bias = -gap if inside else -max(gap, 0.0)
        if not motions.is_crushed(self.island, a):
            other = consts.NONE if motions.is_crushed(self.island, b) else b
            row = self._constrain(a, other, nx, ny, bias)
            self.rows.link[row] = link
        elif not motions.is_crushed(self.island, b):
            row = self._constrain(b, consts.NONE, -nx, -ny, bias)
            self.rows.link[row] = link

    def _constrain(self, m: int, other: int, nx: float, ny: float, bias: float) -> int:
        if self.rows.reserve(self.rows.count + 2):
            self._add_side(self.rows, m, other, nx, ny, bias)
            self._add_side(self.rows, other, m, -nx, -ny, bias)
        return max(self.rows.count - 2, 0)

    def _add_side(self, rows: Rows, m: int, other: int, nx: float, ny: float, bias: float) -> None:
        row = rows.add()
        rows.member[row] = m
        rows.other[row] = other
        rows.nx[row] = nx
        rows.ny[row] = ny
        rows.bias[row] = bias
        rows.rule[row] = 0
