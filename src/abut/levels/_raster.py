"""Parts of a level as rows of bits, in which whole rows can be compared at once."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from abut.levels._art import EMPTY
from abut.levels._draft import Grid, Thing
from abut.levels._outline import Point, Rectangle, enclosing
from abut.levels._roles import Part

# One int for each row from the top, in which bit 0 is the leftmost cell.
Bits = list[int]


def count(rows: Iterable[int]) -> int:
    return sum(row.bit_count() for row in rows)


def tops(rows: Bits, filled: Bits) -> Bits:
    """The cells that have an open cell above them. The raster's edge is not open."""
    return [row & ~above for row, above in zip(rows, [-1, *filled], strict=False)]


def union(first: Bits, second: Bits) -> Bits:
    return [a | b for a, b in zip(first, second, strict=True)]


class Raster(NamedTuple):
    first_cell: Rectangle
    columns: int
    rows: int

    def cell_at(self, point: Point) -> tuple[int, int]:
        cell = self.first_cell
        return math.floor((point[0] - cell.x) / cell.w), math.floor((point[1] - cell.y) / cell.h)

    def of(self, parts: Iterable[Part]) -> Bits:
        """A tile fills its cell, and an object the cells that are mostly within its bounds."""
        bits = [0] * self.rows
        by_grid: dict[Grid, set[Thing]] = {}
        for part in parts:
            if part.layer.grid is None:
                self._add_box(bits, enclosing(part.outline))
            else:
                by_grid.setdefault(part.layer.grid, set()).add(part.thing)
        for grid, things in by_grid.items():
            self._add_grid(bits, grid, things)
        return bits

    def _add_box(self, bits: Bits, box: Rectangle) -> None:
        cell = self.first_cell
        columns = _span((box.x - cell.x) / cell.w, box.w / cell.w, self.columns)
        run = ((1 << len(columns)) - 1) << columns.start
        for row in _span((box.y - cell.y) / cell.h, box.h / cell.h, self.rows):
            bits[row] |= run

    def _add_grid(self, bits: Bits, grid: Grid, things: set[Thing]) -> None:
        digits = {ord(s): "0" if things.isdisjoint(kind) else "1" for s, kind in grid.kinds.items()}
        digits[ord(EMPTY)] = "0"
        cell, (x, y), (w, h) = self.first_cell, grid.origin, grid.cell_size
        first, pace = (cell.centre[0] - x) / w, cell.w / w
        for index in range(self.rows):
            row = (cell.centre[1] + index * cell.h - y) / h
            if 0 <= row < len(grid.rows):
                text = _sampled(grid.rows[int(row)], first, pace, self.columns)
                bits[index] |= int(text.translate(digits)[::-1] or "0", 2)


def _span(start: float, length: float, limit: int) -> range:
    """The nearest whole cells, and at least one."""
    first = math.floor(min(max(start + 0.5, -1), limit))
    last = math.floor(min(max(start + length + 0.5, first + 1), limit))
    return range(max(first, 0), last)


def _sampled(row: str, first: float, pace: float, count: int) -> str:
    """The characters at `first`, `first + pace` and so on."""
    if pace != 1:
        places = (first + index * pace for index in range(count))
        return "".join(row[int(at)] if 0 <= at < len(row) else EMPTY for at in places)
    start = math.floor(min(max(first, -count), len(row)))
    return EMPTY * -start + row[max(start, 0) : start + count]
