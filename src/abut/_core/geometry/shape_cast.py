"""Shape casting: one moving proxy against a list of them, with the faces they share left out."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.geometry.proxies import Proxies
from abut._core.storage.bodies import Bodies
from abut._core.storage.shapes import Shapes


class ShapeCast:
    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        self.proxies = Proxies(bodies, shapes)
        self.pair = NarrowPhase()
        self.probe = NarrowPhase()
        self.me = self.pair.a
        self.max_gradient = 0.0  # the steepest floor
        self.slop = consts.EPS  # a deeper overlap is inside
        self.heeds_one_way = True
        self.skips = consts.HELD | consts.PASSED
        self.first = consts.NONE  # one of the proxies struck first

    def is_near(self, proxy: int, dx: float, dy: float) -> bool:
        """Load a proxy into `pair`, and say whether a move brings the two boxes together."""
        self.proxies.load(proxy, self.pair.b, 0.0)
        return (
            self.pair.b.x0 - self.me.x1 - max(dx, 0.0) <= consts.EPS
            and self.me.x0 - self.pair.b.x1 + min(dx, 0.0) <= consts.EPS
            and self.pair.b.y0 - self.me.y1 - max(dy, 0.0) <= consts.EPS
            and self.me.y0 - self.pair.b.y1 + min(dy, 0.0) <= consts.EPS
        )

    def is_inside(self, proxy: int) -> bool:
        return self.is_near(proxy, 0.0, 0.0) and self.pair.distance() < -self.slop

    def run(self, dx: float, dy: float, span: float) -> float:
        """Move by `dx, dy` while the proxies move for `span`: how much of that is free?

        Returns FOREVER if nothing is struck. Otherwise the proxies struck first, and most
        squarely, keep their time and normal, and all others get the time FOREVER.
        """
        earliest = consts.FOREVER
        struck = 0
        for proxy in range(self.proxies.count):
            self.proxies.time[proxy] = consts.FOREVER
            if not self.proxies.skipped[proxy] & self.skips and self._strikes(proxy, dx, dy, span):
                struck += 1
                if self.proxies.time[proxy] < earliest:
                    earliest = self.proxies.time[proxy]
                    self.first = proxy
        if struck > 1:
            self._keep_first(earliest, dx, dy, span)
        return earliest

    def _strikes(self, proxy: int, dx: float, dy: float, span: float) -> bool:
        rx = dx - self.proxies.ux[proxy] * span
        ry = dy - self.proxies.uy[proxy] * span
        if (rx == 0.0 and ry == 0.0) or not self.is_near(proxy, rx, ry):
            return False
        if not (self.pair.strike(rx, ry) or self._enters_seam(proxy, rx, ry)):
            return False
        time = self.pair.time
        if self.pair.rank == consts.CORNER and self.proxies.count > 1:
            self._find_open_face(proxy, dx * time, dy * time, span * time)
        if self.heeds_one_way and self.proxies.one_way[proxy]:
            if not self.is_one_way_side(proxy, self.pair.nx, self.pair.ny):
                return False
            if self.is_under_one_way_slope(proxy, dx * time, dy * time, span * time):
                return False
        self.proxies.time[proxy] = time
        self.proxies.nx[proxy] = self.pair.nx
        self.proxies.ny[proxy] = self.pair.ny
        self.proxies.rank[proxy] = self.pair.rank
        return True

    def is_one_way_side(self, proxy: int, nx: float, ny: float) -> bool:
        """Whether a one-way proxy blocks with this normal: it would be floor, were it upright."""
        x, y = self.proxies.upward(proxy)
        return narrow_phase.is_floor(ny * x - nx * y, -(nx * x + ny * y), self.max_gradient)

    def _find_open_face(self, proxy: int, dx: float, dy: float, time: float) -> None:
        """Of the two faces at a corner, one may be shared with another solid, or both."""
        for _ in range(2):
            if not self.is_shut_off(proxy, self.pair.nx, self.pair.ny, dx, dy, time):
                return
            self.pair.swap_faces()
        self.pair.rank = consts.BURIED

    def _keep_first(self, earliest: float, dx: float, dy: float, span: float) -> None:
        best = consts.BURIED
        for proxy in range(self.proxies.count):
            if self.proxies.time[proxy] == consts.FOREVER:
                continue
            rate = self.proxies.nx[proxy] * (self.proxies.ux[proxy] * span - dx)
            rate += self.proxies.ny[proxy] * (self.proxies.uy[proxy] * span - dy)
            if (self.proxies.time[proxy] - earliest) * rate > consts.EPS:
                self.proxies.time[proxy] = consts.FOREVER
                continue
            best = min(best, self.proxies.rank[proxy])
        for proxy in range(self.proxies.count - 1, -1, -1):
            if self.proxies.time[proxy] != consts.FOREVER and self.proxies.rank[proxy] == best:
                self.first = proxy
            else:
                self.proxies.time[proxy] = consts.FOREVER

    def is_buried(self, proxy: int, dx: float, dy: float, time: float) -> bool:
        """Whether a move ends within a solid other than this proxy."""
        self.probe.a.copy(self.me, dx, dy)
        return self._probe_is_buried(proxy, time)

    def is_shut_off(
        self, proxy: int, nx: float, ny: float, dx: float, dy: float, time: float
    ) -> bool:
        """Whether another solid covers a face, at the corner that `pair` meets after a move.

        Square tiles know their inner edges. Anything else is found by a look along the face.
        """
        x = self.pair.along_x
        y = self.pair.along_y
        if self.proxies.is_seam(proxy, nx, ny, x, y):
            return True
        if self.me.width_across(x, y) <= 2.0 * consts.EPS:  # it would fit in the seam itself
            x += nx
            y += ny
        return self.is_buried(proxy, dx + consts.PROBE * x, dy + consts.PROBE * y, time)

    def is_surrounded(self, x: float, y: float) -> bool:
        """Whether there is solid on every side of a point."""
        # Askew, so that no look runs along a seam.
        dx = consts.PROBE
        dy = 0.37 * consts.PROBE
        for _ in range(4):
            self.probe.a.become(x + dx, y + dy, x + dx, y + dy, 0.0)
            if not self._probe_is_buried(consts.NONE, 0.0):
                return False
            dx, dy = -dy, dx
        return True

    def _probe_is_buried(self, proxy: int, time: float) -> bool:
        for other in range(self.proxies.count):
            thin = self.heeds_one_way and self.proxies.one_way[other] != 0
            if other != proxy and not thin:
                self.proxies.load(other, self.probe.b, time)
                if self._probe_is_inside():
                    return True
        return False

    def is_under_one_way_slope(self, proxy: int, dx: float, dy: float, time: float) -> bool:
        """Whether the top of this one-way slope is only a joint, with the next stretch overhead."""
        if self.proxies.part[proxy] == consts.NONE:
            return False
        self.probe.a.copy(self.me, dx, dy)
        top, _ = self.proxies.heights(proxy)
        for other in range(self.proxies.count):
            _, bottom = self.proxies.heights(other)
            continues = abs(bottom - top) <= consts.EPS
            if (
                continues
                and self.proxies.one_way[other]
                and self.proxies.part[other] != consts.NONE
            ):
                self.proxies.load(other, self.probe.b, time)
                if self._probe_is_inside():
                    return True
        return False

    def _probe_is_inside(self) -> bool:
        if self.probe.overlap_x() <= self.slop or self.probe.overlap_y() <= self.slop:
            return False
        return self.probe.distance() < -self.slop

    def _enters_seam(self, proxy: int, dx: float, dy: float) -> bool:
        """Whether a ray slips in between this proxy and another. It only grazes each of them."""
        if (
            min(self.me.x1 - self.me.x0, self.me.y1 - self.me.y0) > 0.0
            and self.me.kind != consts.SEGMENT
        ):
            return False
        if dx * dx + dy * dy == 0.0:  # so short that it has no direction
            return False
        if self.me.width_across(dx, dy) > 2.0 * consts.EPS or not self.pair.touch(dx, dy):
            return False
        scale = consts.PROBE / math.sqrt(dx * dx + dy * dy)
        x = dx * (self.pair.time + scale)
        y = dy * (self.pair.time + scale)
        for side in range(-1, 2, 2):
            self.probe.a.copy(self.me, x + side * dy * scale, y - side * dx * scale)
            self.proxies.load(proxy, self.probe.b, 0.0)
            if self._probe_is_inside():
                return self._seam_is_closed(
                    proxy, x - side * dy * scale, y + side * dx * scale, dx, dy
                )
        return False

    def _seam_is_closed(self, proxy: int, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether another proxy fills the spot across the seam. Sets the normal of its mouth."""
        time = self.pair.time
        self.probe.a.copy(self.me, 0.0, 0.0)
        if self.probe.distance() < -consts.EPS:
            return False
        self.probe.a.copy(self.me, x, y)
        for other in range(self.proxies.count):
            self.proxies.load(other, self.probe.b, 0.0)
            if other != proxy and self._probe_is_inside():
                if time == 0.0:
                    length = math.sqrt(dx * dx + dy * dy)
                    self.pair.nx = -dx / length
                    self.pair.ny = -dy / length
                return True
        return False
