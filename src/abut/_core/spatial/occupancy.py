"""An occupancy grid: tells most of a crowd at one look that no solid is near."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.spatial import hash_grid
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Occupancy(Table):
    """A row for each cell of a grid over some solids. The cells of its border are always free."""

    def __init__(self) -> None:
        self.set_up()
        self.reach = 0.0  # a cell is taken if it is this near a solid, on both axes
        self.x = self.y = self.per_length = self.last_column = self.last_row = 0.0
        self.stride = 0

    def declare(self) -> None:
        self.solid = self.int_column("solid")  # that is near it, or NONE, or SEVERAL

    def cover(self, bodies: Bodies, solids: IntList, reach: float, cells: int) -> bool:
        """Use about so many cells. False if marking the solids is much more work than that."""
        self.reach = reach
        self._fit(bodies, solids, cells)
        count = self.cell_at(consts.FOREVER, consts.FOREVER) + 1
        if not self.reserve(count):
            return False
        for cell in range(count):
            self.solid[cell] = consts.NONE
        work = 0
        for i in range(solids.count):
            work += self._mark(bodies, solids.at[i])
            if work > 4 * count:
                return False
        return True

    def _fit(self, bodies: Bodies, solids: IntList, cells: int) -> None:
        left = top = consts.FOREVER
        right = bottom = -consts.FOREVER
        for i in range(solids.count):
            box = 4 * solids.at[i]
            left = min(left, bodies.bounds[box + consts.LEFT])
            top = min(top, bodies.bounds[box + consts.TOP])
            right = max(right, bodies.bounds[box + consts.RIGHT])
            bottom = max(bottom, bodies.bounds[box + consts.BOTTOM])
        w = max(right - left, 0.0) + 2.0 * self.reach
        h = max(bottom - top, 0.0) + 2.0 * self.reach
        side = max(max(math.sqrt(w * h / cells), (w + h) / cells), 0.5 * self.reach)
        self.per_length = 1.0 / side
        self.x = min(left, consts.LIMIT) - self.reach - 1.5 * side
        self.y = min(top, consts.LIMIT) - self.reach - 1.5 * side
        self.last_column = w / side + 3.0
        self.last_row = h / side + 3.0
        self.stride = native.truncate(self.last_column) + 1

    def _mark(self, bodies: Bodies, solid: int) -> int:
        """Returns how many cells that took."""
        left = bodies.bounds[4 * solid + consts.LEFT] - self.reach
        top = bodies.bounds[4 * solid + consts.TOP] - self.reach
        right = bodies.bounds[4 * solid + consts.RIGHT] + self.reach
        start = self.cell_at(left, top)
        last = self.cell_at(left, bodies.bounds[4 * solid + consts.BOTTOM] + self.reach)
        width = self.cell_at(right, top) - start + 1
        marked = 0
        while start <= last:
            for cell in range(start, start + width):
                self.solid[cell] = solid if self.solid[cell] == consts.NONE else consts.SEVERAL
            start += self.stride
            marked += width
        return marked

    def cell_at(self, x: float, y: float) -> int:
        column = max(0.5, min((x - self.x) * self.per_length, self.last_column))
        row = max(0.5, min((y - self.y) * self.per_length, self.last_row))
        return native.truncate(row) * self.stride + native.truncate(column)

    def may_meet(self, bodies: Bodies, slot: int) -> bool:
        """Whether a body's move, in `moved_x` and `moved_y`, may come near a solid or the edge."""
        x = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
        y = 0.5 * (bodies.y0[slot] + bodies.y1[slot])
        across = 0.5 * bodies.w[slot] + abs(bodies.moved_x[slot])
        extent = max(across, 0.5 * bodies.h[slot] + abs(bodies.moved_y[slot])) + consts.PROBE
        if extent > self.reach or abs(x) + abs(y) + extent > 0.5 * consts.LIMIT:
            return True
        solid = self.solid[self.cell_at(x, y)]
        if solid < 0:
            return solid == consts.SEVERAL
        return hash_grid.overlaps(bodies, solid, x - extent, y - extent, x + extent, y + extent)
