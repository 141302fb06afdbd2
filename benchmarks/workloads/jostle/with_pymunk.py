"""pymunk, with its spatial hash, and read and steered through its batch API.

Each game has the quickest number of iterations with which it still plays as it should.
"""

import math

import numpy as np
import pymunk
from pymunk import batch

from benchmarks.workloads.chipmunk import EVERYTHING, moving_box, still_space
from benchmarks.workloads.common import DT, GRAVITY
from benchmarks.workloads.jostle import games

CELL_SIZE = 24


class _Space(games.Jostle):
    slack = 6.0  # nothing is swept, and overlap is only eased out
    iterations: int
    elasticity = 0.0

    def __init__(self, scene):
        super().__init__(scene)
        self.space, solids = still_space(scene.solids)
        self.space.iterations = self.iterations
        self.bodies = []
        self.read, self.write = batch.Buffer(), batch.Buffer()
        for solid in solids:
            solid.elasticity = 1  # a pair's is the product of the two

    def add(self, shape):
        shape.elasticity = self.elasticity
        self.space.add(shape.body, shape)
        self.bodies.append(shape.body)

    def add_discs(self, scene):
        self.space.use_spatial_hash(CELL_SIZE, 10 * len(scene.radii))
        for centre, radius, velocity in zip(
            scene.centres.tolist(), scene.radii.tolist(), scene.velocities.tolist(), strict=True
        ):
            body = pymunk.Body(1, math.inf)
            body.position, body.velocity = centre, velocity
            self.add(pymunk.Circle(body, radius))

    def field(self, field):
        """Of every body. The static one comes last."""
        self.read.clear()
        batch.get_space_bodies(self.space, field, self.read)
        return np.frombuffer(self.read.float_buf()).reshape(-1, 2)

    def centres(self):
        return self.field(batch.BodyFields.POSITION)[: len(self.bodies)].copy()

    def step(self):
        self.space.step(DT)


class Horde(_Space, games.Horde):
    """A step moves bodies before it solves, so a velocity that was set would go through walls.

    A force is added in between. With no velocity kept from the last step, it gives the one asked.
    """

    iterations = 4

    def __init__(self, scene):
        super().__init__(scene)
        self.add_discs(scene)
        self.space.damping = 0

    def step(self):
        forces = self.steer(self.field(batch.BodyFields.POSITION))
        forces /= DT
        self.write.set_float_buf(forces)
        batch.set_space_bodies(self.space, batch.BodyFields.FORCE, self.write)
        self.space.step(DT)


class Pool(_Space, games.Pool):
    iterations = 2
    elasticity = 1.0

    def __init__(self, scene):
        super().__init__(scene)
        self.add_discs(scene)

    def velocities(self):
        return self.field(batch.BodyFields.VELOCITY)[: len(self.bodies)].copy()


class Crates(_Space, games.Crates):
    """With no friction, since the piles would need twice the iterations to keep their shape."""

    iterations = 4

    def __init__(self, scene):
        super().__init__(scene)
        self.space.gravity = 0, GRAVITY
        self.space.use_spatial_hash(CELL_SIZE, 10 * len(scene.crates))
        for rect in scene.crates.tolist():
            self.add(moving_box(pymunk.Body(1, math.inf), rect, EVERYTHING))
        self.rams = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in scene.rams]
        for ram, rect in zip(self.rams, scene.rams.tolist(), strict=True):
            self.space.add(ram, moving_box(ram, rect, EVERYTHING))

    def drive(self, vx):
        for ram in self.rams:
            ram.velocity = vx, 0
