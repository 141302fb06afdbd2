"""Fast path for a box or circle among boxes that stand still, or clear of all solids.

It gives the same bits as the mover would. It only takes square hits on flat faces, and gaps that
are exactly closed or well open. A circle must touch a face already, and have no gravity. Any doubt
leaves the whole move to the mover.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import tile_view
from abut._core.geometry.records import Hits
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.motion import integrate, kinematics, overlap
from abut._core.motion.integrate import Integrator
from abut._core.motion.trajectory_builder import TrajectoryBuilder
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class FastBox:
    def __init__(self, integrator: Integrator, sweep: ShapeCast, hits: Hits) -> None:
        self.integrator = integrator
        self.index = integrator.index
        self.hits = hits
        self.sweep = sweep
        self.me = sweep.me
        self.proxies = sweep.proxies
        self.path = TrajectoryBuilder(sweep, integrator.trajectories)
        self.solids = IntList()  # all that block `group`, if there are only a few
        self.group = consts.NONE
        self.must_search = False
        # The move.
        self.slot = self.first_hit = 0
        self.vx = self.vy = self.dx = self.dy = self.time = 0.0
        self.falls = self.can_slide = False
        self.floor = consts.NONE  # the proxy that it walks on
        self.leaned = consts.NONE  # one that it has been pressed against from the start
        # What it leaves in the body's columns.
        self.surfaces = 0
        self.support = self.underfoot = consts.NONE

    def start(self) -> None:
        """Call once all solids have moved."""
        self.group = consts.NONE

    def take(self, bodies: Bodies, slot: int, dt: float) -> bool:
        """Move a body that is solid to nothing. False if it did not."""
        if not (self._aim(bodies, slot, dt) and self._gather(bodies, slot)):
            return False
        knots = self.path.trajectories.count
        if self.proxies.count and not self._travel(bodies, slot):
            self.hits.count = self.first_hit
            self.path.trajectories.count = knots
            return False
        self._commit(bodies, slot)
        return True

    def _aim(self, bodies: Bodies, slot: int, dt: float) -> bool:
        if bodies.kind[slot] > consts.CIRCLE or bodies.flags[slot] & consts.UNSETTLED:
            return False
        dt = kinematics.own_time(bodies, slot, dt)
        self.slot = slot
        self.first_hit = self.hits.count
        self.vx = bodies.vx[slot]
        self.vy = kinematics.falling_speed(bodies, slot, dt)
        self.dx = kinematics.travel_x(bodies, slot, dt)
        self.dy = kinematics.travel_y(bodies, slot, self.vy, dt)
        self.time = 0.0
        self.surfaces = 0
        self.support = consts.CLEAR
        size = bodies.w[slot] + bodies.h[slot]
        far = abs(bodies.x0[slot]) + abs(bodies.y0[slot]) + size + abs(self.vy)
        return far <= 0.5 * consts.LIMIT and abs(self.dx) + abs(self.dy) <= size

    # The solids within reach

    def _gather(self, bodies: Bodies, slot: int) -> bool:
        """In the order in which the mover would. False unless they are all inert."""
        if bodies.group[slot] != self.group:
            self.group = bodies.group[slot]
            self.must_search = not self.index.list_solids(self.group, self.solids, 4)
            self.index.sorter.sort(self.solids)
        self.proxies.count = 0
        self.proxies.region.set(
            bodies.x0[slot] + min(self.dx, 0.0) - consts.MARGIN,
            bodies.y0[slot] + min(self.dy, 0.0) - consts.MARGIN,
            bodies.x1[slot] + max(self.dx, 0.0) + consts.MARGIN,
            bodies.y1[slot] + max(self.dy, 0.0) + consts.MARGIN,
            0.0,
            0.0,
        )
        if not self.must_search:
            return self._collect(bodies, slot, self.solids)
        self.index.search(self.proxies.region, self.index.any_group, self.group)
        if self.index.found.count > 1:
            self.index.sorter.sort(self.index.found)
        return self._collect(bodies, slot, self.index.found)

    def _collect(self, bodies: Bodies, slot: int, solids: IntList) -> bool:
        for i in range(solids.count):
            solid = solids.at[i]
            if self._is_near(bodies, solid) and bodies.can_meet(slot, solid):
                if not tile_view.is_inert(bodies, solid):
                    return False
                self.proxies.collect(solid)
        return True

    def _is_near(self, bodies: Bodies, solid: int) -> bool:
        left = bodies.bounds[4 * solid + consts.LEFT] - self.proxies.region.right
        top = bodies.bounds[4 * solid + consts.TOP] - self.proxies.region.bottom
        right = self.proxies.region.left - bodies.bounds[4 * solid + consts.RIGHT]
        bottom = self.proxies.region.top - bodies.bounds[4 * solid + consts.BOTTOM]
        return max(max(left, right), max(top, bottom)) <= 0.0

    def _gaps(self, proxy: int) -> tuple[float, float, float, float]:
        """How far the body is to the left of a proxy, to its right, above it and below it."""
        left = self.proxies.x0[proxy] - self.me.x1
        right = self.me.x0 - self.proxies.x1[proxy]
        return left, right, self.proxies.y0[proxy] - self.me.y1, self.me.y0 - self.proxies.y1[proxy]

    def _is_plain(self, proxy: int) -> bool:
        """Whether it is a box that the body would slide along, on any side."""
        special = self.proxies.one_way[proxy] | self.proxies.posed[proxy]
        square = self.proxies.part[proxy] == consts.NONE and self.proxies.radius[proxy] == 0.0
        return self.can_slide and square and not special

    # Legs

    def _travel(self, bodies: Bodies, slot: int) -> bool:
        """Each hit stops the motion on an axis, so there are at most three legs."""
        radius = 0.5 * bodies.w[slot] if bodies.kind[slot] == consts.CIRCLE else 0.0
        self.me.become(bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot], radius)
        self.falls = bodies.gravity[slot] > 0.0
        rolls = self.falls and radius > 0.0
        stops = self.index.matrix.stops[self.group] != 0
        self.can_slide = has_area(bodies, slot) and not (rolls or stops)
        self.floor = self.leaned = consts.NONE
        if self.falls and bodies.vy[slot] == 0.0 and bodies.drift_y[slot] == 0.0:
            self._find_floor(self.dx)
        walks = self.floor != consts.NONE
        free = self._sweep(self.dx, self.dy)
        while 0.0 <= free < consts.FOREVER and self._meet(bodies, slot, free):
            free = self._sweep(self.dx * (1.0 - self.time), self.dy * (1.0 - self.time))
        if free != consts.FOREVER or not (self.support == consts.CLEAR or self._sense()):
            return False
        if walks:
            self.support = self.proxies.slot[self.floor]
        return True

    def _find_floor(self, dx: float) -> None:
        """One that bears the body all the way."""
        for proxy in range(self.proxies.count):
            left, right, above, _ = self._gaps(proxy)
            under = max(max(left, left - dx), max(right, right + dx)) < -consts.PROBE
            if above == 0.0 and under and self._is_plain(proxy):
                self.floor = proxy
                self.support = consts.NONE
                self.vy = self.dy = 0.0

    def _sweep(self, dx: float, dy: float) -> float:
        """The share of a move that is free: FOREVER for all of it, and negative if in doubt."""
        free = consts.FOREVER
        for proxy in range(self.proxies.count):
            time = consts.FOREVER if proxy == self.floor else self._entry(proxy, dx, dy)
            self.proxies.time[proxy] = time
            free = min(free, time)
        return free

    def _entry(self, proxy: int, dx: float, dy: float) -> float:
        """As `_sweep`, for one proxy, which is given the normal of the face that is met."""
        left, right, above, below = self._gaps(proxy)
        across = max(min(left, left - dx), min(right, right + dx))
        if max(across, max(min(above, above - dy), min(below, below + dy))) > consts.PROBE:
            return consts.FOREVER
        plain = self._is_plain(proxy)
        distance = 0.0 if plain and self.me.radius == 0.0 else self._distance(proxy, 0.0, 0.0)
        if distance > abs(dx) + abs(dy) + consts.PROBE:
            return consts.FOREVER
        if not plain:
            return -1.0
        self.support = consts.NONE
        if self.falls and above == 0.0 and dy == 0.0:
            return -1.0
        if is_open(left, -dx) | is_open(right, dx) | is_open(above, -dy) | is_open(below, dy):
            return consts.FOREVER
        time_x = closing_time(left if dx > 0.0 else right, dx)
        time_y = closing_time(above if dy > 0.0 else below, dy)
        self.proxies.nx[proxy] = math.copysign(1.0, -dx) if time_x > time_y else 0.0
        self.proxies.ny[proxy] = 0.0 if time_x > time_y else math.copysign(1.0, -dy)
        # A circle's box may be there long before it is, so only say that it comes later.
        return 1.0 if distance > consts.PROBE else max(time_x, time_y)

    def _distance(self, proxy: int, dx: float, dy: float) -> float:
        """At least, after a move. Any shape but a circle counts as its box."""
        left, right, above, below = self._gaps(proxy)
        radius = self.me.radius
        radius += self.proxies.radius[proxy] if self.proxies.part[proxy] == consts.NONE else 0.0
        across = max(left - dx, right + dx) + radius
        return overlap.from_core(across, max(above - dy, below + dy) + radius) - radius

    # Hits

    def _meet(self, bodies: Bodies, slot: int, free: float) -> bool:
        """Go on to the proxies that are met first, and stop against them."""
        span = 1.0 - self.time
        if not (slides(bodies, slot) and self._keep_first(free, self.dx * span, self.dy * span)):
            return False
        if free > 0.0:
            if self.time == 0.0:
                self.path.start(bodies.w[slot], bodies.h[slot])
            self.path.advance(self.dx, self.dy, self.time, self.time + span * free)
            self.time += span * free
        is_first = self.hits.count == self.first_hit
        wall = level = False
        for proxy in range(self.proxies.count):
            if self.proxies.time[proxy] != consts.FOREVER:
                self._press_against(proxy, free > 0.0)
                wall |= self.proxies.nx[proxy] != 0.0
                level |= self.proxies.ny[proxy] != 0.0
        if free > 0.0:
            self.path.mark(self.time)
        steps_up = wall and self.floor != consts.NONE and bodies.step_up[slot] != 0.0
        # A drift outlasts a hit, and would strike the first face again after a second.
        again = drifts(bodies, slot) and (free > 0.0 or not is_first or (wall and level))
        return not (steps_up or again) and self._respond(bodies, wall, level, free)

    def _keep_first(self, free: float, dx: float, dy: float) -> bool:
        """False unless they are all met squarely, at the very same time, and with no bounce."""
        for proxy in range(self.proxies.count):
            if self.proxies.time[proxy] == consts.FOREVER:
                continue
            speed = abs(self.proxies.nx[proxy] * dx + self.proxies.ny[proxy] * dy)
            if (self.proxies.time[proxy] - free) * speed > consts.PROBE:
                self.proxies.time[proxy] = consts.FOREVER
            elif self.proxies.time[proxy] != free or not self._is_square(proxy, speed, dx, dy):
                return False
        return True

    def _is_square(self, proxy: int, speed: float, dx: float, dy: float) -> bool:
        """Not near a corner or either end of the move, and not at a grazing angle."""
        left, right, above, below = self._gaps(proxy)
        time = self.proxies.time[proxy]
        across = max(left - dx * time, right + dx * time)
        down = max(above - dy * time, below + dy * time)
        group = self.index.bodies.group[self.proxies.slot[proxy]]
        return (
            (down if self.proxies.ny[proxy] == 0.0 else across) + self.me.radius < -consts.PROBE
            and (time == 0.0 or (time * speed > consts.PROBE and self.me.radius == 0.0))
            and (1.0 - time) * speed > consts.PROBE
            and 100.0 * speed > abs(dx) + abs(dy)
            and self.index.matrix.bounce(self.group, group) == 0.0
        )

    def _press_against(self, proxy: int, has_moved: bool) -> None:
        if has_moved:
            self.path.align(proxy, self.proxies.nx[proxy], self.proxies.ny[proxy])
        self.leaned = proxy if self.time == 0.0 else consts.NONE
        hit = self.hits.count
        self.hits.record_tiles(self.slot, self.sweep, proxy, self.time, self.vx, self.vy)
        if hit > self.first_hit and self.hits.repeats(hit, self.first_hit):
            self.hits.count = hit

    def _respond(self, bodies: Bodies, wall: bool, level: bool, free: float) -> bool:
        lands = level and self.falls and self.dy > 0.0
        if wall:
            self.vx = stopped(self.vx, bodies.drift_x[self.slot], self.dx)
            self.dx = 0.0
        if level:
            self.vy = stopped(self.vy, bodies.drift_y[self.slot], self.dy)
            self.dy = 0.0
        if lands:
            self._find_floor(self.dx * (1.0 - self.time))
        creeps = 0.0 < abs(self.dx) + abs(self.dy) <= consts.PROBE
        return not (creeps or (lands and (free == 0.0 or self.floor == consts.NONE)))

    # The result

    def _sense(self) -> bool:
        """Find what the body will touch at the end of its last leg."""
        dx = self.dx * (1.0 - self.time)
        dy = self.dy * (1.0 - self.time)
        for proxy in range(self.proxies.count):
            left, right, above, below = self._gaps(proxy)
            across = max(left - dx, right + dx)
            down = max(above - dy, below + dy)
            if max(across, down) > consts.PROBE or not self._is_plain(proxy):
                continue
            if self.me.radius > 0.0 and self._distance(proxy, dx, dy) > consts.PROBE:
                continue
            if max(across, down) != 0.0 or min(across, down) + self.me.radius >= -consts.PROBE:
                return False
            if proxy == self.leaned:
                self.support = self.proxies.slot[proxy]
            if across == 0.0:
                self.surfaces |= consts.WALL_RIGHT if left > right else consts.WALL_LEFT
            elif below > above:
                self.surfaces |= consts.ON_CEILING
            elif self.surfaces & consts.ON_FLOOR:
                return False
            else:
                self.surfaces |= consts.ON_FLOOR
                self.underfoot = self.proxies.slot[proxy]
        return True

    def _commit(self, bodies: Bodies, slot: int) -> None:
        flags = bodies.flags[slot] & ~(consts.SURFACES | consts.AT_REST) | self.surfaces
        if bodies.vx[slot] != 0.0:
            flags = flags & ~consts.HEADED_LEFT | consts.HEADED_LEFT * (bodies.vx[slot] < 0.0)
        elif bodies.vy[slot] == self.vy == 0.0 and self.hits.count == self.first_hit:
            flags |= consts.AT_REST
        bodies.flags[slot] = flags
        bodies.vx[slot] = self.vx + 0.0
        bodies.vy[slot] = self.vy + 0.0
        bodies.support[slot] = self.support
        bodies.first_hit[slot] = self.first_hit
        if flags & consts.ON_FLOOR:
            bodies.floor[slot] = bodies.id[self.underfoot]
        if self.time > 0.0:
            self.path.advance(self.dx, self.dy, self.time, 1.0)
            self.path.finish(slot)
            self.integrator.refit_aabb(slot)
        else:
            advance_one(bodies, slot, self.dx, self.dy)


def has_area(bodies: Bodies, slot: int) -> bool:
    """A body with none can be caught in the seam between two solids."""
    return min(bodies.w[slot], bodies.h[slot]) > consts.PROBE


def drifts(bodies: Bodies, slot: int) -> bool:
    return bodies.drift_x[slot] != 0.0 or bodies.drift_y[slot] != 0.0


def slides(bodies: Bodies, slot: int) -> bool:
    """Whether a hit does no more to a body than to stop it on one axis."""
    plain = bodies.corner_slip[slot] == 0.0 and bodies.controller[slot] == consts.NONE
    return plain and not (drifts(bodies, slot) and bodies.gravity[slot] > 0.0)


def stopped(speed: float, drift: float, move: float) -> float:
    """What a hit leaves of a body's own speed: as much as holds it against a drift away."""
    sign = math.copysign(1.0, move)
    return sign * min(sign * speed, max(0.0, -sign * drift))


def is_open(gap: float, change: float) -> bool:
    """Whether a gap stays just closed, or starts so or open and ends well open."""
    return (gap >= 0.0) & (gap + change > consts.PROBE) | (gap == 0.0) & (change == 0.0)


def closing_time(gap: float, move: float) -> float:
    return gap / abs(move) if gap >= 0.0 and move != 0.0 else -1.0


def advance(bodies: Bodies, first: int, end: int) -> None:
    for slot in range(first, end):
        bodies.moved_x[slot] = kinematics.advance_across(bodies, slot, bodies.moved_x[slot])
    for slot in range(first, end):
        bodies.moved_y[slot] = kinematics.advance_down(bodies, slot, bodies.moved_y[slot])
    integrate.update_aabbs(bodies, first, end)


def advance_one(bodies: Bodies, slot: int, dx: float, dy: float) -> None:
    """As `advance`, without the checks that vector instructions need first."""
    bodies.moved_x[slot] = kinematics.advance_across(bodies, slot, dx)
    bodies.moved_y[slot] = kinematics.advance_down(bodies, slot, dy)
    integrate.sweep_aabb(bodies, slot)
