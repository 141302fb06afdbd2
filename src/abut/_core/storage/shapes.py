"""The geometry of polygons and tile layers, as convex parts."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.storage.table import Table


class Vertices(Table):
    """Corners, each with the outward normal of the edge that starts there."""

    def declare(self) -> None:
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")


class Parts(Table):
    """Convex parts: a box, a circle within its box, or a run of vertices within their box.

    A shape's part `i` also has the bounds of the block of `i & -i` parts that starts with it, as in
    a Fenwick tree. Parts in a row lie near each other, so a search skips most of them.
    """

    def declare(self) -> None:
        self.x0 = self.real_column("x0")
        self.y0 = self.real_column("y0")
        self.x1 = self.real_column("x1")
        self.y1 = self.real_column("y1")
        self.radius = self.real_column("radius")
        self.first = self.int_column("first")
        self.sides = self.int_column("sides")  # 0 for a box or a circle
        self.left = self.real_column("left")
        self.top = self.real_column("top")
        self.right = self.real_column("right")
        self.bottom = self.real_column("bottom")

    def widen_blocks(self, first: int, part: int) -> None:
        """Take in the newest part of the shape whose parts start at `first`."""
        self.left[part] = self.top[part] = consts.FOREVER
        self.right[part] = self.bottom[part] = -consts.FOREVER
        i = part - first
        while i > 0:
            self.left[first + i] = min(self.left[first + i], self.x0[part])
            self.top[first + i] = min(self.top[first + i], self.y0[part])
            self.right[first + i] = max(self.right[first + i], self.x1[part])
            self.bottom[first + i] = max(self.bottom[first + i], self.y1[part])
            i -= i & -i


class Cells(Table):
    def declare(self) -> None:
        self.kind = self.short_column("kind")
        # `TileView.survey` of the cell, or 0 until that is asked for.
        self.block = self.short_column("block")


class Shapes(Table):
    """A row per polygon, tile layer, or kind of tile. A layer's kinds follow its own row."""

    def __init__(self) -> None:
        self.set_up()
        self.parts = Parts()
        self.vertices = Vertices()
        self.cells = Cells()
        self.y_up = False
        self.clear()

    def declare(self) -> None:
        self.kind = self.int_column("kind")
        self.first_part = self.int_column("first_part")
        self.part_count = self.int_column("part_count")
        # Parts keep the coordinates that they were given, and move by the body's distance from
        # this corner. So a body that never moved has exactly those coordinates.
        self.anchor_x = self.real_column("anchor_x")
        self.anchor_y = self.real_column("anchor_y")
        self.column_count = self.int_column("column_count")  # 0 unless this is a tile layer
        self.row_count = self.int_column("row_count")
        self.cell_w = self.real_column("cell_w")
        self.cell_h = self.real_column("cell_h")
        self.first_cell = self.long_column("first_cell")
        self.overhang = self.real_column("overhang")  # how far a tile may reach out of its cell

    def clear(self) -> None:
        self.count = self.parts.count = self.vertices.count = self.cells.count = 0
        self.add_shape(0.0, 0.0)  # the blank row, of boxes and circles

    def weight(self) -> int:
        """Roughly the bytes in use."""
        return 64 * (self.count + self.parts.count + self.vertices.count) + 4 * self.cells.count

    def truncate(self, shape: int) -> None:
        """Drop this shape and all later ones."""
        if self.first_part[shape] < self.parts.count:
            self.vertices.count = self.parts.first[self.first_part[shape]]
        self.parts.count = self.first_part[shape]
        self.cells.count = self.first_cell[shape]
        self.count = shape

    def add_shape(self, anchor_x: float, anchor_y: float) -> int:
        """Start a shape. The parts added next are its own."""
        self.require(self.count + 1)
        shape = self.add()
        self.kind[shape] = consts.POLYGON
        self.first_part[shape] = self.parts.count
        self.first_cell[shape] = self.cells.count
        self.part_count[shape] = self.column_count[shape] = self.row_count[shape] = 0
        self.anchor_x[shape] = anchor_x
        self.anchor_y[shape] = anchor_y
        self.overhang[shape] = 0.0
        return shape

    def add_layer(self, columns: int, rows: int, cell_w: float, cell_h: float) -> int:
        """Start a tile layer, whose cells the caller then fills."""
        self.cells.require(self.cells.count + columns * rows)
        shape = self.add_shape(0.0, 0.0)
        self.kind[shape] = consts.TILES
        self.column_count[shape] = columns
        self.row_count[shape] = rows
        self.cell_w[shape] = cell_w
        self.cell_h[shape] = cell_h
        for cell in range(self.cells.count, self.cells.count + columns * rows):
            self.cells.block[cell] = 0
        self.cells.count += columns * rows
        return shape

    def edit_layer(self, shape: int, index: int, kind: int) -> None:
        self.cells.kind[self.first_cell[shape] + index] = kind
        for i in range(9):
            corner = max(0, index - i // 3 * self.column_count[shape] - i % 3)
            self.cells.block[self.first_cell[shape] + corner] = 0

    def is_seam(self, shape: int, column: int, row: int, dx: int, dy: int) -> bool:
        """Whether a cell and the next one that way are both solid squares."""
        columns = self.column_count[shape]
        if not (0 <= column + dx < columns and 0 <= row + dy < self.row_count[shape]):
            return False
        cell = self.first_cell[shape] + row * columns + column
        beyond = self.cells.kind[cell + dy * columns + dx]
        return self.cells.kind[cell] == beyond == consts.SOLID_CELL

    def add_part(self, x0: float, y0: float, x1: float, y1: float, radius: float) -> int:
        self.parts.require(self.parts.count + 1)
        part = self.parts.add()
        self.parts.x0[part] = x0
        self.parts.y0[part] = y0
        self.parts.x1[part] = x1
        self.parts.y1[part] = y1
        self.parts.radius[part] = radius if radius > 2 * consts.EPS else 0.0
        self.parts.first[part] = self.vertices.count
        self.parts.sides[part] = 0
        self.parts.widen_blocks(self.first_part[self.count - 1], part)
        self.part_count[self.count - 1] += 1
        return part

    def add_convex_part(self, xs: list[float], ys: list[float], radius: float) -> None:
        """Add distinct corners that run clockwise on screen. Two make a segment."""
        part = self.add_part(
            min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius, radius
        )
        sides = len(xs)
        slants = [
            i for i in range(sides) if xs[i] != xs[(i + 1) % sides] and ys[i] != ys[(i + 1) % sides]
        ]
        if not slants and (sides == 1 or self.parts.radius[part] == 0.0):
            return  # its box says it all
        self.vertices.require(self.vertices.count + sides)
        self.parts.sides[part] = sides
        for i in range(sides):
            after = (i + 1) % sides
            self._add_vertex(xs[i], ys[i], xs[after] - xs[i], ys[after] - ys[i])

    def _add_vertex(self, x: float, y: float, edge_x: float, edge_y: float) -> None:
        length = math.sqrt(edge_x * edge_x + edge_y * edge_y)
        vertex = self.vertices.add()
        self.vertices.x[vertex] = x
        self.vertices.y[vertex] = y
        self.vertices.nx[vertex] = edge_y / length
        self.vertices.ny[vertex] = -edge_x / length

    def row_span(self, shape: int, row: int, top: float, bottom: float) -> tuple[float, float]:
        """A row's top and bottom, from the origin that the user gave, so they are as expected."""
        base = bottom if self.y_up else top
        index = row - self.row_count[shape] if self.y_up else row
        return base + index * self.cell_h[shape], base + (index + 1) * self.cell_h[shape]
