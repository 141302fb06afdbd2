"""pymunk, read through its batch API."""

import numpy as np
import pymunk
from pymunk import batch

from benchmarks.workloads.chipmunk import EVERYTHING, MOVERS, TARGETS, moving_box
from benchmarks.workloads.common import DT
from benchmarks.workloads.drift import games
from benchmarks.workloads.drift.pair_changes import PairChanges, to_keys, to_pairs

PAIR_IDS = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID


class _Kinematic(games.Drifting):
    """Kinematic bodies find their contacts, and cost the solver nothing.

    A spatial hash with well chosen cells is as quick as the default tree here, or quicker.
    """

    slack = 1e-6

    def __init__(self, scene, cell_size):
        super().__init__(scene)
        self.space = pymunk.Space()
        self.space.collision_persistence = 1  # or the batch also lists pairs that have parted
        self.space.iterations = 1
        self.space.use_spatial_hash(cell_size, 5 * len(scene))
        self.buffer = batch.Buffer()
        self.bodies = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in range(len(scene))]
        self.shapes = []
        for row, (body, rect) in enumerate(zip(self.bodies, scene.rects.tolist(), strict=True)):
            group = MOVERS if row < scene.first_target else TARGETS
            self.shapes.append(moving_box(body, rect, group if scene.targets else EVERYTHING))
            self.space.add(body, self.shapes[row])
        self.turn(np.arange(len(scene)), scene.velocities)

        ids = np.array([body.id for body in self.bodies])
        self.lowest_id = ids.min()
        self.short_ids = self.shorten(ids)
        if self.short_ids.max() >= 2**31:
            raise OverflowError("pymunk's body ids are too far apart to pack two into one key")
        self.changes = PairChanges()

    def shorten(self, ids):
        return (ids - self.lowest_id) >> 4  # they are the addresses of Python objects

    def turn(self, rows, velocities):
        for row, velocity in zip(rows.tolist(), velocities.tolist(), strict=True):
            self.bodies[row].velocity = velocity

    def step_and_list_pairs(self):
        """The batch never marks a kinematic pair as new, so the caller has to compare."""
        self.space.step(DT)
        self.buffer.clear()
        batch.get_space_arbiters(self.space, PAIR_IDS, self.buffer)
        return self.buffer.int_buf()

    def step_and_find_keys(self):
        ids = self.shorten(np.frombuffer(self.step_and_list_pairs(), np.intp))
        a, b = ids[::2], ids[1::2]
        return to_keys(np.minimum(a, b), np.maximum(a, b))

    def rows(self, pairs):
        row_of = {short_id: row for row, short_id in enumerate(self.short_ids.tolist())}
        return [(row_of[a], row_of[b]) for a, b in pairs]


class Swarm(_Kinematic, games.Swarm):
    """Among few boxes, sets compare the pairs faster than NumPy does."""

    def __init__(self, scene):
        super().__init__(scene, cell_size=min(2 * scene.rects[:, 2:].mean(), 64))
        self.few = len(scene) <= 300
        self.touching = set()

    def step(self):
        if not self.few:
            return self.changes.begun_and_ended(self.step_and_find_keys())
        ids = iter(memoryview(self.step_and_list_pairs()).cast("P"))
        now = {(a, b) if a < b else (b, a) for a, b in zip(ids, ids, strict=True)}
        before, self.touching = self.touching, now
        return now - before, before - now

    def rows(self, pairs):
        if self.few:
            return super().rows(self.shorten(np.array(list(pairs), np.intp)).tolist())
        return super().rows(to_pairs(pairs))


class Shooter(_Kinematic, games.Shooter):
    """Calling the function from a batch is quicker than having pymunk call it."""

    def __init__(self, scene):
        super().__init__(scene, cell_size=12)

    def on_hit(self, a, b):
        self.hits.append((a, b))

    def step(self):
        self.hits = []
        for a, b in to_pairs(self.changes.begun(self.step_and_find_keys())):
            self.on_hit(a, b)
        return self.hits

    def convert(self, spawn):
        centres = spawn.rects[:, :2] + spawn.rects[:, 2:] / 2
        return spawn.rows, centres.tolist(), spawn.velocities.tolist()

    def replace(self, spawn):
        """The Python objects are used again, as a game with a pool of bullets would."""
        rows, centres, velocities = spawn
        bodies, shapes = self.bodies[rows], self.shapes[rows]
        self.space.remove(*shapes, *bodies)
        for body, centre, velocity in zip(bodies, centres, velocities, strict=True):
            body.position, body.velocity = centre, velocity
        self.space.add(*bodies, *shapes)
        self.changes.forget(self.short_ids[rows])
