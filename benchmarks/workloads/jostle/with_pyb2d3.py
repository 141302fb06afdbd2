"""pyb2d3, read and steered through its batch API.

Each game has the quickest number of sub-steps with which it still plays as it should.
"""

import pyb2d3 as b2

from benchmarks.workloads import box2d
from benchmarks.workloads.box2d import PIXEL
from benchmarks.workloads.common import DT, GRAVITY
from benchmarks.workloads.jostle import games


class _World(games.Jostle):
    slack = 6.0  # nothing is swept, and contacts are soft
    sub_steps: int
    gravity = 0

    def __init__(self, scene):
        super().__init__(scene)
        self.world = box2d.new_world(self.gravity)
        self.solids = box2d.add_still(self.world, scene.solids)
        self.bodies = b2.Bodies()

    def add_discs(self, scene, restitution=0):
        shape_def = box2d.shape_def(restitution=restitution)
        in_metres = [(part * PIXEL).tolist() for part in (scene.centres, scene.velocities)]
        for centre, velocity, radius in zip(*in_metres, scene.radii * PIXEL, strict=True):
            body = self.world.create_dynamic_body(
                position=tuple(centre), linear_velocity=tuple(velocity), fixed_rotation=True
            )
            body.create_circle_shape(shape_def, b2.circle(radius=radius))
            self.bodies.append(body)

    def centres(self):
        return self.bodies.get_positions() / PIXEL

    def step(self):
        self.world.step(DT, self.sub_steps)


class Horde(_World, games.Horde):
    sub_steps = 4  # quicker than 1, which lets the pack sink together and so makes more contacts

    def __init__(self, scene):
        super().__init__(scene)
        self.add_discs(scene)
        self.positions = self.bodies.get_positions()

    def step(self):
        bodies = self.bodies
        bodies.set_linear_velocities(self.steer(bodies.get_positions(self.positions), PIXEL))
        self.world.step(DT, self.sub_steps)


class Pool(_World, games.Pool):
    sub_steps = 1

    def __init__(self, scene):
        super().__init__(scene)
        self.world.restitution_threshold = 0
        self.add_discs(scene, restitution=1)

    def velocities(self):
        return self.bodies.get_linear_velocities() / PIXEL


class Crates(_World, games.Crates):
    sub_steps = 2  # with 1, the piles sink into each other
    gravity = GRAVITY
    friction = 0.2

    def __init__(self, scene):
        super().__init__(scene)
        for floor in self.solids:
            floor.friction = self.friction
        self.rams = [self.add(rect, b2.BodyType.KINEMATIC, 0) for rect in scene.rams.tolist()]
        for rect in scene.crates.tolist():
            self.bodies.append(self.add(rect, b2.BodyType.DYNAMIC, self.friction))

    def add(self, rect, kind, friction):
        return box2d.add(self.world, box2d.plan(rect, kind), box2d.shape_def(friction=friction))[0]

    def drive(self, vx):
        for ram in self.rams:
            ram.linear_velocity = vx * PIXEL, 0
