"""Bodies that block each other both ways."""

from itertools import pairwise, permutations

import pytest

from abut import Circle, Polygon

ORDERS = pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (0, 2, 1)], ids=repr)


@pytest.fixture
def stage(stage):
    stage.rules.block("actor", by="actor")
    return stage


def crates(stage, places, order=None, **settings):
    """Added in the given order, and returned in that of `places`."""
    order = order or range(len(places))
    made = {i: stage.actor((*places[i], 16, 16), **settings) for i in order}
    return [made[i] for i in sorted(made)]


def ground(stage, **settings):
    return stage.solid((-200, 16, 800, 8), **settings)


@ORDERS
def test_falling_crates_stack_exactly(stage, order):
    floor = ground(stage)
    stack = crates(stage, [(0, -5), (3, -30), (-2, -47)], order, gravity=1)
    stage.step(15)
    for _ in stage.steps(5):
        assert all(upper.rests_on(lower) for lower, upper in pairwise([floor, *stack]))
        assert [crate.floor for crate in stack] == [floor, *stack[:2]]
        assert [crate.velocity for crate in stack] == [(0, 0)] * 3


@ORDERS
def test_stack_falls_as_one_when_its_floor_goes(stage, order):
    floor = ground(stage)
    stack = crates(stage, [(0, 0), (0, -16), (0, -32)], order, gravity=1)
    stage.step(3)
    floor.remove()
    stage.step(4)
    assert [crate.y for crate in stack] == [10, -6, -22]


@ORDERS
@pytest.mark.parametrize("velocity", [(3, 0), (0, -7), (-2, 9), (40, -40), (1, -40)], ids=repr)
def test_stack_rides_a_lift(stage, order, velocity):
    ground(stage, velocity=velocity)
    stack = crates(stage, [(0, 0), (0, -16), (0, -32)], order, gravity=1)
    for n in stage.steps(4):
        x, y = n * velocity[0], n * velocity[1]
        assert [crate.place for crate in stack] == [(x, y), (x, y - 16), (x, y - 32)]
        assert all(crate.on_floor and not crate.crushed for crate in stack)


@ORDERS
def test_queue_keeps_pace(stage, order):
    ground(stage)
    queue = crates(stage, [(0, 0), (16, 0), (32, 0)], order, gravity=1, vx=5)
    stage.step(6)
    assert [(walker.x, walker.vx) for walker in queue] == [(30, 5), (46, 5), (62, 5)]


@ORDERS
def test_queue_closes_up_at_a_wall(stage, order):
    ground(stage)
    wall = stage.solid((100, -50, 8, 66))
    queue = crates(stage, [(0, 0), (20, 0), (45, 0)], order, gravity=1, vx=7)
    stage.step(10)
    assert all(back.abuts(front) for back, front in pairwise([*queue, wall]))
    assert not any(walker.crushed for walker in queue)


def test_long_queue_keeps_pace(stage):
    queue = crates(stage, [(16 * i, 0) for i in range(60)], vx=5)
    stage.step(2)
    assert [walker.x for walker in queue] == [16 * i + 10 for i in range(60)]


@pytest.mark.parametrize("speed", [3, 500])
def test_head_on_runners_stop_each_other(stage, speed):
    left, right = crates(stage, [(0, 0), (40, 0)])
    left.vx, right.vx = speed, -speed
    stage.step(8)
    assert left.abuts(right)
    assert (left.vx, right.vx) == (0, 0)


def test_balls_stop_each_other(stage):
    left = stage.actor(Circle(0, 0, 8), vx=500)
    right = stage.actor(Circle(100, 0, 8), vx=-500)
    stage.step(2)
    assert right.center[0] - left.center[0] == pytest.approx(16)


def test_walker_does_not_push_by_its_own_velocity(stage):
    ground(stage)
    hero, crate = crates(stage, [(0, 0), (30, 0)], gravity=1)
    stage.run(hero, 9, 5)
    assert (hero.x, crate.x, hero.on_wall) == (14, 30, 1)


def test_jumper_does_not_lift_what_stands_on_it(stage):
    ground(stage)
    hero, crate = crates(stage, [(0, 0), (0, -16)], gravity=1)
    stage.step()
    hero.vy = -8
    stage.step()
    assert (hero.y, crate.y, hero.crushed, crate.crushed) == (0, -16, False, False)


def test_walker_carries_what_stands_on_it(stage):
    ground(stage)
    hero, crate = crates(stage, [(0, 0), (4, -16)], gravity=1)
    stage.run(hero, 3, 5)
    assert (hero.place, crate.place) == ((15, 0), (19, -16))


@pytest.mark.parametrize("vx", [-3, 3])
def test_walker_carries_its_load_along_a_slope(stage, vx):
    stage.solid(Polygon([(-84, 66), (116, -34), (116, 66)]))
    hero, crate = crates(stage, [(0, 0), (0, -16)], gravity=1)
    for n in stage.walk(hero, vx, 5):
        assert (hero.x, crate.x) == (n * vx, n * vx)
        assert crate.rests_on(hero)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=repr)
@pytest.mark.parametrize("speed", [7, 300])
def test_piston_pushes_a_chain(stage, order, speed):
    stage.solid((-200, 16, 5000, 8))
    piston = stage.solid((-10, 0, 8, 16), velocity=(speed, 0))
    chain = crates(stage, [(0, 0), (18, 0), (35, 0)], order, gravity=1)
    for _ in stage.steps(4):
        assert all(back.right == front.left for back, front in pairwise([piston, *chain]))
        assert not any(crate.crushed for crate in chain)


def test_piston_pushes_a_long_chain_with_gaps(stage):
    piston = stage.solid((-8, 0, 8, 16), velocity=(50, 0))
    chain = crates(stage, [(17 * i, 0) for i in range(20)])
    stage.step(2)
    assert [crate.x for crate in chain] == [100 + 16 * i for i in range(20)]
    assert piston.abuts(chain[0]) and not any(crate.crushed for crate in chain)


@ORDERS
def test_only_a_chain_that_cannot_yield_is_crushed(stage, order):
    ground(stage)
    stage.solid((-40, 0, 40, 16), velocity=(4, 0))
    stage.solid((58, -50, 8, 66))
    chain = crates(stage, [(0, 0), (16, 0), (32, 0)], order, gravity=1)
    stage.step(2)
    assert not any(crate.crushed for crate in chain)
    stage.step()
    assert [crate.x for crate in chain] == [10, 26, 42]
    assert chain[0].crushed


@ORDERS
def test_lift_crushes_a_stack_only_at_the_ceiling(stage, order):
    ground(stage, velocity=(0, -4))
    stage.solid((-50, -50, 100, 8))
    stack = crates(stage, [(0, 0), (0, -16), (0, -32)], order, gravity=1)
    stage.step(2)
    assert not any(crate.crushed for crate in stack)
    stage.step()
    assert [crate.y for crate in stack] == [-10, -26, -42]
    assert stack[0].crushed


@ORDERS
def test_crates_jam_on_a_belt_unharmed(stage, order):
    ground(stage, surface_speed=5)
    wall = stage.solid((100, -50, 8, 66))
    jam = crates(stage, [(0, 0), (20, 0), (45, 0)], order, gravity=1)
    stage.step(12)
    for _ in stage.steps(4):
        assert all(back.abuts(front) for back, front in pairwise([*jam, wall]))
        assert not any(crate.crushed for crate in jam)
    wall.remove()
    stage.step(2)
    assert [crate.x for crate in jam] == [62, 78, 94]


def test_carried_crate_pushes_one_that_stands_past_the_belt(stage):
    stage.solid((-50, 16, 80, 8), surface_speed=4)
    stage.solid((30, 16, 100, 8))
    carried, standing = crates(stage, [(0, 0), (30, 0)], gravity=1)
    stage.step(5)
    assert (carried.x, standing.x) == (20, 36)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=repr)
@pytest.mark.parametrize("vx", [-1, -2, -5])
def test_walker_on_a_lift_does_not_hold_back_another_rider(stage, order, vx):
    ground(stage, velocity=(2, 0))
    rider, walker = crates(stage, [(0, 0), (16, 0)], order, gravity=1)
    for n in stage.walk(walker, vx, 4):
        assert (rider.x, walker.x) == (2 * n, 16 + 2 * n)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=repr)
@pytest.mark.parametrize("speed", [12, 40])
def test_press_pushes_falling_crates_ahead_of_it(stage, order, speed):
    stage.solid((0, -16, 16, 16), velocity=(0, speed))
    column = crates(stage, [(0, 1), (0, 19), (0, 38)], order, gravity=1)
    for n in stage.steps(3):
        assert [crate.y for crate in column] == [n * speed + y for y in (0, 16, 32)]
        assert not any(crate.crushed for crate in column)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=repr)
@pytest.mark.parametrize("carrier", [{"velocity": (1, 0)}, {"surface_speed": 1}], ids=repr)
def test_walker_that_is_carried_does_not_push_by_its_own_velocity(stage, order, carrier):
    ground(stage, **carrier)
    walker, rider = crates(stage, [(0, 0), (16, 0)], order, gravity=1)
    for n in stage.walk(walker, 4, 4):
        assert (walker.x, rider.x) == (n, 16 + n)


@ORDERS
@pytest.mark.parametrize("belt", [-3, 1])
@pytest.mark.parametrize("speed", [2, 40])
def test_piston_pushes_a_chain_along_a_belt(stage, order, belt, speed):
    ground(stage, surface_speed=belt)
    stage.solid((-8, 0, 8, 16), velocity=(speed, 0))
    chain = crates(stage, [(0, 0), (17, 0), (33, 0)], order, gravity=1)
    for n in stage.steps(3):
        assert [crate.x for crate in chain] == [n * speed + x for x in (0, 16, 32)]
        assert not any(crate.crushed for crate in chain)


def test_rounding_does_not_build_up_in_a_pile_that_is_pushed_downhill(stage):
    stage.solid(Polygon([(-200, 16), (128, 16), (228, 41), (900, 41), (900, 300), (-200, 300)]))
    stage.solid((-30, -300, 30, 600), velocity=(37 / 60, 0))
    pile = crates(stage, [(0, 0), (0, -16), (16, 0), (16, -16)], gravity=0.25)
    for n in stage.steps(300):
        assert min(crate.x for crate in pile) == pytest.approx(n * 37 / 60, abs=1e-8)
        assert not any(crate.crushed for crate in pile)


@ORDERS
def test_piston_pushes_a_row_uphill_from_corner_to_corner(stage, order):
    stage.solid(Polygon([(-50, 16), (64, 16), (164, -84), (164, 50), (-50, 50)]))
    stage.solid((-16, -200, 16, 216), velocity=(1, 0))
    row = crates(stage, [(0, 0), (16, 0), (32, 0)], order, gravity=0.25)
    stage.step(60)
    assert [crate.place for crate in row] == [(60, -12), (76, -28), (92, -44)]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=repr)
def test_jumper_that_its_load_holds_down_still_carries_it(stage, order):
    ground(stage)
    jumper, load = crates(stage, [(0, 0), (0, -16)], order, gravity=1)
    stage.step()
    jumper.velocity = (3, -8)
    stage.step()
    assert (jumper.place, load.place) == ((3, 0), (3, -16))


def test_ball_that_a_peer_lifts_leaves_the_corner_that_it_rolls_over(stage):
    stage.solid((-500, 0, 1000, 20), velocity=(-3, -7))
    ball = stage.actor(Circle(25, -42, 8), gravity=0.5)
    base, lifter, walker = crates(stage, [(0, -16), (17, -33), (0, -33)], gravity=1)
    for _ in range(3):
        ball.vx, lifter.vx, walker.vx = -5, -2, -5
        stage.step()
        assert not any(body.crushed for body in (ball, base, lifter, walker))


def push_crates(stage, hero):
    for hit in hero.hits:
        if hit.body.group == "actor" and hit.normal[0]:
            hit.body.move(-2 * hit.normal[0], 0)


def test_game_pushes_a_crate_by_the_pushers_hits(stage):
    ground(stage)
    wall = stage.solid((60, -50, 8, 66))
    hero, crate, load = crates(stage, [(0, 0), (20, 0), (24, -16)], gravity=1)
    places = []
    for _ in stage.walk(hero, 5, 20):
        push_crates(stage, hero)
        places.append(crate.x)
    assert places[:10] == list(range(22, 42, 2))
    assert hero.abuts(crate) and crate.abuts(wall) and load.rests_on(crate)
    assert not hero.crushed and not crate.crushed


def test_crates_spawned_overlapping_come_apart(stage):
    ground(stage)
    left, right = crates(stage, [(0, 0), (12, 0)], gravity=1)
    stage.step(2)
    assert left.abuts(right)
    assert not left.crushed and not right.crushed


def test_crates_spawned_on_one_spot_come_apart(stage):
    ground(stage)
    first, second = crates(stage, [(0, 0), (0, 0)], gravity=1)
    stage.step(2)
    assert max(abs(first.x - second.x), abs(first.y - second.y)) == 16


def test_load_stops_its_bearer_under_a_low_ceiling(stage):
    ground(stage)
    stage.solid(Polygon([(20, 16), (120, -34), (120, 16)]))
    stage.solid((-50, -34, 200, 8))
    hero, crate = crates(stage, [(0, 0), (0, -16)], gravity=1)
    for _ in stage.walk(hero, 3, 12):
        assert not hero.crushed and not crate.crushed
        assert crate.bottom <= hero.top
