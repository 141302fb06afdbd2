"""pymunk, read and steered through its batch API."""

import math

import numpy as np
import pymunk
from pymunk import batch

from benchmarks.workloads.chipmunk import MOVERS, moving_box, still_space
from benchmarks.workloads.common import DT, GRAVITY
from benchmarks.workloads.crowd import games
from benchmarks.workloads.crowd.games import CHARACTER


class Crowd(games.Crowd):
    """Floors are told from the velocity, which is cheaper than reading contacts.

    A step moves bodies before it solves, so a velocity that was set would go through walls.
    Characters are steered by the force that gives it.
    """

    slack = 8.0  # nothing is swept, so a fall sinks in by up to one step's way

    def __init__(self, scene):
        super().__init__(scene)
        self.space, _ = still_space(scene.solids)
        self.space.gravity = 0, GRAVITY
        self.space.iterations = 1
        self.bodies = [pymunk.Body(1, math.inf) for _ in scene.rects]
        for body, rect in zip(self.bodies, scene.rects.tolist(), strict=True):
            body.velocity = 0, 1
            self.space.add(body, moving_box(body, rect, MOVERS))
        self.read, self.write = batch.Buffer(), batch.Buffer()

    def step(self):
        self.read.clear()
        batch.get_space_bodies(self.space, batch.BodyFields.VELOCITY, self.read)
        velocities = np.frombuffer(self.read.float_buf()).reshape(-1, 2)
        forces = velocities.copy()
        characters = forces[: len(self.bodies)]  # the static body comes last
        self.steer(characters, np.abs(characters[:, 1]) < 0.5)
        forces -= velocities
        forces /= DT
        self.write.set_float_buf(forces)
        batch.set_space_bodies(self.space, batch.BodyFields.FORCE, self.write)
        self.space.step(DT)

    def corners(self):
        return np.array([body.position for body in self.bodies]) - np.divide(CHARACTER, 2)
