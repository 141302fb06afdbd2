"""Position correction, for what a straight sweep leaves wrong once something has turned.

Turns are cut into slices, so short that the error is a fraction of the shapes' thickness. The
shortest way out of an overlap is then the way by which the body came in.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.candidates import Candidates
from abut._core.motion.depenetration import Depenetration
from abut._core.motion.trajectory_builder import TrajectoryBuilder


class PositionSolver:
    def __init__(self, candidates: Candidates, path: TrajectoryBuilder) -> None:
        self.candidates = candidates
        self.sweep = candidates.sweep
        self.proxies = candidates.proxies
        self.pair = candidates.sweep.pair
        self.path = path
        self.depenetration = Depenetration(self.sweep)

    def note_entered(self) -> None:
        """Call before a slice. A one-way surface only holds a body that was not in it."""
        for proxy in range(self.proxies.count):
            if self.proxies.one_way[proxy]:
                near = self.sweep.is_near(proxy, 0.0, 0.0)
                self.proxies.skip(proxy, consts.ENTERED, near and self.pair.gap() < -consts.SKIN)

    def is_stopped_by(self, proxy: int) -> bool:
        """Whether the body has come into a proxy that blocks it. Leaves the way out in `pair`."""
        if not self.sweep.is_near(proxy, 0.0, 0.0) or self.pair.gap() >= -self.sweep.slop:
            return False
        if not self.proxies.one_way[proxy]:
            return True
        passes = self.proxies.skipped[proxy] & (consts.PASSED | consts.ENTERED) != 0
        return not passes and self.sweep.is_one_way_side(proxy, self.pair.nx, self.pair.ny)

    def push_out(self, error: float) -> bool:
        """Of an overlap that is no deeper than `error`. False if there is no room."""
        for proxy in range(self.proxies.count):
            if self.proxies.one_way[proxy] and self.is_stopped_by(proxy):
                depth = -self.pair.gap()
                if depth <= error:
                    self.path.shift(depth * self.pair.nx, depth * self.pair.ny)
        if not self.candidates.is_inside_solid():
            return True
        self.candidates.surround(consts.SQUIRT * error)
        return self.leave_overlap(consts.SQUIRT * error, consts.SQUIRT * error, 0)

    def rise_from(self, floor: int) -> bool:
        """Out of the one-way parts of the body with this id. True if it moved."""
        risen = False
        for proxy in range(self.proxies.count):
            is_floor = self.candidates.bodies.id[self.proxies.slot[proxy]] == floor
            if is_floor and self.proxies.one_way[proxy] and self.is_stopped_by(proxy):
                depth = -self.pair.gap()
                self.path.shift(depth * self.pair.nx, depth * self.pair.ny)
                self.candidates.surround(0.0)
                risen = True
        return risen

    def leave_overlap(self, w: float, h: float, grown: int) -> bool:
        """By the shortest way that is no more than `w` across and `h` up or down."""
        if not self.depenetration.find(w, h, grown):
            return False
        self.path.shift(self.depenetration.dx, self.depenetration.dy)
        self._align(self.depenetration, self.depenetration.face)
        self._align(self.depenetration, self.depenetration.other_face)
        return True

    def _align(self, faces: Depenetration, face: int) -> None:
        self.path.align(faces.proxy[face], faces.nx[face], faces.ny[face])

    def close_gap(self, proxy: int, error: float) -> None:
        """Come back to a proxy that the body presses on."""
        self.proxies.load(proxy, self.pair.b, 0.0)
        gap = self.pair.gap()
        if 0.5 * consts.EPS < gap <= error:
            self._nudge(-gap * self.pair.nx, -gap * self.pair.ny)

    def _nudge(self, dx: float, dy: float) -> None:
        """As far as is free."""
        self.candidates.surround(abs(dx) + abs(dy))
        free = min(self.sweep.run(dx, dy, 0.0), 1.0)
        self.path.shift(dx * free, dy * free)
