"""The Minkowski difference of two convex cores, by merging their edges in order of angle."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.proxy import Proxy


def subtract(fixed: Proxy, moved: Proxy, result: Proxy) -> None:
    """The places of the first corner of `moved` at which the two cores meet."""
    x, y = moved.corner(0)
    if not result.start_vertices(fixed.count + moved.count, 0.0, 0.0):
        return
    start = _first_edge(fixed, 1.0)
    moved_start = _first_edge(moved, -1.0)
    i = j = count = 0
    while i < fixed.count or j < moved.count:
        edge = (start + i) % fixed.count
        moved_edge = (moved_start + j) % moved.count
        order = _order(fixed, edge, 1.0) if i < fixed.count else consts.FOREVER
        moved_order = _order(moved, moved_edge, -1.0) if j < moved.count else consts.FOREVER
        nx, ny = fixed.normal(edge)
        if moved_order < order:
            nx, ny = moved.normal(moved_edge)
            nx = 0.0 - nx
            ny = 0.0 - ny
        corner_x, corner_y = fixed.corner(edge)
        moved_x, moved_y = moved.corner(moved_edge)
        result.put(count, corner_x - (moved_x - x), corner_y - (moved_y - y), nx, ny)
        count += 1
        i += 1 if order <= moved_order else 0
        j += 1 if moved_order <= order else 0
    result.start_vertices(count, 0.0, 0.0)


def _first_edge(proxy: Proxy, sign: float) -> int:
    first = 0
    for edge in range(1, proxy.count):
        if _order(proxy, edge, sign) < _order(proxy, first, sign):
            first = edge
    return first


def _order(proxy: Proxy, edge: int, sign: float) -> float:
    """A number that rises with the angle of an edge's normal, from -1 to 3."""
    nx, ny = proxy.normal(edge)
    share = sign * ny / (abs(nx) + abs(ny))
    return share if sign * nx >= 0.0 else 2.0 - share
