"""Ground detection: what a body stands on and leans against."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.motion import kinematics
from abut._core.motion.plane_solver import PlaneSolver


class Ground:
    def __init__(self, sweep: ShapeCast, walls: PlaneSolver) -> None:
        self.sweep = sweep
        self.pair = sweep.pair
        self.proxies = sweep.proxies
        self.walls = walls
        self.step_up = 0.0  # 0 for a body that was not on a floor
        self.momentum = 0.0  # the part of its pace that a jump took from a moving floor
        self.dt = 0.0  # how long conveyors run
        # The support that `find` chose, and the body's motion on it.
        self.proxy = consts.NONE
        self.edge = consts.NONE
        self.nx = self.ny = self.gradient = 0.0
        self.wx = self.wy = self.carry_x = self.carry_y = 0.0
        self.reach = 0.0  # the time until the face ends
        self.on_arc = False
        self.squeezed = False  # there is a floor, but no way to stay on it
        self.shortfall = self.share = 0.0
        # Of the walls that `sense` found on each side: the one that leans back most, and how far.
        self.left_wall = self.right_wall = consts.NONE
        self.left_lean = self.right_lean = 0.0
        self.cradled = False  # held up by steep faces alone

    def is_walkable(self, proxy: int, nx: float, ny: float) -> bool:
        """Whether a face is floor, or the rounded or bevelled edge of a ledge within a step."""
        if narrow_phase.is_floor(nx, ny, self.sweep.max_gradient):
            return True
        if self.step_up == 0.0 or ny >= -consts.EPS or self.proxies.one_way[proxy]:
            return False
        low = self.step_up + consts.EPS
        curved = self.sweep.me.radius + self.proxies.radius[proxy] > 0.0
        top, bottom = self.proxies.heights(proxy)
        within = self.sweep.me.y1 - (top + self.proxies.shift_y[proxy]) <= low
        return within and (curved or bottom - top <= low)

    def find(self, pace: float) -> bool:
        """Choose the one support that a body walking at this pace follows."""
        self.proxy = consts.NONE
        self.squeezed = False
        for proxy in range(self.proxies.count):
            if self._touches(proxy):
                for face in range(self.pair.faces.count):
                    if self._is_floor(proxy, face):
                        self._consider(proxy, face, pace)
        return self.proxy != consts.NONE

    def _touches(self, proxy: int) -> bool:
        """Lists the faces between the body and a proxy, if it lies against that proxy."""
        if self.proxies.skipped[proxy] & consts.PASSED or not self.sweep.is_near(proxy, 0.0, 0.0):
            return False
        return -consts.SKIN <= self.pair.distance() <= consts.EPS

    def _is_touched(self, face: int) -> bool:
        return self.pair.faces.gap[face] >= -consts.SKIN

    def _is_floor(self, proxy: int, face: int) -> bool:
        if self.pair.faces.ny[face] >= 0.0 or not self._is_touched(face):
            return False
        if not self.is_walkable(proxy, self.pair.faces.nx[face], self.pair.faces.ny[face]):
            return False
        if self.proxies.one_way[proxy] and not self._is_one_way_side(proxy, face):
            return False
        return self._is_exposed(proxy, face) or (self._holds() and self._is_wedged(proxy))

    def _is_one_way_side(self, proxy: int, face: int) -> bool:
        nx = self.pair.faces.nx[face]
        if not self.sweep.is_one_way_side(proxy, nx, self.pair.faces.ny[face]):
            return False
        return not self.sweep.is_under_one_way_slope(proxy, 0.0, 0.0, 0.0)

    def _is_gate(self, proxy: int, face: int) -> bool:
        """Whether a face is a one-way side that is turned into a wall or a ceiling."""
        nx = self.pair.faces.nx[face]
        if self.is_walkable(proxy, nx, self.pair.faces.ny[face]):
            return False
        return self._is_one_way_side(proxy, face)

    def _is_wedged(self, proxy: int) -> bool:
        """Whether the body is on a tip that it cannot slide off, as in a tight shaft."""
        for face in range(self.pair.faces.count):
            if self._is_touched(face) and self._is_exposed(proxy, face):
                return False
        return True

    def _is_exposed(self, proxy: int, face: int) -> bool:
        if not self.pair.ends_here(face):
            return True
        nx = self.pair.faces.nx[face]
        return not self.sweep.is_shut_off(proxy, nx, self.pair.faces.ny[face], 0.0, 0.0, 0.0)

    def _holds(self) -> bool:
        """Whether the spans share more than an edge, as far as the body has any width."""
        return self.pair.overlap_x() > consts.EPS or self.pair.a.x1 - self.pair.a.x0 <= consts.EPS

    def _share(self) -> float:
        return min(self.pair.a.x1, self.pair.b.x1) - max(self.pair.a.x0, self.pair.b.x0)

    def _consider(self, proxy: int, face: int, pace: float) -> None:
        nx = self.pair.faces.nx[face]
        ny = self.pair.faces.ny[face]
        gradient = 0.0 if nx == 0.0 else nx / -ny
        ux = self.proxies.ux[proxy]
        uy = self.proxies.uy[proxy]
        solid = self.proxies.slot[proxy]
        running = kinematics.own_time(self.proxies.bodies, solid, self.dt)
        belt = self.proxies.bodies.surface_speed[solid] * running
        if pace != 0.0 and self.momentum * (ux + belt) > 0.0:  # or a landing would carry it twice
            pace -= self.momentum if abs(self.momentum) < abs(ux + belt) else ux + belt
        wanted = pace + belt
        allowed = wanted
        if self.walls.count:
            allowed = self.walls.limit_on_floor(proxy, gradient, ux, uy, wanted, False)
        if allowed == consts.FOREVER:
            self.squeezed = self.squeezed or self._holds()
            return
        reach = consts.FOREVER
        if allowed != 0.0:
            reach = self._reach(face, allowed, gradient)
        shortfall = abs(allowed - wanted)
        ends = allowed != 0.0 and reach * abs(allowed) <= 0.5 * consts.EPS
        if ends and pace == 0.0 and self.pair.a.has_vertices() and self._holds():
            # A belt must take a tilted body past its end, or the two would hang corner to corner.
            reach = 2.0 * consts.SKIN / abs(allowed)
            shortfall = consts.LIMIT
        elif ends or (allowed == 0.0 and not self._holds()):
            return
        lasts = self._lasts(proxy, reach)
        if self._is_better(shortfall, uy + allowed * gradient, ux + belt, lasts):
            self.proxy = proxy
            self.edge = self.pair.faces.edge[face]
            self.nx = nx
            self.ny = ny
            self.gradient = gradient
            self.wx = ux + allowed
            self.carry_x = ux + belt
            self.carry_y = uy
            self.reach = reach
            self.on_arc = allowed != 0.0 and self.pair.is_round() and self.pair.rank == consts.ARC

    def _reach(self, face: int, pace: float, gradient: float) -> float:
        """The time until a face ends."""
        nx = self.pair.faces.nx[face]
        reach = self.pair.reach(nx, self.pair.faces.ny[face], pace, pace * gradient)
        if self.pair.is_round() or self.pair.a.has_vertices() or not self.pair.b.has_vertices():
            return reach
        # That went by height, which says too little near a shallow slope. The corners say more.
        to_end = self._reach_by_corners(self.pair.faces.edge[face], nx, pace)
        return reach if abs((reach - to_end) * pace) <= 0.25 * consts.EPS else to_end

    def _reach_by_corners(self, edge: int, nx: float, pace: float) -> float:
        """A slanted edge bears the uphill foot. The top of a polygon bears either."""
        low = consts.FOREVER
        high = -consts.FOREVER
        for i in range(self.pair.b.count):
            x, y = self.pair.b.corner(i)
            on_edge = i == edge or i == (edge + 1) % self.pair.b.count
            if y <= self.pair.b.y0 if edge == consts.NONE else on_edge:
                low = min(low, x)
                high = max(high, x)
        left = self.pair.a.x1 if nx < 0.0 else self.pair.a.x0
        right = self.pair.a.x0 if nx > 0.0 else self.pair.a.x1
        if edge == consts.NONE and self.pair.a.y1 - self.pair.b.y0 > consts.EPS:
            return 0.0  # all but level with the top, which is still up a slope
        return (high - left if pace > 0.0 else low - right) / pace

    def _lasts(self, proxy: int, reach: float) -> bool:
        """Whether another piece of the chosen solid bears it longer. Order must not choose."""
        if self.proxy == consts.NONE or self.proxy == proxy or self.pair.is_round():
            return False
        return self.proxies.slot[proxy] == self.proxies.slot[self.proxy] and reach > self.reach

    def _is_better(self, shortfall: float, wy: float, carry: float, lasts: bool) -> bool:
        """Prefer the least obstructed floor, then the highest, then the most stood on."""
        share = self._share()
        if self.proxy == consts.NONE:
            better = True
        elif abs(shortfall - self.shortfall) > consts.EPS:
            better = shortfall < self.shortfall
        elif abs(wy - self.wy) > consts.EPS:
            better = wy < self.wy
        elif abs(share - self.share) > consts.EPS:
            better = share > self.share
        elif abs(carry) != abs(self.carry_x):
            better = abs(carry) < abs(self.carry_x)
        else:
            better = self.on_arc or lasts  # on a seam, what is behind yields to the face ahead
        if better:
            self.shortfall = shortfall
            self.wy = wy
            self.share = share
        return better

    def sense(self, rising: bool) -> int:
        """The flags for all that the body touches. Leaves its floor in `proxy`, `nx` and `ny`."""
        flags = 0
        self.proxy = self.left_wall = self.right_wall = consts.NONE
        self.left_lean = self.right_lean = -consts.FOREVER
        solid_floor = False
        for proxy in range(self.proxies.count):
            one_way = self.proxies.one_way[proxy] != 0
            if not self._touches(proxy):
                continue
            for face in range(self.pair.faces.count):
                if self._is_floor(proxy, face):
                    if self._holds() and not (one_way and rising):
                        solid_floor = solid_floor or not one_way
                        self._note_floor(proxy, face)
                elif self._is_touched(face) and (not one_way or self._is_gate(proxy, face)):
                    flags |= self._side_flag(proxy, face)
        taper = self.left_lean + self.right_lean
        self.cradled = self.proxy == consts.NONE and taper > least_taper(self.sweep.me.radius)
        if self.cradled:
            self.proxy = self.left_wall if self.left_lean >= self.right_lean else self.right_wall
            self.nx = 0.0
            self.ny = -1.0
            return flags | consts.ON_FLOOR
        if self.proxy == consts.NONE:
            return flags
        return flags | consts.ON_FLOOR | (0 if solid_floor else consts.THIN_FLOOR)

    def _note_floor(self, proxy: int, face: int) -> None:
        if self.proxy == consts.NONE or self._share() > self.share + consts.EPS:
            self.proxy = proxy
            self.share = self._share()
            self.nx = self.pair.faces.nx[face]
            self.ny = self.pair.faces.ny[face]

    def _side_flag(self, proxy: int, face: int) -> int:
        nx = self.pair.faces.nx[face]
        if narrow_phase.is_floor(nx, -self.pair.faces.ny[face], self.sweep.max_gradient):
            return consts.ON_CEILING if self._holds() and self._is_exposed(proxy, face) else 0
        if nx == 0.0 or self.pair.overlap_y() <= consts.EPS or not self._is_exposed(proxy, face):
            return 0
        lean = -self.pair.faces.ny[face] / abs(nx)
        if nx > 0.0 and lean > self.left_lean:
            self.left_wall = proxy
            self.left_lean = lean
        elif nx < 0.0 and lean > self.right_lean:
            self.right_wall = proxy
            self.right_lean = lean
        return consts.WALL_LEFT if nx > 0.0 else consts.WALL_RIGHT


def least_taper(radius: float) -> float:
    """The smallest angle between two faces that can hold a body.

    A circle touches both corners of a gap of exactly its size a little before it is level with
    them, where they still seem to taper.
    """
    return math.sqrt(32.0 * consts.EPS / radius) if radius > 0.0 else consts.EPS
