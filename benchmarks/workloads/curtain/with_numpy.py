"""Plain NumPy, which looks only at the end of each step."""

import numpy as np

from benchmarks.workloads.common import DT
from benchmarks.workloads.curtain import games
from benchmarks.workloads.curtain.games import REACH


class Curtain(games.Curtain):
    """It keeps moves rather than velocities, and makes no large array in a step."""

    def __init__(self, scene):
        super().__init__(scene)
        self.centres, self.moves, self.player = scene.centres.copy(), scene.velocities * DT, 0.0
        self.offsets, self.distances = np.empty_like(self.centres), np.empty(len(self.centres))
        self.touching = np.zeros(len(self.centres), bool)

    def step(self):
        self.moves *= self.curls
        self.centres += self.moves
        self.player += self.player_vx * DT
        np.subtract(self.centres, self.player, out=self.offsets)
        before, self.touching = self.touching, np.abs(self.offsets, out=self.distances) <= REACH
        return np.flatnonzero(self.touching > before)
