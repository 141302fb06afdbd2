"""abut, through its public API, with sweeping on as it always is."""

import abut
from benchmarks.workloads.common import DT, GRAVITY
from benchmarks.workloads.jostle import games


class _World(games.Jostle):
    def __init__(self, scene):
        super().__init__(scene)
        self.world = abut.World(DT)
        self.world.bulk.add(scene.solids, "solid")

    def centres(self):
        return self.world.bulk.get(self.ids, "center")

    def step(self):
        self.world.step()


class Horde(_World, games.Horde):
    def __init__(self, scene):
        super().__init__(scene)
        self.world.rules.block("monster", by="solid")
        self.world.rules.separate("monster", "monster")
        self.ids = self.world.bulk.add_circles(scene.centres, scene.radii, "monster")

    def step(self):
        self.world.bulk.set(self.ids, "velocity", self.steer(self.centres()))
        self.world.step()


class Pool(_World, games.Pool):
    def __init__(self, scene):
        super().__init__(scene)
        self.world.rules.block("ball", by="solid", bounce=1)
        self.world.rules.collide("ball", "ball", bounce=1)
        self.ids = self.world.bulk.add_circles(scene.centres, scene.radii, "ball")
        self.world.bulk.set(self.ids, "velocity", scene.velocities)

    def velocities(self):
        return self.world.bulk.get(self.ids, "velocity")


class Crates(_World, games.Crates):
    def __init__(self, scene):
        super().__init__(scene)
        self.world.rules.block("crate", by="solid")
        self.world.rules.block("crate", by="piston")
        self.world.rules.block("crate", by="crate")
        self.rams = self.world.bulk.add(scene.rams, "piston")
        self.ids = self.world.bulk.add(scene.crates, "crate", gravity=GRAVITY)

    def drive(self, vx):
        self.world.bulk.set(self.rams, "vx", vx)
