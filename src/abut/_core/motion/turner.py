"""The turn of a body that can be blocked. It follows the body's move, slice by slice.

After each slice the body is moved clear of the solids. Where there is no room, the turn stops.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry import pose
from abut._core.motion.mover import Mover
from abut._core.motion.position_solver import PositionSolver
from abut._core.motion.spin import Spinner
from abut._core.storage import axes


class Turner:
    def __init__(self, mover: Mover, spinner: Spinner) -> None:
        self.mover = mover
        self.spinner = spinner
        self.bodies = mover.bodies
        self.candidates = mover.candidates
        self.proxies = mover.proxies
        self.sweep = mover.sweep
        self.me = mover.me
        self.solver: PositionSolver = mover.solver
        self.slot = 0
        self.stands = False  # on a floor, which it keeps to
        self.degrees = 0.0  # all that it wants
        self.way = 0.0  # how far that would take its farthest corner
        self.done = 0.0  # the share of it that it has made
        self.dx = self.dy = 0.0  # how far it has been moved clear, in its own axes
        self.x = self.y = 0.0  # from its pose's anchor, in the world's

    def turn(self, slot: int, degrees: float) -> None:
        """Its path must be complete."""
        self.slot = slot
        self.degrees = degrees
        self.way = abs(degrees) * consts.RADIAN * self._arm(slot)
        self.x, self.y = pose.shift(self.bodies, slot)
        self.dx = self.dy = 0.0
        self.done = 1.0
        self.mover.enter(slot)
        self.mover.stand_at_end(slot, self.reach(slot, degrees))
        near = self.proxies.count > 0 and self.way > 0.0
        if near:
            self._turn_among_solids()
        dx, dy = axes.out_of(self.proxies.axes, self.dx, self.dy)
        self.mover.leave(slot)
        if self.done > 0.0:
            self.spinner.turn(slot, self.done * degrees)
            self.candidates.trajectories.go_further(slot, dx, dy)
        if near:
            self.mover.sense_again(slot)

    def reach(self, slot: int, degrees: float) -> float:
        """How far a turn can take any part of a body."""
        return self._arm(slot) * min(abs(degrees) * consts.RADIAN, 2.0)

    def _arm(self, slot: int) -> float:
        row = self.spinner.pose_of(slot)  # first, since a new row may move the column
        return self.spinner.poses.arm[row]

    def _turn_among_solids(self) -> None:
        self.done = 0.0
        if self.candidates.is_inside_solid():
            return
        # A jam that used up the tolerance would leave none for the rounding of later moves.
        self.sweep.slop = consts.JAM_SLOP
        self._turn_by_slices()
        self.sweep.slop = consts.EPS

    def _turn_by_slices(self) -> None:
        self.stands = (
            self.bodies.has(self.slot, consts.ON_FLOOR) and self.bodies.gravity[self.slot] > 0.0
        )
        slices = max(
            abs(self.degrees) / consts.SLICE, 4.0 * self.way / max(self.me.thickness(), consts.EPS)
        )
        share = 1.0 / (1 + native.truncate(min(slices, consts.MAX_SLICES)))
        while self.done < 1.0:
            self.solver.note_entered()
            goal = self.done + share if self.done + 1.5 * share < 1.0 else 1.0
            self._record_hits(goal)
            if not self._tries(goal):
                self._stop_before(goal)
                return

    def _put(self, share: float) -> None:
        """Make `me` the body at this share of its turn."""
        part = pose.first_part(self.bodies, self.spinner.shapes, self.slot)
        pose.load(self.bodies, self.spinner.shapes, self.slot, part, share * self.degrees, self.me)
        self.me.shift(self.x, self.y)
        self.me.enter(self.proxies.axes)
        self.me.shift(self.dx, self.dy)
        self.mover.path.w = self.me.x1 - self.me.x0
        self.mover.path.h = self.me.y1 - self.me.y0
        self.candidates.surround(0.0)

    def _tries(self, goal: float) -> bool:
        """Turn on to a share, if there is room."""
        self._put(goal)
        x = self.me.x0
        y = self.me.y0
        error = (goal - self.done) * self.way + consts.SKIN
        if self._is_held_by_peer() or not self.solver.push_out(error):
            return False
        if self.stands:
            self.mover.drops_to_floor(error)
        self.dx += self.me.x0 - x
        self.dy += self.me.y0 - y
        self.done = goal
        return True

    def _is_held_by_peer(self) -> bool:
        """No peer moves a body of infinite mass, so there it can only stop."""
        if self.bodies.mass[self.slot] == consts.INFINITY:
            for proxy in range(self.proxies.count):
                if self.proxies.peer[proxy] and self.solver.is_stopped_by(proxy):
                    return True
        return False

    def _stop_before(self, goal: float) -> None:
        """By bisection. A body that is stuck does not creep, and so keeps its bits."""
        least = consts.SKIN / self.way
        if self.done + least >= goal or not self._tries(self.done + least):
            return
        for _ in range(64):
            if (goal - self.done) * self.way <= consts.JAM_SLOP:
                break
            middle = 0.5 * (self.done + goal)
            if not self._tries(middle):
                goal = middle

    def _record_hits(self, goal: float) -> None:
        """Of the solids that it first turns into in this slice. Its floor is not one."""
        self._put(goal)
        for proxy in range(self.proxies.count):
            if self.proxies.skipped[proxy] & consts.STRUCK or not self.solver.is_stopped_by(proxy):
                continue
            self.proxies.skip(proxy, consts.STRUCK, True)
            time = self._first_touch(proxy, goal)
            nx = self.proxies.nx[proxy] = self.sweep.pair.nx
            ny = self.proxies.ny[proxy] = self.sweep.pair.ny
            if not (self.stands and self.mover.ground.is_walkable(proxy, nx, ny)):
                vx = self.bodies.vx[self.slot]
                vy = self.bodies.vy[self.slot]
                self.mover.hits.record_tiles(self.slot, self.sweep, proxy, time, vx, vy)
            self._put(goal)

    def _first_touch(self, proxy: int, late: float) -> float:
        """By bisection. Leaves `me` there, and the normal in the sweep's pair."""
        early = time = self.done
        for _ in range(64):
            self._put(time)
            self.proxies.load(proxy, self.sweep.pair.b, 0.0)
            gap = self.sweep.pair.gap()
            if gap > consts.EPS:
                early = time
            elif gap >= 0.0 or time == self.done:
                break
            else:
                late = time
            time = 0.5 * (early + late)
        return time
