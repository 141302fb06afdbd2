"""A hash of what a level means to a hero."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator

from abut._shapes import Capsule, Circle, Polygon, Shape
from abut._tiles import Tiles
from abut.levels import Level


def fingerprint(level: Level) -> str:
    """Changes with the colliders, spawn and bounds, but not with art or the way it was saved."""
    digest = hashlib.sha256()
    for line in _lines(level):
        digest.update(line.encode() + b"\n")
    return digest.hexdigest()


def _lines(level: Level) -> Iterator[str]:
    yield _numbers((*level.bounds, *(level.spawn or ())))
    for collider in level.colliders:
        if collider._is_hatch:  # it follows from the others
            continue
        yield collider.role
        if isinstance(collider.shape, Tiles):
            yield from _tile_lines(collider.shape)
        else:
            yield _outline(collider.shape)


def _tile_lines(tiles: Tiles) -> Iterator[str]:
    yield _numbers((*tiles.origin, *tiles.size))
    numbers: dict[str | int, str] = {}  # by first appearance, since the letters are arbitrary
    for row in range(tiles.rows):
        values = tiles._row_values(row)
        for value in dict.fromkeys(values):
            if value not in numbers:
                numbers[value] = str(len(numbers))
                yield ";".join(map(_outline, tiles._shapes_of(value, False)))
        yield ",".join([numbers[value] for value in values])


def _outline(shape: Shape) -> str:
    if isinstance(shape, Circle):
        return _numbers((shape.cx, shape.cy, shape.radius))
    if isinstance(shape, Capsule):
        return _numbers((*shape.start, *shape.end, shape.radius))
    if isinstance(shape, Polygon):
        return ",".join(map(_numbers, shape.points))
    return _numbers(shape)


def _numbers(values: Iterable[float]) -> str:
    return " ".join(repr(value + 0.0) for value in values)
