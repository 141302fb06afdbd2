"""pyb2d3 (Box2D v3), with one sub-step and no continuous collision."""

import numpy as np
import pyb2d3 as b2

from benchmarks.contestants import games
from benchmarks.scenes import CHARACTER, DT, GRAVITY, WALK_SPEED

PIXEL = 1 / 64  # in metres: the quickest scale for boxes of this size, given its fixed margins
SKIN = 0.01  # Box2D reports a touch from twice this far away, in metres


def _world(gravity=0):
    world = b2.World(gravity=(0, gravity * PIXEL))
    world.sleeping_enabled = world.continuous_enabled = False
    return world


def _shape_def(group=0, **settings):
    """Shapes of one group, other than 0, never meet."""
    material = b2.surface_material(friction=0)
    return b2.shape_def(filter=b2.make_filter(group_index=-group), material=material, **settings)


def _plan(rect, kind, skin=0.0, **settings):
    """The body definition and the polygon of a box."""
    x, y, w, h = (length * PIXEL for length in rect)
    body_def = b2.body_def(
        type=kind, position=(x + w / 2, y + h / 2), fixed_rotation=True, **settings
    )
    return body_def, b2.box(w / 2 - skin, h / 2 - skin)


def _add(world, plan, shape_def):
    body = world.create_body_from_def(plan[0])
    return body, body.create_polygon_shape(shape_def, plan[1])


def _add_still(world, rects):
    shape_def = _shape_def()
    return [_add(world, _plan(rect, b2.BodyType.STATIC), shape_def)[1] for rect in rects.tolist()]


class _Massless(games.Drifting):
    """Dynamic bodies with no mass report contacts, and do not push each other.

    Sensors are no use here: pyb2d3 only counts their events.
    """

    looks_at = "start"

    def __init__(self, scene):
        super().__init__(scene)
        self.slack = 2 * SKIN / PIXEL + 0.01  # the skin is round at corners
        self.world = _world()
        self.shape_def = _shape_def(
            1 if scene.targets else 0, density=0, enable_contact_events=True
        )
        target_def = _shape_def(2, density=0, enable_contact_events=True)
        self.bodies, self.shapes = [], []
        for row, rect in enumerate(scene.rects.tolist()):
            if row < scene.first_target:
                added = _add(self.world, _plan(rect, b2.BodyType.DYNAMIC, SKIN), self.shape_def)
            else:
                added = _add(self.world, _plan(rect, b2.BodyType.KINEMATIC, SKIN), target_def)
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
            _plan(rect, b2.BodyType.DYNAMIC, SKIN, linear_velocity=tuple(velocity))
            for rect, velocity in bullets
        ]

    def replace(self, spawn):
        first, plans = spawn
        for row, plan in enumerate(plans, first):
            self.bodies[row].destroy()
            self.bodies[row], self.shapes[row] = _add(self.world, plan, self.shape_def)


class Crowd(games.Crowd):
    """Floors and walls are told from the velocity, which is cheaper than reading contacts."""

    slack = 8.0  # nothing is swept, so a fall sinks in by up to one step's way

    def __init__(self, scene):
        super().__init__(scene)
        self.world = _world(GRAVITY)
        _add_still(self.world, scene.solids)
        self.bodies, shape_def = b2.Bodies(), _shape_def(1)
        for rect, vx in zip(scene.rects.tolist(), self.walk.tolist(), strict=True):
            plan = _plan(rect, b2.BodyType.DYNAMIC, linear_velocity=(vx * PIXEL, PIXEL))
            self.bodies.append(_add(self.world, plan, shape_def)[0])
        self.velocities = np.empty((len(scene.rects), 2), np.float32)

    def step(self, wants_to_jump):
        velocities = self.bodies.get_linear_velocities(self.velocities)
        speeds = np.abs(velocities)
        at_wall, on_floor = speeds[:, 0] < WALK_SPEED / 2 * PIXEL, speeds[:, 1] < 0.5 * PIXEL
        self.steer(velocities, at_wall, wants_to_jump & on_floor, PIXEL)
        self.bodies.set_linear_velocities(velocities)
        self.world.step(DT, 1)

    def corners(self):
        return self.bodies.get_positions() / PIXEL - np.divide(CHARACTER, 2)


class BoxQuery(games.BoxQuery):
    slack = 4 * SKIN / PIXEL + 0.01  # the answer goes by padded bounds

    def __init__(self, scene):
        self.world = _world()
        self.row_of = {s.id: row for row, s in enumerate(_add_still(self.world, scene.rects))}
        self.areas = [
            b2.aabb((x, y), (x + w, y + h)) for x, y, w, h in (scene.areas * PIXEL).tolist()
        ]

    def call_all(self):
        def collect(shape):
            found.append(shape)
            return True

        query, everything, answers = self.world.overlap_aabb, b2.QueryFilter(), []
        for area in self.areas:
            found = []
            query(area, collect, everything, False)
            answers.append(found)
        return answers

    def rows(self, found):
        return [self.row_of[shape.id] for shape in found]


class Raycast(games.Raycast):
    slack = 0.01

    def __init__(self, scene):
        self.world = _world()
        _add_still(self.world, scene.rects)
        self.rays = [
            (b2.Vec2(x0, y0), b2.Vec2(x1 - x0, y1 - y0))
            for x0, y0, x1, y1 in (scene.rays * PIXEL).tolist()
        ]

    def call_all(self):
        cast = self.world.cast_ray_closest
        return [cast(start, way) for start, way in self.rays]

    def fraction(self, hit):
        return hit.fraction if hit.hit else None


class AddRemove(BoxQuery, games.AddRemove):
    def __init__(self, scene):
        super().__init__(scene)
        self.shape_def = _shape_def()
        self.plans = [_plan(area, b2.BodyType.DYNAMIC) for area in scene.areas.tolist()]

    def run(self):
        create, shape_def = self.world.create_body_from_def, self.shape_def
        for body_def, polygon in self.plans:
            body = create(body_def)
            body.create_polygon_shape(shape_def, polygon)
            body.destroy()
        return len(self.plans)
