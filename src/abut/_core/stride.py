"""A shortcut for the two commonest moves: a box that walks on, and one that flies on.

It only takes a move in which nothing happens, and then gives the same bits as the mover would.
Anything else nearby that could matter leaves the whole move to the mover.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.bodies import Bodies
from abut._core.index import Index
from abut._core.region import Region
from abut._core.shapes import Shapes
from abut._core.table import Numbers


class Stride:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.region = Region()
        self.few_solids = Numbers()  # all that block `group`, if there are only a few
        self.group = consts.NONE
        self.searches = False
        self.slides = False  # along whatever blocks it
        # The body's box at the start, its move, and what that has been found to meet.
        self.x0 = self.y0 = self.x1 = self.y1 = self.dx = self.dy = 0.0
        self.may_walk = False
        self.floor = consts.NONE
        self.touches = False

    def take(self, bodies: Bodies, slot: int, dt: float) -> bool:
        """Move a body that is solid to nothing, once all solids have moved. False if it did not."""
        flags = bodies.flags[slot]
        if bodies.shape[slot] != consts.BOX or flags & (consts.DROPPING | consts.CRUSHED):
            return False
        fall = min(bodies.vy[slot] + bodies.gravity[slot] * dt, bodies.max_fall[slot])
        self.x0 = bodies.x0[slot]
        self.y0 = bodies.y0[slot]
        self.x1 = bodies.x1[slot]
        self.y1 = bodies.y1[slot]
        self.dx = bodies.vx[slot] * dt
        self.dy = fall * dt
        self.may_walk = (bodies.vy[slot] == 0.0) & (bodies.gravity[slot] > 0.0)
        far = max(-self.x0, -self.y0, self.x1, self.y1, abs(fall)) > 0.5 * consts.LIMIT
        if far or abs(self.dx) + abs(self.dy) > bodies.w[slot] + bodies.h[slot]:
            return False
        if not self._is_uneventful(bodies, slot):
            return False
        self._move(bodies, slot, flags, fall)
        return True

    def _is_uneventful(self, bodies: Bodies, slot: int) -> bool:
        self.floor = consts.NONE
        self.touches = False
        if bodies.group[slot] != self.group:
            self.group = bodies.group[slot]
            self.slides = not self.index.matrix.stops[self.group]
            self.searches = not self.index.list_solids(self.group, self.few_solids, 4)
        if not self.searches:
            return self._passes_all(bodies, self.few_solids)
        left, top, right, bottom = self._reach()
        self.region.set(left, top, right, bottom, 0.0, 0.0)
        self.index.search(self.region, self.index.any_group, self.group)
        return self._passes_all(bodies, self.index.found)

    def _reach(self) -> tuple[float, float, float, float]:
        return (
            self.x0 + min(self.dx, 0.0) - consts.PROBE,
            self.y0 + min(self.dy, 0.0) - consts.PROBE,
            self.x1 + max(self.dx, 0.0) + consts.PROBE,
            self.y1 + max(self.dy, 0.0) + consts.PROBE,
        )

    def _passes_all(self, bodies: Bodies, solids: Numbers) -> bool:
        i = 0
        while i < solids.count and self._passes(bodies, self.index.shapes, solids.at[i]):
            i += 1
        return i == solids.count

    def _passes(self, bodies: Bodies, shapes: Shapes, solid: int) -> bool:
        left, top, right, bottom = self._reach()
        box = 4 * solid
        across = max(
            bodies.bounds[box + consts.LEFT] - right, left - bodies.bounds[box + consts.RIGHT]
        )
        down = max(
            bodies.bounds[box + consts.TOP] - bottom, top - bodies.bounds[box + consts.BOTTOM]
        )
        if max(across, down) > 0.0:
            return True
        flags = bodies.flags[solid] & (consts.PRESENT | consts.ONE_WAY)
        moves = bodies.knots[solid] or bodies.moved_x[solid] != 0.0 or bodies.moved_y[solid] != 0.0
        if flags != consts.PRESENT or moves or bodies.surface_speed[solid] != 0.0:
            return False
        shape = bodies.shape[solid]
        if shape == consts.BOX:
            x0 = bodies.x0[solid]
            return self._passes_box(solid, x0, bodies.y0[solid], bodies.x1[solid], bodies.y1[solid])
        plain_tiles = shapes.column_count[shape] > 0 and shapes.overhang[shape] == 0.0
        return plain_tiles and self._passes_tiles(bodies, shapes, solid, shape)

    def _passes_tiles(self, bodies: Bodies, shapes: Shapes, solid: int, shape: int) -> bool:
        left, top, right, bottom = self._reach()
        x = bodies.x0[solid]
        y = bodies.y0[solid]
        width = shapes.cell_w[shape]
        columns = shapes.column_count[shape]
        first = max(0, native.truncate((left - x) * shapes.per_w[shape]))
        end = min(native.truncate((right - x) * shapes.per_w[shape]) + 1, columns)
        last_row = min(
            native.truncate((bottom - y) * shapes.per_h[shape]), shapes.row_count[shape] - 1
        )
        for row in range(max(0, native.truncate((top - y) * shapes.per_h[shape])), last_row + 1):
            cells = shapes.first_cell[shape] + row * columns
            if is_empty(shapes, cells + first, cells + end):
                continue
            low = first
            high = end
            while shapes.cells.kind[cells + low] == consts.EMPTY_CELL:
                low += 1
            while shapes.cells.kind[cells + high - 1] == consts.EMPTY_CELL:
                high -= 1
            if not is_solid(shapes, cells + low, cells + high):
                return False
            y0, y1 = shapes.row_span(shape, row, y, bodies.y1[solid])
            if not self._passes_box(solid, x + low * width, y0, x + high * width, y1):
                return False
        return True

    def _passes_box(self, solid: int, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether a box is the one floor under the whole move, or is never approached."""
        left = x0 - self.x1
        right = self.x0 - x1
        above = y0 - self.y1
        below = self.y0 - y1
        under = max(left, left - self.dx, right, right + self.dx) < -consts.PROBE
        if self.may_walk and above == 0.0 and under:
            self.floor = solid if self.floor == consts.NONE else consts.ALOFT
            return self.floor == solid and self.slides and self.dy >= 0.0
        self.touches = self.touches or max(left, right, above, below) <= consts.PROBE
        lifted = min(self.dy, 0.0) if self.may_walk else self.dy
        sideways = is_left_behind(left, -self.dx) | is_left_behind(right, self.dx)
        return sideways | is_left_behind(above, -self.dy) | is_left_behind(below, lifted)

    def _move(self, bodies: Bodies, slot: int, flags: int, fall: float) -> None:
        flags &= ~(consts.SURFACES | consts.AT_REST)
        hovers = fall == 0.0 and bodies.vy[slot] == 0.0
        x0 = self.x0 + self.dx
        x1 = self.x1
        if self.dx != 0.0:
            x1 = x0 + bodies.w[slot]
            flags = flags & ~consts.HEADED_LEFT | (consts.HEADED_LEFT if self.dx < 0.0 else 0)
        y0 = self.y0
        y1 = self.y1
        if self.floor != consts.NONE:
            flags |= consts.ON_FLOOR
            bodies.floor[slot] = bodies.id[self.floor]
            bodies.ground[slot] = self.floor
        else:
            y0 += self.dy
            y1 = y0 + bodies.h[slot] if self.dy != 0.0 else y1
            bodies.vy[slot] = fall + 0.0
            bodies.ground[slot] = consts.NONE if self.touches else consts.ALOFT
        if bodies.vx[slot] == 0.0 and (self.floor != consts.NONE or hovers):
            flags |= consts.AT_REST
        bodies.flags[slot] = flags
        bodies.x0[slot] = x0
        bodies.y0[slot] = y0
        bodies.x1[slot] = x1
        bodies.y1[slot] = y1
        bodies.moved_x[slot] = x0 - self.x0
        bodies.moved_y[slot] = y0 - self.y0
        bodies.bounds[4 * slot + consts.LEFT] = min(x0, self.x0) - 2.0 * consts.EPS
        bodies.bounds[4 * slot + consts.TOP] = min(y0, self.y0) - 2.0 * consts.EPS
        bodies.bounds[4 * slot + consts.RIGHT] = max(x1, self.x1) + 2.0 * consts.EPS
        bodies.bounds[4 * slot + consts.BOTTOM] = max(y1, self.y1) + 2.0 * consts.EPS


def is_left_behind(gap: float, change: float) -> bool:
    """Whether a gap starts open or just closed, and ends well open."""
    return (gap >= 0.0) & (gap + change > consts.PROBE) & ((gap > consts.PROBE) | (change > 0.0))


def is_empty(shapes: Shapes, first: int, end: int) -> bool:
    if end <= first:
        return True
    # Most bodies span three cells or fewer, which this reads with no branch to mispredict.
    kinds = shapes.cells.kind[first] | shapes.cells.kind[(first + end) >> 1]
    kinds |= shapes.cells.kind[end - 1]
    for cell in range(first + 1, end - 1 if end - first > 3 else 0):
        kinds |= shapes.cells.kind[cell]
    return kinds == consts.EMPTY_CELL


def is_solid(shapes: Shapes, first: int, end: int) -> bool:
    middle = shapes.cells.kind[(first + end) >> 1]
    others = (shapes.cells.kind[first] ^ consts.SOLID_CELL) | (middle ^ consts.SOLID_CELL)
    others |= shapes.cells.kind[end - 1] ^ consts.SOLID_CELL
    for cell in range(first + 1, end - 1 if end - first > 3 else 0):
        others |= shapes.cells.kind[cell] ^ consts.SOLID_CELL
    return others == 0
