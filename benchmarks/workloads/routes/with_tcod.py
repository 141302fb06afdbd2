"""tcod, which gives distances and leaves the directions to its caller."""

import numpy as np
import tcod.path

from benchmarks.workloads.routes import games


class FlowField(games.FlowField):
    def __init__(self, scene):
        super().__init__(scene)
        self.cost = (~scene.walls).astype(np.int8)
        self.askers = tuple(scene.askers.T)

    def spread(self, goal):
        distances = tcod.path.maxarray(self.cost.shape)
        distances[goal] = 0
        return tcod.path.dijkstra2d(distances, self.cost, 2, 3, out=distances)[self.askers]
