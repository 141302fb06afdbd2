"""The scene, and what a contestant has to do."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from benchmarks.game import Stepped
from benchmarks.workloads.brute_force import ROUNDING, expect_behaviours, gaps
from benchmarks.workloads.common import DT, TILE, tiles_of

ACTOR, SHOT = 12, 4  # the sides of their squares
HERO_SPEED, ENEMY_SPEED, SHOT_SPEED = 120, 70, 240
ENEMIES, HEALTH = 30, 5

Point = tuple[float, float]


@dataclass(frozen=True)
class Arena:
    tiles: np.ndarray  # (rows, columns), true where solid
    solids: np.ndarray  # the same tiles merged into few rects, for engines with no tile maps
    start: Point  # like every place here, a centre
    lairs: list[Point]
    walks: list[Point]  # the hero's velocity in each step
    aims: list[Point]  # the velocity of each shot
    shots: int


def skirmish(shots: int, columns: int = 60, rows: int = 34) -> Arena:
    """A walled room with pillars, seen from above."""
    rng = np.random.default_rng(15)
    blocks = [(0, 0, columns, 1), (0, rows - 1, columns, 1)]
    blocks += [(0, 1, 1, rows - 2), (columns - 1, 1, 1, rows - 2)]
    blocks += [(x, y, 2, 2) for x in range(6, columns - 6, 9) for y in range(5, rows - 5, 7)]
    tiles = tiles_of(blocks, columns, rows)
    free = (np.argwhere(~tiles)[:, ::-1] + 0.5) * TILE
    walks = np.repeat(_headings(rng, 20) * HERO_SPEED, 45, axis=0)
    return Arena(
        tiles=tiles,
        solids=np.array(blocks, float) * TILE,
        start=(columns * TILE / 2, rows * TILE / 2),
        lairs=_points(rng.choice(free, 200, replace=False)),
        walks=_points(np.vstack([walks, -walks])),
        aims=_points(_headings(rng, 997) * SHOT_SPEED),
        shots=shots,
    )


def _headings(rng: np.random.Generator, count: int) -> np.ndarray:
    angles = rng.uniform(0, math.tau, count)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _points(rows: np.ndarray) -> list[Point]:
    return [(x, y) for x, y in rows.tolist()]


class Skirmish(Stepped):
    """In each step the hero walks, and fires until the scene's number of shots is in the air.

    Each enemy heads for the hero. Walls block both, and they pass through each other. A shot ends
    on a wall or an enemy, and an enemy that runs out of health starts again from the next lair.
    """

    def __init__(self, scene: Arena) -> None:
        self.walks, self.aims, self.lairs = map(cycle, (scene.walks, scene.aims, scene.lairs))
        self.most_shots = scene.shots
        self.misses = self.hits = self.kills = 0
        self.wounds = 0  # how often an enemy has begun to touch the hero

    @abstractmethod
    def centres(self) -> tuple[Point, list[Point], list[Point]]:
        """Of the hero, the enemies and the shots."""

    def check(self, scene: Arena, steps: int = 240) -> None:
        heroes, enemies, in_walls, in_the_air = [], [], [], []
        for _ in range(steps):
            self.play()
            hero, pack, shots = self.centres()
            heroes.append(hero)
            enemies.append(pack)
            in_the_air.append(len(shots))
            in_walls.append(_depth(shots, SHOT, scene))
        ways = np.array(heroes)[:-1, None] - np.array(enemies)[:-1]
        moves = np.diff(enemies, axis=0) / DT
        closing = (moves * ways).sum(axis=2) / np.linalg.norm(ways, axis=2).clip(min=1)
        walked = np.linalg.norm(np.diff(heroes, axis=0), axis=1) / DT
        deepest = max(
            _depth([hero, *pack], ACTOR, scene) for hero, pack in zip(heroes, enemies, strict=True)
        )
        behaviours = {
            "keep out of the walls": deepest <= self.slack + ROUNDING,
            "walk": abs(np.median(walked) - HERO_SPEED) < 1,
            "chase": abs(np.median(closing) - ENEMY_SPEED) < 1,
            "keep firing": 0.95 * scene.shots < np.mean(in_the_air) <= scene.shots,
            "have their shots stopped by walls": self.misses and max(in_walls) < 2 * SHOT,
            "hit and kill": 0 < self.kills <= self.hits / HEALTH,
            "wound the hero": self.wounds > 0,
        }
        expect_behaviours("fighters", behaviours)


def _depth(centres: list[Point], side: float, scene: Arena) -> float:
    """How deep the deepest of some squares is in a wall."""
    rects = np.array([(x - side / 2, y - side / 2, side, side) for x, y in centres])
    return -gaps(rects, scene.solids).min()
