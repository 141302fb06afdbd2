"""A scene is written once, in pixels with y downward, and played in several views.

A view may mirror it, shift it, scale it, turn y upward, point gravity another way or add its bodies
last to first. Readings come back in the scene's own terms, rounded to nine places; `rests_on` and
`abuts` compare bits.
"""

from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest

from abut import Box, Capsule, Circle, Polygon, Tiles, World

SIDES = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
UPRIGHT = {"down": 0, "left": 90, "up": 180, "right": -90}  # the angle of a floor, by gravity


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
    gravity: str = "down"

    @property
    def x_sign(self):
        return -1 if self.mirrored else 1

    @property
    def y_sign(self):
        return -1 if self.y_up else 1

    @property
    def sideways(self):
        return self.gravity in ("left", "right")

    def on_screen(self, x, y):
        x, y = x * self.x_sign, -y if self.gravity in ("up", "left") else y
        return (y, x) if self.sideways else (x, y)

    def vector(self, x, y):
        x, y = self.on_screen(x, y)
        return x * self.scale, y * self.y_sign * self.scale

    def point(self, x, y):
        x, y = self.vector(x, y)
        return x + self.shift[0], y + self.shift[1]

    def size(self, w, h):
        return tuple(map(abs, self.vector(w, h)))

    def side(self, name):
        """The body's edge that is this one of the scene, and the axis along which it lies."""
        x, y = self.on_screen(*SIDES[name])
        return next(side for side in SIDES if SIDES[side] == (x, y)), abs(y)

    def read_vector(self, x, y):
        axes = self.vector(1, 0), self.vector(0, 1)
        return tuple(tidy((x * along[0] + y * along[1]) / self.scale**2) for along in axes)

    def read_point(self, x, y):
        return self.read_vector(x - self.shift[0], y - self.shift[1])

    def shape(self, shape):
        if isinstance(shape, Circle):
            return Circle(*self.point(shape.cx, shape.cy), shape.radius * self.scale)
        if isinstance(shape, Capsule):
            ends = self.point(*shape.start), self.point(*shape.end)
            return Capsule(*ends, shape.radius * self.scale)
        if isinstance(shape, Polygon):
            return Polygon([self.point(x, y) for x, y in shape.points])
        if isinstance(shape, Grid):
            return self._tiles(shape)
        x, y, w, h = shape
        return Box(*map(min, self.point(x, y), self.point(x + w, y + h)), *self.size(w, h))

    def cell(self, grid, column, row):
        last_x, last_y = self.on_screen(grid.columns - 1, len(grid.rows) - 1)
        x, y = self.on_screen(column, row)
        return x - min(last_x, 0), y - min(last_y, 0)

    def _tiles(self, grid):
        w, h = grid.size
        cells = {self.cell(grid, *cell): value for cell, value in grid.cells().items()}
        columns, rows = (last + 1 for last in max(cells))
        rows = ["".join(cells[column, row] for column in range(columns)) for row in range(rows)]
        legend = grid.legend
        if self.gravity != "down":
            if "-" in cells.values():
                pytest.skip("tiles do not turn, so a one-way tile always faces up")
            slopes = {"/": [(0, h), (w, h), (w, 0)], "\\": [(0, h), (w, h), (0, 0)]}
            legend = {value: Polygon(points) for value, points in slopes.items()} | legend
        elif self.mirrored:
            rows = [row.translate(str.maketrans("/\\", "\\/")) for row in rows]
        in_cell = replace(self, shift=tuple(max(0, -part) for part in self.vector(w, h)))
        legend = {value: in_cell.shape(shape) for value, shape in legend.items()}
        x, y, _, _ = self.shape((*grid.origin, w * grid.columns, h * len(grid.rows)))
        return Tiles(rows, self.size(w, h), (x, y), legend)


PLAIN = View("plain")
SHIFTED = View("shifted", shift=(1234.567, -89.1))
METRES = View("metres", mirrored=True, y_up=True, reordered=True, shift=(-0.7, 3.3), scale=0.03)
TURNED = [
    View("up", gravity="up"),
    View("left", gravity="left", y_up=True),
    View("right", gravity="right", mirrored=True, shift=(0.3, -77.7)),
]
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

    def cells(self):
        return {
            (column, row): value
            for row, values in enumerate(self.rows)
            for column, value in enumerate(values.ljust(self.columns))
        }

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
            cell=hit.cell and thing.read_cell(hit.cell),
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
            self.made.gravity_direction = self.view.gravity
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
            case "x":
                return self.left
            case "y":
                return self.top
            case "left" | "right" | "top" | "bottom":
                return view.read_point(self.edge(name), self.edge(name))[abs(SIDES[name][1])]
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
            case "x" | "y":
                side, axis = view.side("left" if name == "x" else "top")
                setattr(body, side, view.point(value, value)[axis])
            case "place":
                self.x, self.y = value
            case "velocity" | "drift":
                setattr(body, name, view.vector(*value))
            case "vx" | "vy":
                _, axis = view.side("left" if name == "vx" else "top")
                setattr(body, ("vx", "vy")[axis], view.vector(value, value)[axis])
            case "surface_speed":
                body.surface_speed = value * view.x_sign * view.scale
            case "one_way":
                self._face_up()
                body.one_way = value
            case "gravity" | "max_fall" | "step_up" | "corner_slip":
                setattr(body, name, value * view.scale)
            case "size":
                body.size = view.size(*value)
            case "shape":
                body.shape = view.shape(value)
            case _:
                setattr(body, name, value)

    def move(self, dx, dy):
        return [self.stage.read_hit(hit) for hit in self.body.move(*self.view.vector(dx, dy))]

    def _face_up(self):
        """Keep its shape, but have its top face away from gravity."""
        angle = UPRIGHT[self.view.gravity]
        if angle and isinstance(self.plan[0], Grid):
            pytest.skip("tiles do not turn, so a one-way layer always faces up")
        if angle:
            self.body.angle = -angle
            self.body.shape = self.body.shape
            self.body.angle = angle

    def edge(self, name):
        return getattr(self.body, self.view.side(name)[0])

    def read_cell(self, cell):
        grid = self.plan[0]
        if not isinstance(grid, Grid):
            return cell  # of the layer that ran into it
        return next(own for own in grid.cells() if self.view.cell(grid, *own) == cell)

    def set_cell(self, column, row, value):
        self.body.shape[self.view.cell(self.plan[0], column, row)] = value

    def rests_on(self, floor):
        return self.edge("bottom") == floor.edge("top")

    def abuts(self, other):
        """Whether its right edge is exactly the other's left."""
        return self.edge("right") == other.edge("left")

    def __repr__(self):
        return f"<{self.plan[1]} at {self.place}>"
