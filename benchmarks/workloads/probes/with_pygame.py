"""pygame's FRects, sorted by x: bisect, and let `collidelistall` finish."""

from bisect import bisect_left

import numpy as np
from pygame import FRect

from benchmarks.workloads.common import FLOAT32_SLACK
from benchmarks.workloads.probes import games


class BoxQuery(games.BoxQuery):
    slack = FLOAT32_SLACK

    def __init__(self, scene):
        self.order = np.argsort(scene.rects[:, 0]).tolist()
        self.rects = [FRect(rect) for rect in scene.rects[self.order].tolist()]
        self.lefts = [rect.x for rect in self.rects]
        self.widest = float(scene.rects[:, 2].max())
        self.areas = [FRect(area) for area in scene.areas.tolist()]

    def query(self, area):
        order, lefts = self.order, self.lefts
        start = bisect_left(lefts, area.left - self.widest)
        column = self.rects[start : bisect_left(lefts, area.right, start)]
        return [order[start + offset] for offset in area.collidelistall(column)]

    def call_all(self):
        query = self.query
        return [query(area) for area in self.areas]

    def rows(self, found):
        return found
