"""Where an island's members are, kept exact, and the knots of their paths."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.proxy import Proxy
from abut._core.motion import trajectory_builder
from abut._core.motion.islands import motions
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Knots(Table):
    def declare(self) -> None:
        self.time = self.real_column("time")
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.next = self.int_column("next")


class Paths(Table):
    """A row for each member."""

    def __init__(self, contacts: Finder) -> None:
        self.set_up()
        self.contacts = contacts
        self.island = contacts.island
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.rows = contacts.rows
        self.knots = Knots()
        self.queue = IntList()

    def declare(self) -> None:
        # A place is measured from where the motion last changed, so rounds add no rounding.
        self.dx = self.real_column("dx")
        self.dy = self.real_column("dy")
        self.from_x = self.real_column("from_x")
        self.from_y = self.real_column("from_y")
        self.since = self.real_column("since")
        self.first_knot = self.int_column("first_knot")
        self.last_knot = self.int_column("last_knot")

    def start(self, m: int) -> None:
        self.first_knot[m] = consts.NONE
        self.dx[m] = consts.FOREVER

    def mark(self, m: int) -> None:
        knot = self.knots.add()
        self.knots.time[knot] = self.island.time
        self.knots.x[knot] = self.bodies.x0[self.members.slot[m]]
        self.knots.y[knot] = self.bodies.y0[self.members.slot[m]]
        self.knots.next[knot] = consts.NONE
        if self.first_knot[m] == consts.NONE:
            self.first_knot[m] = knot
        elif not self.knots.overflowed:
            self.knots.next[self.last_knot[m]] = knot
        self.last_knot[m] = knot

    def follow_mover(self, m: int) -> None:
        """Go in no time to where the mover has put a member."""
        if self.island.time > 0.0:
            self.mark(m)
        self._take_box(self.members.slot[m], self.contacts.sweep.me)
        self.mark(m)
        self.dx[m] = consts.FOREVER

    def shift(self, m: int, dx: float, dy: float) -> None:
        """Likewise, by a distance."""
        if dx == 0.0 and dy == 0.0:
            return
        if self.island.time > 0.0:
            self.mark(m)
        self.displace(m, dx, dy)
        self.mark(m)
        self.dx[m] = consts.FOREVER

    def bend(self, m: int, dx: float, dy: float) -> None:
        """Shift the end of the leg that a member has just made."""
        if dx != 0.0 or dy != 0.0:
            self.displace(m, dx, dy)
            self.dx[m] = self.dx[m] if self.dx[m] == consts.FOREVER else -consts.FOREVER

    def displace(self, m: int, dx: float, dy: float) -> None:
        """With no trace in its path."""
        slot = self.members.slot[m]
        if dx != 0.0 or dy != 0.0:
            x = self.bodies.x0[slot] + dx
            y = self.bodies.y0[slot] + dy
            self.bodies.set_box(slot, x, y, x + self.bodies.w[slot], y + self.bodies.h[slot])

    def _take_box(self, slot: int, me: Proxy) -> None:
        self.bodies.set_box(slot, me.x0, me.y0, me.x1, me.y1)

    def advance(self, end: float) -> None:
        for i in range(self.island.roll.count):
            self._advance(self.bodies, self.members, self.island.roll.at[i], end)
        self.island.time = end
        if self.rows.count:
            self._align(self.members, self.rows, True)
            self._align(self.members, self.rows, False)

    def _advance(self, bodies: Bodies, members: Members, m: int, end: float) -> None:
        slot = members.slot[m]
        if members.dx[m] != self.dx[m] or members.dy[m] != self.dy[m]:
            if self.dx[m] != consts.FOREVER:
                self.mark(m)
            self.dx[m] = members.dx[m]
            self.dy[m] = members.dy[m]
            self.from_x[m] = bodies.x0[slot]
            self.from_y[m] = bodies.y0[slot]
            self.since[m] = self.island.time
        if self.dx[m] != 0.0:
            bodies.x0[slot] = self.from_x[m] + self.dx[m] * (end - self.since[m])
            bodies.x1[slot] = bodies.x0[slot] + bodies.w[slot]
        if self.dy[m] != 0.0:
            bodies.y0[slot] = self.from_y[m] + self.dy[m] * (end - self.since[m])
            bodies.y1[slot] = bodies.y0[slot] + bodies.h[slot]

    def _align(self, members: Members, rows: Rows, across: bool) -> None:
        """Assign the coordinates of flat contacts, outward from all that stands still."""
        self.queue.count = moving = 0
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            stands = members.dy[m] == 0.0 and members.floor[m] == consts.NONE
            members.mark[m] = members.dx[m] == 0.0 if across else stands
            moving += 1 - members.mark[m]
        if moving == 0 or self._is_aligned(self.bodies, rows, across):
            return
        for row in range(rows.count):
            m = rows.member[row]
            if m != consts.NONE and (
                rows.other[row] == consts.NONE or members.mark[rows.other[row]]
            ):
                self._abut(self.bodies, members, rows, row, across)
        self._spread(members, rows, across)
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            if not members.mark[m]:
                members.mark[m] = 1
                self.queue.push(m)
                self._spread(members, rows, across)

    def _is_aligned(self, bodies: Bodies, rows: Rows, across: bool) -> bool:
        for row in range(0, rows.count, 2):
            normal = rows.nx[row] if across else rows.ny[row]
            if abs(normal) == 1.0 and rows.slot[row] != consts.NONE:
                side = side_of(bodies, self.members.slot[rows.member[row]], across, normal < 0.0)
                if trajectory_builder.is_rounding(self._edge(bodies, rows, row, across) - side):
                    return False
        return True

    def _spread(self, members: Members, rows: Rows, across: bool) -> None:
        while self.queue.count:
            self.queue.count -= 1
            row = members.first_row[self.queue.at[self.queue.count]]
            while row != consts.NONE:
                if rows.other[row] != consts.NONE:
                    self._abut(self.bodies, members, rows, row ^ 1, across)
                row = rows.next[row]

    def _abut(self, bodies: Bodies, members: Members, rows: Rows, row: int, across: bool) -> None:
        m = rows.member[row]
        normal = rows.nx[row] if across else rows.ny[row]
        if members.mark[m] or abs(normal) != 1.0 or rows.slot[row] == consts.NONE:
            return
        slot = members.slot[m]
        edge = self._edge(bodies, rows, row, across)
        error = edge - side_of(bodies, slot, across, normal < 0.0)
        if error != 0.0 and not trajectory_builder.is_rounding(error):
            return
        if error != 0.0 and motions.slack(members, rows, row) > 10.0 * consts.CREEP:
            return  # the two have only just begun to part
        if abs(error) > consts.CREEP and members.impact[m] <= 1.0 and self.island.time < 1.0:
            return  # closing the gap might put it inside what it is about to strike
        members.mark[m] = 1
        self.queue.push(m)
        if error != 0.0 and across:
            bodies.x0[slot] = edge - bodies.w[slot] if normal < 0.0 else edge
            bodies.x1[slot] = edge if normal < 0.0 else edge + bodies.w[slot]
        elif error != 0.0:
            bodies.y0[slot] = edge - bodies.h[slot] if normal < 0.0 else edge
            bodies.y1[slot] = edge if normal < 0.0 else edge + bodies.h[slot]

    def _edge(self, bodies: Bodies, rows: Rows, row: int, across: bool) -> float:
        """The side of the other that faces the member."""
        if rows.proxy[row] != consts.NONE and not self._is_in_place(bodies, rows.slot[row]):
            self.contacts.load_row(row)
            if across:
                return self.contacts.pair.b.x0 if rows.nx[row] < 0.0 else self.contacts.pair.b.x1
            return self.contacts.pair.b.y0 if rows.ny[row] < 0.0 else self.contacts.pair.b.y1
        normal = rows.nx[row] if across else rows.ny[row]
        return side_of(bodies, rows.slot[row], across, normal >= 0.0)

    def _is_in_place(self, bodies: Bodies, solid: int) -> bool:
        """Whether a solid is no more than its box, as that now stands."""
        moves = self.island.time < 1.0 and self.contacts.candidates.trajectories.moves(solid)
        return bodies.kind[solid] == consts.BOX and not (moves or self.contacts.proxies.axes)


def side_of(bodies: Bodies, slot: int, across: bool, far: bool) -> float:
    if across:
        return bodies.x1[slot] if far else bodies.x0[slot]
    return bodies.y1[slot] if far else bodies.y0[slot]
