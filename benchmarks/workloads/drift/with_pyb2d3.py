"""pyb2d3, with one sub-step."""

import numpy as np
import pyb2d3 as b2

from benchmarks.workloads import box2d
from benchmarks.workloads.box2d import PIXEL, SKIN
from benchmarks.workloads.common import DT
from benchmarks.workloads.drift import games


class _Massless(games.Drifting):
    """Dynamic bodies with no mass report contacts, and do not push each other.

    Sensors are no use here: pyb2d3 only counts their events.
    """

    looks_at = "start"

    def __init__(self, scene):
        super().__init__(scene)
        self.slack = 2 * SKIN / PIXEL + 0.01  # the skin is round at corners
        self.world = box2d.new_world()
        self.shape_def = box2d.shape_def(
            1 if scene.targets else 0, density=0, enable_contact_events=True
        )
        target_def = box2d.shape_def(2, density=0, enable_contact_events=True)
        self.bodies, self.shapes = [], []
        for row, rect in enumerate(scene.rects.tolist()):
            if row < scene.first_target:
                added = box2d.add(
                    self.world, box2d.plan(rect, b2.BodyType.DYNAMIC, SKIN), self.shape_def
                )
            else:
                added = box2d.add(
                    self.world, box2d.plan(rect, b2.BodyType.KINEMATIC, SKIN), target_def
                )
            self.bodies.append(added[0])
            self.shapes.append(added[1])
        self.turn(np.arange(len(scene)), scene.velocities)

    def turn(self, rows, velocities):
        for row, (vx, vy) in zip(rows.tolist(), (velocities * PIXEL).tolist(), strict=True):
            self.bodies[row].linear_velocity = vx, vy

    def rows(self, pairs):
        row_of = {shape.id: row for row, shape in enumerate(self.shapes)}
        return [(row_of[a], row_of[b]) for a, b in pairs]


class Swarm(_Massless, games.Swarm):
    def step(self):
        self.world.step(DT, 1)
        events = self.world.get_contact_events()
        return (
            [(event.shape_a.id, event.shape_b.id) for event in events.begin_events()],
            [(event.shape_a.id, event.shape_b.id) for event in events.end_events()],
        )


class Shooter(_Massless, games.Shooter):
    def on_hit(self, event):
        self.hits.append((event.shape_a.id, event.shape_b.id))

    def step(self):
        self.world.step(DT, 1)
        self.hits = []
        for event in self.world.get_contact_events().begin_events():
            self.on_hit(event)
        return self.hits

    def convert(self, spawn):
        bullets = zip(spawn.rects.tolist(), (spawn.velocities * PIXEL).tolist(), strict=True)
        return spawn.rows.start, [
            box2d.plan(rect, b2.BodyType.DYNAMIC, SKIN, linear_velocity=tuple(velocity))
            for rect, velocity in bullets
        ]

    def replace(self, spawn):
        first, plans = spawn
        for row, plan in enumerate(plans, first):
            self.bodies[row].destroy()
            self.bodies[row], self.shapes[row] = box2d.add(self.world, plan, self.shape_def)
