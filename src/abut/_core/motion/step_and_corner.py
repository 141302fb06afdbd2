"""Step-up and corner correction: getting around what was just hit, in no time."""

from __future__ import annotations

from abut._core import consts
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
        if self.response.vx * self.planes.nx[plane] >= 0.0:
            return False
        self.candidates.surround(height)
        ahead = consts.LOOK_AHEAD if self.response.vx > 0.0 else -consts.LOOK_AHEAD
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
        """Slip past the corner of a ceiling by the shorter way, but never against its motion."""
        if self.nudge == 0.0 or self.response.vy >= 0.0 or self.planes.ny[plane] != 1.0:
            return False
        self.candidates.surround(self.nudge)
        ahead = -consts.LOOK_AHEAD
        left = 0.0 if self.response.vx > 0.0 else self._detour(-self.nudge, 0.0, 0.0, ahead)
        left_proxy = self.sweep.first
        right = 0.0 if self.response.vx < 0.0 else self._detour(self.nudge, 0.0, 0.0, ahead)
        if left == 0.0 and right == 0.0:
            return False
        if right == 0.0 or 0.0 < left <= right:
            self.path.shift(-left * self.nudge, 0.0)
            self.path.align(left_proxy, -1.0, 0.0)
        else:
            self.path.shift(right * self.nudge, 0.0)
            self.path.align(self.sweep.first, 1.0, 0.0)
        return True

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
                if side_x == 0.0:
                    distance = max(distance, self.me.y1 - self.other.y0)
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
        self.me.become(x0, y0, x1, y1, self.me.radius)
        return free * (1.0 - back)
