"""A tile layer's numbers, at hand for the fast paths that look at its cells."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.storage.bodies import Bodies
from abut._core.storage.shapes import Shapes


class TileView:
    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        self.bodies = bodies
        self.shapes = shapes
        self.cells = shapes.cells
        self.slot = consts.NONE
        self.x = self.y = self.cell_w = self.cell_h = self.per_w = self.per_h = 0.0
        self.columns = self.rows = self.first_cell = 0
        # A row's top is `base + (row - base_row) * cell_h`, as in `Shapes.row_span`.
        self.base = 0.0
        self.base_row = 0

    def load(self, slot: int) -> bool:
        """False unless this is a layer whose tiles keep within their cells."""
        shape = self.bodies.outline[slot]
        if self.shapes.column_count[shape] == 0 or self.shapes.overhang[shape] != 0.0:
            return False
        self.slot = slot
        self.x = self.bodies.x0[slot]
        self.y = self.bodies.y0[slot]
        self.cell_w = self.shapes.cell_w[shape]
        self.cell_h = self.shapes.cell_h[shape]
        self.per_w = 1.0 / self.cell_w
        self.per_h = 1.0 / self.cell_h
        self.columns = self.shapes.column_count[shape]
        self.rows = self.shapes.row_count[shape]
        self.first_cell = self.shapes.first_cell[shape]
        self.base = self.bodies.y1[slot] if self.shapes.y_up else self.y
        self.base_row = self.rows if self.shapes.y_up else 0
        return True

    def is_empty(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether a box meets no tile. False if it is over the edge, or more than a block."""
        x = (left - self.x) * self.per_w
        y = (top - self.y) * self.per_h
        end_x = (right - self.x) * self.per_w
        end_y = (bottom - self.y) * self.per_h
        if min(x, y) < 0.0 or end_x >= self.columns or end_y >= self.rows:
            return False
        column = native.truncate(x)
        row = native.truncate(y)
        columns = native.truncate(end_x) - column + 1
        rows = native.truncate(end_y) - row + 1
        if max(columns, rows) > 3:
            return False
        corner = self.first_cell + row * self.columns + column
        block = self.cells.block[corner] or self.survey(corner)
        return block & ((1 << columns) - 1) * 0o111 & (1 << 3 * rows) - 1 == 0

    def survey(self, corner: int) -> int:
        """The block of which a cell is the top left corner. The answer is kept with the cell."""
        index = corner - self.first_cell
        block = consts.SURVEYED
        for row in range(min(3, self.rows - index // self.columns)):
            for column in range(min(3, self.columns - index % self.columns)):
                kind = self.cells.kind[corner + row * self.columns + column]
                if kind != consts.EMPTY_CELL:
                    block |= 1 << 3 * row + column
                    block |= 0 if kind == consts.SOLID_CELL else consts.UNEVEN
        self.cells.block[corner] = block
        return block


def is_inert(bodies: Bodies, solid: int) -> bool:
    """Whether a solid stands still, carries nothing, and blocks from every side."""
    flags = bodies.flags[solid] & (consts.PRESENT | consts.ONE_WAY | consts.TURNING)
    moves = bodies.knots[solid] or bodies.moved_x[solid] != 0.0 or bodies.moved_y[solid] != 0.0
    return flags == consts.PRESENT and not moves and bodies.surface_speed[solid] == 0.0
