"""Random scenes for property tests. Each is drawn from a seed, and prints as a `Scene(...)`.

Most numbers lie on a coarse lattice, so that exact ties are common.
"""

import random
from dataclasses import dataclass, field
from itertools import pairwise

from hypothesis import Phase, given, strategies
from hypothesis import settings as profile
from support import geometry
from support.stage import PLAIN, VIEWS, Grid, Stage, View

from abut import Capsule, Circle, Polygon

ROOM = 96


def for_seeds(test):
    """A seed is a whole scene, so fewer are tried than usual, and none is shrunk."""
    examples = max(5, profile().max_examples // 4)
    fewer = profile(max_examples=examples, phases=[Phase.explicit, Phase.generate])
    return fewer(given(strategies.integers(0, 2**32))(test))


@dataclass
class Scene:
    solids: list  # each is (shape, settings)
    actors: list
    view: View = PLAIN
    rule: dict = field(default_factory=dict)
    mutual: bool = False

    def build(self):
        """A stage, its solids and its actors."""
        stage = Stage(self.view)
        stage.rules.block("actor", by="solid", **self.rule)
        if self.mutual:
            stage.rules.block("actor", by="actor")
        solids = [stage.solid(shape, **settings) for shape, settings in self.solids]
        actors = [stage.actor(shape, **settings) for shape, settings in self.actors]
        return stage, solids, actors


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.lattice = self.choice([4, 8, 8, None])

    def chance(self, probability):
        return self.random() < probability

    def number(self, low, high):
        if self.lattice is None:
            return round(self.uniform(low, high), 2)
        return self.lattice * self.randint(-(-low // self.lattice), high // self.lattice)

    def point(self):
        return self.number(0, ROOM), self.number(0, ROOM)

    def speed(self):
        return self.number(-16, 16) * self.choice([0, 0.125, 0.25, 0.5, 1, 1, 30])

    def solid_shape(self):
        x, y = self.point()
        w, h = self.number(8, 48), self.number(8, 48)
        far = x + self.choice([w, -w]), y + self.choice([h, h, -h, 0])
        match self.randrange(9):
            case 0 | 1 | 2:
                return x, y, w, h
            case 3:
                return Circle(x, y, w / 2)
            case 4:
                return Polygon([(x, y), far])
            case 5 | 6:
                return Polygon([(x, y), far, (x, far[1] if far[1] != y else y + h)])
            case 7:
                return Polygon([(x, y), (x + w, y + h), (x + 2 * w, y), (x + w, y + 2 * h)])
        rows = ["".join(self.choices("   ##-/\\", k=4)) for _ in range(3)]
        return Grid(rows, self.choice([8, 16, (16, 8)]), (x - 16, y - 16))

    def solid(self, moving):
        settings = {}
        if self.chance(0.2):
            settings["one_way"] = True
        if moving and self.chance(0.4):
            settings["velocity"] = (self.speed() / 4, self.speed() / 4)
        if moving and self.chance(0.1):
            settings["surface_speed"] = self.speed()
        return self.solid_shape(), settings

    def actor(self):
        (x, y), w = self.point(), self.number(8, 16)
        shape = Circle(x, y, w / 2) if self.chance(0.4) else (x, y, w, self.number(8, 16))
        settings = {"velocity": (self.speed(), self.speed())}
        if self.chance(0.75):
            settings["gravity"] = self.choice([0.5, 1, 4])
        if self.chance(0.2):
            settings["step_up"] = 4
        return shape, settings

    def scene(self, *, moving=False, actors=1, rule=None):
        """Clutter in a closed room, with actors that begin clear of it and of each other."""
        walls = [(-64, -64, 48, 224), (112, -64, 48, 224), (-64, -64, 224, 48), (-64, 112, 224, 48)]
        clutter = [self.solid(moving) for _ in range(self.randint(2, 7))]
        scene = Scene([(wall, {}) for wall in walls] + clutter, [], self.choice(VIEWS))
        scene.rule, scene.mutual = rule or {}, actors > 1
        taken = [outline(shape, True) for shape, _ in scene.solids]
        for _ in range(8 * actors):
            shape, settings = self.actor()
            if len(scene.actors) < actors and not geometry.overlaps(shape, taken, 1e-9):
                scene.actors.append((shape, settings))
                taken.append(shape)
        return scene

    def hills(self):
        """Connected floor from x=0 to 200 or beyond, no steeper than 45 degrees."""
        line = [(0, 0)]
        while line[-1][0] < 200:
            (x, y), run = line[-1], self.number(8, 32)
            line.append((x + run, y + self.choice([0, run, -run, run / 2, -run / 2, run / 8])))
        spans = list(pairwise(line))
        match self.randrange(4):
            case 0:
                return [Polygon([*line, (line[-1][0], 300), (0, 300)])]
            case 1:
                return [Polygon([a, b, (b[0], 300), (a[0], 300)]) for a, b in spans]
            case 2:
                return [Polygon([a, b]) for a, b in spans]
        return [self.tiled_hills()]

    def tiled_hills(self):
        columns, depth = [], 3
        for _ in range(14):
            rise = self.choice([rise for rise in (-1, 0, 1) if 1 <= depth - rise <= 5])
            top = " " * (depth - (rise > 0)) + "#/\\"[rise]
            columns.append(top.ljust(7, "#"))
            depth -= rise
        rows = ["".join(row) for row in zip(*columns, strict=True)]
        return Grid(rows, self.choice([16, (16, 8), (17.3, 11.1)]), (0, -48))


def outline(shape, with_one_way=False):
    """A shape as the plain model takes it."""
    if not isinstance(shape, Grid):
        return geometry.pieces(shape)
    legend = {} if with_one_way else {"-": None}
    return geometry.pieces(
        list(geometry.tile_shapes(shape.rows, shape.size, shape.origin, legend).values())
    )


def actor_outline(actor):
    """Where an actor is now."""
    shape = actor.plan[0]
    if isinstance(shape, Circle):
        return geometry.Piece((actor.center,), shape.radius)
    if isinstance(shape, Capsule):
        (x, y), (ax, ay), (bx, by) = actor.center, shape.start, shape.end
        return geometry.moved(shape, x - (ax + bx) / 2, y - (ay + by) / 2)[0]
    return geometry.pieces((*actor.place, *shape[2:]))[0]
