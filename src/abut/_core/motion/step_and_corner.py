"""Step-up and corner correction: getting around what was just hit, in no time."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion import ground
from abut._core.motion.response import Response
from abut._core.motion.trajectory_builder import TrajectoryBuilder


class StepAndCorner:
    def __init__(self, response: Response, path: TrajectoryBuilder) -> None:
        self.response = response
        self.path = path
        self.candidates = response.candidates
        self.ground = response.ground
        self.planes = response.planes
        self.sweep = path.sweep
        self.proxies = path.sweep.proxies
        self.me = path.me
        self.other = path.other
        self.nudge = 0.0  # how far the body may be shifted around the corner of a ceiling

    def steps_up(self, plane: int) -> bool:
        height = self.candidates.bodies.step_up[self.candidates.slot]
        if height == 0.0 or self.response.is_floor(plane):
            return False
        if self.response.pace() * self.planes.nx[plane] >= 0.0:
            return False
        self.candidates.surround(height)
        ahead = consts.LOOK_AHEAD if self.response.pace() > 0.0 else -consts.LOOK_AHEAD
        rise = height * self._detour(0.0, -height, ahead, 0.0)
        proxy = self.sweep.first
        if rise <= consts.EPS:
            return False
        nx = self.proxies.nx[proxy]
        ny = self.proxies.ny[proxy]
        if not self.ground.is_walkable(proxy, nx, ny):
            return False
        self.path.shift(0.0 if nx == 0.0 else ahead, -rise)
        self.path.lead = ahead if nx != 0.0 and self.me.radius > 0.0 else 0.0
        self.path.align(proxy, nx, ny)
        return True

    def rounds_corner(self, plane: int) -> bool:
        """Slip past a corner by the shorter way, but never against its motion."""
        nx = self.planes.nx[plane]
        ny = self.planes.ny[plane]
        if nx != 0.0 and ny > 0.0 and self.me.radius > 0.0 and self.me.has_vertices():
            return self._clears_round_head(self.planes.proxy[plane], nx)
        into = -self.planes.along(plane, self.response.pace(), self.response.descent())
        across = self.response.pace() if nx == 0.0 else self.response.descent()
        reach = self._leeway(ny, into, across)
        if reach == 0.0 or into <= 0.0 or nx * ny != 0.0:
            return False
        self.candidates.surround(reach)
        x = abs(ny) * reach
        y = abs(nx) * reach
        ahead_x = -nx * consts.LOOK_AHEAD
        ahead_y = -ny * consts.LOOK_AHEAD
        back = 0.0 if across > 0.0 else self._detour(-x, -y, ahead_x, ahead_y)
        back_proxy = self.sweep.first
        on = 0.0 if across < 0.0 else self._detour(x, y, ahead_x, ahead_y)
        if back == 0.0 and on == 0.0:
            return False
        if on == 0.0 or 0.0 < back <= on:
            self.path.shift(-back * x, -back * y)
            self.path.align(back_proxy, -abs(ny), -abs(nx))
        else:
            self.path.shift(on * x, on * y)
            self.path.align(self.sweep.first, abs(ny), abs(nx))
        return True

    def _clears_round_head(self, proxy: int, nx: float) -> bool:
        """A capsule meets a corner aslant, so it goes by the boxes."""
        if (
            proxy == consts.NONE
            or self.response.descent() >= 0.0
            or self.response.pace() * nx < 0.0
        ):
            return False
        self.proxies.load(proxy, self.other, 0.0)
        dx = self.other.x0 - self.me.x1 if nx < 0.0 else self.other.x1 - self.me.x0
        if not consts.EPS < abs(dx) <= self.nudge:
            return False
        self.candidates.surround(abs(dx))
        if self.sweep.run(dx, 0.0, 0.0) < 1.0:
            return False
        self.path.shift(dx, 0.0)
        return True

    def _leeway(self, ny: float, into: float, across: float) -> float:
        """One that mostly slides along a wall is not drawn into every gap."""
        slot = self.candidates.slot
        slips = self.candidates.bodies.gravity[slot] == 0.0 and abs(across) <= into
        slip = self.candidates.bodies.corner_slip[slot] if slips else 0.0
        return max(slip, self.nudge if ny == 1.0 else 0.0)

    def enters_gap(self) -> bool:
        """Turn a circle straight into a gap of exactly its size, once it has met both sides."""
        if self.me.radius == 0.0 or self.response.grounded:
            return False
        p = self.planes.count - 1
        for q in range(p):
            taper = abs(self.planes.along(q, self.planes.ny[p], -self.planes.nx[p]))
            opposed = self.planes.along(q, self.planes.nx[p], self.planes.ny[p]) < 0.0
            if opposed and taper <= ground.least_taper(self.me.radius):
                return self._heads_between(p, q)
        return False

    def _heads_between(self, p: int, q: int) -> bool:
        """Along the side that is flat, or else along the middle."""
        p_share = 0.0 if self._is_flat(q) and not self._is_flat(p) else 1.0
        q_share = 0.0 if self._is_flat(p) else 1.0
        x = p_share * self.planes.ny[p] - q_share * self.planes.ny[q]
        y = q_share * self.planes.nx[q] - p_share * self.planes.nx[p]
        ahead = self.response.pace() * x + self.response.descent() * y
        scale = math.copysign(1.0, ahead) / math.sqrt(x * x + y * y)
        x *= scale
        y *= scale
        self.sweep.skips = consts.PASSED
        free = self.sweep.run(x * consts.PROBE, y * consts.PROBE, 0.0)
        self.sweep.skips = consts.HELD | consts.PASSED
        if free != consts.FOREVER or self.planes.fastest() != 0.0:
            return False
        self.response.keep_along(x, y)
        return True

    def _is_flat(self, plane: int) -> bool:
        proxy = self.planes.proxy[plane]
        return proxy == consts.NONE or self.proxies.rank[proxy] == consts.FACE

    def _detour(self, side_x: float, side_y: float, ahead_x: float, ahead_y: float) -> float:
        """How much of a move to the side clears the way ahead, or 0 if none does.

        Leaves in the sweep the proxy that the body would then lie against.
        """
        self.sweep.skips = consts.PASSED
        # The whole move could overshoot an opening that the body only just fits.
        least = self._share_to_clear(side_x, side_y, ahead_x, ahead_y)
        needed = 0.0
        if 0.0 < least < 1.0:
            needed = least * self._try_detour(side_x * least, side_y * least, ahead_x, ahead_y)
        if needed == 0.0:
            needed = self._try_detour(side_x, side_y, ahead_x, ahead_y)
        self.sweep.skips = consts.HELD | consts.PASSED
        return needed

    def _share_to_clear(
        self, side_x: float, side_y: float, ahead_x: float, ahead_y: float
    ) -> float:
        """How much of a move to the side takes the body past the boxes of what is ahead."""
        self.sweep.run(ahead_x, ahead_y, 0.0)
        distance = 0.0
        for proxy in range(self.sweep.proxies.count):
            if self.sweep.proxies.time[proxy] != consts.FOREVER:
                self.sweep.proxies.load(proxy, self.other, 0.0)
                if side_y < 0.0:
                    distance = max(distance, self.me.y1 - self.other.y0)
                elif side_y > 0.0:
                    distance = max(distance, self.other.y1 - self.me.y0)
                elif side_x < 0.0:
                    distance = max(distance, self.me.x1 - self.other.x0)
                else:
                    distance = max(distance, self.other.x1 - self.me.x0)
        return distance / abs(side_x + side_y)

    def _try_detour(self, side_x: float, side_y: float, ahead_x: float, ahead_y: float) -> float:
        x0 = self.me.x0
        y0 = self.me.y0
        x1 = self.me.x1
        y1 = self.me.y1
        free = min(self.sweep.run(side_x, side_y, 0.0), 1.0)
        self.me.shift(side_x * free, side_y * free)
        back = 1.0
        if free > 0.0 and self.sweep.run(ahead_x, ahead_y, 0.0) == consts.FOREVER:
            self.me.shift(ahead_x, ahead_y)
            back = min(self.sweep.run(-side_x * free, -side_y * free, 0.0), 1.0)
        self.me.set_x(x0, x1)
        self.me.set_y(y0, y1)
        return free * (1.0 - back)
