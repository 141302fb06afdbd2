"""abut, with a `Body` for each object, and listeners."""

from math import hypot

import abut
from benchmarks.workloads.common import DT, TILE
from benchmarks.workloads.skirmish import games
from benchmarks.workloads.skirmish.games import ACTOR, ENEMIES, ENEMY_SPEED, HEALTH, SHOT


class Enemy:
    def __init__(self, world, lair):
        self.body = world.add(abut.Box.centered(*lair, ACTOR, ACTOR), "enemy", owner=self)
        self.health = HEALTH

    def chase(self, goal_x, goal_y):
        x, y = self.body.center
        dx, dy = goal_x - x, goal_y - y
        scale = ENEMY_SPEED / (hypot(dx, dy) or 1)
        self.body.velocity = dx * scale, dy * scale


class Skirmish(games.Skirmish):
    def __init__(self, scene):
        super().__init__(scene)
        self.world = world = abut.World(DT)
        world.rules.block("hero", by="wall")
        world.rules.block("enemy", by="wall")
        world.on_begin("shot", "wall")(self.on_miss)
        world.on_begin("shot", "enemy")(self.on_hit)
        world.on_begin("enemy", "hero")(self.on_wound)
        world.add(abut.Tiles(scene.tiles.astype(int).tolist(), TILE), "wall")
        self.hero = world.add(abut.Box.centered(*scene.start, ACTOR, ACTOR), "hero")
        self.enemies = [Enemy(world, next(self.lairs)) for _ in range(ENEMIES)]
        self.shots = set()

    def step(self):
        self.hero.velocity = next(self.walks)
        x, y = self.hero.center
        while len(self.shots) < self.most_shots:
            shape = abut.Box.centered(x, y, SHOT, SHOT)
            self.shots.add(self.world.add(shape, "shot", velocity=next(self.aims)))
        for enemy in self.enemies:
            enemy.chase(x, y)
        self.world.step()

    def spend(self, shot):
        shot.remove()
        self.shots.remove(shot)

    def on_miss(self, contact):
        self.misses += 1
        self.spend(contact.body)

    def on_hit(self, contact):
        self.hits += 1
        self.spend(contact.body)
        enemy = contact.other.owner
        enemy.health -= 1
        if not enemy.health:
            self.kills += 1
            enemy.health, enemy.body.center = HEALTH, next(self.lairs)

    def on_wound(self, contact):
        self.wounds += 1

    def centres(self):
        enemies = [enemy.body.center for enemy in self.enemies]
        return self.hero.center, enemies, [shot.center for shot in self.shots]
