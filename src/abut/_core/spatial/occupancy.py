"""An occupancy grid: tells most of a crowd at one look that no solid is near."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.spatial import hash_grid
from abut._core.storage import sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Occupancy(Table):
    """A row for each cell of a grid over some solids. The cells of its border are always free."""

    def __init__(self) -> None:
        self.set_up()
        self.reach = 0.0  # a cell is taken if it is this near a solid, on both axes
        self.x = self.y = self.per_length = self.last_column = self.last_row = 0.0
        self.stride = 0.0
        self.covered = IntList()
        self.builds = consts.NONE  # of the still bodies' grids, if all those were in them
        self.half = 0.5  # clamping to a constant compiles to far more instructions

    def declare(self) -> None:
        self.solid = self.int_column("solid")  # that is near it, or NONE, or SEVERAL

    def cover(self, bodies: Bodies, solids: IntList, reach: float, cells: int, builds: int) -> bool:
        """Use about so many cells. False if marking the solids is much more work than that.

        Still solids are only marked again once their grids have had more `builds`.
        """
        still = are_still(bodies, solids)
        same = still and builds == self.builds and are_equal(solids, self.covered)
        if same and reach <= self.reach <= 1.5 * reach:
            return True
        self.builds = consts.NONE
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
        self.builds = builds if still else consts.NONE
        sorting.copy(solids, self.covered)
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
        self.stride = native.truncate(self.last_column) + 1.0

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
            start += native.truncate(self.stride)
            marked += width
        return marked

    def cell_at(self, x: float, y: float) -> int:
        column = max(self.half, min((x - self.x) * self.per_length, self.last_column))
        row = max(self.half, min((y - self.y) * self.per_length, self.last_row))
        return native.truncate_small(column + self.stride * native.truncate_small(row))

    def cell_of(self, bodies: Bodies, slot: int) -> int:
        """For a body with its move in `moved_x` and `moved_y`. A loop over this is vectorized."""
        x, y, extent = square_around(bodies, slot)
        beyond = max(extent - self.reach, abs(x) + abs(y) + extent - 0.5 * consts.LIMIT)
        cell = self.cell_at(x, y)
        return cell | native.truncate_small(-1.0 if beyond > 0.0 else 0.0)

    def solid_near(self, bodies: Bodies, slot: int, cell: int) -> int:
        """The one solid that the move may come near, or NONE. Off the grid, it is SEVERAL."""
        solid = consts.SEVERAL if cell == consts.NONE else self.solid[cell]
        if solid < 0:
            return solid
        x, y, extent = square_around(bodies, slot)
        near = hash_grid.overlaps(bodies, solid, x - extent, y - extent, x + extent, y + extent)
        return solid if near else consts.NONE


def square_around(bodies: Bodies, slot: int) -> tuple[float, float, float]:
    """The centre of a body, and how far from it the body and its move extend."""
    across = 0.5 * bodies.w[slot] + abs(bodies.moved_x[slot])
    extent = max(across, 0.5 * bodies.h[slot] + abs(bodies.moved_y[slot])) + consts.PROBE
    x = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
    return x, 0.5 * (bodies.y0[slot] + bodies.y1[slot]), extent


def are_still(bodies: Bodies, slots: IntList) -> bool:
    others = 0
    for i in range(slots.count):
        others |= bodies.home[slots.at[i]] ^ consts.STILL
    return others == 0


def are_equal(first: IntList, second: IntList) -> bool:
    differences = first.count ^ second.count
    for i in range(min(first.count, second.count)):
        differences |= first.at[i] ^ second.at[i]
    return differences == 0
