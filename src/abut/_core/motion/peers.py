"""Passing a carry or a push on to bodies that block each other.

A peer in the way is given a drift, the least that it must move, and then moves again.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.candidates import Candidates
from abut._core.motion.plane_solver import PlaneSolver


class Peers:
    def __init__(self, candidates: Candidates, pressed: PlaneSolver) -> None:
        self.candidates = candidates
        self.bodies = candidates.bodies
        self.turns = candidates.turns
        self.proxies = candidates.proxies
        self.planes = pressed
        self.called = consts.NONE  # a peer that has to move again before this move can be made

    def shove(self, turn: int, wx: float, wy: float, left: float, wanted: float) -> bool:
        """Call on a peer that blocks this forced motion, for the time that is left of the step.

        `wanted` is how far sideways the body's carry and drift alone would take it.
        """
        pushed = (wx - wanted) * wx > consts.EPS * abs(wx)
        across = wx * left if pushed else no_more_than(wx * left, self._owed(turn, wanted))
        firm = pushed or self.turns.firm[turn] != 0 or self._is_backed(wx)
        for plane in range(self.planes.count):
            if self.planes.peer[plane] and self.planes.along(plane, wx, wy) < -consts.EPS:
                dx = 0.0 if self.planes.nx[plane] == 0.0 else across
                dy = 0.0 if self.planes.ny[plane] == 0.0 else wy * left
                if self._shove(self.proxies.slot[self.planes.proxy[plane]], dx, dy, firm):
                    return True
        return False

    def _is_backed(self, wx: float) -> bool:
        """Whether a solid comes up behind a motion, even if it is no faster."""
        for plane in range(self.planes.count):
            if self.planes.speed[plane] > 0.0 and self.planes.nx[plane] * wx > 0.0:
                return True
        return False

    def _owed(self, turn: int, wanted: float) -> float:
        """The rest of a body's carry and drift. What it walked counts, or walking would push."""
        return wanted - (self.candidates.me.x0 - self.turns.x0[turn])

    def bear_down(self, turn: int, floor: int, wy: float, left: float) -> bool:
        """Pass a push from above on to the peer that a body stands on, if that sinks too slowly."""
        lack = (self.turns.drift_y[turn] - wy) * left
        if self.turns.drift_y[turn] <= 0.0 or lack <= consts.EPS:
            return False
        if self.proxies.peer[floor]:
            return self._shove(self.proxies.slot[floor], 0.0, lack, False)
        return self._burden(self.proxies.slot[floor])

    def _shove(self, other: int, dx: float, dy: float, firm: bool) -> bool:
        turn = self.bodies.turn[other]
        if turn == consts.NONE or self.turns.shoves[turn] >= consts.MAX_SHOVES:
            return False
        moved = self.turns.state[turn] == consts.MOVED
        jammed = moved and dy == 0.0 and dx * self.turns.jam_x[turn] > 0.0
        if self.turns.firm[turn] and not firm and dx * self.turns.drift_x[turn] < 0.0:
            dx = 0.0  # a carry gives way to a push
        if jammed or dx == dy == 0.0:
            return False
        dx += overshoot(dx, self.turns.drift_x[turn], self.turns.shoves[turn], self.bodies.w[other])
        dy += overshoot(dy, self.turns.drift_y[turn], self.turns.shoves[turn], self.bodies.h[other])
        drift_x = further(self.turns.drift_x[turn], self.bodies.x0[other] - self.turns.x0[turn], dx)
        drift_y = further(self.turns.drift_y[turn], self.bodies.y0[other] - self.turns.y0[turn], dy)
        if moved and drift_x == self.turns.drift_x[turn] and drift_y == self.turns.drift_y[turn]:
            return False
        self.turns.drift_x[turn] = drift_x
        self.turns.drift_y[turn] = drift_y
        self.turns.firm[turn] = self.turns.firm[turn] | (firm and dx != 0.0)
        self.turns.shoves[turn] = self.turns.shoves[turn] + 1
        # The riders that it carries may be what keeps coming round to shove it.
        self.turns.burdened[turn] = self.turns.burdened[turn] | (
            self.turns.shoves[turn] >= consts.PLAIN_SHOVES
        )
        self.called = other
        return True

    def note_jam(self, turn: int, wanted: float) -> None:
        """Whatever holds a body back will not yield to a peer behind it either."""
        refused = no_more_than(wanted, self._owed(turn, wanted)) != 0.0
        for plane in range(self.planes.count):
            wall = self.planes.ny[plane] == 0.0 and self.planes.speed[plane] >= 0.0
            holds = wall and (refused or not self.planes.peer[plane])
            if holds and wanted * self.planes.nx[plane] < 0.0:
                self.turns.jam_x[turn] = wanted

    def weigh_on_mount(self) -> bool:
        """A peer that it rides must not crush it. That one moves again, and has to stop."""
        for plane in range(self.planes.count):
            proxy = self.planes.proxy[plane]
            rides = proxy != consts.NONE and not self.planes.peer[plane]
            if rides and self._burden(self.proxies.slot[proxy]):
                return True
        return False

    def _burden(self, mount: int) -> bool:
        turn = self.bodies.turn[mount]
        mutual = self.candidates.matrix.blocks(self.bodies.group[mount], self.candidates.group)
        if not mutual or turn == consts.NONE or self.turns.burdened[turn]:
            return False
        self.turns.burdened[turn] = 1
        self.called = mount
        return True


def no_more_than(move: float, most: float) -> float:
    """A move, cut short at a distance in its direction. 0 if that is within the tolerance."""
    if abs(move - most) <= consts.PROBE:  # cutting off mere rounding would double it in each step
        return move
    if move > 0.0:
        return min(move, most) if most > consts.EPS else 0.0
    return max(move, most) if most < -consts.EPS else 0.0


def overshoot(more: float, drift: float, shoves: int, size: float) -> float:
    """Along a slope or a curve, ever smaller shoves would close in on enough and never reach it."""
    if shoves < consts.PLAIN_SHOVES or abs(more) >= 0.25 * abs(drift):
        return 0.0
    extra = more * (1 << shoves - consts.PLAIN_SHOVES)
    return max(-size / 16.0, min(extra, size / 16.0))


def further(drift: float, moved: float, more: float) -> float:
    """The drift that takes a body `more` beyond where it has moved, if that is any further."""
    wanted = moved + more
    if more == 0.0 or (drift != 0.0 and (wanted - drift) * more <= consts.EPS * abs(more)):
        return drift
    # Standing still is also a way to yield, for a body that came toward the other.
    return wanted if wanted * more > 0.0 else consts.PARALLEL * more
