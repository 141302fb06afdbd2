# cython: nonecheck=True, boundscheck=True
"""Putting a user's question to the core."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, Flag
from typing import Any

from abut import _shapes
from abut._body import Body
from abut._core import consts, unlocked
from abut._core.geometry.proxies import Proxies
from abut._core.geometry.proxy import Proxy
from abut._core.geometry.records import Hits
from abut._core.spatial import senses
from abut._core.spatial.queries import Queries
from abut._core.spatial.ray_grid import RayGrid
from abut._core.storage import memory
from abut._scene import arrays, checks, outline_parts, results
from abut._scene.scene import Handle, Scene
from abut._shapes import Box, Capsule, Circle, Polygon
from abut._tiles import Tiles


def overlapping(
    scene: Scene, shape: Any, depth: float, groups: Any, ignore: Any, solid_to: Any
) -> list[Body]:
    numbers = _group_numbers(scene, groups)
    ignore = listed(ignore)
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
    ignore = listed(ignore)
    scene.enter()
    shapes_before = scene.engine.shapes.count
    try:
        _ask(scene, shape)
        if _filter(scene, numbers, ignore, solid_to):
            noise = consts.PARALLEL * (abs(dx) + abs(dy))  # as from a cosine: no move into a wall
            dx, dy = dx if abs(dx) > noise else 0.0, dy if abs(dy) > noise else 0.0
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
    ignore = listed(ignore)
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


def trace_many(scene: Scene, rays: Any, ids: Any, groups: Any) -> None:
    """Answer in the two arrays, as `senses.cast_rays` does."""
    numbers = _group_numbers(scene, groups)
    queries: Queries = scene.engine.queries
    scene.enter()
    try:
        queries.ask(consts.BOX, 0, 0.0, 0.0, 0.0, 0.0)
        if not _filter(scene, numbers, None, None):
            queries.groups.push(consts.NONE)  # which no body is in
        rows = memory.reals_in(rays)
        # Giving up the GIL can mean waiting milliseconds to get it back.
        if len(ids) > 64:
            unlocked.cast_rays(
                queries, RayGrid(queries), len(ids), scene.fields.sign, rows, memory.longs_in(ids)
            )
        else:
            senses.cast_rays(queries, None, len(ids), scene.fields.sign, rows, memory.longs_in(ids))
    finally:
        scene.leave()


def overlapping_ids(scene: Scene, shape: Any, groups: Any, outside: bool) -> Any:
    numbers = _group_numbers(scene, groups)
    queries: Queries = scene.engine.queries
    arrays.numpy()
    scene.enter()
    shapes_before = scene.engine.shapes.count
    try:
        _ask(scene, shape)
        if _filter(scene, numbers, None, None):
            queries.overlap(consts.EPS)
            if outside:
                senses.invert(queries)
        found = arrays.empty(queries.slots.count, "int64")
        ids = memory.longs_in(found)
        for i in range(queries.slots.count):
            ids[i] = scene.bodies.id[queries.slots.at[i]]
        return found
    finally:
        _finish(scene, shapes_before)


def nearest(
    scene: Scene, point: Any, count: Any, within: Any, groups: Any, ignore: Any, solid_to: Any
) -> list[Body]:
    x, y = checks.point("point", point)
    most = int(checks.size("count", checks.integer("count", count)))
    limit = reach_of(within)
    numbers = _group_numbers(scene, groups)
    ignore = listed(ignore)
    scene.enter()
    try:
        scene.engine.queries.ask(consts.BOX, 0, 0.0, 0.0, 0.0, 0.0)
        if not _filter(scene, numbers, ignore, solid_to):
            return []
        slots = senses.nearest(scene.engine.queries, x, scene.fields.flip(y), most, limit)
        return [scene.body_at(slot) for slot in slots]
    finally:
        scene.leave()


def any_overlap(scene: Scene, shape: Any, groups: Any, ignore: Any, solid_to: Any) -> bool:
    return len(overlapping(scene, shape, consts.EPS, groups, ignore, solid_to)) > 0


def pieces_near(
    scene: Scene, x: float, y: float, reach: float, groups: Any, ignore: Any, solid_to: Any
) -> list[Any]:
    """The pieces in a square around a point. Only with `solid_to` is any marked one-way."""
    numbers = _group_numbers(scene, groups)
    ignore = listed(ignore)
    queries: Queries = scene.engine.queries
    scene.enter()
    try:
        queries.ask(consts.BOX, 0, 0.0, 0.0, 0.0, 0.0)
        queries.theirs.count = 0
        if _filter(scene, numbers, ignore, solid_to):
            senses.list_near(queries, x, scene.fields.flip(y), reach)
            for i in range(queries.slots.count):
                queries.theirs.collect(queries.slots.at[i])
        return pieces_in(queries.theirs, queries.sweep.me, solid_to is not None)
    finally:
        scene.leave()


def pieces_of_shape(scene: Scene, shape: Any) -> list[Any]:
    queries: Queries = scene.engine.queries
    scene.enter()
    shapes_before = scene.engine.shapes.count
    try:
        _ask(scene, shape)
        return pieces_of(queries, queries.probe, -consts.FOREVER, consts.FOREVER)
    finally:
        _finish(scene, shapes_before)


def pieces_of(queries: Queries, slot: int, top: float, bottom: float) -> list[Any]:
    """A body's pieces between two heights. Call with the world entered."""
    queries.theirs.region.set(-consts.FOREVER, top, consts.FOREVER, bottom, 0.0, 0.0)
    queries.theirs.count = 0
    queries.theirs.collect(slot)
    return pieces_in(queries.theirs, queries.sweep.me, True)


def pieces_in(proxies: Proxies, proxy: Proxy, heeds_one_way: bool) -> list[Any]:
    """For each, the fields of a `convex.Piece`."""
    pieces = []
    for i in range(proxies.count):
        proxies.load(i, proxy, 0.0)
        corners = tuple([proxy.corner(corner) for corner in range(proxy.count)])
        one_way: Any = ()
        if heeds_one_way and proxies.one_way[i] != 0:
            one_way = proxies.upward(i)
        pieces.append((corners, proxy.radius, one_way, proxies.row[i]))
    return pieces


def reach_of(within: Any) -> float:
    return checks.in_range("within", checks.real("within", within), 0.0, consts.INFINITY)


def listed(several: Any) -> Any:
    """A list, if a filter holds several. That runs the user's code, so it comes before `enter`."""
    if several is None or isinstance(several, (Handle, str, Enum)):
        return several
    return list(several) if isinstance(several, Iterable) else several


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
    return [scene.groups.look_up("groups", group) for group in each_group(groups)]


def each_group(groups: Any) -> list[Any]:
    if isinstance(groups, Flag):  # several may be joined in one value
        return [member for member in type(groups) if member.value and member in groups]
    one = type(groups) is str or isinstance(groups, str | Enum) or not isinstance(groups, Iterable)
    return [groups] if one else list(groups)


def checked_points(name: str, values: Any) -> Any:
    """Rows of `(x, y)`, in a new flat array."""
    given = arrays.reals(name, values)
    if given.shape[1:] != (2,) and given.shape != (0,):
        raise ValueError(f"{name} must have the shape (n, 2), not {given.shape}")
    flat = given.flatten()
    if len(flat):
        checks.number(name, flat.min())
        checks.number(name, flat.max())
    return flat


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
    if type(ignore) is list:
        for body in ignore:
            queries.ignored.push(scene.ignored_slot(body))
        queries.sorter.sort(queries.ignored)
    elif ignore is not None:
        queries.ignore = scene.ignored_slot(ignore)
    if solid_to is not None:
        queries.solid_to = scene.slot_of("solid_to", solid_to)
    if groups is None:
        return True
    for group in groups:
        queries.groups.push(group)
    return len(groups) > 0


def _ask_about(scene: Scene, shape: Circle | Capsule | Polygon | Tiles) -> None:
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
