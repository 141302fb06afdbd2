"""Drag, a drift and a time scale act alike on a body, however it moves."""

import pytest
from support.random_shapes import Dice, seeded

import abut
from abut import Box, Circle


def test_drag_divides_the_velocity_before_each_move(stage):
    puck = stage.zone(Box(0, 0, 4, 4), velocity=(8, -16), drag=1)
    assert [(puck.place, puck.velocity) for _ in stage.steps(2)] == [
        ((4, -8), (4, -8)),
        ((6, -12), (2, -4)),
    ]


def test_drag_stops_a_body_in_the_same_step_in_any_unit(stage):
    puck = stage.actor(Circle(0, 0, 5), velocity=(64, 0), drag=1)
    assert next(step for step in stage.steps(99) if puck.body.velocity == (0, 0)) == 17
    assert puck.center == pytest.approx((64, 0), abs=1e-3)


def test_a_falling_body_with_drag_levels_off(stage):
    leaf = stage.actor(Box(0, 0, 4, 4), gravity=2, drag=1)
    stage.step(60)
    assert leaf.vy == 4


def test_a_sword_in_a_frozen_body_begins_once():
    world = abut.World()
    world.rules.detect("sword", "enemy")
    world.add(Box(0, 0, 10, 2), "sword")
    enemy = world.add(Box(9, 0, 8, 8), "enemy", velocity=(600, 0), gravity=900, drag=1)
    enemy.time_scale = 0
    assert [len(world.step().begin) for _ in range(5)] == [1, 0, 0, 0, 0]
    assert (enemy.rect, enemy.velocity, len(enemy.contacts)) == ((9, 0, 8, 8), (600, 0), 1)


@seeded(0.2)
def test_a_swarm_flies_as_the_formulas_say(seed):
    dice, world = Dice(seed), abut.World(y_up=seed % 2 == 0)
    if seed % 3:
        world.rules.block("fly", by="wall")
        world.add(abut.Tiles([" " * 40] * 40, 32, (-640, -640)), "wall")
    flies = [world.add(dice.shape(dice.choice(["box", "circle"])), "fly") for _ in range(12)]
    model = {fly: [complex(*fly.center), complex(*dice.pair(50))] for fly in flies}
    for fly in flies:
        fly.velocity = model[fly][1].real, model[fly][1].imag
    for _ in range(30):
        if dice.random() < 0.2:
            fly = dice.choice(flies)
            fly.drift, fly.drag = dice.motion(30), dice.choice([0, 2])
            fly.time_scale = dice.choice([0, 0.5, 1, 2])
        world.step()
        for fly, state in model.items():
            state[1] /= 1 + fly.drag * world.dt * fly.time_scale
            state[0] += (state[1] + complex(*fly.drift)) * world.dt * fly.time_scale
            assert [complex(*fly.center), complex(*fly.velocity)] == pytest.approx(state)


def test_they_are_bulk_fields():
    world = abut.World(y_up=True)
    ids = world.bulk.add([(0, 0, 1, 1)] * 2, "leaf")
    world.bulk.set(ids, "drift", [(60, 120), (0, -60)])
    world.bulk.set(ids, "time_scale", [1, 3])
    world.bulk.set(ids, "corner_slip", 4)
    world.step()
    assert world.bulk.get(ids, "rect")[:, :2].tolist() == [[1, 2], [0, -3]]
    assert (world[ids[0]].drift, world[ids[1]].corner_slip) == ((60, 120), 4)


@pytest.mark.parametrize(
    ("name", "value"), [("time_scale", -1), ("corner_slip", -1), ("drift", (1, float("nan")))]
)
def test_a_bad_value_is_refused(name, value):
    world = abut.World()
    body = world.add(Box(0, 0, 1, 1), "leaf")
    digest = world.digest()
    with pytest.raises(ValueError, match=name):
        setattr(body, name, value)
    assert world.digest() == digest


def test_an_idle_hero_is_blown_along_and_still_jumps_its_full_height():
    world = abut.World()
    world.rules.block("hero", by="ground")
    world.add(Box(-100, 20, 400, 10), "ground")
    body = world.add(Box(0, 0, 10, 20), "hero")
    hero = abut.Platformer(body, jump_height=50)
    body.drift = (30, 0)
    for _ in range(60):
        world.step()
    assert (body.x, hero.state, body.vx) == (30, "idle", 0)
    hero.input(jump=True)
    assert min(body.y for _ in range(60) if world.step()) == pytest.approx(-50)


def test_a_wall_uses_up_no_drift_and_gives_no_velocity(stage):
    wall = stage.solid(Box(10, -50, 5, 100))
    leaf = stage.actor(Box(0, 0, 4, 4), drift=(4, 1))
    stage.step(4)
    assert leaf.abuts(wall) and (leaf.y, leaf.velocity) == (4, (0, 0))
    wall.remove()
    stage.step()
    assert leaf.place == (10, 5)


def test_a_body_stays_against_a_wall_in_a_headwind(stage):
    wall = stage.solid(Box(10, -50, 5, 100))
    walker = stage.actor(Box(0, 0, 4, 4), drift=(-3, 0))
    assert [walker.abuts(wall) for _ in stage.walk(walker, 7, 5)] == [False] + [True] * 4


def test_an_updraft_lifts_a_body_once_and_it_then_rests(stage):
    floor = stage.solid(Box(-50, 4, 100, 5))
    crate = stage.actor(Box(0, 0, 4, 4), gravity=1, drift=(0, -3))
    assert [crate.y for _ in stage.steps(9)] == [-2, -3, -3, -2, 0, 0, 0, 0, 0]
    assert crate.rests_on(floor) and crate.on_floor and not crate.hits


def test_a_ball_in_a_wind_bounces_no_higher(stage):
    stage.solid(Box(-50, 10, 100, 5))
    stage.rules.block("actor", by="solid", bounce=1)
    ball = stage.actor(Circle(0, 0, 5), velocity=(0, 13), drift=(0, -3))
    stage.step()
    assert ball.center == (0, 0)


def test_a_frozen_body_hangs_in_the_air_but_is_still_pushed(stage):
    stage.solid(Box(-10, -9, 5, 20), velocity=(4, 0))
    hero = stage.actor(Box(0, 0, 4, 4), gravity=1, velocity=(2, -3), time_scale=0)
    stage.step(2)
    assert (hero.place, hero.velocity) == ((3, 0), (2, -3))


def test_a_belt_runs_in_its_own_time(stage):
    stage.solid(Box(-50, 4, 100, 5), surface_speed=4, time_scale=0.5)
    crate = stage.actor(Box(0, 0, 4, 4), gravity=1, time_scale=3)
    stage.step(2)
    assert crate.x == 4
