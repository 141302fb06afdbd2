"""What every reader produces: a level in the file's own pixels, y down, with no roles yet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from abut.levels._errors import LevelError
from abut.levels._limits import MAX_KINDS
from abut.levels._outline import Outline, Point, Rectangle

EMPTY = "\0"


@dataclass(frozen=True, eq=False)
class Labels:
    """What the author wrote on something: its class and other names, and its properties."""

    names: tuple[str, ...] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)
    alias: str = ""  # a name that a caller may use, but that is no ground for a guess


@dataclass(frozen=True, eq=False)
class Piece:
    """One of the collision shapes drawn on a tile."""

    outline: Outline
    labels: Labels


@dataclass(frozen=True, eq=False)
class Thing:
    """A kind of cell, measured from the cell's top left, or an object, measured in the level.

    It collides with its pieces if it has any, else with its outline.
    """

    labels: Labels
    outline: Outline
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True, eq=False)
class DraftObject(Thing):
    name: str = ""
    type: str = ""
    is_picture: bool = False
    is_caption: bool = False


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells of a layer, one character each, which makes work on whole rows fast.

    A row may stop short of `columns`. `kinds` has every character in use but EMPTY.
    """

    rows: list[str]
    columns: int
    kinds: Mapping[str, Thing]
    origin: Point
    cell_size: Point

    def count(self) -> int:
        return sum(len(row) - row.count(EMPTY) for row in self.rows)

    def count_of(self, symbols: Iterable[str]) -> int:
        removal = dict.fromkeys(map(ord, symbols))
        return sum(len(row) - len(row.translate(removal)) for row in self.rows)

    def bounds(self) -> Rectangle | None:
        filled = {index: row for index, row in enumerate(self.rows) if row.strip(EMPTY)}
        if not filled:
            return None
        left = min(len(row) - len(row.lstrip(EMPTY)) for row in filled.values())
        right = max(len(row.rstrip(EMPTY)) for row in filled.values())
        return self.span(left, min(filled), right - left, max(filled) + 1 - min(filled))

    def span(self, column: int, row: int, columns: int = 1, rows: int = 1) -> Rectangle:
        (x, y), (w, h) = self.origin, self.cell_size
        return Rectangle(x + column * w, y + row * h, columns * w, rows * h)


class Palette(dict[Any, str]):
    """Gives each cell value of a file the character of its kind. None is an empty cell."""

    def __init__(self, kind_of: Callable[[Any], Thing | None]) -> None:
        self._kind_of = kind_of
        self._symbols: dict[Thing, str] = {}

    def __missing__(self, value: Any) -> str:
        if len(self) > MAX_KINDS:
            raise LevelError(f"there are too many different tiles: the limit is {MAX_KINDS:,}")
        kind = self._kind_of(value)
        fresh = chr(len(self._symbols) + 1)
        symbol = self[value] = EMPTY if kind is None else self._symbols.setdefault(kind, fresh)
        return symbol

    def spell(self, values: Iterable[Any]) -> str:
        try:
            return "".join(map(self.__getitem__, values))
        except TypeError:  # a list or an object cannot be looked up
            raise LevelError("its cells must be numbers") from None

    @property
    def kinds(self) -> dict[str, Thing]:
        return {symbol: kind for kind, symbol in self._symbols.items()}


def check_cell_count(count: int, columns: int, rows: int) -> None:
    if count != columns * rows:
        # Packed data is not unpacked to its end, so the size of a surplus is not known.
        amount = f"too few cells ({count})" if count < columns * rows else "too many cells"
        raise LevelError(f"its data has {amount} for a size of {columns} by {rows}")


@dataclass(frozen=True, eq=False)
class DraftLayer:
    """A layer of cells, if it has a grid, or else of objects."""

    name: str
    labels: Labels
    count: int
    groups: tuple[Labels, ...] = ()  # the innermost first
    grid: Grid | None = None
    bounds: Rectangle | None = None
    objects: tuple[DraftObject, ...] = ()
    is_int_grid: bool = False
    is_generated: bool = False  # painted by the editor's rules from another layer

    @property
    def things(self) -> Iterable[Thing]:
        return self.objects if self.grid is None else self.grid.kinds.values()


@dataclass(frozen=True, eq=False)
class Draft:
    name: str
    size: Point
    tile_size: Point
    layers: list[DraftLayer]
    properties: Mapping[str, Any] = field(default_factory=dict)
    is_infinite: bool = False
    # Names that the project defines, which this level need not use.
    defined_names: tuple[str, ...] = ()
