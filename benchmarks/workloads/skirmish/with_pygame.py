"""Hand-written pygame: FRects, moved one axis at a time, looking only at the tiles ahead."""

from math import hypot

from pygame import FRect

from benchmarks.workloads.common import DT, FLOAT32_SLACK, TILE
from benchmarks.workloads.skirmish import games
from benchmarks.workloads.skirmish.games import ACTOR, ENEMIES, ENEMY_SPEED, HEALTH, SHOT

INNER = ACTOR - 1e-3


def _square(centre, side):
    return FRect(centre[0] - side / 2, centre[1] - side / 2, side, side)


class Actor:
    def __init__(self, centre):
        self.rect = _square(centre, ACTOR)
        self.health = HEALTH

    def walk(self, dx, dy, tiles):
        x, y = self.rect.topleft
        x += dx
        column = int(x + INNER if dx > 0 else x) // TILE
        if tiles[int(y) // TILE][column] or tiles[int(y + INNER) // TILE][column]:
            x = column * TILE - ACTOR if dx > 0 else (column + 1) * TILE
        y += dy
        row = int(y + INNER if dy > 0 else y) // TILE
        if tiles[row][int(x) // TILE] or tiles[row][int(x + INNER) // TILE]:
            y = row * TILE - ACTOR if dy > 0 else (row + 1) * TILE
        self.rect.topleft = x, y

    def chase(self, goal_x, goal_y, tiles):
        x, y = self.rect.center
        dx, dy = goal_x - x, goal_y - y
        scale = ENEMY_SPEED * DT / (hypot(dx, dy) or 1)
        self.walk(dx * scale, dy * scale, tiles)


class Shot:
    def __init__(self, centre, velocity):
        self.rect = _square(centre, SHOT)
        self.move = velocity[0] * DT, velocity[1] * DT


class Skirmish(games.Skirmish):
    slack = FLOAT32_SLACK

    def __init__(self, scene):
        super().__init__(scene)
        self.tiles = scene.tiles.tolist()
        self.hero = Actor(scene.start)
        self.enemies = [Actor(next(self.lairs)) for _ in range(ENEMIES)]
        self.enemy_rects = [enemy.rect for enemy in self.enemies]
        self.walls = [FRect(rect) for rect in scene.solids.tolist()]
        self.shots, self.touching = [], set()

    def step(self):
        x, y = centre = self.hero.rect.center
        while len(self.shots) < self.most_shots:
            self.shots.append(Shot(centre, next(self.aims)))
        vx, vy = next(self.walks)
        self.hero.walk(vx * DT, vy * DT, self.tiles)
        for enemy in self.enemies:
            enemy.chase(x, y, self.tiles)
        self.fly()
        before, self.touching = self.touching, set(self.hero.rect.collidelistall(self.enemy_rects))
        self.wounds += len(self.touching - before)

    def fly(self):
        walls, enemy_rects, flying = self.walls, self.enemy_rects, []
        for shot in self.shots:
            rect = shot.rect
            rect.move_ip(shot.move)
            if rect.collidelist(walls) >= 0:
                self.misses += 1
            elif (index := rect.collidelist(enemy_rects)) >= 0:
                self.hit(self.enemies[index])
            else:
                flying.append(shot)
        self.shots = flying

    def hit(self, enemy):
        self.hits += 1
        enemy.health -= 1
        if not enemy.health:
            self.kills += 1
            enemy.health, enemy.rect.center = HEALTH, next(self.lairs)

    def centres(self):
        enemies = [rect.center for rect in self.enemy_rects]
        return self.hero.rect.center, enemies, [shot.rect.center for shot in self.shots]
