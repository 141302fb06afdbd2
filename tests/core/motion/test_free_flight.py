"""Bodies that could block each other fly alone, until something comes their way."""

import random
from itertools import combinations, pairwise

import pytest
from support.terrain import for_seeds

import abut
from abut import Box, Circle, World


@pytest.mark.parametrize("count", [3, 30])
def test_a_push_runs_down_a_row_with_gaps_in_one_step(count):
    world = World(1)
    world.rules.push("box", "box")
    pusher = world.add((0, 0, 8, 8), "box", velocity=(100, 0), mass=1e9)
    row = [world.add((9 * i, 0, 8, 8), "box") for i in range(1, count)]
    world.step()
    assert pusher.x == pytest.approx(100, abs=1e-3)
    assert [b.left - a.right for a, b in pairwise([pusher, *row])] == [0] * len(row)


@pytest.mark.parametrize("count", [3, 30])
def test_an_impact_runs_down_a_row_with_gaps_in_one_step(count):
    world = World(1)
    world.rules.collide("ball", "ball", bounce=1)
    row = [world.add(Circle(11 * i, 0, 5), "ball") for i in range(count)]
    row[0].vx = 64
    begins = world.step().begin
    assert [ball.vx for ball in row] == [0] * (count - 1) + [64]
    assert [contact.time for contact in begins] == [i / 64 for i in range(1, count)]
    assert row[-1].center == (10 * (count - 1) + 64, 0)


def test_a_ball_that_is_knocked_aside_meets_one_that_was_passing_by():
    world = World(1)
    world.rules.collide("ball", "ball", bounce=1)
    world.add(Circle(-20, 0, 5), "ball", velocity=(80, 0))
    struck = world.add(Circle(0, 0, 5), "ball")
    passer = world.add(Circle(40, -20, 5), "ball", velocity=(0, 40))
    world.step()
    assert (struck.center, struck.velocity) == ((30, 0), (0, 0))
    assert (passer.center, passer.velocity) == ((80, 20), (80, 40))


def table(seed):
    """Quick balls and boxes among tiles and pegs, with coins and bullets that only detect them."""
    rng, world = random.Random(seed), World()
    world.rules.collide("ball", "ball", rng.choice([0, 0.5, 1]))
    world.rules.block("ball", by="wall", bounce=1)
    world.rules.detect("ball", "coin")
    world.add(abut.Tiles(["#" * 12, *["#" + " " * 10 + "#"] * 10, "#" * 12], 16), "wall")
    world.add(Circle(88, 88, 2), "wall")
    places = [(32 + 16 * (i % 9), 32 + 16 * (i // 9)) for i in rng.sample(range(81), 28)]
    for i, (x, y) in enumerate(places):
        shape = Circle(x, y, rng.uniform(2, 6)) if i % 6 else Box.centered(x, y, 7, 7)
        speed = rng.choice([0, 100, 600])
        velocity = rng.uniform(-speed, speed), rng.uniform(-speed, speed)
        world.add(shape, "coin" if i < 8 else "ball", velocity=velocity, mass=rng.choice([1, 4]))
    return world


def told(events):
    phases = events.begin, events.stay, events.end
    return [[(each.body.id, each.other.id, each.time) for each in phase] for phase in phases]


@for_seeds
def test_the_pairs_found_for_islands_are_all_that_contacts_need(seed):
    world, twin = table(seed), table(seed)
    twin._disable_fast_paths()
    for _ in range(20):
        assert told(world.step()) == told(twin.step())
        assert world.digest() == twin.digest()


@for_seeds
def test_no_ball_ends_in_another_and_each_hit_is_a_contact(seed):
    world = table(seed)
    balls = [ball for ball in world.bodies("ball") if isinstance(ball.shape, Circle)]
    for _ in range(20):
        parted = [{each.body, each.other} for each in world.step().end]
        for a, b in combinations(balls, 2):
            assert abs(complex(*a.center) - complex(*b.center)) > a.radius + b.radius - 1e-5
        for ball in balls:
            for other in {hit.body for hit in ball.hits} - {each.other for each in ball.contacts}:
                assert {ball, other} in parted  # an old contact, which then ended
