"""Corners, valleys, gaps and ledges: where a body meets two faces at once, or slips past one."""

import itertools
import math

import pytest
from hypothesis import example
from support.random_shapes import Dice, seeded
from support.stage import Grid

import abut
from abut import Box, Circle, Polygon


def walled(**how):
    world = abut.World()
    world.rules.block("body", by="wall", **how)
    return world


def polar(degrees, length):
    return length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))


def run(world, steps):
    for _ in range(steps):
        world.step()


def hold(world, body, velocity, steps):
    for _ in range(steps):
        body.velocity = velocity
        world.step()
        yield body.rect


@seeded(1)
def test_a_held_input_comes_to_rest_in_any_corner(seed):
    dice, world = Dice(seed), walled()
    middle, half = dice.uniform(0, 360), dice.uniform(15, 85)
    for side in (-half, half):
        world.add(Polygon([(0, 0), polar(middle + side, 900)]), "wall")
    start = polar(middle, 40)
    body = world.add(dice.choice([Circle(*start, 5), Box.centered(*start, 8, 6)]), "body")
    x, y = polar(middle + 180 + dice.uniform(-0.7, 0.7) * min(90 - half, 45), 300)
    body.drift = drift = dice.choice([(0, 0), dice.pair(100)])
    seen = list(hold(world, body, (x - drift[0], y - drift[1]), 150))
    assert len(set(seen[-10:])) == 1
    assert math.hypot(*body.center) <= 5.01 / math.sin(math.radians(half)) or drift != (0, 0)


@seeded(0.4)
def test_a_held_input_comes_to_rest_among_tiles_and_pillars(seed):
    dice, world = Dice(seed), walled()
    rows = ["#" + "".join(dice.choices("       #/\\", k=6)) + "#" for _ in range(6)]
    world.add(abut.Tiles(["#" * 8, *rows, "#" * 8], 16), "wall")
    for _ in range(3):
        world.add(Circle(dice.uniform(16, 112), dice.uniform(16, 112), 7), "wall")
    body = world.add(dice.choice([Circle(64, 64, 6), Box(60, 60, 9, 7)]), "body")
    velocity = polar(dice.randrange(0, 360, 45) + dice.uniform(10, 35), 400)
    assert len(set(list(hold(world, body, velocity, 240))[-10:])) == 1


@seeded(0.5)
def test_a_bounce_is_the_same_as_seen_from_a_moving_solid(seed):
    def bounced(frame):
        dice, world = Dice(seed), walled(bounce=Dice(seed).uniform(0.1, 1))
        paddle = dice.shape(dice.choice(["box", "circle"]), 3)
        world.add(paddle, "wall", velocity=(frame.real, frame.imag))
        start = complex(*polar(dice.uniform(0, 360), 60))
        ball = world.add(Circle(start.real, start.imag, 5), "body")
        ball.velocity = (frame - 3 * start).real, (frame - 3 * start).imag
        run(world, 30)
        return complex(*ball.velocity) - frame

    assert bounced(complex(*Dice(seed + 1).pair(400))) == pytest.approx(bounced(0j), abs=1e-5)


def test_a_paddle_bats_a_ball_that_stands_still(stage):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid(Box(-10, -5, 4, 10), velocity=(4, 0))
    ball = stage.actor(Circle(0, 0, 4), gravity=0)
    stage.step()
    assert (ball.center, ball.velocity) == ((4, 0), (8, 0))


@pytest.mark.parametrize("speed", [-40, 40])
def test_a_ball_comes_to_rest_on_a_lift(speed):
    world = walled(bounce=0.7)
    lift = world.add(Box(-50, 40, 100, 5), "wall", velocity=(0, speed))
    ball = world.add(Circle(0, 0, 5), "body", gravity=900)
    run(world, 240)
    assert ball.floor is lift and ball.velocity == (0, 0) and not ball.hits


@seeded(0.5)
def test_a_body_comes_to_rest_in_any_steep_valley(seed):
    dice = Dice(seed)
    world = walled(bounce=dice.choice([0, dice.uniform(0.1, 0.9)]))
    for degrees in (-dice.uniform(52, 80), dice.choice([270, dice.uniform(232, 260)])):
        world.add(Polygon([(0, 0), polar(degrees, 400)]), "wall")
    shape = dice.choice([Circle(7, -90, 5), Box(3, -90, 8, 6)])
    body = world.add(shape, "body", gravity=900)
    run(world, 1200)
    place = body.rect
    world.step()
    assert (body.rect, body.velocity, body.hits, body.on_floor) == (place, (0, 0), [], True)


def test_a_round_hero_jumps_out_of_a_hole_that_is_too_narrow():
    world = walled()
    world.add(abut.Tiles(["#.#"] * 3, 16), "wall")
    body = world.add(Circle(24, -20, 9), "body")
    hero = abut.Platformer(body, jump_height=40)
    run(world, 60)
    rest = body.y
    hero.input(jump=True)
    assert min(body.y for _ in range(60) if world.step()) == pytest.approx(rest - 40)


@seeded(1)
def test_a_circle_passes_a_gap_of_exactly_its_size(seed):
    dice, world = Dice(seed), walled()
    radius, falls = dice.choice([8, dice.uniform(4, 20)]), dice.random() < 0.3
    for side in (-1, 1):
        block = Box.centered(side * (radius + 20), 20, 40, 40)
        world.add(dice.choice([block, block, Circle(side * (radius + 20), 20, 20)]), "wall")
    body = world.add(Circle(dice.uniform(-0.2, 0.2) * radius, -25, radius), "body")
    if falls:
        body.gravity = 900
        run(world, 120)
    else:
        list(hold(world, body, (dice.uniform(-10, 10), 200), 120))
    assert body.top > 40


def test_a_gap_that_is_a_little_too_narrow_holds_a_circle():
    world = walled()
    world.add(abut.Tiles(["#.#"], 16), "wall")
    ball = world.add(Circle(25, -20, 8.001), "body", gravity=900)
    run(world, 120)
    assert ball.center[1] < 0 and ball.on_floor


@pytest.mark.parametrize(("y", "passes"), [(3, True), (-4, True), (5, False), (-4.5, False)])
def test_corner_slip_eases_a_body_into_a_doorway(stage, y, passes):
    stage.solid(Grid(["#", " ", "#"], origin=(20, -16)))
    hero = stage.actor(Box(0, y, 16, 16), corner_slip=4)
    stage.run(hero, 3, 10)
    assert hero.place == ((30, 0) if passes else (4, y))


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
@pytest.mark.parametrize("side", [-1, 1])
def test_corner_slip_works_every_way_round_but_not_with_gravity(way, side):
    def end(gravity):
        world = walled()
        world.add(Box.centered(30 * way[0], 30 * way[1], 10, 10), "wall")
        start = 7 * side * way[1], 7 * side * way[0]
        body = world.add(Box.centered(*start, 10, 10), "body", gravity=gravity)
        body.corner_slip = 4
        list(hold(world, body, (60 * way[0], 60 * way[1]), 60))
        return body.center[0] * way[0] + body.center[1] * way[1]

    assert (end(0), end(1e-3)) == pytest.approx((60, 20))


@seeded(0.5)
def test_stairs_that_can_be_climbed_are_walked_down(seed):
    dice, world = Dice(seed, on_grid=seed % 2), walled()
    side, x, y = dice.choice([-1, 1]), 0, 0
    for _ in range(6):
        x += dice.number(8, 20)  # wide enough for the circle to stand on
        world.add(Box.centered(side * (x - 50), y + 50, 100, 100), "wall")
        y += dice.number(1, 6)
    world.add(Box(-500, y, 1000, 10), "wall")
    shape = dice.choice([Box.centered(-9 * side, -8, 10, 16), Circle(-9 * side, -8, 8)])
    body = world.add(shape, "body", gravity=900)
    body.step_up, pace = 6, side * 60 * dice.number(2, 5)
    world.step()
    assert all(body.on_floor for _ in hold(world, body, (pace, 0), 80))
    assert body.bottom == y


def test_a_body_falls_off_a_ledge_that_is_higher_than_a_step(stage):
    stage.solid(Box(-20, 4, 22, 20))
    stage.solid(Box(-20, 11, 99, 20))
    walker = stage.actor(Box(-4, 0, 4, 4), gravity=1, step_up=6)
    assert [walker.on_floor for _ in stage.walk(walker, 4, 2)] == [True, False]


@seeded(1)
@example(seed=5118)  # a slope that rises by little more than the tolerance
@example(seed=5286)  # the same, met from a steeper one
def test_a_walk_over_shallow_seams_keeps_its_pace_far_from_the_origin(seed):
    dice, world = Dice(seed), walled()
    far, points, y = dice.choice([-1e7, 1e7]), [], 0
    for i in range(-12, 13):
        y += dice.choice([0, 1e-4, 1e-2, 1, 8]) * dice.uniform(-1, 1)
        points.append((far + 16 * i, far + y))
    for a, b in itertools.pairwise(points):
        world.add(Polygon([a, b, (b[0], far + 600), (a[0], far + 600)]), "wall")
    body = world.add(Box(far, points[12][1] - 60, dice.uniform(4, 30), 20), "body", gravity=900)
    run(world, 40)
    pace = dice.choice([-1, 1]) * dice.uniform(50, 150)
    assert all(body.on_floor for _ in hold(world, body, (pace, 0), 60))
    assert body.x - far == pytest.approx(pace, abs=1e-3)


@seeded(1)
def test_growing_never_takes_a_body_out_of_its_room(seed):
    dice, world = Dice(seed), walled()
    w, h, thick = dice.uniform(12, 30), dice.uniform(12, 30), dice.choice([0.5, 4, 16])
    skirting = dice.choice([0, 2])  # the walls need not reach the floor
    for wall in (-thick, -thick, w + 2 * thick, thick), (-99, h, 200, 99):
        world.add(wall, "wall")
    for x in (-thick, w):
        world.add((x, 0, thick, h - skirting), "wall")
    x, is_round = dice.uniform(5, w - 5), dice.random() < 0.3
    body = world.add(Circle(x, h - 5, 5) if is_round else (x - 5, h - 10, 10, 10), "body")
    for _ in range(3):
        size = dice.uniform(10, 70), dice.uniform(10, 70)
        body.size = (size[0], size[0]) if is_round else size
        world.restore(world.snapshot())
        dice.choice([world.step, lambda: body.move(0, 0)])()
        assert 0 < body.center[0] < w and body.bottom == pytest.approx(h)
        assert body.crushed == (body.width > w or body.height > h)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("size", [12, 16])
def test_the_rounding_of_a_heading_snags_on_no_corner(degrees, size):
    world = walled()
    world.add(abut.Tiles(["## ##", "## ##", "     ", "## ##", "## ##"], 16), "wall")
    for corner in itertools.product([32, 48 - size], repeat=2):
        body = world.add(Box(*corner, size, size), "body")
        assert world.cast(body.shape, *polar(degrees, 30), groups="wall") is None
        for _ in range(30):
            body.velocity = polar(degrees, 60)
            world.step()
        assert math.dist((body.x, body.y), corner) == pytest.approx(30)


WALLS = {"tiles": [Grid(["#"] * 4)], "boxes": [(0, 16 * row, 16, 16) for row in range(4)]}


@pytest.mark.parametrize("wall", WALLS)
@pytest.mark.parametrize("width", [0, 16])
@pytest.mark.parametrize("vy", [-8, 8])
def test_body_with_no_height_slides_past_a_seam_in_a_wall(stage, wall, width, vy):
    for shape in WALLS[wall]:
        stage.solid(shape)
    actor = stage.actor((16, 32, width, 0), vx=-8, vy=vy)
    stage.step()
    assert actor.place == (16, 32 + vy)
    assert not actor.on_floor


@pytest.mark.parametrize("height", [0, 16])
def test_body_with_no_width_slides_past_a_seam_in_a_floor(stage, height):
    stage.solid((0, 16, 16, 16))
    stage.solid((16, 16, 16, 16))
    actor = stage.actor((16, 16 - height, 0, height), vx=8, vy=8)
    stage.step()
    assert actor.place == (24, 16 - height)
