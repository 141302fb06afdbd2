"""A hand-written loop, as a pygame game would have."""

from itertools import cycle

import numpy as np

from benchmarks.workloads.common import DT, FLOAT32_SLACK, GRAVITY, TILE
from benchmarks.workloads.crowd import games
from benchmarks.workloads.crowd.games import CHARACTER, JUMP_SPEED


class Crowd(games.Crowd):
    """The usual platformer loop: one axis at a time, looking only at the tiles ahead."""

    slack = FLOAT32_SLACK

    def __init__(self, scene):
        super().__init__(scene)
        self.inputs = cycle(zip(scene.walks.tolist(), scene.jumps.tolist(), strict=True))
        self.tiles = scene.tiles.tolist()
        self.characters = [(x, y, 0.0, False) for x, y, _, _ in scene.rects.tolist()]

    def step(self):
        tiles, (width, height), moved = self.tiles, CHARACTER, []
        inner_width, inner_height = width - 1e-6, height - 1e-6
        for (x, y, vy, on_floor), vx, jump in zip(
            self.characters, self.walks, self.jumps, strict=True
        ):
            vy = (-JUMP_SPEED if jump and on_floor else vy) + GRAVITY * DT

            x += vx * DT
            column = int(x + inner_width if vx > 0 else x) // TILE
            if (
                tiles[int(y) // TILE][column]
                or tiles[int(y + height / 2) // TILE][column]
                or tiles[int(y + inner_height) // TILE][column]
            ):
                x = column * TILE - width if vx > 0 else (column + 1) * TILE

            y += vy * DT
            row = int(y + inner_height if vy > 0 else y) // TILE
            on_floor = False
            if tiles[row][int(x) // TILE] or tiles[row][int(x + inner_width) // TILE]:
                on_floor = vy > 0
                y, vy = row * TILE - height if on_floor else (row + 1) * TILE, 0.0
            moved.append((x, y, vy, on_floor))
        self.characters = moved

    def corners(self):
        return np.array([character[:2] for character in self.characters])
