"""Hand-written loops over pygame's FRects: sort by x, bisect, and let `collidelistall` finish."""

from bisect import bisect_left
from itertools import cycle

import numpy as np
from pygame import FRect

from benchmarks.contestants import games
from benchmarks.scenes import CHARACTER, DT, GRAVITY, JUMP_SPEED, TILE

FLOAT32_SLACK = 0.01


class _Rects(games.Drifting):
    slack = FLOAT32_SLACK

    def __init__(self, scene):
        super().__init__(scene)
        self.rects = [FRect(rect) for rect in scene.rects.tolist()]
        self.moves = [tuple(move) for move in (scene.velocities * DT).tolist()]
        self.order = list(range(scene.first_target))
        self.touching = set()

    def turn(self, rows, velocities):
        for row, move in zip(rows.tolist(), (velocities * DT).tolist(), strict=True):
            self.moves[row] = tuple(move)

    def move_and_sort(self):
        """Return the rects, targets aside, and their left edges, from left to right."""
        rects = self.rects
        for rect, move in zip(rects, self.moves, strict=True):
            rect.move_ip(move)
        lefts = [rect.x for rect in rects]
        self.order.sort(key=lefts.__getitem__)  # nearly sorted since the last step, so quick
        return [rects[row] for row in self.order], [lefts[row] for row in self.order]


class Swarm(_Rects, games.Swarm):
    def step(self):
        rects, lefts = self.move_and_sort()
        order, touching = self.order, set()
        for start, rect in enumerate(rects, 1):
            for offset in rect.collidelistall(rects[start : bisect_left(lefts, rect.right, start)]):
                a, b = order[start - 1], order[start + offset]
                touching.add((a, b) if a < b else (b, a))
        before, self.touching = self.touching, touching
        return touching - before, before - touching


class Shooter(_Rects, games.Shooter):
    def __init__(self, scene):
        super().__init__(scene)
        self.bullet_width = self.rects[0].w
        self.touching = {enemy: set() for enemy in range(scene.first_target, len(scene))}
        self.replaced = set()

    def on_hit(self, bullet, enemy):
        self.hits.append((bullet, enemy))

    def step(self):
        bullets, lefts = self.move_and_sort()
        order, self.hits = self.order, []
        for enemy, before in self.touching.items():
            rect = self.rects[enemy]
            start = bisect_left(lefts, rect.left - self.bullet_width)
            column = bullets[start : bisect_left(lefts, rect.right, start)]
            now = self.touching[enemy] = {order[start + i] for i in rect.collidelistall(column)}
            for bullet in now - (before - self.replaced):
                self.on_hit(bullet, enemy)
        return self.hits

    def convert(self, spawn):
        moves = [tuple(move) for move in (spawn.velocities * DT).tolist()]
        return spawn.rows, spawn.rects.tolist(), moves

    def replace(self, spawn):
        rows, rects, moves = spawn
        self.rects[rows], self.moves[rows] = map(FRect, rects), moves
        self.replaced = set(range(rows.start, rows.stop))


class Crowd(games.Crowd):
    """The usual platformer loop: one axis at a time, looking only at the tiles ahead."""

    slack = FLOAT32_SLACK

    def __init__(self, scene):
        super().__init__(scene)
        self.jumps = cycle(scene.jumps.tolist())
        self.tiles = scene.tiles.tolist()
        starts = zip(scene.rects.tolist(), self.walk.tolist(), strict=True)
        self.characters = [(x, y, vx, 0.0, False) for (x, y, _, _), vx in starts]

    def step(self, wants_to_jump):
        tiles, (width, height), moved = self.tiles, CHARACTER, []
        inner_width, inner_height = width - 1e-6, height - 1e-6
        for (x, y, vx, vy, on_floor), jump in zip(self.characters, wants_to_jump, strict=True):
            vy = (-JUMP_SPEED if jump and on_floor else vy) + GRAVITY * DT

            x += vx * DT
            column = int(x + inner_width if vx > 0 else x) // TILE
            if (
                tiles[int(y) // TILE][column]
                or tiles[int(y + height / 2) // TILE][column]
                or tiles[int(y + inner_height) // TILE][column]
            ):
                x = column * TILE - width if vx > 0 else (column + 1) * TILE
                vx = -vx

            y += vy * DT
            row = int(y + inner_height if vy > 0 else y) // TILE
            on_floor = False
            if tiles[row][int(x) // TILE] or tiles[row][int(x + inner_width) // TILE]:
                on_floor = vy > 0
                y, vy = row * TILE - height if on_floor else (row + 1) * TILE, 0.0
            moved.append((x, y, vx, vy, on_floor))
        self.characters = moved

    def corners(self):
        return np.array([character[:2] for character in self.characters])


class BoxQuery(games.BoxQuery):
    slack = FLOAT32_SLACK

    def __init__(self, scene):
        self.order = np.argsort(scene.rects[:, 0]).tolist()
        self.rects = [FRect(rect) for rect in scene.rects[self.order].tolist()]
        self.lefts = [rect.x for rect in self.rects]
        self.widest = float(scene.rects[:, 2].max())
        self.areas = [FRect(area) for area in scene.areas.tolist()]

    def query(self, area):
        order, lefts = self.order, self.lefts
        start = bisect_left(lefts, area.left - self.widest)
        column = self.rects[start : bisect_left(lefts, area.right, start)]
        return [order[start + offset] for offset in area.collidelistall(column)]

    def call_all(self):
        query = self.query
        return [query(area) for area in self.areas]

    def rows(self, found):
        return found
