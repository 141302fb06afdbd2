"""The parts of a level that never move: its ground, ledges, ladders and spikes."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product

import pygame

from abut._shapes import Box, Shape, extent
from abut._tiles import Tiles
from abut._world import World
from abut.cli._screen.pen import Pen
from abut.draw._cells import pieces_in_view
from abut.draw._view import View
from abut.levels._level import Layer, LevelObject

_PATCH = 256  # pixels across
_CLEAR = "#ff00ff"
# The colour of the ground from each depth down, in tiles.
_STRATA = (
    (0.0, "#a3e06b"),
    (0.09, "#63bb52"),
    (0.3, "#6e4a3a"),
    (0.39, "#96654a"),
    (0.9, "#8f6047"),
    (1.5, "#875a44"),
)
_MASONRY = (0.0, "#aab3cc"), (0.12, "#69739a")  # the same, for walls seen from above
_PEBBLE = "#7a503e"
_WOOD, _LIGHT_WOOD, _DARK_WOOD = "#d9a066", "#f2c792", "#9c6a3f"
_STEEL, _DARK_STEEL, _DANGER = "#7d88a6", "#3d4360", "#e5484d"


class Scenery:
    """It is drawn in square patches, each once, so a frame costs the same in any level.

    Args:
        is_shown: Whether something else draws what a layer or an object makes.
    """

    def __init__(
        self,
        world: World,
        zoom: float,
        tile: float,
        is_from_above: bool,
        is_shown: Callable[[Layer | LevelObject], bool],
    ) -> None:
        self._is_from_above = is_from_above
        self._is_shown = is_shown
        self.zoom = zoom
        self._world = world
        self._tile = tile
        self._patch = lru_cache(maxsize=256)(self._draw_patch)

    def draw(self, surface: pygame.Surface, view: View) -> None:
        left, top = (round(start * self.zoom) for start in view.offset)
        w, h = surface.get_size()
        for x, y in product(_patch_starts(left, w), _patch_starts(top, h)):
            surface.blit(self._patch(x, y), (x - left, y - top))

    def _draw_patch(self, x: int, y: int) -> pygame.Surface:
        # The look of the ground depends on what is above it.
        above = math.ceil(_STRATA[-1][0] * self._tile * self.zoom) + 1
        size = _PATCH, _PATCH + above
        offset = x / self.zoom, (y - above) / self.zoom
        pen = Pen(pygame.Surface(size), View(size, offset, self.zoom))
        pen.surface.set_colorkey(_CLEAR)
        self._draw_ground(pen)
        for shape in self._shapes(pen, "one_way"):
            self._draw_ledge(pen, shape)
        for shape in self._shapes(pen, "ladder"):
            self._draw_ladder(pen, shape)
        for shape in self._shapes(pen, "hazard"):
            self._draw_hazard(pen, shape)
        return pen.surface.subsurface((0, above, _PATCH, _PATCH))

    def _shapes(self, pen: Pen, role: str) -> Iterator[Shape]:
        """The level's own: the bodies of actors share their groups, but move."""
        group = "solid" if role == "one_way" else role
        for body in self._world.query(pen.view.area(self._tile * self.zoom), groups=group):
            is_wanted = isinstance(body.owner, Layer | LevelObject) and not self._is_shown(
                body.owner
            )
            if is_wanted and body.one_way == (role == "one_way"):
                if isinstance(body.shape, Tiles):
                    yield from (piece.shape for piece in pieces_in_view(body.shape, pen.view))
                else:
                    yield body.shape

    def _draw_ground(self, pen: Pen) -> None:
        """Grass grows on whatever has air above it, so tiles and polygons join without a seam."""
        pen.surface.fill(_CLEAR)
        for shape in self._shapes(pen, "solid"):
            pen.shape(_PEBBLE, shape)
        ground = buried = pygame.mask.from_surface(pen.surface)
        for depth, color in _MASONRY if self._is_from_above else _STRATA:
            buried = buried.overlap_mask(ground, (0, round(depth * self._tile * self.zoom)))
            buried.to_surface(pen.surface, setcolor=color, unsetcolor=None)
        if not self._is_from_above:
            self._draw_pebbles(pen, buried)

    def _draw_pebbles(self, pen: Pen, deep: pygame.mask.Mask) -> None:
        chance, tile = random.Random(str(pen.view.offset)), self._tile * self.zoom
        w, h = deep.get_size()
        for _ in range(round(_PATCH**2 / max(tile, 16) ** 2 / 3)):
            size = round(tile * chance.uniform(0.15, 0.3)), round(tile * 0.12)
            pebble = pygame.Rect((chance.randrange(w), h - chance.randrange(_PATCH)), size)
            corners = pebble.topleft, pebble.bottomright
            if pebble.right < w and pebble.bottom < h and all(map(deep.get_at, corners)):
                pygame.draw.rect(pen.surface, _PEBBLE, pebble, border_radius=size[1] // 2)

    def _draw_ledge(self, pen: Pen, shape: Shape) -> None:
        if not isinstance(shape, Box):
            pen.shape(_WOOD, shape)
            return
        (x, y, w, _), depth = shape, 0.3 * self._tile
        pen.box(_WOOD, x, y, w, depth)
        pen.box(_LIGHT_WOOD, x, y, w, depth / 4)
        pen.box(_DARK_WOOD, x, y + 0.75 * depth, w, depth / 4)

    def _draw_ladder(self, pen: Pen, shape: Shape) -> None:
        left, top, right, bottom = extent(shape)
        rail, area = 0.11 * self._tile, pen.view.area()
        for x, w in _parts(left, right, self._tile, area.x, area.w):
            for y, h in _parts(top, bottom, self._tile / 3, area.y, area.h):
                pen.box(_WOOD, x + 0.15 * w, y + 0.3 * h, 0.7 * w, rail)
            for rail_x in x + 0.15 * w, x + 0.85 * w - rail:
                pen.box(_DARK_WOOD, rail_x, top, rail, bottom - top)

    def _draw_hazard(self, pen: Pen, shape: Shape) -> None:
        if not isinstance(shape, Box):
            pen.shape(_DANGER, shape)
            return
        (left, top, width, height), area = shape, pen.view.area()
        base = top + min(0.8 * height, 0.6 * self._tile)
        for x, w in _parts(left, left + width, self._tile / 2, area.x, area.w):
            pen.polygon(_STEEL, [(x, base), (x + w / 2, top), (x + w, base)])
            pen.polygon(_DARK_STEEL, [(x + w / 2, base), (x + w / 2, top), (x + w, base)])
        pen.box(_DANGER, left, base, width, top + height - base)


def _patch_starts(start: int, length: int) -> range:
    return range(start - start % _PATCH, start + length, _PATCH)


def _parts(
    low: float, high: float, wanted: float, view_start: float, view_length: float
) -> Iterator[tuple[float, float]]:
    """Cut a span into equal parts of about the wanted length. Yield those in view."""
    count = max(round((high - low) / wanted), 1)
    length = (high - low) / count or wanted
    first = max(math.floor((view_start - low) / length), 0)
    last = min(math.ceil((view_start + view_length - low) / length), count)
    return ((low + i * length, length) for i in range(first, last))
