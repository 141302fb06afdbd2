"""abut, through its public API, with sweeping on as it always is."""

import abut
from benchmarks.workloads.common import DT
from benchmarks.workloads.curtain import games
from benchmarks.workloads.curtain.games import BULLET_RADIUS, PLAYER_RADIUS


class Curtain(games.Curtain):
    def __init__(self, scene):
        super().__init__(scene)
        self.world = world = abut.World(DT)
        world.rules.detect("bullet", "player")
        centres = scene.centres.view(float).reshape(-1, 2)
        self.ids = world.bulk.add_circles(centres, BULLET_RADIUS, "bullet")
        self.player = world.add(abut.Circle(0, 0, PLAYER_RADIUS), "player")
        self.pairs = self.velocities.view(float).reshape(-1, 2)

    def step(self):
        self.velocities *= self.curls
        self.world.bulk.set(self.ids, "velocity", self.pairs)
        self.player.vx = self.player_vx
        return self.world.step().begin.ids

    def rows(self, hits):
        return self.ids.searchsorted(hits.min(axis=1))  # the player has the highest id
