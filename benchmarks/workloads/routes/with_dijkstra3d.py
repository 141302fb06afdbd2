"""dijkstra3d, which gives distances and leaves the directions to its caller."""

import dijkstra3d
import numpy as np

from benchmarks.workloads.routes import games


class FlowField(games.FlowField):
    def __init__(self, scene):
        super().__init__(scene)
        self.open = np.asfortranarray(~scene.walls)
        self.askers = tuple(scene.askers.T)

    def spread(self, goal):
        return dijkstra3d.euclidean_distance_field(self.open, goal)[self.askers]
