"""The visibility polygon, as an upper envelope of edges in each of four quarters of the view.

In the quarter that looks along x, a point is at `u = y / x` with the nearness `w = 1 / x`. An edge
is then a straight line in `u`, so no angle is needed.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise

from abut._core import consts
from abut._scene.convex import Piece, Point, compass, edges_of, is_floor

Edge = tuple[Point, Point]  # from the eye, running clockwise on screen
Box = tuple[float, float, float, float]  # left, top, right and bottom, as a quarter sees them
Line = tuple[float, float]  # w at u = 0, and its slope

_SIDES = 128  # of the polygon that stands for a circle
_SLIVER = 1e-6  # in u
_BLUR = consts.LOOK_AHEAD  # more than edges are moved by


def visible(eye: Point, radius: float, pieces: list[Piece], max_gradient: float) -> list[Point]:
    """The eye may be on a piece, but not in one."""
    eye = _stepped_back(eye, pieces)
    rim = [(radius * x, radius * y) for x, y in compass(_SIDES)]
    boxes = [(_box_of(piece, eye), piece) for piece in pieces]
    points: list[Point] = []
    for x, y in (1, 0), (0, 1), (-1, 0), (0, -1):
        envelope = _Envelope()
        edges = _unhidden(boxes, eye, envelope, max_gradient)
        for (ax, ay), (bx, by) in chain(edges, edges_of(rim)):
            envelope.add(ax * x + ay * y, ay * x - ax * y, bx * x + by * y, by * x - bx * y)
        points += [(far * x - aside * y, far * y + aside * x) for far, aside in envelope.points()]
        boxes = [((top, -right, bottom, -left), p) for (left, top, right, bottom), p in boxes]
    return [(x + eye[0], y + eye[1]) for x, y in _corners_only(points)]


def _box_of(piece: Piece, eye: Point) -> Box:
    xs, ys = zip(*piece.corners, strict=True)
    pad = piece.radius + consts.MARGIN
    x, y = eye
    return min(xs) - x - pad, min(ys) - y - pad, max(xs) - x + pad, max(ys) - y + pad


def _unhidden(
    boxes: list[tuple[Box, Piece]], eye: Point, envelope: _Envelope, max_gradient: float
) -> Iterator[Edge]:
    """From front to back, the facing edges of the pieces that the envelope has yet to hide."""
    ahead = [(box, piece) for box, piece in boxes if box[2] > max(box[1], -box[3], 0.0)]
    for box, piece in sorted(ahead, key=lambda each: each[0]):
        if not envelope.hides(*box):
            corners = [(x - eye[0], y - eye[1]) for x, y in piece.corners]
            for a, b in _facing(corners, piece.radius):
                if not piece.one_way or is_floor(b, a, piece.one_way, max_gradient):
                    yield a, b


def _stepped_back(eye: Point, pieces: list[Piece]) -> Point:
    """From an edge that it is on, an eye could not tell the front from the back."""
    touched = []  # for each piece, the normals of those edges
    for piece in pieces:
        sides = [*_sides([(x - eye[0], y - eye[1]) for x, y in piece.corners], piece.radius)]
        if sides and abs(max(height for *_, height in sides)) <= consts.EPS:
            touched.append([normal for _, normal, height in sides if height >= -consts.EPS])

    def clearance(way: Point) -> float:
        return min(max(x * way[0] + y * way[1] for x, y in normals) for normals in touched)

    every = sorted({normal for normals in touched for normal in normals})
    ways = [(ax + bx, ay + by) for ax, ay in every for bx, by in every]
    x, y = max(ways, key=clearance, default=(0.0, 0.0))
    return eye[0] + consts.SKIN * x, eye[1] + consts.SKIN * y


def _sides(corners: list[Point], radius: float) -> Iterator[tuple[Edge, Point, float]]:
    """Each edge of a piece's core, its normal, and the height of the origin over that side."""
    for (ax, ay), (bx, by) in edges_of(corners):
        length = math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
        if length:
            nx, ny = (by - ay) / length, (ax - bx) / length
            yield ((ax, ay), (bx, by)), (nx, ny), -(ax * nx + ay * ny) - radius


def _facing(corners: list[Point], radius: float) -> Iterator[Edge]:
    """The edges of a piece that face the origin."""
    if radius:
        for corner in corners:
            yield from _facing_arc(corner, radius)
    for ((ax, ay), (bx, by)), (nx, ny), height in _sides(corners, radius):
        if height > 0.0:
            x, y = radius * nx, radius * ny
            dx, dy = -consts.SNAP * ny, consts.SNAP * nx  # longer, to leave no crack at a joint
            yield (bx + x + dx, by + y + dy), (ax + x - dx, ay + y - dy)


def _facing_arc(centre: Point, radius: float) -> Iterator[Edge]:
    """Chords from one tangent to the other, so that the shadow is exact."""
    x, y = centre
    distance = math.sqrt(x * x + y * y)
    if distance < radius - consts.EPS or not distance:
        return
    cos = min(radius / distance, 1.0 - consts.PARALLEL)
    radius, sin = cos * distance, math.sqrt(1.0 - cos * cos)
    half = [(c, s) for c, s in compass(_SIDES)[: _SIDES // 4] if c > cos] + [(cos, sin)]
    turns = [(c, s) for c, s in reversed(half)] + [(c, -s) for c, s in half[1:]]
    ux, uy = -radius * x / distance, -radius * y / distance
    arc = [(x + ux * c - uy * s, y + uy * c + ux * s) for c, s in turns]
    yield from pairwise(arc)


class _Envelope:
    """The nearest line over each span of `u`, from -1 to 1."""

    def __init__(self) -> None:
        self._cuts = [-1.0, 1.0]
        self._lines: list[Line] = [(0.0, 0.0)]

    def hides(self, left: float, top: float, right: float, bottom: float) -> bool:
        if left <= 0.0:
            return False
        low = max(min(top / left, top / right), -1.0)
        high = min(max(bottom / left, bottom / right), 1.0)
        for i in range(bisect_right(self._cuts, low) - 1, bisect_left(self._cuts, high)):
            w, slope = self._lines[i]
            ends = slope * max(low, self._cuts[i]), slope * min(high, self._cuts[i + 1])
            if (w + min(ends)) * left <= 1.0:
                return False
        return True

    def add(self, ax: float, ay: float, bx: float, by: float) -> None:
        starts, ends, area = abs(ay) <= ax, abs(by) <= bx, ax * by - ay * bx
        if not (starts or ends or ay < 0.0 < by) or area <= 0.0:
            return
        low = ay / ax if starts else -1.0
        high = by / bx if ends else 1.0
        if low < high:
            self._raise((by - ay) / area, (ax - bx) / area, low, high)

    def _raise(self, w: float, slope: float, low: float, high: float) -> None:
        cuts, lines = self._cuts, self._lines
        for i in reversed(range(bisect_right(cuts, low) - 1, bisect_left(cuts, high))):
            start, end = max(low, cuts[i]), min(high, cuts[i + 1])
            lead, gain = w - lines[i][0], slope - lines[i][1]
            first, last = lead + gain * start, lead + gain * end
            if first <= 0.0 and last <= 0.0:
                continue
            if first < 0.0 or last < 0.0:
                crossing = max(start, min(-lead / gain, end))
                start, end = (crossing, end) if first < 0.0 else (start, crossing)
            before, after = start > cuts[i], end < cuts[i + 1]
            lines[i : i + 1] = [lines[i]] * before + [(w, slope)] + [lines[i]] * after
            cuts[i + 1 : i + 1] = [start] * before + [end] * after

    def points(self) -> Iterator[Point]:
        for (w, slope), start, end in zip(self._lines, self._cuts, self._cuts[1:], strict=False):
            if end - start > _SLIVER:
                for u in start, end:
                    yield 1.0 / (w + slope * u), u / (w + slope * u)


def _corners_only(points: list[Point]) -> list[Point]:
    """Drop the points that repeat, or lie on a straight stretch."""
    first = points.index(min(points))  # surely a corner
    points = points[first:] + points[: first + 1]
    kept = points[:1]
    for point, after in pairwise(points[1:]):
        if not _is_on_the_way(kept[-1], point, after):
            kept.append(point)
    return kept


def _is_on_the_way(a: Point, point: Point, b: Point) -> bool:
    ux, uy, vx, vy = point[0] - a[0], point[1] - a[1], b[0] - point[0], b[1] - point[1]
    slack = _BLUR * (abs(ux + vx) + abs(uy + vy))
    return abs(ux * vy - uy * vx) <= slack and ux * vx + uy * vy >= -slack
