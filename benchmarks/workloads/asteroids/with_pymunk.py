"""pymunk, which looks only at the end of each step. Kinematic bodies cost its solver nothing."""

import math

import pymunk
from pymunk import batch

from benchmarks.workloads.asteroids import games
from benchmarks.workloads.common import DT

PAIR_IDS = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID


class Asteroids(games.Asteroids):
    def __init__(self, scene):
        super().__init__(scene)
        self.space = pymunk.Space()
        self.space.collision_persistence = 1  # or the batch also lists pairs that have parted
        self.space.iterations = 1
        self.space.use_spatial_hash(50, 5 * len(scene.centres))
        self.buffer = batch.Buffer()
        self.touching = set()
        self.rocks = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in scene.centres]
        for row, body in enumerate(self.rocks):
            body.position = scene.centres[row].real, scene.centres[row].imag
            body.angular_velocity = math.radians(scene.spins[row])
            self.steer(row, (scene.velocities[row].real, scene.velocities[row].imag))
            self.space.add(body, pymunk.Poly(body, games.points_of(scene.outlines[row])))

    def steer(self, row, velocity):
        self.rocks[row].velocity = velocity

    def step(self):
        self.space.step(DT)
        self.buffer.clear()
        batch.get_space_arbiters(self.space, PAIR_IDS, self.buffer)
        ids = iter(memoryview(self.buffer.int_buf()).cast("P"))
        now = {(a, b) if a < b else (b, a) for a, b in zip(ids, ids, strict=True)}
        before, self.touching = self.touching, now
        return now - before

    def rows(self, pairs):
        row_of = {body.id: row for row, body in enumerate(self.rocks)}
        return [(row_of[a], row_of[b]) for a, b in pairs]
