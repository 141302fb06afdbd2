"""`rules.push`: a body's own motion moves others, and only the place is passed on."""

import math

import pytest
from support.stage import Grid

from abut import Capsule, Circle, Platformer, Polygon, Tiles, World


@pytest.fixture
def stage(stage):
    stage.rules.push("actor", "crate")
    stage.rules.block("crate", by="crate")
    stage.rules.block("crate", by="solid")
    return stage


def crate(stage, x, y=0, **settings):
    return stage.add((x, y, 10, 10), "crate", **settings)


def test_crate_stops_when_the_push_does(stage):
    actor, box = stage.actor((0, 0, 10, 10)), crate(stage, 10)
    stage.run(actor, 4, 5)
    actor.vx = 0
    for _ in stage.steps(3):
        assert (actor.x, box.x) == (10, 20)
        assert actor.abuts(box)


def test_pusher_keeps_its_velocity_and_passes_none_on(stage):
    actor, box = stage.actor((0, 0, 10, 10), velocity=(8, 0)), crate(stage, 14)
    stage.step()
    assert (actor.x, box.x, actor.vx, box.vx) == (6, 16, 8, 0)


def test_row_is_pushed_up_to_a_wall_and_not_crushed(stage):
    actor, row = stage.actor((0, 0, 10, 10)), [crate(stage, 10), crate(stage, 20)]
    wall = stage.solid((35, -50, 10, 100))
    for step in stage.walk(actor, 6, 5):
        assert actor.x == min(2 * step, 5)
        assert not any(body.crushed for body in (actor, *row))
    assert row[1].abuts(wall)
    assert actor.vx == 0


@pytest.mark.parametrize(("mass", "speed"), [(math.inf, 0), (5, 1), (0.5, 4)])
def test_mass_shares_the_speed_out(stage, mass, speed):
    actor, box = stage.actor((0, 0, 10, 10)), crate(stage, 10, mass=mass)
    stage.run(actor, 6, 3)
    assert (actor.x, box.x) == (3 * speed, 10 + 3 * speed)


def test_pusher_of_infinite_mass_is_slowed_by_nothing_but_a_wall(stage):
    actor, box = stage.actor((0, 0, 10, 10), mass=math.inf), crate(stage, 10, mass=1000)
    stage.solid((35, -50, 10, 100))
    assert [actor.x for _ in stage.walk(actor, 6, 4)] == [6, 12, 15, 15]
    assert not box.crushed


def test_push_goes_one_way(stage):
    actor, box = stage.actor((0, 0, 10, 10)), crate(stage, 10)
    stage.run(box, -4, 3)
    assert (actor.x, box.x) == (0, 10)


def test_two_that_shove_each_other_move_at_their_mean_velocity(stage):
    stage.rules.push("actor", "actor")
    light, heavy = stage.actor((0, 0, 10, 10)), stage.actor((10, 0, 10, 10), mass=3)
    for _ in range(3):
        light.vx, heavy.vx = 2, -6
        stage.step()
    assert (light.x, heavy.x) == (-12, -2)


def test_pusher_slides_along_the_crate(stage):
    actor, box = stage.actor((0, 0, 10, 10), velocity=(4, 1)), crate(stage, 10)
    stage.step(2)
    assert (actor.place, box.place) == ((4, 2), (14, 0))


def test_balls_are_pushed_along_the_line_of_centres(stage):
    actor = stage.actor(Circle(0, 0, 5), velocity=(1.2, 1.6))
    ball = stage.add(Circle(6, 8, 5), "crate")
    stage.step(5)
    assert (actor.center, ball.center) == ((3, 4), (9, 12))


def test_move_pushes_too(stage):
    actor, box = stage.actor((0, 0, 10, 10)), crate(stage, 14)
    actor.move(8, 0)
    assert (actor.x, box.x) == (6, 16)


@pytest.mark.parametrize(
    "carrier", [{}, {"velocity": (1, -2)}, {"velocity": (1, 2)}, {"surface_speed": 1}]
)
def test_push_on_a_floor_a_lift_or_a_belt_carries_the_load(stage, carrier):
    floor = stage.solid((-100, 10, 300, 10), **carrier)
    actor = stage.actor((0, 0, 10, 10), gravity=1)
    box, load = crate(stage, 10, gravity=1), crate(stage, 11, -10, gravity=1)
    stage.run(actor, 4, 5)
    carried = 5 if carrier else 0
    assert (actor.x, box.x, load.x) == (10 + carried, 20 + carried, 21 + carried)
    assert actor.rests_on(floor)
    assert load.rests_on(box)


def test_crate_is_pushed_over_a_hill(stage):
    stage.solid(Polygon([(-20, 10), (40, 10), (80, -10), (120, 10), (300, 10), (140, 99)]))
    actor, box = stage.actor((0, 0, 10, 10), gravity=1), crate(stage, 10, gravity=1)
    for step in stage.walk(actor, 4, 70):
        assert 1.8 * step <= actor.x <= 2.2 * step
        assert actor.abuts(box)
        assert actor.on_floor
        assert box.on_floor


def test_crate_is_pushed_along_tiles_and_off_their_end(stage):
    stage.solid(Grid(["####"], 10, (0, 10)))
    actor, box = stage.actor((0, 0, 10, 10), gravity=1), crate(stage, 10, gravity=1)
    stage.run(actor, 4, 14)
    assert (box.x, box.y) == (38, 0)
    stage.run(actor, 4, 3)
    assert box.y > 0


def test_platformer_runs_on_as_it_pushes():
    world = World()
    world.rules.push("hero", "crate")
    world.rules.block("hero", by="floor")
    world.rules.block("crate", by="floor")
    world.add((-100, 16, 2000, 16), "floor")
    hero = Platformer(world.add((0, 0, 12, 16), "hero"), run_speed=120)
    box = world.add((40, 0, 16, 16), "crate", gravity=900)
    world.step()
    places = []
    for _ in range(90):
        hero.input(move=1)
        world.step()
        assert hero.state == "run"
        places.append(box.x)
    assert places[-30:] == pytest.approx([places[-30] + step for step in range(30)])


def test_pusher_beside_a_crate_still_slips_round_a_corner():
    world = World(dt=1)
    world.rules.push("hero", "crate")
    world.rules.block("hero", by="wall")
    world.add((12, 8, 10, 50), "wall")
    world.add((-11, 0, 10, 10), "crate")
    hero = world.add((0, 0, 10, 10), "hero", velocity=(4, 0))
    hero.corner_slip = 3
    for _ in range(4):
        hero.vx = 4
        world.step()
    assert hero.bottom == 8
    assert hero.x > 10


def test_pusher_on_a_slope_does_not_step_up_into_its_crate(stage):
    stage.solid(Polygon([(-20, 50), (180, -50), (180, 50)]))
    stage.solid((40, -50, 10, 100))
    actor = stage.actor((20, 15, 10, 10), gravity=1, step_up=4)
    box = crate(stage, 30, 10, gravity=1)
    for _ in range(20):
        actor.vx = 2
        stage.step()
        assert actor.right <= box.left
    assert (actor.x, box.x) == (20, 30)


def arena(*solids):
    world = World()
    world.rules.block("body", by="ground")
    world.rules.push("body", "body")
    for shape in solids:
        world.add(shape, "ground")
    return world


@pytest.mark.parametrize(("mass", "speed"), [(1, 0), (1.5, -20), (0.6, 25)])
def test_wrestlers_move_at_their_weighted_mean_whoever_began(mass, speed):
    world = arena((-900, 200, 1800, 20))
    first = world.add((0, 183, 12, 17), "body")
    late = world.add((30, 183, 12, 17), "body", mass=mass)
    for body, way in (first, 1), (late, -1):
        Platformer(body, run_speed=100).input(move=way)
        for _ in range(60):
            world.step()
    start = first.x
    for _ in range(60):
        world.step()
    assert first.x - start == pytest.approx(speed)


@pytest.mark.parametrize("slope", [1, 0.83])
def test_a_pusher_walks_on_to_a_crate_that_has_sunk_over_a_crest(slope):
    world = arena(Polygon([(-200, 0), (0, 0), (900, 900 * slope), (-200, 900 * slope)]))
    hero = world.add((-50, -17, 16, 17), "body")
    crate = world.add((-30, -12, 12, 12), "body", gravity=900)
    Platformer(hero, run_speed=100).input(move=1)
    for _ in range(120):
        world.step()
    assert hero.left > crate.right


def stairs(rise):
    steps = [(80 + 23.3 * i, 200 - (i + 1) * rise, 23.3, 30) for i in range(20)]
    world = arena((-100, 200, 180, 20), *steps)
    hero = world.add((0, 183, 12, 17), "body", gravity=900)
    hero.step_up = 5
    return world, hero


@pytest.mark.parametrize("rise", [3.7, -3.7])
@pytest.mark.parametrize("places", [[(0, 171)], [(0, 171), (1, 159)], [(12, 188)]])
def test_stairs_are_walked_with_a_load_as_they_are_alone(rise, places):
    world, hero = stairs(rise)
    crates = [world.add((*place, 12, 12), "body", gravity=900) for place in places]
    crates[0].step_up = 5
    world.step()
    for _ in range(200):
        hero.vx = 97.3
        ends = world.step().end
        assert all(body.on_floor for body in (hero, *crates))
        assert not any(end.body in crates and end.other in crates for end in ends)
        assert places[0][0] or not any({end.body, end.other} == {hero, crates[0]} for end in ends)
    assert hero.x == pytest.approx(97.3 * 200 / 60 / (2 if places[0][0] else 1), abs=0.1)


def test_a_load_with_no_headroom_keeps_its_bearer_from_stepping_up():
    world, hero = stairs(3.7)
    world.add((-100, 150, 300, 19), "ground")
    crate = world.add((0, 171, 12, 12), "body", gravity=900)
    for _ in range(90):
        hero.vx = 97.3
        world.step()
    assert (hero.right, hero.bottom, crate.bottom) == (80, 200, 183)


def test_a_ball_that_is_wedged_among_others_gathers_no_speed():
    world = arena((-20, -900, 20, 1320), (94, -900, 20, 1320), (-20, 400, 341, 20))
    for i, (x, radius) in enumerate([(49, 16), (28, 26), (42, 20)]):
        ball = world.add(Circle(x, 360 - 60 * i, radius), "body", gravity=900, mass=radius**2)
        ball.max_slope = 0
    for _ in range(900):
        world.step()
    assert [ball.velocity for ball in world.bodies("body")] == [(0, 0)] * 3
    assert not world.step().begin


def test_a_ball_that_rolls_over_another_keeps_one_contact_with_it():
    world = arena((-100, 40, 200, 10))
    world.add(Circle(0, 0, 40), "body", gravity=900, mass=math.inf)
    ball = world.add(Circle(0, -45, 5), "body", gravity=900)
    world.step()
    for _ in range(30):
        ball.vx = 30
        events = world.step()
        assert ball.on_floor and not events.begin and not events.end


def test_a_head_that_meets_the_corner_of_a_crate_lifts_it_and_does_not_shoot_it_aside():
    world = World()
    world.rules.push("player", "crate")
    world.rules.block("crate", by="ground")
    world.add((8, 170, 15, 30), "ground")
    box = world.add((1, 155, 15, 15), "crate", gravity=900)
    world.add(Circle(0, 178, 5), "player", velocity=(0, -240))
    for _ in range(3):
        x = box.x
        world.step()
        assert box.x - x < 2
    assert box.y < 153


def test_a_barrel_on_a_falling_head_is_caught_by_a_ledge_and_not_shot_aside():
    world = World()
    world.rules.block("barrel", by="ground")
    world.rules.push("player", "barrel")
    world.add((0, 162.6, 15, 37.4), "ground")
    player = world.add((15, 150, 10, 20), "player", gravity=770)
    barrel = world.add(Circle(16.4, 143, 7), "barrel", gravity=900)
    for _ in range(13):
        before = barrel.center
        world.step()
        assert math.dist(before, barrel.center) <= 1.5 * player.vy * world.dt


def test_a_crate_beside_a_ledge_falls_while_the_push_on_it_comes_to_nothing(stage):
    stage.solid((-20, 19, 20, 11))
    stage.solid((-20, 30, 100, 10))
    upper, _ = crate(stage, 0, 9, gravity=0.25), crate(stage, 0, 20, gravity=0.25)
    stage.run(stage.actor((10, 0, 10, 30)), -4, 5)
    assert (upper.x, upper.y) == (0, 10)


def test_a_barrel_wedged_between_crates_on_a_slope_keeps_its_contacts():
    world = World()
    world.rules.push("crate", "crate")
    world.rules.block("crate", by="ground")
    world.add(Tiles(["##", "###\\", "####\\", "######"], 16), "ground")
    world.add((32, 1, 15, 15), "crate", gravity=900)
    world.add((60.79, 13.79, 15, 15), "crate", gravity=900, mass=3, velocity=(-6.31, 0))
    world.add(Circle(54.001, 12.07, 7), "crate", gravity=900, drag=1)
    for _ in range(120):
        events = world.step()
    assert not events.begin and not events.end


STANDING = {
    "crate": lambda x: (x, -14, 14, 14),
    "hero": lambda x: (x, -22, 12, 22),
    "capsule": lambda x: Capsule((x + 7, -14), (x + 7, -6), 6),
    "keg": lambda x: Circle(x + 7, -5, 5),
    "barrel": lambda x: Circle(x + 7, -7, 7),
    "cask": lambda x: Circle(x + 7, -8, 8),
}
ROWS = ["barrel", "cask barrel", "keg cask", "crate crate", "crate barrel"]


@pytest.mark.parametrize("pusher", ["hero", "capsule", "cask", "piston"])
@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize("height", [0, 40])
def test_a_row_that_is_pushed_over_a_hill_keeps_to_the_ground(pusher, row, height):
    world = World()
    world.rules.block("load", by="ground")
    world.rules.block("load", by="load")
    hill = [(20, 0), (100, -height), (200, -height), (280, 0)]
    ground = world.add(Polygon([(-99, 0), *hill, (900, 0), (900, 99), (-99, 99)]), "ground")
    if pusher == "piston":
        world.rules.block("load", by="pusher")
        pusher = world.add((-70, -200, 10, 300), "pusher")
    else:
        world.rules.block("pusher", by="ground")
        world.rules.push("pusher", "load")
        pusher = world.add(STANDING[pusher](-70), "pusher", gravity=900)
    shapes = [STANDING[name](18 * i - 50) for i, name in enumerate(row.split())]
    loads = [world.add(shape, "load", gravity=900) for shape in shapes]
    for _ in range(720):
        pusher.vx = 110 * (pusher.x < 300)
        assert not any(ground in (end.body, end.other) for end in world.step().end)
    assert all(load.x > pusher.x >= 300 and load.velocity == (0, 0) for load in loads)


def test_barrels_that_are_pushed_up_sloping_tiles_keep_to_the_ground():
    world = World()
    world.rules.push("hero", "barrel")
    world.rules.block("barrel", by="barrel")
    for group in ("hero", "barrel"):
        world.rules.block(group, by="ground")
    rows = ["/".rjust(11) + "#" * 29, "/".rjust(10) + "#" * 30, "#" * 40]
    ground = world.add(Tiles(rows, 16, origin=(-120, -32)), "ground")
    hero = world.add(STANDING["hero"](-68), "hero", gravity=900)
    for name, x in ("cask", -50), ("barrel", -32):
        world.add(STANDING[name](x), "barrel", gravity=900)
    for _ in range(300):
        hero.vx = 110
        assert not any(ground in (end.body, end.other) for end in world.step().end)
    assert hero.bottom == -32


def test_a_platformer_holds_a_row_at_a_wall_against_a_belt():
    world = World()
    world.rules.push("hero", "crate")
    world.rules.block("crate", by="crate")
    for group in ("hero", "crate"):
        world.rules.block(group, by="ground")
    world.add((-99, 0, 199, 9), "ground").surface_speed = -20
    world.add((40, -99, 10, 99), "ground")
    Platformer(world.add((-12, -22, 12, 22), "hero"), run_speed=110).input(move=1)
    crates = [world.add((x, -14, 14, 14), "crate", gravity=900) for x in (0, 14)]
    for step in range(180):
        world.step()
        assert step < 120 or crates[1].right == 40


def kerb():
    world = World()
    for group in ("hero", "load"):
        world.rules.block(group, by="ground")
    world.rules.block("load", by="load")
    world.bulk.add([(-99, 0, 999, 9), (60, -4, 840, 4)], "ground")
    return world


def climber(world, name, x, group):
    body = world.add(STANDING[name](x), group, gravity=900)
    body.step_up = 5
    return body


@pytest.mark.parametrize("rule", ["push", "collide"])
@pytest.mark.parametrize("pusher", ["hero", "capsule"])
@pytest.mark.parametrize("row", ["cask", "crate", "crate crate"])
def test_a_row_is_pushed_up_a_kerb_that_each_could_climb(rule, pusher, row):
    world = kerb()
    getattr(world.rules, rule)("hero", "load")
    hero = climber(world, pusher, -20, "hero")
    loads = [climber(world, name, 18 * i, "load") for i, name in enumerate(row.split())]
    for _ in range(300):
        hero.vx = 120
        world.step()
    assert all(load.x > hero.x > 80 and load.bottom == -4 for load in loads)


@pytest.mark.parametrize("wait", range(22, 34, 2))
def test_a_bearer_that_climbs_a_kerb_adds_nothing_to_a_jump(wait):
    world = kerb()
    bearer = climber(world, "capsule", 5, "load")
    rider = world.add((6, -40, 12, 20), "load")
    legs = Platformer(rider, jump_height=48)
    feet = []
    for step in range(90):
        bearer.vx = 100
        legs.input(jump=step >= wait)
        feet.append(rider.bottom)
        world.step()
    assert feet[wait] - min(feet) == pytest.approx(48, abs=1)


def corridor(rule):
    world = World()
    getattr(world.rules, rule)("hero", "barrel")
    for group in ("hero", "barrel"):
        world.rules.block(group, by="wall")
    return world


@pytest.mark.parametrize("rule", ["push", "collide"])
@pytest.mark.parametrize(
    ("hero", "barrel"), [(Circle(30, 0, 8), Circle(56, -2, 6)), (Circle(0, 1, 8), Circle(16, 1, 8))]
)
def test_a_ball_enters_a_gap_of_exactly_its_size_as_it_pushes_or_is_pushed(rule, hero, barrel):
    world = corridor(rule)
    world.add(Tiles(["#" * 40, "." * 40, "#" * 40], 16, origin=(48, -24)), "wall")
    hero, barrel = world.add(hero, "hero"), world.add(barrel, "barrel", drag=4)
    for _ in range(300):
        hero.velocity = 60, 0
        world.step()
    assert barrel.x > hero.x > 100


def test_a_barrel_is_pushed_past_the_seams_of_a_slanted_corridor_of_its_own_width():
    def turned(x, y):
        cos, sin = 0.8660254037844387, 0.49999999999999994  # of 30 degrees
        return x * cos - y * sin, x * sin + y * cos

    world = corridor("push")
    for side in 1, -1:
        for x in range(-32, 700, 32):
            corners = (x, 8), (x + 32, 8), (x + 32, 20), (x, 20)
            world.add(Polygon([turned(u, side * v) for u, v in corners]), "wall")
    hero = world.add(Circle(0, 0, 8), "hero")
    world.add(Circle(*turned(17, 0), 8), "barrel")
    for _ in range(600):
        hero.velocity = turned(120, 0)
        world.step()
    assert math.hypot(*hero.center) == pytest.approx(600.5)


def test_the_last_push_does_not_take_a_crate_up_a_kerb_that_comes_at_it():
    world = kerb()
    world.rules.push("load", "load")
    sled = world.add((-90, -2, 9, 2), "ground")
    row = [climber(world, "crate", x, "load") for x in (-28, -14, 0)]
    for speed in 0, 60:
        row[0].vx = speed
        world.step()
    row[0].vx, sled.left, sled.vx = 0, row[2].right, -30
    twin = World()
    twin.restore(world.snapshot())
    world.step()
    twin.step()
    assert twin.digest() == world.digest()
