"""Heaps of balls arch between walls, and must still go where they have room."""

import math
import random
from itertools import combinations

import pytest

from abut import Box, Circle, Polygon, World

pytestmark = pytest.mark.slow


def corridor(degrees, seed, count=24):
    """Four balls wide, with a ram at its mouth. Also returns the way along it."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turned(x, y):
        return x * cos - y * sin, x * sin + y * cos

    def slab(x, y, w, h):
        corners = (x, y), (x + w, y), (x + w, y + h), (x, y + h)
        return Polygon([turned(*each) for each in corners]) if degrees else (x, y, w, h)

    world, dice, places = World(), random.Random(seed), []
    world.rules.block("ball", by="wall")
    for y in -20, 40:
        world.add(slab(-100, y, 2000, 20), "wall")
    while len(places) < count:
        place = dice.uniform(5, 5 * count), dice.uniform(5, 35)
        if all(math.dist(place, other) > 10 for other in places):
            places.append(place)
    balls = [world.add(Circle(*turned(*place), 5), "ball") for place in places]
    return world, world.add(slab(-20, 0, 20, 40), "ram"), balls, turned


def assert_apart(balls):
    assert all(math.dist(a.center, b.center) > 10 - 1e-5 for a, b in combinations(balls, 2))


@pytest.mark.parametrize("degrees", [0, 37])
@pytest.mark.parametrize("seed", range(2))
def test_a_piston_sweeps_a_heap_down_an_open_corridor(degrees, seed):
    world, piston, balls, turned = corridor(degrees, seed)
    world.rules.block("ball", by="ball")
    world.rules.block("ball", by="ram")
    piston.velocity = turned(4, 0)
    for _ in range(30):
        assert not world.step(1).crushed
        assert_apart(balls)


@pytest.mark.parametrize("degrees", [0, 37])
@pytest.mark.parametrize("seed", range(2))
def test_a_pusher_never_sticks_behind_a_heap_in_an_open_corridor(degrees, seed):
    world, pusher, balls, turned = corridor(degrees, seed)
    world.rules.block("ram", by="wall")
    world.rules.push("ram", "ball")
    world.rules.push("ball", "ball")
    pusher.mass = len(balls)
    for _ in range(40):
        pusher.velocity, before = turned(4, 0), pusher.center
        world.step(1)
        assert math.dist(before, pusher.center) > 1  # half of its share by mass
        assert_apart(balls)


def test_a_heap_in_a_dead_end_is_still_crushed():
    world, piston, _, _ = corridor(0, 0)
    world.rules.block("ball", by="ball")
    world.rules.block("ball", by="ram")
    world.add((130, 0, 20, 40), "wall")
    piston.vx = 4
    steps = next(step for step in range(1, 33) if world.step(1).crushed)
    assert 130 - 4 * steps < 80  # there is room for them in 60, if they are packed well


def rubble(dice, x, y):
    size = dice.uniform(5, 8)
    turn, corners = dice.uniform(0, 7), dice.randint(3, 7)
    angles = [turn + 2 * math.pi * corner / corners for corner in range(corners)]
    polygon = Polygon([(x + size * math.cos(a), y + size * math.sin(a)) for a in angles])
    return dice.choice([Circle(x, y, size), Box.centered(x, y, 1.8 * size, 1.3 * size), polygon])


@pytest.mark.parametrize("seed", range(4))
def test_a_blade_shoves_rubble_through_a_passage_that_narrows(seed):
    world, dice = World(), random.Random(seed)
    world.rules.push("rubble", "rubble")
    world.rules.block("rubble", by="wall")
    world.add(Polygon([(200, 20), (330, 45), (330, 20)]), "wall")
    world.add(Polygon([(200, 180), (330, 155), (330, 180)]), "wall")
    world.add((0, 0, 330, 20), "wall")
    world.add((0, 180, 330, 20), "wall")
    for i in range(48):
        world.add(rubble(dice, 80 + 17 * (i % 7), 150 - 17 * (i // 7)), "rubble")
    world.add((30, 0, 20, 200), "wall", velocity=(120, 0))
    for _ in range(135):
        assert not world.step().crushed


@pytest.mark.parametrize("seed", range(4))
def test_fruit_that_push_each_other_come_to_rest_in_a_jar(seed):
    world, dice = World(), random.Random(seed)
    world.rules.push("fruit", "fruit")
    world.rules.block("fruit", by="jar")
    for side in (0, 200, 120, 20), (0, -200, 20, 400), (100, -200, 20, 400):
        world.add(side, "jar")
    for i in range(20):
        ball = Circle(32 + 17 * (i % 4) + dice.random(), 180 - 17 * (i // 4), dice.uniform(5, 8))
        world.add(ball, "fruit", gravity=900).max_slope = 0
    for _ in range(1200):
        world.step()
    assert max(math.hypot(*fruit.velocity) for fruit in world.bodies("fruit")) < 0.5


@pytest.mark.parametrize(("columns", "rows"), [(20, 20), (1500, 1)])
def test_a_great_many_crates_are_pushed_right_up_to_a_wall(columns, rows):
    world = World()
    world.rules.push("pusher", "crate")
    world.rules.push("crate", "crate")
    world.rules.block("crate", by="wall")
    world.add((10 * columns + 4, 0, 10, 10 * rows), "wall")
    world.bulk.add([(10 * x, 10 * y, 10, 10) for x in range(columns) for y in range(rows)], "crate")
    pusher = world.add((-10, 0, 10, 10 * rows), "pusher", mass=columns * rows)
    for _ in range(4):
        pusher.vx = 4
        world.step(1)
    assert pusher.right == pytest.approx(4, abs=1e-9)
