"""`rules.collide`: bodies trade momentum."""

import math
import random

import pytest
from support.terrain import for_seeds

import abut
from abut import Circle, World


def balls(stage, bounce, *places):
    stage.rules.collide("actor", "actor", bounce)
    return [stage.actor(Circle(x, 0, 5)) for x in places]


def test_equal_balls_swap_their_velocities(stage):
    cue, ball = balls(stage, 1, 0, 15)
    cue.vx = 10
    stage.step()
    assert (cue.center, ball.center, cue.vx, ball.vx) == ((5, 0), (20, 0), 0, 10)
    assert [(hit.body, hit.time, hit.normal) for hit in cue.hits] == [(ball, 0.5, (-1, 0))]


@pytest.mark.parametrize(
    ("mass", "bounce", "speeds"),
    [(3, 1, (-4, 4)), (3, 0, (2, 2)), (3, 0.5, (-1, 3)), (math.inf, 1, (-8, 0))],
)
def test_masses_meet_head_on(stage, mass, bounce, speeds):
    light, heavy = balls(stage, bounce, 0, 15)
    light.vx, heavy.mass = 8, mass
    stage.step(3)
    assert (light.vx, heavy.vx) == speeds


def test_newtons_cradle(stage):
    row = balls(stage, 1, -5, 10, 20, 30)
    row[0].vx = 10
    stage.step()
    assert [ball.vx for ball in row] == [0, 0, 0, 10]
    assert [ball.center[0] for ball in row] == [0, 10, 20, 35]


def test_glancing_balls_part_at_a_right_angle(stage):
    stage.rules.collide("actor", "actor", 1)
    cue, ball = stage.actor(Circle(-13, 0, 5), velocity=(25, 0)), stage.actor(Circle(8, 6, 5))
    stage.step()
    assert (cue.velocity, ball.velocity) == ((9, -12), (16, 12))


def test_fast_balls_do_not_pass_through_each_other(stage):
    left, right = balls(stage, 1, 0, 1010)
    left.vx, right.vx = 5000, -5000
    stage.step()
    assert (left.center[0], right.center[0]) == (-4000, 5010)


def test_crates_on_a_floor_trade_momentum(stage):
    stage.rules.collide("actor", "actor")
    floor = stage.solid((-100, 10, 300, 10))
    first = stage.actor((0, 0, 10, 10), gravity=1, velocity=(8, 0))
    second = stage.actor((14, 0, 10, 10), gravity=1)
    stage.step(2)
    assert (first.x, second.x, first.vx, second.vx) == (10, 20, 4, 4)
    assert second.rests_on(floor)


@pytest.mark.parametrize("gap", range(80, 90))
def test_blocked_balls_each_reflect_their_own_velocity(stage, gap):
    stage.rules.block("actor", by="actor", bounce=1)
    left = stage.actor(Circle(0, 0, 10), velocity=(5, 0))
    right = stage.actor(Circle(20 + gap, 0, 10), velocity=(-5, 0))
    stage.step(12)
    assert (left.vx, right.vx) == (-5, 5)


def scatter(rng, count, bounce):
    world = World()
    world.rules.collide("ball", "ball", bounce)
    side = math.isqrt(count - 1) + 1
    for i in range(count):
        x, y = 15 + i % side * 30, 15 + i // side * 30
        shape = Circle(x, y, rng.uniform(4, 12)) if i % 5 else (x - 6, y - 6, 12, 12)
        velocity = rng.uniform(-200, 200), rng.uniform(-200, 200)
        world.add(shape, "ball", velocity=velocity, mass=rng.choice([1, 1, 2, 5]))
    return world, list(world), 30 * side


def energy(bodies):
    return sum(body.mass * (body.vx**2 + body.vy**2) for body in bodies)


def momentum(bodies):
    return sum(body.mass * complex(*body.velocity) for body in bodies)


@for_seeds
def test_momentum_is_kept_and_energy_never_grows(seed):
    rng = random.Random(seed)
    world, bodies, _ = scatter(rng, 12, rng.choice([0, 0.3, 0.9, 1]))
    start = momentum(bodies)
    for _ in range(30):
        before = energy(bodies)
        world.step()
        assert energy(bodies) <= before * (1 + 1e-12)
        assert momentum(bodies) == pytest.approx(start, abs=1e-8)


@pytest.mark.parametrize(
    ("count", "steps"), [(25, 120), pytest.param(1000, 3600, marks=pytest.mark.slow)]
)
def test_balls_in_a_box_keep_their_energy_and_stay_apart(count, steps):
    if count > 25 and not abut.COMPILED:
        pytest.skip("too slow when interpreted")
    world, bodies, side = scatter(random.Random(1), count, 1)
    world.rules.block("ball", by="wall", bounce=1)
    for wall in (-9, 0, 9, side), (side, 0, 9, side), (0, -9, side, 9), (0, side, side, 9):
        world.add(wall, "wall")
    start = energy(bodies)
    for _ in range(12):
        for _ in range(steps // 12):
            world.step()
        for body in bodies:
            assert max(-body.left, -body.top, body.right - side, body.bottom - side) <= 1e-6
            assert not deep_inside(world, body)
    assert energy(bodies) == pytest.approx(start, rel=1e-6)


def deep_inside(world, body):
    core = body.rect[0] + 1e-5, body.rect[1] + 1e-5, body.width - 2e-5, body.height - 2e-5
    if isinstance(body.shape, Circle):
        core = Circle(*body.center, body.shape.radius - 1e-5)
    return [other for other in world.query(core) if other is not body]


@pytest.mark.slow
@pytest.mark.parametrize("bounce", [0, 0.5])
@pytest.mark.parametrize("max_slope", [0, 50])
def test_a_pit_of_balls_settles(bounce, max_slope):
    world = World()
    world.rules.block("ball", by="pit", bounce=bounce)
    world.rules.collide("ball", "ball", bounce=bounce)
    for side in range(6):
        world.add((-40, 60, 80, 10), "pit", pivot=(0, 0), angle=60 * side)
    centers = [(-40 + 16 * (i % 6) + i // 6 % 2, 20 - 16 * (i // 6)) for i in range(24)]
    balls = world.bulk.add_circles(centers, 7, "ball", gravity=700)
    world.bulk.set(balls, "max_slope", max_slope)
    for _ in range(240):
        before = world.bulk.get(balls, "center")
        world.step()
    assert abs(world.bulk.get(balls, "center") - before).max() < 0.2
    assert abs(world.bulk.get(balls, "velocity")).max() <= 4 * 700 * world.dt


def yard(height):
    """A car that touches every crate of a stack."""
    world = World()
    for group in ("car", "crate"):
        world.rules.block(group, by="ground")
        world.rules.collide(group, "crate")
    world.add((0, 100, 900, 10), "ground")
    crates = [world.add((40, 85 - 15 * i, 15, 15), "crate", gravity=900) for i in range(height)]
    car = world.add((30, 100 - 15 * height, 10, 15 * height), "car", gravity=900)
    world.step()
    return world, car, crates


@pytest.mark.parametrize("height", [2, 3])
def test_a_stack_that_is_struck_all_over_stays_a_stack(height):
    world, car, crates = yard(height)
    car.vx = 120
    for _ in range(10):
        world.step()
    assert [crate.left for crate in crates] == [car.right] * height == [50] * height


@pytest.mark.parametrize(("height", "way"), [(1, 6), (2, 4)])
def test_move_only_pushes(height, way):
    _, car, crates = yard(height)
    car.move(12, 0)
    assert [(body.vx, body.left) for body in crates] == [(0, 40 + way)] * height
    assert car.right == 40 + way


@pytest.mark.parametrize("bounce", [0.5, 0.9, 1])
def test_a_puck_pinned_to_a_wall_stores_up_no_speed(bounce):
    world = World()
    world.rules.block("puck", by="wall", bounce=bounce)
    world.rules.collide("mallet", "puck", bounce)
    world.add((100, -100, 20, 200), "wall")
    mallet = world.add(Circle(69, 0, 15), "mallet", mass=math.inf)
    puck = world.add(Circle(92, 0, 8), "puck")
    for _ in range(5):
        mallet.vx = 200
        world.step()
    assert (puck.center, puck.velocity) == ((92, 0), (0, 0))


@pytest.mark.parametrize(("bounce", "speed"), [(0, 0), (1, -10)])
def test_two_of_infinite_mass_are_walls_to_each_other(stage, bounce, speed):
    cue, statue = balls(stage, bounce, 0, 15)
    cue.mass = statue.mass = math.inf
    cue.vx = 10
    stage.step(2)
    assert (cue.vx, statue.vx, statue.center) == (speed, 0, (15, 0))


def fill_bin(count, bounce, drag=0):
    world, dice = World(), random.Random(0)
    world.rules.block("ball", by="wall", bounce=bounce)
    world.rules.collide("ball", "ball", bounce)
    for wall in (18, 400, 204, 2), (18, -9000, 2, 9400), (220, -9000, 2, 9400):
        world.add(wall, "wall")
    shapes = [
        Circle(35 + i % 8 * 23 + dice.uniform(-1, 1), 300 - i // 8 * 23, dice.uniform(5, 10))
        for i in range(count)
    ]
    return world, [world.add(shape, "ball", gravity=600, drag=drag) for shape in shapes]


@pytest.mark.slow
def test_perfectly_bouncy_balls_under_gravity_keep_their_energy():
    world, balls = fill_bin(10, bounce=1)

    def energy():
        """With the velocity of a step taken as that of its middle."""
        falls = [ball.vy + 0.5 * 600 * world.dt for ball in balls]
        speeds = sum(ball.vx**2 + fall**2 for ball, fall in zip(balls, falls, strict=True))
        return 0.5 * speeds + 600 * sum(400 - ball.center[1] for ball in balls)

    start = energy()
    for _ in range(3600):
        world.step()
    assert energy() == pytest.approx(start, rel=0.005)


@pytest.mark.slow
def test_a_bouncy_pile_at_rest_has_no_flood_of_hits():
    world, balls = fill_bin(60, bounce=0.5, drag=2)
    for _ in range(1200):
        world.step()
    for ball in balls:
        assert len(ball.hits) <= len(ball.contacts) + 2  # the bin is three bodies
