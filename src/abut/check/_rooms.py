"""The rooms that a hero can walk between, placed around the one that it starts in."""

from __future__ import annotations

from typing import NamedTuple

from abut.check._hero import Point
from abut.levels import Level

Bounds = tuple[float, float, float, float]


class Room(NamedTuple):
    level: Level
    offset: Point

    @property
    def bounds(self) -> Bounds:
        (left, top, right, bottom), (x, y) = self.level.bounds, self.offset
        return left + x, top + y, right + x, bottom + y

    def holds(self, point: Point) -> bool:
        left, top, right, bottom = self.bounds
        return left <= point[0] <= right and top <= point[1] <= bottom


def rooms_around(start: Level) -> list[Room]:
    """`start` in its own coordinates, then all that its neighbours lead to."""
    levels = [start]
    for level in levels:
        levels += (other for other in level.neighbours if other not in levels)
    x, y = start.origin
    return [Room(level, (level.origin[0] - x, level.origin[1] - y)) for level in levels]
