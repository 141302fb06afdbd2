"""Maps from the Tiled editor. XML arrives here already in the form of JSON."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from abut.levels._art import WHITE, Backdrop, Cells, Pictures, Sprite, Style
from abut.levels._draft import Draft, DraftLayer, DraftObject, Grid, Labels, Palette, Piece, Thing
from abut.levels._errors import LevelError, within
from abut.levels._limits import MAX_DEPTH, Budget, grid_cost
from abut.levels._node import Node
from abut.levels._outline import Outline, Point, Rectangle, Transform, shift
from abut.levels._tiled_cells import Block, blocks_of, extent_of, packed, read_rows
from abut.levels._tiled_fields import class_of, is_true, outline_of, placement_of, properties_of
from abut.levels._tiled_templates import Filled
from abut.levels._tiled_tiles import (
    Library,
    Tileset,
    Tilesets,
    as_gid,
    flips_of,
    moved_pieces,
    size_of,
)


class _Leaf(NamedTuple):
    """A layer, with what it inherits from the groups around it."""

    node: Node
    chain: tuple[Labels, ...] = ()  # its own, then those of its groups from the innermost
    offset: Point = (0, 0)
    style: Style = Style()

    @property
    def name(self) -> str:
        return self.node.text("name")

    @property
    def kind(self) -> str:
        return self.node.keyword("type")

    def child(self, node: Node) -> _Leaf:
        labels = Labels((node.text("class"), node.text("name")), properties_of(node))
        x, y = (
            self.offset[0] + node.number("offsetx", 0),
            self.offset[1] + node.number("offsety", 0),
        )
        return _Leaf(node, (labels, *self.chain), (x, y), _styled(self.style, node))


def read_tiled(root: Node, path: Path, library: Library, budget: Budget) -> Draft:
    orientation = root.keyword("orientation") or "orthogonal"
    if orientation != "orthogonal":
        raise LevelError(f"the map is {orientation!r}, and only orthogonal maps can be used")
    return _Reader(root, library, budget).read(path)


def _styled(outer: Style, node: Node) -> Style:
    tint = node.color("tintcolor") or WHITE
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(outer.tint, tint, strict=True))
    across, down = outer.parallax
    return outer._replace(
        visible=outer.visible and is_true(node.get("visible", True)),
        opacity=outer.opacity * node.share("opacity"),
        tint=(red, green, blue, alpha),
        parallax=(across * node.number("parallaxx", 1), down * node.number("parallaxy", 1)),
    )


def _leaves(group: _Leaf) -> Iterator[_Leaf]:
    if len(group.chain) > MAX_DEPTH:
        raise LevelError(f"groups are nested over {MAX_DEPTH} deep")
    for node in group.node.children("layers"):
        with within(f"layer {node.text('name')!r}"):
            leaf = group.child(node)
        if leaf.kind == "group":
            yield from _leaves(leaf)
        elif leaf.kind in ("tilelayer", "objectgroup", "imagelayer"):
            yield leaf
        else:
            raise LevelError(f"layer {leaf.name!r} has unknown type {node.text('type')!r}")


class _Reader:
    def __init__(self, root: Node, library: Library, budget: Budget) -> None:
        self._root = root
        self._library = library
        self._budget = budget
        self._cell_size = root.positive("tilewidth"), root.positive("tileheight")
        self._is_infinite = is_true(root.get("infinite"))
        self._kinds: dict[int, Thing] = {}
        self._shared_kinds: dict[tuple[Labels, Outline], Thing] = {}
        self._tilesets = library.tilesets(root.children("tilesets"), self._cell_size)
        self._template_tilesets: dict[str, Tilesets] = {}

    def read(self, path: Path) -> Draft:
        root = self._root
        columns, rows = root.integer("width"), root.integer("height")
        if not self._is_infinite:
            grid_cost(columns, rows)
        origin = root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)
        leaves = list(_leaves(_Leaf(root, style=Style(parallax_origin=origin))))
        layers = []
        for leaf, blocks in zip(leaves, self._measure(leaves), strict=True):
            with within(f"layer {leaf.name!r}"):
                layers.append(self._layer(leaf, blocks))
        return Draft(
            path.stem,
            (columns * self._cell_size[0], rows * self._cell_size[1]),
            self._cell_size,
            layers,
            properties_of(root),
            self._is_infinite,
            self._tilesets.classes(),
            background=root.color("backgroundcolor"),
        )

    def _measure(self, leaves: list[_Leaf]) -> list[list[Block]]:
        """Each tile layer's blocks. Their sizes are all checked before any is decoded."""
        result = []
        for leaf in leaves:
            blocks = []
            self._budget.details.spend(sum(len(group.properties) for group in leaf.chain[1:]))
            if leaf.kind == "tilelayer":
                with within(f"layer {leaf.name!r}"):
                    blocks = blocks_of(leaf.node, self._root, self._is_infinite)
                    extent = extent_of(blocks)
                    self._budget.area.spend(grid_cost(extent.columns, extent.rows))
                    self._budget.cells.spend(sum(block.columns * block.rows for block in blocks))
            result.append(blocks)
        return result

    def _layer(self, leaf: _Leaf, blocks: list[Block]) -> DraftLayer:
        layer = partial(DraftLayer, leaf.name, leaf.chain[0], leaf.chain[1:], style=leaf.style)
        if leaf.kind == "imagelayer":
            return layer(kind="image", art=self._backdrop(leaf))
        if leaf.kind == "objectgroup":
            objects, pictures = self._objects(leaf)
            return layer(kind="objects", count=len(objects), objects=objects, art=pictures)
        palette, extent = Palette(self._kind), extent_of(blocks)
        rows = read_rows(leaf.node, blocks, palette)
        (x, y), (w, h) = leaf.offset, self._cell_size
        column, row = (
            extent.column + leaf.node.number("x", 0),
            extent.row + leaf.node.number("y", 0),
        )
        first_cell = Rectangle(x + column * w, y + row * h, w, h)
        grid = Grid(rows, extent.columns, palette.kinds, first_cell)
        for kind in grid.things:
            self._charge(kind)
        ways = self._root.keyword("renderorder")
        order = -1 if "left" in ways else 1, -1 if "up" in ways else 1
        art = Cells(packed(leaf.node, blocks), self._tilesets.sprite_in_cell, first_cell, order)
        return layer(count=grid.count(), grid=grid, bounds=grid.bounds(), art=art)

    def _backdrop(self, leaf: _Leaf) -> Backdrop | Pictures:
        node, (x, y) = leaf.node, leaf.offset
        if (image := self._library.image(node)) is None:
            return Pictures(())
        place = x + node.number("x", 0), y + node.number("y", 0)
        repeats = is_true(node.get("repeatx")), is_true(node.get("repeaty"))
        return Backdrop(image, size_of(node, "imagewidth", "imageheight", (0, 0)), place, repeats)

    def _kind(self, value: object) -> tuple[Thing] | None:
        if not (gid := as_gid(value)):
            return None
        if gid not in self._kinds:
            kind = self._tilesets.thing_in_cell(gid)
            if kind.pieces:
                self._charge(kind)
            else:  # most tiles differ only in their pictures, and can be one kind
                kind = self._shared_kinds.setdefault((kind.labels, kind.outline), kind)
            self._kinds[gid] = kind
        return (self._kinds[gid],)

    def _charge(self, thing: Thing) -> None:
        parts: list[Thing | Piece] = [thing, *thing.pieces]
        details = sum(len(part.outline.points) + len(part.labels.properties) for part in parts)
        self._budget.details.spend(details)

    def _objects(self, leaf: _Leaf) -> tuple[tuple[DraftObject, ...], Pictures]:
        objects, pictures = [], []
        for number, node in enumerate(leaf.node.children("objects"), 1):
            with within(f"object {node.text('name') or node.text('id') or number!r}"):
                filled = self._library.templates.fill_in(node)
                item = self._object(filled, placement_of(filled.node).then(shift(*leaf.offset)))
                if item.sprite and is_true(filled.node.get("visible", True)):
                    pictures.append((filled.node.number("y", 0), item.sprite))
            self._charge(item)
            objects.append(item)
        if leaf.node.keyword("draworder") != "index":
            pictures.sort(key=lambda picture: picture[0])
        return tuple(objects), Pictures([sprite for _, sprite in pictures])

    def _object(self, item: Filled, placement: Transform) -> DraftObject:
        gid = as_gid(item.node.get("gid", 0))
        if not gid:
            return _drawn_object(item, placement)
        return _tile_object(item, gid, *self._tilesets_of(item).find(gid), placement)

    def _tilesets_of(self, item: Filled) -> Tilesets:
        if item.gid_source is None:
            return self._tilesets
        node, template = item.gid_source
        if template not in self._template_tilesets:
            with within(f"template {template!r}"):
                found = self._library.tilesets([node], self._cell_size, template)
            self._template_tilesets[template] = found
        return self._template_tilesets[template]


def _id_of(node: Node) -> int | None:
    return node.integer("id") if "id" in node else None


def _drawn_object(item: Filled, placement: Transform) -> DraftObject:
    node = item.node
    name, type_, outline = node.text("name"), class_of(node), outline_of(node).moved(placement)
    is_path = "polygon" in node or "polyline" in node
    return DraftObject(
        Labels((type_, name), item.properties),
        outline,
        name=name,
        type=type_,
        id=_id_of(node),
        points=outline.points if is_path else outline.points[: is_true(node.get("point"))],
        is_caption="text" in node,
    )


def _tile_object(
    item: Filled, gid: int, tileset: Tileset, index: int, placement: Transform
) -> DraftObject:
    node, entry = item.node, tileset[index]
    name, type_, inherited = node.text("name"), class_of(node), entry.labels
    w, h = node.number("width", 0) or entry.size[0], node.number("height", 0) or entry.size[1]
    frame = shift(-tileset.anchor[0] * w, -tileset.anchor[1] * h).then(placement)
    drawing = tileset.drawing(entry, gid, (w, h)).then(frame)
    angle, opacity = node.number("rotation", 0), node.share("opacity")
    return DraftObject(
        Labels((type_, name, *inherited.names), {**inherited.properties, **item.properties}),
        Rectangle(0, 0, *entry.size).moved(drawing),
        moved_pieces(entry, drawing),
        name=name,
        type=type_ or "".join(inherited.names),
        id=_id_of(node),
        sprite=Sprite(tileset.face(index), drawing, flips_of(gid), angle, opacity),
    )
