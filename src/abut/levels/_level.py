"""A loaded level, whatever format it came from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from abut._body import Body
from abut._scene import checks
from abut._scene.tags import Tag
from abut._shapes import Box, Polygon, Shape, moved
from abut._tiles import Tiles
from abut._world import World
from abut.levels._art import Art, Pictures, Sprite, Style
from abut.levels._errors import LevelError, listed
from abut.levels._outline import Point, Transform
from abut.levels._tile import Tile, make_tile

Bounds = tuple[float, float, float, float]

# Pickles of these classes are kept by users, and hold only the fields that there were when they
# were made. So each later field has a plain default, which the class itself supplies.


class Looks(NamedTuple):
    """What a layer makes its tiles from, when they are asked for."""

    art: Art
    values: Art | None  # the cells of an IntGrid
    style: Style
    to_world: Transform


_NO_LOOKS = Looks(Pictures(()), None, Style(), Transform())


@dataclass(frozen=True)
class Layer:
    """A layer of tiles, of objects or of one image.

    Attributes:
        name: Its name in the editor.
        kind: `"tiles"`, `"objects"` or `"image"`.
        count: How many filled cells, or objects, it has.
        bounds: The left, top, right and bottom of its filled cells, or None if it has none.
        roles: The roles that were given to what is on it.
        properties: Its custom properties.
    """

    name: str
    kind: str
    count: int
    bounds: Bounds | None
    roles: tuple[str, ...]
    properties: dict[str, Any] = field(hash=False, repr=False)
    _looks: Looks = field(default=_NO_LOOKS, compare=False, repr=False)

    @property
    def visible(self) -> bool:
        """Whether the editor shows it, and the groups around it."""
        return self._looks.style.visible

    @property
    def opacity(self) -> float:
        """From 0 to 1, with that of its groups."""
        return self._looks.style.opacity

    @property
    def tint(self) -> tuple[int, int, int, int]:
        """The red, green, blue and alpha that its pictures are multiplied by, each up to 255."""
        return self._looks.style.tint

    @property
    def parallax(self) -> tuple[float, float]:
        """The share of the camera's motion that it shows, in x and y. It is usually 1."""
        return self._looks.style.parallax

    def tile(self, column: int, row: int) -> Tile | None:
        """The tile in a cell, or None. Cells are counted as in the layer's `Tiles` bodies.

        In an IntGrid it is the cell's value. Of a stack it is the topmost with properties, or
        else the topmost.
        """
        cell = checks.integer("column", column), checks.integer("row", row)
        placed = (self._looks.values or self._looks.art).at(*cell)
        return placed and make_tile(placed, cell, self._looks.to_world)

    def tiles(self) -> Iterator[Tile]:
        """All its tiles, tile objects or its image, in the order of drawing.

        The values of an IntGrid, which have no image, come before the tiles painted over them.
        """
        for art in filter(None, (self._looks.values, self._looks.art)):
            for placed, cell in art.all():
                yield make_tile(placed, cell, self._looks.to_world)


@dataclass(frozen=True)
class LevelObject:
    """A Tiled object, an LDtk entity, or a `P` or `G` of a text level.

    Attributes:
        name: Its name in the editor.
        type: Its class, or else that of its tile.
        layer: The name of its layer.
        shape: Its outline in the world. A point is a `Box` of no size. A polyline, or a polygon
            that crosses itself, is a tuple of segments.
        role: What it was taken for, or None.
        properties: Its custom properties, with those of its template and its tile.
        id: Its id in Tiled or its iid in LDtk, or None. It is the `tag` of its bodies,
            in a Tiled world after the name of its map, as in `"cave.tmx#7"`.
        points: The corners of a polyline or polygon as they were drawn, or a point's place. In
            LDtk, the entity's centre and then the cells of its first field of points.
    """

    name: str
    type: str
    layer: str
    shape: Box | Polygon | tuple[Polygon, ...]
    role: str | None
    properties: dict[str, Any] = field(hash=False)
    id: int | str | None = field(default=None, compare=False, repr=False)
    points: tuple[Point, ...] = field(default=(), compare=False, repr=False)
    _picture: tuple[Sprite, Transform] | None = field(default=None, compare=False, repr=False)

    @property
    def tile(self) -> Tile | None:
        """The tile that it is drawn with, or None."""
        return self._picture and make_tile((self._picture[0], 0, 0), None, self._picture[1])


@dataclass(frozen=True)
class Collider:
    """What `Level.add_to` makes one body from."""

    shape: Box | Polygon | Tiles
    role: str
    owner: Layer | LevelObject
    # Whether it is the one-way top of ladders that pass through floors, which nobody drew.
    _is_hatch: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """A level, as `load_level` returns it. Every coordinate is in world units.

    Attributes:
        name: The name of the LDtk level, or else of the file.
        path: The file that was opened.
        files: Every file that was read, tilesets and templates included.
        size: The map's width and height.
        bounds: The left, top, right and bottom of the map and all its colliders. Those of an
            infinite map follow what is on it.
        tile_size: The width and height of a cell.
        y_up: Whether it was loaded for a world in which y grows upward.
        layers: The tile and object layers, in the file's order, with groups opened.
        objects: The objects of all layers.
        colliders: One entry for each body that `add_to` makes.
        spawn: Where the middle of the player's feet starts, or None.
        guesses: Sentences that say which roles and view were given, and why.
        properties: The level's custom properties.
        view: `"side"` or `"top"`.
        origin: Its corner with the smallest coordinates, among the rooms of its project or world.
        background: The red, green and blue that the editor shows behind it, or None.
    """

    name: str
    path: Path
    files: list[Path]
    size: tuple[float, float]
    bounds: Bounds
    tile_size: tuple[float, float]
    y_up: bool
    layers: list[Layer]
    objects: list[LevelObject]
    colliders: list[Collider]
    spawn: tuple[float, float] | None
    guesses: list[str]
    properties: dict[str, Any]
    _source_names: list[str]
    view: str = "side"
    origin: Point = (0.0, 0.0)
    background: tuple[int, int, int] | None = None
    _drawing_order: tuple[Layer, ...] = ()
    _groups: tuple[tuple[str, str | Enum], ...] = ()  # the game's own, each with its role
    _rooms: Sequence[Level] = ()  # all that were loaded together
    _plane: tuple[int, int] = (0, 0)
    _names: tuple[str, ...] = ()  # all that it can be asked for by
    _tag_prefix: str = ""
    _is_part: bool = False

    def __repr__(self) -> str:
        return (
            f"<Level {self.name!r}: {self.size[0]:g} by {self.size[1]:g}, "
            f"{len(self.layers)} layers, {len(self.objects)} objects>"
        )

    @property
    def image_layers(self) -> list[Layer]:
        """Tiled's image layers or LDtk's background, the lowest first. They are not in `layers`."""
        return [layer for layer in self._drawing_order if layer.kind == "image"]

    @property
    def neighbours(self) -> list[Level]:
        """The rooms that share some of its edge or overlap it, if `load_levels` read it."""
        return [room for room in self._rooms if room is not self and _meet(self, room)]

    def object(self, reference: int | str | Mapping[str, Any] | None) -> LevelObject | None:
        """The object that a property refers to, or None if the property is not set.

        It takes an id of Tiled's, or an entity reference or iid of LDtk's, or a body's `tag`. After
        `load_levels`, all but Tiled's ids may lead to another room.

        Raises:
            KeyError: There is no such object.
        """
        key = reference.get("entityIid", "?") if isinstance(reference, Mapping) else reference
        if isinstance(key, bool) or not isinstance(key, int | str | None):
            raise TypeError(f"reference must be an object's id, not {checks.show(reference)}")
        if not key:
            return None
        # Tiled's ids start again in each map.
        for room in (self, *self._rooms) if isinstance(key, str) else (self,):
            if key in room._objects_by_id:
                return room._objects_by_id[key]
        raise KeyError(f"level {self.name!r} has no object with the id {checks.show(key)}")

    @cached_property
    def _objects_by_id(self) -> dict[int | str | None, LevelObject]:
        last_first = self.objects[::-1]
        return {key: item for item in last_first for key in (item.id, self._tag_of(item))}

    def _tag_of(self, owner: Layer | LevelObject) -> int | str | None:
        if not isinstance(owner, LevelObject) or owner.id is None:
            return None
        return f"{self._tag_prefix}{owner.id}" if self._tag_prefix else owner.id

    @property
    def _has_solids(self) -> bool:
        return any(collider.role in ("solid", "one_way") for collider in self.colliders)

    def add_to(self, world: World, *, offset: Sequence[float] = (0, 0)) -> list[Body]:
        """Make the level's bodies in a world and return them.

        Each is owned by its object or layer, and its group is named for its role: `"solid"`
        (one-way bodies too), `"ladder"`, `"hazard"`, `"pickup"`, `"goal"` or one of the game's
        own. No rules are set.

        Args:
            world: Where to add them.
            offset: How far to move them. `offset=level.origin` puts rooms side by side.

        Raises:
            LevelError: It is seen from the side, and nothing in it or its fellow rooms is solid.
            ValueError: The level's `y_up` is not the world's.
        """
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {world!r}")
        by = checks.point("offset", offset)
        if world.y_up != self.y_up:
            raise ValueError(
                f"the world has y_up={world.y_up} and the level y_up={self.y_up}: "
                f"load it with load_level(path, y_up={world.y_up})"
            )
        needs_solids = self.view == "side" and not self._is_part
        if needs_solids and not any(room._has_solids for room in (self, *self._rooms)):
            raise LevelError(
                f"{self.path}: nothing in the level is solid. Say what is, with solid=[NAME] "
                f"in load_level or --solid NAME in a command; "
                f"the names are: {listed(self._source_names)}"
            )
        groups = {"one_way": "solid", **dict(self._groups)}
        bodies: list[Body] = []
        try:
            for collider in self.colliders:
                group = groups.get(collider.role, collider.role)
                bodies.append(_add(world, collider, group, by, self._tag_of(collider.owner)))
        except BaseException:
            for body in bodies:
                body.remove()
            raise
        return bodies


def _add(
    world: World, collider: Collider, group: str | Enum, offset: Point, tag: Tag | None
) -> Body:
    shape: Shape | Tiles = collider.shape
    if isinstance(shape, Tiles):
        shape = shape.copy()  # tiles can be edited, so each world gets its own
        shape._origin = shape.origin[0] + offset[0], shape.origin[1] + offset[1]
    elif any(offset):
        shape = moved(shape, *offset)
    return world.add(
        shape, group, owner=collider.owner, one_way=collider.role == "one_way", tag=tag
    )


def _meet(a: Level, b: Level) -> bool:
    """Whether two rooms have more than a corner in common."""
    shared = [
        min(a.origin[axis] + a.size[axis], b.origin[axis] + b.size[axis])
        - max(a.origin[axis], b.origin[axis])
        for axis in (0, 1)
    ]
    leeway = min(a.tile_size) * 1e-6  # for the rounding of `scale`
    return a._plane == b._plane and min(shared) >= -leeway and max(shared) > leeway
