import math
import subprocess
import sys

import pytest

from abut import Box, World


@pytest.mark.parametrize("y_up", [False, True])
def test_a_hero_falls_through_a_coin_and_lands_exactly(y_up):
    def box(x, y, w, h):
        return Box(x, -y - h if y_up else y, w, h)

    world = World(y_up=y_up)
    world.rules.block("player", by="ground")
    ground = world.add(box(0, 440, 640, 40), "ground")
    coin = world.add(box(102, 300, 8, 8), "coin")
    hero = world.add(box(100, 0, 12, 24), "player", gravity=900)
    world.on_begin("player", "coin")(lambda contact: contact.other.remove())
    for _ in range(70):
        world.step()
    assert hero.bottom == ground.top == (-440 if y_up else 440)
    assert hero.floor is ground
    assert not coin.alive


def test_bodies_are_looked_up_in_id_order():
    world = World()
    a, b, c = [world.add((-x, 0, 1, 1), group) for x, group in enumerate("xyx")]
    assert world.bodies() == list(world) == [a, b, c]
    assert world.bodies("x") == [a, c]
    assert world.bodies("unheard of") == []
    assert world[b.id] is b
    assert len(world) == 3


def test_ids_rise_and_are_never_used_again():
    world = World()
    ids = []
    for _ in range(200):
        ids.append(world.add((0, 0, 1, 1), "a").id)
        world.clear()
        world.step()
    assert ids == sorted(set(ids))


@pytest.mark.parametrize("unknown", [0, 1, -1, 2**70])
def test_an_unknown_or_removed_id_is_a_key_error(unknown):
    world = World()
    world.add((0, 0, 1, 1), "a").remove()
    with pytest.raises(KeyError, match=str(unknown)):
        world[unknown]


def test_clear_keeps_rules_and_listeners():
    world, heard = World(), []
    world.on_begin("a", "a")(lambda contact: heard.append("begin"))
    world.on_end("a", "a")(lambda contact: heard.append("end"))
    for _ in range(2):
        world.add((0, 0, 1, 1), "a")
        world.add((0, 0, 1, 1), "a")
        world.step()
        world.clear()
    assert (len(world), heard) == (0, ["begin", "end", "begin"])


def test_a_step_covers_the_worlds_dt_unless_it_is_given_one():
    world = World(dt=0.25)
    body = world.add((0, 0, 1, 1), "a", velocity=(8, 0))
    world.step()
    world.step(2)
    assert (body.x, world.dt) == (18, 0.25)


@pytest.mark.parametrize(("y_up", "down"), [(False, 1), (True, -1)])
def test_gravity_is_added_and_capped_before_the_move(y_up, down):
    world = World(dt=1, y_up=y_up)
    body = world.add((0, 0, 1, 1), "a", gravity=10, max_fall=15)
    world.step()
    assert (body.y, body.vy) == (10 * down, 10 * down)
    world.step()
    assert (body.y, body.vy) == (25 * down, 15 * down)


def test_advance_keeps_the_remainder_and_draws_by_it():
    world = World(dt=0.125)
    body = world.add((0, 0, 2, 2), "a", velocity=(64, 0))
    assert [world.advance(elapsed) for elapsed in (0.0625, 0.0625, 0.28125)] == [0, 1, 2]
    assert body.x == 24
    assert body.draw_rect == (18, 0, 2, 2)
    assert body.draw_center == (19, 1)
    body.x = 100
    assert body.draw_rect == body.rect


def test_advance_by_dt_always_makes_one_step():
    world = World()
    assert {world.advance(1 / 60) for _ in range(500)} == {1}


def test_advance_does_not_catch_up_on_a_long_stall():
    world = World()
    assert world.advance(3600) == 15
    assert world.advance(0) == 0


def test_on_step_runs_before_each_steps_movement():
    world, seen = World(dt=0.125), []
    body = world.add((0, 0, 1, 1), "a")

    @world.on_step
    def steer(dt):
        seen.append((dt, body.x))
        body.vx = 8

    world.advance(0.25)
    assert seen == [(0.125, 0), (0.125, 1)]


def test_a_bullet_never_meets_its_shooter():
    world = World()
    world.rules.block("bullet", by="tank")
    shooter = world.add((0, 0, 10, 10), "tank")
    target = world.add((50, 0, 10, 10), "tank")
    bullet = world.add((4, 4, 2, 2), "bullet", velocity=(100, 0), ignore=shooter)
    assert [contact.body for contact in world.step(1).begin] == [target]
    assert bullet.right == 50


def test_importing_and_stepping_do_not_load_numpy():
    game = "import abut, sys; abut.World().step().begin[:]; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-W", "ignore", "-c", game], check=True)


@pytest.mark.parametrize("dt", [0, -1, math.nan, math.inf])
def test_dt_must_be_above_zero(dt):
    with pytest.raises(ValueError, match="dt"):
        World(dt=dt)
    with pytest.raises(ValueError, match="dt"):
        World().step(dt)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("shape", "box", TypeError),
        ("shape", (1, 2, 3), ValueError),
        ("group", None, TypeError),
        ("velocity", 5, TypeError),
        ("velocity", (1, math.inf), ValueError),
        ("gravity", math.nan, ValueError),
        ("max_fall", -1, ValueError),
        ("one_way", "yes", TypeError),
        ("parent", 0, TypeError),
        ("parent", World().add((0, 0, 1, 1), "a"), ValueError),
        ("ignore", World().add((0, 0, 1, 1), "a"), ValueError),
    ],
)
def test_a_refused_add_names_the_argument_and_uses_no_id(name, value, error):
    world = World()
    with pytest.raises(error, match=name):
        world.add(**{"shape": (0, 0, 1, 1), "group": "a", name: value})
    assert world.digest() == World().digest()


def test_a_new_body_is_not_lost_when_many_come_and_go_before_the_next_step():
    world = World()
    world.rules.detect("hero", "coin")
    hero = world.add((0, 0, 1, 1), "hero")
    for _ in range(200):
        world.add((9, 9, 1, 1), "spark").remove()
    assert world.query_point(0, 0) == [hero]
    world.add((0, 0, 1, 1), "coin")
    assert len(world.step().begin) == 1
