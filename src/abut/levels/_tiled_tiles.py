"""Tiled's tilesets, and where a tile's picture and collision shapes land when it is drawn."""

from bisect import bisect_right
from dataclasses import dataclass

from abut.levels._draft import Labels, Piece, Thing
from abut.levels._node import Node, as_integer, wrong
from abut.levels._outline import Point, Rectangle, Transform, enclosing, is_point, shift, stretch
from abut.levels._tiled_fields import class_of, labels_of, outline_of, placement_of, properties_of

_FLIPPED_ACROSS = 1 << 31
_FLIPPED_DOWN = 1 << 30
_FLIPPED_DIAGONALLY = 1 << 29
# The fourth flag turns hexagons. Other maps may carry it, to no effect.
_ID_MASK = (1 << 28) - 1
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
    return gid if gid & _ID_MASK else 0


@dataclass(frozen=True, eq=False)
class Tile:
    labels: Labels
    size: Point
    pieces: tuple[Piece, ...] = ()


class Tileset:
    def __init__(self, node: Node, cell_size: Point) -> None:
        self.anchor = _ANCHORS.get(node.keyword("objectalignment"), _ANCHORS["bottomleft"])
        offset = node.child("tileoffset")
        self._offset = offset.number("x", 0), offset.number("y", 0)
        self._fits_grid = node.keyword("tilerendersize") == "grid"
        self._keeps_aspect = node.keyword("fillmode") == "preserve-aspect-fit"
        self._plain = Tile(Labels(), _size(node, "tilewidth", "tileheight", cell_size))
        self.tiles = {index: self._read_tile(tile) for index, tile in _tile_nodes(node).items()}

    def __getitem__(self, index: int) -> Tile:
        return self.tiles.get(index, self._plain)

    def _read_tile(self, node: Node) -> Tile:
        image_size = _size(node, "imagewidth", "imageheight", self._plain.size)
        size = _size(node, "width", "height", image_size)  # a tile may use part of its image
        pieces = tuple(
            Piece(outline, labels_of(item))
            for item in node.child("objectgroup").children("objects")
            if not is_point(outline := outline_of(item).moved(placement_of(item)))
        )
        labels = Labels((class_of(node),), properties_of(node))
        if size == self._plain.size and not (pieces or class_of(node) or labels.properties):
            return self._plain
        return Tile(labels, size, pieces)

    def drawing(self, tile: Tile, gid: int, size: Point) -> Transform:
        """From a tile's own pixels to a frame of `size` whose top left is the origin."""
        (w, h), (tile_w, tile_h) = size, tile.size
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

    def in_cell(self, tile: Tile, gid: int, cell: Rectangle) -> Thing:
        """A tile as a layer draws it: from the bottom left of its cell."""
        size = (cell.w, cell.h) if self._fits_grid else tile.size
        drawing = self.drawing(tile, gid, size).then(shift(0, cell.h - size[1]))
        picture = enclosing(Rectangle(0, 0, *tile.size).moved(drawing))
        outline = picture if _reaches_far_beyond(picture, cell) else cell
        return Thing(tile.labels, outline, moved_pieces(tile, drawing))


class Tilesets:
    """The tilesets of a map or a template, found by global tile id."""

    def __init__(self, by_first_gid: dict[int, Tileset], cell_size: Point) -> None:
        # Ids that no tileset covers are plain tiles.
        self._by_first_gid = {0: Tileset(Node({}), cell_size)} | by_first_gid
        self._first_gids = sorted(self._by_first_gid)

    def find(self, gid: int) -> tuple[Tileset, Tile]:
        tile_id = gid & _ID_MASK
        first = self._first_gids[bisect_right(self._first_gids, tile_id) - 1]
        tileset = self._by_first_gid[first]
        return tileset, tileset[tile_id - first]

    def classes(self) -> tuple[str, ...]:
        tilesets = dict.fromkeys(self._by_first_gid.values())
        tiles = (tile for tileset in tilesets for tile in tileset.tiles.values())
        return tuple(name for tile in tiles for name in tile.labels.names)


def moved_pieces(tile: Tile, by: Transform) -> tuple[Piece, ...]:
    return tuple(Piece(piece.outline.moved(by), piece.labels) for piece in tile.pieces)


def _reaches_far_beyond(picture: Rectangle, cell: Rectangle) -> bool:
    """Less than half a cell is taken for trim, such as grass, that nobody means to collide."""
    across = max(-picture.x, picture.x + picture.w - cell.w)
    down = max(-picture.y, picture.y + picture.h - cell.h)
    return across >= cell.w / 2 or down >= cell.h / 2


def _size(node: Node, width: str, height: str, default: Point) -> Point:
    w, h = node.number(width, 0), node.number(height, 0)
    return (w, h) if w > 0 and h > 0 else default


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
