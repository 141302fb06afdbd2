"""Filled shapes on a pygame surface, given in world coordinates."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from abut._shapes import Box, Shape
from abut.draw._lines import corners
from abut.draw._view import Point, View

# pygame fills a polygon row by row, however far off the screen it reaches.
_REACH = 30_000


class Pen:
    def __init__(self, surface: pygame.Surface, view: View) -> None:
        self.surface = surface
        self.view = view

    def box(
        self,
        color: str | tuple[int, int, int],
        x: float,
        y: float,
        w: float,
        h: float,
        radius: float = 0,
    ) -> None:
        (left, top), (right, bottom) = self._pixels([(x, y), (x + w, y + h)])
        rect = left, top, max(right - left, 1), max(bottom - top, 1)
        pygame.draw.rect(self.surface, color, rect, border_radius=self._length(radius))

    def polygon(self, color: str, points: Iterable[Point]) -> None:
        pygame.draw.polygon(self.surface, color, self._pixels(points))

    def line(self, color: str, points: Iterable[Point], width: float) -> None:
        pygame.draw.lines(
            self.surface, color, False, self._pixels(points), self._length(width) or 1
        )

    def disc(self, color: str, x: float, y: float, radius: float) -> None:
        self.oval(color, x, y, radius, radius)

    def dots(self, color: str, centers: NDArray[np.float64], radius: float) -> None:
        """Thousands of small discs."""
        pixels = max(self._length(radius), 2)
        places = (centers - self.view.offset) * self.view.zoom - pixels
        dot = _dot(color, pixels)
        self.surface.blits([(dot, place) for place in places.tolist()], doreturn=False)

    def oval(self, color: str, x: float, y: float, rx: float, ry: float) -> None:
        [center] = self._pixels([(x, y)])
        rect = pygame.Rect(0, 0, self._length(2 * rx) or 1, self._length(2 * ry) or 1)
        rect.center = center
        pygame.draw.ellipse(self.surface, color, rect)

    def shape(self, color: str, shape: Shape) -> None:
        if isinstance(shape, Box):
            self.box(color, shape.x, shape.y, shape.w, shape.h)
        elif len(points := corners(shape, self.view.zoom)) > 2:
            self.polygon(color, points)
        else:
            self.line(color, points, 4 / self.view.zoom)

    def _pixels(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        return [(_pixel(x), _pixel(y)) for x, y in self.view.pixels(points)]

    def _length(self, length: float) -> int:
        return _pixel(length * self.view.zoom)


def fitted_view(surface: pygame.Surface, width: float, height: float) -> View:
    """All of a scene of that size, in the middle of the surface."""
    w, h = surface.get_size()
    zoom = min(w / width, h / height)
    return View((w, h), ((width - w / zoom) / 2, (height - h / zoom) / 2), zoom)


@lru_cache(maxsize=8)
def _dot(color: str, radius: int) -> pygame.Surface:
    dot = pygame.Surface((2 * radius, 2 * radius))
    dot.set_colorkey("#000000")
    pygame.draw.circle(dot, color, (radius, radius), radius)
    return dot


def _pixel(value: float) -> int:
    return int(max(-_REACH, min(value + 0.5, _REACH)) // 1)
