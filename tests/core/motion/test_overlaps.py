"""Bodies that find themselves inside a solid."""

import pytest
from support.stage import Grid

from abut import Circle, Polygon


@pytest.mark.parametrize("round_", [False, True], ids=["box", "ball"])
@pytest.mark.parametrize(
    ("start", "end"),
    [((-13, 40), (-16, 40)), ((95, 40), (100, 40)), ((40, -1), (40, -16)), ((40, 90), (40, 100))],
)
def test_body_leaves_by_the_shortest_way(stage, start, end, round_):
    stage.solid((0, 0, 100, 100))
    actor = stage.actor(Circle(0, 0, 8) if round_ else (0, 0, 16, 16), place=start)
    assert stage.step().crushed == []
    assert (actor.place, actor.velocity, actor.crushed) == (end, (0, 0), False)


@pytest.mark.parametrize(("y", "leaves"), [(0, True), (0.01, False)])
def test_way_out_is_no_longer_than_the_body(stage, y, leaves):
    stage.solid((-100, 0, 200, 100))
    actor = stage.actor((0, y, 30, 8))
    stage.step()
    assert (actor.y, actor.crushed) == ((-8, False) if leaves else (y, True))


@pytest.mark.parametrize("tiles", [False, True], ids=["boxes", "tiles"])
def test_seam_is_no_way_out(stage, tiles):
    for shape in [Grid(["####"])] if tiles else [(16 * i, 0, 16, 16) for i in range(4)]:
        stage.solid(shape)
    actor = stage.actor((31, -3, 8, 8))
    stage.step()
    assert actor.place == (31, -8)


def test_body_leaves_an_inner_corner_on_both_axes(stage):
    stage.solid((-50, 14, 100, 20))
    stage.solid((13, -50, 20, 64))
    actor = stage.actor((0, 0, 16, 16))
    stage.step()
    assert (actor.place, actor.crushed) == ((-3, -2), False)


def test_blocked_way_out_gives_place_to_a_longer_one(stage):
    stage.solid((14, 10, 50, 50))
    stage.solid((-9, -50, 8, 100))
    actor = stage.actor((0, 0, 16, 16))
    stage.step()
    assert (actor.place, actor.crushed) == ((0, -6), False)


def test_way_out_crosses_no_other_solid(stage):
    stage.solid((-100, 1, 200, 100))
    stage.solid((-100, -0.5, 200, 0.25))
    actor = stage.actor((0, 0, 16, 16))
    stage.step()
    assert (actor.place, actor.crushed) == ((0, 0), True)


def test_body_sunk_in_a_slope_comes_to_its_surface(stage):
    stage.solid(Polygon([(-100, 110), (100, -90), (100, 110)]))
    actor = stage.actor((0, -10, 8, 16), gravity=1)
    stage.step()
    assert actor.right + actor.bottom == pytest.approx(10)
    assert actor.on_floor and not actor.crushed


def test_ball_leaves_a_round_solid_along_the_radius(stage):
    stage.solid(Circle(0, 0, 15))
    ball = stage.actor(Circle(9, -12, 5))
    stage.step()
    assert ball.center == (12, -16)


def test_body_moves_on_in_the_step_that_frees_it(stage):
    stage.solid((-50, 14, 100, 20))
    actor = stage.actor((0, 0, 16, 16), gravity=1, vx=5)
    stage.step()
    assert (actor.place, actor.velocity) == ((5, -2), (5, 0))


def test_growing_beside_a_wall_shifts_the_body(stage):
    stage.solid((-50, 16, 100, 8))
    wall = stage.solid((16, -50, 8, 66))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(3)
    actor.size = (20, 30)
    stage.step()
    assert actor.abuts(wall) and actor.bottom == 16


def test_standing_up_in_a_low_tunnel_crushes_until_it_crouches(stage):
    stage.solid((-100, 16, 200, 50))
    stage.solid((-100, -52, 200, 50))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    actor.size = (16, 24)
    assert [len(stage.step().crushed) for _ in range(3)] == [1, 0, 0]
    assert (actor.x, actor.bottom) == (0, 16)
    actor.size = (16, 16)
    stage.step()
    assert actor.on_floor and not actor.crushed


def test_solid_that_appears_on_a_resting_body_shifts_it(stage):
    stage.solid((-50, 16, 100, 8))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(10)
    door = stage.solid((13, -50, 8, 66))
    stage.step()
    assert actor.abuts(door)


def test_buried_body_falls_once_the_solid_is_gone(stage):
    rock = stage.solid((-50, -50, 100, 100))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(5)
    rock.remove()
    stage.step()
    assert (actor.y, actor.crushed) == (1, False)
