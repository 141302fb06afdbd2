"""Turns a draft whose roles are settled into shapes in the world's coordinates."""

import string
from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from abut._shapes import Box, Polygon
from abut._tiles import Tiles
from abut.levels._art import EMPTY
from abut.levels._draft import Draft, DraftLayer, DraftObject, Grid, Room, Thing
from abut.levels._errors import LevelError, within
from abut.levels._ladders import HATCH, find_hatches
from abut.levels._level import Bounds, Collider, Layer, Level, LevelObject, Looks
from abut.levels._limits import MAX_NUMBER, Allowance
from abut.levels._outline import (
    Outline,
    Rectangle,
    Transform,
    enclosing,
    is_same_area,
    shift,
    to_shape,
)
from abut.levels._roles import ROLES, Part, explain, source_names, spawn_area

# The outlines that a thing collides with, by role.
_Outlines = dict[str, list[Outline]]

_HATCH_DEPTH = 1 / 8  # of a cell


def _by_layer(parts: list[Part]) -> dict[DraftLayer, dict[Thing, _Outlines]]:
    layers: dict[DraftLayer, dict[Thing, _Outlines]] = {}
    for part in parts:
        if part.role is not None:
            by_role = layers.setdefault(part.layer, {}).setdefault(part.thing, {})
            by_role.setdefault(part.role, []).append(part.outline)
    return layers


class Builder:
    def __init__(self, draft: Draft, scale: float, y_up: bool, bodies: Allowance) -> None:
        self._draft = draft
        self._scale = scale
        self._y_up = y_up
        self._to_world = self._view(draft.size[1])
        self._bodies = bodies
        self._covered: list[Outline] = []
        self._objects: list[LevelObject] = []
        self._colliders: list[Collider] = []

    def build(self, room: Room, parts: list[Part], view: str, why: str, **more: Any) -> Level:
        """`more` is for the fields that all rooms share."""
        draft, scale, outlines = self._draft, self._scale, _by_layer(parts)
        layers = {}
        for layer in draft.layers:
            with within(f"layer {layer.name!r}"):
                layers[layer] = self._add_layer(layer, outlines.get(layer, {}))
        if view == "top" and draft.is_infinite:  # it reaches as far as its floor does
            self._covered += (layer.bounds for layer in draft.layers if layer.bounds)
        for layer, built in layers.items():
            if view == "side" and "ladder" in built.roles:
                self._add_hatches(find_hatches(draft, layer, parts), layer.grid is not None, built)
        spawn, (x, y), (w, h) = spawn_area(parts), room.place, draft.size
        return Level(
            name=draft.name,
            path=room.path,
            size=(w * scale, h * scale),
            bounds=self._level_bounds(),
            tile_size=(draft.tile_size[0] * scale, draft.tile_size[1] * scale),
            y_up=self._y_up,
            layers=[layer for layer in layers.values() if layer.kind != "image"],
            objects=self._objects,
            colliders=self._colliders,
            spawn=self._to_world.apply(*spawn.foot) if spawn else None,
            guesses=[*explain(parts), *draft.notes, f"Seen from the {view}, because {why}."],
            properties=dict(draft.properties),
            view=view,
            origin=(x * scale, (-y - h if self._y_up else y) * scale),
            background=draft.background and draft.background[:3],
            _source_names=source_names(draft),
            _drawing_order=tuple(layers.values())[:: -1 if draft.is_top_first else 1],
            _plane=room.plane,
            _names=room.names,
            _tag_prefix=room.tag_prefix,
            _is_part=draft.is_part,
            **more,
        )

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

    def _level_bounds(self) -> Bounds:
        whole_map = Rectangle(0, 0, *self._draft.size)
        if self._draft.is_infinite and self._covered:  # its stated size means little
            return self._bounds(enclosing(*self._covered))
        return self._bounds(enclosing(whole_map, *self._covered))

    def _add_layer(self, draft: DraftLayer, things: Mapping[Thing, _Outlines]) -> Layer:
        used = {role for by_role in things.values() for role in by_role}
        roles = (*(role for role in ROLES if role in used), *sorted(used.difference(ROLES)))
        bounds = None if draft.bounds is None else self._bounds(draft.bounds)
        looks = Looks(draft.art, draft.values, draft.style, self._to_world)
        properties = dict(draft.labels.properties)
        layer = Layer(draft.name, draft.kind, draft.count, bounds, roles, properties, looks)
        for item in draft.objects:
            with within(f"object {item.name or item.type!r}"):
                self._add_object(item, things.get(item, {}), draft.name)
        if draft.grid and draft.bounds:
            self._covered += [draft.bounds] if roles else []
            for role in roles:
                self._add_cells(draft.grid, _cells_of(draft.grid, things, role), role, layer)
        return layer

    def _add_object(self, item: DraftObject, by_role: _Outlines, layer: str) -> None:
        self._bounds(enclosing(item.outline))  # refuses what is out of range
        shape = self._shape(item.outline)
        owner = LevelObject(
            item.name,
            item.type,
            layer,
            shape,
            next(iter(by_role), None),
            dict(item.labels.properties),
            item.id,
            tuple(self._to_world.apply(*point) for point in item.points),
            (item.sprite, self._to_world) if item.sprite else None,
        )
        self._objects.append(owner)
        for role, outlines in by_role.items():
            self._covered += outlines
            if role == "spawn":
                continue
            for outline in _as_one(outlines) if role == "pickup" else outlines:
                placed = shape if outline is item.outline else self._shape(outline)
                self._bodies.spend(len(_each(placed)))
                self._colliders += (Collider(part, role, owner) for part in _each(placed))

    def _shape(self, outline: Outline) -> Box | Polygon | tuple[Polygon, ...]:
        return to_shape(outline.moved(self._to_world))

    def _add_cells(
        self, grid: Grid, cells: dict[str, list[Outline]], role: str, layer: Layer
    ) -> None:
        if role == "pickup":
            self._add_pickups(grid, cells, layer)
        elif role != "spawn":
            self._colliders.append(Collider(self._tiles(grid, cells), role, layer))

    def _add_pickups(self, grid: Grid, cells: dict[str, list[Outline]], layer: Layer) -> None:
        self._bodies.spend(grid.count_of(cells))
        outlines = {symbol: _as_one(outlines)[0] for symbol, outlines in cells.items()}
        for symbol, cell in grid.find(cells):
            shape = self._shape(outlines[symbol].moved(shift(cell.x, cell.y)))
            self._colliders += (Collider(part, "pickup", layer) for part in _each(shape))

    def _add_hatches(self, grid: Grid | None, as_tiles: bool, ladders: Layer) -> None:
        """Over objects they are boxes, since a floor's cell must be one of its layer."""
        if grid is None:
            return
        w, h = grid.cell_size
        lid = Rectangle(0, 0, w, _HATCH_DEPTH * h)
        shapes: list[Box | Polygon | Tiles] = []
        if as_tiles:
            shapes.append(self._tiles(grid, {HATCH: [lid]}))
        else:
            self._bodies.spend(grid.count())
            for _, cell in grid.find(HATCH):
                shapes += _each(self._shape(lid.moved(shift(cell.x, cell.y))))
        self._colliders += (Collider(each, "one_way", ladders, _is_hatch=True) for each in shapes)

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


def _cells_of(grid: Grid, things: Mapping[Thing, _Outlines], role: str) -> _Outlines:
    """The outlines of one role, for each kind of cell that has any."""
    stacked = {
        symbol: [line for thing in stack for line in things.get(thing, {}).get(role, ())]
        for symbol, stack in grid.kinds.items()
    }
    return {symbol: list(dict.fromkeys(lines)) for symbol, lines in stacked.items() if lines}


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
