"""The cells of a tile layer that are in view, at a cost that follows the screen's size."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from abut._shapes import Box, Shape, moved
from abut._tiles import Tiles
from abut.draw._view import View

# Where cells are smaller than this many pixels, one stands for several.
_SMALLEST_CELL = 4


class Piece(NamedTuple):
    shape: Shape
    one_way: bool


def pieces_in_view(tiles: Tiles, view: View) -> Iterator[Piece]:
    """Whole cells that lie side by side come as one box."""
    (left, low), (w, h) = tiles.origin, tiles.size
    area = view.area()
    columns = _span(area.x - left, area.w, w, tiles.columns, view.zoom)
    levels = _span(area.y - low, area.h, h, tiles.rows, view.zoom)
    is_coarse = columns.step > 1 or levels.step > 1
    for level in levels:
        row = tiles.rows - 1 - level if view.y_up else level
        y, height = low + level * h, min(levels.step, tiles.rows - level) * h
        for value, run in _runs(tiles, row, columns):
            meaning = tiles._meaning(value)
            if meaning == " ":
                continue
            if is_coarse or meaning in ("#", "-"):
                # Unlike `Box`, `moved` may go over the world's edge, as a layer can.
                box = moved(Box(0, 0, len(run) * w, height), left + run.start * w, y)
                yield Piece(box, meaning == "-")
                continue
            for shape in tiles._shapes_of(value, view.y_up):
                yield from (Piece(moved(shape, left + column * w, y), False) for column in run)


def cell_shapes(tiles: Tiles, cell: tuple[int, int], y_up: bool) -> list[Shape]:
    """What one cell holds, in world coordinates."""
    (left, low), (w, h), (column, row) = tiles.origin, tiles.size, cell
    x, y = left + column * w, low + (tiles.rows - 1 - row if y_up else row) * h
    return [moved(shape, x, y) for shape in tiles._shapes_of(tiles[cell], y_up)]


def _span(start: float, length: float, cell: float, count: int, zoom: float) -> range:
    stride = math.ceil(_SMALLEST_CELL / max(cell * zoom, _SMALLEST_CELL / max(count, 1)))
    # One more on each side, as a tile's shape may reach out of its cell.
    first = max(math.floor(start / cell) - 1, 0)
    last = min(math.ceil((start + length) / cell) + 1, count)
    return range(first - first % stride, max(last, 0), stride)


def _runs(tiles: Tiles, row: int, columns: range) -> Iterator[tuple[str | int, range]]:
    """Each stretch of equal cells in a row: its value and its columns."""
    base, start = row * tiles.columns, columns.start
    for index, cells in groupby(tiles._cells[base + start : base + columns.stop : columns.step]):
        end = min(start + len(list(cells)) * columns.step, tiles.columns)
        yield tiles._values[index], range(start, end)
        start = end
