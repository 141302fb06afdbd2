"""Bodies that travel along a path."""

import itertools
import math

import pytest
from support.random_shapes import Dice, seeded

import abut
from abut import Box, Circle


def along(points, way):
    for a, b in itertools.pairwise(points):
        length = math.dist(a, b)
        if way < length:
            return tuple(p + (q - p) * way / length for p, q in zip(a, b, strict=True))
        way -= length
    return points[-1]


@seeded(0.2)
def test_it_keeps_its_speed_along_any_path_and_through_any_snapshot(seed):
    dice, world = Dice(seed, on_grid=seed % 2), abut.World(y_up=seed % 3 == 0)
    plans = {}
    for body in dice.sample([world.add(dice.shape(), "lift", gravity=9) for _ in range(3)], 3):
        points = [dice.pair(30) for _ in range(dice.randint(2, 5))]
        speed, loop = dice.uniform(30, 900), dice.choice(["bounce", "cycle", "once"])
        body.follow([(0, 0), (1, 1)], 1)
        body.follow(points, speed, loop)
        body.gravity *= loop != "once"
        lap = points + points[::-1] if loop == "bounce" else points
        plans[body.id] = [body.center, *lap * (1 if loop == "once" else 500)], speed
    for step in range(1, 31):
        world.step()
        if dice.random() < 0.2:
            saved, world = world.snapshot(), abut.World()
            world.restore(saved)
        for body_id, (points, speed) in plans.items():
            assert world[body_id].center == pytest.approx(along(points, speed * step / 60))


def test_new_paths_of_any_length_leave_those_of_other_bodies_alone():
    world = abut.World(1)
    bodies = [world.add(Box.centered(0, 0, 2, 2), "lift") for _ in range(3)]
    goals = {}
    for number, (index, legs) in enumerate([(2, 2), (0, 5), (1, 3), (0, 1), (1, 3), (1, 7)]):
        goals[index] = legs, number
        bodies[index].follow([(leg, number) for leg in range(legs + 1)], 100, "once")
    world.step()
    assert {index: body.center for index, body in enumerate(bodies)} == goals


def test_a_stack_rides_through_a_thousand_corners_in_one_step():
    world = abut.World(1)
    world.rules.block("crate", by="lift")
    world.rules.block("crate", by="crate")
    lift = world.add(Box.centered(0, 4, 64, 8), "lift")
    stack = [world.add((0, y, 8, 8), "crate", gravity=1) for y in (-8, -16)]
    lift.follow([(0, 4), (2, 4)], 2001)
    world.step()
    assert [crate.center for crate in stack] == [pytest.approx((5, y)) for y in (-4, -12)]


def test_it_is_back_on_the_very_corner_after_many_laps():
    world = abut.World()
    lift = world.add(Circle(0, 0, 4), "lift")
    lift.follow([(0, 0), (30, 40), (30, 0)], 120, "cycle")
    for _ in range(60 * 50):
        world.step()
    assert (lift.center, lift.velocity) == ((0, 0), (72, 96))


def test_it_carries_and_is_swept_round_a_corner(stage):
    lift = stage.solid(Box(-5, -1, 10, 2))
    rider = stage.actor(Box(-1, -3, 2, 2), gravity=1)
    stage.zone(Box(19, -4, 2, 2))
    lift.follow([stage.view.point(20, 0), stage.view.point(20, 99)], 40 * stage.view.scale)
    assert len(stage.step().begin) == 2
    assert rider.rests_on(lift) and rider.place == (19, 17)


def test_a_blocked_body_waits_at_a_wall_and_then_goes_on():
    world = abut.World(dt=1)
    world.rules.block("guard", by="wall")
    door = world.add(Box(7, -9, 1, 20), "wall")
    guard = world.add(Circle(0, 0, 1), "guard", gravity=5)
    guard.follow([(10, 0), (10, 8)], 4, "once")
    assert [guard.center for _ in range(3) if world.step()] == [(4, 0), (6, 0), (6, 0)]
    door.remove()
    assert [guard.center for _ in range(3) if world.step()] == [(10, 0), (10, 4), (10, 8)]


def test_assigning_a_velocity_ends_it_and_freezing_does_not():
    world = abut.World(dt=1)
    lift = world.add(Circle(0, 0, 1), "lift")
    lift.follow([(0, 0), (3, 0)], 2)
    lift.time_scale = 0
    assert {lift.center for _ in range(40) if world.step()} == {(0, 0)}
    lift.time_scale = 1
    assert [lift.center[0] for _ in range(4) if world.step()] == [2, 2, 0, 2]
    lift.velocity = lift.velocity
    assert [lift.center[0] for _ in range(2) if world.step()] == [4, 6]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("points", ([(0, 0)], 1)),
        ("points", ([(0, 0), (math.nan, 0)], 1)),
        ("speed", ([(0, 0), (1, 0)], 0)),
        ("loop", ([(0, 0), (1, 0)], 1, "twice")),
    ],
)
def test_a_bad_path_is_refused(name, arguments):
    world = abut.World()
    lift = world.add(Circle(0, 0, 1), "lift")
    lift.follow([(0, 0), (5, 5)], 3)
    digest = world.digest()
    with pytest.raises(ValueError, match=name):
        lift.follow(*arguments)
    assert world.digest() == digest
