"""A tile as a game sees it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from abut._shapes import Box
from abut.levels._art import Face, Placed, Source, box_of
from abut.levels._outline import Transform, enclosing


class Frame(NamedTuple):
    """One picture of a tile's animation, and how many seconds it lasts."""

    image: Path | None
    source: Source | None
    seconds: float


@dataclass(frozen=True)
class Tile:
    """A tile at its place in a level.

    Attributes:
        id: Its number in its tileset, its IntGrid or CSV value, or its character.
        type: Its class, the name of its IntGrid value, or its first enum tag.
        properties: Its custom properties. In LDtk each enum tag is True, and `"data"` is the
            tile's custom data.
        cell: Its `(column, row)` in its layer, or None for an object's tile or an image.
        rect: The box that its picture fills, in world units.
        image: The file that holds its picture, or None. The file need not exist.
        source: The `(x, y, w, h)` of the picture in that image, in pixels, or None for all of it.
        flip_x: Whether it is mirrored left to right.
        flip_y: Whether it is mirrored top to bottom.
        flip_diagonal: Whether its x and y are swapped, which comes before the other flips.
        angle: Degrees that an object is turned, clockwise on the screen, after the flips.
        animation: For each frame its `image`, `source` and `seconds`. Empty if it is still.
    """

    id: int | str
    type: str
    properties: dict[str, Any] = field(hash=False)
    cell: tuple[int, int] | None
    rect: Box
    image: Path | None
    source: Source | None
    flip_x: bool
    flip_y: bool
    flip_diagonal: bool
    angle: float
    animation: tuple[Frame, ...]
    _placed: Placed = field(compare=False, repr=False)


def make_tile(placed: Placed, cell: tuple[int, int] | None, to_world: Transform) -> Tile:
    sprite, face = placed[0], placed[0].face
    box = enclosing(box_of(placed).moved(to_world))
    return Tile(
        face.id,
        face.type,
        dict(face.properties),
        cell,
        Box(box.x, box.y, box.w, box.h),
        _path(face),
        face.source,
        *sprite.flips,
        sprite.angle,
        tuple(Frame(_path(frame), frame.source, time / 1000) for frame, time in face.frames),
        placed,
    )


def _path(face: Face) -> Path | None:
    return face.image.path if face.image else None
