"""Lifts, conveyors, pistons and presses."""

import pytest
from support.stage import Grid

from abut import Capsule, Circle, Polygon

SHAPES = pytest.mark.parametrize(
    "shape", [(0, 0, 16, 16), Circle(8, 8, 8), Capsule((7, 7), (9, 9), 7)], ids=repr
)
DECKS = pytest.mark.parametrize(
    "deck",
    [
        (-32, 16, 96, 8),
        Polygon([(-32, 16), (64, 16), (16, 30)]),
        Grid(["######"], origin=(-32, 16)),
    ],
    ids=["box", "polygon", "tiles"],
)


@SHAPES
@DECKS
@pytest.mark.parametrize("velocity", [(3, 0), (-2, -5), (0, 40), (900, 700)], ids=repr)
def test_rider_goes_wherever_its_lift_goes(stage, shape, deck, velocity):
    lift = stage.solid(deck, velocity=velocity)
    rider = stage.actor(shape, gravity=1)
    stage.step()
    for n in range(2, 6):
        assert stage.phases() == ["stay"]
        assert rider.place == (n * velocity[0], n * velocity[1])
        assert (rider.floor, rider.velocity, rider.hits) == (lift, (0, 0), [])


@SHAPES
def test_walking_adds_to_the_carry(stage, shape):
    stage.solid((-32, 16, 96, 8), velocity=(3, 2))
    rider = stage.actor(shape, gravity=1, vx=-1)
    stage.step(5)
    assert (rider.place, rider.velocity) == ((10, 10), (-1, 0))


@SHAPES
def test_rider_keeps_its_spot_on_a_moving_slope(stage, shape):
    slope = stage.solid(Polygon([(-40, 50), (40, 10), (40, 50)]))
    rider = stage.actor(shape, gravity=1)
    stage.step(10)
    x, y = rider.place
    slope.velocity = (3, -2)
    assert all(rider.on_floor for _ in stage.steps(10))
    assert rider.place == pytest.approx((x + 30, y - 20))


def test_lander_is_carried_for_the_rest_of_the_step(stage):
    stage.solid((-32, 21, 96, 8), velocity=(8, 0))
    rider = stage.actor((0, 0, 16, 16), gravity=1, vy=19)
    stage.step()
    assert rider.place == (6, 5)


def test_jump_leaves_a_lift(stage):
    stage.solid((-32, 16, 96, 8), velocity=(0, 2))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(2)
    rider.vy = -6
    stage.step()
    assert (rider.y, rider.on_floor) == (-1, False)


def test_teleported_lift_carries_nobody(stage):
    lift = stage.solid((-32, 16, 96, 8))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step()
    lift.x = -20
    stage.step()
    assert rider.place == (0, 0)


@SHAPES
def test_sinking_lift_leaves_its_rider_on_the_ground(stage, shape):
    ground = stage.solid((-100, 26, 200, 8))
    stage.solid((-8, 16, 32, 8), velocity=(0, 4))
    rider = stage.actor(shape, gravity=1)
    assert all(rider.on_floor and not rider.crushed for _ in stage.steps(8))
    assert rider.rests_on(ground)


@SHAPES
def test_lift_that_rises_out_of_the_ground_takes_a_body_along(stage, shape):
    stage.solid((-100, 16, 200, 8))
    lift = stage.solid((-8, 26, 32, 8), velocity=(0, -4))
    rider = stage.actor(shape, gravity=1)
    assert all(rider.on_floor and not rider.crushed for _ in stage.steps(8))
    assert rider.rests_on(lift)


def test_rider_scraped_off_by_a_wall_falls(stage):
    stage.solid((0, 16, 32, 8), velocity=(4, 0))
    stage.solid((24, -50, 8, 66))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    assert not any(rider.crushed for _ in stage.steps(10))
    assert rider.x == 8 and rider.y > 0


def test_rider_is_carried_onto_a_ramp(stage):
    stage.solid((-100, 16, 300, 8), surface_speed=4)
    stage.solid(Polygon([(24, 16), (56, 0), (56, 16)]))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    assert all(rider.on_floor and not rider.crushed for _ in stage.steps(10))
    rect = rider.rect
    assert all(rider.rect == rect for _ in stage.steps(5))
    assert rider.right >= 24


@pytest.mark.parametrize("velocity", [(3, -2), (-3, 9)], ids=repr)
def test_riders_on_riders_all_keep_up(stage, velocity):
    stage.rules.block("hat", by="actor")
    stage.rules.block("bird", by="hat")
    lift = stage.solid((-32, 16, 96, 8), velocity=velocity)
    rider = stage.actor((0, 0, 16, 16), gravity=1, vx=1)
    hat = stage.add((0, -8, 16, 8), "hat", gravity=1)
    bird = stage.add((4, -12, 4, 4), "bird", gravity=1)
    for n in stage.steps(10):
        assert rider.rests_on(lift) and hat.rests_on(rider) and bird.rests_on(hat)
        assert (rider.x, hat.x, bird.x - 4) == (n * (velocity[0] + 1),) * 3


def test_rider_follows_its_mount_over_a_hill(stage):
    stage.rules.block("hat", by="actor")
    stage.solid(Grid(["  /\\   ", "#######"]))
    mount = stage.actor((0, 0, 16, 16), gravity=1, vx=11)
    hat = stage.add((4, -8, 8, 8), "hat", gravity=1)
    for n in stage.steps(8):
        assert hat.rests_on(mount) and hat.x == 4 + 11 * n


# Conveyors


@SHAPES
@DECKS
def test_conveyor_carries_without_moving(stage, shape, deck):
    belt = stage.solid(deck, surface_speed=3)
    rider = stage.actor(shape, gravity=1)
    stage.step(5)
    assert (rider.place, rider.velocity, belt.x) == ((15, 0), (0, 0), -32)


def test_conveyor_starts_under_a_resting_body(stage):
    belt = stage.solid((-32, 16, 96, 8))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(10)
    belt.surface_speed = -2
    stage.step(3)
    assert rider.x == -6


def test_walking_against_a_conveyor_stands_still(stage):
    stage.solid((-32, 16, 96, 8), surface_speed=3)
    rider = stage.actor((0, 0, 16, 16), gravity=1, vx=-3)
    stage.step(5)
    assert (rider.x, rider.vx) == (0, -3)


def test_moving_conveyor_adds_both_speeds(stage):
    stage.solid((-32, 16, 96, 8), surface_speed=3, velocity=(2, -1))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(5)
    assert rider.place == (25, -5)


def test_belt_of_many_pieces_carries_at_one_speed(stage):
    for i in range(8):
        stage.solid((10 * i, 16, 10, 8), surface_speed=3)
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    for n in stage.steps(15):
        assert rider.place == (3 * n, 0)


def test_conveyor_does_not_drag_what_touches_its_side_or_underside(stage):
    stage.solid((0, 0, 32, 16), surface_speed=3)
    beside, below = stage.actor((32, 0, 8, 8)), stage.actor((8, 16, 8, 8), vy=-1)
    stage.step(3)
    assert (beside.place, below.place) == ((32, 0), (8, 16))


def test_conveyor_holds_a_rider_against_a_wall_unharmed(stage):
    stage.solid((-32, 16, 96, 8), surface_speed=3)
    wall = stage.solid((24, -50, 8, 66))
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(10)
    assert rider.abuts(wall) and not rider.crushed


def test_conveyors_that_face_each_other_hold_a_body_at_their_joint(stage):
    stage.solid((-32, 16, 64, 8), surface_speed=3)
    stage.solid((32, 16, 64, 8), surface_speed=-3)
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(20)
    assert all(abs(rider.x - 24) <= 3 for _ in stage.steps(6))


# Pushing


@SHAPES
@pytest.mark.parametrize("speed", [3, 1e4])
@pytest.mark.parametrize("wall", [(-5, -20, 0.5, 36), Polygon([(-5, -20), (-5, 16)])], ids=repr)
def test_thin_wall_pushes_at_any_speed(stage, shape, wall, speed):
    stage.solid((-50, 16, 1e5, 8))
    piston = stage.solid(wall, velocity=(speed, 0))
    actor = stage.actor(shape, gravity=1)
    stage.step(2)
    for _ in stage.steps(3):
        assert piston.abuts(actor)
        assert (actor.y, actor.velocity, actor.on_wall, actor.crushed) == (0, (0, 0), -1, False)


def test_pushed_body_stops_when_the_piston_does(stage):
    piston = stage.solid((-8, 0, 8, 16), velocity=(5, 0))
    actor = stage.actor((0, 0, 16, 16))
    stage.step(2)
    piston.vx = -5
    stage.step(2)
    assert actor.place == (10, 0)


def test_piston_pushes_a_body_that_runs_at_it(stage):
    piston = stage.solid((-20, 0, 8, 16), velocity=(5, 0))
    actor = stage.actor((0, 0, 16, 16))
    stage.run(actor, -50, 4)
    assert piston.abuts(actor) and actor.x == 8


def test_runner_keeps_up_with_a_wall_that_draws_back(stage):
    stage.solid((-50, 16, 300, 8))
    wall = stage.solid((16, -20, 8, 36), velocity=(2, 0))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    assert all(actor.abuts(wall) for _ in stage.walk(actor, 5, 6))


def test_wall_that_slides_past_drags_nothing(stage):
    stage.solid((16, -50, 8, 100), velocity=(0, 3))
    actor = stage.actor((0, 0, 16, 16))
    stage.run(actor, 2, 5)
    assert actor.place == (0, 0)


@SHAPES
def test_piston_pushes_a_body_up_a_ramp(stage, shape):
    stage.solid((-50, 16, 300, 8))
    stage.solid(Polygon([(24, 16), (124, -34), (124, 16)]))
    piston = stage.solid((-8, -60, 8, 76), velocity=(5, 0))
    actor = stage.actor(shape, gravity=1)
    for _ in stage.steps(12):
        assert piston.abuts(actor) and actor.on_floor and not actor.crushed
    assert actor.y < -15


def test_push_is_swept_through_zones(stage):
    stage.solid((-8, 0, 8, 16), velocity=(100, 0))
    stage.actor((0, 0, 16, 16))
    zone = stage.zone((66, 0, 1, 16))
    times = [c.time for c in stage.step().begin if zone.body in (c.body, c.other)]
    assert times == [pytest.approx(0.5)]


# Crushing


def vice(stage, shape, speed):
    stage.solid((26, -20, 0.5, 60))
    return stage.solid((-8, -20, 8, 60), velocity=(speed, 0)), stage.actor(shape)


@SHAPES
@pytest.mark.parametrize("speed", [11, 1000])
def test_piston_crushes_a_body_against_a_wall(stage, shape, speed):
    _, actor = vice(stage, shape, speed)
    assert stage.step().crushed == [actor.body]
    assert (actor.place, actor.crushed) == ((10, 0), True)


@SHAPES
def test_exact_fit_is_not_crushed(stage, shape):
    piston, actor = vice(stage, shape, 5)
    stage.step(2)
    piston.vx = 0
    stage.step(2)
    assert (actor.place, actor.crushed) == ((10, 0), False)


@SHAPES
def test_crushed_body_is_reported_once_and_stays_until_let_go(stage, shape):
    piston, actor = vice(stage, shape, 4)
    assert [len(stage.step().crushed) for _ in range(4)] == [0, 0, 1, 0]
    piston.vx = 0
    for _ in range(3):
        actor.velocity = (-3, -3)
        assert stage.step().crushed == []
        assert (actor.place, actor.velocity, actor.crushed) == ((10, 0), (0, 0), True)
    piston.vx = -4
    stage.step(2)
    assert (actor.place, actor.crushed) == ((10, 0), False)
    piston.vx = 4
    assert stage.step().crushed == [actor.body]


def test_teleport_frees_a_crushed_body(stage):
    _, actor = vice(stage, (0, 0, 16, 16), 11)
    stage.step()
    actor.place = (100, 100)
    stage.step()
    assert (actor.place, actor.crushed) == ((100, 100), False)


@SHAPES
def test_lift_crushes_its_rider_against_a_ceiling(stage, shape):
    stage.solid((-50, -18, 100, 8))
    stage.solid((-8, 16, 32, 80), velocity=(0, -4))
    rider = stage.actor(shape, gravity=1)
    assert [rider.crushed for _ in stage.steps(5)] == [False, False, True, True, True]
    assert rider.place == (0, -10)


def test_two_pistons_crush_where_they_meet(stage):
    stage.solid((-28, 0, 20, 16), velocity=(10, 0))
    stage.solid((28, 0, 20, 16), velocity=(-10, 0))
    actor = stage.actor((0, 0, 16, 16))
    stage.step(2)
    assert (actor.place, actor.crushed) == ((2, 0), True)


def test_press_that_only_meets_an_edge_passes(stage):
    stage.solid((-50, 16, 100, 8))
    stage.solid((16, -30, 16, 16), velocity=(0, 5))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    assert all(actor.place == (0, 0) and not actor.crushed for _ in stage.steps(12))


def test_rising_lift_lands_a_body_at_the_height_of_its_lip(stage):
    stage.solid((-50, 16, 66, 8))
    lift = stage.solid((16, 24, 64, 8), velocity=(0, -4))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.run(actor, 4, 4)
    assert actor.rests_on(lift) and actor.x == 16
