"""A moving body's place, kept exact, and the knots of its path."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.motion.trajectories import Trajectories


class TrajectoryBuilder:
    def __init__(self, sweep: ShapeCast, trajectories: Trajectories) -> None:
        self.sweep = sweep
        self.me = sweep.me
        self.other = sweep.pair.b
        self.trajectories = trajectories
        self.w = self.h = 0.0
        self.first_knot = 0
        self.lead = 0.0  # how far ahead a step up left it, which the next leg takes back
        # Each axis is measured from where its speed last changed, so turns on the other axis
        # add no rounding to it.
        self.wx = self.from_x = self.since_x = 0.0
        self.wy = self.from_y = self.since_y = 0.0

    def start(self, w: float, h: float) -> None:
        self.w = w
        self.h = h
        self.lead = 0.0
        self.wx = self.wy = consts.FOREVER
        self.first_knot = self.trajectories.count
        self.mark(0.0)

    def mark(self, time: float) -> None:
        self.trajectories.add_knot(time, self.me.x0, self.me.y0)

    def amend_mark(self) -> None:
        self.trajectories.x[self.trajectories.count - 1] = self.me.x0
        self.trajectories.y[self.trajectories.count - 1] = self.me.y0

    def advance(self, wx: float, wy: float, start: float, end: float) -> None:
        if wx != self.wx:
            self.wx = wx
            self.from_x = self.me.x0 - self.lead
            self.lead = 0.0
            self.since_x = start
        if wy != self.wy:
            self.wy = wy
            self.from_y = self.me.y0
            self.since_y = start
        if wx != 0.0:
            x = self.from_x + wx * (end - self.since_x)
            self.me.set_x(x, x + self.w)
        if wy != 0.0:
            y = self.from_y + wy * (end - self.since_y)
            self.me.set_y(y, y + self.h)

    def shift(self, dx: float, dy: float) -> None:
        """Move in no time."""
        self.wx = self.wy = consts.FOREVER
        self.advance(dx, dy, 0.0, 1.0)
        self.wx = self.wy = consts.FOREVER

    def align(self, proxy: int, nx: float, ny: float) -> None:
        """Assign the coordinate of the side of a proxy that the body has reached."""
        self.sweep.proxies.load(proxy, self.other, 0.0)
        if nx == 0.0 and self._is_short_of_tip(proxy, ny):
            return
        if nx == 0.0:
            self.align_y(self.other.y0 if ny < 0.0 else self.other.y1, ny)
        elif ny == 0.0:
            self.align_x(self.other.x0 if nx < 0.0 else self.other.x1, nx)

    def _is_short_of_tip(self, proxy: int, ny: float) -> bool:
        """On a slope that is all but level, going to the height of its tip would leave it."""
        if not self.other.has_vertices():
            return False
        lift = self.other.y0 - self.me.y1 if ny < 0.0 else self.other.y1 - self.me.y0
        self.other.shift(0.0, -lift)
        leaves = self.sweep.pair.distance() > 0.5 * consts.EPS
        self.sweep.proxies.load(proxy, self.other, 0.0)
        return leaves

    def align_x(self, x: float, nx: float) -> None:
        if is_rounding(x - (self.me.x1 if nx < 0.0 else self.me.x0)):
            self.me.set_x(x - self.w if nx < 0.0 else x, x if nx < 0.0 else x + self.w)
            self.wx = consts.FOREVER

    def align_y(self, y: float, ny: float) -> None:
        if is_rounding(y - (self.me.y1 if ny < 0.0 else self.me.y0)):
            self.me.set_y(y - self.h if ny < 0.0 else y, y if ny < 0.0 else y + self.h)
            self.wy = consts.FOREVER

    def rest_on(self, proxy: int, edge: int, nx: float, ny: float) -> None:
        """Put the feet exactly on a floor. On a slope, that is the uphill corner."""
        self.align(proxy, nx, ny)
        if (
            edge != consts.NONE
            and self.me.kind == consts.BOX
            and not self.sweep.proxies.is_turning(proxy)
        ):
            x, y = self.other.corner(edge)
            end_x, end_y = self.other.corner((edge + 1) % self.other.count)
            foot = self.me.x1 if nx < 0.0 else self.me.x0
            self.align_y(y + (foot - x) * (end_y - y) / (end_x - x), ny)

    def finish(self, slot: int) -> None:
        """Hand the place and the path to the body."""
        self.trajectories.bodies.set_box(slot, self.me.x0, self.me.y0, self.me.x1, self.me.y1)
        self.trajectories.finish(slot, self.first_knot)


def is_rounding(error: float) -> bool:
    return error != 0.0 and abs(error) <= consts.SNAP
