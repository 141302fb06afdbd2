"""What a level looks like, in the file's own pixels with y down. No image is opened here.

A `Face` is one tile of a tileset, a `Sprite` is a face that is flipped, turned and stretched, and
a `Placed` is a sprite at a place. Layers keep their tiles packed, and make these when asked.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from abut.levels._limits import MAX_SIDE
from abut.levels._outline import Point, Rectangle, Transform, enclosing
from abut.levels._paths import locate

Color = tuple[int, int, int, int]
Source = tuple[float, float, float, float]
Spelling = tuple[list[str], Mapping[str, Any]]

EMPTY = "\0"
WHITE = (255, 255, 255, 255)

_BUCKET = 256  # pixels on a side
_MOST_COPIES = 256  # of a repeating image, along each side of an area
_MOST_BUCKETS = 64  # a larger sprite is tried against every view instead


@dataclass(frozen=True, eq=False)
class ImageFile:
    reference: str
    folder: Path
    clear_color: Color | None = None

    @cached_property
    def path(self) -> Path:
        return locate(self.reference, self.folder)


@dataclass(frozen=True, eq=False)
class Face:
    id: int | str
    size: Point
    type: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    image: ImageFile | None = None
    source: Source | None = None  # None for all of the image
    frames: tuple[tuple[Face, float], ...] = ()  # each with its milliseconds


@dataclass(frozen=True, eq=False)
class Sprite:
    face: Face
    transform: Transform = field(default_factory=Transform)  # from the face's own pixels
    flips: tuple[bool, bool, bool] = (False, False, False)  # across, down, diagonally
    angle: float = 0.0
    opacity: float = 1.0

    @cached_property
    def box(self) -> Rectangle:
        return enclosing(Rectangle(0, 0, *self.face.size).moved(self.transform))

    @cached_property
    def edges(self) -> tuple[float, float, float, float]:
        return self.box.x, self.box.y, self.box.x + self.box.w, self.box.y + self.box.h


Placed = tuple[Sprite, float, float]


def box_of(placed: Placed) -> Rectangle:
    sprite, x, y = placed
    return Rectangle(x + sprite.box.x, y + sprite.box.y, sprite.box.w, sprite.box.h)


class Style(NamedTuple):
    """How a whole layer is drawn, with the share of the groups around it."""

    visible: bool = True
    opacity: float = 1.0
    tint: Color = WHITE
    parallax: Point = (1.0, 1.0)
    parallax_origin: Point = (0.0, 0.0)  # where the view's centre shows the layer in its place


class Art(ABC):
    """The sprites of one layer."""

    @abstractmethod
    def sprites(self) -> Sequence[Sprite]:
        """Each different one."""

    @abstractmethod
    def within(self, area: Rectangle, step: int = 1) -> Iterable[Placed]:
        """At least all that reach into an area, in drawing order.

        With a `step`, a grid may give one enlarged cell for each square of that many.
        """

    @abstractmethod
    def all(self) -> Iterator[tuple[Placed, tuple[int, int] | None]]:
        """All of them in drawing order, each with its cell if it has one."""

    def at(self, column: int, row: int) -> Placed | None:
        return None

    def step_for(self, smallest: float) -> int:
        """The `step` at which cells are at least so large."""
        return 1

    @property
    def is_mosaic(self) -> bool:
        """Whether it is a grid in which each sprite just fills its cell."""
        return False

    @cached_property
    def images(self) -> list[ImageFile]:
        faces = (sprite.face for sprite in self.sprites())
        shown = (each for face in faces for each in (face, *(frame for frame, _ in face.frames)))
        return list(dict.fromkeys(face.image for face in shown if face.image))


class Cells(Art):
    """A grid, spelled with one character for each different value of the file.

    Args:
        spelling: Its rows and the value of each character, or what decodes them when asked.
        sprite_of: Makes the sprite of a value, measured from its cell's top left.
        order: The ways in which columns and rows are drawn, each 1 or -1.
    """

    def __init__(
        self,
        spelling: Spelling | Callable[[], Spelling],
        sprite_of: Callable[[Any], Sprite],
        first_cell: Rectangle,
        order: tuple[int, int] = (1, 1),
    ) -> None:
        self._spelling = spelling
        self._sprite_of = sprite_of
        self._cell = first_cell
        self._order = order
        self._by_step: dict[int, dict[str, Sprite]] = {}

    def _spelled(self) -> Spelling:
        if callable(self._spelling):
            self._spelling = self._spelling()
        return self._spelling

    @cached_property
    def _rows(self) -> list[str]:
        return self._spelled()[0]

    @cached_property
    def _columns(self) -> int:
        return max(map(len, self._rows), default=0)

    def sprites(self) -> Sequence[Sprite]:
        return list(self.by_symbol(1).values())

    def step_for(self, smallest: float) -> int:
        share = min(smallest / min(self._cell.w, self._cell.h), MAX_SIDE)
        return 1 << math.ceil(math.log2(max(share, 1)))

    @property
    def is_mosaic(self) -> bool:
        return all(sprite.edges == (0, 0, self._cell.w, self._cell.h) for sprite in self.sprites())

    def by_symbol(self, step: int) -> dict[str, Sprite]:
        if step not in self._by_step:
            sprites = {s: self._sprite_of(value) for s, value in self._spelled()[1].items()}
            if step > 1:
                larger = Transform(xx=step, yy=step)
                sprites = {s: Sprite(a.face, a.transform.then(larger)) for s, a in sprites.items()}
            self._by_step[step] = sprites
        return self._by_step[step]

    @cached_property
    def _reach(self) -> Rectangle:
        """How far any sprite reaches from its cell's top left."""
        return enclosing(Rectangle(0, 0), *(sprite.box for sprite in self.sprites()))

    def within(self, area: Rectangle, step: int = 1) -> Iterable[Placed]:
        cell, reach, sprites = self._cell, self._reach, self.by_symbol(step)
        columns = _span(area.x - cell.x, area.w, cell.w, reach.x, reach.w, step)
        rows = _span(area.y - cell.y, area.h, cell.h, reach.y, reach.h, step)
        xs = [cell.x + column * cell.w for column in range(self._columns)[columns]]
        lines = [(cell.y + row * cell.h, self._rows[row]) for row in range(len(self._rows))[rows]]
        across, down = self._order
        if across < 0:
            xs.reverse()
        return [
            (sprites[symbol], x, y)
            for y, line in lines[::down]
            for symbol, x in zip(line[columns].ljust(len(xs), EMPTY)[::across], xs, strict=True)
            if symbol != EMPTY
        ]

    def block(self, area: Rectangle) -> tuple[float, float, int, str]:
        """Of a mosaic's cells in an area: the first's corner, the columns, and their symbols."""
        x, y, w, h = self._cell.x, self._cell.y, self._cell.w, self._cell.h
        across, down = _span(area.x - x, area.w, w, 0, w, 1), _span(area.y - y, area.h, h, 0, h, 1)
        width = len(range(self._columns)[across])
        rows = [row[across].ljust(width, EMPTY) for row in self._rows[down]]
        return x + across.start * w, y + down.start * h, width, "".join(rows)

    def all(self) -> Iterator[tuple[Placed, tuple[int, int] | None]]:
        for row in range(len(self._rows))[:: self._order[1]]:
            for column in range(len(self._rows[row]))[:: self._order[0]]:
                if placed := self.at(column, row):
                    yield placed, (column, row)

    def at(self, column: int, row: int) -> Placed | None:
        if not (0 <= row < len(self._rows) and 0 <= column < len(self._rows[row])):
            return None
        sprite, cell = self.by_symbol(1).get(self._rows[row][column]), self._cell
        return (sprite, cell.x + column * cell.w, cell.y + row * cell.h) if sprite else None


def _span(start: float, length: float, cell: float, reach: float, size: float, step: int) -> slice:
    """The cells along one axis whose sprites may show between `start` and `start + length`."""
    first = max(math.floor((start - step * (reach + size)) / cell) + 1, 0)
    last = max(math.ceil((start + length - step * reach) / cell), 0)
    return slice(first - first % step, last, step)


class Scatter(Art):
    """Sprites at any places, found through a hash grid."""

    @property
    @abstractmethod
    def placed(self) -> Sequence[Placed]:
        """In drawing order."""

    def sprites(self) -> Sequence[Sprite]:
        return list(dict.fromkeys(sprite for sprite, _, _ in self.placed))

    def all(self) -> Iterator[tuple[Placed, tuple[int, int] | None]]:
        return ((placed, None) for placed in self.placed)

    @cached_property
    def _buckets(self) -> dict[tuple[int, int] | None, list[int]]:
        buckets: dict[tuple[int, int] | None, list[int]] = {}
        for index, placed in enumerate(self.placed):
            keys = _buckets_of(box_of(placed))
            for key in keys or (None,):
                buckets.setdefault(key, []).append(index)
        return buckets

    def within(self, area: Rectangle, step: int = 1) -> Iterable[Placed]:
        if not (keys := _buckets_of(area)):
            return self.placed
        found = {index for key in (None, *keys) for index in self._buckets.get(key, ())}
        return map(self.placed.__getitem__, sorted(found))


def _buckets_of(area: Rectangle) -> list[tuple[int, int]]:
    """Those that an area touches, or none if they are many."""
    if (area.w / _BUCKET + 1) * (area.h / _BUCKET + 1) > _MOST_BUCKETS:
        return []
    columns, rows = (
        range(math.floor(start / _BUCKET), math.floor((start + length) / _BUCKET) + 1)
        for start, length in ((area.x, area.w), (area.y, area.h))
    )
    return [(column, row) for column in columns for row in rows]


class Pictures(Scatter):
    """The pictures of objects."""

    def __init__(self, sprites: Sequence[Sprite]) -> None:
        self._sprites = sprites

    @cached_property
    def placed(self) -> Sequence[Placed]:
        return [(sprite, 0, 0) for sprite in self._sprites]


def image_size(image: ImageFile) -> Point | None:
    """For a file of an editor's that leaves it out. Only the image's header is read."""
    from abut.levels._images import ImageError, opened

    try:
        with opened(image.path) as picture:
            return picture.size
    except ImageError:
        return None


class Backdrop(Art):
    """One image, which may repeat across and down."""

    def __init__(
        self, image: ImageFile, size: Point, place: Point, repeats: tuple[bool, bool]
    ) -> None:
        self._image = image
        self._size = size
        self._place = place
        self._repeats = repeats

    @cached_property
    def _sprite(self) -> Sprite:
        # The image may have been resized since the map was saved, and the editor follows it.
        size = image_size(self._image) or self._size
        return Sprite(Face(0, size, image=self._image))

    def sprites(self) -> Sequence[Sprite]:
        return [self._sprite]

    def all(self) -> Iterator[tuple[Placed, tuple[int, int] | None]]:
        yield (self._sprite, *self._place), None

    def within(self, area: Rectangle, step: int = 1) -> Iterable[Placed]:
        xs, ys = self._copies(0, area.x, area.w), self._copies(1, area.y, area.h)
        return ((self._sprite, x, y) for y in ys for x in xs)

    def _copies(self, axis: int, start: float, length: float) -> list[float]:
        place, size = self._place[axis], self._sprite.face.size[axis]
        if not (self._repeats[axis] and size):
            return [place]
        first = math.floor((start - place) / size)
        count = min(math.ceil((start + length - place) / size) - first, _MOST_COPIES)
        return [place + (first + copy) * size for copy in range(count)]
