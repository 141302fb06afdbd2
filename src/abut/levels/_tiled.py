"""Maps from the Tiled editor. XML arrives here already in the form of JSON."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from abut.levels._draft import Draft, DraftLayer, DraftObject, Grid, Labels, Palette, Piece, Thing
from abut.levels._errors import LevelError, within
from abut.levels._files import Files, locate
from abut.levels._limits import (
    MAX_CELLS,
    MAX_DEPTH,
    MAX_DETAILS,
    Allowance,
    area_allowance,
    grid_cost,
)
from abut.levels._node import Node
from abut.levels._outline import Outline, Point, Rectangle, Transform, shift
from abut.levels._tiled_cells import Block, blocks_of, extent_of, read_rows
from abut.levels._tiled_fields import (
    SHAPE_KEYS,
    class_of,
    is_true,
    outline_of,
    placement_of,
    properties_of,
)
from abut.levels._tiled_tiles import Tile, Tileset, Tilesets, as_gid, moved_pieces


class _Leaf(NamedTuple):
    """A tile or object layer, with what it inherits from the groups around it."""

    node: Node
    labels: Labels
    groups: tuple[Labels, ...]
    offset: Point

    @property
    def name(self) -> str:
        return self.node.text("name")


@dataclass(frozen=True)
class _Object:
    """An object with its template filled in. Its gid belongs to `tilesets`."""

    node: Node
    properties: dict[str, Any]
    tilesets: Tilesets


def read_tiled(root: Node, path: Path, files: Files) -> Draft:
    orientation = root.keyword("orientation") or "orthogonal"
    if orientation != "orthogonal":
        raise LevelError(f"the map is {orientation!r}, and only orthogonal maps can be used")
    return _Reader(root, path, files).read()


def _leaves(parent: Node, groups: tuple[Labels, ...], offset: Point) -> Iterator[_Leaf]:
    if len(groups) > MAX_DEPTH:
        raise LevelError(f"groups are nested over {MAX_DEPTH} deep")
    for node in parent.children("layers"):
        with within(f"layer {node.text('name')!r}"):
            labels = Labels((node.text("class"), node.text("name")), properties_of(node))
            total = offset[0] + node.number("offsetx", 0), offset[1] + node.number("offsety", 0)
        if node.keyword("type") == "group":
            yield from _leaves(node, (labels, *groups), total)
        elif node.keyword("type") in ("tilelayer", "objectgroup"):
            yield _Leaf(node, labels, groups, total)
        elif node.keyword("type") != "imagelayer":
            raise LevelError(f"layer {node.text('name')!r} has unknown type {node.text('type')!r}")


class _Reader:
    def __init__(self, root: Node, path: Path, files: Files) -> None:
        self._root = root
        self._path = path
        self._files = files
        self._cell_size = root.positive("tilewidth"), root.positive("tileheight")
        self._is_infinite = is_true(root.get("infinite"))
        self._details = Allowance(MAX_DETAILS, "corners and properties")
        self._tileset_files: dict[Path, Tileset] = {}
        self._templates: dict[tuple[str, Path], _Object] = {}
        self._kinds: dict[int, Thing] = {}
        self._shared_kinds: dict[tuple[Tile, Outline], Thing] = {}
        self._tilesets = self._read_tilesets(root.children("tilesets"), path.parent)

    def read(self) -> Draft:
        columns, rows = self._root.integer("width"), self._root.integer("height")
        if not self._is_infinite:
            grid_cost(columns, rows)
        leaves = list(_leaves(self._root, (), (0, 0)))
        layers = []
        for leaf, blocks in zip(leaves, self._measure(leaves), strict=True):
            with within(f"layer {leaf.name!r}"):
                layers.append(self._objects(leaf) if blocks is None else self._cells(leaf, blocks))
        return Draft(
            self._path.stem,
            (columns * self._cell_size[0], rows * self._cell_size[1]),
            self._cell_size,
            layers,
            properties_of(self._root),
            self._is_infinite,
            self._tilesets.classes(),
        )

    def _measure(self, leaves: list[_Leaf]) -> list[list[Block] | None]:
        """Each tile layer's blocks. Their sizes are all checked before any is decoded."""
        stored, area = Allowance(MAX_CELLS, "cells in all layers together"), area_allowance()
        result: list[list[Block] | None] = []
        for leaf in leaves:
            blocks = None
            self._details.spend(sum(len(group.properties) for group in leaf.groups))
            if leaf.node.keyword("type") == "tilelayer":
                with within(f"layer {leaf.name!r}"):
                    blocks = blocks_of(leaf.node, self._root, self._is_infinite)
                    extent = extent_of(blocks)
                    area.spend(grid_cost(extent.columns, extent.rows))
                    stored.spend(sum(block.columns * block.rows for block in blocks))
            result.append(blocks)
        return result

    def _read_tilesets(self, nodes: list[Node], folder: Path) -> Tilesets:
        found = {node.integer("firstgid", 1): self._tileset(node, folder) for node in nodes}
        return Tilesets(found, self._cell_size)

    def _tileset(self, node: Node, folder: Path) -> Tileset:
        source = node.text("source")
        with within(f"tileset {source or node.text('name')!r}"):
            if not source or source.startswith(":/"):  # embedded, or built into the editor
                return Tileset(node, self._cell_size)
            path = locate(source, folder)
            if path not in self._tileset_files:
                document = self._files.document(path)
                if "layers" in document or "tilewidth" not in document:
                    raise LevelError("this is not a tileset")
                self._tileset_files[path] = Tileset(document, self._cell_size)
            return self._tileset_files[path]

    def _cells(self, leaf: _Leaf, blocks: list[Block]) -> DraftLayer:
        palette = Palette(self._kind)
        rows = read_rows(leaf.node, blocks, palette)
        extent = extent_of(blocks)
        column, row = (
            extent.column + leaf.node.number("x", 0),
            extent.row + leaf.node.number("y", 0),
        )
        (x, y), (w, h) = leaf.offset, self._cell_size
        grid = Grid(rows, extent.columns, palette.kinds, (x + column * w, y + row * h), (w, h))
        for kind in grid.kinds.values():
            self._charge(kind)
        return DraftLayer(leaf.name, leaf.labels, grid.count(), leaf.groups, grid, grid.bounds())

    def _kind(self, value: object) -> Thing | None:
        gid = as_gid(value)
        if gid and gid not in self._kinds:
            tileset, tile = self._tilesets.find(gid)
            kind = tileset.in_cell(tile, gid, Rectangle(0, 0, *self._cell_size))
            if kind.pieces:
                self._charge(kind)
            else:  # most tiles differ only in their pictures, and can be one kind
                kind = self._shared_kinds.setdefault((tile, kind.outline), kind)
            self._kinds[gid] = kind
        return self._kinds.get(gid)

    def _charge(self, thing: Thing) -> None:
        parts: list[Thing | Piece] = [thing, *thing.pieces]
        self._details.spend(sum(len(p.outline.points) + len(p.labels.properties) for p in parts))

    def _objects(self, leaf: _Leaf) -> DraftLayer:
        objects = []
        for number, node in enumerate(leaf.node.children("objects"), 1):
            with within(f"object {node.text('name') or node.text('id') or number!r}"):
                filled = self._fill_in(node, self._tilesets, self._path.parent, ())
                objects.append(_place(filled, shift(*leaf.offset)))
            self._charge(objects[-1])
        return DraftLayer(leaf.name, leaf.labels, len(objects), leaf.groups, objects=tuple(objects))

    def _fill_in(
        self, node: Node, tilesets: Tilesets, folder: Path, parents: tuple[Path, ...]
    ) -> _Object:
        own = _Object(node, properties_of(node), tilesets)
        source = node.text("template")
        if not source:
            return own
        if (source, folder) not in self._templates:
            with within(f"template {source!r}"):
                self._templates[source, folder] = self._template(locate(source, folder), parents)
        template = self._templates[source, folder]
        self._details.spend(len(template.node.fields))
        return _override(template, own)

    def _template(self, path: Path, parents: tuple[Path, ...]) -> _Object:
        if path in parents:
            raise LevelError("the template includes itself")
        if len(parents) >= MAX_DEPTH:
            raise LevelError(f"templates are nested over {MAX_DEPTH} deep")
        document = self._files.document(path)
        if "object" not in document:
            raise LevelError("this is not a template: it has no object")
        nodes = [document.child("tileset")] if "tileset" in document else []
        tilesets = self._read_tilesets(nodes, path.parent)
        return self._fill_in(document.child("object"), tilesets, path.parent, (*parents, path))


def _override(template: _Object, own: _Object) -> _Object:
    """A template with whatever one of its instances states for itself."""
    stated = {key: value for key, value in own.node.fields.items() if value not in (None, "")}
    dropped = {"x", "y"}
    if any(key in stated for key in SHAPE_KEYS):
        dropped.update(SHAPE_KEYS)
    if class_of(own.node):
        dropped.update(("class", "type"))
    inherited = {key: value for key, value in template.node.fields.items() if key not in dropped}
    tilesets = own.tilesets if "gid" in stated else template.tilesets
    return _Object(Node(inherited | stated), template.properties | own.properties, tilesets)


def _place(item: _Object, offset: Transform) -> DraftObject:
    node = item.node
    placement = placement_of(node).then(offset)
    name, type_ = node.text("name"), class_of(node)
    gid = as_gid(node.get("gid", 0))
    if not gid:
        labels, outline = Labels((type_, name), item.properties), outline_of(node).moved(placement)
        return DraftObject(labels, outline, name=name, type=type_, is_caption="text" in node)

    tileset, tile = item.tilesets.find(gid)
    w, h = node.number("width", 0) or tile.size[0], node.number("height", 0) or tile.size[1]
    frame = shift(-tileset.anchor[0] * w, -tileset.anchor[1] * h).then(placement)
    drawing = tileset.drawing(tile, gid, (w, h)).then(frame)
    inherited = tile.labels
    return DraftObject(
        Labels((type_, name, *inherited.names), {**inherited.properties, **item.properties}),
        Rectangle(0, 0, *tile.size).moved(drawing),
        moved_pieces(tile, drawing),
        name=name,
        type=type_ or "".join(inherited.names),
        is_picture=True,
    )
