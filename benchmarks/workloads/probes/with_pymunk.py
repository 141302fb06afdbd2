"""pymunk, with the boxes on the space's static body."""

import pymunk

from benchmarks.workloads.chipmunk import EVERYTHING, still_space
from benchmarks.workloads.common import DT
from benchmarks.workloads.probes import games


class BoxQuery(games.BoxQuery):
    def __init__(self, scene):
        self.space, shapes = still_space(scene.rects)
        self.row_of = {shape: row for row, shape in enumerate(shapes)}
        self.areas = [pymunk.BB(x, y, x + w, y + h) for x, y, w, h in scene.areas.tolist()]

    def call_all(self):
        query = self.space.bb_query
        return [query(area, EVERYTHING) for area in self.areas]

    def rows(self, found):
        return [self.row_of[shape] for shape in found]


class Raycast(games.Raycast):
    def __init__(self, scene):
        self.space, _ = still_space(scene.rects)
        self.rays = [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in scene.rays.tolist()]

    def call_all(self):
        cast = self.space.segment_query_first
        return [cast(start, end, 0, EVERYTHING) for start, end in self.rays]

    def fraction(self, hit):
        return hit.alpha if hit else None


class Lidar(games.Lidar, Raycast):
    pass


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
