"""The bodies that move one at a time, because something can block them."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.proxy import Proxy
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Table


class Turns(Table):
    def __init__(self, bodies: Bodies) -> None:
        Table.__init__(self)
        self.bodies = bodies

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        self.state = self.int_column("state")
        # How the body started, so that its move can be taken back.
        self.x0 = self.real_column("x0")
        self.y0 = self.real_column("y0")
        self.x1 = self.real_column("x1")
        self.y1 = self.real_column("y1")
        self.vx = self.real_column("vx")
        self.vy = self.real_column("vy")
        self.flags = self.int_column("flags")
        self.floor = self.long_column("floor")  # an id, or NONE
        self.hits_before = self.int_column("hits_before")
        self.knots_before = self.int_column("knots_before")
        # How far it must at least go, for a peer that is being carried or pushed into it.
        self.drift_x = self.real_column("drift_x")
        self.drift_y = self.real_column("drift_y")
        self.shoves = self.int_column("shoves")
        self.firm = self.int_column(
            "firm"
        )  # its sideways drift comes from a push, and not only from a carry
        self.burdened = self.int_column(
            "burdened"
        )  # its riders count as plain peers, since carrying them went wrong
        self.jam_x = self.real_column("jam_x")  # the way in which it was forced, and could not go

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
        self.floor[turn] = floor_of(self.bodies, slot)
        self.drift_x[turn] = self.drift_y[turn] = 0.0
        self.shoves[turn] = self.firm[turn] = self.burdened[turn] = 0
        return turn

    def take_back(self, turn: int) -> None:
        slot = self.slot[turn]
        self.state[turn] = consts.UNMOVED
        self.bodies.set_box(slot, self.x0[turn], self.y0[turn], self.x1[turn], self.y1[turn])
        self.bodies.vx[slot] = self.vx[turn]
        self.bodies.vy[slot] = self.vy[turn]
        self.bodies.flags[slot] = self.flags[turn]
        self.bodies.knots[slot] = 0

    def start_floor(self, slot: int) -> int:
        """The slot of what a body stood on when it started, or NONE."""
        turn = self.bodies.turn[slot]
        floor = floor_of(self.bodies, slot) if turn == consts.NONE else self.floor[turn]
        return self.bodies.find(floor)

    def load_start(self, slot: int, radius: float, target: Proxy) -> float:
        """Copy out where a body started, and return its falling speed then."""
        turn = self.bodies.turn[slot]
        if turn == consts.NONE:
            x0 = self.bodies.x0[slot]
            y0 = self.bodies.y0[slot]
            target.become(x0, y0, self.bodies.x1[slot], self.bodies.y1[slot], radius)
            return self.bodies.vy[slot]
        target.become(self.x0[turn], self.y0[turn], self.x1[turn], self.y1[turn], radius)
        return self.vy[turn]


def floor_of(bodies: Bodies, slot: int) -> int:
    return bodies.floor[slot] if bodies.flags[slot] & consts.ON_FLOOR else consts.NONE
