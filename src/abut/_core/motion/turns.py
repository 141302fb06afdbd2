"""The bodies that something can block, in the order that they move."""

from __future__ import annotations

from abut._core import consts
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Turns(Table):
    def __init__(self, bodies: Bodies) -> None:
        self.set_up()
        self.bodies = bodies
        self.pending = IntList()  # the groups whose islands have yet to run in this step

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        self.state = self.int_column("state")
        # How the body started.
        self.x0 = self.real_column("x0")
        self.y0 = self.real_column("y0")
        self.x1 = self.real_column("x1")
        self.y1 = self.real_column("y1")
        self.vx = self.real_column("vx")
        self.vy = self.real_column("vy")
        self.flags = self.int_column("flags")

    def open(self, slot: int) -> int:
        turn = self.add()
        self.bodies.turn[slot] = turn
        self.slot[turn] = slot
        self.state[turn] = consts.UNMOVED
        self.x0[turn] = self.bodies.x0[slot]
        self.y0[turn] = self.bodies.y0[slot]
        self.x1[turn] = self.bodies.x1[slot]
        self.y1[turn] = self.bodies.y1[slot]
        self.vx[turn] = self.bodies.vx[slot]
        self.vy[turn] = self.bodies.vy[slot]
        self.flags[turn] = self.bodies.flags[slot]
        return turn

    def is_pending(self, group: int) -> bool:
        """Such a body has not moved, though it may never get a turn."""
        i = 0
        while i < self.pending.count and self.pending.at[i] != group:
            i += 1
        return i < self.pending.count

    def enter_axes(self, turn: int, own: int) -> None:
        x0, y0, x1, y1 = axes.box_into(
            own, self.x0[turn], self.y0[turn], self.x1[turn], self.y1[turn]
        )
        self._set_box(turn, x0, y0, x1, y1)
        self.vx[turn], self.vy[turn] = axes.into(own, self.vx[turn], self.vy[turn])

    def leave_axes(self, turn: int, own: int) -> None:
        x0, y0, x1, y1 = axes.box_out_of(
            own, self.x0[turn], self.y0[turn], self.x1[turn], self.y1[turn]
        )
        self._set_box(turn, x0, y0, x1, y1)
        self.vx[turn], self.vy[turn] = axes.out_of(own, self.vx[turn], self.vy[turn])

    def _set_box(self, turn: int, x0: float, y0: float, x1: float, y1: float) -> None:
        self.x0[turn] = x0
        self.y0[turn] = y0
        self.x1[turn] = x1
        self.y1[turn] = y1

    def reset(self, turn: int) -> None:
        """Put a body back at its start, for its island to run again."""
        slot = self.slot[turn]
        self.bodies.set_box(slot, self.x0[turn], self.y0[turn], self.x1[turn], self.y1[turn])
        self.bodies.vx[slot] = self.vx[turn]
        self.bodies.vy[slot] = self.vy[turn]
        self.bodies.flags[slot] = self.flags[turn]
        self.bodies.support[slot] = consts.NONE
        self.bodies.knots[slot] = 0
