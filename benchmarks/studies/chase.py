"""Enemies that find their way over 200 by 50 tiles, seen from the side."""

import random
from dataclasses import replace
from functools import partial

import abut
from benchmarks.game import Call, Stepped
from benchmarks.studies import Figure, mean_time
from benchmarks.timing import Effort, time_games
from benchmarks.workloads.common import DT, TILE

COLUMNS, ROWS = 200, 50


def ledges() -> list[tuple[int, int, str]]:
    """The column, row and tiles of each of 360 floors. A third of them are one-way."""
    rng = random.Random(1)
    return [
        (column + rng.randint(0, 2), row, rng.choice("##-") * rng.randint(2, 5))
        for row in range(4, ROWS - 1, 3)
        for column in range(2, COLUMNS - 8, 8)
    ]


def level() -> abut.World:
    cells = [["#", *" " * (COLUMNS - 2), "#"] for _ in range(ROWS - 1)] + [["#"] * COLUMNS]
    for column, row, tiles in ledges():
        cells[row][column : column + len(tiles)] = tiles
    world = abut.World(DT)
    world.rules.block("enemy", by="ground")
    world.add(abut.Tiles(["".join(row) for row in cells], TILE), "ground")
    return world


def enemy_on(world: abut.World, column: int, row: int) -> abut.Body:
    body = world.add(abut.Box(column * TILE, row * TILE - 14, 12, 14), "enemy")
    abut.Platformer(body, run_speed=9 * TILE, jump_height=3.5 * TILE)
    return body


class Chase(Stepped):
    """100 enemies are steered to a goal that moves to another floor every two seconds."""

    least_runs = 240

    def __init__(self) -> None:
        self.world, self.rng, self.ledges = level(), random.Random(2), ledges()
        starts = self.rng.sample(self.ledges, 100)
        self.enemies = [enemy_on(self.world, column, row) for column, row, _ in starts]
        self.navigator = abut.Navigator(self.enemies[0])
        self.steps = 0

    def step(self) -> None:
        if self.steps % 120 == 0:
            column, row, _ = self.rng.choice(self.ledges)
            self.goal = (column + 1) * TILE, row * TILE - 7
        self.steps += 1
        for enemy in self.enemies:
            self.navigator.steer(enemy, self.goal)
        self.world.step()


def map_time(effort: Effort) -> Figure:
    effort = replace(effort, rounds=min(effort.rounds, 3))  # each takes long enough
    make = partial(abut.Navigator, enemy_on(level(), 1, ROWS - 1))
    return mean_time(*time_games(effort, Call(make)), "of 200 by 50 tiles with 360 floors")


def step_time(effort: Effort) -> Figure:
    (timing,) = time_games(effort, Chase())
    return mean_time(timing, f"{timing} a step, on that map")
