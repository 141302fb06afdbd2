"""A tile layer's numbers, at hand for the shortcuts that look at its cells."""

from __future__ import annotations

from abut._core import consts
from abut._core.bodies import Bodies
from abut._core.shapes import Shapes


class Layer:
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
        shape = self.bodies.shape[slot]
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


def is_inert(bodies: Bodies, solid: int) -> bool:
    """Whether a solid stands still, carries nothing, and blocks from every side."""
    flags = bodies.flags[solid] & (consts.PRESENT | consts.ONE_WAY)
    moves = bodies.knots[solid] or bodies.moved_x[solid] != 0.0 or bodies.moved_y[solid] != 0.0
    return flags == consts.PRESENT and not moves and bodies.surface_speed[solid] == 0.0
