"""pymunk, with a body for each object, and handlers. Spent shots are fired again, from a pool."""

import math
from math import hypot

import pymunk

from benchmarks.workloads.chipmunk import moving_box, still_space
from benchmarks.workloads.common import DT
from benchmarks.workloads.skirmish import games
from benchmarks.workloads.skirmish.games import ACTOR, ENEMIES, ENEMY_SPEED, HEALTH, SHOT

WALL, HERO, ENEMY, BULLET = 1, 2, 4, 8
MEETS = {HERO: WALL | ENEMY, ENEMY: WALL | HERO | BULLET, BULLET: WALL | ENEMY}


def _add(space, body, kind, centre, side):
    rect = centre[0] - side / 2, centre[1] - side / 2, side, side
    shape = moving_box(body, rect, pymunk.ShapeFilter(categories=kind, mask=MEETS[kind]))
    shape.collision_type, shape.sensor = kind, kind == BULLET
    space.add(body, shape)
    return body


class Enemy:
    def __init__(self, space, lair):
        self.body = _add(space, pymunk.Body(1, math.inf), ENEMY, lair, ACTOR)
        self.body.owner = self
        self.health = HEALTH

    def chase(self, goal_x, goal_y):
        x, y = self.body.position
        dx, dy = goal_x - x, goal_y - y
        scale = ENEMY_SPEED / DT / (hypot(dx, dy) or 1)
        self.body.force = dx * scale, dy * scale


class Skirmish(games.Skirmish):
    """A step moves bodies before it solves, so a velocity that was set would go through walls.

    A force is added in between. With no velocity kept from the last step, it gives the one asked.
    """

    slack = 4.0  # nothing is swept, so a walker sinks in by up to one step's way

    def __init__(self, scene):
        super().__init__(scene)
        self.space, walls = still_space(scene.solids)
        space = self.space
        space.iterations, space.damping = 1, 0
        for wall in walls:
            wall.collision_type, wall.filter = WALL, pymunk.ShapeFilter(categories=WALL)
        space.on_collision(BULLET, WALL, pre_solve=self.on_miss)
        space.on_collision(BULLET, ENEMY, pre_solve=self.on_hit)
        space.on_collision(ENEMY, HERO, begin=self.on_wound)
        self.hero = _add(space, pymunk.Body(1, math.inf), HERO, scene.start, ACTOR)
        self.enemies = [Enemy(space, next(self.lairs)) for _ in range(ENEMIES)]
        bodies = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in range(scene.shots)]
        self.shots = [_add(space, body, BULLET, scene.start, SHOT) for body in bodies]
        self.spent, self.struck = dict.fromkeys(self.shots), []

    def step(self):
        vx, vy = next(self.walks)
        self.hero.force = vx / DT, vy / DT
        x, y = self.hero.position
        for shot in self.spent:
            shot.position, shot.velocity = (x, y), next(self.aims)
        for enemy in self.enemies:
            enemy.chase(x, y)
        self.spent, self.struck = {}, []
        self.space.step(DT)
        for enemy in self.struck:
            enemy.health -= 1
            if not enemy.health:
                self.kills += 1
                enemy.health, enemy.body.position = HEALTH, next(self.lairs)

    def on_miss(self, arbiter, space, data):
        self.misses += 1
        self.spent[arbiter.bodies[0]] = None

    def on_hit(self, arbiter, space, data):
        shot, enemy = arbiter.bodies
        if shot not in self.spent:
            self.hits += 1
            self.spent[shot] = None
            self.struck.append(enemy.owner)

    def on_wound(self, arbiter, space, data):
        self.wounds += 1
        arbiter.process_collision = False

    def centres(self):
        enemies = [tuple(enemy.body.position) for enemy in self.enemies]
        shots = [tuple(shot.position) for shot in self.shots if shot not in self.spent]
        return tuple(self.hero.position), enemies, shots
