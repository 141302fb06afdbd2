"""A first look at the pairs of a crowd of circles, from one record of each."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion.trajectories import Trajectories
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class DiscPaths(Table):
    """A row for each slot.

    Two that are within their inner radii at the start and at the end touch all through. Two that
    are outside their outer radii at both never do.
    """

    def __init__(self, trajectories: Trajectories) -> None:
        self.set_up()
        self.trajectories = trajectories

    def declare(self) -> None:
        # The x of its centre at the start and at the end, likewise its y, and its two radii.
        self.path = self.real_column("path", 6)

    def gather(self, bodies: Bodies) -> bool:
        """False unless most bodies are circles. Any other gets radii that settle nothing."""
        circles = 0
        for slot in range(bodies.count):
            circles += bodies.kind[slot] == consts.CIRCLE
        if 2 * circles <= bodies.count or not self.reserve(bodies.count):
            return False
        for slot in range(bodies.count):
            self._go_straight(bodies, slot)
        for slot in range(bodies.count):
            if bodies.kind[slot] != consts.CIRCLE:
                self._widen(slot, consts.FOREVER)
            elif bodies.knots[slot]:
                self._widen(slot, self.trajectories.bend(slot) + consts.PROBE)
        return True

    def _go_straight(self, bodies: Bodies, slot: int) -> None:
        x = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
        y = 0.5 * (bodies.y0[slot] + bodies.y1[slot])
        dx = bodies.moved_x[slot]
        dy = bodies.moved_y[slot]
        radius = 0.5 * bodies.w[slot]
        outer = math.sqrt(radius * radius + 0.5 * (dx * dx + dy * dy)) + consts.PROBE
        self.path[6 * slot] = x - dx
        self.path[6 * slot + 1] = x
        self.path[6 * slot + 2] = y - dy
        self.path[6 * slot + 3] = y
        self.path[6 * slot + 4] = radius
        self.path[6 * slot + 5] = outer

    def _widen(self, slot: int, doubt: float) -> None:
        inner = self.path[6 * slot + 4] - doubt
        self.path[6 * slot + 4] = inner if inner > 0.0 else -consts.FOREVER
        self.path[6 * slot + 5] += doubt

    def cull(self, pairs: IntList, doubts: IntList) -> None:
        """As `PairCache._cull`, but list the places of all other pairs among the `doubts`."""
        kept = doubts.count = 0
        for i in range(pairs.count):
            pair = pairs.at[i]
            a = 6 * pair_key.first(pair >> 1)
            b = 6 * pair_key.second(pair >> 1)
            inner = self.path[a + 4] + self.path[b + 4]
            if inner < 0.0:
                doubts.at[doubts.count] = kept
                doubts.count += ~pair & 1
                pairs.at[kept] = pair
                kept += 1
                continue
            outer = self.path[a + 5] + self.path[b + 5]
            start = self._square(a, b)
            last = self._square(a + 1, b + 1)
            pairs.at[kept] = pair | (max(start, last) <= inner * inner)
            kept += min(start, last) <= outer * outer
        pairs.count = kept

    def _square(self, a: int, b: int) -> float:
        x = self.path[a] - self.path[b]
        y = self.path[a + 2] - self.path[b + 2]
        return x * x + y * y
