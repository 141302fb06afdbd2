"""LDtk's tilesets, and the tiles of its layers, which can be stacked and lie off the grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from abut.levels._art import EMPTY, Face, ImageFile, Placed, Scatter, Sprite
from abut.levels._draft import Grid, Labels, Palette, Thing
from abut.levels._limits import MIN_SIZE
from abut.levels._node import Node, as_integer, as_numbers, wrong
from abut.levels._outline import Point, Rectangle, Transform, shift

_FLIPPED_ACROSS, _FLIPPED_DOWN = 1, 2
# A tile's id, flips and opacity, where the file leaves them out.
_DEFAULTS = ("t", -1), ("f", 0), ("a", 1)


class Tileset:
    def __init__(self, node: Node, image: ImageFile | None) -> None:
        self.image = image
        self.side = node.number("tileGridSize", 0)
        self._padding, self._spacing = node.number("padding", 0), node.number("spacing", 0)
        pitch = max(self.side + self._spacing, 1)
        fitting = -int(-(node.number("pxWid", 0) - 2 * self._padding) // pitch)
        self._columns = max(node.integer("__cWid", fitting), 1)
        self.tags: dict[int, tuple[str, ...]] = {}
        for tag in node.children("enumTags"):
            for tile in (as_integer(tile, "tileIds") for tile in tag.items("tileIds")):
                self.tags[tile] = (*self.tags.get(tile, ()), tag.text("enumValueId"))
        self._data = {n.integer("tileId", -1): n.text("data") for n in node.children("customData")}

    def face(self, index: int, side: float) -> Face:
        row, column = divmod(index, self._columns)
        x, y = (self._padding + at * (side + self._spacing) for at in (column, row))
        return self._face(index, (x, y, side, side))

    def face_at(self, source: tuple[float, float, float, float]) -> Face:
        """Any part of the image, named for the tile at its top left."""
        pitch = max(self.side + self._spacing, 1)
        column, row = (int((at - self._padding) // pitch) for at in source[:2])
        return self._face(row * self._columns + column, source)

    def _face(self, index: int, source: tuple[float, float, float, float]) -> Face:
        tags = self.tags.get(index, ())
        properties: dict[str, Any] = dict.fromkeys(tags, True)
        if index in self._data:
            properties["data"] = self._data[index]
        return Face(index, source[2:], "".join(tags[:1]), properties, self.image, source)


class Painted(Scatter):
    """The tiles of a layer, the lowest of each stack first. They are read a column at a time.

    Args:
        first_cell: The cell at the layer's top left.
        pivot: The point of a cell, as a share of its size, that a tile of another size is tied to.
    """

    def __init__(
        self, tiles: list[Any], tileset: Tileset, first_cell: Rectangle, pivot: Point
    ) -> None:
        self._tileset = tileset
        self._cell = first_cell
        side = tileset.side if tileset.side >= MIN_SIZE else first_cell.w
        spare = first_cell.w - side
        self._picture = Rectangle(pivot[0] * spare, pivot[1] * spare, side, side)
        try:
            xs, ys = zip(*map(itemgetter("px"), tiles), strict=True) if tiles else ((), ())
        except (TypeError, KeyError, ValueError):
            raise wrong("tiles", "objects that each have two numbers in 'px'", tiles) from None
        self._xs, self._ys = as_numbers(xs, "px"), as_numbers(ys, "px")
        self._ids, self._flips, self._alphas = (
            as_numbers([tile.get(key, usual) for tile in tiles], key) for key, usual in _DEFAULTS
        )

    def count(self) -> int:
        """A stack counts once."""
        return len(set(zip(self._xs, self._ys, strict=True)))

    def bounds(self) -> Rectangle | None:
        if not self._xs:
            return None
        cell, left, top = self._cell, min(self._xs), min(self._ys)
        w, h = max(self._xs) - left + cell.w, max(self._ys) - top + cell.h
        return Rectangle(cell.x + left, cell.y + top, w, h)

    def _cells(self) -> Iterator[tuple[int, int]]:
        """The cell that is nearest to each tile."""
        nearest = {at: int((at / self._cell.w + 0.5) // 1) for at in {*self._xs, *self._ys}}
        return zip(
            map(nearest.__getitem__, self._xs), map(nearest.__getitem__, self._ys), strict=True
        )

    def grid(self, columns: int, rows: int) -> Grid:
        """Each tile of a stack counts by itself, so a decoration on top hides nothing."""
        outline = self._picture.or_cell(Rectangle(0, 0, self._cell.w, self._cell.h))
        tags_of = {tile: self._tileset.tags.get(int(tile), ()) for tile in set(self._ids)}
        things = {tags: Thing(Labels(tags), outline) for tags in set(tags_of.values())}
        stacks: dict[tuple[int, int], tuple[Thing, ...]] = {}
        for cell, tile in zip(self._cells(), self._ids, strict=True):
            stack, thing = stacks.get(cell, ()), things[tags_of[tile]]
            if thing not in stack:
                stacks[cell] = (*stack, thing)
        palette, lines = Palette[tuple[Thing, ...]](lambda stack: stack), [""] * rows
        for (column, row), stack in sorted(stacks.items(), key=itemgetter(0)):
            if 0 <= column < columns and 0 <= row < rows:
                lines[row] = lines[row].ljust(column, EMPTY) + palette[stack]
        return Grid(lines, columns, palette.kinds, self._cell)

    @cached_property
    def placed(self) -> Sequence[Placed]:
        looks = list(zip(self._ids, self._flips, self._alphas, strict=True))
        sprites = {look: self._sprite(int(look[0]), int(look[1]), look[2]) for look in set(looks)}
        return [
            (sprites[look], self._cell.x + x, self._cell.y + y)
            for look, x, y in zip(looks, self._xs, self._ys, strict=True)
        ]

    def _sprite(self, index: int, flips: int, alpha: float) -> Sprite:
        across, down = bool(flips & _FLIPPED_ACROSS), bool(flips & _FLIPPED_DOWN)
        side = self._picture.w
        flip = Transform(1 - 2 * across, 0, 0, 1 - 2 * down, side * across, side * down)
        drawing = flip.then(shift(self._picture.x, self._picture.y))
        opacity = min(max(alpha, 0), 1)
        return Sprite(self._tileset.face(index, side), drawing, (across, down, False), 0, opacity)

    def all(self) -> Iterator[tuple[Placed, tuple[int, int] | None]]:
        return zip(self.placed, self._cells(), strict=True)

    @cached_property
    def _by_cell(self) -> dict[tuple[int, int] | None, Placed]:
        """The top of each stack, unless only a lower tile has something to say."""
        ranked = sorted(self.all(), key=lambda entry: bool(entry[0][0].face.properties))
        return {cell: placed for placed, cell in ranked}

    def at(self, column: int, row: int) -> Placed | None:
        return self._by_cell.get((column, row))
