"""pymunk (Chipmunk2D), read and steered through its batch API."""

import math

import numpy as np
import pymunk
from pymunk import batch

from benchmarks.contestants import games
from benchmarks.contestants.pair_changes import PairChanges, to_keys, to_pairs
from benchmarks.scenes import CHARACTER, DT, GRAVITY, WALK_SPEED

PAIR_IDS = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID
EVERYTHING = pymunk.ShapeFilter()
MOVERS, TARGETS = pymunk.ShapeFilter(group=1), pymunk.ShapeFilter(group=2)  # none meets its own


def _moving_box(body, rect, shape_filter):
    x, y, w, h = rect
    body.position = x + w / 2, y + h / 2
    shape = pymunk.Poly.create_box(body, (w, h))
    shape.filter = shape_filter
    return shape


def _still_box(space, rect):
    x, y, w, h = rect
    return pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(x, y, x + w, y + h))


def _still_space(rects):
    space = pymunk.Space()
    shapes = [_still_box(space, rect) for rect in rects.tolist()]
    space.add(*shapes)
    return space, shapes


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
            self.shapes.append(_moving_box(body, rect, group if scene.targets else EVERYTHING))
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


class Crowd(games.Crowd):
    """Floors and walls are told from the velocity, which is cheaper than reading contacts."""

    slack = 8.0  # nothing is swept, so a fall sinks in by up to one step's way

    def __init__(self, scene):
        super().__init__(scene)
        self.space, _ = _still_space(scene.solids)
        self.space.gravity = 0, GRAVITY
        self.space.iterations = 1
        self.bodies = [pymunk.Body(1, math.inf) for _ in scene.rects]
        for body, rect, vx in zip(self.bodies, scene.rects.tolist(), self.walk, strict=True):
            body.velocity = vx, 1
            self.space.add(body, _moving_box(body, rect, MOVERS))
        self.read, self.write = batch.Buffer(), batch.Buffer()

    def step(self, wants_to_jump):
        self.read.clear()
        batch.get_space_bodies(self.space, batch.BodyFields.VELOCITY, self.read)
        velocities = np.frombuffer(self.read.float_buf()).reshape(-1, 2)
        characters = velocities[: len(self.bodies)]  # the static body comes last
        speeds = np.abs(characters)
        self.steer(characters, speeds[:, 0] < WALK_SPEED / 2, wants_to_jump & (speeds[:, 1] < 0.5))
        self.write.set_float_buf(velocities)
        batch.set_space_bodies(self.space, batch.BodyFields.VELOCITY, self.write)
        self.space.step(DT)

    def corners(self):
        return np.array([body.position for body in self.bodies]) - np.divide(CHARACTER, 2)


class BoxQuery(games.BoxQuery):
    def __init__(self, scene):
        self.space, shapes = _still_space(scene.rects)
        self.row_of = {shape: row for row, shape in enumerate(shapes)}
        self.areas = [pymunk.BB(x, y, x + w, y + h) for x, y, w, h in scene.areas.tolist()]

    def call_all(self):
        query = self.space.bb_query
        return [query(area, EVERYTHING) for area in self.areas]

    def rows(self, found):
        return [self.row_of[shape] for shape in found]


class Raycast(games.Raycast):
    def __init__(self, scene):
        self.space, _ = _still_space(scene.rects)
        self.rays = [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in scene.rays.tolist()]

    def call_all(self):
        cast = self.space.segment_query_first
        return [cast(start, end, 0, EVERYTHING) for start, end in self.rays]

    def fraction(self, hit):
        return hit.alpha if hit else None


class AddRemove(BoxQuery, games.AddRemove):
    """A shape on the static body is the least that pymunk can add."""

    def run(self):
        space, make, body = self.space, pymunk.Poly.create_box_bb, self.space.static_body
        for area in self.areas:
            shape = make(body, area)
            space.add(shape)
            space.remove(shape)
        return len(self.areas)

    def prepare(self):
        self.space.step(DT)  # which is when pymunk lets go of removed shapes
