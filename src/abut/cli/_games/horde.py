"""A survivors game: thousands of enemies crowd through doors to get at the hero."""

from __future__ import annotations

import math
import time

import numpy as np
from numpy.typing import NDArray

from abut._shapes import Circle
from abut._tiles import Tiles
from abut._world import World
from abut.check._hero import Buttons, Point
from abut.check._replay import Replay
from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.game import Game
from abut.navigation import Navigator

# How many enemies there are, by the kind of replay. The interpreted core cannot move thousands.
FULL_HORDE, LIGHT_HORDE = "horde", "light-horde"
HORDES = {FULL_HORDE: 2000, LIGHT_HORDE: 40}

TILE = 30
MAP = """
################################
#,,,,,,,.......................#
#,,,,,,,.......................#
#,,,,,,,..##############..##...#
#,,,,,,,..#............#..##...#
#,,,,,,,..#............#.......#
#,,,,,,,..#..##....##..#.......#
#,,,,,,,..#............#...,,,,#
#,,,,,,,...............#...,,,,#
#,,,,,,,..#................,,,,#
#,,,,,,,..#............#...,,,,#
#,,,,,,,..#..##....##..#.......#
#,,,,,,,..#............#.......#
#,,,,,,,..#............#..##...#
#,,,,,,,..##############..##...#
#,,,,,,,.......................#
#,,,,,,,.......................#
################################
""".strip().splitlines()
WIDTH, HEIGHT = TILE * len(MAP[0]), TILE * len(MAP)
ENEMY_RADIUS, BLAST_RADIUS = 3, 70

_HERO_RADIUS, _HERO_SPEED, _HERO_MASS = 8, 130, 50
_ENEMY_SPEED = 55
_HEALTH = 100
_BITE = 0.05  # of health, for each enemy and step
_RELOAD = 40  # steps
_SECONDS_TO_SURVIVE = 60
_PLACES_ACROSS = 5  # in a tile of the commas, where enemies enter
_STRIDE = 1009  # a prime, so that one enemy after another enters far apart


class Horde(Game):
    title = "horde"
    keys = "Arrows or WASD: move    Space: blast"

    def __init__(self, kind: str) -> None:
        world = World(1 / STEPS_PER_SECOND)
        world.rules.block("player", by="wall")
        world.rules.separate("player", "enemy")
        super().__init__(world, ("player", "enemy", "wall"))
        # These come after the log, which would call Python for thousands of contacts a step.
        world.rules.block("enemy", by="wall")
        world.rules.separate("enemy", "enemy")
        world.add(Tiles(MAP, TILE, legend={",": None}), "wall")
        self.hero = world.add(Circle(17 * TILE, 9 * TILE, _HERO_RADIUS), "player", mass=_HERO_MASS)
        self.health: float = _HEALTH
        self.defeated = 0
        self.blasted_at = -_RELOAD
        self.step_seconds = 0.0  # measured, and only shown
        self._kind = kind
        self._entrances = np.array(_entrances())
        self.enemies = self._send_enemies(0, HORDES[kind])
        model = world.add(Circle(0, 0, ENEMY_RADIUS), "enemy")  # one that no blast removes
        model.enabled = False
        self._navigator = Navigator(model)

    def _play(self, buttons: Buttons) -> None:
        self._steer_hero(Buttons() if self.ending() else buttons)
        bulk = self.world.bulk
        ways = self._navigator.directions(bulk.get(self.enemies, "center"), self.hero.center)
        bulk.set(self.enemies, "velocity", _ENEMY_SPEED * ways)
        started = time.perf_counter()
        self.world.step()
        self.step_seconds += 0.1 * (time.perf_counter() - started - self.step_seconds)
        if not self.ending():
            biting = bulk.query(Circle(*self.hero.center, _HERO_RADIUS + 1), groups="enemy")
            self.health = max(self.health - _BITE * len(biting), 0)

    def _steer_hero(self, buttons: Buttons) -> None:
        x, y = buttons.move, buttons.down - buttons.up
        speed = _HERO_SPEED / math.sqrt(2) if x and y else _HERO_SPEED
        self.hero.velocity = speed * x, speed * y
        if buttons.jump and self.steps - self.blasted_at >= _RELOAD:
            self._blast()

    def _blast(self) -> None:
        """It reaches the enemies near by that no wall hides. As many new ones enter."""
        bulk, center = self.world.bulk, self.hero.center
        near = bulk.query(Circle(*center, BLAST_RADIUS), groups="enemy")
        _, walls, _ = bulk.raycast(center, bulk.get(near, "center"), groups="wall")
        struck = near[walls == -1]
        bulk.remove(struck)
        fresh = self._send_enemies(len(self.enemies) + self.defeated, len(struck))
        self.enemies = np.concatenate([self.enemies[bulk.alive(self.enemies)], fresh])
        self.defeated += len(struck)
        self.blasted_at = self.steps

    def _send_enemies(self, first: int, count: int) -> NDArray[np.int64]:
        places = np.arange(first, first + count) * _STRIDE % len(self._entrances)
        return self.world.bulk.add_circles(self._entrances[places], ENEMY_RADIUS, "enemy")

    def restarted(self) -> Horde:
        return Horde(self._kind)

    def score(self) -> list[str]:
        return [
            f"Health {math.ceil(self.health)}",
            f"Time {min(self.seconds, _SECONDS_TO_SURVIVE):.0f}/{_SECONDS_TO_SURVIVE}",
            f"Defeated {self.defeated:,}",
            f"Enemies {len(self.enemies):,}",
            f"Step {1000 * self.step_seconds:.2f} ms",
        ]

    def ending(self) -> str | None:
        if self.health == 0:
            return "Overrun"
        return "You survived!" if self.seconds >= _SECONDS_TO_SURVIVE else None

    def replay(self) -> Replay:
        return Replay("", "", {}, None, tuple(self.inputs), self._kind)


def _entrances() -> list[Point]:
    gap = TILE / _PLACES_ACROSS
    return [
        ((column + 0.5) * gap, (row + 0.5) * gap)
        for row in range(len(MAP) * _PLACES_ACROSS)
        for column in range(len(MAP[0]) * _PLACES_ACROSS)
        if MAP[row // _PLACES_ACROSS][column // _PLACES_ACROSS] == ","
    ]
