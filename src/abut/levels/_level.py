"""A loaded level, whatever format it came from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from abut._body import Body
from abut._shapes import Box, Polygon
from abut._tiles import Tiles
from abut._world import World
from abut.levels._errors import LevelError, listed

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class Layer:
    """A layer of tiles or of objects.

    Attributes:
        name: Its name in the editor.
        kind: `"tiles"` or `"objects"`.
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
    """

    name: str
    type: str
    layer: str
    shape: Box | Polygon | tuple[Polygon, ...]
    role: str | None
    properties: dict[str, Any] = field(hash=False)


@dataclass(frozen=True)
class Collider:
    """What `Level.add_to` makes one body from."""

    shape: Box | Polygon | Tiles
    role: str
    owner: Layer | LevelObject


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
        guesses: Sentences that say which roles were given, and why.
        properties: The level's custom properties.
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

    def __repr__(self) -> str:
        return (
            f"<Level {self.name!r}: {self.size[0]:g} by {self.size[1]:g}, "
            f"{len(self.layers)} layers, {len(self.objects)} objects>"
        )

    def add_to(self, world: World) -> list[Body]:
        """Make the level's bodies in a world and return them.

        Each is owned by its object or layer, and its group is named for its role: `"solid"`
        (one-way bodies too), `"ladder"`, `"hazard"`, `"pickup"` or `"goal"`. No rules are set.

        Raises:
            LevelError: Nothing in the level is solid.
            ValueError: The level's `y_up` is not the world's.
        """
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {world!r}")
        if world.y_up != self.y_up:
            raise ValueError(
                f"the world has y_up={world.y_up} and the level y_up={self.y_up}: "
                f"load it with load_level(path, y_up={world.y_up})"
            )
        if not any(collider.role in ("solid", "one_way") for collider in self.colliders):
            raise LevelError(
                f"{self.path}: nothing in the level is solid. Say what is, with solid=[NAME] "
                f"in load_level or --solid NAME in a command; "
                f"the names are: {listed(self._source_names)}"
            )
        bodies: list[Body] = []
        try:
            for collider in self.colliders:
                bodies.append(_add(world, collider))
        except BaseException:
            for body in bodies:
                body.remove()
            raise
        return bodies


def _add(world: World, collider: Collider) -> Body:
    # Tiles can be edited, so each world gets its own.
    shape = collider.shape.copy() if isinstance(collider.shape, Tiles) else collider.shape
    one_way = collider.role == "one_way"
    group = "solid" if one_way else collider.role
    return world.add(shape, group, owner=collider.owner, one_way=one_way)
