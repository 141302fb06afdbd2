"""The scene, and what a contestant has to do. Points are complex numbers, which suits NumPy."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np

from benchmarks.game import Stepped, WrongAnswer
from benchmarks.workloads.brute_force import ROUNDING, expect
from benchmarks.workloads.common import DT

BULLET_RADIUS, PLAYER_RADIUS = 3, 8
REACH = BULLET_RADIUS + PLAYER_RADIUS


@dataclass(frozen=True)
class Bullets:
    """The player starts at 0."""

    centres: np.ndarray
    velocities: np.ndarray
    curls: np.ndarray  # what each velocity is multiplied by in each step, which turns it


def curtain(count: int) -> Bullets:
    """Bullets fly in circles, so they stay in play. 50,000 fill a screen of 1920 by 1080."""
    rng = np.random.default_rng(14)
    halves = np.array([960, 540]) * math.sqrt(count / 50_000)
    centres = rng.uniform(-halves, halves, (2 * count, 2)).view(complex).ravel()
    velocities = rng.uniform(60, 240, count) * np.exp(1j * rng.uniform(0, math.tau, count))
    curls = np.exp(1j * DT * rng.uniform(1, 3, count) * rng.choice([-1, 1], count))
    return Bullets(centres[np.abs(centres) > REACH + 1][:count], velocities, curls)


class Curtain(Stepped):
    def __init__(self, scene: Bullets) -> None:
        self.velocities, self.curls = scene.velocities.copy(), scene.curls
        self.dodges = cycle([120.0] * 30 + [-120.0] * 30)

    def prepare(self) -> None:
        self.player_vx = next(self.dodges)

    @abstractmethod
    def step(self) -> Any:
        """Curl every velocity, move all, and return the bullets that began to touch the player."""

    def rows(self, hits: Any) -> Iterable[int]:
        return hits

    def check(self, scene: Bullets) -> None:
        """A bullet that touches at the end of a step must be found, and one that grazed may be."""
        offsets, velocities, hits = scene.centres, scene.velocities, 0
        for _ in range(30):
            self.prepare()
            velocities = velocities * scene.curls
            moves = (velocities - self.player_vx) * DT
            nearest = np.abs(offsets + moves * (-offsets / moves).real.clip(0, 1))
            was_clear = np.abs(offsets) > REACH
            offsets = offsets + moves
            found = list(self.rows(self.step()))
            surely = was_clear & (np.abs(offsets) < REACH - ROUNDING)
            expect("hits", found, surely, was_clear & (nearest < REACH + ROUNDING))
            hits += len(found)
        if not hits:
            raise WrongAnswer("nothing touched, so nothing was checked")
