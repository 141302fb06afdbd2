"""The questions that are answered from the pieces of the bodies nearby, in plain Python."""

from __future__ import annotations

from typing import Any

from abut import _shapes
from abut._core import consts
from abut._scene import checks, free_space, query_calls, sight
from abut._scene.convex import Piece, Point, gradient_of
from abut._shapes import Shape
from abut._tiles import Tiles


def visible(world: Any, point: Any, radius: Any, filters: tuple[Any, Any, Any]) -> list[Point]:
    x, y = checks.point("point", point)
    reach = checks.in_range("radius", checks.positive("radius", radius), consts.EPS, consts.LIMIT)
    filters = query_calls.listed(filters[0]), query_calls.listed(filters[1]), filters[2]
    if not _is_free(world, _shapes.placed_box(x, y, 0.0, 0.0), 0.0, 0.0, filters):
        return []
    sign = -1.0 if world.y_up else 1.0
    pieces = _pieces_near(world, x, y, reach, filters)
    steepest = 0.0 if filters[2] is None else gradient_of(filters[2].max_slope)
    return [(x, sign * y + 0.0) for x, y in sight.visible((x, sign * y), reach, pieces, steepest)]


def free_spot(
    world: Any, shape: Shape | Tiles, within: Any, filters: tuple[Any, Any, Any]
) -> Point | None:
    limit = query_calls.reach_of(within)
    filters = query_calls.listed(filters[0]), query_calls.listed(filters[1]), filters[2]
    left, low, right, high = _extent(shape)
    x, y = 0.5 * (left + right), 0.5 * (low + high)
    if _is_free(world, shape, 0.0, 0.0, filters):
        return x, y
    mine = [Piece(*each) for each in query_calls.pieces_of_shape(world._own_scene(), shape)]
    sign = -1.0 if world.y_up else 1.0
    size = max(right - left, high - low, 1.0)
    reach = 0.0
    while reach < limit:
        reach = min(max(2.0 * reach, size), limit)
        theirs = _pieces_near(world, x, y, reach + size, filters)
        for dx, dy in free_space.shifts_to_try(mine, theirs, reach):
            if _is_free(world, shape, dx, sign * dy, filters):
                return x + dx, y + sign * dy
    return None


def _extent(shape: Shape | Tiles) -> tuple[float, float, float, float]:
    if isinstance(shape, Tiles):
        (x, y), (w, h) = shape.origin, shape.size
        return x, y, x + shape.columns * w, y + shape.rows * h
    return _shapes.extent(shape)


def _is_free(world: Any, shape: Any, dx: float, dy: float, filters: tuple[Any, Any, Any]) -> bool:
    if isinstance(shape, Tiles):
        there = shape.copy()
        there._origin = there._origin[0] + dx, there._origin[1] + dy
    else:
        there = _shapes.moved(shape, dx, dy)  # type: ignore[assignment]
    return not query_calls.any_overlap(world._own_scene(), there, *filters)


def _pieces_near(
    world: Any, x: float, y: float, reach: float, filters: tuple[Any, Any, Any]
) -> list[Piece]:
    found = query_calls.pieces_near(world._own_scene(), x, y, reach, *filters)
    return [Piece(*each) for each in found]
