"""SciPy's cKDTree over the boxes' centres."""

import numpy as np
from scipy.spatial import cKDTree

from benchmarks.workloads.common import centres_of
from benchmarks.workloads.probes import games


class BoxQuery(games.BoxQuery):
    def __init__(self, scene):
        self.tree = cKDTree(centres_of(scene.rects))
        self.edges = [(x, y, x + w, y + h) for x, y, w, h in scene.rects.tolist()]
        self.reach = (scene.areas[:, 2:].max() + scene.rects[:, 2:].max()) / 2
        self.areas = [
            (np.array([x + w / 2, y + h / 2]), x, y, x + w, y + h)
            for x, y, w, h in scene.areas.tolist()
        ]

    def call_all(self):
        near, reach, edges = self.tree.query_ball_point, self.reach, self.edges
        return [
            [
                row
                for row in near(centre, reach, np.inf)
                if (box := edges[row])[0] < right
                and box[1] < bottom
                and box[2] > left
                and box[3] > top
            ]
            for centre, left, top, right, bottom in self.areas
        ]

    def rows(self, found):
        return found
