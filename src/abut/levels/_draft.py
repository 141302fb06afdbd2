"""What every reader produces: a level in the file's own pixels, y down, with no roles yet."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from abut.levels._art import EMPTY, Art, Color, Pictures, Sprite, Style
from abut.levels._errors import LevelError
from abut.levels._limits import MAX_KINDS
from abut.levels._outline import Outline, Point, Rectangle

K = TypeVar("K")


@dataclass(frozen=True, eq=False)
class Labels:
    """What the author wrote on something: its class and other names, and its properties."""

    names: tuple[str, ...] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)
    alias: str = ""  # a name that a caller may use, but that is no ground for a guess
    is_inert: bool = False  # it has no role unless the caller gives it one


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
    id: int | str | None = None
    points: tuple[Point, ...] = ()
    sprite: Sprite | None = None
    is_caption: bool = False


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells of a layer, one character each, which makes work on whole rows fast.

    A row may stop short of `columns`. `kinds` has every character in use but EMPTY, with the
    things that are stacked in such a cell.
    """

    rows: list[str]
    columns: int
    kinds: Mapping[str, tuple[Thing, ...]]
    first_cell: Rectangle

    @property
    def origin(self) -> Point:
        return self.first_cell.x, self.first_cell.y

    @property
    def cell_size(self) -> Point:
        return self.first_cell.w, self.first_cell.h

    @property
    def things(self) -> list[Thing]:
        return list(dict.fromkeys(thing for stack in self.kinds.values() for thing in stack))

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

    def find(self, symbols: Iterable[str]) -> Iterator[tuple[str, Rectangle]]:
        pattern = re.compile(f"[{re.escape(''.join(symbols))}]")
        for index, row in enumerate(self.rows):
            for found in pattern.finditer(row):
                yield found[0], self.span(found.start(), index)

    def span(self, column: int, row: int, columns: int = 1, rows: int = 1) -> Rectangle:
        (x, y), (w, h) = self.origin, self.cell_size
        return Rectangle(x + column * w, y + row * h, columns * w, rows * h)


class Palette(dict[Any, str], Generic[K]):
    """Gives each cell value of a file the character of its kind. None is an empty cell."""

    def __init__(self, kind_of: Callable[[Any], K | None]) -> None:
        self._kind_of = kind_of
        self._symbols: dict[K, str] = {}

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
    def kinds(self) -> dict[str, K]:
        return {symbol: kind for kind, symbol in self._symbols.items()}


def check_cell_count(count: int, columns: int, rows: int) -> None:
    if count != columns * rows:
        # Packed data is not unpacked to its end, so the size of a surplus is not known.
        amount = f"too few cells ({count})" if count < columns * rows else "too many cells"
        raise LevelError(f"its data has {amount} for a size of {columns} by {rows}")


@dataclass(frozen=True, eq=False)
class DraftLayer:
    name: str
    labels: Labels
    groups: tuple[Labels, ...] = ()  # the innermost first
    kind: str = "tiles"  # which have a grid; or "objects", or "image"
    count: int = 0
    grid: Grid | None = None
    bounds: Rectangle | None = None
    objects: tuple[DraftObject, ...] = ()
    is_generated: bool = False  # painted by the editor's rules from another layer
    art: Art = field(default_factory=lambda: Pictures(()))
    values: Art | None = None  # the cells of an IntGrid, whose art is painted over them
    style: Style = field(default_factory=Style)

    @property
    def is_int_grid(self) -> bool:
        return self.values is not None

    @property
    def things(self) -> Iterable[Thing]:
        return self.objects if self.grid is None else self.grid.things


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
    background: Color | None = None
    is_top_first: bool = False  # whether the first layer is drawn last
    notes: tuple[str, ...] = ()  # how the file was read, where that was a guess
    is_part: bool = False  # one layer of a map, whose solids may be in another file


class Room(NamedTuple):
    """A level of a file, which is yet to be read."""

    names: tuple[str, ...]  # all that it can be asked for by
    path: Path
    read: Callable[[], Draft]
    place: Point = (0.0, 0.0)  # of its top left, among the other rooms
    plane: tuple[int, int] = (0, 0)  # its world and depth: rooms meet only within a plane
    tag_prefix: str = ""  # where the ids of objects start again in each room
