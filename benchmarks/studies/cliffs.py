"""Scenes in which the work is the same at two sizes, or nearly, and so the cost should be."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import abut
from benchmarks.game import Call, Game, Stepped
from benchmarks.studies import Figure, ratio
from benchmarks.timing import Effort, spread, time_games
from benchmarks.workloads.common import DT, GRAVITY, TILE
from benchmarks.workloads.drift import scenes
from benchmarks.workloads.drift.with_abut import Swarm


def growth(make: Callable[[int], Game], small: int, large: int) -> Callable[[Effort], Figure]:
    """A measure of how many times longer a game takes at the larger size."""
    return lambda effort: ratio(*time_games(effort, make(large), make(small)), f"for {small:,}")


class TileEdits(Game):
    """5,000 edits and a step, far above the floor on which the bodies rest."""

    def __init__(self, resting: int) -> None:
        self.world = world = abut.World(DT)
        self.tiles = abut.Tiles([" " * 1000] * 19 + ["#" * 1000], TILE)
        world.rules.block("box", by="ground")
        world.add(self.tiles, "ground")
        xs = np.linspace(0, 999 * TILE, resting)
        world.bulk.add([(x, 19 * TILE - 8, 8, 8) for x in xs], "box", gravity=GRAVITY)
        self.cells = [(column, row) for column in range(1000) for row in range(5)]
        self.values = cycle("# ")

    def prepare(self) -> None:
        for _ in range(20):  # long enough for all to come to rest
            self.world.step()

    def run(self) -> int:
        tiles, value = self.tiles, next(self.values)
        for cell in self.cells:
            tiles[cell] = value
        self.world.step()
        return 1


class TerrainWalkers(Stepped):
    """100 walkers go to and fro on hills. More points make the land longer, not finer."""

    def __init__(self, points: int) -> None:
        self.world = world = abut.World(DT)
        hills = [(16 * i, 24 * math.sin(i / 5)) for i in range(points - 2)]
        world.rules.block("walker", by="ground")
        world.add(abut.Polygon([*hills, (hills[-1][0], 200), (0, 200)]), "ground")
        rects = [(400 + 150 * i, -50, 12, 24) for i in range(100)]
        self.ids = world.bulk.add(rects, "walker", gravity=GRAVITY)
        self.walks = cycle([90] * 120 + [-90] * 120)
        self.play(30)

    def step(self) -> None:
        self.world.bulk.set(self.ids, "vx", next(self.walks))
        self.world.step()


class ManyGroups(Swarm):
    """A swarm of 5,000, dealt out among groups that all detect each other."""

    def __init__(self, groups: int) -> None:
        super().__init__(scene := scenes.swarm(5000))
        self.world = world = abut.World(DT)
        names = [f"group {number}" for number in range(groups)]
        for a, b in combinations_with_replacement(names, 2):
            world.rules.detect(a, b)
        hands = zip(names, np.array_split(np.arange(len(scene)), groups), strict=True)
        added = [world.bulk.add(scene.rects[i], name, scene.velocities[i]) for name, i in hands]
        self.ids = np.concatenate(added)


class EditAndRollBack(Stepped):
    """A snapshot, one tile edit, a step and a restore."""

    least_runs = 1

    def __init__(self, cells: int) -> None:
        self.world = world = abut.World(DT)
        self.tiles = abut.Tiles([" " * (cells // 400)] * 399 + ["#" * (cells // 400)], TILE)
        world.rules.block("hero", by="ground")
        world.add(self.tiles, "ground")
        world.add(abut.Box(0, 398 * TILE, 12, TILE), "hero", gravity=GRAVITY)

    def step(self) -> None:
        saved = self.world.snapshot()
        self.tiles[5, 5] = "#"
        self.world.step()
        self.world.restore(saved)


def rollback_time(effort: Effort) -> Figure:
    (timing,) = time_games(effort, EditAndRollBack(1_600_000))
    return Figure(timing.mean, str(timing), spread(timing.rounds), timing)


class Children(Stepped):
    """Children of one moving parent all overlap, in a group that detects itself."""

    least_runs = 2

    def __init__(self, count: int) -> None:
        self.world = world = abut.World(DT)
        world.rules.detect("part", "part")
        parent = world.add(abut.Box(0, 0, 16, 16), "part", velocity=(60, 0))
        for i in range(count):
            world.add(abut.Box(8 * i / count, 0, 16, 16), "part", parent=parent)

    def step(self) -> None:
        self.world.step()


class TouchingPolygons(Stepped):
    """Two round polygons overlap a little, while one goes to and fro."""

    def __init__(self, points: int) -> None:
        self.world = world = abut.World(DT)
        world.rules.detect("rock", "rock")
        angles = np.linspace(0, math.tau, points, endpoint=False)
        outline = 100 * np.column_stack([np.cos(angles), np.sin(angles)])
        world.add(abut.Polygon(outline.tolist()), "rock")
        self.rock = world.add(abut.Polygon(np.add(outline, (190, 0)).tolist()), "rock")
        self.speeds = cycle([30] * 20 + [-30] * 20)

    def step(self) -> None:
        self.rock.vy = next(self.speeds)
        self.world.step()


class OneSpot(Stepped):
    """Bodies that block each other start in a heap. The heap is made anew every few steps."""

    least_runs = 1

    def __init__(self, count: int) -> None:
        self.count, self.is_due = count, cycle([True, False, False, False, False])

    def prepare(self) -> None:
        if next(self.is_due):
            self.world = abut.World(DT)
            self.world.rules.block("box", by="box")
            self.world.bulk.add([(0, 0, 16, 16)] * self.count, "box", velocity=(60, 0))

    def step(self) -> None:
        self.world.step()


class BallPit(Stepped):
    """Balls fall into a box, collide and settle."""

    def __init__(self, count: int) -> None:
        self.world = world = abut.World(DT)
        world.rules.collide("ball", "ball", bounce=0.5)
        world.rules.block("ball", by="wall", bounce=0.5)
        across = math.ceil(math.sqrt(count))
        side = 16 * across
        world.bulk.add([(-9, 0, 9, side), (side, 0, 9, side), (-9, side, side + 18, 9)], "wall")
        places = 8.0 + 16 * np.column_stack(np.divmod(np.arange(count), across))
        places += np.random.default_rng(1).uniform(-1.5, 1.5, places.shape)
        world.bulk.add_circles(places, 6, "ball", gravity=GRAVITY)

    def step(self) -> None:
        self.world.step()


def one_spot(effort: Effort) -> Figure:
    return slow_steps(effort, OneSpot(1000))


def ball_pit(effort: Effort) -> Figure:
    return slow_steps(effort, BallPit(300))


def slow_steps(effort: Effort, game: Game) -> Figure:
    (timing,) = time_games(effort, game)
    return Figure(
        timing.p95, f"{timing}; judged by the 95th percentile", spread(timing.rounds), timing
    )


def stray_solid(effort: Effort) -> Figure:
    effort = replace(effort, rounds=min(effort.rounds, 3))  # each check takes long enough
    with TemporaryDirectory() as folder:
        return growth(partial(level_check, Path(folder)), 1000, 100_000)(effort)


def level_check(folder: Path, distance: int) -> Call:
    """A check of a floor with a goal out of reach, and one solid far below it."""
    things = [
        {"type": "solid", "x": 0, "y": 160, "width": 64, "height": 16},
        {"type": "spawn", "x": 32, "y": 160, "point": True},
        {"type": "goal", "x": 32, "y": 0, "width": 16, "height": 16},
        {"type": "solid", "x": 0, "y": distance, "width": 16, "height": 16},
    ]
    layer = {"type": "objectgroup", "name": "Things", "objects": things}
    size = {"width": 4, "height": 11, "tilewidth": TILE, "tileheight": TILE}
    path = folder / f"stray-{distance}.tmj"
    path.write_text(json.dumps({**size, "tilesets": [], "layers": [layer]}))
    return Call(partial(abut.check_level, path, budget=300_000))
