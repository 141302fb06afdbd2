"""A level's own art, on a pygame surface."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from abut._scene import checks
from abut.draw._view import View
from abut.levels._art import Placed
from abut.levels._errors import listed
from abut.levels._level import Layer, Level, LevelObject
from abut.levels._tile import Tile

if TYPE_CHECKING:
    import pygame

    from abut.draw._level_art import LevelArt

_arts: WeakKeyDictionary[Level, LevelArt] = WeakKeyDictionary()


def draw_level(
    level: Level,
    surface: pygame.Surface,
    *,
    offset: Sequence[float] = (0, 0),
    zoom: float = 1,
    layers: str | Layer | Iterable[str | Layer] | None = None,
    time: float = 0,
    without: Iterable[LevelObject | Tile] = (),
) -> None:
    """Draw a level's tiles, tile objects and images on a pygame surface, as its editor does.

    An image that cannot be used is left out, with one warning that names it.

    Args:
        level: What to draw.
        surface: What to draw on, such as the screen. Fill it first, as with `level.background`.
        offset: The level's point at the surface's top left, or with `y_up`, its bottom left.
        zoom: Pixels per world unit.
        layers: Which layers, or their names. By default, all that the editor shows. They are
            drawn in the editor's order.
        time: Seconds, for animated tiles.
        without: Objects or tiles of the level to leave out, such as coins that were collected.

    Raises:
        ValueError: The level has no such layer.
    """
    import pygame

    if not isinstance(level, Level):
        raise TypeError(f"level must be a Level, not {checks.show(level)}")
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame.Surface, not {checks.show(surface)}")
    start, scale = checks.point("offset", offset), checks.positive("zoom", zoom)
    chosen, seconds = _chosen(level, layers), checks.number("time", time)
    erased = _pictures_of(without)
    if (art := _arts.get(level)) is None:
        from abut.draw._level_art import LevelArt

        art = _arts[level] = LevelArt(len(level._drawing_order))
    art.erase_only(erased)
    art.draw(chosen, surface, View(surface.get_size(), start, scale, level.y_up), seconds)


def _pictures_of(things: Iterable[LevelObject | Tile]) -> set[Placed]:
    if not hasattr(things, "__iter__"):
        raise TypeError(f"without must be a list of objects or tiles, not {checks.show(things)}")
    pictures = set()
    for thing in things:
        if isinstance(thing, Tile):
            pictures.add(thing._placed)
        elif not isinstance(thing, LevelObject):
            raise TypeError(f"without takes a level's objects and tiles, not {checks.show(thing)}")
        elif thing._picture:
            pictures.add((thing._picture[0], 0, 0))
    return pictures


def _chosen(level: Level, layers: str | Layer | Iterable[str | Layer] | None) -> list[Layer]:
    present = level._drawing_order or level.layers
    if layers is None:
        return [layer for layer in present if layer._looks.style.visible]
    wanted = (
        list(layers) if isinstance(layers, Iterable) and not isinstance(layers, str) else [layers]
    )
    for each in wanted:
        if not any(each is layer or each == layer.name for layer in present):
            raise ValueError(
                f"level {level.name!r} has no layer {checks.show(each)}; "
                f"its layers are: {listed(layer.name for layer in present)}"
            )
    return [
        layer for layer in present if any(each is layer or each == layer.name for each in wanted)
    ]
