"""The convex pieces of bodies within a region, in world coordinates."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry.narrow_phase import Pair, Piece
from abut._core.geometry.swept_aabb import Region
from abut._core.storage.bodies import Bodies
from abut._core.storage.shapes import Shapes
from abut._core.storage.table import Table, ints, reals


class Pieces(Table):
    """A scratch list. Square tiles that adjoin in a row come as one piece, so they have no seam."""

    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        Table.__init__(self)
        self.x0 = reals()
        self.y0 = reals()
        self.x1 = reals()
        self.y1 = reals()
        self.radius = reals()
        self.part = ints()  # where its vertices are, or NONE
        self.ox = reals()
        self.oy = reals()
        self.slot = ints()
        self.one_way = ints()
        self.row = ints()  # NONE unless it is a tile
        self.first_column = ints()
        self.last_column = ints()
        # For a piece on the move: its distance from the place above, and its velocity.
        self.shift_x = reals()
        self.shift_y = reals()
        self.ux = reals()
        self.uy = reals()
        # For whoever sweeps against the list.
        self.skipped = ints()
        self.peer = ints()
        self.time = reals()
        self.nx = reals()
        self.ny = reals()
        self.rank = ints()
        self.bodies = bodies
        self.shapes = shapes
        self.region = Region()
        self.enough = self.limit  # no further row of tiles is collected once there are this many

    def load(self, piece: int, target: Piece, time: float) -> None:
        """Copy a piece out, as it will be after `time` more of its motion."""
        dx = self.shift_x[piece] + self.ux[piece] * time
        dy = self.shift_y[piece] + self.uy[piece] * time
        target.x0 = self.x0[piece] + dx
        target.y0 = self.y0[piece] + dy
        target.x1 = self.x1[piece] + dx
        target.y1 = self.y1[piece] + dy
        target.radius = self.radius[piece]
        target.sides = 0
        if self.part[piece] != consts.NONE:
            target.first = self.shapes.parts.first[self.part[piece]]
            target.sides = self.shapes.parts.sides[self.part[piece]]
            target.ox = self.ox[piece] + dx
            target.oy = self.oy[piece] + dy

    def columns_under(self, piece: int, x0: float, x1: float) -> tuple[int, int]:
        """The first and last of a piece's tiles that a span reaches."""
        first = self.first_column[piece]
        last = self.last_column[piece]
        if first == last:
            return first, last
        width = self.shapes.cell_w[self.bodies.shape[self.slot[piece]]]
        low = max(first, min(first + cell_at(x0 - self.x0[piece], width), last))
        return low, max(low, min(first + cell_at(x1 - self.x0[piece], width), last))

    def first_tile_within(self, piece: int, pair: Pair, gap: float) -> int:
        """The column of a piece's first tile that is no further than `gap` from `pair.a`."""
        column, last = self.columns_under(piece, pair.a.x0 - gap, pair.a.x1)
        width = self.shapes.cell_w[self.bodies.shape[self.slot[piece]]]
        self.load(piece, pair.b, 0.0)
        while column < last:
            pair.b.x1 = pair.b.x0 + (column + 1 - self.first_column[piece]) * width
            if pair.distance() <= gap:
                break
            column += 1
        return column

    def collect(self, slot: int) -> None:
        """Append the pieces of a body that are in `region`."""
        shape = self.bodies.shape[slot]
        if self.shapes.column_count[shape]:
            self._collect_tiles(slot, shape)
        elif shape > consts.CIRCLE:
            ox = self.bodies.x0[slot] - self.shapes.anchor_x[shape]
            oy = self.bodies.y0[slot] - self.shapes.anchor_y[shape]
            self._collect_parts(slot, shape, ox, oy, consts.NONE, consts.NONE)
        else:
            x0 = self.bodies.x0[slot]
            y0 = self.bodies.y0[slot]
            if self.region.meets(x0, y0, self.bodies.x1[slot], self.bodies.y1[slot]):
                piece = self._add(slot, x0, y0, self.bodies.x1[slot], self.bodies.y1[slot])
                self.radius[piece] = radius_of(self.bodies, slot)

    def merge_twins(self, old: int) -> None:
        """Drop the pieces from `old` on that were already listed. A run of tiles may grow."""
        kept = old
        for piece in range(old, self.count):
            twin = 0
            while twin < old and not self._are_twins(twin, piece):
                twin += 1
            if twin == old:
                self._move_to(kept, piece)
                kept += 1
            else:
                self.x0[twin] = min(self.x0[twin], self.x0[piece])
                self.x1[twin] = max(self.x1[twin], self.x1[piece])
                self.first_column[twin] = min(self.first_column[twin], self.first_column[piece])
                self.last_column[twin] = max(self.last_column[twin], self.last_column[piece])
        self.count = kept

    def _are_twins(self, a: int, b: int) -> bool:
        return (
            self.slot[a] == self.slot[b]
            and self.row[a] == self.row[b]
            and self.part[a] == self.part[b]
            and self.first_column[a] <= self.last_column[b]
            and self.first_column[b] <= self.last_column[a]
            and self.y0[a] == self.y0[b]
            and self.y1[a] == self.y1[b]
            and self.radius[a] == self.radius[b]
            and (
                self.last_column[a] - self.first_column[a] > 0
                or self.last_column[b] - self.first_column[b] > 0
                or (self.x0[a] == self.x0[b] and self.x1[a] == self.x1[b])
            )
        )

    def _move_to(self, target: int, piece: int) -> None:
        self.x0[target] = self.x0[piece]
        self.y0[target] = self.y0[piece]
        self.x1[target] = self.x1[piece]
        self.y1[target] = self.y1[piece]
        self.radius[target] = self.radius[piece]
        self.part[target] = self.part[piece]
        self.ox[target] = self.ox[piece]
        self.oy[target] = self.oy[piece]
        self.slot[target] = self.slot[piece]
        self.one_way[target] = self.one_way[piece]
        self.row[target] = self.row[piece]
        self.first_column[target] = self.first_column[piece]
        self.last_column[target] = self.last_column[piece]
        self.skipped[target] = self.skipped[piece]
        self.peer[target] = self.peer[piece]
        self.shift_x[target] = self.shift_y[target] = self.ux[target] = self.uy[target] = 0.0

    def _add(self, slot: int, x0: float, y0: float, x1: float, y1: float) -> int:
        piece = self.add()
        self.x0[piece] = x0
        self.y0[piece] = y0
        self.x1[piece] = x1
        self.y1[piece] = y1
        self.radius[piece] = 0.0
        self.slot[piece] = slot
        self.one_way[piece] = self.bodies.flags[slot] & consts.ONE_WAY
        self.part[piece] = self.row[piece] = consts.NONE
        self.first_column[piece] = self.last_column[piece] = consts.NONE
        self.shift_x[piece] = self.shift_y[piece] = self.ux[piece] = self.uy[piece] = 0.0
        self.skipped[piece] = self.peer[piece] = 0
        return piece

    def _collect_parts(
        self, slot: int, shape: int, ox: float, oy: float, column: int, row: int
    ) -> None:
        first = self.shapes.first_part[shape]
        for part in range(first, first + self.shapes.part_count[shape]):
            x0 = self.shapes.parts.x0[part] + ox
            y0 = self.shapes.parts.y0[part] + oy
            x1 = self.shapes.parts.x1[part] + ox
            y1 = self.shapes.parts.y1[part] + oy
            if self.region.meets(x0, y0, x1, y1):
                piece = self._add(slot, x0, y0, x1, y1)
                self.radius[piece] = self.shapes.parts.radius[part]
                self.part[piece] = part if self.shapes.parts.sides[part] else consts.NONE
                self.ox[piece] = ox
                self.oy[piece] = oy
                self.row[piece] = row
                self.first_column[piece] = self.last_column[piece] = column

    def _collect_tiles(self, slot: int, shape: int) -> None:
        width = self.shapes.cell_w[shape]
        height = self.shapes.cell_h[shape]
        overhang = self.shapes.overhang[shape]
        x = self.bodies.x0[slot]
        y = self.bodies.y0[slot]
        first_row = max(0, cell_at(self.region.top - overhang - y, height))
        last_row = cell_at(self.region.bottom + overhang - y, height)
        first, last = self._columns_in(shape, self.region.left - x, self.region.right - x)
        narrows = abs(self.region.dx) > width and self.region.is_diagonal()
        for row in range(first_row, min(last_row + 1, self.shapes.row_count[shape])):
            if narrows:
                top = y + row * height
                left, right = self.region.span(top - overhang, top + height + overhang)
                first, last = self._columns_in(shape, left - x, right - x)
            cells = self.shapes.first_cell[shape] + row * self.shapes.column_count[shape]
            column = first
            while column <= last and self.shapes.cells.kind[cells + column] == consts.EMPTY_CELL:
                column += 1
            if column <= last:
                self._collect_row(slot, shape, row, column, last)
            if self.count >= self.enough:
                return

    def _columns_in(self, shape: int, left: float, right: float) -> tuple[int, int]:
        first = cell_at(left - self.shapes.overhang[shape], self.shapes.cell_w[shape])
        last = cell_at(right + self.shapes.overhang[shape], self.shapes.cell_w[shape])
        return max(0, first), min(last, self.shapes.column_count[shape] - 1)

    def _collect_row(self, slot: int, shape: int, row: int, column: int, last: int) -> None:
        cells = self.shapes.first_cell[shape] + row * self.shapes.column_count[shape]
        while column <= last:
            kind = self.shapes.cells.kind[cells + column]
            end = column + 1
            if kind > consts.EMPTY_CELL:
                left = self.bodies.x0[slot] + column * self.shapes.cell_w[shape]
                top, _ = self.shapes.row_span(
                    shape, row, self.bodies.y0[slot], self.bodies.y1[slot]
                )
                self._collect_parts(slot, shape + kind, left, top, column, row)
            elif kind != consts.EMPTY_CELL:
                while end <= last and self.shapes.cells.kind[cells + end] == kind:
                    end += 1
                self._add_run(slot, shape, row, column, end, kind)
            column = end

    def _add_run(self, slot: int, shape: int, row: int, column: int, end: int, kind: int) -> None:
        x0 = self.bodies.x0[slot] + column * self.shapes.cell_w[shape]
        x1 = self.bodies.x0[slot] + end * self.shapes.cell_w[shape]
        y0, y1 = self.shapes.row_span(shape, row, self.bodies.y0[slot], self.bodies.y1[slot])
        piece = self._add(slot, x0, y0, x1, y1)
        self.row[piece] = row
        self.first_column[piece] = column
        self.last_column[piece] = end - 1
        if kind == consts.ONE_WAY_CELL:
            self.one_way[piece] = consts.ONE_WAY


def cell_at(distance: float, size: float) -> int:
    """-1 for anywhere before the first."""
    cells = distance / size
    return -1 if cells < 0.0 else native.truncate(min(cells, consts.LIMIT))


def radius_of(bodies: Bodies, slot: int) -> float:
    """0 for a box, and for a circle too small to tell from one."""
    if bodies.shape[slot] == consts.CIRCLE and bodies.w[slot] > 4.0 * consts.EPS:
        return 0.5 * bodies.w[slot]
    return 0.0
