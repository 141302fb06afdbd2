"""Fast path for an AABB that walks or flies on, or meets one flat face, and a circle that flies on.

It gives the same bits as the mover would. Anything else nearby that could matter leaves the whole
move to the mover.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry import tile_view
from abut._core.geometry.records import Hits
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.geometry.tile_view import TileView
from abut._core.motion import integrate, kinematics
from abut._core.motion.integrate import Integrator
from abut._core.motion.trajectory_builder import TrajectoryBuilder
from abut._core.storage import sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class FastBox:
    def __init__(self, integrator: Integrator, sweep: ShapeCast, hits: Hits) -> None:
        self.integrator = integrator
        self.index = index = integrator.index
        self.hits = hits
        self.sweep = sweep
        self.me = sweep.me
        self.path = TrajectoryBuilder(sweep, integrator.trajectories)
        self.region = SweptAABB()
        self.layer = TileView(index.bodies, index.shapes)
        self.solids = IntList()  # all that block `group` if there are only a few, or else the near
        self.group = consts.NONE
        self.must_search = False
        self.slides = False  # along whatever blocks it
        # The body's box at the start, its move, and what that has been found to meet.
        self.x0 = self.y0 = self.x1 = self.y1 = self.dx = self.dy = 0.0
        self.is_round = self.may_walk = False
        self.floor = consts.NONE
        self.touches = False
        self.must_fall = False  # or it would stay against a ceiling
        self.struck = consts.NONE  # a floor or a ceiling in its way
        self.wall = consts.NONE  # or a wall
        self.gap = 0.0  # to that
        self.skims = False  # it starts level with the side of some other solid

    def start(self) -> None:
        """Call once all solids have moved."""
        self.group = self.layer.slot = consts.NONE

    def take(self, bodies: Bodies, slot: int, dt: float) -> bool:
        """Move a body that is solid to nothing. False if it did not."""
        if bodies.kind[slot] > consts.CIRCLE or bodies.flags[slot] & consts.UNSETTLED:
            return False
        dt = kinematics.own_time(bodies, slot, dt)
        fall = kinematics.falling_speed(bodies, slot, dt)
        self.x0 = bodies.x0[slot]
        self.y0 = bodies.y0[slot]
        self.x1 = bodies.x1[slot]
        self.y1 = bodies.y1[slot]
        self.dx = kinematics.travel_x(bodies, slot, dt)
        self.dy = kinematics.travel_y(bodies, slot, fall, dt)
        self.is_round = bodies.kind[slot] == consts.CIRCLE
        level = (bodies.vy[slot] == 0.0) & (bodies.drift_y[slot] == 0.0)
        self.may_walk = level & (bodies.gravity[slot] > 0.0) & (not self.is_round)
        size = bodies.w[slot] + bodies.h[slot]
        far = abs(self.x0) + abs(self.y0) + size + abs(fall) > 0.5 * consts.LIMIT
        if far or abs(self.dx) + abs(self.dy) > size or not self._passes_all(bodies, slot):
            return False
        if not self._is_plain(bodies, slot):
            return False
        bodies.flags[slot] &= ~(consts.SURFACES | consts.AT_REST)
        if bodies.vx[slot] != 0.0:
            bodies.set_flag(slot, consts.HEADED_LEFT, bodies.vx[slot] < 0.0)
        if self.struck != consts.NONE:
            self._land(bodies, slot, self.struck, self.gap / abs(self.dy), fall, dt)
        elif self.wall != consts.NONE:
            fall = fall if self.floor == consts.NONE else 0.0
            self._bump(bodies, slot, self.wall, self.gap / abs(self.dx), fall, dt)
            self._stand(bodies, slot)
        else:
            self._move(bodies, slot, fall)
        return True

    def _is_plain(self, bodies: Bodies, slot: int) -> bool:
        """Whether all that it meets adds up to one of the plain moves."""
        if self.struck == self.wall == consts.NONE:
            return self.floor == consts.NONE or not self.must_fall
        if self.is_round or bodies.flags[slot] & consts.EXTRAS or bodies.corner_slip[slot] != 0.0:
            return False
        if self.wall == consts.NONE:
            alone = self.floor == consts.NONE and not self.touches
        else:
            alone = self.struck == consts.NONE and not self.skims and bodies.step_up[slot] == 0.0
        bounce = self.index.matrix.bounce(self.group, bodies.group[max(self.struck, self.wall)])
        return alone and self.slides and bounce == 0.0 and bodies.controller[slot] == consts.NONE

    def _passes_all(self, bodies: Bodies, slot: int) -> bool:
        self.floor = self.struck = self.wall = consts.NONE
        self.touches = self.skims = self.must_fall = False
        if bodies.group[slot] != self.group:
            self.group = bodies.group[slot]
            self.slides = not self.index.matrix.stops[self.group]
            self.must_search = not self.index.list_solids(self.group, self.solids, 4)
        if self.must_search:
            self._search()
        i = 0
        while i < self.solids.count and self._passes(bodies, slot, self.solids.at[i]):
            i += 1
        return i == self.solids.count

    def _search(self) -> None:
        left, top, right, bottom = self._reach()
        self.region.set(left, top, right, bottom, 0.0, 0.0)
        self.index.search(self.region, self.index.any_group, self.group)
        sorting.copy(self.index.found, self.solids)

    def _reach(self) -> tuple[float, float, float, float]:
        return (
            min(self.x0, self.x0 + self.dx) - consts.PROBE,
            min(self.y0, self.y0 + self.dy) - consts.PROBE,
            max(self.x1, self.x1 + self.dx) + consts.PROBE,
            max(self.y1, self.y1 + self.dy) + consts.PROBE,
        )

    def _passes(self, bodies: Bodies, slot: int, solid: int) -> bool:
        left, top, right, bottom = self._reach()
        box = 4 * solid
        across = max(
            bodies.bounds[box + consts.LEFT] - right, left - bodies.bounds[box + consts.RIGHT]
        )
        down = max(
            bodies.bounds[box + consts.TOP] - bottom, top - bodies.bounds[box + consts.BOTTOM]
        )
        if max(across, down) > 0.0 or not bodies.can_meet(slot, solid):
            return True
        if not tile_view.is_inert(bodies, solid):
            return False
        if bodies.kind[solid] == consts.CIRCLE:
            return self._passes_circle(bodies, solid)
        if bodies.kind[solid] == consts.BOX:
            x0 = bodies.x0[solid]
            return self._passes_box(solid, x0, bodies.y0[solid], bodies.x1[solid], bodies.y1[solid])
        plain_tiles = solid == self.layer.slot or self.layer.load(solid)
        return plain_tiles and self._passes_tiles(self.layer)

    def _passes_tiles(self, tiles: TileView) -> bool:
        left, top, right, bottom = self._reach()
        row, first, end = tiles.sole_run(left, top, right, bottom)
        if first < end:
            return self._passes_run(tiles, row, first, end)
        first = max(0, native.truncate((left - tiles.x) * tiles.per_w))
        end = min(native.truncate((right - tiles.x) * tiles.per_w) + 1, tiles.columns)
        row = max(0, native.truncate((top - tiles.y) * tiles.per_h))
        last_row = min(native.truncate((bottom - tiles.y) * tiles.per_h), tiles.rows - 1)
        while row <= last_row and self._passes_row(tiles, row, first, end):
            row += 1
        return row > last_row

    def _passes_row(self, tiles: TileView, row: int, first: int, end: int) -> bool:
        """Whether it is empty, or has one run of solid cells that the body passes."""
        start = tiles.first_cell + row * tiles.columns
        while first < end and tiles.cells.kind[start + first] == consts.EMPTY_CELL:
            first += 1
        while first < end and tiles.cells.kind[start + end - 1] == consts.EMPTY_CELL:
            end -= 1
        if first >= end:
            return True
        for column in range(first, end):
            if tiles.cells.kind[start + column] != consts.SOLID_CELL:
                return False
        return self._passes_run(tiles, row, first, end)

    def _passes_run(self, tiles: TileView, row: int, first: int, end: int) -> bool:
        x0 = tiles.x + first * tiles.cell_w
        y0 = tiles.base + (row - tiles.base_row) * tiles.cell_h
        y1 = tiles.base + (row - tiles.base_row + 1) * tiles.cell_h
        return self._passes_box(tiles.slot, x0, y0, tiles.x + end * tiles.cell_w, y1)

    def _passes_circle(self, bodies: Bodies, solid: int) -> bool:
        """Whether a circle is too far from another to reach it, though their boxes are near."""
        x = 0.5 * (self.x0 + self.x1 - bodies.x0[solid] - bodies.x1[solid])
        y = 0.5 * (self.y0 + self.y1 - bodies.y0[solid] - bodies.y1[solid])
        reach = 0.5 * (self.x1 - self.x0 + bodies.w[solid]) + abs(self.dx) + abs(self.dy)
        return self.is_round and x * x + y * y > (reach + consts.PROBE) * (reach + consts.PROBE)

    def _passes_box(self, solid: int, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether a box is the one floor, a face in the way, or is never approached."""
        left = x0 - self.x1
        right = self.x0 - x1
        above = y0 - self.y1
        below = self.y0 - y1
        under = max(left, left - self.dx, right, right + self.dx) < -consts.PROBE
        if self.may_walk and above == 0.0 and under:
            first = self.floor == consts.NONE
            self.floor = solid
            return first and self.slides
        ahead = left if self.dx > 0.0 else right
        beside = max(above, above - self.dy, below, below + self.dy) < -consts.PROBE
        if beside and consts.PROBE < ahead < abs(self.dx) - consts.PROBE:
            return self._bumps(solid, ahead)
        self.touches = self.touches or max(left, right, above, below) <= consts.PROBE
        self.skims |= min(abs(left), abs(right), abs(above), abs(below)) <= consts.PROBE
        if self.is_round and self.touches:
            return False
        if is_left_behind(left, -self.dx) | is_left_behind(right, self.dx):
            return True
        if is_left_behind(below, self.dy):
            self.must_fall = self.must_fall or below <= consts.PROBE
            return True
        return is_left_behind(above, -self.dy) or (under and self._strikes(solid, above, below))

    def _strikes(self, solid: int, above: float, below: float) -> bool:
        first = self.struck == consts.NONE
        self.struck = solid
        self.gap = above if self.dy > 0.0 else below
        return first and consts.PROBE < self.gap < abs(self.dy) - consts.PROBE

    def _bumps(self, solid: int, gap: float) -> bool:
        """A wall of tiles comes row by row."""
        one_face = self.wall == consts.NONE or (self.wall == solid and self.gap == gap)
        self.wall = solid
        self.gap = gap
        return one_face

    def _stand(self, bodies: Bodies, slot: int) -> None:
        if self.floor != consts.NONE:
            bodies.flags[slot] |= consts.ON_FLOOR
            bodies.floor[slot] = bodies.id[self.floor]
            bodies.support[slot] = self.floor

    def _move(self, bodies: Bodies, slot: int, fall: float) -> None:
        if self.floor == consts.NONE:
            bodies.support[slot] = consts.NONE if self.touches else consts.CLEAR
        else:
            fall = self.dy = 0.0
            self._stand(bodies, slot)
        if bodies.vx[slot] == bodies.vy[slot] == fall == 0.0:
            bodies.flags[slot] |= consts.AT_REST
        bodies.vy[slot] = fall + 0.0
        bodies.moved_x[slot] = self.dx
        bodies.moved_y[slot] = self.dy
        advance(bodies, slot, slot + 1)

    # Meeting one flat face, and sliding along it

    def _land(
        self, bodies: Bodies, slot: int, solid: int, time: float, fall: float, dt: float
    ) -> None:
        """Move a body that meets a floor or a ceiling, and set all that the mover would."""
        self._approach(bodies, slot, time, fall, dt)
        pad = 0.5 * consts.PROBE
        self._collect(solid, self.me.x0 - pad, self.me.y0 - pad, self.me.x1 + pad, self.me.y1 + pad)
        proxy = max(self.sweep.proxies.count - 1, 0) if fall > 0.0 else 0  # rows come from the top
        self._hit(slot, proxy, 0.0, -1.0 if fall > 0.0 else 1.0, time, fall)
        self._slide(slot, bodies.vx[slot] * dt, 0.0, time)
        bodies.vy[slot] = 0.0
        bodies.flags[slot] |= consts.ON_FLOOR if fall > 0.0 else consts.ON_CEILING
        bodies.floor[slot] = bodies.id[solid]

    def _bump(
        self, bodies: Bodies, slot: int, solid: int, time: float, fall: float, dt: float
    ) -> None:
        """As `_land`, for one that meets a wall."""
        self._approach(bodies, slot, time, fall, dt)
        rightward = bodies.vx[slot] > 0.0
        pad = 0.5 * consts.PROBE
        x = self.me.x1 if rightward else self.me.x0
        self._collect(solid, x - pad, self.me.y0 - pad, x + pad, self.me.y1 - pad)
        for proxy in range(self.sweep.proxies.count):
            self._hit(slot, proxy, -1.0 if rightward else 1.0, 0.0, time, fall)
        self._slide(slot, 0.0, fall * dt, time)
        bodies.vx[slot] = 0.0
        bodies.vy[slot] = fall + 0.0
        bodies.flags[slot] |= consts.WALL_RIGHT if rightward else consts.WALL_LEFT

    def _approach(self, bodies: Bodies, slot: int, time: float, fall: float, dt: float) -> None:
        self.me.become(bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot], 0.0)
        self.path.start(bodies.w[slot], bodies.h[slot])
        self.path.advance(bodies.vx[slot] * dt, fall * dt, 0.0, time)
        bodies.first_hit[slot] = self.hits.count

    def _collect(self, solid: int, x0: float, y0: float, x1: float, y1: float) -> None:
        self.sweep.proxies.region.set(x0, y0, x1, y1, 0.0, 0.0)
        self.sweep.proxies.count = 0
        self.sweep.proxies.collect(solid)

    def _hit(self, slot: int, proxy: int, nx: float, ny: float, time: float, fall: float) -> None:
        """Lie exactly against a proxy, and record it."""
        self.sweep.proxies.nx[proxy] = nx
        self.sweep.proxies.ny[proxy] = ny
        self.path.align(proxy, nx, ny)
        self.hits.record_tiles(slot, self.sweep, proxy, time, self.index.bodies.vx[slot], fall)

    def _slide(self, slot: int, dx: float, dy: float, time: float) -> None:
        self.path.mark(time)
        self.path.advance(dx, dy, time, 1.0)
        self.path.finish(slot)
        self.integrator.refit_aabb(slot)


def advance(bodies: Bodies, first: int, end: int) -> None:
    """Make the moves. As the mover does, leave in their place how far each body really went."""
    for slot in range(first, end):
        start = bodies.x0[slot]
        far = start + bodies.moved_x[slot] + bodies.w[slot]
        unmoved = bodies.x1[slot]
        bodies.x1[slot] = far if bodies.moved_x[slot] != 0.0 else unmoved
        bodies.x0[slot] = start + bodies.moved_x[slot]
        bodies.moved_x[slot] = bodies.x0[slot] - start
    for slot in range(first, end):
        start = bodies.y0[slot]
        far = start + bodies.moved_y[slot] + bodies.h[slot]
        unmoved = bodies.y1[slot]
        bodies.y1[slot] = far if bodies.moved_y[slot] != 0.0 else unmoved
        bodies.y0[slot] = start + bodies.moved_y[slot]
        bodies.moved_y[slot] = bodies.y0[slot] - start
    integrate.update_aabbs(bodies, first, end)


def is_left_behind(gap: float, change: float) -> bool:
    """Whether a gap starts open or just closed, and ends well open."""
    return (gap >= 0.0) & (gap + change > consts.PROBE) & ((gap > consts.PROBE) | (change > 0.0))
