"""A stride for a whole crowd at once: boxes that walk on plain tiles, or fly clear of them.

Most of the work is done by loops that compile to vector instructions. It only takes a box that has
at most 3 by 3 cells within reach, and no other solid.
"""

from __future__ import annotations

from abut._core import consts, layer, meetings, native, stride
from abut._core.bodies import Bodies
from abut._core.index import Index
from abut._core.layer import Layer
from abut._core.shapes import Cells
from abut._core.table import Numbers, ints, reals


class Glance:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.layer = Layer(index.bodies, index.shapes)
        self.group = consts.NONE
        self.solids = Numbers()  # all that block `group`
        self.left_over = Numbers()
        self.standing = Numbers()  # the contacts of those that walked, as in `Contacts.near`
        self.zero = 0.0  # clamping to a constant compiles to far more instructions
        # For each body of a batch: its new falling speed, and the cells within its reach.
        self.fall = reals(consts.BATCH)
        self.left = ints(consts.BATCH)
        self.top = ints(consts.BATCH)
        self.right = ints(consts.BATCH)
        self.bottom = ints(consts.BATCH)
        self.crowded = reals(consts.BATCH)  # not 0 if another solid is within reach
        self.unseated = reals(consts.BATCH)  # not 0 unless it could walk on the bottom row

    def step(self, bodies: Bodies, runs: Numbers, dt: float) -> None:
        """Move runs of bodies that are solid to nothing, or leave them over."""
        self.group = consts.NONE
        self.left_over.count = 0
        for run in range(0, runs.count, 2):
            first = runs.at[run]
            end = runs.at[run + 1]
            if end - first < 8 or not self._has_layer(bodies, bodies.group[first]):
                self.left_over.extend(first, end)
                continue
            while first < end:
                self._take_batch(bodies, first, min(end - first, consts.BATCH), dt)
                first += consts.BATCH

    def _has_layer(self, bodies: Bodies, group: int) -> bool:
        """Whether a layer of plain tiles blocks the group, and not much else does."""
        if group != self.group:
            self.group = group
            self.layer.slot = consts.NONE
            few = self.index.list_solids(group, self.solids, 64)
            for i in range(self.solids.count if few and not self.index.matrix.stops[group] else 0):
                if is_calm(bodies, self.solids.at[i]) and self.layer.load(self.solids.at[i]):
                    break
        return self.layer.slot != consts.NONE

    def _take_batch(self, bodies: Bodies, first: int, count: int, dt: float) -> None:
        self._aim(bodies, first, count, dt)
        for i in range(self.solids.count):
            if self.solids.at[i] != self.layer.slot:
                self._keep_from(bodies, first, count, self.solids.at[i])
        self._find_columns(bodies, first, count)
        self._find_rows(bodies, first, count)
        room = self.standing.reserve(self.standing.count + count)
        if room and self.left_over.reserve(self.left_over.count + count):
            self._look_at_all(bodies, self.layer, first, count)
            stride.advance(bodies, first, first + count)

    def _aim(self, bodies: Bodies, first: int, count: int, dt: float) -> None:
        for i in range(count):
            fall = bodies.vy[first + i] + bodies.gravity[first + i] * dt
            fall = max(-consts.LIMIT, min(min(fall, bodies.max_fall[first + i]), consts.LIMIT))
            self.fall[i] = fall
            bodies.moved_y[first + i] = fall * dt
        for i in range(count):
            bodies.moved_x[first + i] = bodies.vx[first + i] * dt
            self.crowded[i] = 0.0

    def _keep_from(self, bodies: Bodies, first: int, count: int, solid: int) -> None:
        left = bodies.bounds[4 * solid + consts.LEFT]
        top = bodies.bounds[4 * solid + consts.TOP]
        right = bodies.bounds[4 * solid + consts.RIGHT]
        bottom = bodies.bounds[4 * solid + consts.BOTTOM]
        for i in range(count):
            slot = first + i
            across = max(left - bodies.x1[slot], bodies.x0[slot] - right)
            down = max(top - bodies.y1[slot], bodies.y0[slot] - bottom)
            gap = max(across - abs(bodies.moved_x[slot]), down - abs(bodies.moved_y[slot]))
            self.crowded[i] += 1.0 if gap <= consts.PROBE else 0.0

    def _find_columns(self, bodies: Bodies, first: int, count: int) -> None:
        x = self.layer.x
        per_w = self.layer.per_w
        low = self.zero
        high = self.layer.columns + 1.0
        for i in range(count):
            x0 = bodies.x0[first + i]
            x1 = bodies.x1[first + i]
            dx = bodies.moved_x[first + i]
            self.left[i] = cell_at((min(x0, x0 + dx) - consts.PROBE - x) * per_w, low, high)
            self.right[i] = cell_at((max(x1, x1 + dx) + consts.PROBE - x) * per_w, low, high)

    def _find_rows(self, bodies: Bodies, first: int, count: int) -> None:
        y = self.layer.y
        per_h = self.layer.per_h
        low = self.zero
        high = self.layer.rows + 1.0
        base = self.layer.base
        base_row = 1.0 * self.layer.base_row
        cell_h = self.layer.cell_h
        for i in range(count):
            y0 = bodies.y0[first + i]
            y1 = bodies.y1[first + i]
            dy = bodies.moved_y[first + i]
            self.top[i] = cell_at((min(y0, y0 + dy) - consts.PROBE - y) * per_h, low, high)
            self.bottom[i] = cell_at((max(y1, y1 + dy) + consts.PROBE - y) * per_h, low, high)
        for i in range(count):
            gap = base + (self.bottom[i] - base_row) * cell_h - bodies.y1[first + i]
            floats = 0.0 if bodies.gravity[first + i] > 0.0 else 1.0
            self.unseated[i] = abs(gap) + abs(bodies.vy[first + i]) + floats

    def _look_at_all(self, bodies: Bodies, tiles: Layer, first: int, count: int) -> None:
        key, step = self._keys_from(bodies, first)
        standing = self.standing.count
        for i in range(count):
            walks = self._look(bodies, tiles, first + i, i)
            if walks == consts.NONE:
                self._leave(bodies, first + i)
            else:
                self._go_on(bodies, first + i, self.fall[i], walks)
                self.standing.at[standing] = key + i * step
                standing += walks
        self.standing.count = standing

    def _keys_from(self, bodies: Bodies, first: int) -> tuple[int, int]:
        """The entry in `standing` for the first body of a run, and the step to the next one's."""
        solid = self.layer.slot
        if solid < first:
            key = meetings.pack(solid, first, bodies.group[solid], self.group)
            return 2 * key + 1, 2 * meetings.pack(0, 1, 0, 0)
        key = meetings.pack(first, solid, self.group, bodies.group[solid])
        return 2 * key + 1, 2 * meetings.pack(1, 0, 0, 0)

    def _look(self, bodies: Bodies, tiles: Layer, slot: int, i: int) -> int:
        """0 if a body's cells are all empty, 1 if all but a floor are, and otherwise NONE."""
        width = self.right[i] - self.left[i]
        height = self.bottom[i] - self.top[i]
        negative = self.left[i] | self.top[i] | (2 - width) | (2 - height)  # if any one is
        if negative < 0 or self.crowded[i] > 0.0:
            return consts.NONE
        if self.right[i] >= tiles.columns or self.bottom[i] >= tiles.rows:
            return consts.NONE
        special = consts.DROPPING | consts.CRUSHED | consts.IGNORES
        if bodies.shape[slot] | bodies.flags[slot] & special:
            return consts.NONE
        head = tiles.first_cell + self.top[i] * tiles.columns + self.left[i]
        waist = head + (height >> 1) * tiles.columns
        if any_of(tiles.cells, head, width) | any_of(tiles.cells, waist, width):
            return consts.NONE
        feet = head + height * tiles.columns
        walks = any_of(tiles.cells, feet, width) != consts.EMPTY_CELL
        seated = (all_of(tiles.cells, feet, width) == consts.SOLID_CELL) & (self.unseated[i] <= 0.0)
        return consts.NONE if walks > seated else walks

    def _leave(self, bodies: Bodies, slot: int) -> None:
        bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
        self.left_over.at[self.left_over.count] = slot
        self.left_over.count += 1

    def _go_on(self, bodies: Bodies, slot: int, fall: float, walks: int) -> None:
        """Walkers and flyers come in any order, so there is no branch for them to mispredict."""
        flies = 1.0 * (1 - walks)
        flags = bodies.flags[slot] & ~(consts.SURFACES | consts.AT_REST) | consts.ON_FLOOR * walks
        if abs(bodies.moved_x[slot]) > 0.0:
            flags = flags & ~consts.HEADED_LEFT | consts.HEADED_LEFT * (bodies.moved_x[slot] < 0.0)
        elif bodies.vx[slot] == bodies.vy[slot] == fall * flies == 0.0:
            flags |= consts.AT_REST
        bodies.flags[slot] = flags
        bodies.vy[slot] = fall * flies + 0.0
        bodies.moved_y[slot] *= flies
        bodies.floor[slot] = bodies.id[self.layer.slot]
        bodies.ground[slot] = consts.CLEAR


def is_calm(bodies: Bodies, solid: int) -> bool:
    """Inert, far from the edge of the world, and solid to all of a group alike."""
    reach = abs(bodies.x0[solid]) + abs(bodies.y0[solid]) + bodies.w[solid] + bodies.h[solid]
    if reach > 0.5 * consts.LIMIT or bodies.flags[solid] & consts.IGNORES:
        return False
    return layer.is_inert(bodies, solid)


def cell_at(cells: float, low: float, high: float) -> int:
    """-1 for anywhere before the first."""
    return native.truncate_small(max(low, min(cells + 1.0, high))) - 1


def any_of(cells: Cells, first: int, width: int) -> int:
    """The bits of up to three cells in a row."""
    return cells.kind[first] | cells.kind[first + (width >> 1)] | cells.kind[first + width]


def all_of(cells: Cells, first: int, width: int) -> int:
    """The bits that they share. SOLID_CELL has every bit, so it only comes of its like."""
    return cells.kind[first] & cells.kind[first + (width >> 1)] & cells.kind[first + width]
