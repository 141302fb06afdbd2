"""The scene, and what a contestant has to do."""

from abc import abstractmethod
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from benchmarks.game import Stepped, WrongAnswer
from benchmarks.workloads.brute_force import expect_behaviours, gaps
from benchmarks.workloads.common import DT, GRAVITY, TILE, tiles_of

CHARACTER = (12, 24)
WALK_SPEED = 90
JUMP_SPEED = 310  # never exactly 0 on the way up, which some peers would take for a floor


@dataclass(frozen=True)
class Storeys:
    """Characters on a tile map. They meet the tiles, and not each other."""

    tiles: np.ndarray  # (rows, columns), true where solid
    solids: np.ndarray  # the same tiles merged into few rects, for engines with no tile maps
    rects: np.ndarray
    walks: np.ndarray  # (steps, characters), the vx that each wants
    jumps: np.ndarray  # (steps, characters), true where one jumps if it is on a floor


def crowd(characters: int = 1000, columns: int = 512, rows: int = 64) -> Storeys:
    """Closed storeys, eight tiles high, so that the crowd cannot gather at the bottom."""
    rng = np.random.default_rng(8)
    floors = range(7, rows, 8)
    blocks = [(0, 0, 1, rows), (columns - 1, 0, 1, rows), (1, 0, columns - 2, 1)]
    for floor in floors:
        blocks.append((1, floor, columns - 2, 1))
        for column in range(4, columns - 12, 12):
            width, height = rng.integers(1, 5), rng.integers(1, 3)
            blocks.append((column, floor - height, width, height))
            blocks.append((column + 6, floor - 3, rng.integers(2, 5), 1))

    xs = rng.uniform(TILE, (columns - 2) * TILE, characters)
    ys = (rng.choice(floors, characters) - 5) * TILE - rng.uniform(0, 12, characters)
    headings = rng.choice([-1.0, 1.0], characters)
    turns = np.where(rng.random((600, characters)) < 1 / 240, -1, 1)
    walks = WALK_SPEED * headings * turns.cumprod(axis=0)
    return Storeys(
        tiles=tiles_of(blocks, columns, rows),
        solids=np.array(blocks, float) * TILE,
        rects=np.column_stack([xs, ys, np.tile(CHARACTER, (characters, 1))]),
        walks=np.vstack([walks, -walks]),  # and back, so that none drifts to an end for good
        jumps=rng.random((1200, characters)) < 1 / 60,
    )


class Crowd(Stepped):
    """Characters hold a direction for seconds, even into a wall, and now and then jump."""

    def __init__(self, scene: Storeys) -> None:
        self.inputs = cycle(zip(scene.walks, scene.jumps, strict=True))

    def prepare(self) -> None:
        self.walks, self.jumps = next(self.inputs)

    def steer(self, velocities: np.ndarray, on_floor: np.ndarray, scale: float = 1) -> None:
        """Update the velocities in place. `scale` is the library's length for one pixel."""
        np.multiply(self.walks, scale, out=velocities[:, 0])
        velocities[self.jumps & on_floor, 1] = -JUMP_SPEED * scale

    @abstractmethod
    def step(self) -> None:
        """Read the characters' state, steer them, and move them."""

    @abstractmethod
    def corners(self) -> np.ndarray:
        """Where the characters are."""

    def check(self, scene: Storeys) -> None:
        _check_crowd(self, scene)


def _check_crowd(game: Crowd, scene: Storeys, steps: int = 180) -> None:
    corners = [game.corners()]
    for _ in range(steps):
        game.play()
        corners.append(game.corners())
    rects = np.concatenate([corners, np.tile(scene.rects[:, 2:], (steps + 1, 1, 1))], axis=2)
    clearances = np.array([gaps(step, scene.solids).min(axis=1) for step in rects])
    if clearances.min() < -game.slack:
        raise WrongAnswer(f"a character sank {-clearances.min():.3g} px into the tiles")

    vx, vy = np.diff(corners, axis=0).transpose(2, 0, 1) / DT
    clear = clearances > 2
    flying = clear[:-2] & clear[1:-1] & clear[2:]
    behaviours = {
        "fly at walking speed": np.allclose(np.abs(vx[1:][flying]), WALK_SPEED, atol=0.5),
        "fall by gravity": np.allclose(np.diff(vy, axis=0)[flying], GRAVITY * DT, atol=0.5),
        "keep walking": np.abs(vx).mean() > 0.6 * WALK_SPEED,
        "press against walls": (np.abs(vx) < WALK_SPEED / 2).mean() > 0.1,
        "jump": (vy.min(axis=0) < -0.9 * JUMP_SPEED).mean() > 0.5,
        "stand on floors": (np.abs(vy) < 1).mean() > 0.25,
    }
    expect_behaviours("characters", behaviours)
