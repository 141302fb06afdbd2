"""Convex pieces in plain Python, with y growing downward: hulls and Minkowski sums."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from abut._core import consts

Point = tuple[float, float]


class Piece(NamedTuple):
    """A convex core, whose corners run clockwise on screen, grown by a radius."""

    corners: tuple[Point, ...]
    radius: float
    one_way: Point | tuple[()]  # the way that its blocking side faces, if it has only one
    row: int  # of its tile, or NONE


def gradient_of(degrees: float) -> float:
    """Rounded, since `tan` differs between platforms."""
    return round(math.tan(math.radians(degrees)), 9) + consts.EPS


def is_floor(a: Point, b: Point, up: Point, max_gradient: float) -> bool:
    """For a side, on a clockwise way round."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return abs(dx * up[0] + dy * up[1]) <= max_gradient * (dy * up[0] - dx * up[1])


def edges_of(corners: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(corners, (*corners[1:], *corners[:1]), strict=True)


@cache
def compass(count: int) -> tuple[Point, ...]:
    """Evenly spread unit vectors, 4 times a power of two. Halving is alike on every platform."""
    if count == 4:
        return (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)
    points = []
    for a, b in edges_of(compass(count // 2)):
        x, y = a[0] + b[0], a[1] + b[1]
        length = math.sqrt(x * x + y * y)
        points += [a, (x / length, y / length)]
    return tuple(points)


def hull(points: Iterable[Point]) -> list[Point]:
    """Andrew's monotone chain. The corners run clockwise on screen."""
    ordered = sorted(set(points))
    return _chain(ordered)[:-1] + _chain(ordered[::-1])[:-1] or ordered


def _chain(points: list[Point]) -> list[Point]:
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            left, right = (bx - ax) * (y - by), (by - ay) * (x - bx)
            if left - right > 1e-9 * (abs(left) + abs(right)):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def difference(fixed: Sequence[Point], moved: Sequence[Point]) -> list[Point]:
    """The shifts that make `moved` meet `fixed`: their Minkowski difference."""
    return hull((x - dx, y - dy) for x, y in fixed for dx, dy in moved)
