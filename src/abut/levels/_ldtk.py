"""Projects from the LDtk editor."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from abut.levels._draft import (
    EMPTY,
    Draft,
    DraftLayer,
    DraftObject,
    Grid,
    Labels,
    Palette,
    Thing,
    check_cell_count,
)
from abut.levels._errors import LevelError, listed, within
from abut.levels._files import Files, locate, loosely
from abut.levels._limits import area_allowance, grid_cost
from abut.levels._node import Node, as_integer
from abut.levels._outline import Point, Rectangle, enclosing

_DEFAULT_GRID_SIZE = 16


def is_ldtk(root: Node) -> bool:
    return any(key in root.fields for key in ("levels", "worlds", "layerInstances"))


def read_ldtk(root: Node, path: Path, name: str | None, files: Files) -> Draft:
    if "layerInstances" in root.fields:  # one level in a file of its own
        project, level = _project_of(path, files), _choose(Node({"levels": [root.fields]}), name)
    else:
        project, level = root, _choose(root, name)
    if "layerInstances" not in level:
        level = _external(level, path.parent, files)
    reader = _Reader(project.child("defs"))
    layers = []
    for node in level.children("layerInstances"):
        with within(f"layer {node.text('__identifier')!r}"):
            layers.append(reader.layer(node))
    grid_size = project.number("defaultGridSize", 0)
    if grid_size <= 0:
        sizes = (layer.grid.cell_size[0] for layer in layers if layer.grid)
        grid_size = next(sizes, _DEFAULT_GRID_SIZE)
    return Draft(
        level.text("identifier"),
        (level.positive("pxWid"), level.positive("pxHei")),
        (grid_size, grid_size),
        layers,
        _fields(level),
        defined_names=tuple(reader.defined_names()),
    )


def _project_of(level_path: Path, files: Files) -> Node:
    """The project of a level file, which names its IntGrid values: `Game/` lies by `Game.ldtk`."""
    folder = level_path.resolve().parent
    path = locate(f"{folder.name}.ldtk", folder.parent)
    with within(f"project {path.name!r}"):
        return files.document(path) if path.exists() else Node({})


def _choose(project: Node, name: str | None) -> Node:
    levels = [
        (world.text("identifier"), level)
        for world in (project, *project.children("worlds"))
        for level in world.children("levels")
    ]
    if not levels:
        raise LevelError("the project has no levels")
    if name is None:
        return levels[0][1]
    for simplify in (str, loosely):
        for world, level in levels:
            identifier = level.text("identifier")
            spellings = identifier, f"{world}/{identifier}", level.text("iid")
            if simplify(name) in map(simplify, spellings):
                return level
    names = listed(level.text("identifier") for _, level in levels)
    raise LevelError(f"there is no level called {name!r}; the levels are: {names}")


def _external(level: Node, folder: Path, files: Files) -> Node:
    source = level.text("externalRelPath")
    if not source:
        raise LevelError(f"level {level.text('identifier')!r} has no 'layerInstances'")
    with within(f"level file {source!r}"):
        document = files.document(locate(source, folder))
        if "layerInstances" not in document:
            raise LevelError("this is not an LDtk level")
    return Node(level.fields | document.fields)


def _fields(node: Node) -> dict[str, Any]:
    fields = node.children("fieldInstances")
    return {field.text("__identifier"): field.get("__value") for field in fields}


def _entity(node: Node, offset: Point) -> DraftObject:
    name = node.text("__identifier")
    with within(f"entity {name!r}"):
        (x, y), w, h = node.pair("px"), node.number("width", 0), node.number("height", 0)
        pivot_x, pivot_y = node.pair("__pivot") if "__pivot" in node else (0, 0)
        box = Rectangle(offset[0] + x - pivot_x * w, offset[1] + y - pivot_y * h, w, h)
        tags = (tag for tag in node.items("__tags") if isinstance(tag, str))
        return DraftObject(Labels((name, *tags), _fields(node)), box, name=name, type=name)


def _value_names(layer_definition: Node) -> dict[int, tuple[str, str]]:
    """The name of each IntGrid value, and of the group that it is in."""
    groups = {
        group.integer("uid"): group.text("identifier")
        for group in layer_definition.children("intGridValuesGroups")
    }
    return {
        value.integer("value", index): (
            value.text("identifier"),
            groups.get(value.integer("groupUid", 0), ""),
        )
        for index, value in enumerate(layer_definition.children("intGridValues"), 1)
    }


def _tile_tags(tileset: Node) -> dict[int, list[str]]:
    """The enum values that each tile is tagged with."""
    tags: dict[int, list[str]] = {}
    for tag in tileset.children("enumTags"):
        for tile in tag.items("tileIds"):
            tags.setdefault(as_integer(tile, "tileIds"), []).append(tag.text("enumValueId"))
    return tags


class _Reader:
    def __init__(self, definitions: Node) -> None:
        layers, tilesets = definitions.children("layers"), definitions.children("tilesets")
        self._value_names = {node.integer("uid", -1): _value_names(node) for node in layers}
        self._tile_tags = {node.integer("uid", -1): _tile_tags(node) for node in tilesets}
        self._entities = definitions.children("entities")
        self._area = area_allowance()

    def defined_names(self) -> Iterator[str]:
        yield from (entity.text("identifier") for entity in self._entities)
        for values in self._value_names.values():
            for names in values.values():
                yield from names

    def layer(self, node: Node) -> DraftLayer:
        name, kind = node.text("__identifier"), node.keyword("__type")
        labels = Labels((name,))
        offset = node.number("__pxTotalOffsetX", 0), node.number("__pxTotalOffsetY", 0)
        if kind == "entities":
            objects = tuple(_entity(item, offset) for item in node.children("entityInstances"))
            return DraftLayer(name, labels, len(objects), objects=objects)
        self._area.spend(grid_cost(node.integer("__cWid"), node.integer("__cHei")))
        if kind == "intgrid":
            grid = self._int_grid(node, offset)
            return DraftLayer(name, labels, grid.count(), (), grid, grid.bounds(), is_int_grid=True)
        # Of a stack of tiles, the last is on top. Rules can put a tile off the grid.
        tiles = node.children("gridTiles") + node.children("autoLayerTiles")
        placed = {tile.pair("px"): tile.integer("t", -1) for tile in tiles}
        grid = self._tile_grid(node, offset, placed)
        spans = [Rectangle(offset[0] + x, offset[1] + y, *grid.cell_size) for x, y in placed]
        bounds = enclosing(*spans) if spans else None
        is_generated = kind == "autolayer"
        return DraftLayer(name, labels, len(placed), (), grid, bounds, is_generated=is_generated)

    def _int_grid(self, node: Node, offset: Point) -> Grid:
        names = self._value_names.get(node.integer("layerDefUid", -1), {})
        columns, rows, size = _dimensions(node)

        def kind_of(cell: object) -> Thing | None:
            value = as_integer(cell, "intGridCsv")
            # "Layer:2" lets a caller name a value that the author did not.
            labels = Labels(names.get(value, ()), alias=f"{node.text('__identifier')}:{value}")
            return Thing(labels, Rectangle(0, 0, size, size)) if value else None

        palette = Palette(kind_of)
        cells = palette.spell(node.items("intGridCsv"))
        check_cell_count(len(cells), columns, rows)
        lines = [cells[row * columns : (row + 1) * columns] for row in range(rows)]
        return Grid(lines, columns, palette.kinds, offset, (size, size))

    def _tile_grid(self, node: Node, offset: Point, placed: dict[Point, int]) -> Grid:
        tags = self._tile_tags.get(node.integer("__tilesetDefUid", -1), {})
        columns, rows, size = _dimensions(node)

        @cache
        def tagged(*names: str) -> Thing:
            return Thing(Labels(names), Rectangle(0, 0, size, size))

        palette = Palette(lambda tile: tagged(*tags.get(tile, ())))
        filled: dict[int, dict[int, int]] = {}
        for (x, y), tile in placed.items():
            column, row = x / size + 0.5, y / size + 0.5
            if 0 <= column < columns and 0 <= row < rows:
                filled.setdefault(int(row), {})[int(column)] = tile
        lines = [_row(filled.get(row, {}), palette) for row in range(rows)]
        return Grid(lines, columns, palette.kinds, offset, (size, size))


def _dimensions(layer: Node) -> tuple[int, int, float]:
    return layer.integer("__cWid"), layer.integer("__cHei"), layer.positive("__gridSize")


def _row(tiles: dict[int, int], palette: Palette) -> str:
    row = ""
    for column in sorted(tiles):
        row = row.ljust(column, EMPTY) + palette[tiles[column]]
    return row
