"""The part of a world that a screen shows."""

from __future__ import annotations

from collections.abc import Iterable

from abut._core.consts import LIMIT
from abut._shapes import Box

Point = tuple[float, float]


class View:
    """Turns world coordinates into pixels, which run right and down from the top left.

    `offset` is the corner of the view with the smallest world coordinates.
    """

    def __init__(self, size: Point, offset: Point, zoom: float, y_up: bool = False) -> None:
        self.size = size
        self.offset = offset
        self.zoom = zoom
        self.y_up = y_up

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        (left, low), zoom, height = self.offset, self.zoom, self.size[1]
        if self.y_up:
            return [((x - left) * zoom, height - (y - low) * zoom) for x, y in points]
        return [((x - left) * zoom, (y - low) * zoom) for x, y in points]

    def area(self, margin: float = 0.0) -> Box:
        """What is shown, and `margin` pixels around it, as far as a world reaches."""
        x, y = (max(start - margin / self.zoom, -LIMIT) for start in self.offset)
        w, h = (min((side + 2 * margin) / self.zoom, LIMIT) for side in self.size)
        return Box(x, y, w, h)
