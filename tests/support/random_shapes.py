"""Random shapes of every kind, each with its twin in the brute-force model."""

import math
import random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import geometry

from abut import Box, Capsule, Circle, Polygon, Tiles

KINDS = ("box", "circle", "capsule", "polygon", "segment", "tiles")
LEGEND = {"_": Box(0, 0, 8, 2), "o": Circle(4, 3, 2)}
TILE_VALUES = "###   /\\-_o"
NOTCHED = [
    [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)],
    [(0, 0), (4, 2), (0, 4), (2, 2)],
    [(0, 0), (4, 0), (3, 2), (2, 1), (1, 2)],
    [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)],
]


def seeded(share, **others):
    """Runs a share of the usual number of examples. A smaller seed is no simpler: none shrinks."""
    examples = max(1, round(share * settings().max_examples))
    quick = settings(max_examples=examples, phases=[Phase.generate], report_multiple_bugs=False)
    return lambda test: quick(given(seed=st.integers(0, 2**32), **others)(test))


class Dice(random.Random):
    """On a grid, numbers are whole, so that edges and corners often coincide."""

    def __new__(cls, seed, on_grid=False):
        return super().__new__(cls)  # before Python 3.11 it takes one argument at most

    def __init__(self, seed, on_grid=False):
        super().__init__(seed)
        self.on_grid = on_grid

    def number(self, low, high):
        return self.randint(low, high) if self.on_grid else self.uniform(low, high)

    def pair(self, reach):
        return self.number(-reach, reach), self.number(-reach, reach)

    def motion(self, reach):
        x, y = self.pair(reach)
        return self.choice([(x, y), (x, y), (x, 0), (0, y), (x, x), (0, 0)])

    def shape(self, kind=None, reach=12):
        x, y = self.pair(reach)
        match kind or self.choice(KINDS):
            case "box":
                return Box(x, y, self.number(1, 16), self.number(1, 16))
            case "circle":
                return Circle(x, y, self.number(1, 8))
            case "capsule":
                return Capsule(
                    (x, y), (x + self.number(0, 12), y + self.number(-12, 12)), self.number(1, 5)
                )
            case "segment":
                return Polygon([(x, y), (x + self.number(1, 16), y + self.number(-16, 16))])
            case "polygon":
                points = [(x + dx, y + dy) for dx, dy in self._outline()]
                return Polygon(points[:: self.choice([1, -1])])
        rows = ["".join(self.choices(TILE_VALUES, k=4)) for _ in range(3)]
        return Tiles(rows, (8, 6), (x - 8, y - 6), LEGEND)

    def _outline(self):
        if self.on_grid:
            across, down = self.choices([-4, -2, 3, 4], k=2)
            return [(x * across, y * down) for x, y in self.choice(NOTCHED)]
        count = self.randint(4, 8)
        angles = [math.tau * (i + 0.8 * self.random()) / count for i in range(count)]
        return [(r * math.cos(a), r * math.sin(a)) for a in angles for r in [self.uniform(2, 14)]]


def cells_of(tiles, y_up):
    rows = [[tiles[column, row] for column in range(tiles.columns)] for row in range(tiles.rows)]
    return geometry.tile_shapes(rows, tiles.size, tiles.origin, LEGEND, y_up)


def model_of(shape, y_up):
    parts = list(cells_of(shape, y_up).values()) if isinstance(shape, Tiles) else shape
    return geometry.pieces(parts)
