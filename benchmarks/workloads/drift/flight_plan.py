"""Works out ahead of the clock which boxes turn round, and which are replaced.

The plan never looks at a contestant's world, so all contestants get the same one.
"""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np

from benchmarks.workloads.common import DT
from benchmarks.workloads.drift.scenes import BULLET_SPEED, Drift, scatter


class Spawn(NamedTuple):
    """New bullets, which take over the rows of the scene that the oldest ones had."""

    rows: slice
    rects: np.ndarray
    velocities: np.ndarray


class Leg(NamedTuple):
    """A few steps of straight flight."""

    turned: np.ndarray  # the rows of the boxes that turn round first
    velocities: np.ndarray  # their new velocities
    spawns: list[Spawn]  # one before each step, or none at all


def legs(scene: Drift) -> Iterator[Leg]:
    # Going over a great many still boxes too would empty the caches before each timed leg.
    moving = slice(np.flatnonzero(scene.velocities.any(axis=1)).max(initial=0) + 1)
    corners, velocities = scene.rects[moving, :2].copy(), scene.velocities[moving].copy()
    lows = scene.bounds[moving, :2]
    highs = lows + scene.bounds[moving, 2:]
    spawner = _spawns(scene)
    while True:
        # Judging by the middle of the leg, boxes turn early as often as late: the density holds.
        middles = corners + velocities * (scene.leg * DT / 2)
        leaving = np.where(velocities > 0, middles > highs, middles < lows)
        velocities[leaving] *= -1
        turned = np.flatnonzero(leaving.any(axis=1))
        spawns = [next(spawner) for _ in range(scene.leg)] if scene.churn else []
        yield Leg(turned, velocities[turned], spawns)

        corners += velocities * (scene.leg * DT)
        for step, spawn in enumerate(spawns):
            velocities[spawn.rows] = spawn.velocities
            corners[spawn.rows] = spawn.rects[:, :2] + spawn.velocities * ((scene.leg - step) * DT)


def _spawns(scene: Drift) -> Iterator[Spawn]:
    rng = np.random.default_rng(10)
    for first in cycle(range(0, scene.first_target, scene.churn)):
        rows = slice(first, first + scene.churn)
        bullets = scatter(rng, scene.rects[rows, 2:], scene.bounds[rows], BULLET_SPEED)
        yield Spawn(rows, bullets.rects, bullets.velocities)
