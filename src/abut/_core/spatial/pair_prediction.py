"""Kinetic pair prediction: when a coasting body will touch another, or a still one.

Both go straight, so that is known ahead. A prediction errs toward doubt, and only says which pairs
a step has to examine, so it changes no result.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.shapes import Shapes
from abut._core.storage.table import IntList, Table


class Batch(Table):
    """Some pairs side by side, so that vector instructions can work on them."""

    def __init__(self) -> None:
        self.set_up()
        self.last_tick = consts.TICKS + 8.0  # clamping to a constant takes far more instructions
        self.zero = 0.0

    def declare(self) -> None:
        # How far the first body must go to touch the second, to leave it, and how far it goes.
        self.low_x = self.real_column("low_x")
        self.high_x = self.real_column("high_x")
        self.speed_x = self.real_column("speed_x")
        self.low_y = self.real_column("low_y")
        self.high_y = self.real_column("high_y")
        self.speed_y = self.real_column("speed_y")
        self.shapes = self.int_column("shapes")  # 0 for two boxes
        self.near_from = self.int_column("near_from")
        self.near_until = self.int_column("near_until")
        self.held_from = self.int_column("held_from")
        self.held_until = self.int_column("held_until")
        self.is_near = self.short_column("is_near")  # in one step
        self.holds = self.short_column("holds")

    def foresee(self, count: int) -> None:
        low = self.zero
        high = self.last_tick
        for i in range(count):
            enter_x, leave_x, doubt_x = passage(self.low_x[i], self.high_x[i], self.speed_x[i])
            enter_y, leave_y, doubt_y = passage(self.low_y[i], self.high_y[i], self.speed_y[i])
            self.near_from[i] = nearest_tick(max(enter_x - doubt_x, enter_y - doubt_y), low, high)
            self.near_until[i] = nearest_tick(min(leave_x + doubt_x, leave_y + doubt_y), low, high)
            self.held_from[i] = nearest_tick(max(enter_x + doubt_x, enter_y + doubt_y), low, high)
            self.held_until[i] = nearest_tick(min(leave_x - doubt_x, leave_y - doubt_y), low, high)


class PairPrediction(Table):
    """A row for each pair that may touch before the horizon, in key order. Times are ticks."""

    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        self.set_up()
        self.bodies = bodies
        self.shapes = shapes
        self.batch = Batch()
        self.start = 0.0  # the time of the first tick
        self.tick = 1.0  # in seconds
        self.due = IntList()  # twice the key of each near pair, plus 1 if it holds all through

    def declare(self) -> None:
        self.key = self.long_column("key")
        self.near_from = self.short_column("near_from")  # outside this span they are surely apart
        self.near_until = self.short_column("near_until")
        self.held_from = self.short_column("held_from")  # and within this one they surely overlap
        self.held_until = self.short_column("held_until")

    def make(self, keys: IntList, now: float, horizon: float) -> None:
        self.start = now
        self.tick = max((horizon - now) / consts.TICKS, 1e-300)
        self.count = first = 0
        while first < keys.count and self.batch.reserve(consts.BATCH) and self.reserve(keys.count):
            count = min(keys.count - first, consts.BATCH)
            self._load(self.bodies, self.batch, keys, first, count)
            self.batch.foresee(count)
            self._keep_near(self.batch, keys, first, count)
            first += count

    def _load(self, bodies: Bodies, batch: Batch, keys: IntList, first: int, count: int) -> None:
        tick = self.tick
        for i in range(count):
            a = pair_key.first(keys.at[first + i])
            b = pair_key.second(keys.at[first + i])
            batch.shapes[i] = bodies.kind[a] | bodies.kind[b]
            pad = 0.0
            if batch.shapes[i] > consts.CIRCLE:
                pad += self.shapes.overhang[bodies.outline[a]]
                pad += self.shapes.overhang[bodies.outline[b]]
            batch.low_x[i] = bodies.x0[b] - bodies.x1[a] - pad
            batch.high_x[i] = bodies.x1[b] - bodies.x0[a] + pad
            batch.speed_x[i] = (bodies.vx[a] - bodies.vx[b]) * tick
            batch.low_y[i] = bodies.y0[b] - bodies.y1[a] - pad
            batch.high_y[i] = bodies.y1[b] - bodies.y0[a] + pad
            batch.speed_y[i] = (bodies.vy[a] - bodies.vy[b]) * tick

    def _keep_near(self, batch: Batch, keys: IntList, first: int, count: int) -> None:
        row = self.count
        for i in range(count):
            self.key[row] = keys.at[first + i]
            self.near_from[row] = batch.near_from[i]
            self.near_until[row] = batch.near_until[i]
            self.held_from[row] = batch.held_from[i]
            self.held_until[row] = -4 if batch.shapes[i] else batch.held_until[i]
            row += max(batch.near_from[i], 0) <= min(batch.near_until[i], consts.TICKS)
        self.count = row

    def list_due(self, start: float, end: float) -> None:
        """Fill `due`, for the step between two times in seconds."""
        first = nearest_tick((start - self.start) / self.tick, 0.0, self.batch.last_tick) - 1
        last = nearest_tick((end - self.start) / self.tick, 0.0, self.batch.last_tick) + 1
        self.due.count = row = 0
        while row < self.count and self.due.reserve(self.count):
            count = min(self.count - row, consts.BATCH)
            self._look_up(self.batch, row, count, first, last)
            self._add_due(self.batch, self.due, row, count)
            row += count

    def _look_up(self, batch: Batch, row: int, count: int, first: int, last: int) -> None:
        for i in range(count):
            batch.is_near[i] = (self.near_from[row + i] <= last) & (
                self.near_until[row + i] >= first
            )
        for i in range(count):
            batch.holds[i] = (self.held_from[row + i] <= first) & (self.held_until[row + i] >= last)

    def _add_due(self, batch: Batch, due: IntList, row: int, count: int) -> None:
        kept = due.count
        for i in range(count):
            due.at[kept] = 2 * self.key[row + i] + batch.holds[i]
            kept += batch.is_near[i]
        due.count = kept

    def drop_woken(self) -> None:
        """Keep only the due pairs whose bodies are both still on their course."""
        kept = 0
        for i in range(self.due.count):
            pair = self.due.at[i]
            self.due.at[kept] = pair
            kept += self._is_on_course(pair >> 1)
        self.due.count = kept

    def carry_over(self, now: float) -> None:
        """Have times count from now, and give up the pairs that have left their course."""
        self.start -= now
        for row in range(self.count):
            if not self._is_on_course(self.key[row]):
                self.near_from[row] = 2 * consts.TICKS - 1  # never

    def _is_on_course(self, key: int) -> bool:
        first = self.bodies.home[pair_key.first(key)]
        second = self.bodies.home[pair_key.second(key)]
        return (first - consts.STILL | second - consts.STILL) >> 1 == 0  # STILL or COASTING


def passage(low: float, high: float, speed: float) -> tuple[float, float, float]:
    """When a move from 0 enters a span and leaves it, and by how much rounding could shift that."""
    pace = 1.0 / math.copysign(abs(speed) + 1e-30, speed)
    return min(low * pace, high * pace), max(low * pace, high * pace), consts.PROBE * abs(pace)


def nearest_tick(time: float, low: float, high: float) -> int:
    """Kept within what a column holds, by a range that starts 4 ticks before the first."""
    return native.truncate_small(max(low, min(time + 4.5, high))) - 4
