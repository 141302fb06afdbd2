"""Convex decomposition by ear clipping and Hertel-Mehlhorn, after a Shamos-Hoey crossing test."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

Point = tuple[float, float]
# Its left end, its right end, and the point of the outline that it starts from.
_Edge = tuple[Point, Point, Point]


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive where a, b, c turn clockwise on screen."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def find_crossing(points: list[Point]) -> Point | None:
    """The start of an edge that meets another, other than at the corner that they share.

    A line sweeps from left to right, and keeps the edges that it cuts in order of height. Two edges
    are neighbours in that order before they cross, so only neighbours are compared.
    """
    corners = _as_integers(points)
    cut: list[_Edge] = []
    previous = None
    for corner, i in sorted(zip(corners, range(len(points)), strict=True)):
        ahead = (i + 1) % len(points)
        ends = (corners[i - 1], points[i - 1]), (corners[ahead], points[i])
        opened = [(corner, end, start) for end, start in ends if end > corner]
        if len(opened) == 2 and turn(corner, opened[0][1], opened[1][1]) < 0:
            opened.reverse()
        low, high = _through(corner, cut)
        if corner == previous or high - low + len(opened) > 2:  # not only its own two edges
            return points[i]
        previous = corner
        cut[low:high] = opened
        for place in (low, low + len(opened)):
            if 0 < place < len(cut) and _cross(cut[place - 1], cut[place]):
                return cut[place][2]
    return None


def _as_integers(points: list[Point]) -> list[Point]:
    """The points scaled up to whole numbers, with which rounding cannot upset the sweep's order."""
    ratios = [number.as_integer_ratio() for point in points for number in point]
    scale = max(divisor for _, divisor in ratios)
    numbers = [number * (scale // divisor) for number, divisor in ratios]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _through(point: Point, cut: list[_Edge]) -> tuple[int, int]:
    """The slice of the edges that pass through a point on the sweeping line."""
    low = high = bisect_left(cut, 0.0, key=lambda edge: turn(edge[1], edge[0], point))
    while high < len(cut) and turn(cut[high][0], cut[high][1], point) == 0:
        high += 1
    return low, high


def _cross(one: _Edge, other: _Edge) -> bool:
    """Whether each has its ends on opposite sides of the other."""
    (a, b, _), (c, d, _) = one, other
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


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
    # A winding outline takes many laps, and what spoiled an ear on the last usually still does.
    spoilers: dict[tuple[Point, ...], Point | None] = {}

    def is_ear(a: Point, b: Point, c: Point) -> bool:
        if spoilers.get((a, b, c)) not in after:
            spoilers[a, b, c] = _dent_inside(a, b, c, dents)
        return spoilers[a, b, c] is None

    point = ring[0]
    misses = 0
    while len(after) > 2:
        a, c = before[point], after[point]
        area = turn(a, point, c)
        # Only rounding can leave a whole lap with no ear, and then any corner will do.
        if area == 0 or misses > len(after) or (area > 0 and is_ear(a, point, c)):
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


def _dent_inside(a: Point, b: Point, c: Point, dents: list[Point]) -> Point | None:
    low, high = min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
    for p in dents[bisect_left(dents, min(a, b, c)) : bisect_right(dents, max(a, b, c))]:
        inside = low <= p[1] <= high and min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0
        if inside and p not in (a, b, c):
            return p
    return None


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
