"""abut, through its public API, with sweeping on as it always is."""

import numpy as np

import abut
from benchmarks.workloads.common import DT
from benchmarks.workloads.drift import games


class _Drifting(games.Drifting):
    looks_at = "path"

    def __init__(self, scene):
        super().__init__(scene)
        self.world = abut.World(DT)
        self.world.rules.detect("mover", "target" if scene.targets else "mover")
        add, split = self.world.bulk.add, scene.first_target
        self.ids = np.concatenate(
            [
                add(scene.rects[:split], "mover", scene.velocities[:split]),
                add(scene.rects[split:], "target", scene.velocities[split:]),
            ]
        )

    def turn(self, rows, velocities):
        self.world.bulk.set(self.ids[rows], "velocity", velocities)

    def rows(self, pairs):
        row_of = {body_id: row for row, body_id in enumerate(self.ids.tolist())}
        return [(row_of[a], row_of[b]) for a, b in pairs]


class Swarm(_Drifting, games.Swarm):
    def step(self):
        events = self.world.step()
        return events.begin.ids, events.end.ids


class SteeredSwarm(Swarm):
    """Each box gets a slightly different velocity before every step."""

    change = 1e-3

    def step(self):
        self.change = -self.change
        bulk = self.world.bulk
        bulk.set(self.ids, "velocity", bulk.get(self.ids, "velocity") + self.change)
        return super().step()


class Shooter(_Drifting, games.Shooter):
    def __init__(self, scene):
        super().__init__(scene)
        self.world.on_begin("mover", "target")(self.on_hit)

    def on_hit(self, contact):
        self.hits.append((contact.body.id, contact.other.id))

    def step(self):
        self.hits = []
        self.world.step()
        return self.hits

    def replace(self, spawn):
        self.world.bulk.remove(self.ids[spawn.rows])
        self.ids[spawn.rows] = self.world.bulk.add(spawn.rects, "mover", spawn.velocities)
