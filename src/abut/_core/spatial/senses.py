"""Questions that take many searches: a batch of rays, and the nearest bodies."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from abut._core import consts
from abut._core.spatial.queries import Queries
from abut._core.spatial.ray_grid import RayGrid
from abut._core.storage import pair_key, sorting

if TYPE_CHECKING:
    from abut._core.storage.memory import Longs, Reals


def cast_rays(
    queries: Queries, grid: RayGrid | None, count: int, sign: float, rays: Reals, ids: Longs
) -> None:
    """In place: `rays` is all the starts and then the ends, and becomes the normals and the times.

    The id that a ray ignores becomes the one that it hit.
    """
    has_grid = grid is not None and _build(queries, grid, count, sign, rays)
    for ray in range(count):
        at = 2 * ray
        x = rays[at] + 0.0
        y = sign * rays[at + 1] + 0.0
        dx = rays[2 * count + at] - x + 0.0
        dy = sign * (rays[2 * count + at + 1] - rays[at + 1]) + 0.0
        queries.ignore = queries.bodies.find(ids[ray]) if ids[ray] >= 0 else consts.NONE
        if has_grid:
            slot, time, nx, ny = _first_hit(queries, grid, x, y, dx, dy)
        else:
            slot, time, nx, ny = _first_hit(queries, None, x, y, dx, dy)
        rays[2 * count + ray] = time + 0.0
        rays[at] = nx + 0.0
        rays[at + 1] = sign * ny + 0.0
        ids[ray] = consts.NONE if slot == consts.NONE else queries.bodies.id[slot]


def _first_hit(
    queries: Queries, grid: RayGrid | None, x: float, y: float, dx: float, dy: float
) -> tuple[int, float, float, float]:
    """The slot, the time and the normal."""
    if grid is not None and grid.is_all_boxes:
        time = grid.cast_at_boxes(queries, x, y, dx, dy)
        if time == 1.0:
            return consts.NONE, 1.0, 0.0, 0.0
        if time >= 0.0:
            nx = math.copysign(1.0 - grid.is_upright, -dx)
            return grid.struck, time, nx, math.copysign(1.0 * grid.is_upright, -dy)
    queries.place(consts.BOX, 0, x, y, x, y)
    if grid is None:
        queries.cast(dx, dy, True)
    else:
        grid.cast(queries, x, y, dx, dy)
    if not queries.hits.count:
        return consts.NONE, 1.0, 0.0, 0.0
    slot = pair_key.second(queries.hits.key[0])
    return slot, queries.hits.time[0], queries.hits.nx[0], queries.hits.ny[0]


def _build(queries: Queries, grid: RayGrid, count: int, sign: float, rays: Reals) -> bool:
    left = top = consts.FOREVER
    right = bottom = -consts.FOREVER
    for end in range(2 * count):
        left = min(left, rays[2 * end])
        right = max(right, rays[2 * end])
        top = min(top, sign * rays[2 * end + 1])
        bottom = max(bottom, sign * rays[2 * end + 1])
    return grid.build(queries, left, top, right, bottom, count)


def invert(queries: Queries) -> None:
    """Replace `slots` by the other bodies in play, of the groups that were asked for."""
    inside = queries.index.found
    sorting.copy(queries.slots, inside)
    queries.slots.count = passed = 0
    for slot in range(queries.bodies.count):
        if passed < inside.count and inside.at[passed] == slot:
            passed += 1
        elif queries.bodies.has(slot, consts.PRESENT):
            if queries.index.wants(queries.bodies.group[slot], queries.groups, consts.NONE):
                queries.slots.push(slot)


def nearest(queries: Queries, x: float, y: float, count: int, within: float) -> list[int]:
    """The slots of the bodies nearest to a point, from a square that doubles as needed."""
    limit = min(within, 1e4 * consts.LIMIT)  # beyond every body
    reach = 16.0
    while True:
        reach = min(reach, limit)
        list_near(queries, x, y, reach)
        found = []
        for i in range(queries.slots.count):
            distance = _distance(queries, queries.slots.at[i], x, y)
            if distance <= reach + consts.EPS:
                found.append((distance, queries.slots.at[i]))
        if len(found) >= count or reach == limit:
            found.sort()
            return [slot for _, slot in found[:count]]
        reach *= 2.0


def list_near(queries: Queries, x: float, y: float, reach: float) -> None:
    """List in `slots` the bodies that may be in a square, and have `theirs` collect from it."""
    pad = reach + consts.MARGIN
    queries.place(consts.BOX, 0, x - pad, y - pad, x + pad, y + pad)
    queries.theirs.region.set(x - pad, y - pad, x + pad, y + pad, 0.0, 0.0)
    queries.list_candidates()


def _distance(queries: Queries, slot: int, x: float, y: float) -> float:
    """To the part of a body that is in the region: 0 from inside it."""
    queries.theirs.count = 0
    queries.theirs.collect(slot)
    queries.sweep.me.become(x, y, x, y, 1.0)  # only for a circle is the gap the true distance
    least = consts.FOREVER
    for proxy in range(queries.theirs.count):
        if queries.counts(proxy):
            queries.theirs.load(proxy, queries.sweep.pair.b, 0.0)
            least = min(least, queries.sweep.pair.distance() + 1.0)
    return least if least > consts.EPS else 0.0
