"""abut, through its public API, with sweeping on as it always is."""

import numpy as np

import abut
from benchmarks.game import Game
from benchmarks.workloads.common import DT, GRAVITY, TILE
from benchmarks.workloads.crowd import games


class Crowd(games.Crowd):
    def __init__(self, scene):
        super().__init__(scene)
        self.world = abut.World(DT)
        self.world.rules.block("character", by="ground")
        self.world.add(abut.Tiles(scene.tiles.astype(int).tolist(), TILE), "ground")
        self.ids = self.world.bulk.add(scene.rects, "character", gravity=GRAVITY)

    def step(self):
        bulk, ids = self.world.bulk, self.ids
        velocities = bulk.get(ids, "velocity")
        self.steer(velocities, bulk.get(ids, "on_floor"))
        bulk.set(ids, "velocity", velocities)
        self.world.step()

    def corners(self):
        return np.column_stack([self.world.bulk.get(self.ids, field) for field in "xy"])


class Rollback(Game):
    """A snapshot of a crowd in mid-stride, and a restore of it."""

    def __init__(self, scene):
        self.crowd = Crowd(scene)

    def prepare(self):
        self.crowd.play(10)

    def run(self):
        world = self.crowd.world
        world.restore(world.snapshot())
        return 1
