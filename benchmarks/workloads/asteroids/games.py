"""The scene, and what a contestant has to do. Points are complex numbers, which turn easily."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.game import Stepped, WrongAnswer
from benchmarks.workloads.brute_force import expect
from benchmarks.workloads.common import DT, random_velocities

CORNERS = 7
GRAZE = 2.0  # two that end a step further apart than this did not touch in it


@dataclass(frozen=True)
class Rocks:
    centres: np.ndarray
    outlines: np.ndarray  # from each centre
    velocities: np.ndarray
    spins: np.ndarray  # degrees a second
    side: float


def asteroids(count: int) -> Rocks:
    """Rocks 20 to 50 across. 300 of them fill a square of 1,100."""
    rng = np.random.default_rng(21)
    side = 1100 * math.sqrt(count / 300)
    angles = (np.arange(CORNERS) + rng.uniform(0, 0.7, (count, CORNERS))) * math.tau / CORNERS
    return Rocks(
        centres=rng.uniform(0, side, (count, 2)).view(complex).ravel(),
        outlines=rng.uniform(10, 25, (count, 1)) * np.exp(1j * angles),
        velocities=random_velocities(rng, count, 80).view(complex).ravel(),
        spins=rng.uniform(-120, 120, count),
        side=side,
    )


def points_of(outline: np.ndarray) -> list[list[float]]:
    return outline.view(float).reshape(-1, 2).tolist()


def gaps(outlines: np.ndarray) -> np.ndarray:
    """For each pair, along the edge that parts them best."""
    edges = np.roll(outlines, -1, axis=1) - outlines
    across = 1j * (edges / np.abs(edges)).conj()
    heights = (outlines[None, None] - outlines[:, :, None, None]) * across[:, :, None, None]
    widest = heights.real.min(axis=3).max(axis=1)
    return np.maximum(widest, widest.T)


class Asteroids(Stepped):
    def __init__(self, scene: Rocks) -> None:
        self.centres, self.velocities = scene.centres.copy(), scene.velocities.copy()
        self.side = scene.side

    def prepare(self) -> None:
        """Rocks turn back at the edges."""
        centres, velocities = self.centres.view(float), self.velocities.view(float)
        leaving = np.where(velocities > 0, centres > self.side, centres < 0)
        velocities[leaving] *= -1
        for row in np.flatnonzero(leaving) // 2:
            self.steer(row, (self.velocities[row].real, self.velocities[row].imag))
        self.centres += self.velocities * DT

    @abstractmethod
    def steer(self, row: int, velocity: tuple[float, float]) -> None: ...

    @abstractmethod
    def step(self) -> Any:
        """Move and turn all, and return the pairs that began to touch."""

    @abstractmethod
    def rows(self, pairs: Any) -> Iterable[tuple[int, int]]: ...

    def check(self, scene: Rocks) -> None:
        """Two that have come to overlap must be found, and two that grazed may be."""
        count = len(scene.centres)
        once = np.triu(np.ones((count, count), bool), 1)
        before, hits = np.full((count, count), math.inf), 0
        for step in range(1, 41):
            self.prepare()
            found = [tuple(sorted(pair)) for pair in self.rows(self.step())]
            turns = np.exp(1j * np.radians(scene.spins * step * DT))
            now = gaps(self.centres[:, None] + scene.outlines * turns[:, None])
            maybe = (np.minimum(now, before) < GRAZE) & (before > -GRAZE) | (step == 1)
            expect("hits", found, once & (before > 1e-3) & (now < -1e-3), once & maybe)
            before, hits = now, hits + len(found) * (step > 1)
        if not hits:
            raise WrongAnswer("nothing touched, so nothing was checked")
