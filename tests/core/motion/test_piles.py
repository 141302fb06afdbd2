"""Piles of crates that a solid pushes or carries, in scenes where they can always give way."""

import random
from itertools import combinations, product

from hypothesis import example
from support.stage import VIEWS, Stage
from support.terrain import for_seeds

from abut import World

FLOOR = (-5000, 0, 10000, 20)


def add_machine(stage, dice, speed):
    kind = dice.choice(["press", "lift", "piston", "piston+floor", "piston+lift", "belt"])
    sideways = dice.choice([0, 0, 1, -3])
    if kind.startswith("piston"):
        stage.solid((-20, -5000, 20, 10000), velocity=(speed, 0))
    match kind:
        case "press":
            stage.solid((-5000, -100, 10000, 20), velocity=(sideways, speed))
        case "lift":
            stage.solid(FLOOR, velocity=(sideways, -speed))
        case "piston+floor":
            stage.solid(FLOOR, surface_speed=sideways)
        case "piston+lift":
            stage.solid(FLOOR, velocity=(sideways, dice.choice([-5, -1, 1, 5])))
        case "belt":
            stage.solid(FLOOR, surface_speed=speed)
            stage.solid((80, -5000, 20, 5000))


def add_pile(stage, dice):
    pitch = dice.choice([16, 16, 17, 19])
    cells = dice.sample(list(product(range(3), range(4))), dice.randint(2, 9))
    return [
        stage.actor(
            (column * pitch, -16 - row * pitch, 16, 16), gravity=dice.choice([1, 1, 1, 0.5, 0])
        )
        for column, row in cells
    ]


def distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


@for_seeds
@example(139)  # a weak carry uses up the shoves that a push then needs
@example(189)  # a rider shoves a crate that shoves its mount, which carries it further
@example(1177)  # a lift carries one crate against another that a piston pushes
@example(5065)  # likewise, and the piston is no faster than the carry of the crate that it pushes
def test_pile_that_can_give_way_is_neither_crushed_nor_flung(seed):
    dice = random.Random(seed)
    stage = Stage(dice.choice(VIEWS))
    stage.rules.block("actor", by="actor")
    speed = dice.choice([1, 2, 3, 7, 12, 40])
    add_machine(stage, dice, speed)
    pile = add_pile(stage, dice)
    paces = [dice.choice([0, 0, 0, -2, 2, -5]) for _ in pile]
    for number in range(14):
        for crate, pace in zip(pile, paces, strict=True):
            crate.vx = pace
        before = [crate.place for crate in pile]
        stage.step()
        after = [crate.place for crate in pile]
        assert not any(crate.crushed for crate in pile), f"step {number}"
        assert max(map(distance, before, after)) <= 6 * speed + 60, f"step {number}"
        assert min(distance(a, b) for a, b in combinations(after, 2)) > 16 - 1e-4, f"step {number}"


def test_a_long_queue_on_a_belt_is_not_crushed_against_a_wall():
    world = World()
    world.rules.block("crate", by="ground")
    world.rules.block("crate", by="crate")
    world.add((-20, -500, 20, 520), "ground")
    world.add((0, 0, 9000, 10), "ground").surface_speed = -120
    crates = [world.add((16 * i, -16, 16, 16), "crate", gravity=900) for i in range(400)]
    for _ in range(3):
        assert world.step().crushed == []
    assert [crate.left for crate in crates] == list(range(0, 6400, 16))
