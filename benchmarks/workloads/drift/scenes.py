"""Seeded arrays that every contestant builds its own world from."""

import math
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.workloads.common import DT, random_velocities

AREA_PER_BOX = 1152
SWARM_SPEED = 120
BULLET_SPEED = 600


@dataclass(frozen=True)
class Drift:
    """Boxes that fly straight, pass through each other, and turn round at their bounds."""

    rects: np.ndarray
    velocities: np.ndarray
    bounds: np.ndarray  # the rect that each box's corner keeps to
    targets: int = 0  # the last so many meet only the others; with 0, all meet all
    churn: int = 0  # how many of the others are replaced before each step
    leg: int = 6  # steps between two chances to turn round

    def __len__(self) -> int:
        return len(self.rects)

    @property
    def first_target(self) -> int:
        return len(self) - self.targets

    def plus(self, other: "Drift") -> "Drift":
        return replace(
            self,
            rects=np.vstack([self.rects, other.rects]),
            velocities=np.vstack([self.velocities, other.velocities]),
            bounds=np.vstack([self.bounds, other.bounds]),
        )


def side_for(count: int) -> float:
    """The side of the square that holds `count` boxes at a swarm's density."""
    return math.sqrt(count * AREA_PER_BOX)


def scatter(rng: np.random.Generator, sizes: np.ndarray, bounds, top_speed: float) -> Drift:
    """Boxes of the given sizes, spread evenly over one rect, or over one rect each."""
    count = len(sizes)
    bounds = np.broadcast_to(np.asarray(bounds, float), (count, 4))
    corners = bounds[:, :2] + rng.random((count, 2)) * bounds[:, 2:]
    return Drift(np.hstack([corners, sizes]), random_velocities(rng, count, top_speed), bounds)


def _small_sizes(rng: np.random.Generator, count: int) -> np.ndarray:
    return rng.uniform(8, 16, (count, 2))


def _square(count: int) -> tuple[float, float, float, float]:
    return 0, 0, side_for(count), side_for(count)


def swarm(count: int) -> Drift:
    rng = np.random.default_rng(1)
    return scatter(rng, _small_sizes(rng, count), _square(count), SWARM_SPEED)


def swarm_in_metres(count: int) -> Drift:
    pixels = swarm(count)
    return Drift(pixels.rects / 32, pixels.velocities / 32, pixels.bounds / 32)


def clustered(count: int) -> Drift:
    """Twenty knots, each four times as dense as a swarm, in a hundred times a swarm's area."""
    rng = np.random.default_rng(2)
    corners = rng.uniform(0, 10 * side_for(count), (20, 2))
    knots = np.hstack([corners, np.full((20, 2), side_for(count // 20) / 2)])
    return scatter(rng, _small_sizes(rng, count), knots[rng.integers(20, size=count)], SWARM_SPEED)


def long_and_thin(count: int) -> Drift:
    """Bars 2 px thick and 64 to 256 px long, lying or upright, in four times a swarm's area."""
    rng = np.random.default_rng(3)
    sizes = np.column_stack([rng.uniform(64, 256, count), np.full(count, 2.0)])
    return scatter(rng, rng.permuted(sizes, axis=1), _square(4 * count), SWARM_SPEED)


def mixed_sizes(count: int) -> Drift:
    """Squares of 8 to 512 px. Each doubling of the size is a quarter as common."""
    rng = np.random.default_rng(4)
    sides = rng.uniform(512**-2, 8**-2, (count, 1)) ** -0.5
    return scatter(rng, np.hstack([sides, sides]), _square(count), SWARM_SPEED)


def movers_among_still(movers: int, still: int, *, one_group: bool = False) -> Drift:
    """With `one_group`, the still boxes are also in lasting contact with each other."""
    rng = np.random.default_rng(5)
    moving = scatter(rng, _small_sizes(rng, movers), _square(still), SWARM_SPEED)
    standing = scatter(rng, _small_sizes(rng, still), _square(still), 0)
    return replace(moving.plus(standing), targets=0 if one_group else still)


def swarm_with_outliers(count: int) -> Drift:
    """Adds ten boxes as large as the scene, one 1e8 away, and ten that cross it every step."""
    rng = np.random.default_rng(6)
    side = side_for(count)
    giants = scatter(rng, np.full((10, 2), side), (0, 0, 16, 16), SWARM_SPEED)
    hermit = scatter(rng, _small_sizes(rng, 1), (1e8, 1e8, 16, 16), SWARM_SPEED)

    zeros, ys = np.zeros(10), rng.uniform(0, side / 2, 10)
    paths = np.column_stack([zeros, ys, zeros + side, side - 2 * ys])
    bullets = Drift(np.hstack([paths[:, :2], np.full((10, 2), 4.0)]), paths[:, 2:] / DT, paths)
    return replace(swarm(count).plus(giants).plus(hermit).plus(bullets), leg=1)


def swarm_with_pile(count: int) -> Drift:
    """As many lasting contacts as `swarm_with_outliers`, from a pile of ordinary boxes."""
    piled = round(math.sqrt(2 * 10 * count))
    pile = Drift(
        rects=np.tile([-64.0, -64.0, 12.0, 12.0], (piled, 1)),
        velocities=np.tile([60.0, 30.0], (piled, 1)),
        bounds=np.tile([-72.0, -72.0, 16.0, 16.0], (piled, 1)),
    )
    return replace(swarm(count).plus(pile), leg=1)


def shooter(bullets: int = 20_000, *, churn: bool = False) -> Drift:
    """A hundred bullets to each enemy. Fewer bullets get a smaller screen."""
    rng = np.random.default_rng(7)
    scale = math.sqrt(bullets / 20_000)
    screen = (0, 0, 1920 * scale, 1080 * scale)
    hundredth = bullets // 100
    shots = scatter(rng, np.full((bullets, 2), 4.0), screen, BULLET_SPEED)
    enemies = scatter(rng, np.full((hundredth, 2), 32.0), screen, 60)
    return replace(shots.plus(enemies), targets=hundredth, churn=hundredth if churn else 0)
