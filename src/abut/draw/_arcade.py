"""Debug drawing in an arcade window."""

from __future__ import annotations

import importlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from abut._world import World
from abut.draw._debug import Color, draw_debug
from abut.draw._view import Point

if TYPE_CHECKING:
    from abut.navigation import Navigator


def draw_arcade(
    world: World,
    *,
    offset: Sequence[float] = (0, 0),
    zoom: float = 1,
    navigator: Navigator | None = None,
) -> None:
    """Outline a world's bodies and contacts in the arcade window. Call it last in `on_draw`.

    It draws on the whole window, whichever camera is in use. To line up with a `Camera2D`, pass
    `offset=camera.bottom_left, zoom=camera.zoom`.

    Args:
        world: What to draw.
        offset: The world point at the window's bottom left, or without `y_up`, its top left.
        zoom: Pixels per world unit.
        navigator: Also draw its map: where the body's centre can go, and its jumps.
    """
    arcade = importlib.import_module("arcade")  # by name, as type checkers may not have it
    window = arcade.get_window()
    canvas = _Batches(window.get_size())
    draw_debug(world, canvas, offset=offset, zoom=zoom, navigator=navigator)
    with window.default_camera.activate():
        for color, ends in canvas.ends.items():
            arcade.draw_lines(ends, color)


class _Batches:
    """Gathers the ends of the lines by colour, since each call to arcade is slow."""

    def __init__(self, size: Point) -> None:
        self.size = size
        self.ends: dict[Color, list[Point]] = defaultdict(list)

    def polyline(self, points: list[Point], color: Color) -> None:
        # OpenGL's y runs up, and the middle of a pixel is at a half.
        flipped = [(x + 0.5, self.size[1] - y - 0.5) for x, y in points]
        self.ends[color] += (end for segment in pairwise(flipped) for end in segment)
