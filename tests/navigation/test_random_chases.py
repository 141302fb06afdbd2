"""On random levels and with random options, an enemy that is told there is a way arrives unhurt."""

import math
import random

import pytest
from navigation.test_from_the_side import Course

from abut import COMPILED, Box

WIDTH, HEIGHT = 20, 12


def random_level(dice):
    cells = [[" "] * WIDTH for _ in range(HEIGHT - 1)] + [["#"] * WIDTH]
    for mark in dice.choices("###--|HH ", k=dice.randint(8, 22)):
        x, y = dice.randrange(WIDTH), dice.randrange(2, HEIGHT)
        for i in range(dice.randint(1, 6)):
            column, row = (x, y - i) if mark in "|H" else (x + i, y)
            if column < WIDTH and row >= 0:
                cells[row][column] = mark.replace("|", "#")
    floors = [
        (x, y)
        for x in range(WIDTH)
        for y in range(HEIGHT - 1)
        if cells[y][x] == " " and cells[y + 1][x] in "#-"
    ]
    for (x, y), mark in zip(
        dice.sample(floors, 2 + len(floors) // 8), "EG" + "^" * 99, strict=False
    ):
        cells[y][x] = mark
    return ["".join(row) for row in cells]


def random_course(seed):
    dice = random.Random(seed)
    course = Course(
        random_level(dice),
        round=dice.random() < 0.15,
        air_jumps=dice.choice([0, 0, 1, 2]),
        wall_jump=dice.random() < 0.25,
        jump_time=dice.uniform(0.25, 0.5),
    )
    enemy, hero = course.enemy, course.enemy.controller
    hero.run_speed, hero.jump_height = dice.uniform(70, 200), dice.uniform(20, 70)
    hero.acceleration = hero.run_speed * dice.choice([4, 8, 20])
    hero.air_control = dice.choice([0.4, 0.7, 1])
    if not enemy.radius:
        x, bottom = enemy.center[0], enemy.bottom
        enemy.size = dice.choice([8, 12, 14, 16]), dice.choice([12, 14, 16, 24])
        enemy.center = x, bottom - enemy.height / 2
    return course


def chase(course):
    world, enemy, nav = course.world, course.enemy, course.nav
    beside = Box.centered(*enemy.center, enemy.width + 0.1, enemy.height + 0.1)
    if world.query(enemy.shape, groups="wall") or world.query(beside, groups="spikes"):
        return "no way"
    path = nav.path(enemy.center, course.goal)
    if path is None:
        return "no way"
    for _ in range(300):
        has_way = course.run(10)
        if math.dist(enemy.center, path[-1]) < 1:
            return "arrived"
        if not has_way:
            return "gave up"
    return "never arrived"


@pytest.mark.skipif(not COMPILED, reason="each map takes thousands of steps")
@pytest.mark.parametrize("seed", [*range(24), 26, 51, 373, 1641, 1802])
def test_it_arrives_if_it_has_a_way(seed):
    assert chase(random_course(seed)) in ("arrived", "no way")
