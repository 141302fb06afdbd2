"""Cutting a simple polygon into convex parts."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

Point = tuple[float, float]


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive where a, b, c turn clockwise on screen."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def find_crossing(points: list[Point]) -> Point | None:
    """The start of an edge that meets another, other than at the corner that they share."""
    count = len(points)
    for i, point in enumerate(points):
        before, after = points[i - 1], points[(i + 1) % count]
        if turn(before, point, after) == 0 and (before < point) == (after < point):
            return point  # the outline doubles back on itself
    edges = sorted((min(points[i - 1], p), max(points[i - 1], p), i) for i, p in enumerate(points))
    open_edges: list[tuple[Point, Point, int]] = []
    for start, end, i in edges:
        open_edges = [edge for edge in open_edges if edge[1][0] >= start[0]]
        for other_start, other_end, j in open_edges:
            if 1 < abs(i - j) < count - 1 and _meet(start, end, other_start, other_end):
                return points[i - 1]
        open_edges.append((start, end, i))
    return None


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """For segments whose spans in x overlap."""
    if max(a[1], b[1]) < min(c[1], d[1]) or max(c[1], d[1]) < min(a[1], b[1]):
        return False
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def convex_parts(points: list[Point]) -> list[list[Point]]:
    """The parts of a polygon that does not cross itself, each clockwise on screen."""
    if len(points) == 2:
        return [points]
    count = len(points)
    ring = [p for i, p in enumerate(points) if turn(points[i - 1], p, points[(i + 1) % count])]
    if len(ring) < 3:
        return [[min(points), max(points)]]
    first = ring.index(min(ring))  # the lowest corner is always convex
    if turn(ring[first - 1], ring[first], ring[(first + 1) % len(ring)]) < 0:
        ring.reverse()
    if all(turn(ring[i - 2], ring[i - 1], ring[i]) > 0 for i in range(len(ring))):
        return [ring]
    return _join_triangles(_clip_ears(ring))


def _clip_ears(ring: list[Point]) -> list[list[Point]]:
    dents = sorted(
        ring[i - 1] for i in range(len(ring)) if turn(ring[i - 2], ring[i - 1], ring[i]) < 0
    )
    after = dict(zip(ring, ring[1:] + ring[:1], strict=True))
    before = {later: point for point, later in after.items()}
    triangles = []
    point = ring[0]
    misses = 0
    while len(after) > 2:
        a, c = before[point], after[point]
        area = turn(a, point, c)
        # Only rounding can leave a whole lap with no ear, and then any corner will do.
        if area == 0 or misses > len(after) or (area > 0 and _is_ear(a, point, c, dents)):
            if area > 0:
                triangles.append([a, point, c])
            after[a], before[c] = c, a
            del after[point]
            _forget_dent(dents, point)
            point, misses = after[c], 0  # skipping one keeps the triangles small
        else:
            point, misses = c, misses + 1
    return triangles


def _forget_dent(dents: list[Point], point: Point) -> None:
    place = bisect_left(dents, point)
    if place < len(dents) and dents[place] == point:
        del dents[place]


def _is_ear(a: Point, b: Point, c: Point, dents: list[Point]) -> bool:
    low, high = min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
    for p in dents[bisect_left(dents, min(a, b, c)) : bisect_right(dents, max(a, b, c))]:
        inside = low <= p[1] <= high and min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0
        if inside and p not in (a, b, c):
            return False
    return True


def _join_triangles(triangles: list[list[Point]]) -> list[list[Point]]:
    """Remove each cut whose two sides make a convex part together."""
    owner = {(part[i - 1], part[i]): part for part in triangles for i in range(3)}
    for a, b in list(owner):
        if (a, b) not in owner or (b, a) not in owner:
            continue
        part, other = owner[a, b], owner[b, a]
        left, right = _starting_at(part, b), _starting_at(other, a)
        if turn(left[-2], a, right[1]) > 0 and turn(right[-2], b, left[1]) > 0:
            part[:] = left + right[1:-1]
            other.clear()
            del owner[a, b], owner[b, a]
            for i in range(len(right) - 1):
                owner[right[i], right[i + 1]] = part
    return [part for part in triangles if part]


def _starting_at(part: list[Point], point: Point) -> list[Point]:
    start = part.index(point)
    return part[start:] + part[:start]
