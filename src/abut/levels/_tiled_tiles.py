"""Tiled's tilesets, and where a tile's picture and collision shapes land when it is drawn."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from abut.levels._art import Face, ImageFile, Source, Sprite, image_size
from abut.levels._draft import Labels, Piece, Thing
from abut.levels._errors import LevelError, within
from abut.levels._files import Files
from abut.levels._limits import MIN_SIZE
from abut.levels._node import Node, as_integer, wrong
from abut.levels._outline import Point, Rectangle, Transform, enclosing, is_point, shift, stretch
from abut.levels._paths import locate, rebased
from abut.levels._tiled_fields import class_of, outline_of, placement_of, properties_of
from abut.levels._tiled_templates import Templates

_FLIPPED_ACROSS = 1 << 31
_FLIPPED_DOWN = 1 << 30
_FLIPPED_DIAGONALLY = 1 << 29
# The fourth flag turns hexagons. Other maps may carry it, to no effect.
ID_MASK = (1 << 28) - 1
_SWAP_AXES = Transform(0, 1, 1, 0)

# Where an object's x and y lie on its tile, as fractions of the tile's size.
_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


def as_gid(value: object) -> int:
    """A global tile id with its flip flags, or 0 for no tile."""
    gid = as_integer(value, "a tile id", 0xFFFF_FFFF)
    if gid < 0:
        raise wrong("a tile id", "0 or more", value)
    return gid if gid & ID_MASK else 0


def flips_of(gid: int) -> tuple[bool, bool, bool]:
    return bool(gid & _FLIPPED_ACROSS), bool(gid & _FLIPPED_DOWN), bool(gid & _FLIPPED_DIAGONALLY)


@dataclass(frozen=True, eq=False)
class Entry:
    """What a tileset says of a tile's collisions. Most tiles share one that says nothing."""

    labels: Labels
    size: Point
    pieces: tuple[Piece, ...] = ()


class Library:
    """The tilesets, templates and images of the maps in one folder, each read once."""

    def __init__(self, folder: Path, files: Files) -> None:
        self.templates = Templates(folder, files)
        self._folder = folder
        self._files = files
        self._tilesets: dict[tuple[Path, Point], Tileset] = {}

    def tilesets(self, nodes: list[Node], cell_size: Point, holder: str = "") -> Tilesets:
        # Ids that no tileset covers are plain tiles.
        found = {0: Tileset(Node({}), cell_size, self, "")}
        for node in nodes:
            with within(f"tileset {node.text('source') or node.text('name')!r}"):
                found[node.integer("firstgid", 1)] = self._tileset(node, cell_size, holder)
        return Tilesets(found, cell_size)

    def _tileset(self, node: Node, cell_size: Point, holder: str) -> Tileset:
        source = rebased(node.text("source"), holder)
        if not source or source.startswith(":/"):  # embedded, or built into the editor
            return Tileset(node, cell_size, self, holder)
        path = locate(source, self._folder)
        if (path, cell_size) not in self._tilesets:
            document = self._files.document(path)
            if "layers" in document or "tilewidth" not in document:
                raise LevelError("this is not a tileset")
            self._tilesets[path, cell_size] = Tileset(document, cell_size, self, source)
        return self._tilesets[path, cell_size]

    def image(self, node: Node, holder: str = "") -> ImageFile | None:
        source = rebased(node.text("image"), holder)
        return self._files.image(source, self._folder, node.color("transparentcolor"))


class Tileset:
    def __init__(self, node: Node, cell_size: Point, library: Library, holder: str) -> None:
        self.anchor = _ANCHORS.get(node.keyword("objectalignment"), _ANCHORS["bottomleft"])
        offset = node.child("tileoffset")
        self._offset = offset.number("x", 0), offset.number("y", 0)
        self._fits_grid = node.keyword("tilerendersize") == "grid"
        self._keeps_aspect = node.keyword("fillmode") == "preserve-aspect-fit"
        self._plain = Entry(Labels(), size_of(node, "tilewidth", "tileheight", cell_size))
        self._image = library.image(node, holder)
        self._image_width = node.number("imagewidth", 0)
        self._stated_columns = node.integer("columns", 0)
        self._margin, self._spacing = node.number("margin", 0), node.number("spacing", 0)
        self.entries: dict[int, Entry] = {}
        self._own_images: dict[int, tuple[ImageFile, Source | None]] = {}
        self._animations: dict[int, list[tuple[int, float]]] = {}
        self._faces: dict[int, Face] = {}
        for index, tile in _tile_nodes(node).items():
            self.entries[index] = self._read_entry(tile, library.templates, holder)
            self._read_look(index, tile, library.image(tile, holder))

    def __getitem__(self, index: int) -> Entry:
        return self.entries.get(index, self._plain)

    def _read_entry(self, node: Node, templates: Templates, holder: str) -> Entry:
        whole = size_of(node, "imagewidth", "imageheight", self._plain.size)
        size = size_of(node, "width", "height", whole)  # a tile may use part of its image
        shapes = [
            templates.fill_in(n, holder) for n in node.child("objectgroup").children("objects")
        ]
        pieces = tuple(
            Piece(outline, Labels((class_of(item), item.text("name")), properties))
            for item, properties, _ in shapes
            if not is_point(outline := outline_of(item).moved(placement_of(item)))
        )
        labels = Labels((class_of(node),), properties_of(node, holder))
        if size == self._plain.size and not (pieces or class_of(node) or labels.properties):
            return self._plain
        return Entry(labels, size, pieces)

    def _read_look(self, index: int, node: Node, image: ImageFile | None) -> None:
        if image is not None:
            source = node.number("x", 0), node.number("y", 0), *self[index].size
            is_measured = "width" in node or "imagewidth" in node
            self._own_images[index] = image, source if is_measured else None
        if frames := node.children("animation"):
            timed = ((frame.integer("tileid", 0), frame.number("duration", 0)) for frame in frames)
            self._animations[index] = [(shown, max(time, 0)) for shown, time in timed]

    @cached_property
    def _columns(self) -> int:
        if self._stated_columns > 0 or self._image is None:
            return max(self._stated_columns, 1)
        width = self._image_width or (image_size(self._image) or (0, 0))[0]
        pitch = max(self._plain.size[0] + self._spacing, 1)
        return max(int((width - self._margin + self._spacing) / pitch), 1)

    def face(self, index: int) -> Face:
        if index not in self._faces:
            timed = self._animations.get(index, ())
            frames = tuple((self._still_face(shown), time) for shown, time in timed)
            self._faces[index] = replace(self._still_face(index), frames=frames)
        return self._faces[index]

    def _still_face(self, index: int) -> Face:
        entry = self[index]
        image, source = self._own_images.get(index, (self._image, None))
        if index not in self._own_images and image is not None:
            (row, column), (w, h) = divmod(index, self._columns), self._plain.size
            x, y = column * (w + self._spacing), row * (h + self._spacing)
            source = self._margin + x, self._margin + y, w, h
        type_ = "".join(entry.labels.names)
        return Face(index, entry.size, type_, entry.labels.properties, image, source)

    def drawing(self, entry: Entry, gid: int, size: Point) -> Transform:
        """From a tile's own pixels to a frame of `size` whose top left is the origin."""
        (w, h), (tile_w, tile_h) = size, entry.size
        scale_x, scale_y = w / tile_w, h / tile_h
        if self._keeps_aspect:
            scale_x = scale_y = min(scale_x, scale_y)
        result = shift(-tile_w / 2, -tile_h / 2).then(stretch(scale_x, scale_y))
        centre_x, centre_y = w / 2, h / 2
        if gid & _FLIPPED_DIAGONALLY:  # the turned picture keeps the frame's bottom left
            result = result.then(_SWAP_AXES)
            centre_x, centre_y = h / 2, h - w / 2
        flip = stretch(-1 if gid & _FLIPPED_ACROSS else 1, -1 if gid & _FLIPPED_DOWN else 1)
        offset_x, offset_y = self._offset[0] * scale_x, self._offset[1] * scale_y
        return result.then(flip).then(shift(centre_x + offset_x, centre_y + offset_y))

    def drawing_in_cell(self, entry: Entry, gid: int, cell_size: Point) -> Transform:
        """A layer draws a tile from the bottom left of its cell."""
        size = cell_size if self._fits_grid else entry.size
        return self.drawing(entry, gid, size).then(shift(0, cell_size[1] - size[1]))


class Tilesets:
    """The tilesets of a map or a template, found by global tile id."""

    def __init__(self, by_first_gid: dict[int, Tileset], cell_size: Point) -> None:
        self._by_first_gid = by_first_gid
        self._first_gids = sorted(by_first_gid)
        self._cell_size = cell_size

    def find(self, gid: int) -> tuple[Tileset, int]:
        """A tile's tileset, and its index in that."""
        tile_id = gid & ID_MASK
        first = self._first_gids[bisect_right(self._first_gids, tile_id) - 1]
        return self._by_first_gid[first], tile_id - first

    def thing_in_cell(self, gid: int) -> Thing:
        tileset, index = self.find(gid)
        entry, cell = tileset[index], Rectangle(0, 0, *self._cell_size)
        drawing = tileset.drawing_in_cell(entry, gid, self._cell_size)
        picture = enclosing(Rectangle(0, 0, *entry.size).moved(drawing))
        return Thing(entry.labels, picture.or_cell(cell), moved_pieces(entry, drawing))

    def sprite_in_cell(self, gid: int) -> Sprite:
        tileset, index = self.find(gid)
        drawing = tileset.drawing_in_cell(tileset[index], gid, self._cell_size)
        return Sprite(tileset.face(index), drawing, flips_of(gid))

    def classes(self) -> tuple[str, ...]:
        tilesets = dict.fromkeys(self._by_first_gid.values())
        entries = (entry for tileset in tilesets for entry in tileset.entries.values())
        return tuple(name for entry in entries for name in entry.labels.names)


def moved_pieces(entry: Entry, by: Transform) -> tuple[Piece, ...]:
    return tuple(Piece(piece.outline.moved(by), piece.labels) for piece in entry.pieces)


def size_of(node: Node, width: str, height: str, default: Point) -> Point:
    w, h = node.number(width, 0), node.number(height, 0)
    return (w, h) if min(w, h) >= MIN_SIZE else default


def _tile_nodes(tileset: Node) -> dict[int, Node]:
    if isinstance(tileset.get("tiles"), list):
        return {tile.integer("id"): tile for tile in tileset.children("tiles")}
    # JSON before Tiled 1.2 keys tiles by id, and keeps their properties apart.
    tiles, values, types = map(tileset.child, ("tiles", "tileproperties", "tilepropertytypes"))
    return {
        as_integer(key, "a tile id"): Node(
            {"properties": values.get(key), "propertytypes": types.get(key)}
            | tiles.child(key).fields
        )
        for key in tiles.fields | values.fields
    }
