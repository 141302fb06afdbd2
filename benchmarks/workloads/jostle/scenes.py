"""Seeded arrays that every contestant builds its own world from."""

import math
from dataclasses import dataclass

import numpy as np

from benchmarks.workloads.common import random_velocities

PILLAR, PILLAR_PITCH = 32, 160
BALL_SPEED = 280
CRATE = 16


@dataclass(frozen=True)
class Discs:
    centres: np.ndarray
    radii: np.ndarray
    velocities: np.ndarray
    solids: np.ndarray  # rects


@dataclass(frozen=True)
class Yard:
    crates: np.ndarray  # rects
    rams: np.ndarray  # the piston's two faces, which move as one with the piles between them
    solids: np.ndarray  # the floor


def horde(count: int) -> Discs:
    """A round pack about the origin, shoulder to shoulder, among a grid of square pillars."""
    rng = np.random.default_rng(11)
    reach = math.ceil(math.sqrt(count)) + 2
    columns, rows = np.mgrid[-reach:reach, -reach:reach].reshape(2, -1)
    spots = 16.5 * np.column_stack([columns + rows % 2 / 2, rows * math.sqrt(3) / 2])
    spots += rng.uniform(-0.15, 0.15, spots.shape)
    from_pillar = np.abs(spots % PILLAR_PITCH - PILLAR_PITCH / 2).max(axis=1)
    spots = spots[from_pillar > PILLAR / 2 + 8]
    centres = rng.permutation(spots[np.argsort(np.hypot(*spots.T))[:count]])

    each_way = math.ceil(2 * np.abs(centres).max() / PILLAR_PITCH)
    places = np.mgrid[-each_way:each_way, -each_way:each_way].reshape(2, -1).T
    corners = (places + 0.5) * PILLAR_PITCH - PILLAR / 2
    pillars = np.hstack([corners, np.full_like(corners, PILLAR)])
    return Discs(centres, rng.choice([7.0, 8.0], count), np.zeros((count, 2)), pillars)


def pool(count: int) -> Discs:
    """Balls on a loose grid, in a box that is 1,200 wide for 1,024 of them."""
    rng = np.random.default_rng(12)
    across, pitch = math.ceil(math.sqrt(count)), 37.5
    places = np.mgrid[:across, :across].reshape(2, -1).T[:count]
    centres = (places + 0.5) * pitch + rng.uniform(-10, 10, (count, 2))
    side, thick = across * pitch, 64
    walls = [
        (-thick, -thick, side + 2 * thick, thick),
        (-thick, side, side + 2 * thick, thick),
        (-thick, 0, thick, side),
        (side, 0, thick, side),
    ]
    velocities = random_velocities(rng, count, BALL_SPEED)
    return Discs(centres, np.full(count, 6.0), velocities, np.array(walls))


def crates(count: int) -> Yard:
    """A row of piles, ten high and a pixel apart, on a floor whose top is at 0."""
    places = [divmod(index, 10) for index in range(count)]
    rects = [((CRATE + 1) * pile, -CRATE * (level + 1), CRATE, CRATE) for pile, level in places]
    end = rects[-1][0] + CRATE
    rams = [(-34, -201, 32, 200), (end + 8, -201, 32, 200)]
    floor = [(-500, 0, end + 1000, 64)]
    return Yard(*(np.array(part, float) for part in (rects, rams, floor)))
