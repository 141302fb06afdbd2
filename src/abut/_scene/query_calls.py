# cython: nonecheck=True, boundscheck=True
"""Putting a user's question to the core."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, Flag
from typing import Any

from abut import _shapes
from abut._body import Body
from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.spatial.queries import Queries
from abut._scene import checks, outline_parts, results
from abut._scene.scene import Handle, Scene
from abut._shapes import Box, Circle, Polygon
from abut._tiles import Tiles


def overlapping(
    scene: Scene, shape: Any, depth: float, groups: Any, ignore: Any, solid_to: Any
) -> list[Body]:
    numbers = _group_numbers(scene, groups)
    queries: Queries = scene.engine.queries
    scene.enter()
    shapes_before = scene.engine.shapes.count
    try:
        _ask(scene, shape)
        if _filter(scene, numbers, ignore, solid_to):
            queries.overlap(depth)
        return [scene.body_at(queries.slots.at[i]) for i in range(queries.slots.count)]
    finally:
        _finish(scene, shapes_before)


def cast(
    scene: Scene, shape: Any, dx: float, dy: float, groups: Any, ignore: Any, solid_to: Any
) -> Any:
    numbers = _group_numbers(scene, groups)
    scene.enter()
    shapes_before = scene.engine.shapes.count
    try:
        _ask(scene, shape)
        if _filter(scene, numbers, ignore, solid_to):
            scene.engine.queries.cast(dx, scene.fields.flip(dy), True)
        return _answer(scene, scene.engine.queries.hits, True)
    finally:
        _finish(scene, shapes_before)


def trace(
    scene: Scene, start: Any, end: Any, nearest: bool, groups: Any, ignore: Any, solid_to: Any
) -> Any:
    x, y = checks.point("start", start)
    end_x, end_y = checks.point("end", end)
    numbers = None if groups is None else _group_numbers(scene, groups)
    queries: Queries = scene.engine.queries
    scene.enter()
    try:
        sign = scene.fields.sign
        queries.ask(consts.BOX, 0, x, sign * y + 0.0, x, sign * y + 0.0)
        if _filter(scene, numbers, ignore, solid_to):
            queries.cast(end_x - x, sign * (end_y - y) + 0.0, nearest)
        return _answer(scene, queries.hits, nearest)
    finally:
        scene.leave()


def _answer(scene: Scene, hits: Hits, nearest: bool) -> Any:
    """The nearest `Hit` or None, or else a list of them all."""
    if nearest:
        return results.hit_at(scene, hits, 0, 0.0, 0.0, True) if hits.count else None
    return [results.hit_at(scene, hits, row, 0.0, 0.0, True) for row in range(hits.count)]


def _finish(scene: Scene, shapes_before: int) -> None:
    if scene.engine.shapes.count > shapes_before:
        scene.engine.shapes.truncate(shapes_before)
    scene.leave()


def _group_numbers(scene: Scene, groups: Any) -> list[int] | None:
    if groups is None:
        return None
    if isinstance(groups, Flag):  # several may be joined in one value
        groups = [member for member in type(groups) if member.value and member in groups]
    one = type(groups) is str or isinstance(groups, str | Enum) or not isinstance(groups, Iterable)
    return [scene.groups.look_up("groups", group) for group in ([groups] if one else groups)]


def _ask(scene: Scene, shape: Any) -> None:
    if isinstance(shape, Box):
        box: Box = shape
        top, bottom = scene.fields.span(box._y, box._y + box._h)
        scene.engine.queries.ask(consts.BOX, 0, box._x, top, box._x + box._w, bottom)
    else:
        _ask_about(scene, shape)


def _filter(scene: Scene, groups: list[int] | None, ignore: Any, solid_to: Any) -> bool:
    """False if nothing could pass."""
    queries: Queries = scene.engine.queries
    if ignore is not None:
        queries.ignore = ignored_slot(scene, ignore)
    if solid_to is not None:
        queries.solid_to = scene.slot_of("solid_to", solid_to)
    if groups is None:
        return True
    for group in groups:
        queries.groups.push(group)
    return len(groups) > 0


def _ask_about(scene: Scene, shape: Circle | Polygon | Tiles) -> None:
    if isinstance(shape, Circle):
        kind, row = consts.CIRCLE, 0
        x0, y0, x1, y1 = _shapes.extent(shape)
    else:
        outline = shape.copy() if isinstance(shape, Tiles) else shape
        row = outline_parts.install(scene.engine.shapes, outline)
        kind = scene.engine.shapes.kind[row]
        x0, y0, x1, y1 = outline_parts.extent(outline)
    top, bottom = scene.fields.span(y0, y1)
    scene.engine.queries.ask(kind, row, x0, top, x1, bottom)


def ignored_slot(scene: Scene, body: Any) -> int:
    """A removed body may be ignored too: a shooter can die before its last shot is fired."""
    if not isinstance(body, Handle):
        raise TypeError(f"ignore must be a Body, not {checks.show(body)}")
    handle: Handle = body
    if handle._scene is not scene:
        raise ValueError(f"ignore is a body of another world: body {handle._id}")
    return handle._slot
