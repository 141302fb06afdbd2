"""Vectorised fast path for boxes that walk on solid tiles, and boxes and circles that fly clear.

It only takes a body that has within reach at most 3 by 3 cells of one layer, and no other solid. A
walker may also lean on a wall that it has already reached.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry import tile_view
from abut._core.geometry.records import Hits
from abut._core.geometry.tile_view import TileView
from abut._core.motion import fast_box, fast_circle, kinematics
from abut._core.spatial.occupancy import Occupancy
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class FastBoxBatch(Table):
    """A row for each body of a batch."""

    def __init__(self, index: SpatialIndex) -> None:
        self.set_up()
        self.index = index
        self.layer = TileView(index.bodies, index.shapes)
        self.group = consts.NONE
        self.solids = IntList()  # all that block `group`, but the layer
        self.occupancy = Occupancy()
        self.is_mapped = False  # whether `occupancy` has them
        self.left_over = IntList()
        self.standing = IntList()  # the contacts of those that walked, as in `PairCache.near`
        self.leans = Hits()  # of those that lean on walls
        self.handed = 0  # how many of them are among the step's hits
        self.zero = 0.0  # clamping to a constant compiles to far more instructions

    def declare(self) -> None:
        # Its new falling speed, and the cells within its reach.
        self.fall = self.real_column("fall")
        self.left = self.int_column("left")
        self.top = self.int_column("top")
        self.right = self.int_column("right")
        self.bottom = self.int_column("bottom")
        self.cell = self.int_column("cell")  # in `occupancy`
        self.solid = self.int_column("solid")  # another that is within reach, or NONE, or SEVERAL
        self.doubt = self.int_column("doubt")  # a list of the rows that need a closer look
        self.unseated = self.real_column("unseated")  # not 0 unless it could walk on the bottom row
        # The block that those cells start, their bits in it, and the bits of a floor.
        self.corner = self.int_column("corner")
        self.block = self.int_column("block")
        self.reach = self.int_column("reach")
        self.floor = self.int_column("floor")
        # 0 if it flies on, 1 if it walks on, or else NONE.
        self.verdict = self.int_column("verdict")

    def step(self, bodies: Bodies, runs: IntList, dt: float) -> None:
        """Move runs of bodies that are solid to nothing, or leave them over."""
        self.group = consts.NONE
        self.left_over.count = self.leans.count = self.handed = 0
        for run in range(0, runs.count, 2):
            first = runs.at[run]
            end = runs.at[run + 1]
            least = 3 if bodies.group[first] == self.group else 8  # to be worth a batch, or a map
            many = end - first >= least and self.index.uses(consts.BOX_BATCHES)
            if many and bodies.group[first] != self.group:
                self.group = bodies.group[first]
                self.is_mapped = self._map(bodies, runs, run, dt) and self.reserve(consts.BATCH)
            if not (many and self.is_mapped):
                self.left_over.extend(first, end)
                continue
            while first < end:
                self._take_batch(bodies, first, min(end - first, consts.BATCH), dt)
                first += consts.BATCH

    def _map(self, bodies: Bodies, runs: IntList, run: int, dt: float) -> bool:
        """Note the solids for a run and the next ones of its group. False if there are too many."""
        count = 0
        reach = consts.MARGIN
        while run < runs.count and bodies.group[runs.at[run]] == self.group:
            count += runs.at[run + 1] - runs.at[run]
            for slot in range(runs.at[run], min(runs.at[run] + 16, runs.at[run + 1])):
                speed = max(abs(bodies.vx[slot]), abs(bodies.vy[slot]))
                size = max(bodies.w[slot], bodies.h[slot])
                reach = max(reach, 0.6 * size + min(speed * dt, size))
            run += 2
        if not self.index.list_solids(self.group, self.solids, 8 + count):
            return False
        self._choose_layer(bodies, self.solids)
        return self.occupancy.cover(bodies, self.solids, reach, 4 * count, self.index.still_builds)

    def _choose_layer(self, bodies: Bodies, solids: IntList) -> None:
        """Take from the list a layer of plain tiles that the group can walk on, if there is one."""
        self.layer.slot = consts.NONE
        if self.index.matrix.stops[self.group]:
            return
        for i in range(solids.count):
            if is_calm(bodies, solids.at[i]) and self.layer.load(solids.at[i]):
                solids.count -= 1
                solids.at[i] = solids.at[solids.count]
                return

    def _take_batch(self, bodies: Bodies, first: int, count: int, dt: float) -> None:
        room = self.standing.reserve(self.standing.count + count)
        if not (room and self.left_over.reserve(self.left_over.count + count)):
            return
        self._aim(bodies, first, count, dt)
        if self.solids.count or self.layer.slot == consts.NONE:
            for i in range(count):
                self.cell[i] = self.occupancy.cell_of(bodies, first + i)
            for i in range(count):
                self.solid[i] = self.occupancy.solid_near(bodies, first + i, self.cell[i])
        if self.layer.slot == consts.NONE:
            self._sort_out_flyers(bodies, first, count)
        else:
            self._find_columns(bodies, first, count)
            self._find_rows(bodies, first, count)
            self._find_blocks(bodies, first, count)
            self._judge(self.layer, count)
            self._sort_out(bodies, first, count)
        fast_box.advance(bodies, first, first + count)

    def _aim(self, bodies: Bodies, first: int, count: int, dt: float) -> None:
        for i in range(count):
            time = kinematics.own_time(bodies, first + i, dt)
            fall = kinematics.falling_speed(bodies, first + i, time)
            self.fall[i] = fall
            bodies.moved_y[first + i] = kinematics.travel_y(bodies, first + i, fall, time)
        for i in range(count):
            time = kinematics.own_time(bodies, first + i, dt)
            bodies.moved_x[first + i] = kinematics.travel_x(bodies, first + i, time)
            self.solid[i] = consts.NONE

    def _sort_out_flyers(self, bodies: Bodies, first: int, count: int) -> None:
        near = 0
        for i in range(count):
            slot = first + i
            special = bodies.flags[slot] & consts.UNSETTLED | bodies.kind[slot] & ~consts.CIRCLE
            if special or self.solid[i] != consts.NONE:
                self.doubt[near] = i
                near += 1
            else:
                go_on(bodies, slot, self.fall[i], 0)
        for doubt in range(near):
            i = self.doubt[doubt]
            if not self._slides_along(bodies, first + i, self.solid[i], self.fall[i]):
                self._leave(bodies, first + i)

    def _slides_along(self, bodies: Bodies, slot: int, solid: int, fall: float) -> bool:
        """Take a circle that is pressed against the side of a box, as a crowd's often are."""
        if solid < 0 or not (is_calm(bodies, solid) and self._stops_dead(bodies, slot, solid)):
            return False
        nx, ny = fast_circle.pressed_side(bodies, slot, solid)
        if nx == ny == 0.0:
            return False
        go_on(bodies, slot, fall, 0)
        fast_circle.press(bodies, slot, solid, nx, ny, self.leans)
        key, _ = self._keys_from(bodies, slot, solid)
        self.standing.push(key)
        return True

    def _stops_dead(self, bodies: Bodies, slot: int, solid: int) -> bool:
        """Whether a hit does no more than to stop a body on one axis."""
        bounces = self.index.matrix.bounce(self.group, bodies.group[solid]) != 0.0
        plain = fast_box.has_area(bodies, slot) and fast_box.slides(bodies, slot)
        return plain and not (bounces or self.index.matrix.stops[self.group])

    def _find_columns(self, bodies: Bodies, first: int, count: int) -> None:
        x = self.layer.x
        per_w = self.layer.per_w
        low = self.zero
        high = self.layer.columns + 1.0
        for i in range(count):
            x0 = bodies.x0[first + i]
            x1 = bodies.x1[first + i]
            dx = bodies.moved_x[first + i]
            self.left[i] = clamp_cell((min(x0, x0 + dx) - consts.PROBE - x) * per_w, low, high)
            self.right[i] = clamp_cell((max(x1, x1 + dx) + consts.PROBE - x) * per_w, low, high)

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
            self.top[i] = clamp_cell((min(y0, y0 + dy) - consts.PROBE - y) * per_h, low, high)
            self.bottom[i] = clamp_cell((max(y1, y1 + dy) + consts.PROBE - y) * per_h, low, high)
        for i in range(count):
            gap = base + (self.bottom[i] - base_row) * cell_h - bodies.y1[first + i]
            floats = 0.0 if bodies.gravity[first + i] > 0.0 else 1.0
            vertical = abs(bodies.vy[first + i]) + abs(bodies.drift_y[first + i])
            self.unseated[i] = abs(gap) + vertical + floats

    def _find_blocks(self, bodies: Bodies, first: int, count: int) -> None:
        columns = self.layer.columns
        rows = self.layer.rows
        for i in range(count):
            width = self.right[i] - self.left[i]
            height = self.bottom[i] - self.top[i]
            room = (columns - 1 - self.right[i]) | (rows - 1 - self.bottom[i])
            negative = self.left[i] | self.top[i] | (2 - width) | (2 - height) | room  # if any is
            special = bodies.flags[first + i] & (consts.UNSETTLED | consts.IGNORES)
            fits = (negative >= 0) & (special | bodies.kind[first + i] & ~consts.CIRCLE == 0)
            row = 1 | 2 * (width > 0) | 4 * (width > 1)
            waist = row << 3 if height > 0 else 0
            feet = row << 6 if height > 1 else waist
            self.corner[i] = self.top[i] * columns + self.left[i] if fits else 0
            self.reach[i] = row | waist | feet if fits else consts.SURVEYED
            stands = fits & (height > 0) & (bodies.kind[first + i] == consts.BOX)
            self.floor[i] = feet if stands else consts.NONE

    def _judge(self, tiles: TileView, count: int) -> None:
        surveyed = consts.SURVEYED
        for i in range(count):
            self.block[i] = tiles.cells.block[tiles.first_cell + self.corner[i]]
            surveyed &= self.block[i]
        if not surveyed:
            for i in range(count):
                self.block[i] = self.block[i] or tiles.survey(tiles.first_cell + self.corner[i])
        for i in range(count):
            filled = self.block[i] & self.reach[i]
            walks = filled | self.block[i] & consts.UNEVEN == self.floor[i]
            verdict = 2 * (walks & (self.unseated[i] <= 0.0)) - (filled != 0)
            self.verdict[i] = verdict if self.solid[i] == consts.NONE else consts.NONE

    def _sort_out(self, bodies: Bodies, first: int, count: int) -> None:
        key, step = self._keys_from(bodies, first, self.layer.slot)
        standing = self.standing.count
        for i in range(count):
            walks = self.verdict[i]
            if walks != consts.NONE:
                go_on(bodies, first + i, self.fall[i], walks)
            elif self._faces_wall(bodies, first + i, i) and self._leans(bodies, first + i, i):
                walks = 1
            else:
                self._leave(bodies, first + i)
                continue
            self.standing.at[standing] = key + i * step
            standing += walks
        self.standing.count = standing
        floor = bodies.id[self.layer.slot]
        for slot in range(first, first + count):
            bodies.floor[slot] = floor

    def _faces_wall(self, bodies: Bodies, slot: int, i: int) -> bool:
        """Whether a box has a whole floor, and all other tiles are in the column ahead."""
        if self.floor[i] == consts.NONE or self.unseated[i] > 0.0 or self.solid[i] != consts.NONE:
            return False
        ahead = 0o111 << (self.right[i] - self.left[i] if bodies.vx[slot] > 0.0 else 0)
        filled = self.block[i] & (self.reach[i] | consts.UNEVEN)
        if filled & ~(ahead & ~self.floor[i]) != self.floor[i] or bodies.step_up[slot] != 0.0:
            return False
        moves = abs(bodies.moved_x[slot]) > consts.PROBE
        return moves and self._stops_dead(bodies, slot, self.layer.slot)

    def _leans(self, bodies: Bodies, slot: int, i: int) -> bool:
        """Stop such a box, if it is exactly against that column, and is clear of its corners."""
        rightward = bodies.vx[slot] > 0.0
        column = self.right[i] if rightward else self.left[i]
        x = self.layer.x + (column + 1 - rightward) * self.layer.cell_w
        edge = bodies.x1[slot] if rightward else bodies.x0[slot]
        if x != edge or self._row_top(self.top[i] + 1) - bodies.y0[slot] <= consts.PROBE:
            return False
        for row in range(self.top[i], self.bottom[i]):
            if self.block[i] >> 3 * (row - self.top[i]) + column - self.left[i] & 1:
                self._record(bodies, slot, x, column, row)
        go_on(bodies, slot, self.fall[i], 1)
        bodies.flags[slot] |= consts.WALL_RIGHT if rightward else consts.WALL_LEFT
        bodies.vx[slot] = bodies.moved_x[slot] = 0.0
        return True

    def _row_top(self, row: int) -> float:
        return self.layer.base + (row - self.layer.base_row) * self.layer.cell_h

    def _record(self, bodies: Bodies, slot: int, x: float, column: int, row: int) -> None:
        y = max(bodies.y0[slot], self._row_top(row)) + min(bodies.y1[slot], self._row_top(row + 1))
        hit = self.leans.add()
        self.leans.put(hit, 0.0, -1.0 if bodies.vx[slot] > 0.0 else 1.0, 0.0, x, 0.5 * y)
        self.leans.key[hit] = pair_key.pack(slot, self.layer.slot, 0, 0)
        self.leans.column[hit] = column
        self.leans.row[hit] = row
        self.leans.vx[hit] = bodies.vx[slot]
        self.leans.vy[hit] = 0.0

    def hand_over_hits(self, bodies: Bodies, hits: Hits, end: int) -> None:
        """Those of the slots before `end`. Hits are in the order of slots, whatever moved them."""
        last = consts.NONE
        while self.handed < self.leans.count and pair_key.first(self.leans.key[self.handed]) < end:
            hit = hits.add()
            hits.copy(hit, self.leans, self.handed)
            hits.vx[hit] = self.leans.vx[self.handed]
            hits.vy[hit] = self.leans.vy[self.handed]
            if pair_key.first(hits.key[hit]) != last:
                last = pair_key.first(hits.key[hit])
                bodies.first_hit[last] = hit
            self.handed += 1

    def _keys_from(self, bodies: Bodies, first: int, solid: int) -> tuple[int, int]:
        """The entry in `standing` for the first body of a run, and the step to the next one's."""
        if solid < first:
            key = pair_key.pack(solid, first, bodies.group[solid], self.group)
            return 2 * key + 1, 2 * pair_key.pack(0, 1, 0, 0)
        key = pair_key.pack(first, solid, self.group, bodies.group[solid])
        return 2 * key + 1, 2 * pair_key.pack(1, 0, 0, 0)

    def _leave(self, bodies: Bodies, slot: int) -> None:
        bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
        self.left_over.at[self.left_over.count] = slot
        self.left_over.count += 1


def go_on(bodies: Bodies, slot: int, fall: float, walks: int) -> None:
    """Walkers and flyers come in any order, so there is no branch for them to mispredict."""
    flies = 1.0 * (1 - walks)
    flags = bodies.flags[slot] & ~(consts.SURFACES | consts.AT_REST) | consts.ON_FLOOR * walks
    if abs(bodies.vx[slot]) > 0.0:
        flags = flags & ~consts.HEADED_LEFT | consts.HEADED_LEFT * (bodies.vx[slot] < 0.0)
    elif bodies.vy[slot] == fall * flies == 0.0:
        flags |= consts.AT_REST
    bodies.flags[slot] = flags
    bodies.vy[slot] = fall * flies + 0.0
    bodies.moved_y[slot] *= flies
    bodies.support[slot] = consts.CLEAR


def is_calm(bodies: Bodies, solid: int) -> bool:
    """Inert, far from the edge of the world, and solid to all of a group alike."""
    reach = abs(bodies.x0[solid]) + abs(bodies.y0[solid]) + bodies.w[solid] + bodies.h[solid]
    if reach > 0.5 * consts.LIMIT or bodies.flags[solid] & consts.IGNORES:
        return False
    return tile_view.is_inert(bodies, solid)


def clamp_cell(cells: float, low: float, high: float) -> int:
    """-1 for anywhere before the first."""
    return native.truncate_small(max(low, min(cells + 1.0, high))) - 1
