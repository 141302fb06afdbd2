"""Where a ray would pass between solids that touch. It only grazes each, so neither stops it."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.geometry import narrow_phase
from abut._core.geometry.records import Hits, Records
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.storage import pair_key
from abut._core.storage.sorting import Sorter
from abut._core.storage.table import IntList


class Grazes(Records):
    """The stretches of a ray that touch a proxy on one side, each with the hit that it would be.

    Stretches that overlap make a chain, and the ray is pinched where a chain first has both sides.
    """

    def __init__(self) -> None:
        Records.__init__(self)
        self.order = IntList()
        self.sides_seen = 0

    def declare(self) -> None:
        Records.declare(self)
        self.enter = self.real_column("enter")  # lengths along the ray
        self.leave = self.real_column("leave")
        self.side = self.int_column("side")  # 1 or 2, or 0 for a segment that the ray runs along

    def note(self, sweep: ShapeCast, hits: Hits, dx: float, dy: float) -> None:
        """Add those of the sweep's proxies that its ray grazes. `hits` only lends a row."""
        length = math.sqrt(dx * dx + dy * dy)
        if length <= consts.EPS:
            return
        for proxy in range(sweep.proxies.count):
            sweep.proxies.load(proxy, sweep.pair.b, 0.0)
            side, enter, leave = grazed(sweep, dx / length, dy / length)
            if side == consts.NONE or leave <= consts.EPS or enter > length + consts.EPS:
                continue
            nx, ny = mouth(sweep, enter, dx, dy, length)
            thin = sweep.heeds_one_way and sweep.proxies.one_way[proxy] != 0
            if thin and not narrow_phase.is_floor(nx, ny, sweep.max_gradient):
                continue
            sweep.proxies.nx[proxy] = nx
            sweep.proxies.ny[proxy] = ny
            time = min(enter / length, 1.0) if enter > consts.EPS else 0.0
            graze = self._add_hit(sweep, hits, proxy, time, dx, dy)
            self.enter[graze] = max(enter, -2.0 * consts.SKIN)
            self.leave[graze] = leave
            self.side[graze] = side
            self.sides_seen |= side

    def _add_hit(
        self, sweep: ShapeCast, hits: Hits, proxy: int, time: float, dx: float, dy: float
    ) -> int:
        x = sweep.me.x0
        y = sweep.me.y0
        sweep.me.shift(dx * time, dy * time)
        hits.record(0, sweep, proxy, time)
        hits.count -= 1
        graze = self.add()
        self.copy(graze, hits, hits.count)
        if time == 0.0 or sweep.pair.b.kind != consts.BOX:  # the normal may not be the proxy's
            self.x[graze] = sweep.me.x0
            self.y[graze] = sweep.me.y0
        sweep.me.become(x, y, x, y, 0.0)
        return graze

    def keep_pinches(self, sorter: Sorter, length: float) -> None:
        """Leave in `order` only the grazes that close a chain."""
        self.order.count = 0
        for graze in range(self.count):
            share = max(0.0, self.enter[graze] / length)
            self.order.push(native.truncate(share * 68719476736.0) * 16777216 + graze)
        sorter.sort(self.order)
        kept = first = sides = 0
        reach = pinch = -consts.FOREVER
        for i in range(self.count):
            graze = self.order.at[i] & 16777215
            if self.enter[graze] > reach + consts.SKIN:
                sides = 0
            reach = max(reach, self.leave[graze])
            if sides != 3 and self.enter[graze] > pinch + consts.SKIN:
                kept = first  # the chain was still open where those began
                pinch = self.enter[graze]
            sides |= self.side[graze]
            if self.enter[graze] <= pinch + consts.SKIN:
                self.order.at[kept] = graze
                kept += 1
            if sides == 3:
                first = kept
        self.order.count = first

    def slot(self, graze: int) -> int:
        return pair_key.second(self.key[graze])


def grazed(sweep: ShapeCast, ux: float, uy: float) -> tuple[int, float, float]:
    """The side of the ray's line that `pair.b` touches, or NONE, and from where to where."""
    x = sweep.me.x0
    y = sweep.me.y0
    right = sweep.pair.b.clearance(x, y, -uy, ux) - sweep.pair.b.radius
    left = sweep.pair.b.clearance(x, y, uy, -ux) - sweep.pair.b.radius
    # The tip of a sharp corner can cross the line by more than the tolerance and not be struck.
    if not -consts.PROBE <= max(left, right) <= consts.EPS:
        return consts.NONE, 0.0, 0.0
    side = 0 if min(left, right) >= -consts.EPS else 1 if right > left else 2
    start = x * ux + y * uy
    if side == 1:
        _, low, high = sweep.pair.b.tip(uy, -ux)
        return side, low - start, high - start
    _, low, high = sweep.pair.b.tip(-uy, ux)
    return side, -high - start, -low - start


def mouth(
    sweep: ShapeCast, enter: float, dx: float, dy: float, length: float
) -> tuple[float, float]:
    """The normal of a graze: none from within it, else of the face that leads to it, if any."""
    if enter < -consts.EPS:
        return 0.0, 0.0
    faces = enter > consts.EPS and sweep.pair.touch(dx, dy)
    if faces and sweep.pair.nx * dx + sweep.pair.ny * dy < -consts.PROBE * length:
        return sweep.pair.nx, sweep.pair.ny
    return -dx / length, -dy / length
