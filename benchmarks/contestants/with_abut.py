"""abut, through its public API, with sweeping on as it always is."""

import numpy as np

import abut
from benchmarks.contestants import games
from benchmarks.scenes import DT, GRAVITY, TILE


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


class Crowd(games.Crowd):
    def __init__(self, scene):
        super().__init__(scene)
        self.world = abut.World(DT)
        self.world.rules.block("character", by="ground")
        self.world.add(abut.Tiles(scene.tiles.astype(int).tolist(), TILE), "ground")
        self.ids = self.world.bulk.add(scene.rects, "character", gravity=GRAVITY)

    def step(self, wants_to_jump):
        bulk, ids = self.world.bulk, self.ids
        velocities = bulk.get(ids, "velocity")
        at_wall = bulk.get(ids, "on_wall") * self.walk > 0
        self.steer(velocities, at_wall, wants_to_jump & bulk.get(ids, "on_floor"))
        bulk.set(ids, "velocity", velocities)
        self.world.step()

    def corners(self):
        return np.column_stack([self.world.bulk.get(self.ids, field) for field in "xy"])


class Rollback(games.Game):
    """A snapshot of a crowd in mid-stride, and a restore of it."""

    def __init__(self, scene):
        self.crowd = Crowd(scene)

    def prepare(self):
        self.crowd.run()

    def run(self):
        world = self.crowd.world
        world.restore(world.snapshot())
        return 1


def _still_world(rects):
    world = abut.World(DT)
    ids = world.bulk.add(rects, "box")
    world.step()
    return world, ids.tolist()


class BoxQuery(games.BoxQuery):
    def __init__(self, scene):
        self.world, ids = _still_world(scene.rects)
        self.row_of = {body_id: row for row, body_id in enumerate(ids)}
        self.areas = [abut.Box(*area) for area in scene.areas.tolist()]

    def call_all(self):
        query = self.world.query
        return [query(area) for area in self.areas]

    def rows(self, found):
        return [self.row_of[body.id] for body in found]


class TeleportAndQuery(BoxQuery):
    """Before each query, another box is put in the middle of the area."""

    def __init__(self, scene):
        super().__init__(scene)
        self.bodies = self.world.bodies()[: len(self.areas)]
        self.homes = [body.center for body in self.bodies]
        self.centres = [(x + w / 2, y + h / 2) for x, y, w, h in scene.areas.tolist()]

    def prepare(self):
        for body, home in zip(self.bodies, self.homes, strict=True):
            body.center = home
        self.world.step()

    def call_all(self):
        query, answers = self.world.query, []
        for body, centre, area in zip(self.bodies, self.centres, self.areas, strict=True):
            body.center = centre
            answers.append(query(area))
        return answers


class Raycast(games.Raycast):
    def __init__(self, scene):
        self.world, _ = _still_world(scene.rects)
        self.rays = [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in scene.rays.tolist()]

    def call_all(self):
        raycast = self.world.raycast
        return [raycast(start, end) for start, end in self.rays]

    def fraction(self, hit):
        return None if hit is None else hit.time


class AddRemove(BoxQuery, games.AddRemove):
    def prepare(self):
        self.world.step()  # a game would not go for ever without one

    def run(self):
        add = self.world.add
        for area in self.areas:
            add(area, "box").remove()
        return len(self.areas)
