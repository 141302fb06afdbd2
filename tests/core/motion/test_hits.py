"""Sliding, stopping and bouncing, and the hits that report them."""

import pytest
from support.stage import VIEWS, Grid, Stage

from abut import Circle, Polygon

BOX_AND_BALL = pytest.mark.parametrize("shape", [(0, 0, 16, 16), Circle(8, 8, 8)], ids=repr)


def test_falling_speed_is_capped(stage):
    actor = stage.actor((0, 0, 8, 8), gravity=3, max_fall=7)
    assert [actor.y for _ in stage.steps(4)] == [3, 9, 16, 23]


def test_cap_does_not_limit_rising(stage):
    actor = stage.actor((0, 0, 8, 8), gravity=1, max_fall=2, velocity=(0, -11))
    stage.step()
    assert actor.y == -10


@BOX_AND_BALL
def test_hit_takes_only_the_velocity_into_the_wall(stage, shape):
    wall = stage.solid((26, -100, 8, 200))
    actor = stage.actor(shape, velocity=(40, 20))
    stage.step()
    assert (actor.place, actor.velocity, actor.on_wall) == ((10, 20), (0, 20), 1)
    assert actor.abuts(wall)
    (hit,) = actor.hits
    assert (hit.body, hit.time, hit.normal, hit.point) == (wall, 0.25, (-1, 0), (26, 13))
    assert (hit.velocity, hit.cell, hit.blocked) == ((40, 20), None, True)
    stage.step()
    assert actor.hits == []


@BOX_AND_BALL
def test_hits_come_in_order(stage, shape):
    floor = stage.solid((-100, 26, 200, 8))
    wall = stage.solid((46, -100, 8, 126))
    actor = stage.actor(shape, velocity=(40, 40))
    stage.step()
    assert [(hit.body, hit.time) for hit in actor.hits] == [(floor, 0.25), (wall, 0.75)]
    assert [hit.velocity for hit in actor.hits] == [(40, 40), (40, 0)]
    assert (actor.place, actor.velocity) == ((30, 10), (0, 0))


@BOX_AND_BALL
def test_inner_corner_gives_both_hits(stage, shape):
    floor = stage.solid((-100, 26, 200, 8))
    wall = stage.solid((26, -100, 8, 126))
    actor = stage.actor(shape, velocity=(40, 40))
    stage.step()
    assert {hit.body for hit in actor.hits} == {floor, wall}
    assert (actor.place, actor.on_floor, actor.on_wall) == ((10, 10), True, 1)


@BOX_AND_BALL
@pytest.mark.parametrize("drop", [9, 10, 10.5])
def test_one_landing_hit_tells_the_falling_speed(stage, shape, drop):
    stage.solid((-100, 16 + drop, 200, 8))
    actor = stage.actor(shape, gravity=1)
    (hit,) = [hit for _ in stage.steps(8) for hit in actor.hits]
    assert hit.velocity[1] in (4, 5)
    assert actor.vy == 0


@pytest.mark.parametrize(("block", "way"), [((16, 16, 8, 8), 1), ((16, -16, 8, 8), -1)])
def test_lone_exact_corner_is_floor_or_ceiling(stage, block, way):
    stage.solid(block)
    actor = stage.actor((0, 0, 8, 8), velocity=(12, 12 * way))
    stage.step()
    assert (actor.place, actor.velocity) == ((12, 8 * way), (12, 0))


def test_wall_seam_is_no_ledge(stage):
    for i in range(8):
        stage.solid((16, 16 * i, 16, 16))
    actor = stage.actor((0, 0, 16, 16))
    for n in range(1, 20):
        actor.velocity = (4, 4)
        stage.step()
        assert (actor.place, actor.on_wall, actor.on_floor) == ((0, 4 * n), 1, False)


def test_face_hit_comes_before_a_corner_hit(stage):
    stage.solid((16, 0, 16, 16))
    stage.solid((16, 16, 16, 16))
    actor = stage.actor((0, 0, 8, 8), velocity=(16, 16))
    stage.step()
    assert actor.place == (8, 16)


def test_diagonal_gap_between_two_corners_is_shut(stage):
    stage.solid((16, 0, 16, 16))
    stage.solid((0, 16, 16, 16))
    actor = stage.actor((0, 0, 8, 8), velocity=(100, 100))
    stage.step()
    assert actor.place == (8, 8)


@BOX_AND_BALL
def test_corridor_of_its_own_height_lets_a_body_through(stage, shape):
    for i in range(6):
        stage.solid((24 + 16 * i, -16, 16, 16))
        stage.solid((24 + 16 * i, 16, 16, 16))
    stage.solid((-16, 16, 40, 16))
    actor = stage.actor(shape, gravity=1)
    stage.run(actor, 7, 12)
    assert (actor.place, actor.on_floor, actor.on_ceiling) == ((84, 0), True, True)
    assert not actor.crushed


@pytest.mark.parametrize("way", [-1, 1])
def test_between_two_walls_is_the_side_last_moved_toward(stage, way):
    stage.solid((-8, -50, 8, 100))
    stage.solid((16, -50, 8, 100))
    actor = stage.actor((0, 0, 16, 16), velocity=(way, 0))
    assert [actor.on_wall for _ in stage.steps(3)] == [way] * 3


def test_zones_are_neither_floor_nor_wall(stage):
    stage.zone((-50, 16, 100, 8))
    stage.zone((16, -50, 8, 100))
    actor = stage.actor((0, 0, 16, 16))
    stage.step()
    assert (actor.on_floor, actor.on_wall, actor.floor) == (False, 0, None)


@pytest.mark.parametrize("change", ["remove", "disable", "teleport", "ignore"])
def test_resting_body_falls_when_its_floor_goes(stage, change):
    floor = stage.solid((-50, 16, 100, 8))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step(10)
    assert actor.floor is floor
    match change:
        case "remove":
            floor.remove()
        case "disable":
            floor.enabled = False
        case "teleport":
            floor.x = 500
        case "ignore":
            stage.rules.ignore("actor", "solid")
    stage.step()
    assert (actor.place, actor.on_floor, actor.floor) == ((0, 1), False, None)


def test_bullet_passes_its_shooter_only(stage):
    shooter = stage.solid((10, 0, 8, 8))
    target = stage.solid((50, 0, 8, 8))
    bullet = stage.actor((0, 2, 2, 2), velocity=(100, 0), ignore=shooter)
    stage.step()
    assert bullet.abuts(target)


@BOX_AND_BALL
@pytest.mark.parametrize("wall", [(500, -50, 0, 100), Polygon([(500, -50), (500, 50)])], ids=repr)
def test_wall_with_no_thickness_stops_any_speed(stage, shape, wall):
    stage.solid(wall)
    actor = stage.actor(shape)
    assert all(actor.right == 500 for _ in stage.walk(actor, 1e8, 3))


# slide=False


@BOX_AND_BALL
def test_arrow_stops_dead_in_a_wall(stage, shape):
    stage.rules.block("actor", by="solid", slide=False)
    stage.solid((26, -100, 8, 200))
    arrow = stage.actor(shape, velocity=(40, 20))
    for _ in stage.steps(2):
        assert (arrow.place, arrow.velocity) == ((10, 5), (0, 0))


def test_arrow_stops_dead_on_a_slope(stage):
    stage.rules.block("actor", by="solid", slide=False)
    stage.solid(Polygon([(0, 100), (100, 0), (100, 100)]))
    arrow = stage.actor((0, 40, 10, 10), velocity=(80, -1), gravity=1)
    for _ in stage.steps(3):
        assert (arrow.place, arrow.velocity) == ((40, 40), (0, 0))


def test_arrow_that_grazes_a_floor_flies_on(stage):
    stage.rules.block("actor", by="solid", slide=False)
    stage.solid((0, 8, 200, 8))
    arrow = stage.actor((0, 0, 8, 8), velocity=(40, 0))
    stage.step()
    assert arrow.place == (40, 0)


def test_each_pair_has_its_own_response(stage):
    stage.rules.block("actor", by="glue", slide=False)
    stage.solid((-100, 18, 400, 8))
    stage.add((38, -100, 8, 118), "glue")
    actor = stage.actor((0, 0, 8, 8), velocity=(40, 40))
    stage.step()
    assert (actor.place, actor.velocity) == ((30, 10), (0, 0))


# Bounces


@BOX_AND_BALL
def test_bounce_scales_only_the_velocity_into_the_wall(stage, shape):
    stage.rules.block("actor", by="solid", bounce=0.5)
    stage.solid((26, -100, 8, 200))
    ball = stage.actor(shape, velocity=(40, 20))
    stage.step()
    assert (ball.place, ball.velocity) == ((-5, 20), (-20, 20))


@BOX_AND_BALL
def test_inner_corner_sends_a_ball_straight_back(stage, shape):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((-100, 26, 200, 8))
    stage.solid((26, -100, 8, 126))
    ball = stage.actor(shape, velocity=(40, 40))
    stage.step()
    assert (ball.place, ball.velocity) == ((-20, -20), (-40, -40))


@BOX_AND_BALL
@pytest.mark.parametrize("seam", [16, 18, 26, 34])
def test_seam_bounces_like_a_plain_wall(stage, shape, seam):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((26, seam - 100, 8, 100))
    stage.solid((26, seam, 8, 100))
    ball = stage.actor(shape, velocity=(40, 40))
    stage.step()
    assert (ball.place, ball.velocity) == ((-20, 40), (-40, 40))


@BOX_AND_BALL
def test_ball_bounces_many_times_in_a_step(stage, shape):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((-8, -100, 8, 200))
    stage.solid((26, -100, 8, 200))
    ball = stage.actor(shape, velocity=(103, 0))
    stage.step()
    assert (ball.x, ball.vx, len(ball.hits)) == (3, 103, 10)


@BOX_AND_BALL
def test_ball_in_a_shaft_of_its_own_width_still_falls(stage, shape):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((-8, -100, 8, 200))
    stage.solid((16, -100, 8, 200))
    ball = stage.actor(shape, velocity=(5, 10))
    stage.step(2)
    assert (ball.place, ball.crushed) == ((0, 20), False)


@BOX_AND_BALL
def test_diagonal_wall_turns_a_ball_by_a_right_angle(stage, shape):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid(Polygon([(0, 60), (100, -40), (100, 60)]))
    ball = stage.actor(shape, velocity=(50, 0))
    stage.step()
    assert ball.velocity == (0, -50)


@pytest.mark.parametrize("solid", [(43, 4, 50, 50), Circle(46, 8, 5)], ids=repr)
def test_ball_bounces_off_a_corner_or_a_bumper_along_the_radius(stage, solid):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid(solid)
    ball = stage.actor(Circle(0, 0, 5), velocity=(50, 0))
    stage.step()
    (hit,) = ball.hits
    assert (hit.time, hit.normal, hit.point) == (0.8, (-0.6, -0.8), (43, 4))
    assert (ball.center, ball.velocity) == ((42.8, -9.6), (14, -48))


@BOX_AND_BALL
@pytest.mark.parametrize("bounce", [0.1, 0.5, 0.9])
def test_dropped_ball_comes_to_rest(stage, shape, bounce):
    stage.rules.block("actor", by="solid", bounce=bounce)
    floor = stage.solid((-100, 116, 200, 8))
    ball = stage.actor(shape, gravity=2)
    assert min(ball.vy for _ in stage.steps(15)) < 0 or bounce == 0.1
    stage.step(200)
    for _ in stage.steps(10):
        assert ball.rests_on(floor) and ball.on_floor
        assert (ball.velocity, ball.hits) == ((0, 0), [])


def test_perfect_ball_keeps_bouncing_about_as_high(stage):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((-100, 116, 200, 8))
    ball = stage.actor((0, 0, 16, 16), gravity=0.5)
    stage.step(400)
    assert min(ball.y for _ in stage.steps(50)) == pytest.approx(0, abs=12)


@BOX_AND_BALL
def test_rolling_ball_bounces_off_a_wall(stage, shape):
    stage.rules.block("actor", by="solid", bounce=0.5)
    stage.solid((-100, 16, 200, 8))
    stage.solid((26, -100, 8, 116))
    ball = stage.actor(shape, gravity=1, velocity=(20, 0))
    stage.step()
    assert (ball.place, ball.velocity, ball.on_floor) == ((5, 0), (-10, 0), True)


def test_paddle_that_moves_into_a_ball_sends_it_back(stage):
    stage.rules.block("actor", by="solid", bounce=1)
    paddle = stage.solid((-20, 30, 60, 8), velocity=(0, -2))
    ball = stage.actor(Circle(8, 8, 8), velocity=(0, 10))
    stage.step(3)
    assert ball.vy <= -10
    assert ball.bottom < paddle.top


def test_ball_between_two_bricks_hits_both_and_turns_once(stage):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid(Grid(["####"]))
    ball = stage.actor((28, 26, 8, 8), velocity=(0, -20))
    stage.step()
    assert sorted(hit.cell for hit in ball.hits) == [(1, 0), (2, 0)]
    assert (ball.y, ball.vy) == (26, 20)


# Bodies of no size


POINTS = pytest.mark.parametrize("point", [(0, 0, 0, 0), Circle(0, 0, 0)], ids=repr)


@POINTS
def test_point_lands_and_walks_across_seams(stage, point):
    for i in range(-1, 5):
        stage.solid((16 * i, 10, 16, 16))
    actor = stage.actor(point, gravity=1)
    stage.step(6)
    assert (actor.place, actor.on_floor) == ((0, 10), True)
    for n in stage.walk(actor, 8, 8):
        assert (actor.place, actor.on_floor) == ((8 * n, 10), True)


@POINTS
@pytest.mark.parametrize("rows", [["##", "##"], ["#\\", "##"], ["\\/", "##"]], ids=repr)
def test_point_does_not_slip_between_two_tiles(stage, point, rows):
    stage.solid(Grid(rows, origin=(-16, 10)))
    actor = stage.actor(point, velocity=(0, 100))
    stage.step()
    assert actor.y <= 26


@POINTS
def test_point_is_stopped_by_a_segment(stage, point):
    stage.solid(Polygon([(10, -5), (10, 5)]))
    actor = stage.actor(point)
    assert all(actor.x == 10 for _ in stage.walk(actor, 100, 3))


def test_bounce_off_two_surfaces_at_once_does_not_depend_on_their_order():
    def velocity(view):
        stage = Stage(view)
        stage.rules.block("actor", by="solid", bounce=0.5)
        stage.solid((0, -50, 8, 100))
        stage.solid(Polygon([(0, 8), (32, -24)]))
        ball = stage.actor((8, 0, 16, 8), velocity=(-8, 0))
        stage.step()
        return ball.velocity

    assert len({velocity(view) for view in VIEWS}) == 1
