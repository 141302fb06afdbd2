"""Bodies that fly straight are planned for several steps ahead, and that must change nothing."""

import numpy as np
import pytest
from support.games import PHASES, describe
from support.random_shapes import KINDS, Dice, seeded

import abut


def bullets_in_mid_flight():
    world = abut.World(dt=1)
    world.rules.detect("bullet", "target")
    target = world.add((100, 0, 10, 50), "target")
    bullets = [world.add((0, 10 * i, 2, 2), "bullet", velocity=(1, 0)) for i in range(3)]
    for _ in range(90):
        world.step()
    return world, target, bullets


def begins_within(world, steps, dt=None):
    return [
        (step, contact.other.id, contact.time)
        for step in range(steps)
        for contact in world.step(dt).begin
    ]


def test_each_bullet_keeps_to_its_own_new_course():
    world, _, (faster, turned, steady) = bullets_in_mid_flight()
    faster.vx, turned.vx = 16, -1
    assert begins_within(world, 10) == [(0, faster.id, 0.5), (7, steady.id, 1)]
    assert [faster.x, turned.x, steady.x] == [250, 80, 100]


def test_bullets_meet_a_target_that_is_put_in_their_way():
    world, target, bullets = bullets_in_mid_flight()
    target.x = 93.5
    assert begins_within(world, 10) == [(1, bullet.id, 0.5) for bullet in bullets]


def test_a_long_step_takes_bullets_beyond_what_was_planned():
    world, _, bullets = bullets_in_mid_flight()
    assert begins_within(world, 1, dt=64) == [(0, bullet.id, 0.125) for bullet in bullets]


def test_queries_see_a_bullet_where_it_is_and_not_where_it_will_be():
    world, target, (bullet, *_) = bullets_in_mid_flight()
    target.remove()
    for x in range(91, 160):
        if x % 23 == 0:
            bullet.move(0, 0)
        world.step()
        assert world.query((x, 0, 1, 1)) == [bullet]
        assert world.query((x + 2, 0, 1, 1)) == []


def test_a_pair_stays_once_when_a_wall_wakes_one_of_it():
    world = abut.World(dt=1)
    world.rules.block("coin", by="wall")
    world.rules.detect("coin", "cloud")
    world.add((0, 0, 8, 8), "coin")
    world.add((-500, 0, 1000, 8), "cloud", velocity=(1, 0))
    world.add((100, 0, 8, 8), "wall", velocity=(-1, 0))
    world.step()
    for _ in range(100):
        assert world.step().stay.ids.tolist().count([0, 1]) == 1


@pytest.mark.skipif(not abut.COMPILED, reason="200,000 moves")
def test_bodies_that_stood_still_are_found_once_they_fly():
    world = abut.World()
    world.rules.detect("box", "box")
    rng = np.random.default_rng(1)
    rects = np.hstack([rng.uniform(0, 2000, (1030, 2)), np.full((1030, 2), 8)])
    woken = world.bulk.add(rects[:30], "box")[:10]
    steered = world.bulk.add(rects[30:], "box")
    for step in range(200):
        world.bulk.set(steered, "vx", 30 + step % 2)
        world.step()
    world.bulk.set(woken, "velocity", (40, 10))
    world.step()
    for body in map(world.__getitem__, woken):
        assert body in world.query_point(*body.center)


def test_the_shortest_step_there_is():
    world, _, (bullet, *_) = bullets_in_mid_flight()
    assert begins_within(world, 40, dt=5e-324) == []
    assert bullet.x == 90


@pytest.mark.skipif(not abut.COMPILED, reason="millions of pairs")
def test_a_stream_too_dense_to_plan_for_still_flies():
    world = abut.World(dt=1)
    world.rules.detect("drop", "drop")
    ids = world.bulk.add([(i / 128, 0, 1, 1) for i in range(5000)], "drop", (7, 0))
    touching = len(world.step().begin)
    for _ in range(3):
        world.bulk.set(ids[::9], "gravity", 0)  # keeps these few active
        assert len(world.step().stay) == touching
    assert world.bulk.get(ids, "x").tolist() == [28 + i / 128 for i in range(5000)]


def add_flyer(world, dice):
    group = dice.choice(["shot", "shot", "shot", "wall", "ball"])
    shape = dice.shape(dice.choice(KINDS if group != "ball" else KINDS[:2]), reach=30)
    velocity = dice.motion(dice.choice([0, 1, 1, 3, 10]))
    parent = dice.choice(world.bodies()) if len(world) and dice.random() < 0.05 else None
    world.add(shape, group, velocity=velocity, parent=parent)


def meddle(world, dice):
    body = dice.choice(world.bodies())
    match dice.randrange(7):
        case 0:
            body.remove()
        case 1:
            body.velocity = dice.choice([body.velocity, dice.motion(3)])
        case 2:
            body.center = dice.pair(30)
        case 3:
            body.move(*dice.choice([(0, 0), dice.motion(5)]))
        case 4:
            body.enabled = not body.enabled
        case 5:
            world.bulk.remove(world.bulk.add([(0, 0, 1, 1)] * 60, "shot"))
    add_flyer(world, dice)


def history(seed, forgetful):
    dice = Dice(seed, on_grid=seed % 2)
    world = abut.World(dt=1, y_up=seed % 3 == 0)
    world.rules.block("ball", by="wall")
    for group in "shot", "wall", "ball":
        world.rules.detect("shot", group)
    for _ in range(30):
        add_flyer(world, dice)
    for _ in range(50):
        if dice.random() < 0.3:
            meddle(world, dice)
        if forgetful:
            world.restore(world.snapshot())
        events = world.step(dice.choice([0.25, 1, 1, 3]) if seed % 5 == 0 else None)
        yield [[describe(contact) for contact in getattr(events, phase)] for phase in PHASES]
        yield [body.id for body in world.query(dice.shape())], world.digest()


@seeded(0.3)
def test_planning_ahead_changes_no_result(seed):
    """A restore wakes every body, so a world restored before each step plans for none."""
    assert list(history(seed, forgetful=False)) == list(history(seed, forgetful=True))
