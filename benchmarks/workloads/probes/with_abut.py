"""abut, through its public API."""

import abut
from benchmarks.workloads.common import DT
from benchmarks.workloads.probes import games


def still_world(rects):
    world = abut.World(DT)
    ids = world.bulk.add(rects, "box")
    world.step()
    return world, ids.tolist()


class BoxQuery(games.BoxQuery):
    def __init__(self, scene):
        self.world, ids = still_world(scene.rects)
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
        self.world, _ = still_world(scene.rects)
        self.rays = [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in scene.rays.tolist()]

    def call_all(self):
        raycast = self.world.raycast
        return [raycast(start, end) for start, end in self.rays]

    def fraction(self, hit):
        return None if hit is None else hit.time


class Lidar(games.Lidar):
    def __init__(self, scene):
        self.world, _ = still_world(scene.rects)
        self.starts, self.ends = scene.rays[:, :2].copy(), scene.rays[:, 2:].copy()

    def call_all(self):
        return self.world.bulk.raycast(self.starts, self.ends)[0]

    def fraction(self, hit):
        return hit if hit < 1 else None


class AddRemove(BoxQuery, games.AddRemove):
    def prepare(self):
        self.world.step()  # a game would not go for ever without one

    def run(self):
        add = self.world.add
        for area in self.areas:
            add(area, "box").remove()
        return len(self.areas)
