"""abut, through its public API."""

from time import perf_counter

import abut
from benchmarks.workloads.art import games


class LevelArt(games.LevelArt):
    def __init__(self, scene):
        super().__init__(scene)
        self.level = abut.load_level(scene.path)

    def step(self):
        abut.draw_level(self.level, self.screen, offset=self.corner, time=perf_counter())
