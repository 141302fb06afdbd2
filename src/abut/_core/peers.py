"""Passing a carry or a push on to bodies that block each other.

A peer in the way is given a drift, the least that it must move, and then moves again.
"""

from __future__ import annotations

from abut._core import consts, planes
from abut._core.obstacles import Obstacles
from abut._core.planes import Planes


class Peers:
    def __init__(self, obstacles: Obstacles, pressed: Planes) -> None:
        self.obstacles = obstacles
        self.bodies = obstacles.bodies
        self.turns = obstacles.turns
        self.pieces = obstacles.pieces
        self.planes = pressed
        self.called = consts.NONE  # a peer that has to move again before this move can be made

    def shove(self, wx: float, wy: float, left: float) -> bool:
        """Call on a peer that blocks this forced motion, for the time that is left of the step."""
        for plane in range(self.planes.count):
            blocks = self.planes.along(plane, wx, wy) < -consts.EPS
            if self.planes.peer[plane] and blocks and self._shove(plane, wx * left, wy * left):
                return True
        return False

    def _shove(self, plane: int, wx: float, wy: float) -> bool:
        other = self.pieces.slot[self.planes.piece[plane]]
        turn = self.bodies.turn[other]
        if turn == consts.NONE or self.turns.shoves[turn] >= consts.MAX_SHOVES:
            return False
        dx = 0.0 if self.planes.nx[plane] == 0.0 else wx
        dy = 0.0 if self.planes.ny[plane] == 0.0 else wy
        moved = self.turns.state[turn] == consts.MOVED
        if moved and dy == 0.0 and dx * self.turns.jam_x[turn] > 0.0:
            return False
        drift_x = further(self.turns.drift_x[turn], self.bodies.x0[other] - self.turns.x0[turn], dx)
        drift_y = further(self.turns.drift_y[turn], self.bodies.y0[other] - self.turns.y0[turn], dy)
        if moved and drift_x == self.turns.drift_x[turn] and drift_y == self.turns.drift_y[turn]:
            return False
        self.turns.drift_x[turn] = drift_x
        self.turns.drift_y[turn] = drift_y
        self.turns.shoves[turn] += 1
        self.called = other
        return True

    def note_jam(self, turn: int, carry: float) -> None:
        """Whatever holds a body back will not yield to a peer behind it either."""
        wanted = planes.with_drift(carry, self.turns.drift_x[turn])
        for plane in range(self.planes.count):
            wall = self.planes.ny[plane] == 0.0 and self.planes.speed[plane] >= 0.0
            if wall and wanted * self.planes.nx[plane] < 0.0:
                self.turns.jam_x[turn] = wanted

    def weigh_on_mount(self) -> bool:
        """A peer that it rides must not crush it. That one moves again, and has to stop."""
        for plane in range(self.planes.count):
            if self.planes.piece[plane] != consts.NONE and not self.planes.peer[plane]:
                mount = self.pieces.slot[self.planes.piece[plane]]
                turn = self.bodies.turn[mount]
                mutual = self.obstacles.matrix.blocks(
                    self.bodies.group[mount], self.obstacles.group
                )
                if mutual and turn != consts.NONE and not self.turns.burdened[turn]:
                    self.turns.burdened[turn] = 1
                    self.called = mount
                    return True
        return False


def further(drift: float, moved: float, more: float) -> float:
    """The drift that takes a body `more` beyond where it has moved, if that is any further."""
    wanted = moved + more
    if more == 0.0 or (drift != 0.0 and (wanted - drift) * more <= consts.EPS * abs(more)):
        return drift
    # Standing still is also a way to yield, for a body that came toward the other.
    return wanted if wanted * more > 0.0 else consts.EPS * consts.EPS * more
