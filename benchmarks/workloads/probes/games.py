"""The scene, and what a contestant has to do."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.game import Game, WrongAnswer
from benchmarks.workloads.brute_force import ROUNDING, expect, first_touches, gaps
from benchmarks.workloads.drift.scenes import scatter, side_for, swarm


@dataclass(frozen=True)
class Probes:
    """Boxes that stand still, and the arguments for single calls among them."""

    rects: np.ndarray
    areas: np.ndarray
    rays: np.ndarray  # x0, y0, x1, y1


def probes(count: int = 10_000, calls: int = 1000) -> Probes:
    """Rays start in the open, since engines disagree about one that starts inside a box."""
    rng = np.random.default_rng(9)
    rects, side = swarm(count).rects, side_for(count)
    lows, highs = rects[:, :2] - 2, rects[:, :2] + rects[:, 2:] + 2
    starts = []
    while len(starts) < calls:
        point = rng.uniform(0, side, 2)
        if not ((lows <= point) & (point <= highs)).all(axis=1).any():
            starts.append(point)
    angles = rng.uniform(0, math.tau, calls)
    ends = starts + 256 * np.column_stack([np.cos(angles), np.sin(angles)])
    areas = scatter(rng, np.full((calls, 2), 64.0), (0, 0, side, side), 0).rects
    return Probes(rects, areas, np.hstack([starts, ends]))


def lidar(count: int = 2000) -> Probes:
    """A fan of 64 rays of 250 pixels from each of 64 places."""
    scene = probes(count, 64)
    starts = np.repeat(scene.rays[:, :2], 64, axis=0)
    angles = np.tile(np.arange(64) + 0.5, 64) * math.tau / 64
    ends = starts + 250 * np.column_stack([np.cos(angles), np.sin(angles)])
    return Probes(scene.rects, scene.areas, np.hstack([starts, ends]))


class Calls(Game):
    """The same call with each of many arguments."""

    def run(self) -> int:
        return len(self.call_all())

    @abstractmethod
    def call_all(self) -> list[Any]:
        """Return what each call returned."""


class BoxQuery(Calls):
    @abstractmethod
    def rows(self, found: Any) -> Iterable[int]:
        """Translate what one call returned."""

    def check(self, scene: Probes) -> None:
        self.prepare()
        self.run()
        slack = self.slack + ROUNDING
        for found, gap in zip(self.call_all(), gaps(scene.areas, scene.rects), strict=True):
            expect("boxes", list(self.rows(found)), gap < -slack, gap < slack)


class Raycast(Calls):
    @abstractmethod
    def fraction(self, hit: Any) -> float | None:
        """How far along its ray one call's hit is, or None for a miss."""

    def check(self, scene: Probes) -> None:
        starts, moves = scene.rays[:, :2], scene.rays[:, 2:] - scene.rays[:, :2]
        points = np.hstack([starts, np.zeros_like(starts)])
        nearest = first_touches(points, scene.rects, moves.T[:, :, None]).min(axis=1)
        for hit, expected, move in zip(self.call_all(), nearest, moves, strict=True):
            fraction = self.fraction(hit)
            slack = (self.slack + ROUNDING) / np.hypot(*move)
            if not np.isclose(
                np.inf if fraction is None else fraction, expected, rtol=0, atol=slack
            ):
                raise WrongAnswer(f"a ray hit at {fraction} of its way, not at {expected}")


class Lidar(Raycast):
    """All the rays count as one call."""

    def run(self) -> int:
        self.call_all()
        return 1


class AddRemove(BoxQuery):
    """Adds a body in each area and removes it again. The query only shows that none is left."""

    @abstractmethod
    def run(self) -> int: ...
