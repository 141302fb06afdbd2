"""What is behind a level: clouds and far hills that drift by slowly, or a floor."""

from __future__ import annotations

import math

import pygame

from abut.cli._screen.pen import Pen

_SKY, _CLOUD = "#9bdcf5", "#e9f8ff"
_FLOOR = "#d9d2b6", "#d1c9aa"
# Colour, the share of the camera's speed, then the level, height and length of the waves.
_RIDGES = (("#8ccbe8", 0.12, 0.52, 0.09, 0.17), ("#7fc4c9", 0.3, 0.7, 0.06, 0.11))
# The place and size of each cloud, and how often they all repeat.
_CLOUDS, _CLOUD_SPAN = ((0.5, 0.24, 0.05), (1.25, 0.17, 0.035), (1.9, 0.32, 0.045)), 2.4


def draw_sky(surface: pygame.Surface, camera_x: float) -> None:
    """`camera_x` is in pixels. Every other length is a share of the surface's height."""
    w, h = surface.get_size()
    surface.fill(_SKY)
    for x, y, size in _CLOUDS:
        first = ((x - 0.06 * camera_x / h) % _CLOUD_SPAN - 0.3) * h
        for left in range(round(first), w, round(_CLOUD_SPAN * h)):
            _draw_cloud(surface, left, round(y * h), round(size * h))
    for color, speed, level, height, length in _RIDGES:
        shift = round(speed * camera_x)
        crest = [
            (x - shift, h * (level + height * _wave(x / h / length)))
            for x in range(shift - shift % 12, shift + w + 12, 12)
        ]
        pygame.draw.polygon(surface, color, [*crest, (w, h), (0, h)])


def draw_floor(pen: Pen, area: tuple[float, float, float, float], tile: float) -> None:
    """Squares, by which the hero is seen to move. `area` is the left, top, right and bottom."""
    seen = pen.view.area()
    left, top = max(area[0], seen.x), max(area[1], seen.y)
    right, bottom = min(area[2], seen.x + seen.w), min(area[3], seen.y + seen.h)
    for row in range(math.floor(top / tile), math.ceil(bottom / tile)):
        for column in range(math.floor(left / tile), math.ceil(right / tile)):
            pen.box(_FLOOR[(row + column) % 2], column * tile, row * tile, tile, tile)


def _wave(along: float) -> float:
    return math.sin(along) + 0.5 * math.sin(0.43 * along + 1)


def _draw_cloud(surface: pygame.Surface, x: int, y: int, size: int) -> None:
    pygame.draw.rect(surface, _CLOUD, (x, y, 5 * size, size), border_radius=size)
    pygame.draw.circle(surface, _CLOUD, (x + 2 * size, y - 1), size)
    pygame.draw.circle(surface, _CLOUD, (x + 3.3 * size, y + 0.15 * size), 0.7 * size)
