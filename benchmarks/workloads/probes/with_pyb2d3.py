"""pyb2d3, with the boxes as static bodies."""

import pyb2d3 as b2

from benchmarks.workloads import box2d
from benchmarks.workloads.box2d import PIXEL, SKIN
from benchmarks.workloads.probes import games


class BoxQuery(games.BoxQuery):
    slack = 4 * SKIN / PIXEL + 0.01  # the answer goes by padded bounds

    def __init__(self, scene):
        self.world = box2d.new_world()
        self.row_of = {s.id: row for row, s in enumerate(box2d.add_still(self.world, scene.rects))}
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
        self.world = box2d.new_world()
        box2d.add_still(self.world, scene.rects)
        self.rays = [
            (b2.Vec2(x0, y0), b2.Vec2(x1 - x0, y1 - y0))
            for x0, y0, x1, y1 in (scene.rays * PIXEL).tolist()
        ]

    def call_all(self):
        cast = self.world.cast_ray_closest
        return [cast(start, way) for start, way in self.rays]

    def fraction(self, hit):
        return hit.fraction if hit.hit else None


class Lidar(games.Lidar, Raycast):
    pass


class AddRemove(BoxQuery, games.AddRemove):
    def __init__(self, scene):
        super().__init__(scene)
        self.shape_def = box2d.shape_def()
        self.plans = [box2d.plan(area, b2.BodyType.DYNAMIC) for area in scene.areas.tolist()]

    def run(self):
        create, shape_def = self.world.create_body_from_def, self.shape_def
        for body_def, polygon in self.plans:
            body = create(body_def)
            body.create_polygon_shape(shape_def, polygon)
            body.destroy()
        return len(self.plans)
