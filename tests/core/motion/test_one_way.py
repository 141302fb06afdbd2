"""Surfaces that block only feet that come from above."""

import pytest
from support.stage import Grid

from abut import Capsule, Circle, Polygon

SHAPES = pytest.mark.parametrize(
    "shape", [(0, 0, 16, 16), Circle(8, 8, 8), Capsule((7, 7), (9, 9), 7)], ids=repr
)
PLATFORMS = pytest.mark.parametrize(
    "platform",
    [(-32, 16, 96, 4), Polygon([(-32, 16), (64, 16)]), Grid(["######"], origin=(-32, 16))],
    ids=["box", "segment", "tiles"],
)


@SHAPES
@PLATFORMS
@pytest.mark.parametrize(("y", "lands"), [(-500, True), (0, True), (0.01, False)])
def test_feet_must_begin_at_or_above(stage, shape, platform, y, lands):
    stage.solid(platform, one_way=True)
    actor = stage.actor(shape, y=y, velocity=(0, 1000))
    stage.step()
    assert (actor.y, actor.on_floor) == ((0, True) if lands else (y + 1000, False))


@SHAPES
@PLATFORMS
def test_jump_from_below_lands_on_top(stage, shape, platform):
    stage.solid(platform, one_way=True)
    actor = stage.actor(shape, y=40, gravity=1, vy=-11)
    for _ in stage.steps(10):
        assert not (actor.on_floor or actor.on_ceiling or actor.on_wall or actor.hits)
    stage.step(10)
    assert (actor.place, actor.on_floor) == ((0, 0), True)


@SHAPES
def test_jump_that_falls_short_is_not_pulled_up(stage, shape):
    stage.solid((-32, 16, 96, 4), one_way=True)
    actor = stage.actor(shape, y=11, gravity=1, vy=-5)
    assert [actor.y for _ in stage.steps(8)] == [7, 4, 2, 1, 1, 2, 4, 7]
    assert not actor.crushed


@SHAPES
def test_platform_never_pushes_sideways_or_down(stage, shape):
    stage.solid((20, 4, 32, 8), one_way=True, velocity=(-10, 0))
    stage.solid((0, -20, 32, 8), one_way=True, velocity=(0, 10))
    actor = stage.actor(shape)
    assert all(actor.place == (0, 0) for _ in stage.steps(8))


@SHAPES
def test_fast_platform_scoops_up_a_body_that_rises_slower(stage, shape):
    lift = stage.solid((-8, 30, 32, 4), one_way=True, velocity=(0, -100))
    actor = stage.actor(shape, gravity=1, vy=-3)
    stage.step()
    assert actor.rests_on(lift)


def test_platform_that_falls_past_a_body_then_holds_it(stage):
    lift = stage.solid((-8, 0, 32, 4), one_way=True, velocity=(0, 4))
    actor = stage.actor((0, 0, 16, 16), gravity=0.2)
    stage.step(50)
    assert actor.rests_on(lift)


@SHAPES
def test_rising_platform_leaves_its_rider_under_a_ceiling(stage, shape):
    stage.solid((-50, -18, 100, 8))
    stage.solid((-8, 16, 32, 4), one_way=True, velocity=(0, -4))
    actor = stage.actor(shape, gravity=1)
    for _ in stage.steps(12):
        assert actor.y >= -10 and not actor.crushed
    assert actor.y > 0


@SHAPES
@PLATFORMS
def test_drop_through_falls_to_the_next_platform(stage, shape, platform):
    stage.solid(platform, one_way=True)
    lower = stage.solid((-32, 40, 96, 4), one_way=True)
    actor = stage.actor(shape, gravity=1)
    stage.step(3)
    actor.drop_through()
    stage.step()
    assert (actor.y, actor.on_floor) == (1, False)
    stage.step(12)
    assert actor.rests_on(lower)


def test_drop_through_passes_every_platform_stood_on(stage):
    stage.solid((-24, 16, 32, 4), one_way=True)
    stage.solid((8, 16, 32, 4), one_way=True)
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step()
    actor.drop_through()
    stage.step(3)
    assert actor.y == 6


def test_drop_through_stops_at_a_platform_just_below(stage):
    stage.solid((-24, 16, 64, 4), one_way=True)
    lower = stage.solid((-24, 16.5, 64, 4), one_way=True)
    actor = stage.actor((0, 0, 16, 16), gravity=5)
    stage.step()
    actor.drop_through()
    stage.step(3)
    assert actor.rests_on(lower)


def test_drop_through_skips_one_row_of_tiles(stage):
    stage.solid(Grid(["----", "----", "----"], origin=(-24, 16)))
    actor = stage.actor((0, 0, 16, 16), gravity=50)
    for row in (1, 2):
        stage.step(2)
        actor.drop_through()
        stage.step(2)
        assert (actor.y, actor.on_floor) == (16 * row, True)


def test_drop_through_is_not_saved_up_on_solid_floor(stage):
    stage.solid((-24, 16, 32, 4))
    stage.solid((8, 16, 64, 4), one_way=True)
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step()
    actor.drop_through()
    stage.step()
    assert all(actor.y == 0 for _ in stage.walk(actor, 5, 8))


def test_drop_through_in_the_air_does_nothing(stage):
    platform = stage.solid((-24, 17, 64, 4), one_way=True)
    actor = stage.actor((0, 0, 16, 16), gravity=5)
    actor.drop_through()
    stage.step(2)
    assert actor.rests_on(platform)


@SHAPES
@pytest.mark.parametrize("vy", [-3, 3])
def test_drop_through_a_moving_platform(stage, shape, vy):
    lift = stage.solid((-24, 16, 64, 4), one_way=True, velocity=(0, vy))
    actor = stage.actor(shape, gravity=1)
    stage.step(2)
    actor.drop_through()
    stage.step(12)
    assert actor.top > lift.bottom


STAIRS = pytest.mark.parametrize(
    "stairs",
    [Polygon([(32, 16), (96, -16)]), Polygon([(32, 16), (96, -16), (96, 16)])],
    ids=["segment", "triangle"],
)


@SHAPES
@STAIRS
def test_one_way_slope_is_climbed_from_its_foot(stage, shape, stairs):
    stage.solid((-50, 16, 300, 8))
    slope = stage.solid(stairs, one_way=True)
    actor = stage.actor(shape, gravity=1)
    assert all(actor.on_floor for _ in stage.walk(actor, 8, 8))
    assert (actor.x, actor.floor) == (64, slope)


@SHAPES
@STAIRS
def test_one_way_slope_is_passed_from_behind(stage, shape, stairs):
    stage.solid((-50, 16, 300, 8))
    stage.solid(stairs, one_way=True)
    actor = stage.actor(shape, x=120, gravity=1)
    for n in stage.walk(actor, -8, 15):
        assert (actor.place, actor.on_wall) == ((120 - 8 * n, 0), 0)


@SHAPES
@STAIRS
@pytest.mark.parametrize("vx", [-4, 0, 4])
def test_drop_through_a_slope(stage, shape, stairs, vx):
    floor = stage.solid((-100, 40, 400, 8))
    slope = stage.solid(stairs, one_way=True)
    actor = stage.actor(shape, place=(60, -30), gravity=1)
    stage.step(8)
    assert actor.floor is slope
    actor.drop_through()
    assert not any(actor.floor is slope for _ in stage.walk(actor, vx, 12))
    assert actor.rests_on(floor)


@SHAPES
def test_walker_passes_between_solid_and_one_way_tiles(stage, shape):
    stage.solid(Grid(["#--#--#"], origin=(0, 16)))
    actor = stage.actor(shape, gravity=1)
    for n in stage.walk(actor, 4, 24):
        assert (actor.place, actor.on_floor) == ((4 * n, 0), True)


def test_solid_tile_beside_a_one_way_tile_keeps_its_wall(stage):
    stage.solid(Grid(["---#"]))
    actor = stage.actor((0, 4, 8, 8), velocity=(100, 0))
    stage.step()
    assert actor.right == 48


def test_solid_below_a_fast_one_way_lift_still_crushes(stage):
    stage.solid((-50, -18, 100, 8))
    stage.solid((-8, 16, 32, 4), one_way=True, velocity=(0, -100))
    stage.solid((-8, 40, 32, 4), velocity=(0, -100))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    assert stage.step().crushed == [actor.body]


def test_one_way_tile_under_another_is_a_floor_to_its_very_corner(stage):
    stage.solid(Grid(["#", "#", "#"], origin=(8, 0)), one_way=True)
    actor = stage.actor((0, 0, 8, 16), velocity=(1, 40), gravity=1)
    stage.step()
    assert (actor.place, actor.on_floor) == ((1, 0), True)
