"""Projects from the LDtk editor."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from abut.levels._art import Cells, Face, Pictures, Sprite, Style
from abut.levels._draft import (
    Draft,
    DraftLayer,
    DraftObject,
    Grid,
    Labels,
    Palette,
    Room,
    Thing,
    check_cell_count,
)
from abut.levels._errors import LevelError, within
from abut.levels._files import Files
from abut.levels._ldtk_tiles import Painted, Tileset
from abut.levels._limits import MIN_SIZE, grid_cost
from abut.levels._node import Node, as_integer, as_numbers, wrong
from abut.levels._outline import Point, Rectangle, Transform
from abut.levels._paths import locate

_DEFAULT_GRID_SIZE = 16


def is_ldtk(root: Node) -> bool:
    return any(key in root.fields for key in ("levels", "worlds", "layerInstances"))


def ldtk_rooms(root: Node, path: Path, files: Files) -> list[Room]:
    project, folder = root, path.parent
    if "layerInstances" in root.fields:  # one level in a file of its own
        project, folder = _project_of(path, files), path.resolve().parent.parent
        root = Node({"levels": [root.fields]})
    reader = _Reader(project, folder, files)
    rooms = [
        Room(
            (name, f"{world.text('identifier')}/{name}", level.text("iid")),
            path,
            partial(reader.level, level),
            place,
            (number, level.integer("worldDepth", 0)),
        )
        for number, world in enumerate((root, *root.children("worlds")))
        for level, place in _laid_out(world)
        for name in [level.text("identifier")]
    ]
    if not rooms:
        raise LevelError("the project has no levels")
    return rooms


def _project_of(level_path: Path, files: Files) -> Node:
    """The project of a level file, which names its IntGrid values: `Game/` lies by `Game.ldtk`."""
    folder = level_path.resolve().parent
    for suffix in (".ldtk", ".json"):
        if (path := locate(folder.name + suffix, folder.parent)).is_file():
            with within(f"project {path.name!r}"):
                return files.document(path)
    return Node({})


def _laid_out(world: Node) -> Iterator[tuple[Node, Point]]:
    """A linear layout stores no places: its levels follow one another."""
    layout, x, y = world.keyword("worldLayout"), 0.0, 0.0
    for level in world.children("levels"):
        if not layout.startswith("linear"):
            x, y = level.number("worldX", 0), level.number("worldY", 0)
        yield level, (x, y)
        if layout == "linearvertical":
            y += level.number("pxHei", 0)
        else:
            x += level.number("pxWid", 0)


def _fields(node: Node) -> dict[str, Any]:
    fields = node.children("fieldInstances")
    return {field.text("__identifier"): field.get("__value") for field in fields}


def _path_of(entity: Node, box: Rectangle, first_cell: Rectangle) -> tuple[Point, ...]:
    """The entity's centre, then those of the cells in its first field of points, as LDtk draws."""
    for field in entity.children("fieldInstances"):
        value = field.get("__value")
        if value and field.text("__type") in ("Point", "Array<Point>"):
            cells = [
                Node(cell, "a point")
                for cell in (value if type(value) is list else [value])
                if cell
            ]
            (x, y), side = first_cell.centre, first_cell.w
            stops = ((x + n.number("cx") * side, y + n.number("cy") * side) for n in cells)
            return box.centre, *stops
    return ()


class _Values(NamedTuple):
    """The values of an IntGrid: the name of each, and of the group that it is in."""

    layer: str
    names: dict[int, tuple[str, str]]
    side: float

    def thing(self, value: int) -> Thing:
        # "Layer:2" lets a caller name a value that the author did not.
        labels = Labels(self.names.get(value, ()), alias=f"{self.layer}:{value}")
        return Thing(labels, Rectangle(0, 0, self.side, self.side))

    def sprite(self, value: int) -> Sprite:
        name, group = self.names.get(value, ("", ""))
        return Sprite(Face(value, (self.side, self.side), name or group))


def _value_names(layer_definition: Node) -> dict[int, tuple[str, str]]:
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


def _by_uid(nodes: list[Node]) -> dict[int, Node]:
    return {node.integer("uid", -1): node for node in nodes}


class _Reader:
    """Reads any level of one project."""

    def __init__(self, project: Node, folder: Path, files: Files) -> None:
        self._project = project
        self._folder = folder
        self._files = files
        definitions = project.child("defs")
        self._layers = _by_uid(definitions.children("layers"))
        self._entities = _by_uid(definitions.children("entities"))
        self._value_names = {uid: _value_names(node) for uid, node in self._layers.items()}
        self._tilesets = {
            uid: Tileset(node, files.image(node.text("relPath"), folder))
            for uid, node in _by_uid(definitions.children("tilesets")).items()
        }
        self._names = tuple(dict.fromkeys(self._defined_names(definitions)))

    def _defined_names(self, definitions: Node) -> Iterator[str]:
        yield from (node.text("identifier") for node in definitions.children("entities"))
        for values in self._value_names.values():
            for names in values.values():
                yield from names
        for tileset in definitions.children("tilesets"):
            yield from (tag.text("enumValueId") for tag in tileset.children("enumTags"))

    def level(self, level: Node) -> Draft:
        if "layerInstances" not in level:
            level = self._external(level)
        size = level.positive("pxWid"), level.positive("pxHei")
        layers = []
        for node in level.children("layerInstances"):
            with within(f"layer {node.text('__identifier')!r}"):
                layers.append(self._layer(node, size))
        grid_size = self._project.number("defaultGridSize", 0)
        if grid_size < MIN_SIZE:
            sizes = (layer.grid.cell_size[0] for layer in layers if layer.grid)
            grid_size = next(sizes, _DEFAULT_GRID_SIZE)
        return Draft(
            level.text("identifier"),
            size,
            (grid_size, grid_size),
            layers + self._background(level),
            _fields(level),
            defined_names=self._names,
            background=level.color("__bgColor"),
            is_top_first=True,
        )

    def _external(self, level: Node) -> Node:
        source = level.text("externalRelPath")
        if not source:
            raise LevelError(f"level {level.text('identifier')!r} has no 'layerInstances'")
        with within(f"level file {source!r}"):
            document = self._files.document(locate(source, self._folder))
            if "layerInstances" not in document:
                raise LevelError("this is not an LDtk level")
        return Node(level.fields | document.fields)

    def _background(self, level: Node) -> list[DraftLayer]:
        image = self._files.image(level.text("bgRelPath"), self._folder)
        if image is None or "__bgPos" not in level:
            return []
        place = level.child("__bgPos")
        source = _source(place.items("cropRect"), "cropRect")
        (scale_x, scale_y), corner = place.pair("scale"), place.pair("topLeftPx")
        face = Face(0, source[2:], image=image, source=source)
        art = Pictures([Sprite(face, Transform(scale_x, 0, 0, scale_y, *corner))])
        return [DraftLayer("Background", Labels(), kind="image", art=art)]

    def _layer(self, node: Node, level_size: Point) -> DraftLayer:
        name, kind = node.text("__identifier"), node.keyword("__type")
        definition = self._layers.get(node.integer("layerDefUid", -1), Node({}))
        layer = partial(
            DraftLayer, name, Labels((name,)), style=_style(node, definition, level_size)
        )
        offset = node.number("__pxTotalOffsetX", 0), node.number("__pxTotalOffsetY", 0)
        if kind == "entities":
            side = node.number("__gridSize", _DEFAULT_GRID_SIZE)
            cell = Rectangle(*offset, side, side)
            objects = tuple(self._entity(item, cell) for item in node.children("entityInstances"))
            art = Pictures([item.sprite for item in objects if item.sprite])
            return layer(kind="objects", count=len(objects), objects=objects, art=art)

        columns, rows = node.integer("__cWid"), node.integer("__cHei")
        self._files.budget.area.spend(grid_cost(columns, rows))
        cell = Rectangle(*offset, node.positive("__gridSize"), node.positive("__gridSize"))
        tileset = self._tilesets.get(node.integer("__tilesetDefUid", -1)) or Tileset(Node({}), None)
        pivot = definition.number("tilePivotX", 0), definition.number("tilePivotY", 0)
        tiles = Painted(
            node.items("gridTiles") + node.items("autoLayerTiles"), tileset, cell, pivot
        )
        if kind == "intgrid":
            return self._with_values(layer(art=tiles), node, cell)
        return layer(
            count=tiles.count(),
            grid=tiles.grid(columns, rows),
            bounds=tiles.bounds(),
            art=tiles,
            is_generated=kind == "autolayer",
        )

    def _with_values(self, layer: DraftLayer, node: Node, cell: Rectangle) -> DraftLayer:
        names = self._value_names.get(node.integer("layerDefUid", -1), {})
        values = _Values(layer.name, names, cell.w)
        columns, rows = node.integer("__cWid"), node.integer("__cHei")
        palette = Palette(lambda cell: as_integer(cell, "intGridCsv") or None)
        cells = palette.spell(node.items("intGridCsv"))
        check_cell_count(len(cells), columns, rows)
        lines = [cells[row * columns : (row + 1) * columns] for row in range(rows)]
        grid = Grid(lines, columns, {s: (values.thing(v),) for s, v in palette.kinds.items()}, cell)
        spelled = Cells((lines, palette.kinds), values.sprite, cell)
        return replace(layer, count=grid.count(), grid=grid, bounds=grid.bounds(), values=spelled)

    def _entity(self, node: Node, first_cell: Rectangle) -> DraftObject:
        name = node.text("__identifier")
        with within(f"entity {name!r}"):
            (x, y), w, h = node.pair("px"), node.number("width", 0), node.number("height", 0)
            pivot = node.pair("__pivot") if "__pivot" in node else (0, 0)
            box = Rectangle(first_cell.x + x - pivot[0] * w, first_cell.y + y - pivot[1] * h, w, h)
            tags = (tag for tag in node.items("__tags") if isinstance(tag, str))
            return DraftObject(
                Labels((name, *tags), _fields(node)),
                box,
                name=name,
                type=name,
                id=node.text("iid") or None,
                points=_path_of(node, box, first_cell),
                sprite=self._picture(node, box, pivot) if "__tile" in node else None,
            )

    def _picture(self, entity: Node, box: Rectangle, pivot: Point) -> Sprite | None:
        tile = entity.child("__tile")
        definition = self._entities.get(entity.integer("defUid", -1), Node({}))
        tileset = self._tilesets.get(tile.integer("tilesetUid", -1))
        source = _source(tile.items("srcRect") or [tile.get(key, 0) for key in "xywh"], "__tile")
        w, h = source[2:]
        if tileset is None or min(w, h) < MIN_SIZE:
            return None
        mode, across, down = definition.keyword("tileRenderMode"), box.w / w, box.h / h
        if mode == "fitinside":
            across = down = min(across, down)
        elif mode.startswith("fullsize"):
            across = down = 1
        x, y = box.x + pivot[0] * (box.w - across * w), box.y + pivot[1] * (box.h - down * h)
        drawing = Transform(across, 0, 0, down, x, y)
        return Sprite(tileset.face_at(source), drawing, opacity=definition.share("tileOpacity"))


def _source(values: list[Any], field: str) -> tuple[float, float, float, float]:
    if len(values) != 4:
        raise wrong(field, "four numbers", values)
    x, y, w, h = as_numbers(values, field)
    return x, y, w, h


def _style(layer: Node, definition: Node, level_size: Point) -> Style:
    """LDtk's parallax factor is the share of the camera's motion that a layer does not show."""
    across, down = (1 - definition.number(f"parallaxFactor{axis}", 0) for axis in "XY")
    return Style(
        visible=layer.get("visible") is not False,
        opacity=layer.share("__opacity"),
        parallax=(across, down),
        parallax_origin=(level_size[0] / 2, level_size[1] / 2),
    )
