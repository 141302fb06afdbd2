"""A slow, plain model of the geometry, which shares no code with the library.

A shape is a `Box`, `Circle`, `Capsule` or `Polygon` (read only through its public attributes), an
`(x, y, w, h)` tuple, or a list of these, which stands for their union.
"""

import cmath
import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

HAIR = 1e-9  # so that rounding cannot part shapes that share an edge


class Piece(NamedTuple):
    """All that is within `radius` of a point, a segment or a convex outline."""

    points: tuple
    radius: float = 0.0

    def edges(self):
        return list(zip(self.points, self.points[1:] + self.points[:1], strict=True))

    def moved(self, dx, dy):
        return Piece(tuple((x + dx, y + dy) for x, y in self.points), self.radius)


def gap(a, b):
    """The distance between two shapes, or if they overlap, minus the depth.

    For concave shapes and unions the depth is that of their deepest convex pieces, so the true
    one may be greater.
    """
    return min((_gap(p, q) for p, q in product(pieces(a), pieces(b))), default=math.inf)


def distance(a, b):
    return max(gap(a, b), 0.0)


def touches(a, b, within=1e-6):
    return gap(a, b) <= within


def overlaps(a, b, by=1e-6):
    return gap(a, b) < -by


def first_touch(a, b, dx, dy, within=HAIR):
    """When, from 0 to 1, `a` moving by `dx, dy` first comes that close to `b`, or None."""
    spans = touch_spans(a, b, dx, dy, within)
    return spans[0][0] if spans else None


def touch_spans(a, b, dx, dy, within=HAIR):
    """The separate `(start, end)` stretches of that move through which they touch, in order."""
    spans = []
    for p, q in product(pieces(a), pieces(b)):
        start = _first_touch(p, q, dx, dy, within)
        back = None if start is None else _first_touch(p.moved(dx, dy), q, -dx, -dy, within)
        if back is not None:
            spans.append((start, max(start, 1.0 - back)))
    merged = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


def moved(shape, dx, dy):
    return [piece.moved(dx, dy) for piece in pieces(shape)]


def turned(shape, degrees, pivot):
    """Clockwise, where y grows downward."""
    turn, centre = cmath.rect(1, math.radians(degrees)), complex(*pivot)
    return [
        Piece(tuple((z.real, z.imag) for z in points), piece.radius)
        for piece in pieces(shape)
        for points in [[centre + (complex(*p) - centre) * turn for p in piece.points]]
    ]


def point(x, y):
    return Piece(((x, y),))


def tile_shapes(rows, size, origin=(0, 0), legend=None, y_up=False):
    """The shape of each filled cell of a tile layer, by `(column, row)`."""
    w, h = size if isinstance(size, tuple) else (size, size)
    floor, peak = (0, h) if y_up else (h, 0)
    meanings = {
        " ": None,
        ".": None,
        0: None,
        "/": Piece(((0, floor), (w, floor), (w, peak))),
        "\\": Piece(((0, floor), (w, floor), (0, peak))),
    } | (legend or {})
    cells = {}
    for row, values in enumerate(rows):
        y = origin[1] + h * (len(rows) - 1 - row if y_up else row)
        for column, value in enumerate(values):
            shape = meanings.get(value, (0, 0, w, h))
            if shape is not None:
                cells[column, row] = moved(shape, origin[0] + w * column, y)
    return cells


def pieces(shape):
    if isinstance(shape, Piece):
        return [shape]
    if isinstance(shape, list):
        return [piece for each in shape for piece in pieces(each)]
    if hasattr(shape, "start"):
        return [Piece((shape.start, shape.end), shape.radius)]
    if hasattr(shape, "radius"):
        return [Piece(((shape.cx, shape.cy),), shape.radius)]
    if hasattr(shape, "points"):
        return _triangles(tuple(shape.points))
    x, y, w, h = shape
    return [Piece(((x, y), (x + w, y), (x + w, y + h), (x, y + h)))]


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


@lru_cache(maxsize=4096)
def _triangles(points):
    """Cuts off one ear after another."""
    area = sum(_turn(points[0], a, b) for a, b in Piece(points).edges())
    left = list(points if area >= 0 else reversed(points))
    found = []
    while len(left) > 3:
        corners = [(left[i - 2], left[i - 1], left[i]) for i in range(len(left))]
        ear = next(corner for corner in corners if _is_ear(corner, left))
        found.append(Piece(ear))
        left.remove(ear[1])
    return [*found, Piece(tuple(left))]


def _is_ear(corner, points):
    edges = Piece(corner).edges()
    others = [p for p in points if p not in corner]
    return _turn(*corner) >= 0 and not any(
        all(_turn(a, b, p) >= 0 for a, b in edges) and _turn(*corner) > 0 for p in others
    )


def _gap(p, q):
    depth = min(_overlap_along(p, q, axis) for axis in _axes(p, q))
    if depth > 0:
        return -depth - p.radius - q.radius
    nearest = min(
        _to_segment(corner, a, b)
        for one, other in ((p, q), (q, p))
        for corner in one.points
        for a, b in other.edges()
    )
    return nearest - p.radius - q.radius


def _axes(p, q):
    yield from ((1.0, 0.0), (0.0, 1.0))
    for a, b in p.edges() + q.edges():
        length = math.dist(a, b)
        if length:
            yield (b[1] - a[1]) / length, (a[0] - b[0]) / length


def _overlap_along(p, q, axis):
    first = [x * axis[0] + y * axis[1] for x, y in p.points]
    second = [x * axis[0] + y * axis[1] for x, y in q.points]
    return min(max(first) - min(second), max(second) - min(first))


def _to_segment(p, a, b):
    ex, ey = b[0] - a[0], b[1] - a[1]
    along = ((p[0] - a[0]) * ex + (p[1] - a[1]) * ey) / (ex * ex + ey * ey or 1.0)
    along = min(max(along, 0.0), 1.0)
    return math.hypot(p[0] - a[0] - along * ex, p[1] - a[1] - along * ey)


def _first_touch(p, q, dx, dy, within):
    """Convex shapes first meet with a corner of one against an edge of the other."""
    if _far_apart(p, q, dx, dy, within):
        return None
    if _gap(p, q) <= within:
        return 0.0
    reach = p.radius + q.radius + within
    times = [
        time
        for one, other, sign in ((p, q, 1), (q, p, -1))
        for corner in one.points
        for a, b in other.edges()
        for time in _times_near_edge(corner, sign * dx, sign * dy, a, b, reach)
        if 0 <= time <= 1
    ]
    return min(times, default=None)


def _far_apart(p, q, dx, dy, within):
    swept = Piece(p.points + p.moved(dx, dy).points)
    reach = p.radius + q.radius + within
    return any(_overlap_along(swept, q, axis) < -reach for axis in ((1, 0), (0, 1)))


def _times_near_edge(p, dx, dy, a, b, reach):
    """When a moving point is exactly `reach` from the end `a`, or from the edge's side."""
    speed, length = math.hypot(dx, dy), math.dist(a, b)
    if not speed:
        return
    rx, ry = p[0] - a[0], p[1] - a[1]
    miss = (rx * dy - ry * dx) / speed
    if abs(miss) <= reach:
        yield (-(rx * dx + ry * dy) / speed - math.sqrt(reach * reach - miss * miss)) / speed
    if length:
        ex, ey = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        side, closing = rx * ey - ry * ex, dx * ey - dy * ex
        if closing:
            time = (math.copysign(reach, side) - side) / closing
            if 0 <= (rx + time * dx) * ex + (ry + time * dy) * ey <= length:
                yield time
