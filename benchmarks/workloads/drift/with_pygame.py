"""Hand-written loops over pygame's FRects: sort by x, bisect, and let `collidelistall` finish."""

from bisect import bisect_left

from pygame import FRect

from benchmarks.workloads.common import DT, FLOAT32_SLACK
from benchmarks.workloads.drift import games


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
