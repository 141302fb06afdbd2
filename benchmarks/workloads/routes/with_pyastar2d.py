"""pyastar2d, along rows and columns: its diagonal steps would cut through the corners of walls."""

import numpy as np
import pyastar2d

from benchmarks.workloads.routes import games


class Path(games.Path):
    def __init__(self, scene):
        self.weights = np.where(scene.walls, np.inf, 1).astype(np.float32)
        self.goal = (len(scene.walls) - 1,) * 2

    def find(self):
        return pyastar2d.astar_path(self.weights, (0, 0), self.goal, allow_diagonal=False)
