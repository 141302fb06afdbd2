"""A scene is written once, in pixels with y downward, and played in several views.

A view may mirror it, shift it, scale it, turn y upward or add its bodies last to first. Readings
come back in the scene's own terms, rounded to nine places; `rests_on` and `abuts` compare bits.
"""

from dataclasses import dataclass
from types import SimpleNamespace

from abut import Box, Circle, Polygon, Tiles, World


def tidy(number):
    return round(number, 9) + 0.0


@dataclass(frozen=True)
class View:
    name: str
    mirrored: bool = False
    y_up: bool = False
    reordered: bool = False
    shift: tuple = (0.0, 0.0)
    scale: float = 1.0

    @property
    def x_sign(self):
        return -1 if self.mirrored else 1

    @property
    def y_sign(self):
        return -1 if self.y_up else 1

    def vector(self, x, y):
        return x * self.x_sign * self.scale, y * self.y_sign * self.scale

    def point(self, x, y):
        x, y = self.vector(x, y)
        return x + self.shift[0], y + self.shift[1]

    def read_vector(self, x, y):
        return tidy(x * self.x_sign / self.scale), tidy(y * self.y_sign / self.scale)

    def read_point(self, x, y):
        return self.read_vector(x - self.shift[0], y - self.shift[1])

    def shape(self, shape):
        if isinstance(shape, Circle):
            return Circle(*self.point(shape.cx, shape.cy), shape.radius * self.scale)
        if isinstance(shape, Polygon):
            return Polygon([self.point(x, y) for x, y in shape.points])
        if isinstance(shape, Grid):
            return self._tiles(shape)
        x, y, w, h = shape
        corner = self.point(x + w if self.mirrored else x, y + h if self.y_up else y)
        return Box(*corner, w * self.scale, h * self.scale)

    def _tiles(self, grid):
        w, h = grid.size
        rows = [row.ljust(grid.columns) for row in grid.rows]
        if self.mirrored:
            rows = [row[::-1].translate(str.maketrans("/\\", "\\/")) for row in rows]
        cell_corner = (w * self.scale * self.mirrored, h * self.scale * self.y_up)
        in_cell = View("cell", self.mirrored, self.y_up, shift=cell_corner, scale=self.scale)
        legend = {value: in_cell.shape(shape) for value, shape in grid.legend.items()}
        x, y, _, _ = self.shape((*grid.origin, w * grid.columns, h * len(rows)))
        return Tiles(rows, (w * self.scale, h * self.scale), (x, y), legend)


PLAIN = View("plain")
SHIFTED = View("shifted", shift=(1234.567, -89.1))
METRES = View("metres", mirrored=True, y_up=True, reordered=True, shift=(-0.7, 3.3), scale=0.03)
VIEWS = [
    PLAIN,
    View("mirrored", mirrored=True),
    SHIFTED,
    View("reordered", reordered=True),
    View("y_up", y_up=True),
    METRES,
]


class Grid:
    """The arguments of `Tiles`, for a view to turn."""

    def __init__(self, rows, size=16, origin=(0, 0), legend=None):
        self.rows = rows
        self.columns = max(map(len, rows))
        self.size = size if isinstance(size, tuple) else (size, size)
        self.origin = origin
        self.legend = legend or {}

    def __repr__(self):
        return f"Grid({self.rows}, {self.size}, {self.origin}, {self.legend})"


class Stage:
    """A world in which "solid" blocks "actor", and "actor" detects "zone"."""

    def __init__(self, view, dt=1):
        self.view = view
        self._world = World(dt, y_up=view.y_up)
        self.rules = self._world.rules
        self.rules.block("actor", by="solid")
        self.rules.detect("actor", "zone")
        self._waiting = []
        self._things = {}

    def add(self, shape, group, **settings):
        """Bodies enter the world when it is first used, so that a view can choose their order."""
        thing = Thing(self, shape, group, settings)
        self._waiting.append(thing)
        return thing

    def solid(self, shape, **settings):
        return self.add(shape, "solid", **settings)

    def actor(self, shape, **settings):
        return self.add(shape, "actor", **settings)

    def zone(self, shape, **settings):
        return self.add(shape, "zone", **settings)

    def raise_curtain(self):
        waiting, self._waiting = self._waiting, []
        for thing in reversed(waiting) if self.view.reordered else waiting:
            thing.enter()

    @property
    def world(self):
        self.raise_curtain()
        return self._world

    def step(self, count=1):
        for _ in range(count):
            events = self.world.step()
        return events

    def steps(self, count):
        """Steps `count` times, and yields 1, 2, 3 and so on after each."""
        for number in range(1, count + 1):
            self.step()
            yield number

    def walk(self, thing, vx, count):
        """As `steps`, with the thing's `vx` set again before each."""
        for number in range(1, count + 1):
            thing.vx = vx
            self.step()
            yield number

    def run(self, thing, vx, count):
        for _ in self.walk(thing, vx, count):
            pass

    def phases(self):
        """Steps once, and names its events in order."""
        events = self.step()
        return [phase for phase in ("end", "begin", "stay") for _ in getattr(events, phase)]

    def query(self, shape):
        return [self.thing(body) for body in self.world.query(self.view.shape(shape))]

    def cast(self, shape, dx, dy):
        hit = self.world.cast(self.view.shape(shape), *self.view.vector(dx, dy))
        return hit and self.read_hit(hit)

    def thing(self, body):
        return body and self._things[body.id]

    def read_hit(self, hit):
        thing = self.thing(hit.body)
        return SimpleNamespace(
            body=thing,
            time=tidy(hit.time),
            point=self.view.read_point(*hit.point),
            normal=self.view.read_vector(*(part * self.view.scale for part in hit.normal)),
            velocity=self.view.read_vector(*hit.velocity),
            cell=hit.cell and thing.turn_cell(*hit.cell),
            blocked=hit.blocked,
        )


class Thing:
    """A body, in the scene's own terms. `body` is the real one."""

    def __init__(self, stage, shape, group, settings):
        vars(self).update(stage=stage, view=stage.view, plan=(shape, group, settings), made=None)

    def enter(self):
        if self.made is None:
            shape, group, settings = self.plan
            links = {key: settings.pop(key).enter() for key in {"parent", "ignore"} & {*settings}}
            vars(self)["made"] = self.stage._world.add(self.view.shape(shape), group, **links)
            self.stage._things[self.made.id] = self
            for name, value in settings.items():
                setattr(self, name, value)
        return self.made

    @property
    def body(self):
        if self.made is None:
            self.stage.raise_curtain()
        return self.made

    def __getattr__(self, name):
        view, body = self.view, self.body
        match name:
            case "x" | "left":
                return view.read_point(body.right if view.mirrored else body.left, 0)[0]
            case "right":
                return view.read_point(body.left if view.mirrored else body.right, 0)[0]
            case "y" | "top":
                return view.read_point(0, body.top)[1]
            case "bottom":
                return view.read_point(0, body.bottom)[1]
            case "place":
                return self.x, self.y
            case "center":
                return view.read_point(*body.center)
            case "velocity":
                return view.read_vector(*body.velocity)
            case "vx" | "vy":
                return self.velocity[name == "vy"]
            case "on_wall":
                return body.on_wall * view.x_sign
            case "floor":
                return self.stage.thing(body.floor)
            case "hits":
                return [self.stage.read_hit(hit) for hit in body.hits]
        return getattr(body, name)

    def __setattr__(self, name, value):
        view, body = self.view, self.body
        match name:
            case "x":
                setattr(body, "right" if view.mirrored else "left", view.point(value, 0)[0])
            case "y":
                body.top = view.point(0, value)[1]
            case "place":
                self.x, self.y = value
            case "velocity" | "drift":
                setattr(body, name, view.vector(*value))
            case "vx" | "surface_speed":
                setattr(body, name, view.vector(value, 0)[0])
            case "vy":
                body.vy = view.vector(0, value)[1]
            case "gravity" | "max_fall" | "step_up" | "corner_slip":
                setattr(body, name, value * view.scale)
            case "size":
                body.size = value[0] * view.scale, value[1] * view.scale
            case "shape":
                body.shape = view.shape(value)
            case _:
                setattr(body, name, value)

    def move(self, dx, dy):
        return [self.stage.read_hit(hit) for hit in self.body.move(*self.view.vector(dx, dy))]

    def turn_cell(self, column, row):
        mirrored = self.view.mirrored and isinstance(self.plan[0], Grid)
        return (self.plan[0].columns - 1 - column if mirrored else column), row

    def set_cell(self, column, row, value):
        self.body.shape[self.turn_cell(column, row)] = value

    def rests_on(self, floor):
        return self.body.bottom == floor.body.top

    def abuts(self, other):
        """Whether its right edge is exactly the other's left."""
        first, second = (other, self) if self.view.mirrored else (self, other)
        return first.body.right == second.body.left

    def __repr__(self):
        return f"<{self.plan[1]} at {self.place}>"
