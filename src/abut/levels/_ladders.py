"""Finds where a ladder passes through a floor, so that the hole can be walked over."""

import math

from abut.levels._art import EMPTY
from abut.levels._draft import Draft, DraftLayer, Grid
from abut.levels._limits import MAX_CELLS, MAX_SIDE
from abut.levels._outline import Rectangle, enclosing
from abut.levels._raster import Bits, Raster, tops
from abut.levels._roles import Part

HATCH = "-"
_TO_CELLS = str.maketrans("01", EMPTY + HATCH)
_WIDEST = 4  # cells; a wider ladder is a net or a wall of vines
_LEEWAY = 1 / 16  # of a cell, for what was placed by eye


def find_hatches(draft: Draft, layer: DraftLayer, parts: list[Part]) -> Grid | None:
    """The cells of a layer's ladders that lie between two solids, level with the top of either.

    They are counted as in the layer's grid, if it has one.
    """
    ladders = [part for part in parts if part.role == "ladder" and part.layer is layer]
    raster = _around(ladders, draft) if ladders else None
    if raster is None:
        return None
    solids = [part for part in parts if part.role in ("solid", "one_way")]
    filled = raster.of(solids)
    flush = [part for part in solids if _is_flush(part, raster.first_cell)]
    floors = tops(filled if len(flush) == len(solids) else raster.of(flush), filled)
    open_above = tops(raster.of(ladders), filled)
    hatches: Bits = list(map(_between, open_above, filled, floors))
    if not any(hatches):
        return None
    rows = [f"{row:b}"[::-1].translate(_TO_CELLS) for row in hatches]
    hatch_grid = Grid(rows, raster.columns, {HATCH: ()}, raster.first_cell)
    return _counted_as(hatch_grid, layer.grid) if layer.grid else hatch_grid


def _counted_as(grid: Grid, other: Grid) -> Grid:
    """The same cells, from another origin."""
    (x, y), (w, h) = other.origin, other.cell_size
    right, down = round((grid.origin[0] - x) / w), round((grid.origin[1] - y) / h)
    rows = [""] * down + [EMPTY * right + row[max(-right, 0) :] for row in grid.rows]
    return Grid(rows[max(-down, 0) :], right + grid.columns, grid.kinds, other.first_cell)


def _between(ladders: int, filled: int, floors: int) -> int:
    holes = ladders & ~filled

    def beside(cells: int) -> tuple[int, int]:
        """The runs of holes that have such a cell to their left, and to their right."""
        left = right = 0
        for _ in range(_WIDEST):
            left, right = ((left | cells) << 1) & holes, ((right | cells) >> 1) & holes
        return left, right

    (solid_left, solid_right), (floor_left, floor_right) = beside(filled), beside(floors)
    return solid_left & solid_right & (floor_left | floor_right)


def _around(ladders: list[Part], draft: Draft) -> Raster | None:
    """The cells of the ladders, and one more on each side."""
    grid = next((part.layer.grid for part in ladders if part.layer.grid), None)
    (x, y), (w, h) = (grid.origin, grid.cell_size) if grid else ((0, 0), draft.tile_size)
    area = enclosing(*(part.layer.bounds or part.outline for part in ladders))
    columns, rows = area.w / w + 3, area.h / h + 3
    if not (max(columns, rows) < 2 * MAX_SIDE and columns * rows < 2 * MAX_CELLS):
        return None
    left, top = area.x - (area.x - x) % w - w, area.y - (area.y - y) % h - h
    return Raster(Rectangle(left, top, w, h), math.ceil(columns), math.ceil(rows))


def _is_flush(part: Part, cell: Rectangle) -> bool:
    """Whether its top is on a line of the grid."""
    top = enclosing(part.outline).y + (part.layer.grid.origin[1] if part.layer.grid else 0)
    return abs(math.remainder(top - cell.y, cell.h)) <= _LEEWAY * cell.h
