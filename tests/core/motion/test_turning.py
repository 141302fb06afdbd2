"""Things that turn, each with its known answer."""

import cmath
import math
from itertools import product

import pytest
from support import geometry

from abut import Box, Capsule, Circle, Platformer, Polygon, World

SHAPES = [
    Box(0.1, 0.7, 10.3, 4.9),
    Circle(3.3, 1.7, 2.1),
    Capsule((0.1, 0.2), (7.7, 3.9), 1.3),
    Polygon([(0.3, 0), (9.1, 1.1), (3, 2.2), (0, 7.7)]),
]


@pytest.fixture
def world():
    world = World(dt=1 / 60)
    world.rules.block("actor", by="solid")
    world.rules.detect("sword", "target")
    return world


def steps(world, count):
    for number in range(1, count + 1):
        world.step()
        yield number


def run(world, count):
    for _ in range(count):
        world.step()


def near(value):
    return pytest.approx(value, abs=1e-6)


# Contacts


@pytest.mark.parametrize("y_up", [False, True])
def test_a_swinging_bar_meets_a_circle_on_its_way(y_up):
    world = World(dt=1, y_up=y_up)
    world.rules.detect("sword", "target")
    bar = world.add((0, -1, 100, 2), "sword", pivot=(0, 0), spin=90)
    world.add(Circle(50, -50 if y_up else 50, 1), "target")
    (begin,) = world.step().begin
    assert begin.time == pytest.approx(0.48199, abs=1e-5)
    assert bar.rect == (-1, -100 if y_up else 0, 2, 100)
    assert (bar.angle, bar.size, bar.pivot) == (90, (100, 2), (0, 0))
    assert len(world.step(1e-9).end) == 1


@pytest.mark.parametrize("spin", [90, 3600, -21600, 216000])
def test_a_swing_misses_no_target_at_any_rate(world, spin):
    world.add((0, -0.5, 100, 1), "sword", pivot=(0, 0), spin=spin)
    angles = [math.tau * (i + 0.5) / 50 for i in range(50)]
    targets = {world.add(Circle(90 * math.cos(a), 90 * math.sin(a), 0.5), "target") for a in angles}
    beyond = world.add(Circle(0, 100.6, 0.5), "target")
    met = set()
    for _ in range(math.ceil(360 * 60 / abs(spin))):
        met |= {contact.other for contact in world.step().begin}
    assert met == targets and beyond not in met


def test_turn_reports_what_it_passes(world):
    bar = world.add((0, -1, 100, 2), "sword", pivot=(0, 0))
    target = world.add(Circle(50, 50, 1), "target")
    (hit,) = bar.turn(90)
    assert (hit.body, hit.blocked, hit.time) == (target, False, pytest.approx(0.48199, abs=1e-5))
    assert bar.turn(90) == []


def test_assigning_an_angle_sweeps_nothing(world):
    bar = world.add((0, -1, 100, 2), "sword", pivot=(0, 0))
    world.add(Circle(50, 50, 1), "target")
    bar.angle = 90
    assert not world.step().begin


def test_queries_see_the_turned_shape(world):
    bar = world.add((0, -1, 100, 2), "solid", pivot=(0, 0), angle=45)
    assert world.query_point(50, 50) == [bar]
    assert world.query_point(50, 0) == world.query(Circle(60, 20, 9)) == []
    hit = world.raycast((50, 0), (0, 50))
    assert hit.point == near((25 + 0.5**0.5, 25 - 0.5**0.5))
    assert hit.normal == near((0.5**0.5, -(0.5**0.5)))


# Exactness


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("pivot", [None, (-3.7, 11.1)])
@pytest.mark.parametrize("way", ["turn", "spin", "angle"])
def test_four_quarter_turns_give_the_same_bits(shape, pivot, way):
    world = World(dt=1)
    body = world.add(shape, "thing", pivot=pivot, spin=90 * (way == "spin"))
    before = body.shape, body.rect, body.pivot
    for _ in range(4):
        world.step()
        body.turn(90 * (way == "turn"))
        body.angle += 90 * (way == "angle")
    assert (body.shape, body.rect, body.pivot) == before


def test_the_cores_sine_and_cosine_are_right(world):
    needle = world.add(Capsule((0, 0), (1, 0), 0), "thing", pivot=(0, 0))
    for tenths in range(-7200, 7200, 7):
        needle.angle = tenths / 10
        radians = math.radians(tenths / 10)
        assert needle.shape.end == pytest.approx((math.cos(radians), math.sin(radians)), abs=4e-15)


def test_a_long_spin_does_not_wear_a_shape(world):
    body = world.add((0, 0, 40, 10), "thing", spin=1234.5)
    run(world, 2000)
    body.angle = 0
    assert body.shape == Box(0, 0, 40, 10)


# Children


def test_a_child_turns_with_its_parent(world):
    tank = world.add((-10, -10, 20, 20), "tank")
    gun = world.add((10, -1, 30, 2), "gun", parent=tank)
    tank.turn(90)
    assert (gun.rect, gun.angle) == ((-1, 10, 2, 30), 90)
    tank.angle = 180
    tank.x += 100
    assert gun.rect == (60, -1, 30, 2)


def test_a_child_spins_relative_to_its_parent():
    world = World(dt=1)
    tank = world.add((-10, -10, 20, 20), "tank", spin=90)
    gun = world.add((10, -1, 30, 2), "gun", parent=tank, pivot=(10, 0), spin=90)
    world.step()
    assert (gun.angle, gun.pivot, gun.rect) == (180, (0, 10), (-30, 9, 30, 2))


def test_a_child_is_swept_along_its_arc():
    world = World(dt=1)
    world.rules.detect("sword", "target")
    hub = world.add(Circle(0, 0, 1), "hub", spin=180)
    world.add(Circle(100, 0, 1), "sword", parent=hub)
    on_the_arc = world.add(Circle(0, 100, 1), "target")
    world.add(Circle(50, 0, 1), "target")
    (begin,) = world.step().begin
    assert (begin.other, begin.time) == (on_the_arc, near(0.5 - 2 * math.asin(0.01) / math.pi))


# Turning solids


@pytest.mark.parametrize("distance", [20, 50, 90])
@pytest.mark.parametrize("spin", [3600, -3600, 360])
def test_a_fast_bar_pushes_a_circle_and_never_passes_it(world, distance, spin):
    bar = world.add((0, -1, 100, 2), "solid", pivot=(0, 0), spin=spin)
    x, y = distance * math.cos(0.5), distance * math.sin(math.copysign(0.5, spin))
    ball = world.add(Circle(x, y, 3), "actor")
    for step in steps(world, 30):
        assert not geometry.overlaps(bar.shape, ball.shape) and not ball.crushed
        ahead = math.degrees(math.atan2(ball.center[1], ball.center[0])) - step * spin / 60
        if math.hypot(*ball.center) < 100:
            assert 0 < ahead * math.copysign(1, spin) % 360 < 30
    assert math.dist(ball.center, (x, y)) > 10


@pytest.mark.parametrize(
    "shape", [Box(25, -10, 10, 10), Circle(30, -5, 5), Capsule((30, -15), (30, -5), 5)]
)
@pytest.mark.parametrize("spin", [10, -10])
def test_a_rider_stays_on_a_plank_until_it_is_too_steep(world, shape, spin):
    plank = world.add((-50, 0, 100, 4), "solid", spin=spin)
    rider = world.add(shape, "actor", gravity=900)
    for _ in steps(world, 6 * round(rider.max_slope) - 1):
        assert rider.floor is plank
        assert abs(geometry.gap(rider.shape, plank.shape)) < 1e-6
    assert math.dist((rider.center[0], rider.bottom), plank.pivot) == pytest.approx(30, abs=5)
    run(world, 3)
    assert not rider.on_floor


def test_a_flipper_bats_a_ball(world):
    world.rules.block("ball", by="solid", bounce=0.5)
    flipper = world.add(Capsule((0, 0), (60, 0), 4), "solid", pivot=(0, 0))
    ball = world.add(Circle(50, -9, 5), "ball", gravity=900)
    run(world, 10)
    flipper.spin = -900
    run(world, 2)
    flipper.spin = 0
    assert math.hypot(*ball.velocity) >= 50 * math.radians(900) and ball.vy < 0
    run(world, 10)
    assert ball.center[1] < -120


def test_a_windmill_crushes_against_the_floor(world):
    world.add((-200, 50, 400, 10), "solid")
    world.add((0, -2, 100, 4), "solid", pivot=(0, 0), spin=60)
    actor = world.add((70, 40, 10, 10), "actor", gravity=900)
    world.add((60, 45, 10, 5), "solid")
    assert any(actor in world.step().crushed for _ in range(60))


def test_a_one_way_side_turns_with_its_body():
    world = World(dt=1)
    world.rules.block("actor", by="solid")
    world.add((50, 0, 4, 4), "solid", one_way=True, angle=90)
    actor = world.add((40, 0, 4, 4), "actor", velocity=(20, 0))
    world.step()
    assert actor.left == 60
    actor.vx = -20
    world.step()
    assert actor.left == 54


# Blocked bodies that turn


def corridor(world):
    return world.add((-100, -15, 300, 10), "solid"), world.add((-100, 15, 300, 10), "solid")


@pytest.mark.parametrize("way", [1, -1])
def test_a_car_in_a_corridor_turns_until_it_touches_both_walls(world, way):
    walls = corridor(world)
    car = world.add((0, 0, 40, 10), "actor")
    hits = car.turn(90 * way)
    assert {hit.body for hit in hits} == set(walls)
    assert (car.top, car.bottom) == near((-5, 15))
    jammed = math.degrees(math.asin(20 / math.hypot(40, 10)) - math.atan(10 / 40))
    assert car.angle == pytest.approx(way * jammed, abs=1e-5)


def test_a_car_that_is_held_in_a_turn_keeps_its_bits(world):
    corridor(world)
    car = world.add((0, 0, 40, 10), "actor", spin=200)
    run(world, 30)
    before = car.rect, car.angle
    run(world, 30)
    assert (car.rect, car.angle) == before and not car.crushed


def test_a_car_that_turns_against_a_wall_is_moved_clear(world):
    world.add((-100, 10, 300, 10), "solid")
    car = world.add((0, 0, 40, 10), "actor")
    car.turn(90)
    assert (car.angle, car.center[0]) == (90, 20)
    assert car.center[1] == pytest.approx(10 - math.hypot(20, 5), abs=0.01)


def test_a_turned_car_slides_along_a_wall(world):
    world.add((-100, 40, 900, 10), "solid")
    car = world.add((0, 0, 40, 10), "actor", angle=30)
    for _ in range(60):
        car.velocity = 120, 90
        world.step()
    assert (car.center[0], car.bottom) == near((140, 40))


@pytest.mark.parametrize("rule", ["push", "collide", "separate"])
@pytest.mark.parametrize(
    "shape", [Box(0, 0, 20, 10), Capsule((5, 5), (15, 5), 5), Polygon([(0, 0), (20, 5), (0, 10)])]
)
def test_turned_bodies_meet_by_their_true_shapes(rule, shape):
    world = World(dt=1 / 60)
    getattr(world.rules, rule)("a", "a")
    first = world.add(shape, "a", angle=45)
    second = world.add(shape, "a", angle=45)
    second.center = first.center[0] + 10, first.center[1] - 10
    before = second.center
    run(world, 10)
    assert second.center == before  # though their boxes overlap
    for _ in range(60):
        first.velocity = 30, -30
        world.step()
        assert not geometry.overlaps(first.shape, second.shape, 1.5 if rule == "separate" else 1e-6)
    assert math.dist(second.center, before) > 5


# Gravity in other directions


def test_a_hero_under_a_moving_ceiling_is_carried_and_jumps_down(world):
    ceiling = world.add((-100, -10, 400, 10), "solid", velocity=(30, 0))
    body = world.add((0, 0, 10, 20), "actor")
    body.gravity_direction = "up"
    hero = Platformer(body, jump_height=48)
    run(world, 60)
    assert (body.floor, body.top, body.x, hero.state) == (ceiling, 0, near(30), "idle")
    hero.input(jump=True)
    assert max(body.top for _ in steps(world, 40)) == pytest.approx(48, abs=0.01)


def test_flipping_gravity_sends_a_body_to_each_wall_in_turn(world):
    for wall in [(-10, -10, 120, 10), (-10, 100, 120, 10), (-10, 0, 10, 100), (100, 0, 10, 100)]:
        world.add(wall, "solid")
    body = world.add((40, 40, 10, 20), "actor", gravity=900)
    for direction, place in [
        ("up", (40, 0)),
        ("left", (0, 0)),
        ("down", (0, 80)),
        ("right", (90, 80)),
    ]:
        body.gravity_direction = direction
        assert not body.on_floor
        run(world, 60)
        assert (body.x, body.y, body.on_floor, body.velocity) == (*place, True, (0, 0))


# Hard cases


@pytest.mark.parametrize("x", [64, 77, 83, 91])
@pytest.mark.parametrize(("angle", "spin", "speed"), [(-4, -90, -60), (3, 150, 140), (9, 90, -140)])
def test_a_tank_that_steers_in_a_corridor_is_neither_crushed_nor_thrown(
    world, x, angle, spin, speed
):
    world.add((0, 0, 256, 32), "solid")
    world.add((0, 64, 96, 32), "solid")
    tank = world.add(Box.centered(x, 48, 40, 24), "actor", angle=angle, spin=spin)
    for _ in range(20):
        way = cmath.rect(speed, math.radians(tank.angle))
        before, tank.velocity = tank.center, (way.real, way.imag)
        assert world.step().crushed == []
        assert math.dist(before, tank.center) < 7


@pytest.mark.parametrize("spin", [720, 900, 3000])
@pytest.mark.parametrize("x", [45, 90, 140])
def test_a_catapult_never_passes_through_its_rider(world, spin, x):
    plank = world.add((0, 0, 400, 2), "solid", pivot=(0, 0))
    rider = world.add((x, -24, 12, 24), "actor", gravity=900)
    world.step()
    plank.spin = -spin
    while plank.angle > -100:
        world.step()
        assert (complex(*rider.center) * cmath.rect(1, -math.radians(plank.angle))).imag < 0


@pytest.mark.parametrize("bounce", [0.05, 0.3, 1])
@pytest.mark.parametrize("x", range(15, 60, 10))
def test_a_flipper_has_no_dead_spot(world, bounce, x):
    world.rules.block("ball", by="solid", bounce=bounce)
    flipper = world.add(Capsule((0, 0), (60, 0), 8), "solid", pivot=(0, 0))
    ball = world.add(Circle(x, -15, 7), "ball", gravity=700)
    world.step()
    flipper.spin = -900
    run(world, 2)
    assert math.hypot(*ball.velocity) > 0.8 * x * math.radians(900)


@pytest.mark.parametrize("spin", [90, 3000])
def test_a_spinning_bumper_takes_no_speed_from_a_ball(world, spin):
    world.rules.block("ball", by="solid", bounce=1)
    world.add(Circle(0, 0, 30), "solid", spin=spin)
    ball = world.add(Circle(-61, 0, 5), "ball", velocity=(300, 0))
    run(world, 10)
    assert ball.velocity == pytest.approx((-300, 0), abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["block", "push", "collide"])
def test_a_revolving_door_puts_no_crate_into_another(world, rule):
    getattr(world.rules, rule)("actor", "actor")
    world.add((-100, -3, 200, 6), "solid", spin=120)
    places = product(range(-80, 81, 32), (20, 36, 52))
    crates = [world.add(Box.centered(x, y, 15.5, 14), "actor") for x, y in places]
    crates += [world.add(Box.centered(x, 28, 14, 30), "actor") for x in range(-64, 65, 32)]
    for _ in range(60):
        assert world.step().crushed == []
        for crate in crates:
            assert set(world.query(crate.shape)) == {crate}


@pytest.mark.parametrize("direction", ["left", "right"])
def test_with_sideways_gravity_the_defaults_go_by_the_width(world, direction):
    body = world.add((0, 0, 20, 10), "actor")
    body.gravity_direction = direction
    assert Platformer(body).jump_height == 2.5 * 20


@pytest.mark.parametrize("spin", [343, 777])
def test_a_restored_world_meets_at_the_same_time_and_point(world, spin):
    world.add((200, 199, 30, 2), "sword", pivot=(200, 200), spin=spin, velocity=(0.7, 0.3))
    world.add((223, 215, 30, 8), "target")
    twin, touches = World(), 0
    for _ in range(200):
        twin.restore(world.snapshot())
        ours, theirs = ([(c.time, c.point) for c in w.step().begin] for w in (world, twin))
        assert ours == theirs
        touches += len(ours)
    assert touches >= 3


@pytest.mark.parametrize("shape", [Box(-6, -50, 12, 24), Capsule((0, -44), (0, -32), 6)])
@pytest.mark.parametrize("size", [(16, 16), (12, 8)])
def test_a_body_resized_on_a_tilted_one_way_floor_stays_on_it(world, shape, size):
    plank = world.add((-200, 0, 400, 4), "solid", one_way=True, angle=20)
    body = world.add(shape, "actor", gravity=900)
    run(world, 40)
    body.size = size
    run(world, 20)
    assert body.floor is plank


@pytest.mark.parametrize("side", [-1, 1])
def test_a_capsules_head_is_eased_past_a_corner(world, side):
    world.add((-99, 0, 200, 9), "solid")
    world.add(Box.centered(29 * side, -120, 50, 160), "solid")
    body = world.add(Capsule((0, -18), (0, -6), 6), "actor")
    hero = Platformer(body, jump_height=60, corner_correction=4)
    world.step()
    hero.input(jump=True)
    assert min(body.bottom for _ in steps(world, 40)) == pytest.approx(-60, abs=0.1)
    assert body.center[0] == near(-2 * side)


def test_a_body_that_spins_follows_a_path_by_its_pivot(world):
    mill = world.add((0, -2, 40, 4), "solid", pivot=(0, 0), spin=90)
    mill.follow([(0, 0), (100, 0)], 50, loop="once")
    for step in steps(world, 150):
        assert mill.pivot == near((min(step * 50 / 60, 100), 0))
