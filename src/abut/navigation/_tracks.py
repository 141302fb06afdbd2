"""Tracks: the floors and ladders along which the centre of a body can go to and fro."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from abut._core import consts
from abut._core.spatial.obstacles import Obstacles
from abut._scene.convex import Point, edges_of, gradient_of, is_floor
from abut.navigation._clearance import Clearance, Footprint, box, open_parts
from abut.navigation._terrain import AVOIDED, LADDER, SOLID, Bounds, Solid, bounds_of

_BERTH = 1 / 32  # of the body's size, around what it avoids
_JOIN = consts.MARGIN  # stretches of floor that come this close are one
_MOST_LINES = 32  # up one wide ladder


class Track:
    """A place on a floor is given by its x, and on a ladder by its y."""

    def __init__(self, start: Point, end: Point, is_ladder: bool, is_thin: bool = False) -> None:
        self.xs, self.ys = [start[0], end[0]], [start[1], end[1]]
        self.is_ladder = is_ladder
        self.is_thin = is_thin  # some of it is one-way
        self.places = self.ys if is_ladder else self.xs
        self.is_open = {-1: True, 1: True}  # by way: whether it ends in no wall

    def clamp(self, place: float, inset: float = 0.0) -> float:
        """Keep a place on it, and some way from an open end."""
        low = self.places[0] + inset * self.is_open[-1]
        high = self.places[-1] - inset * self.is_open[1]
        return max(low, min(place, high)) if low <= high else (low + high) / 2

    def point(self, place: float) -> Point:
        if self.is_ladder:
            return self.xs[0], place
        xs, ys = self.xs, self.ys
        i = bisect_right(xs, place, 1, len(xs) - 1)
        return place, ys[i - 1] + (ys[i] - ys[i - 1]) * (place - xs[i - 1]) / (xs[i] - xs[i - 1])

    def nearest(self, x: float, y: float) -> Point:
        return self.point(self.clamp(y if self.is_ladder else x))

    def takes(self, start: Point, end: Point) -> bool:
        """Join a stretch on, if it starts on this floor and runs along it as far as both go."""
        shared = min(end[0], self.xs[-1])
        level = start[1] + (end[1] - start[1]) * (shared - start[0]) / (end[0] - start[0])
        if max(abs(self.nearest(*start)[1] - start[1]), abs(self.point(shared)[1] - level)) > _JOIN:
            return False
        if end[0] > self.xs[-1]:
            self.xs.append(end[0])
            self.ys.append(end[1])
        return True


class Layout:
    """Tracks, and an index of where they are."""

    def __init__(self, tracks: list[Track], grain: float) -> None:
        self.tracks = tracks
        self.depth = max((max(track.ys) for track in tracks), default=0.0)
        self._index = Obstacles(grain)
        self._by_obstacle: dict[int, Track] = {}
        for track in tracks:
            left, top, right, bottom = bounds_of(zip(track.xs, track.ys, strict=True))
            self._by_obstacle[self._index.insert([(left, top), (right, bottom)])] = track

    def within(self, left: float, top: float, right: float, bottom: float) -> list[Track]:
        return [self._by_obstacle[each] for each in self._index.within(left, top, right, bottom)]


class Tracks:
    """They are worked out for the body's bounding box."""

    def __init__(self, w: float, h: float, max_slope: float) -> None:
        self.w, self._h = w, h
        self._max_gradient = gradient_of(max_slope)
        self._body = Footprint(box(w / 2, h / 2), 0.0)
        self.walls = Clearance(self._body)
        self.hazards = Clearance(self._body)
        self._rungs = Clearance(Footprint(box(w / 4, h / 2), 0.0))  # its middle half grips
        self._tops: dict[Solid, list[tuple[Point, Point]]] = {}
        self.layout = Layout([], w)

    def edit(self, gone: list[Solid], come: list[Solid]) -> None:
        for solid in gone:
            for clearance in self.walls, self.hazards, self._rungs:
                clearance.discard(solid)
            self._tops.pop(solid, None)
        for solid in come:
            self._add(solid)

    def lay_out(self) -> Layout:
        floors = self._floors()
        self.layout = Layout([*floors, *self._ladders(floors)], self._body.size)
        return self.layout

    def _add(self, solid: Solid) -> None:
        if solid.role & AVOIDED:
            self.hazards.add(solid, _BERTH * self._body.size)
        elif solid.role & SOLID:
            # A one-way side that is no floor is a gate: a wall, but for the links through it.
            up = solid.piece.one_way
            is_ledge = up and abs(up[0]) <= self._max_gradient * -up[1]
            outline = self._body.grow(solid.piece, 0.0) if is_ledge else self.walls.add(solid)
            self._tops[solid] = [
                _trimmed(a, b)
                for a, b in edges_of(outline)
                if b[0] > a[0] + _JOIN and abs(b[1] - a[1]) <= self._max_gradient * (b[0] - a[0])
                if not up or (is_ledge and is_floor(a, b, up, self._max_gradient))
            ]
        if solid.role & LADDER:
            self._rungs.add(solid)

    def _open_parts(self, a: Point, b: Point) -> Iterator[tuple[Point, Point]]:
        return open_parts(a, b, self.walls.obstacles, self.hazards.obstacles)

    def is_free(self, x: float, y: float, dx: float, dy: float) -> bool:
        return not any(each.obstacles.covered(x, y, dx, dy) for each in (self.walls, self.hazards))

    def _floors(self) -> list[Track]:
        stretches = sorted(
            (start, end, bool(solid.piece.one_way))
            for solid, tops in self._tops.items()
            for top in tops
            for start, end in self._open_parts(*top)
            if end[0] - start[0] > consts.EPS / 8
        )
        floors: list[Track] = []
        passing: list[Track] = []
        for start, end, thin in stretches:
            passing = [floor for floor in passing if floor.xs[-1] >= start[0] - _JOIN]
            floor = next((floor for floor in passing if floor.takes(start, end)), None)
            if floor is None:
                floor = Track(start, end, False)
                floors.append(floor)
                passing.append(floor)
            floor.is_thin |= thin
        for floor in floors:
            for way, last in (-1, 0), (1, -1):
                x, y = floor.xs[last] + way * _JOIN, floor.ys[last] - _JOIN / 2
                floor.is_open[way] = not self.walls.obstacles.covered(x, y, 0.0, 0.0)
        return floors

    def _ladders(self, floors: list[Track]) -> Iterator[Track]:
        grips = [bounds_of(outline) for outline in self._rungs.outlines.values()]
        if not grips:
            return
        thin = [floor for floor in floors if floor.is_thin]
        top, bottom = min(grip[1] for grip in grips), max(grip[3] for grip in grips)
        for x in sorted({x for grip in grips for x in self._lines_up(grip)}):
            levels = [floor.point(x)[1] for floor in thin if floor.xs[0] <= x <= floor.xs[-1]]
            spans = self._rungs.obstacles.covered(x, top, 0.0, bottom - top)
            for start, end in _merged(spans):
                high, low = top + start * (bottom - top), top + end * (bottom - top)
                # It cannot climb down through a one-way floor that the ladder only stands on.
                cuts = [y for y in levels if max(high, low - self._h - _JOIN) < y < low]
                for y0, y1 in pairwise([high, *sorted(cuts), low]):
                    yield from (Track(*part, True) for part in self._open_parts((x, y0), (x, y1)))

    def _lines_up(self, grip: Bounds) -> Iterator[float]:
        left, top, right, bottom = grip
        left, right = left + self.w / 4, right - self.w / 4
        count = max(1, min(round((right - left) / (4 / 3 * self.w)), _MOST_LINES))
        for i in range(count):
            x = left + (i + 0.5) * (right - left) / count
            # A ladder against a wall may be narrower than the body.
            fits, clear, _ = self.walls.obstacles.escape(x, (top + bottom) / 2, self.w / 2, 0.0)
            yield clear if fits else x

    def under(self, x: float, y: float, climbing: bool) -> Track | None:
        """The track of a body that stands or climbs here."""
        across, down = self.w * (1.5 if climbing else 0.25), 0.3 * self._h
        best, least = None, across + down
        for track in self.layout.within(x - across, y - down, x + across, y + down):
            if track.is_ladder == climbing:
                near_x, near_y = track.nearest(x, y)
                miss = abs(near_x - x) + abs(near_y - y)
                if miss < least:
                    best, least = track, miss
        return best


def _trimmed(a: Point, b: Point) -> tuple[Point, Point]:
    """Or the very corner of each tile in a wall would be a floor."""
    dx = consts.LOOK_AHEAD
    dy = dx * (b[1] - a[1]) / (b[0] - a[0])
    return (a[0] + dx, a[1] + dy), (b[0] - dx, b[1] - dy)


def _merged(spans: Iterable[tuple[float, float]]) -> list[list[float]]:
    merged: list[list[float]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return merged
