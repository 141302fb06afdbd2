"""Bodies that grow, appear or turn among others, and are pushed over what is in their way."""

import math

import pytest

from abut import Box, Circle, Polygon, World


def jar(rule, floor=10):
    world = World()
    world.rules.block("fruit", by="jar")
    getattr(world.rules, rule)("fruit", "fruit")
    for wall in (-10, 0, 10, 200), (80, 0, 10, 200), (-10, 200, 100, floor):
        world.add(wall, "jar")
    return world


def longest_move(world):
    before = {body: body.center for body in world}
    assert world.step().crushed == []
    for fruit in world.bodies("fruit"):
        assert world.query(fruit.shape) == [fruit]
    return max(math.dist(center, body.center) for body, center in before.items())


@pytest.mark.parametrize("rule", ["push", "collide"])
@pytest.mark.parametrize(("floor", "radius"), [(2, 10), (4, 12), (10, 17)])
@pytest.mark.parametrize("loaded", [False, True])
def test_a_ball_that_swells_stays_above_a_thin_floor(rule, floor, radius, loaded):
    world = jar(rule, floor)
    ball = world.add(Circle(38, 193, 7), "fruit", gravity=900)
    if loaded:
        world.add(Circle(40, 154, 32), "fruit", gravity=900)
    world.step()
    ball.radius = radius
    assert longest_move(world) <= 2.1 * (radius - 7)
    assert ball.bottom == pytest.approx(200)


@pytest.mark.parametrize("rule", ["push", "collide"])
def test_a_ball_that_swells_in_a_pile_eases_the_others_aside(rule):
    world = jar(rule)
    centers = [(20, 180), (60, 180), (40, 145), (20, 110), (60, 110)]
    first, *_ = [world.add(Circle(*center, 20), "fruit", gravity=900) for center in centers]
    for _ in range(30):
        world.step()
    for _ in range(6):
        first.radius += 0.5
        assert longest_move(world) < 12


def test_two_that_appear_inside_each_other_share_the_way_out_by_mass():
    world = jar("collide")
    light, heavy = (
        world.add(Circle(30, 50, 10), "fruit"),
        world.add(Circle(46, 50, 10), "fruit", mass=3),
    )
    world.step()
    assert (*light.center, *heavy.center) == pytest.approx((27, 50, 47, 50))
    assert light.velocity == heavy.velocity == (0, 0)


def test_a_ball_at_rest_that_is_struck_into_the_floor_bounces():
    world = World()
    world.rules.block("ball", by="floor", bounce=1)
    world.rules.collide("ball", "ball", bounce=1)
    world.add((-500, 150, 1000, 10), "floor")
    resting = world.add(Circle(73.2, 142, 8), "ball", gravity=900)
    world.step()
    world.add(Circle(57, 134.9, 8), "ball", gravity=900, velocity=(502, 187))
    world.step()
    assert resting.vy < -150


@pytest.mark.parametrize("rule", ["push", "collide"])
def test_a_turn_against_a_peer_never_moves_an_infinite_mass(rule):
    world = World()
    getattr(world.rules, rule)("bar", "crate")
    bar = world.add(Box.centered(0, 0, 60, 10), "bar", mass=math.inf)
    crate = world.add((15, 6, 10, 10), "crate")
    assert [hit.body for hit in bar.turn(90)] == [crate]
    assert bar.pivot == (0, 0) and 0 < bar.angle < 10


def pushing():
    world = World()
    world.rules.push("hero", "crate")
    for group in "hero", "crate":
        world.rules.block(group, by="wall")
    return world


def test_a_pushed_crate_goes_up_a_lip_within_its_step():
    world = pushing()
    world.add((0, 100, 400, 20), "wall")
    world.add((60, 99, 300, 1), "wall")
    hero = world.add((10, 76, 12, 24), "hero", gravity=900)
    crate = world.add((22, 84, 16, 16), "crate", gravity=900)
    hero.step_up = crate.step_up = 5
    for _ in range(120):
        hero.vx = 100
        world.step()
    assert (crate.left, crate.bottom, hero.bottom) == (pytest.approx(122, abs=0.01), 99, 99)


def test_a_pushed_crate_slips_into_a_corridor():
    world = pushing()
    world.add((64, 0, 64, 16), "wall")
    world.add((64, 32, 64, 16), "wall")
    hero, crate = world.add((0, 17, 16, 16), "hero"), world.add((16, 17, 16, 16), "crate")
    hero.corner_slip = crate.corner_slip = 5
    for _ in range(160):
        hero.velocity = 60, 0
        world.step()
    assert (crate.left, crate.top, hero.top) == (pytest.approx(96, abs=0.01), 16, 16)


@pytest.mark.parametrize("angle", [-20, -5, 0, 5])
@pytest.mark.parametrize("speed", [50, -50])
def test_a_belt_drops_a_tilted_crate_off_its_end(angle, speed):
    world = pushing()
    world.add((0, 100, 80, 10), "wall").surface_speed = speed
    crate = world.add((33, 80, 14, 14), "crate", gravity=900, angle=angle)
    for _ in range(120):
        world.step()
    assert crate.top > 110


def test_a_row_of_pushed_crates_goes_up_a_lip():
    world = pushing()
    world.rules.block("crate", by="crate")
    world.add((0, 100, 400, 20), "wall")
    world.add((80, 97, 300, 3), "wall")
    hero = world.add((10, 76, 12, 24), "hero", gravity=900)
    crates = [world.add((x, 84, 16, 16), "crate", gravity=900) for x in (22, 38, 54)]
    for body in (hero, *crates):
        body.step_up = 4
    for _ in range(240):
        hero.vx = 100
        world.step()
    assert [body.bottom for body in (hero, *crates)] == [97] * 4
    assert hero.left == pytest.approx(110, abs=0.01)


def test_a_crate_on_the_corner_of_a_climbers_head_falls_in_front_of_it():
    world = pushing()
    world.add(Polygon([(0, 0), (200, -200), (200, 0)]), "wall")
    hero = world.add((10, -40, 10, 20), "hero", gravity=900)
    crate = world.add((20, -50, 10, 10), "crate", gravity=900)
    for _ in range(60):
        hero.vx = 60
        world.step()
    assert crate.on_floor
    assert hero.right == crate.left > 45


@pytest.mark.parametrize("rule", ["push", "collide"])
@pytest.mark.parametrize(
    ("pusher", "load"),
    [
        (Circle(0, 0, 8), Circle(16.5, 0.5, 8)),
        (Circle(0, 0, 8), Box(9, 2, 16, 16)),
        (Box(-8, -8, 16, 16), Circle(16.5, 9, 8)),
    ],
)
def test_a_push_that_slides_round_a_curve_is_one_contact(rule, pusher, load):
    world = World()
    getattr(world.rules, rule)("hero", "boulder")
    hero = world.add(pusher, "hero", velocity=(60, 0))
    world.add(load, "boulder", drag=10)
    for _ in range(3):
        hero.velocity = 60, 0
        world.step()
    for _ in range(12):
        hero.velocity = 60, 0
        events = world.step()
        assert (len(events.begin), len(events.stay), len(events.end)) == (0, 1, 0)


def test_a_chain_of_balls_that_is_pushed_along_a_wall_keeps_its_contacts():
    world = pushing()
    world.rules.block("crate", by="crate")
    world.add((-50, -18, 400, 10), "wall")
    hero = world.add(Circle(0, 0, 8), "hero")
    world.add(Circle(16, 0.4, 8), "crate")
    world.add(Circle(32, 1, 8), "crate")
    for step in range(55):
        hero.velocity = 60, 0
        events = world.step()
        assert step < 2 or (len(events.begin), len(events.stay), len(events.end)) == (0, 3, 0)


def test_a_ball_that_slides_round_one_that_only_blocks_it_leaves_that_in_place():
    world = World()
    world.rules.block("ball", by="ball")
    ball, post = world.add(Circle(0, 0, 8), "ball"), world.add(Circle(17, 3, 8), "ball")
    begins = 0
    for _ in range(90):
        ball.velocity = 60, 0
        begins += len(world.step().begin)
    assert (begins, post.center) == (1, (17, 3))
    assert ball.left > post.right


def test_a_belt_that_drops_a_walker_off_its_end_does_not_take_it_back_at_once():
    """Or it would go up and down for as many legs as a move may have."""
    world = pushing()
    world.add((0, 100, 300, 10), "wall")
    belt = world.add((30, 97, 60, 3), "wall")
    belt.surface_speed = 40
    hero = world.add((88, 77, 10, 20), "hero", gravity=900)
    hero.step_up = 4
    for _ in range(10):
        hero.vx = -10
        world.step()
    assert (hero.left, hero.bottom) == (pytest.approx(90), 100)
    assert [(hit.body, hit.normal) for hit in hero.hits] == [(belt, (1, 0))]


@pytest.mark.parametrize("child", [False, True])
def test_one_that_drifts_out_of_a_heap_is_stopped_by_a_wall_beyond_its_aabb(child):
    world = World()
    world.rules.block("box", by="box")
    world.rules.block("box", by="wall")
    post = world.add((0, 900, 1, 1), "box") if child else None
    wall = world.add((21, -200, 10, 400), "box" if child else "wall", parent=post)
    heap = world.bulk.add([(0, 0, 16, 16)] * 40, "box")
    world.step()
    assert world.bulk.get(heap, "right").max() == wall.left == 21
