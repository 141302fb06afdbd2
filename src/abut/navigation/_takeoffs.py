"""Which maneuvers are worth trying, and where: at the ends of tracks, and near other tracks."""

from __future__ import annotations

from collections.abc import Iterator

from abut._platformer import Platformer
from abut.navigation._clearance import Footprint
from abut.navigation._maneuvers import Maneuvers
from abut.navigation._tracks import Track, Tracks

Takeoff = tuple[Track, float, list[int]]

_INSET = 0.15  # of the body's width, from the very end of a floor
_MOST_SAMPLES = 16  # along a one-way floor


class Takeoffs:
    def __init__(
        self, hero: Platformer, body: Footprint, maneuvers: Maneuvers, tracks: Tracks
    ) -> None:
        self._maneuvers, self._tracks = maneuvers, tracks
        self._w, self._h = body.w, body.h
        self.inset = _INSET * body.w + body.overhang()
        jumps = 1 + min(hero.air_jumps, 12) + hero.wall_jump
        self.rise = hero.jump_height * jumps + self._h / 4
        self.reach = 2 * hero.run_speed * hero.jump_time * jumps

    def all(self) -> dict[tuple[Track, float], set[int]]:
        found: dict[tuple[Track, float], set[int]] = {}
        for track in self._tracks.layout.tracks:
            takeoffs = self._for_ladder(track) if track.is_ladder else self._for_floor(track)
            for source, place, maneuvers in takeoffs:
                found.setdefault((source, source.clamp(place, self.inset)), set()).update(maneuvers)
        return found

    def _for_floor(self, floor: Track) -> Iterator[Takeoff]:
        for way, end in (-1, floor.xs[0]), (1, floor.xs[-1]):
            x, y = floor.point(end)
            if floor.is_open[way]:
                yield from self._off_the_end(floor, way, x, y)
                yield from self._up_to_the_end(floor, way, x, y)
            else:  # it ends at a wall, which may be a mere step
                yield floor, x, self._maneuvers.mounts[way] + self._maneuvers.falls[way][:1]
        if floor.is_thin:
            yield from self._through(floor)

    def _off_the_end(self, floor: Track, way: int, x: float, y: float) -> Iterator[Takeoff]:
        maneuvers = self._maneuvers
        yield floor, x, maneuvers.falls[way] + maneuvers.leaps[way]
        yield floor, x - way * (self.inset + maneuvers.run_up), maneuvers.running[way]
        if self._near(x - way * self._w, x + way * 2 * self._w, y - self.rise, y - self._h):
            yield floor, x, maneuvers.hooks[way]
        if any(
            t.is_ladder for t in self._near(x, x + way * self.reach, y - self.rise, y + self.rise)
        ):
            yield floor, x, maneuvers.grabs[way]

    def _up_to_the_end(self, floor: Track, way: int, x: float, y: float) -> Iterator[Takeoff]:
        for out in self.inset, self.reach / 3:
            place = x + way * out
            for lower in self._near(place, place, y + self.inset, y + self.rise):
                if not lower.is_ladder and lower is not floor:
                    yield lower, place, self._maneuvers.mounts[-way]

    def _through(self, floor: Track) -> Iterator[Takeoff]:
        left, right = floor.xs[0], floor.xs[-1]
        yield floor, (left + right) / 2, self._maneuvers.drops
        for lower in self._near(left, right, min(floor.ys), max(floor.ys) + 2 * self.rise):
            if not lower.is_ladder and lower is not floor:
                start, end = max(left, lower.xs[0]), min(right, lower.xs[-1])
                count = min(int((end - start) / (8 * self._w)) + 1, _MOST_SAMPLES)
                for i in range(count):
                    place = start + (i + 0.5) * (end - start) / count
                    yield lower, place, self._maneuvers.upward
                    yield floor, place, self._maneuvers.drops[:1]

    def _for_ladder(self, ladder: Track) -> Iterator[Takeoff]:
        maneuvers = self._maneuvers
        x, top, bottom = ladder.xs[0], ladder.ys[0], ladder.ys[-1]
        yield ladder, top, maneuvers.from_rest
        yield ladder, bottom, maneuvers.climbs + maneuvers.falls[-1] + maneuvers.falls[1]
        for other in self._near(x - self.reach, x + self.reach, top - self._h, bottom + self.rise):
            near_x, near_y = other.nearest(x, (top + bottom) / 2)
            way = 1 if near_x > x else -1
            if other.is_ladder:
                if near_x != x:
                    yield ladder, near_y, maneuvers.grabs[way]
            elif abs(near_x - x) <= self._w / 2:
                yield other, x, maneuvers.climbs
                yield ladder, near_y - self._h / 4, maneuvers.climbs[1:] + maneuvers.falls[way][:2]
            else:
                yield other, x, maneuvers.grabs[-way]
                yield ladder, near_y - self._h / 4, maneuvers.leaps[way] + maneuvers.falls[way][:2]

    def _near(self, x: float, other_x: float, top: float, bottom: float) -> list[Track]:
        return self._tracks.layout.within(min(x, other_x), top, max(x, other_x), bottom)
