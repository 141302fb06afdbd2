"""pyb2d3, with one sub-step."""

import numpy as np
import pyb2d3 as b2

from benchmarks.workloads import box2d
from benchmarks.workloads.box2d import PIXEL
from benchmarks.workloads.common import DT, GRAVITY
from benchmarks.workloads.crowd import games
from benchmarks.workloads.crowd.games import CHARACTER


class Crowd(games.Crowd):
    """Floors are told from the velocity, which is cheaper than reading contacts."""

    slack = 8.0  # nothing is swept, so a fall sinks in by up to one step's way

    def __init__(self, scene):
        super().__init__(scene)
        self.world = box2d.new_world(GRAVITY)
        box2d.add_still(self.world, scene.solids)
        self.bodies, shape_def = b2.Bodies(), box2d.shape_def(1)
        for rect in scene.rects.tolist():
            plan = box2d.plan(rect, b2.BodyType.DYNAMIC, linear_velocity=(0, PIXEL))
            self.bodies.append(box2d.add(self.world, plan, shape_def)[0])
        self.velocities = np.empty((len(scene.rects), 2), np.float32)

    def step(self):
        velocities = self.bodies.get_linear_velocities(self.velocities)
        self.steer(velocities, np.abs(velocities[:, 1]) < 0.5 * PIXEL, PIXEL)
        self.bodies.set_linear_velocities(velocities)
        self.world.step(DT, 1)

    def corners(self):
        return self.bodies.get_positions() / PIXEL - np.divide(CHARACTER, 2)
