"""Members that step up and down ledges, or slip past corners, in no time. Their riders come too."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.state import Members, Rows
from abut._core.storage.table import IntList


class Detours:
    def __init__(self, paths: Paths) -> None:
        self.paths = paths
        self.island = paths.island
        self.bodies = paths.bodies
        self.members = paths.members
        self.rows = paths.rows
        self.mover = paths.contacts.mover
        self.stack = IntList()  # a member, and all that stand on it

    def is_open_to(self, slot: int) -> bool:
        eased = self.bodies.step_up[slot] + self.bodies.corner_slip[slot] > 0.0
        return eased or self.bodies.controller[slot] != consts.NONE

    def takes_one(self, members: Members, rows: Rows, first: int) -> bool:
        """Whether a member has got around a contact from `first` on, of what it cannot push."""
        for row in range(first, rows.count):
            m = rows.member[row]
            if m == consts.NONE or rows.time[row] > self.island.time or rows.slot[row] < 0:
                continue
            if rows.rule[row] & consts.PUSH or members.tried[m] & consts.DETOURED:
                continue
            if self._gets_around(members, rows, row):
                members.tried[m] |= consts.DETOURED
                return True
        return False

    def _gets_around(self, members: Members, rows: Rows, row: int) -> bool:
        m = rows.member[row]
        slot = members.slot[m]
        vx, vy = members.vx[m], members.vy[m]
        driven = rows.proxy[row] != consts.NONE and self._is_driven(members, rows, row)
        if driven:
            vx, vy = members.dx[m], members.dy[m]
        if motions.along(rows, row, vx, vy) >= 0.0:
            return False
        steps = self._may_step_up(members, rows, row)
        slips = self.bodies.corner_slip[slot] > 0.0 and rows.other[row] == consts.NONE
        nudge = self._nudge(slot)
        if not (steps or slips or (nudge > 0.0 and rows.ny[row] == 1.0)):
            return False
        self._stand_in(m, vx, vy, steps)
        self._overlook_pushed(rows, m, rows.nx[row], rows.ny[row], driven)
        around = self.mover.gets_around(rows.nx[row], rows.ny[row], steps, nudge)
        return around and self._follow_mover(m)

    def _is_driven(self, members: Members, rows: Rows, row: int) -> bool:
        """Whether a member may be pushed into a solid, with or without a motion of its own."""
        m = rows.member[row]
        pushed = motions.along(rows, row, members.base_x[m], members.base_y[m]) < 0.0
        return pushed or motions.along(rows, row, members.vx[m], members.vy[m]) >= 0.0

    def _may_step_up(self, members: Members, rows: Rows, row: int) -> bool:
        m = rows.member[row]
        slot = members.slot[m]
        if members.floor[m] == consts.NONE or self.bodies.step_up[slot] == 0.0:
            return False
        if abs(self.bodies.x0[slot] - members.ledge[m]) <= consts.PROBE:
            return False  # as in the mover
        rise = 0.0 if rows.other[row] < 0 else self.bodies.y1[slot] - self.bodies.y0[rows.slot[row]]
        low = rise <= self.bodies.step_up[slot] + consts.EPS
        return low and not motions.is_underfoot(self.island, row)

    def _nudge(self, slot: int) -> float:
        controller = self.bodies.controller[slot]
        if controller == consts.NONE or not self.mover.candidates.trajectories.stepping:
            return 0.0
        return self.mover.controllers.corner_correction[controller]

    def step_down(self, members: Members, m: int) -> None:
        """For a member that may have just walked off its floor."""
        self._stand_in(m, members.vx[m], 0.0, True)
        if self.mover.ground.step_up == 0.0 or self.mover.ground.find(members.pace[m]):
            return
        if self.mover.drops_to_floor(self.mover.ground.step_up):
            members.ledge[m] = self.mover.me.x0
            self._follow_mover(m)

    def _stand_in(self, m: int, vx: float, vy: float, loaded: bool) -> None:
        self.stack.count = 0
        self.stack.push(m)
        self.mover.stand_in(self.members.slot[m], self.island.time, vx, vy)
        if loaded:
            self._list_riders(self.members, self.rows)
            self._overlook_stack(self.bodies.step_up[self.members.slot[m]])

    def _list_riders(self, members: Members, rows: Rows) -> None:
        i = 0
        while i < self.stack.count <= self.island.roll.count:
            row = members.first_row[self.stack.at[i]]
            i += 1
            while row != consts.NONE:
                if rows.other[row] != consts.NONE and members.floor[rows.other[row]] == row ^ 1:
                    self.stack.push(rows.other[row])
                row = rows.next[row]

    def _overlook_stack(self, reach: float) -> None:
        if self.stack.count > 1:
            self.mover.candidates.surround(reach)
            for i in range(self.stack.count):
                self._overlook(self.members.slot[self.stack.at[i]])

    def _overlook_pushed(self, rows: Rows, m: int, nx: float, ny: float, driven: bool) -> None:
        """What a member pushes, or is driven against, is not in the way of a detour along it."""
        row = self.members.first_row[m]
        while row != consts.NONE:
            pushes = rows.rule[row] & consts.PUSH != 0 or (driven and rows.other[row] >= 0)
            if pushes and rows.nx[row] == nx and rows.ny[row] == ny:
                self._overlook(rows.slot[row])
            row = rows.next[row]

    def _overlook(self, slot: int) -> None:
        for proxy in range(self.mover.proxies.count):
            if self.mover.proxies.slot[proxy] == slot:
                self.mover.proxies.skip(proxy, consts.PASSED, True)

    def _follow_mover(self, m: int) -> bool:
        """Riders with no room keep a member from rising, and stay behind if it sinks."""
        x0, y0, x1, y1 = self.mover.me.x0, self.mover.me.y0, self.mover.me.x1, self.mover.me.y1
        dx = x0 - self.bodies.x0[self.members.slot[m]]
        dy = y0 - self.bodies.y0[self.members.slot[m]]
        if self._riders_have_room(dx, dy):
            for i in range(1, self.stack.count):
                self.paths.shift(self.stack.at[i], dx, dy)
        elif dy < 0.0:
            return False
        self.mover.me.set_x(x0, x1)
        self.mover.me.set_y(y0, y1)
        self.paths.follow_mover(m)
        return True

    def _riders_have_room(self, dx: float, dy: float) -> bool:
        for i in range(1, self.stack.count):
            self.mover.stand_in(self.members.slot[self.stack.at[i]], self.island.time, 0.0, 0.0)
            self._overlook_stack(abs(dx) + abs(dy))
            if self.mover.sweep.run(dx, dy, 0.0) < 1.0:
                return False
        return True
