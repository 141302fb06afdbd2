"""Debug drawing on a pygame surface."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from abut._scene import checks
from abut._world import World
from abut.draw._debug import Color, draw_debug
from abut.draw._view import Point

if TYPE_CHECKING:
    import pygame

    from abut.navigation import Navigator


def draw_pygame(
    world: World,
    surface: pygame.Surface,
    *,
    offset: Sequence[float] = (0, 0),
    zoom: float = 1,
    navigator: Navigator | None = None,
) -> None:
    """Outline a world's bodies and contacts on a pygame surface, over what is there.

    Args:
        world: What to draw.
        surface: What to draw on, such as the screen.
        offset: The world point at the surface's top left, or with `y_up`, its bottom left.
        zoom: Pixels per world unit.
        navigator: Also draw its map: where the body's centre can go, and its jumps.
    """
    draw_debug(world, _SurfaceCanvas(surface), offset=offset, zoom=zoom, navigator=navigator)


class _SurfaceCanvas:
    def __init__(self, surface: pygame.Surface) -> None:
        import pygame

        if not isinstance(surface, pygame.Surface):
            raise TypeError(f"surface must be a pygame.Surface, not {checks.show(surface)}")
        self.size = surface.get_size()
        self._surface = surface
        self._lines = pygame.draw.lines

    def polyline(self, points: list[Point], color: Color) -> None:
        self._lines(self._surface, color, False, points)
