"""When pairs of coasting bodies, or a coasting and a still one, will touch.

Both go straight, so that is known ahead. A forecast errs toward doubt, and only says which pairs a
step has to examine, so it changes no result.
"""

from __future__ import annotations

from abut._core import boxes, consts, native
from abut._core.bodies import Bodies
from abut._core.shapes import Shapes
from abut._core.table import Numbers, Table, longs, shorts


class Forecast(Table):
    """A row for each pair that may touch before the horizon, in key order. Times are ticks."""

    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        Table.__init__(self)
        self.key = longs()
        self.near_from = shorts()  # outside this span they are surely apart
        self.near_until = shorts()
        self.held_from = shorts()  # and within this one they surely overlap
        self.held_until = shorts()
        self.bodies = bodies
        self.shapes = shapes
        self.tick = 1.0  # in seconds
        self.fetched = 0.0  # only written, so that fetching is not optimized away
        self.due = Numbers()  # twice the key of each near pair, plus 1 if it holds all through

    def make(self, keys: Numbers, horizon: float) -> None:
        self.tick = max(horizon / consts.TICKS, 1e-300)
        self.count = 0
        if self.reserve(keys.count):
            for i in range(keys.count):
                if i % consts.BATCH == 0 and self.bodies.count > 16384:
                    self._fetch(self.bodies, keys, i)
                self._foresee(self.bodies, keys.at[i])

    def _fetch(self, bodies: Bodies, keys: Numbers, first: int) -> None:
        """Bring the second bodies of a batch into the cache. The first ones come in order."""
        total = 0.0
        for i in range(first, min(first + consts.BATCH, keys.count)):
            b = keys.at[i] >> consts.SECOND_SHIFT & consts.SLOT_MASK
            place = bodies.x0[b] + bodies.y0[b] + bodies.x1[b] + bodies.y1[b]
            total += place + bodies.vx[b] + bodies.vy[b] + bodies.shape[b]
        self.fetched = total

    def _foresee(self, bodies: Bodies, key: int) -> None:
        a = key >> consts.FIRST_SHIFT
        b = key >> consts.SECOND_SHIFT & consts.SLOT_MASK
        pad = self.shapes.overhang[bodies.shape[a]] + self.shapes.overhang[bodies.shape[b]]
        enter_x, leave_x, doubt_x = passage(
            bodies.x0[b] - bodies.x1[a] - pad,
            bodies.x1[b] - bodies.x0[a] + pad,
            (bodies.vx[a] - bodies.vx[b]) * self.tick,
        )
        enter_y, leave_y, doubt_y = passage(
            bodies.y0[b] - bodies.y1[a] - pad,
            bodies.y1[b] - bodies.y0[a] + pad,
            (bodies.vy[a] - bodies.vy[b]) * self.tick,
        )
        near_from = max(enter_x - doubt_x, enter_y - doubt_y, 0.0)
        near_until = min(leave_x + doubt_x, leave_y + doubt_y, 1.0 * consts.TICKS)
        held_until = min(leave_x - doubt_x, leave_y - doubt_y)
        plain = bodies.shape[a] | bodies.shape[b] == consts.BOX
        row = self.count
        self.key[row] = key
        self.near_from[row] = nearest_tick(near_from)
        self.near_until[row] = nearest_tick(near_until)
        self.held_from[row] = nearest_tick(max(enter_x + doubt_x, enter_y + doubt_y))
        self.held_until[row] = nearest_tick(held_until if plain else -consts.FOREVER)
        self.count += near_from <= near_until

    def list_due(self, start: float, end: float) -> None:
        """Fill `due`, for the step between two times in seconds."""
        first = nearest_tick(start / self.tick) - 1
        last = nearest_tick(end / self.tick) + 1
        count = 0
        for row in range(self.count if self.due.reserve(self.count) else 0):
            holds = (self.held_from[row] <= first) & (self.held_until[row] >= last)
            self.due.at[count] = 2 * self.key[row] + holds
            count += (self.near_from[row] <= last) & (self.near_until[row] >= first)
        self.due.count = count

    def drop_woken(self) -> None:
        """Keep only the due pairs whose bodies are both still on their course."""
        kept = 0
        for i in range(self.due.count):
            key = self.due.at[i] >> 1
            first = self.bodies.home[key >> consts.FIRST_SHIFT]
            second = self.bodies.home[key >> consts.SECOND_SHIFT & consts.SLOT_MASK]
            self.due.at[kept] = self.due.at[i]
            kept += is_steady(first) & is_steady(second)
        self.due.count = kept


def is_steady(home: int) -> bool:
    return (home == consts.STILL) | (home == consts.COASTING)


def passage(low: float, high: float, speed: float) -> tuple[float, float, float]:
    """When a move from 0 enters a span and leaves it, and by how much rounding could shift that."""
    pace = boxes.pace_of(speed)
    return min(low * pace, high * pace), max(low * pace, high * pace), consts.PROBE * abs(pace)


def nearest_tick(time: float) -> int:
    """Kept within what a column holds."""
    return native.truncate(max(-4.0, min(time, consts.TICKS + 4.0)) + 4.5) - 4
