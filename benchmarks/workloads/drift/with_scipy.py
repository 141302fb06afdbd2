"""SciPy's cKDTree over the boxes' centres, rebuilt each step, with NumPy for the rest."""

import numpy as np
from scipy.spatial import cKDTree

from benchmarks.workloads.common import DT, centres_of
from benchmarks.workloads.drift import games
from benchmarks.workloads.drift.pair_changes import PairChanges, to_keys, to_pairs


def _tree(points, leaf_size):
    return cKDTree(points, leaf_size, balanced_tree=False, compact_nodes=False)


class _Arrays(games.Drifting):
    def __init__(self, scene):
        super().__init__(scene)
        self.centres = centres_of(scene.rects)
        self.moves = scene.velocities * DT
        self.changes = PairChanges()

    def turn(self, rows, velocities):
        self.moves[rows] = velocities * DT


class Swarm(_Arrays, games.Swarm):
    def __init__(self, scene):
        super().__init__(scene)
        self.halves = scene.rects[:, 2:] / 2
        self.reach = scene.rects[:, 2:].max()

    def step(self):
        centres, halves = self.centres, self.halves
        centres += self.moves
        tree = _tree(centres, leaf_size=16)
        a, b = tree.query_pairs(self.reach, p=np.inf, output_type="ndarray").T
        distances = np.abs(centres.take(a, axis=0) - centres.take(b, axis=0))
        near = distances <= halves.take(a, axis=0) + halves.take(b, axis=0)
        return self.changes.begun_and_ended(to_keys(a, b)[near[:, 0] & near[:, 1]])

    def rows(self, pairs):
        return to_pairs(pairs)


class Shooter(_Arrays, games.Shooter):
    """All bullets are one square and all enemies another, so the tree's answer is exact."""

    def __init__(self, scene):
        super().__init__(scene)
        self.reach = (scene.rects[0, 2] + scene.rects[-1, 2]) / 2

    def on_hit(self, bullet, enemy):
        self.hits.append((bullet, enemy))

    def step(self):
        split = self.scene.first_target
        self.centres += self.moves
        bullets = _tree(self.centres[:split], leaf_size=256)
        enemies = _tree(self.centres[split:], leaf_size=1)
        near = bullets.sparse_distance_matrix(enemies, self.reach, np.inf, output_type="ndarray")
        self.hits = []
        for bullet, enemy in to_pairs(self.changes.begun(to_keys(near["i"], near["j"] + split))):
            self.on_hit(bullet, enemy)
        return self.hits

    def convert(self, spawn):
        return spawn.rows, centres_of(spawn.rects), spawn.velocities * DT

    def replace(self, spawn):
        rows, centres, moves = spawn
        self.centres[rows], self.moves[rows] = centres, moves
        self.changes.forget(np.arange(rows.start, rows.stop))
