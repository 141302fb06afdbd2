"""Where the projection fails, a jammed heap can still slide as one block.

A heap may be too large to solve in time, or hold an arch too straight for the rounding. With all
motion along one heading, each contact only says how far the one in front must go, and that spreads
in a few passes.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion.islands import motions, projection
from abut._core.motion.islands.projection import Unknowns
from abut._core.motion.islands.state import Island, Members, Rows
from abut._core.storage.table import IntList, Table


class Jam(Table):
    """A row for each member. As with a projection, the wanted motions become allowed ones."""

    def __init__(self, island: Island, unknowns: Unknowns) -> None:
        self.set_up()
        self.roll = island.roll
        self.members = island.members
        self.rows = island.rows
        self.unknowns = unknowns
        self.ux = self.uy = 0.0  # the heading
        self.room = 1.0  # the share of the slide that takes it to a wall ahead

    def declare(self) -> None:
        self.x = self.real_column("x")  # what it wants beyond its base motion
        self.y = self.real_column("y")

    def slide(self, tolerance: float, forced: bool) -> bool:
        """Head the way that it is driven, or else along a wall that it meets.

        Unless a solid forces it, its members share the motion out by mass.
        """
        if not self.reserve(self.members.count):
            return False
        x, y = self._drive(self.roll, self.members, self.rows, self.unknowns)
        for _ in range(3):
            length = math.sqrt(x * x + y * y)
            if length <= consts.CREEP:
                return False
            self.ux = x / length
            self.uy = y / length
            self._set_off(self.roll, self.members, self.unknowns)
            wall = self._spread(self.rows, self.unknowns, tolerance, forced)
            if wall == consts.NONE:
                if not forced:
                    self._share_by_mass(self.roll, self.members, self.unknowns)
                return True
            into = motions.along(self.rows, wall, self.ux, self.uy)
            x = self.ux - into * self.rows.nx[wall]
            y = self.uy - into * self.rows.ny[wall]
        return False

    def _drive(
        self, roll: IntList, members: Members, rows: Rows, unknowns: Unknowns
    ) -> tuple[float, float]:
        """The momentum that its members want, and the push of the solids that come at them."""
        x = y = 0.0
        for i in range(roll.count):
            m = roll.at[i]
            self.x[m] = unknowns.x[m] - members.base_x[m]
            self.y[m] = unknowns.y[m] - members.base_y[m]
            x += self.x[m] * mass_of(unknowns, m)
            y += self.y[m] * mass_of(unknowns, m)
        for row in range(0, rows.count, 2):
            m = rows.member[row]
            push = rows.bias[row] - motions.along(rows, row, members.base_x[m], members.base_y[m])
            if rows.other[row] == consts.NONE and push > 0.0:
                x += push * rows.nx[row]
                y += push * rows.ny[row]
        return x, y

    def _set_off(self, roll: IntList, members: Members, unknowns: Unknowns) -> None:
        for i in range(roll.count):
            m = roll.at[i]
            speed = max(self._ahead(self.x[m], self.y[m]), 0.0)
            unknowns.x[m] = members.base_x[m] + speed * self.ux
            unknowns.y[m] = members.base_y[m] + speed * self.uy

    def _ahead(self, x: float, y: float) -> float:
        return x * self.ux + y * self.uy

    def _spread(self, rows: Rows, unknowns: Unknowns, tolerance: float, forced: bool) -> int:
        """Shove whatever is in the way. Returns a contact that cannot give, or NONE."""
        self.room = 1.0
        shoved = consts.NONE
        for _ in range(2 + consts.MAX_SOLVER_WORK // (rows.count + 256)):
            shoved = consts.NONE
            for i in range(0, 2 * rows.count, 2):
                row = i if i < rows.count else 2 * rows.count - 2 - i  # there and back
                lack = projection.lack(rows, unknowns, row)
                if lack <= tolerance:
                    continue
                if self._shove(rows, unknowns, row, lack):
                    shoved = row
                    continue
                gap = motions.slack(self.members, rows, row)
                if forced or gap <= tolerance:
                    return row
                self.room = min(self.room, gap / (gap + lack))
            if shoved == consts.NONE:
                break
        return shoved

    def _shove(self, rows: Rows, unknowns: Unknowns, row: int, lack: float) -> bool:
        rate = motions.along(rows, row, self.ux, self.uy)
        m = rows.member[row] if rate > 0.0 else rows.other[row]
        if m == consts.NONE or unknowns.mobility[m] == 0.0 or abs(rate) <= consts.CREEP:
            return False
        unknowns.x[m] += lack / abs(rate) * self.ux
        unknowns.y[m] += lack / abs(rate) * self.uy
        return True

    def _share_by_mass(self, roll: IntList, members: Members, unknowns: Unknowns) -> None:
        """Slow the slide to the nearest to what they all want."""
        wanted = got = 0.0
        for i in range(roll.count):
            m = roll.at[i]
            x = unknowns.x[m] - members.base_x[m]
            speed = self._ahead(x, unknowns.y[m] - members.base_y[m])
            wanted += mass_of(unknowns, m) * speed * self._ahead(self.x[m], self.y[m])
            got += mass_of(unknowns, m) * speed * speed
        share = min(wanted / got, self.room) if wanted > 0.0 else 0.0
        for i in range(roll.count):
            m = roll.at[i]
            unknowns.x[m] = members.base_x[m] + share * (unknowns.x[m] - members.base_x[m])
            unknowns.y[m] = members.base_y[m] + share * (unknowns.y[m] - members.base_y[m])


def mass_of(unknowns: Unknowns, m: int) -> float:
    """One that cannot be moved adds nothing."""
    return 1.0 / unknowns.mobility[m] if unknowns.mobility[m] > 0.0 else 0.0
