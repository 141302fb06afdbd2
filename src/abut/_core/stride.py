"""A shortcut for the two commonest moves: a box that walks on, and one that flies on.

It only takes a move in which nothing happens, and then gives the same bits as the mover would.
Anything else nearby that could matter leaves the whole move to the mover.
"""

from __future__ import annotations

from abut._core import consts, native, sorting
from abut._core.bodies import Bodies
from abut._core.index import Index
from abut._core.region import Region
from abut._core.shapes import Cells, Shapes
from abut._core.table import Numbers


class Stride:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.region = Region()
        self.cells = index.shapes.cells
        self.solids = Numbers()  # all that block `group` if there are only a few, or else the near
        self.left_over = Numbers()
        self.group = consts.NONE
        self.searches = False
        self.slides = False  # along whatever blocks it
        # The body's box at the start, its move, and what that has been found to meet.
        self.x0 = self.y0 = self.x1 = self.y1 = self.dx = self.dy = 0.0
        self.may_walk = False
        self.floor = consts.NONE
        self.touches = False
        # The last layer of plain tiles that was looked at.
        self.layer = consts.NONE
        self.layer_x = self.layer_y = self.per_w = self.per_h = 0.0
        self.cell_w = self.cell_h = self.base = 0.0
        self.columns = self.rows = self.first_cell = self.base_row = 0

    def step(self, bodies: Bodies, slots: Numbers, dt: float) -> None:
        """Move bodies that are solid to nothing, once all solids have moved, or leave them over."""
        self.group = self.layer = consts.NONE
        self.left_over.count = 0
        for i in range(slots.count):
            if not self._take(bodies, slots.at[i], dt):
                bodies.flags[slots.at[i]] &= ~consts.AT_REST
                self.left_over.push(slots.at[i])

    def _take(self, bodies: Bodies, slot: int, dt: float) -> bool:
        if bodies.shape[slot] | bodies.flags[slot] & (consts.DROPPING | consts.CRUSHED):
            return False
        fall = min(bodies.vy[slot] + bodies.gravity[slot] * dt, bodies.max_fall[slot])
        self.x0 = bodies.x0[slot]
        self.y0 = bodies.y0[slot]
        self.x1 = bodies.x1[slot]
        self.y1 = bodies.y1[slot]
        self.dx = bodies.vx[slot] * dt
        self.dy = fall * dt
        self.may_walk = (bodies.vy[slot] == 0.0) & (bodies.gravity[slot] > 0.0)
        size = bodies.w[slot] + bodies.h[slot]
        far = abs(self.x0) + abs(self.y0) + size + abs(fall) > 0.5 * consts.LIMIT
        if far or abs(self.dx) + abs(self.dy) > size or not self._is_uneventful(bodies, slot):
            return False
        self._move(bodies, slot, fall)
        return True

    def _is_uneventful(self, bodies: Bodies, slot: int) -> bool:
        self.floor = consts.NONE
        self.touches = False
        if bodies.group[slot] != self.group:
            self.group = bodies.group[slot]
            self.slides = not self.index.matrix.stops[self.group]
            self.searches = not self.index.list_solids(self.group, self.solids, 4)
        if self.searches:
            self._search()
        for i in range(self.solids.count):
            solid = self.solids.at[i]
            if solid == self.layer and self._passes_at_a_glance(self.cells):
                continue
            if not self._passes(bodies, self.index.shapes, solid):
                return False
        return True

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

    def _passes_at_a_glance(self, cells: Cells) -> bool:
        """With at most 3 by 3 cells in reach: whether all are empty, or all but a floor."""
        left, top, right, bottom = self._reach()
        first = native.truncate((left - self.layer_x) * self.per_w)
        last = native.truncate((right - self.layer_x) * self.per_w)
        high = native.truncate((top - self.layer_y) * self.per_h)
        low = native.truncate((bottom - self.layer_y) * self.per_h)
        if left < self.layer_x or top < self.layer_y or last >= self.columns or low >= self.rows:
            return False
        if last - first > 2 or low - high > 2:
            return False
        corner = self.first_cell + first
        width = last - first
        upper = any_of_three(cells, corner + high * self.columns, width)
        upper |= any_of_three(cells, corner + ((high + low) >> 1) * self.columns, width)
        feet = corner + low * self.columns
        empty = any_of_three(cells, feet, width) == consts.EMPTY_CELL
        stands = all_of_three(cells, feet, width) == consts.SOLID_CELL
        stands &= self.base + (low - self.base_row) * self.cell_h == self.y1
        stands &= self.may_walk & self.slides & (self.dy >= 0.0) & (self.floor == consts.NONE)
        if (upper != consts.EMPTY_CELL) | (stands == empty):
            return False
        self.floor += stands * (self.layer - self.floor)
        return True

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
        if shapes.column_count[shape] == 0 or shapes.overhang[shape] != 0.0:
            return False
        if solid != self.layer:
            self._note_layer(bodies, shapes, solid, shape)
        return self._passes_tiles(self.cells)

    def _note_layer(self, bodies: Bodies, shapes: Shapes, solid: int, shape: int) -> None:
        self.layer = solid
        self.layer_x = bodies.x0[solid]
        self.layer_y = bodies.y0[solid]
        self.cell_w = shapes.cell_w[shape]
        self.cell_h = shapes.cell_h[shape]
        self.per_w = 1.0 / self.cell_w
        self.per_h = 1.0 / self.cell_h
        self.columns = shapes.column_count[shape]
        self.rows = shapes.row_count[shape]
        self.first_cell = shapes.first_cell[shape]
        # As in `Shapes.row_span`.
        self.base = bodies.y1[solid] if shapes.y_up else self.layer_y
        self.base_row = self.rows if shapes.y_up else 0

    def _passes_tiles(self, cells: Cells) -> bool:
        left, top, right, bottom = self._reach()
        first = max(0, native.truncate((left - self.layer_x) * self.per_w))
        end = min(native.truncate((right - self.layer_x) * self.per_w) + 1, self.columns)
        high = max(0, native.truncate((top - self.layer_y) * self.per_h))
        low = min(native.truncate((bottom - self.layer_y) * self.per_h), self.rows - 1)
        for row in range(high, low + 1):  # noqa: SIM110
            if not self._passes_row(cells, row, first, end):
                return False
        return True

    def _passes_row(self, cells: Cells, row: int, first: int, end: int) -> bool:
        """Whether it is empty, or has one run of solid cells that the body passes."""
        start = self.first_cell + row * self.columns
        while first < end and cells.kind[start + first] == consts.EMPTY_CELL:
            first += 1
        while first < end and cells.kind[start + end - 1] == consts.EMPTY_CELL:
            end -= 1
        if first >= end:
            return True
        for column in range(first, end):
            if cells.kind[start + column] != consts.SOLID_CELL:
                return False
        x0 = self.layer_x + first * self.cell_w
        y0 = self.base + (row - self.base_row) * self.cell_h
        y1 = self.base + (row - self.base_row + 1) * self.cell_h
        return self._passes_box(self.layer, x0, y0, self.layer_x + end * self.cell_w, y1)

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

    def _move(self, bodies: Bodies, slot: int, fall: float) -> None:
        """Walkers and flyers come in any order, so this has no branch for them to mispredict."""
        walks = self.floor != consts.NONE
        fall = fall * (1 - walks) + 0.0
        dy = self.dy * (1 - walks)
        flags = bodies.flags[slot] & ~(consts.SURFACES | consts.AT_REST) | consts.ON_FLOOR * walks
        if self.dx != 0.0:
            flags = flags & ~consts.HEADED_LEFT | consts.HEADED_LEFT * (self.dx < 0.0)
        elif bodies.vx[slot] == bodies.vy[slot] == fall == 0.0:
            flags |= consts.AT_REST
        bodies.flags[slot] = flags
        bodies.vy[slot] = fall
        bodies.floor[slot] = bodies.id[max(self.floor, 0)]
        bodies.ground[slot] = self.floor + (consts.ALOFT - consts.NONE) * (1 - (walks | self.touches))
        x0 = self.x0 + self.dx
        y0 = self.y0 + dy
        x1 = x0 + bodies.w[slot]
        y1 = y0 + bodies.h[slot]
        self._place(bodies, slot, x0, y0, x1 if self.dx != 0.0 else self.x1, y1 if dy != 0.0 else self.y1)

    def _place(self, bodies: Bodies, slot: int, x0: float, y0: float, x1: float, y1: float) -> None:
        left = min(x0, self.x0) - 2.0 * consts.EPS
        top = min(y0, self.y0) - 2.0 * consts.EPS
        right = max(x1, self.x1) + 2.0 * consts.EPS
        bottom = max(y1, self.y1) + 2.0 * consts.EPS
        bodies.moved_x[slot] = x0 - self.x0
        bodies.moved_y[slot] = y0 - self.y0
        bodies.x0[slot] = x0
        bodies.y0[slot] = y0
        bodies.x1[slot] = x1
        bodies.y1[slot] = y1
        bodies.bounds[4 * slot + consts.LEFT] = left
        bodies.bounds[4 * slot + consts.TOP] = top
        bodies.bounds[4 * slot + consts.RIGHT] = right
        bodies.bounds[4 * slot + consts.BOTTOM] = bottom


def is_left_behind(gap: float, change: float) -> bool:
    """Whether a gap starts open or just closed, and ends well open."""
    return (gap >= 0.0) & (gap + change > consts.PROBE) & ((gap > consts.PROBE) | (change > 0.0))


def any_of_three(cells: Cells, first: int, width: int) -> int:
    return cells.kind[first] | cells.kind[first + (width >> 1)] | cells.kind[first + width]


def all_of_three(cells: Cells, first: int, width: int) -> int:
    """SOLID_CELL has every bit set, so it only comes of three like it."""
    return cells.kind[first] & cells.kind[first + (width >> 1)] & cells.kind[first + width]
