"""What the scenes share. Lengths are pixels, y grows downward, and a rect is `x, y, w, h`."""

import math

import numpy as np

DT = 1 / 60
TILE = 16
GRAVITY = 900
FLOAT32_SLACK = 0.01


def random_velocities(rng: np.random.Generator, count: int, top_speed: float) -> np.ndarray:
    angles = rng.uniform(0, math.tau, count)
    return np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0, top_speed, (count, 1))


def centres_of(rects: np.ndarray) -> np.ndarray:
    return rects[:, :2] + rects[:, 2:] / 2


def tiles_of(blocks: list[tuple[int, int, int, int]], columns: int, rows: int) -> np.ndarray:
    """A map that is true in each block of tiles, given as `column, row, width, height`."""
    tiles = np.zeros((rows, columns), bool)
    for column, row, width, height in blocks:
        tiles[row : row + height, column : column + width] = True
    return tiles
