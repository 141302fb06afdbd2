"""Turns a draft whose roles are settled into shapes in the world's coordinates."""

import re
import string
from collections.abc import Iterator, Mapping
from itertools import chain, count
from pathlib import Path

from abut._shapes import Box, Polygon
from abut._tiles import Tiles
from abut.levels._draft import EMPTY, Draft, DraftLayer, Grid, Thing
from abut.levels._errors import LevelError, within
from abut.levels._level import Bounds, Collider, Layer, Level, LevelObject
from abut.levels._limits import MAX_BODIES, MAX_NUMBER, Allowance
from abut.levels._outline import (
    Outline,
    Point,
    Rectangle,
    Transform,
    enclosing,
    is_same_area,
    shift,
    to_shape,
)
from abut.levels._roles import ROLES, Part, explain, source_names

# The outlines that a thing collides with, by role.
_Outlines = dict[str, list[Outline]]


def build_level(
    draft: Draft, parts: list[Part], path: Path, files: list[Path], scale: float, y_up: bool
) -> Level:
    builder = _Builder(draft, scale, y_up)
    outlines = _by_layer(parts)
    for layer in draft.layers:
        with within(f"layer {layer.name!r}"):
            builder.add_layer(layer, outlines.get(layer, {}))
    return Level(
        name=draft.name,
        path=path,
        files=list(dict.fromkeys(files)),
        size=(draft.size[0] * scale, draft.size[1] * scale),
        bounds=builder.level_bounds(),
        tile_size=(draft.tile_size[0] * scale, draft.tile_size[1] * scale),
        y_up=y_up,
        layers=builder.layers,
        objects=builder.objects,
        colliders=builder.colliders,
        spawn=builder.spawn,
        guesses=explain(parts),
        properties=dict(draft.properties),
        _source_names=source_names(draft),
    )


def _by_layer(parts: list[Part]) -> dict[DraftLayer, dict[Thing, _Outlines]]:
    layers: dict[DraftLayer, dict[Thing, _Outlines]] = {}
    for part in parts:
        if part.role is not None:
            by_role = layers.setdefault(part.layer, {}).setdefault(part.thing, {})
            by_role.setdefault(part.role, []).append(part.outline)
    return layers


class _Builder:
    def __init__(self, draft: Draft, scale: float, y_up: bool) -> None:
        self._draft = draft
        self._scale = scale
        self._y_up = y_up
        self._to_world = self._view(draft.size[1])
        self._bodies = Allowance(MAX_BODIES, "bodies")
        self._covered: list[Outline] = []
        self.layers: list[Layer] = []
        self.objects: list[LevelObject] = []
        self.colliders: list[Collider] = []
        self.spawn: Point | None = None

    def _view(self, height: float) -> Transform:
        """Scales an area of this height, and turns it over if y is up."""
        if self._y_up:
            return Transform(xx=self._scale, yy=-self._scale, dy=height * self._scale)
        return Transform(xx=self._scale, yy=self._scale)

    def _bounds(self, area: Rectangle) -> Bounds:
        left, top = self._to_world.apply(area.x, area.y)
        right, bottom = self._to_world.apply(area.x + area.w, area.y + area.h)
        if not all(abs(edge) <= MAX_NUMBER for edge in (left, top, right, bottom)):
            raise LevelError(f"it reaches beyond {MAX_NUMBER:,.0f} units from the origin")
        return left, top, right, bottom

    def level_bounds(self) -> Bounds:
        whole_map = Rectangle(0, 0, *self._draft.size)
        if self._draft.is_infinite and self._covered:  # its stated size means little
            return self._bounds(enclosing(*self._covered))
        return self._bounds(enclosing(whole_map, *self._covered))

    def add_layer(self, draft: DraftLayer, things: Mapping[Thing, _Outlines]) -> None:
        roles = tuple(role for role in ROLES if any(role in used for used in things.values()))
        kind = "objects" if draft.grid is None else "tiles"
        bounds = None if draft.bounds is None else self._bounds(draft.bounds)
        layer = Layer(draft.name, kind, draft.count, bounds, roles, dict(draft.labels.properties))
        self.layers.append(layer)
        if draft.grid is None:
            self._add_objects(draft, things)
            return
        if roles and draft.bounds is not None:
            self._covered.append(draft.bounds)
        for role in roles:
            cells = {
                symbol: things[thing][role]
                for symbol, thing in draft.grid.kinds.items()
                if role in things.get(thing, ())
            }
            self._add_cells(draft.grid, cells, role, layer)

    def _add_objects(self, layer: DraftLayer, things: Mapping[Thing, _Outlines]) -> None:
        for item in layer.objects:
            by_role = things.get(item, {})
            with within(f"object {item.name or item.type!r}"):
                self._bounds(enclosing(item.outline))  # refuses what is out of range
                shape = self._shape(item.outline)
            first_role, properties = next(iter(by_role), None), dict(item.labels.properties)
            owner = LevelObject(item.name, item.type, layer.name, shape, first_role, properties)
            self.objects.append(owner)
            for role, outlines in by_role.items():
                self._covered += outlines
                if role == "spawn":
                    self._set_spawn(enclosing(*outlines))
                    continue
                for outline in _as_one(outlines) if role == "pickup" else outlines:
                    placed = shape if outline is item.outline else self._shape(outline)
                    self._bodies.spend(len(_each(placed)))
                    self.colliders += (Collider(part, role, owner) for part in _each(placed))

    def _shape(self, outline: Outline) -> Box | Polygon | tuple[Polygon, ...]:
        return to_shape(outline.moved(self._to_world))

    def _set_spawn(self, area: Rectangle) -> None:
        self.spawn = self._to_world.apply(area.x + area.w / 2, area.y + area.h)

    def _add_cells(
        self, grid: Grid, cells: dict[str, list[Outline]], role: str, layer: Layer
    ) -> None:
        if role == "spawn":
            _, cell = next(_find(grid, cells))
            self._set_spawn(cell)
        elif role == "pickup":
            self._add_pickups(grid, cells, layer)
        else:
            self.colliders.append(Collider(self._tiles(grid, cells), role, layer))

    def _add_pickups(self, grid: Grid, cells: dict[str, list[Outline]], layer: Layer) -> None:
        self._bodies.spend(grid.count_of(cells))
        outlines = {symbol: _as_one(outlines)[0] for symbol, outlines in cells.items()}
        for symbol, cell in _find(grid, cells):
            shape = self._shape(outlines[symbol].moved(shift(cell.x, cell.y)))
            self.colliders += (Collider(part, "pickup", layer) for part in _each(shape))

    def _tiles(self, grid: Grid, cells: dict[str, list[Outline]]) -> Tiles:
        """One body's worth of cells. Its columns and rows are those of the editor."""
        whole_cell = Rectangle(0, 0, *grid.cell_size)
        spelling, letters = _spelling(grid, cells)
        in_cell = self._view(whole_cell.h)
        legend = {
            letter: [part for line in outlines for part in _each(to_shape(line.moved(in_cell)))]
            for outlines, letter in letters.items()
        }
        rows = [row.translate(spelling).ljust(grid.columns, ".") for row in grid.rows]
        left, top, _, bottom = self._bounds(grid.span(0, 0, grid.columns, len(grid.rows)))
        size = whole_cell.w * self._scale, whole_cell.h * self._scale
        tiles = Tiles(rows, size, (left, min(top, bottom)), legend)
        tiles._y_up = self._y_up  # for `cells`, before any world has said which way is up
        return tiles


def _spelling(
    grid: Grid, cells: dict[str, list[Outline]]
) -> tuple[dict[int, str], dict[tuple[Outline, ...], str]]:
    """A table from the grid's characters to those of `Tiles`, and the letters used for shapes."""
    spelling = dict.fromkeys(map(ord, (EMPTY, *grid.kinds)), ".")
    letters: dict[tuple[Outline, ...], str] = {}
    unused = chain(string.ascii_letters, map(chr, count(0x100)))
    for symbol, outlines in cells.items():
        key = tuple(outlines)
        if len(key) == 1 and is_same_area(key[0], Rectangle(0, 0, *grid.cell_size)):
            spelling[ord(symbol)] = "#"  # much faster than a shape of the same size
        else:
            spelling[ord(symbol)] = letters[key] = letters.get(key) or next(unused)
    return spelling, letters


def _each(shape: Box | Polygon | tuple[Polygon, ...]) -> tuple[Box | Polygon, ...]:
    return shape if isinstance(shape, tuple) else (shape,)


def _as_one(outlines: list[Outline]) -> list[Outline]:
    """A pickup is one body, so that it is collected once."""
    first = outlines[0]
    if len(outlines) == 1 and (isinstance(first, Rectangle) or first.closed):
        return outlines
    return [enclosing(*outlines)]


def _find(grid: Grid, symbols: Mapping[str, object]) -> Iterator[tuple[str, Rectangle]]:
    pattern = re.compile(f"[{re.escape(''.join(symbols))}]")
    for index, row in enumerate(grid.rows):
        for found in pattern.finditer(row):
            yield found[0], grid.span(found.start(), index)
