"""Position correction for an island, after a round in which a solid near it has turned.

Each member first finds the shift that would put it right with the solids, as a body alone does.
The nearest shifts that keep every gap are then solved for together. Between convex shapes the
linear constraints are on the safe side, so no shift has to be swept.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions, solver
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.projection import Projection, Unknowns
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.table import IntList


class Correction:
    def __init__(self, contacts: Finder, paths: Paths) -> None:
        self.contacts = contacts
        self.island = contacts.island
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.mover = contacts.mover
        self.sweep = contacts.sweep
        self.paths = paths
        self.rows = Rows()  # of shifts, not motions
        self.projection = Projection(self.rows)
        self.shifts: Unknowns = self.projection.unknowns

    def run(self, order: IntList) -> int:
        """For members listed after their supports. Returns one that has no room, or NONE."""
        self.rows.count = 0
        if not self.shifts.reserve(self.members.count):
            return consts.NONE
        for i in range(order.count):
            if not self._propose(self.members, self.shifts, order.at[i]):
                return order.at[i]
        wanted = self.shifts.largest(order)
        if wanted == 0.0:
            return consts.NONE
        for i in range(self.island.pairs.count):
            self._add_pair(self.members, self.island.pairs.at[i])
        self.projection.work = 0
        solved = self.projection.solve(self.members, consts.CREEP, 0.25 * consts.EPS)
        if not solved or self.shifts.largest(order) > consts.SQUIRT * wanted + consts.SKIN:
            row = self.projection.culprit()
            return consts.NONE if row == consts.NONE else self.rows.member[row]
        for i in range(order.count):
            m = order.at[i]
            if self.shifts.x[m] != 0.0 or self.shifts.y[m] != 0.0:
                self.paths.shift(m, self.shifts.x[m], self.shifts.y[m])
        return consts.NONE

    def _propose(self, members: Members, shifts: Unknowns, m: int) -> bool:
        """A rider that needs no shift of its own goes with its support."""
        x = y = 0.0
        if not self.island.is_crushed(m) and self.contacts.gather(m):
            if self.contacts.candidates.turning and not self._catches_up(members, m):
                return False
            x = self.sweep.me.x0 - self.bodies.x0[members.slot[m]]
            y = self.sweep.me.y0 - self.bodies.y0[members.slot[m]]
            self._add_solids(m, x, y)
        support = solver.support_of(members, self.island.rows, m)
        rides = support != consts.NONE and x == 0.0 and y == 0.0 and not self.island.is_crushed(m)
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

    def _add_solids(self, m: int, x: float, y: float) -> None:
        """As they lie around the member, once it has shifted by `x, y`."""
        for proxy in range(self.sweep.proxies.count):
            self.sweep.proxies.load(proxy, self.sweep.pair.b, 0.0)
            gap = self.sweep.pair.gap()
            nx = self.sweep.pair.nx
            ny = self.sweep.pair.ny
            if gap >= -consts.SKIN and self._holds(proxy, nx, ny):
                self._add(m, consts.NONE, nx, ny, nx * x + ny * y - max(gap, 0.0))

    def _holds(self, proxy: int, nx: float, ny: float) -> bool:
        if not self.sweep.proxies.one_way[proxy]:
            return True
        passed = self.sweep.proxies.skipped[proxy] & consts.PASSED != 0
        return not passed and self.sweep.is_one_way_side(proxy, nx, ny)

    def _add_pair(self, members: Members, link: int) -> None:
        """A crushed member stays where it is."""
        a = self.island.links.other[link + 1]
        b = self.island.links.other[link]
        gap, nx, ny = self.contacts.measure(self.bodies, members.slot[a], members.slot[b])
        if gap < -consts.SKIN or not self.contacts.blocks(link, nx, ny, gap):
            return
        if not self.island.is_crushed(a):
            self._add(a, consts.NONE if self.island.is_crushed(b) else b, nx, ny, -max(gap, 0.0))
        elif not self.island.is_crushed(b):
            self._add(b, consts.NONE, -nx, -ny, -max(gap, 0.0))

    def _add(self, m: int, other: int, nx: float, ny: float, bias: float) -> None:
        if self.rows.reserve(self.rows.count + 2):
            self._add_side(self.rows, m, other, nx, ny, bias)
            self._add_side(self.rows, other, m, -nx, -ny, bias)

    def _add_side(self, rows: Rows, m: int, other: int, nx: float, ny: float, bias: float) -> None:
        row = rows.add()
        rows.member[row] = m
        rows.other[row] = other
        rows.nx[row] = nx
        rows.ny[row] = ny
        rows.bias[row] = bias
