"""A grid of tiles that is one body."""

from __future__ import annotations

import sys
import weakref
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from abut import _shapes
from abut._core import consts
from abut._scene import checks, tile_legend
from abut._scene.tile_legend import Legend, Meaning, Value
from abut._shapes import Shape, ShapeLike

MAX_CELLS = 64_000_000
MAX_VALUES = 65_535
_MAX_PAST = 1024
_MAX_UNDO = 1024
_NATIVE_UTF_16 = "utf-16-le" if sys.byteorder == "little" else "utf-16-be"


if TYPE_CHECKING:

    class _Home(Protocol):
        """The world that a layer is in."""

        def edit_layer(self, body_id: int, first: int, end: int, kind: int) -> None: ...
        def layer_origin(self, body_id: int) -> tuple[float, float]: ...
        def world_holding(self, body_id: int) -> Any: ...


class _Undo:
    """An encoding of a layer, and what each edit since then has overwritten."""

    def __init__(self, encoded: tuple[bytes, str]) -> None:
        self.encoded = encoded
        self.edits: list[tuple[range, array[int]]] = []


class Tiles:
    """A grid of tiles. It is one body however large, and costs by the cells that are touched.

    Args:
        rows: Strings or sequences of ints, the top row first (also with `y_up`). In a string,
            `#` is solid, `-` one-way, `/` and `\\` are slopes, and a space or `.` is empty.
            Of ints, 0 is empty and the others are solid. Short rows are padded with empty cells.
        size: A cell's size, as one number or `(w, h)`.
        origin: The grid's corner with the smallest coordinates.
        legend: What other values stand for: a shape, a list of shapes, one of the characters
            above, or `None` for empty. Shapes are in world units, measured from their cell's
            corner with the smallest coordinates.

    `tiles[column, row]` reads a cell, and assigning to it takes effect at once. Tiles that are
    added again go with the new body, and the earlier body keeps a copy.
    """

    def __init__(
        self,
        rows: Iterable[str | Sequence[int]],
        size: float | Sequence[float],
        origin: Sequence[float] = (0, 0),
        legend: Mapping[Any, Any] | None = None,
    ) -> None:
        if getattr(self, "_home", None):
            raise RuntimeError("Tiles that are in a world cannot be made anew; assign body.shape")
        sides = checks.items("size", size, 2, "(w, h)") if hasattr(size, "__len__") else (size,) * 2
        self._size = (_cell_side(sides[0]), _cell_side(sides[1]))
        self._origin = checks.point("origin", origin)
        self._legend = Legend(legend)
        self._values: list[Value] = []  # a cell holds an index into these
        self._kinds: list[int] = []
        self._indexes: dict[Value, int] = {}
        self._cells = array("H")
        self._home: weakref.ref[_Home] | None = None
        self._body_id = consts.NONE
        self._y_up = False
        self._encoded: tuple[bytes, str] | None = None  # for snapshots, until the next edit
        self._undo: _Undo | None = None  # the way back to its last encoding
        self._past: dict[str, None] | None = None  # once it has replaced a body's shape: its hashes
        self._load(_list_rows(rows))

    @classmethod
    def from_mask(
        cls, mask: Any, origin: Sequence[float] = (0, 0), size: float | Sequence[float] = 1
    ) -> Tiles:
        """A cell for each pixel: 1, which is solid, where the mask is set, and 0 elsewhere.

        A mask is a pygame `Mask`, a Pillow image, whose alpha is used, or rows of truth values.
        """
        from abut._scene import masks

        return cls(masks.rows_of(mask), size, origin)

    def _load(self, rows: list[Any]) -> None:
        self._rows = len(rows)
        self._columns = max(map(len, rows), default=0)
        if self._columns * self._rows > MAX_CELLS:
            raise ValueError(f"rows has {self._columns} by {self._rows} cells: over {MAX_CELLS:,}")
        checks.size("the width of the tiles", self._columns * self._size[0])
        checks.size("the height of the tiles", self._rows * self._size[1])
        table: dict[int, int] = {}
        seen: dict[int, None] = {}
        for row in rows:
            if isinstance(row, str):
                # Deleting the known characters finds new ones far faster than a set of them all.
                for value in sorted(set(row.translate(seen))):
                    table[ord(value)], seen[ord(value)] = self._index(value), None
                self._cells.frombytes(row.translate(table).encode(_NATIVE_UTF_16, "surrogatepass"))
            else:
                self._cells.extend(self._encode_ints(row))
            if len(row) < self._columns:
                blank = self._index(" " if isinstance(row, str) else 0)
                self._cells.extend(array("H", [blank]) * (self._columns - len(row)))

    def _encode_ints(self, row: Any) -> array[int]:
        values = row.tolist() if hasattr(row, "tolist") else row
        try:
            distinct = dict.fromkeys(values)
        except TypeError:
            raise TypeError(f"each row must hold ints, not {checks.show(row)}") from None
        indexes = {
            value: self._index(tile_legend.check_value("a tile", value)) for value in distinct
        }
        return array("H", [indexes[value] for value in values])

    def _index(self, value: Value) -> int:
        if value not in self._indexes:
            kind = self._legend.kind(value)
            if len(self._values) == MAX_VALUES:
                raise ValueError(f"tiles can have {MAX_VALUES:,} values, and {value!r} is one more")
            self._indexes[value] = len(self._values)
            self._values.append(value)
            self._kinds.append(kind)
        return self._indexes[value]

    @property
    def columns(self) -> int:
        """How many cells there are across."""
        return self._columns

    @property
    def rows(self) -> int:
        """How many cells there are from top to bottom."""
        return self._rows

    @property
    def size(self) -> tuple[float, float]:
        """A cell's width and height."""
        return self._size

    @property
    def origin(self) -> tuple[float, float]:
        """The corner with the smallest coordinates. It moves with the body."""
        home = self._home and self._home()
        return home.layer_origin(self._body_id) if home else self._origin

    def __getitem__(self, cell: Sequence[int]) -> str | int:
        return self._values[self._cells[self._offset(cell)]]

    def __setitem__(self, cell: Sequence[int], value: str | int) -> None:
        offset = self._offset(cell)
        self._assign(
            range(offset, offset + 1), self._index(tile_legend.check_value("a tile", value))
        )

    def _assign(self, run: range, index: int) -> None:
        home = self._home and self._home()
        if home:
            home.edit_layer(self._body_id, run.start, run.stop, self._kinds[index])
        if self._encoded is not None:
            self._undo = _Undo(self._encoded)
            self._encoded = None
        if self._undo is not None:
            self._undo.edits.append((run, self._cells[run.start : run.stop]))
            if len(self._undo.edits) > _MAX_UNDO:
                self._undo = None
        self._cells[run.start : run.stop] = array("H", [index]) * len(run)

    def _offset(self, cell: Sequence[int]) -> int:
        parts = checks.items("a cell", cell, 2, "(column, row)")
        column, row = checks.integer("column", parts[0]), checks.integer("row", parts[1])
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            where = checks.show((column, row))
            raise IndexError(f"cell {where} is outside the {self._columns} by {self._rows} tiles")
        return int(row * self._columns + column)

    def cells(self, shape: ShapeLike) -> list[tuple[int, int]]:
        """The `(column, row)` of each filled cell that a shape reaches into, row by row."""
        reached = {offset for run in self._runs(shape) for offset in run}
        return [
            (offset % self._columns, offset // self._columns)
            for offset in sorted(reached)
            if self._kinds[self._cells[offset]] != consts.EMPTY_CELL
        ]

    def fill(self, shape: ShapeLike, value: str | int) -> None:
        """Assign every cell that a shape reaches into. `fill(Circle(x, y, 9), 0)` digs a hole."""
        runs = self._runs(shape)
        index = self._index(tile_legend.check_value("value", value))
        for run in runs:
            self._assign(run, index)

    def _runs(self, shape: ShapeLike) -> list[range]:
        """The offsets of the cells that a shape reaches into."""
        from abut._scene import scanlines

        x, y = self.origin
        local = _shapes.moved(_shapes.as_shape("shape", shape), -x, -y)
        found = []
        for level, columns in scanlines.runs(local, *self._size, self._columns, self._rows):
            start = (self._rows - 1 - level if self._y_up else level) * self._columns
            if columns:
                found.append(range(start + columns.start, start + columns.stop))
        return found

    def copy(self) -> Tiles:
        """The same tiles, in no world."""
        twin = Tiles.__new__(Tiles)
        twin._become(self)
        twin._origin = self.origin
        twin._home = twin._past = None
        return twin

    __copy__ = copy

    def _note_takeover(self) -> None:
        """Note that it takes the place of a body's shape, which older snapshots still hold."""
        self._past = dict.fromkeys(self._encoded[1:] if self._encoded else ())
        self._undo = None

    def _remember(self, digest: str) -> None:
        """Note the hash under which a snapshot holds it, for `_may_become`."""
        if self._past is not None:
            self._past[digest] = None
            if len(self._past) > _MAX_PAST:
                del self._past[next(iter(self._past))]

    def _may_become(self, stored: Shape | Tiles) -> bool:
        """Whether a body's layer in a snapshot is this one at another time, and not another."""
        if not isinstance(stored, Tiles) or stored._encoded is None:
            return stored is self
        return self._past is None or stored._encoded[1] in self._past

    def _become(self, other: Tiles) -> None:
        self._size, self._origin, self._legend = other._size, other._origin, other._legend
        self._columns, self._rows, self._cells = other._columns, other._rows, other._cells[:]
        self._values, self._kinds = other._values[:], other._kinds[:]
        self._indexes, self._encoded = dict(other._indexes), other._encoded
        self._body_id, self._y_up, self._undo = other._body_id, other._y_up, None

    def _undoes_to(self) -> tuple[bytes, str] | None:
        """The encoding that `_undo_edits` would bring back."""
        return self._undo.encoded if self._undo and self._encoded is None else None

    def _undo_edits(self) -> list[tuple[int, int]]:
        """Go back to the last encoding. Returns the offset and the kind of each cell put back."""
        undo, self._undo = self._undo, None
        if undo is None:
            return []
        for run, cells in reversed(undo.edits):
            self._cells[run.start : run.stop] = cells
        self._encoded = undo.encoded
        return [(cell, self._kinds[self._cells[cell]]) for run, _ in undo.edits for cell in run]

    def _row_values(self, row: int) -> list[Value]:
        cells = self._cells[row * self._columns : (row + 1) * self._columns]
        return [self._values[index] for index in cells]

    def _meaning(self, value: Value) -> Meaning:
        return self._legend.meaning(value)

    def _shapes_of(self, value: Value, y_up: bool) -> tuple[Shape, ...]:
        """A tile's shapes, from its cell's corner with the smallest coordinates."""
        return tile_legend.shapes_of(self._legend.meaning(value), *self._size, y_up)

    def __reduce__(self) -> tuple[Any, ...]:
        home = self._home and self._home()
        world = home.world_holding(self._body_id) if home else None
        if world is not None:  # a copy of a game keeps its tiles live
            return getattr, (world[self._body_id], "shape")
        rows = [self._row_values(row) for row in range(self._rows)]
        # The origin is not an argument, since a body may have taken it over the world's edge.
        return Tiles, (rows, self._size, (0, 0), self._legend.entries), {"_origin": self.origin}

    def __repr__(self) -> str:
        size, origin = _shapes.brief(self._size), _shapes.brief(self.origin)
        return f"<Tiles {self._columns} by {self._rows}, size ({size}), origin ({origin})>"


def _cell_side(value: object) -> float:
    return checks.in_range("size", checks.positive("size", value), consts.EPS, consts.LIMIT)


def _list_rows(rows: Any) -> list[Any]:
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        hint = "; split a text with .splitlines()" if isinstance(rows, str) else ""
        raise TypeError(f"rows must be a list of rows, not {checks.show(rows)}{hint}")
    listed = list(rows)
    for row in listed:
        if not hasattr(row, "__len__"):
            raise TypeError(f"each of rows must be a string or ints, not {checks.show(row)}")
    return listed
