"""Conservative advancement: when two convex pieces touch and part, if either is turning.

Time is a share of one leg of their paths. No step is longer than it would take to close the gap,
until that is too short to matter. A step that then crosses the surface is refined to it.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.geometry.proxies import Proxies


class Advancement:
    def __init__(self, mine: Proxies, theirs: Proxies, pair: NarrowPhase) -> None:
        self.mine = mine
        self.theirs = theirs
        self.pair = pair
        self.a = self.b = 0  # the two proxies
        # The leg: when it starts, how long it is, and how `a` moves as `b` sees it.
        self.start = self.span = self.sx = self.sy = self.dx = self.dy = 0.0
        self.swing = 0.0  # the farthest that turning takes their corners in it, added up
        self.degrees = 0.0  # the turns of both in it

    def place(self, share: float) -> None:
        """Load the two into `pair`."""
        self.mine.lag = self.theirs.lag = 1.0 - (self.start + self.span * share)
        self.mine.shift_x[self.a] = self.sx + self.dx * share
        self.mine.shift_y[self.a] = self.sy + self.dy * share
        self.mine.load(self.a, self.pair.a, 0.0)
        self.theirs.load(self.b, self.pair.b, 0.0)

    def gap(self, share: float) -> float:
        self.place(share)
        return self.pair.gap()

    def closing(self) -> float:
        """After `gap`: how fast the path alone closes it."""
        return -(self.pair.nx * self.dx + self.pair.ny * self.dy)

    def speed(self) -> float:
        """How fast an overlap can change."""
        return self.swing + math.sqrt(self.dx * self.dx + self.dy * self.dy)

    def next_touch(self, share: float, last_gap: float) -> float:
        """From here on, or FOREVER. `last_gap` is that at the end of the leg."""
        gap = self.gap(share)
        if gap > consts.EPS >= last_gap and self.degrees <= consts.NEARLY_STRAIGHT:
            return self._cross(share, gap, 1.0, last_gap, 0.25 * consts.EPS)
        shortest = 1.0 / (4096.0 + 16.0 * self.degrees)
        while gap > consts.EPS:
            speed = self.swing + self.closing()
            if share >= 1.0 or gap - speed * (1.0 - share) > consts.EPS:
                return consts.FOREVER
            before = share
            was = gap
            step = max(gap, consts.PROBE) / max(speed, consts.EPS)
            share = min(share + max(step, shortest), 1.0)
            gap = self.gap(share)
            if gap < 0.0:
                return self._cross(before, was, share, gap, 0.25 * consts.EPS)
        return share

    def next_parting(self, share: float) -> float:
        """From a moment when they touch. Only if they do so to the end is it 1."""
        shortest = 1.0 / (16.0 + 4.0 * self.degrees)
        gap = self.gap(share)
        while share < 1.0:
            before = share
            was = gap
            share = min(share + max(-gap / max(self.speed(), consts.EPS), shortest), 1.0)
            gap = self.gap(share)
            if gap > consts.EPS:
                share = self._cross(before, was, share, gap, 1.5 * consts.EPS)
                return min(share, 1.0 - consts.CREEP)
        return 1.0

    def _cross(self, low: float, at_low: float, high: float, at_high: float, level: float) -> float:
        """When the gap is at a level, by the Illinois method. `high` if it does not get there."""
        at_low -= level
        at_high -= level
        kept = 0
        for _ in range(64):
            if at_low * at_high >= 0.0:
                break
            share = (low * at_high - high * at_low) / (at_high - at_low)
            error = self.gap(share) - level
            if abs(error) <= 0.25 * consts.EPS:
                return share
            if error * at_high > 0.0:
                high = share
                at_high = error
                at_low *= 0.5 if kept < 0 else 1.0
                kept = -1
            else:
                low = share
                at_low = error
                at_high *= 0.5 if kept > 0 else 1.0
                kept = 1
        return high
