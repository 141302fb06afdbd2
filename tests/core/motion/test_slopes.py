"""Floors that are not flat: ramps, crests, steep faces and ledges."""

import math
from itertools import pairwise

import pytest
from support.stage import Grid

from abut import Capsule, Circle, Polygon

BODIES = pytest.mark.parametrize("body", ["box", "ball", "capsule"])


def ramp(degrees, length=200):
    """Rises to the right from (0, 0)."""
    return Polygon([(0, 0), (length, -length * math.tan(math.radians(degrees))), (length, 0)])


def walker(stage, x, bottom, body="box", **settings):
    """8 by 8, or as a capsule 8 by 12, with gravity."""
    shapes = {
        "box": (x, bottom - 8, 8, 8),
        "ball": Circle(x + 4, bottom - 4, 4),
        "capsule": Capsule((x + 4, bottom - 8), (x + 4, bottom - 4), 4),
    }
    return stage.actor(shapes[body], gravity=1, **settings)


@BODIES
@pytest.mark.parametrize("degrees", [1, 30, 45, 50])
def test_body_dropped_on_a_slope_rests_without_sliding(stage, degrees, body):
    slope = stage.solid(ramp(degrees))
    actor = walker(stage, 20, -50, body)
    stage.step(12)
    rect = actor.rect
    for _ in range(10):
        assert stage.phases() == ["stay"]
        assert (actor.rect, actor.x, actor.velocity) == (rect, 20, (0, 0))
        assert (actor.floor, actor.on_wall, actor.hits) == (slope, 0, [])


def test_box_rests_on_its_uphill_corner(stage):
    stage.solid(Polygon([(0, 0), (100, -50), (100, 0)]))
    actor = walker(stage, 20, -50)
    stage.step(12)
    assert actor.bottom == -14


@BODIES
@pytest.mark.parametrize("vx", [-7, 7])
@pytest.mark.parametrize("degrees", [10, 50])
def test_slope_keeps_the_horizontal_speed(stage, degrees, vx, body):
    stage.solid(ramp(degrees))
    actor = walker(stage, 90, -125, body)
    stage.step(16)
    actor.vx = vx
    for n in range(1, 10):
        assert stage.phases() == ["stay"]
        assert (actor.x, actor.velocity, actor.on_floor) == (90 + n * vx, (vx, 0), True)


@BODIES
@pytest.mark.parametrize("limit", [20, 45, 50, 70])
@pytest.mark.parametrize("excess", [0, 0.01])
def test_max_slope_divides_floor_from_wall(stage, limit, excess, body):
    stage.solid((-100, 0, 400, 8))
    stage.solid(ramp(limit + excess))
    actor = walker(stage, -20, 0, body, max_slope=limit)
    assert all(actor.on_floor for _ in stage.walk(actor, 5, 10))
    if excess:
        assert (actor.bottom, actor.on_wall, actor.vx) == (0, 1, 0)
    else:
        assert (actor.x, actor.on_wall, actor.vx) == (30, 0, 5)


@BODIES
def test_body_slides_down_a_steep_slope_to_the_floor(stage, body):
    floor = stage.solid((-300, 0, 600, 8))
    stage.solid(ramp(60))
    actor = walker(stage, 30, -70, body)
    for _ in stage.steps(25):
        assert actor.on_floor == (actor.bottom == 0)
    assert actor.rests_on(floor)


@BODIES
@pytest.mark.parametrize("vx", [1, 50])
def test_pressing_into_a_steep_slope_never_lifts(stage, vx, body):
    stage.solid((-300, 0, 600, 8))
    stage.solid(ramp(60))
    actor = walker(stage, 30, -70, body)
    heights = [actor.bottom for _ in stage.walk(actor, vx, 40)]
    assert heights == sorted(heights)
    assert heights[-1] == 0


@BODIES
def test_jump_along_a_steep_slope_goes_no_higher(stage, body):
    stage.solid((-300, 0, 600, 8))
    stage.solid(ramp(55))
    actor = walker(stage, -10, 0, body, vy=-6)
    assert min(actor.bottom for _ in stage.walk(actor, 30, 15)) >= -15


def test_body_without_gravity_slides_along_a_slope(stage):
    stage.solid(ramp(45))
    actor = stage.actor((0, -16, 8, 8), velocity=(20, 0))
    stage.step()
    assert (actor.place, actor.velocity) == ((10, -26), (10, -10))


@BODIES
def test_body_wedged_between_steep_slopes_rests(stage, body):
    stage.solid(Polygon([(0, 0), (20, -60), (20, 0)]))
    stage.solid(Polygon([(0, 0), (-20, -60), (-20, 0)]))
    actor = walker(stage, 2, -50, body)
    stage.step(30)
    rect = actor.rect
    for _ in stage.steps(10):
        assert (actor.rect, actor.x, actor.velocity, actor.crushed) == (rect, -4, (0, 0), False)


HILLS = [(-40, 0), (0, 0), (20, -20), (40, 0), (60, -10), (90, -10), (110, 10), (130, -5), (150, 0)]
HILL_FORMS = {
    "concave": [Polygon([*HILLS, (400, 0), (400, 40), (-40, 40)])],
    "columns": [
        Polygon([a, b, (b[0], 40), (a[0], 40)])
        for a, b in zip(HILLS, [*HILLS[1:], (400, 0)], strict=True)
    ],
    "segments": [Polygon([a, b]) for a, b in zip(HILLS, [*HILLS[1:], (400, 0)], strict=True)],
}


@BODIES
@pytest.mark.parametrize("one_way", [False, True], ids=["solid", "one_way"])
@pytest.mark.parametrize("form", HILL_FORMS)
@pytest.mark.parametrize("vx", [10, 200])
def test_walker_follows_crests_and_dips_at_any_speed(stage, vx, form, one_way, body):
    for shape in HILL_FORMS[form]:
        stage.solid(shape, one_way=one_way)
    actor = walker(stage, -24, 0, body)
    for way in (1, -1):
        start = actor.x
        for n in stage.walk(actor, way * vx, 200 // vx):
            assert (actor.x, actor.vy, actor.on_floor) == (start + way * vx * n, 0, True)
        assert actor.bottom == 0


@BODIES
def test_walker_goes_over_a_gentle_dome(stage, body):
    stage.solid((-100, 0, 300, 8))
    stage.solid(Circle(50, 80, 100))
    actor = walker(stage, -30, 0, body)
    for n in stage.walk(actor, 4, 38):
        assert (actor.x, actor.on_floor) == (4 * n - 30, True)
        assert n != 19 or actor.bottom == -20
    assert actor.bottom == 0


@pytest.mark.parametrize("drop", [0.5, 3])
def test_walker_never_snaps_down_a_drop(stage, drop):
    stage.solid((-100, 0, 100, 50))
    stage.solid((0, drop, 100, 50))
    actor = walker(stage, -8, 0)
    actor.gravity = 0.1
    stage.run(actor, 5, 2)
    assert not actor.on_floor
    assert actor.bottom <= 0.1


def test_walker_leaves_the_top_of_a_ramp_without_a_launch(stage):
    stage.solid(ramp(45, length=32))
    actor = walker(stage, 0, -8)
    assert min(actor.bottom for _ in stage.walk(actor, 10, 8)) == -32
    assert not actor.on_floor


@BODIES
def test_jump_leaves_a_slope(stage, body):
    stage.solid(ramp(30))
    actor = walker(stage, 50, -40, body)
    stage.step(8)
    y = actor.y
    actor.vy = -6
    stage.step()
    assert (actor.x, actor.y, actor.on_floor) == (50, pytest.approx(y - 5), False)


@BODIES
def test_wall_on_a_slope_stops_a_walker(stage, body):
    stage.solid(ramp(45))
    wall = stage.solid((60, -200, 8, 200))
    actor = walker(stage, 20, -30, body)
    stage.run(actor, 5, 10)
    rect = actor.rect
    for _ in stage.walk(actor, 5, 5):
        assert (actor.rect, actor.on_floor, actor.on_wall) == (rect, True, 1)
    assert actor.abuts(wall)


def test_ceiling_over_a_slope_stops_a_walker(stage):
    stage.solid(ramp(45))
    stage.solid((0, -58, 200, 8))
    actor = walker(stage, 0, -8)
    stage.run(actor, 5, 10)
    assert (actor.place, actor.on_floor, actor.crushed) == ((34, -50), True, False)
    stage.run(actor, -5, 1)
    assert actor.place == (29, -45)


def test_sloping_ceiling_stops_a_walker(stage):
    stage.solid((-50, 0, 200, 8))
    stage.solid(Polygon([(0, -20), (100, 0), (100, -20)]))
    actor = walker(stage, 0, 0)
    stage.run(actor, 9, 10)
    assert (actor.place, actor.on_floor, actor.crushed) == ((52, -8), True, False)


def test_ball_rolls_over_seams_without_a_bump(stage):
    for i in range(10):
        stage.solid((16 * i, 0, 16, 16))
    ball = walker(stage, 0, 0, body="ball", vx=3)
    for n in stage.steps(40):
        assert (ball.x, ball.bottom, ball.velocity, ball.hits) == (3 * n, 0, (3, 0), [])


@pytest.mark.parametrize(("overhang", "holds"), [(2, True), (3.5, False)])
def test_corner_holds_a_ball_while_it_is_no_steeper_than_floor(stage, overhang, holds):
    stage.solid((-50, 0, 50, 50))
    ball = walker(stage, overhang - 4, -5, body="ball")
    stage.step(12)
    assert ball.on_floor == holds
    assert (ball.x == overhang - 4) == holds


def test_ball_rolls_off_a_ledge_and_falls(stage):
    stage.solid((-50, 0, 50, 50))
    ball = walker(stage, -10, 0, body="ball", vx=1)
    stage.step(25)
    assert ball.bottom > 50 and ball.vx >= 1


# step_up


@BODIES
@pytest.mark.parametrize(("ledge", "climbs"), [(2, True), (5, True), (7, False)])
def test_walker_climbs_ledges_up_to_step_up(stage, ledge, climbs, body):
    stage.solid((-100, 0, 300, 8))
    stage.solid((20, -ledge, 100, ledge))
    actor = walker(stage, 0, 0, body, step_up=5)
    assert all(actor.on_floor for _ in stage.walk(actor, 5, 8))
    assert (actor.x, actor.bottom) == ((40, -ledge) if climbs else (12, 0))


@BODIES
def test_ledge_just_over_step_up_is_a_wall(stage, body):
    stage.solid((-100, 0, 300, 8))
    stage.solid((20, -5.01, 100, 5.01))
    actor = walker(stage, 0, 0, body, step_up=5)
    stage.run(actor, 5, 8)
    assert (actor.x, actor.bottom) == (12, 0)


def test_step_up_at_the_very_end_of_a_step_ends_the_contact_with_the_floor(stage):
    floor = stage.solid((-100, 0, 300, 8))
    stage.solid((20, -4, 100, 4))
    actor = walker(stage, 0, 0, step_up=5)
    stage.run(actor, 4, 3)
    assert actor.bottom == -4
    assert floor.body not in [contact.other for contact in actor.body.contacts]


def test_smallest_ledge_is_a_wall_by_default(stage):
    stage.solid((-100, 0, 300, 8))
    stage.solid((20, -0.01, 100, 1))
    actor = walker(stage, 0, 0)
    stage.run(actor, 5, 8)
    assert (actor.x, actor.on_wall) == (12, 1)


def test_whole_stair_is_climbed_in_one_fast_step(stage):
    for i in range(6):
        stage.solid((10 * i, -4 * i, 200, 4))
    actor = walker(stage, 0, 0, step_up=4)
    stage.run(actor, 70, 1)
    assert (actor.x, actor.bottom, actor.velocity, actor.hits) == (70, -20, (70, 0), [])


@pytest.mark.parametrize(("headroom", "x"), [(8, 40), (7.9, 12)])
def test_stepping_up_needs_headroom(stage, headroom, x):
    stage.solid((-100, 0, 300, 8))
    stage.solid((20, -3, 100, 3))
    stage.solid((-100, -11 - headroom, 300, 8))
    actor = walker(stage, 0, 0, step_up=5)
    stage.run(actor, 5, 8)
    assert (actor.x, actor.crushed) == (x, False)


def test_walker_steps_up_into_a_doorway_of_its_own_height(stage):
    stage.solid((-100, 0, 300, 8))
    stage.solid((20, -3, 100, 3))
    stage.solid((20, -50, 100, 39))
    actor = walker(stage, 0, 0, step_up=5)
    stage.run(actor, 5, 8)
    assert (actor.x, actor.bottom) == (40, -3)


def test_body_in_the_air_does_not_step_up(stage):
    stage.solid((8, -2, 100, 50))
    actor = walker(stage, 0, 0, step_up=5)
    stage.run(actor, 5, 1)
    assert (actor.x, actor.bottom) == (0, 1)


@BODIES
def test_step_up_does_not_climb_a_steep_slope(stage, body):
    stage.solid((-100, 0, 400, 8))
    stage.solid(ramp(60))
    actor = walker(stage, -20, 0, body, step_up=5)
    assert all(actor.bottom == 0 for _ in stage.walk(actor, 5, 12))


# Slopes from tiles


@BODIES
@pytest.mark.parametrize("size", [16, (24, 10)], ids=repr)
def test_walker_crosses_a_hill_of_tiles_in_one_contact(stage, size, body):
    grid = Grid(["   /\\ /#\\  ", "  /######\\ ", "############"], size)
    stage.solid(grid)
    w, h = grid.size
    actor = walker(stage, 0, 2 * h, body)
    stage.step()
    for n in range(1, 43):
        actor.vx = w / 4
        assert stage.phases() == ["stay"]
        assert (actor.x, actor.on_floor, actor.on_wall) == (n * w / 4, True, 0)
    assert actor.bottom == 2 * h


@BODIES
def test_walker_climbs_gentle_slopes_from_a_legend(stage, body):
    legend = {
        "a": Polygon([(0, 16), (16, 8), (16, 16)]),
        "b": Polygon([(0, 8), (16, 0), (16, 16), (0, 16)]),
        "c": Polygon([(0, 0), (16, 8), (16, 16), (0, 16)]),
        "_": (0, 8, 16, 8),
    }
    stage.solid(Grid([" ab#c__", "#######"], legend=legend))
    actor = walker(stage, 0, 16, body)
    for n in stage.walk(actor, 4, 23):
        assert (actor.x, actor.on_floor) == (4 * n, True)
        assert n != 13 or actor.bottom == 0
    assert actor.bottom == 8


@BODIES
def test_diagonal_of_slope_tiles_alone_is_one_ramp(stage, body):
    stage.solid(Grid(["   /#", "  /  ", " /   ", "#    "]))
    actor = walker(stage, 0, 48, body)
    assert all(actor.on_floor for _ in stage.walk(actor, 4, 17))
    assert (actor.x, actor.bottom) == (68, 0)


def test_tall_slope_tiles_are_walls(stage):
    stage.solid(Grid(["  /", "###"], size=(8, 16)))
    actor = walker(stage, 0, 16)
    stage.run(actor, 4, 5)
    assert (actor.x, actor.bottom, actor.on_wall) == (8, 16, 1)


def test_back_of_a_slope_tile_is_a_wall(stage):
    stage.solid(Grid(["  \\", "###"]))
    actor = walker(stage, 0, 16)
    stage.run(actor, 9, 5)
    assert (actor.x, actor.bottom, actor.on_wall) == (24, 16, 1)


def test_body_slides_down_a_wall_onto_a_steep_slope_and_on(stage):
    stage.solid((32, -100, 16, 148))
    stage.solid(Polygon([(0, 48), (32, 0), (32, 48)]))
    floor = stage.solid((-400, 48, 448, 8))
    actor = walker(stage, 24, -5)
    stage.step(20)
    assert actor.rests_on(floor)


def test_fast_walker_is_not_stopped_in_a_dip_of_a_one_way_path(stage):
    line = [(0, 2), (80, 2), (112, 34), (140, 37.5), (148, 45.5), (200, 45.5)]
    for segment in pairwise(line):
        stage.solid(Polygon(segment), one_way=True)
    actor = stage.actor((9, -14, 16, 16), gravity=1)
    stage.run(actor, 171, 1)
    assert actor.x == 180


def test_fast_walker_is_not_stopped_where_a_descent_gets_gentler(stage):
    line = [(16, 0), (32, 0), (40, -8), (72, 24), (104, 40), (128, 43), (144, 27), (200, 27)]
    for a, b in pairwise(line):
        stage.solid(Polygon([a, b, (b[0], 300), (a[0], 300)]))
    actor = walker(stage, 20, 0)
    stage.run(actor, 160, 1)
    assert actor.x == 180
