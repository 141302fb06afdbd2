"""Balls that push each other take the allowed motions nearest to those that they want."""

import cmath
import math
import random
from itertools import combinations, product

import numpy as np
from support.terrain import for_seeds

from abut import World

DT = 1e-4  # too short for the contacts to change


def cluster(dice):
    """Some centres of a honeycomb, turned, whose contacts are often redundant."""
    turn = cmath.rect(10, dice.uniform(0, 7))
    spots = [0, *(turn * cmath.rect(1, side * math.pi / 3) for side in range(6))]
    return [(spot.real, spot.imag) for spot in dice.sample(spots, dice.randint(3, 6))]


def nearest_by_brute_force(centres, wanted, masses):
    """Try every set of contacts as the ones that press."""
    rows = []
    for (i, a), (j, b) in combinations(enumerate(centres), 2):
        if math.dist(a, b) < 10.001:
            row = np.zeros((len(centres), 2))
            row[i], row[j] = np.subtract(a, b), np.subtract(b, a)
            rows.append(row.ravel())
    scale = np.repeat(masses, 2) ** -0.5
    rows, goal = np.reshape(rows, (-1, len(scale))) * scale, np.ravel(wanted) / scale
    choices = [rows[list(pressed)] for pressed in product([False, True], repeat=len(rows))]
    motions = [goal - np.linalg.pinv(held, 1e-9) @ held @ goal for held in choices]
    allowed = [motion for motion in motions if (rows @ motion > -1e-6).all()]
    return min(allowed, key=lambda motion: np.linalg.norm(motion - goal)) * scale


@for_seeds
def test_a_cluster_moves_as_brute_force_says(seed):
    dice, world = random.Random(seed), World()
    world.rules.push("ball", "ball")
    centres = cluster(dice)
    wanted = [(dice.uniform(-50, 50), dice.uniform(-50, 50)) for _ in centres]
    masses = [dice.choice([0.25, 1.0, 1.0, 30.0]) for _ in centres]
    balls = world.bulk.add_circles(centres, 5, "ball", velocity=wanted, mass=masses)
    world.step(DT)
    moved = (world.bulk.get(balls, "center") - centres).ravel() / DT
    assert np.abs(moved - nearest_by_brute_force(centres, wanted, masses)).max() < 0.5
