"""The search in a level seen from above: a navigator finds the way, and a walker takes it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import product

import numpy as np

from abut._body import Body
from abut._shapes import Box, placed_box
from abut._tiles import Tiles
from abut.check._crowd import Array
from abut.check._hero import Buttons, Hero, Point
from abut.check._rooms import Room
from abut.check._run import STEPS_PER_SECOND, make_world
from abut.check._start import starting_place
from abut.check._walker import Walker
from abut.levels import Level
from abut.navigation import Navigator

_MOVES = [
    Buttons(across, up=down < 0, down=down > 0)
    for across, down in product((-1, 0, 1), repeat=2)
    if across or down
]
_MOST_PLACES = 400  # along each side of the level
_Trail = tuple["_Trail", Buttons] | None


class TopSearch:
    """It answers as `Search` does."""

    def __init__(
        self, level: Level, hero: Hero, budget: int, progress: Callable[[int], object] | None
    ) -> None:
        self._level, self._hero, self._budget, self._progress = level, hero, budget, progress
        self._world = world = make_world(level)
        self._body = world.add(hero.box_at(starting_place(level, hero, world)), "player")
        self._start = self._body.center
        self._walker = Walker(self._body, hero.run_speed, Room(level, (0, 0)).holds)
        for side in _fence(level.bounds, min(hero.size) / 16):
            world.add(side, "fence")
        self._to_goals = Navigator(self._body, avoid=("hazard", "fence"))
        self._short_of_goals = Navigator(self._body, avoid=("hazard", "fence", "goal"))
        self.pickups = len(world.bodies("pickup"))
        self.missed: dict[int, Point] = {}
        self.route: tuple[Buttons, ...] | None = None
        self.moves = 0
        self.exhausted = True
        self._is_alive = "hazard" not in self._step(self._start, Buttons())

    def run(self) -> None:
        for pickup in self._world.bodies("pickup"):
            if not self._ways_to(pickup, self._short_of_goals):
                self.missed[pickup.id] = pickup.center
        goals = self._world.bodies("goal")
        ends = [end for goal in goals for end in self._ways_to(goal, self._to_goals)]
        if ends:
            self.route = self._walk(min(ends)[1])

    def places(self) -> Array:
        """Where the middle of the hero can get to, on a grid finer than a tile."""
        left, top, right, bottom = self._level.bounds
        w = max(self._level.tile_size[0] / 2, (right - left) / _MOST_PLACES)
        h = max(self._level.tile_size[1] / 2, (bottom - top) / _MOST_PLACES)
        grid = np.mgrid[left + w / 2 : right : w, top + h / 2 : bottom : h].reshape(2, -1).T
        has_way = self._short_of_goals.directions(grid, self._start).any(axis=1)
        places: Array = grid[has_way & self._is_alive]
        return places

    def _ways_to(self, target: Body, navigator: Navigator) -> list[tuple[float, Point]]:
        """Places within reach at which the hero touches a body, each with how far it is."""
        ways = []
        for near in _around(target, self._hero.size):
            box = _centred(near, self._hero.size)
            spot = self._world.free_spot(box, within=max(self._hero.size), groups="solid")
            if spot and target in self._world.query(_centred(spot, self._hero.size)):
                distance = navigator._distance(spot, self._start)
                ways += [] if distance is None else [(distance, spot)]
        return ways if self._is_alive else []

    def _walk(self, end: Point) -> tuple[Buttons, ...] | None:
        """Best-first search over single steps, since buttons cannot follow a path exactly."""
        grain = self._hero.run_speed / STEPS_PER_SECOND / 4
        queue: list[tuple[float, int, Point, _Trail]] = [(0.0, 0, self._start, None)]
        seen = set()
        while queue and self.moves < self._budget:
            _, _, place, trail = heappop(queue)
            for buttons in _MOVES:
                touched = self._step(place, buttons)
                if "hazard" in touched:
                    continue
                if "goal" in touched:
                    return _unwound((trail, buttons))
                x, y = self._body.center
                distance = self._to_goals._distance((x, y), end)
                if distance is not None and (x // grain, y // grain) not in seen:
                    seen.add((x // grain, y // grain))
                    heappush(queue, (distance, self.moves, (x, y), (trail, buttons)))
        self.exhausted = not queue
        return None

    def _step(self, place: Point, buttons: Buttons) -> set[object]:
        self.moves += 1
        if self._progress is not None and self.moves % 1000 == 0:
            self._progress(self.moves)
        self._body.center = place
        self._walker.input(*buttons)
        self._world.step()
        return {contact.other.group for contact in self._body.contacts}


def _centred(center: Point, size: Point) -> Box:
    return placed_box(center[0] - size[0] / 2, center[1] - size[1] / 2, *size)


def _fence(bounds: tuple[float, float, float, float], gap: float) -> list[Box]:
    """The walker stops at the level's edge."""
    left, top = bounds[0] - gap, bounds[1] - gap
    w, h = bounds[2] + gap - left, bounds[3] + gap - top
    sides = (left, top, w, 0), (left, top + h, w, 0), (left, top, 0, h), (left + w, top, 0, h)
    return [placed_box(*side) for side in sides]


def _around(target: Body, size: Point) -> Iterator[Point]:
    """The middle of a body or of each of its tiles, and places that just reach in from around."""
    rects = [target.rect]
    if isinstance(tiles := target.shape, Tiles):
        (x, y), (w, h) = tiles.origin, tiles.size
        rects = [(x + column * w, y + row * h, w, h) for column, row in tiles.cells(target.rect)]
    for (x, y, w, h), across, down in product(rects, (0, -1, 1), (0, -1, 1)):
        yield x + (w + across * (w + 0.9 * size[0])) / 2, y + (h + down * (h + 0.9 * size[1])) / 2


def _unwound(trail: _Trail) -> tuple[Buttons, ...]:
    backward = []
    while trail is not None:
        trail, buttons = trail
        backward.append(buttons)
    return tuple(reversed(backward))
