import math
import random

import numpy as np
import pytest
from hypothesis import strategies as st
from support import geometry
from support.random_shapes import KINDS, Dice, model_of, seeded

from abut import Box, Capsule, Circle, Polygon, Tiles, World
from abut._scene import sense_calls

SCENES = seeded(0.15, y_up=st.booleans(), on_grid=st.booleans())


def world_of(*shapes, y_up=False):
    world = World(y_up=y_up)
    for shape in shapes:
        world.add(shape, "wall")
    return world


def clutter(dice, y_up, count=5):
    return world_of(*(dice.shape(dice.choice(KINDS), reach=30) for _ in range(count)), y_up=y_up)


def area(points):
    pairs = zip(points, points[1:] + points[:1], strict=True)
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairs)) / 2


def crossing(outline, start, end):
    """How far along a ray it crosses an outline, which it must do just once."""
    (x, y), (dx, dy) = np.subtract(outline, start).T, np.subtract(end, start)
    aside, along = x * dy - y * dx, (x * dx + y * dy) / (dx * dx + dy * dy)
    share = aside / (aside - np.roll(aside, -1) + 1e-300)
    times = along + share * (np.roll(along, -1) - along)
    [time] = times[(share >= 0) & (share < 1) & (times > 0)]
    return time


# Rays between solids that touch

PINCHES = {
    "a seam": ([(-8, 0, 8, 9), (0, 0, 8, 9)], (0, -4), (0, 20)),
    "a seam that starts halfway": ([(-8, -3, 8, 9), (0, 0, 8, 2)], (0, -4), (0, 20)),
    "two corners, across": ([(-8, -8, 8, 8), (0, 0, 8, 8)], (4, -4), (-6, 6)),
    "two corners, askew": ([(-8, -8, 8, 8), (0, 0, 8, 8)], (1, -7), (-1, 7)),
    "two corners, along": ([(-8, -8, 8, 8), (0, 0, 8, 8)], (0, -20), (0, 20)),
    "two circles": ([Circle(-3, -4, 5), Circle(6, 8, 10)], (-8, 6), (8, -6)),
    "a ball on a floor": ([Circle(0, -5, 5), (-20, 0, 40, 5)], (-30, 0), (30, 0)),
    "a tip on a floor": ([Polygon([(0, 0), (-3, -9), (3, -9)]), (-9, 0, 20, 5)], (30, 0), (-5, 0)),
    "a joint": ([Polygon([(-5, 2), (0, 0)]), Polygon([(0, 0), (5, 1)])], (0, -4), (0, 4)),
    "a slanted seam": (
        [Polygon([(0, 0), (9, 9), (0, 9)]), Polygon([(0, 0), (9, 0), (9, 9)])],
        (-3, -3),
        (20, 20),
    ),
    "a tile and a box": ([Tiles(["#"], 8, (-8, 0)), (0, 0, 8, 9)], (0, -4), (0, 20)),
    "the foot of a zigzag": (
        [Polygon([(-4, -9), (0, -6)]), Polygon([(0, -6), (0, 0)]), Polygon([(0, 0), (4, 3)])],
        (0, -20),
        (0, 20),
    ),
}


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("name", PINCHES)
def test_no_ray_passes_between_solids_that_touch(name, y_up):
    shapes, start, end = PINCHES[name]
    world = world_of(*shapes, y_up=y_up)
    hit = world.raycast(start, end)
    assert hit.point == pytest.approx((0, 0))
    assert np.dot(hit.normal, np.subtract(end, start)) < 0
    assert world.raycast_all(start, end)[0].time == hit.time
    assert world.raycast(start, end, ignore=world[0]) is None


@pytest.mark.parametrize("rows", [["#.", ".#"], [".#", "#."]])
def test_no_ray_passes_through_a_diagonal_wall_of_tiles(rows):
    world = world_of(Tiles(rows, 16))
    x = 24 if rows[0] == "#." else 8
    assert world.raycast((x, 8), (32 - x, 24)).point == (16, 16)
    assert world.raycast((16, 16), (x, 8)) is None  # it leaves them


def test_a_ray_passes_solids_that_do_not_touch():
    assert world_of((-8, 0, 8, 9), (0, 9.01, 8, 9)).raycast((0, -4), (0, 30)) is None
    assert world_of((0, 0, 8, 8), (8, 0, 8, 8)).raycast((-4, 0), (30, 0)) is None


def test_a_ray_within_a_seam_starts_inside_and_one_at_its_mouth_may_leave():
    world = world_of((-8, 0, 8, 9), (0, 0, 8, 9))
    hit = world.raycast((0, 4), (0, 30))
    assert (hit.body, hit.time, hit.point, hit.normal) == (world[0], 0, (0, 4), (0, 0))
    assert world.raycast((0, 0), (0, 30)).normal == (0, -1)
    assert world.raycast((0, 0), (0, -30)) is None


def test_a_seam_of_one_way_bodies_is_closed_only_from_above():
    world = World()
    world.rules.block("hero", by="ledge")
    hero = world.add((50, -50, 2, 2), "hero")
    for x in -8, 0:
        world.add((x, 0, 8, 4), "ledge", one_way=True)
    assert world.raycast((0, -9), (0, 9), solid_to=hero).point == (0, 0)
    assert world.raycast((0, 9), (0, -9), solid_to=hero) is None


def test_walking_a_layer_finds_what_sweeping_all_of_it_does():
    dice = random.Random(3)
    rows = ["".join(dice.choices(" #/-", (30, 2, 1, 1), k=40)) for _ in range(30)]
    quick, slow = world_of(Tiles(rows, 8)), world_of(Tiles(rows, 8))
    slow._disable_fast_paths()
    for _ in range(300):
        ray = [(4 * dice.randint(-9, 89), 4 * dice.randint(-9, 69)) for _ in range(2)]
        a, b = (
            (h and (h.time, h.normal, h.cell)) for h in (quick.raycast(*ray), slow.raycast(*ray))
        )
        assert a == b


# Arrays


@pytest.mark.parametrize("only_boxes", [False, True])
@SCENES
def test_batch_rays_equal_single_ones(only_boxes, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    world = World(y_up=y_up) if only_boxes else clutter(dice, y_up)
    for _ in range(25 * only_boxes):
        world.add((*dice.pair(40), dice.randint(0, 12), dice.randint(0, 12)), "wall")
    if seed % 2:  # enough for the batch to make a grid
        world.bulk.add([(*dice.pair(40), 2, 2) for _ in range(30)], "wall")
    starts, ends = ([dice.pair(40) for _ in range(70)] for _ in range(2))
    ignore = [dice.randrange(-1, 5) for _ in starts]
    times, ids, normals = world.bulk.raycast(starts, ends, ignore=ignore)
    for i, (start, end, left_out) in enumerate(zip(starts, ends, ignore, strict=True)):
        hit = world.raycast(start, end, ignore=None if left_out < 0 else world[left_out])
        single = (hit.time, hit.body.id, *hit.normal) if hit else (1, -1, 0, 0)
        assert (times[i], ids[i], *normals[i]) == single


def test_batch_rays_take_one_start_and_groups():
    world = world_of((10, -5, 5, 10))
    world.add((5, -5, 1, 10), "glass")
    times, ids, normals = world.bulk.raycast((0, 0), [(20, 0), (0, 20)], groups="wall")
    assert (times.tolist(), ids.tolist()) == ([0.5, 1], [0, -1])
    assert normals.tolist() == [[-1, 0], [0, 0]]
    assert world.bulk.raycast((0, 0), [(20, 0)], groups=[])[1].tolist() == [-1]
    assert world.bulk.raycast([], [])[2].shape == (0, 2)


def test_bulk_query_alive_and_group():
    world = world_of((0, 0, 500, 5))
    ids = world.bulk.add([(x, 0, 5, 5) for x in (0, 10, 20, 30)], "shot")
    world[ids[3]].enabled = False
    assert world.bulk.query((0, 0, 12, 9)).tolist() == [0, *ids[:2]]
    assert world.bulk.query((0, 0, 12, 9), groups="shot", outside=True).tolist() == [ids[2]]
    world.bulk.remove(ids[:1])
    assert world.bulk.alive([*ids, -1, 99]).tolist() == [False, True, True, True, False, False]
    world.rules.detect("spent", "wall")
    world.bulk.set(ids[1:3], "group", "spent")
    assert world.step().begin.ids.tolist() == [[0, ids[1]], [0, ids[2]]]
    with pytest.raises(KeyError):
        world.bulk.set(ids[::-1], "group", "wall")
    assert world.bulk.ids("wall").tolist() == [0]


@pytest.mark.parametrize(
    ("ask", "error", "complaint"),
    [
        (lambda w: w.bulk.raycast([(0, 0)], [(0, 0, 0)]), ValueError, r"ends .* \(n, 2\)"),
        (lambda w: w.bulk.raycast([(0, 0)] * 3, [(1, 1)] * 2), ValueError, "starts .* shape"),
        (lambda w: w.bulk.raycast([(0, math.nan)], [(1, 1)]), ValueError, "starts .* nan"),
        (lambda w: w.bulk.raycast((0, 0), [(1, 1)], ignore=[1, 2]), ValueError, "ignore .* shape"),
        (lambda w: w.bulk.raycast((0, 0), [(1, 1)], ignore=w[0]), TypeError, "ignore .* ids"),
        (lambda w: w.nearest((0, 0), count=-1), ValueError, "count"),
        (lambda w: w.nearest((0, 0), within=math.nan), ValueError, "within .* nan"),
        (lambda w: w.free_spot((0, 0, 1, 1), within=-1), ValueError, "within"),
        (lambda w: w.visible((0, 0), 0), ValueError, "radius"),
        (lambda w: w.query_point(0, 0, ignore=[w[0], 3]), TypeError, "ignore .* 3"),
    ],
)
def test_bad_input_is_refused_with_the_reason(ask, error, complaint):
    with pytest.raises(error, match=complaint):
        ask(world_of((0, 0, 1, 1)))


def test_several_bodies_can_be_ignored():
    world = world_of(*[(x, 0, 5, 5) for x in range(0, 50, 10)])
    assert world.raycast((-9, 2), (99, 2), ignore=(world[i] for i in (3, 0, 1))).body is world[2]
    assert world.nearest((0, 0), count=9, ignore=world.bodies()[1:]) == [world[0]]
    assert len(world.query((0, 0, 99, 9), ignore=[])) == 5


# Nearest, free spots and sight


def test_nearest_goes_by_shapes_and_not_by_centres():
    world = world_of((10, -50, 2, 100), (20, 39, 2, 2), (1e8, 0, 1, 1))
    assert world.nearest((0, 40)) == world.nearest((0, 40), count=5, within=10) == [world[0]]
    assert world.nearest((0, 40), count=5) == world.bodies()
    assert world.nearest((0, 40), within=9.9) == World().nearest((0, 0)) == []


@SCENES
def test_nearest_agrees_with_the_model(seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    world, (x, y) = clutter(dice, y_up), dice.pair(60)
    order = world.nearest((x, y), count=5)
    reached = [world.query(Circle(x, y, radius)) for radius in range(1, 150, 3)]
    assert all(set(found) == set(order[: len(found)]) for found in reached)
    assert len(order) == sum(bool(model_of(body.shape, y_up)) for body in world)
    tip = geometry.point(x, y)
    assert not world.query_point(x, y) or geometry.touches(tip, model_of(order[0].shape, y_up))


def test_free_spot_tries_no_place_that_is_deep_in_a_solid(monkeypatch):
    world = world_of(Tiles(["#  " * 20, "   " * 20] * 30, 16))
    tried = []
    is_free = sense_calls._is_free
    monkeypatch.setattr(sense_calls, "_is_free", lambda *how: tried.append(how) or is_free(*how))
    assert world.free_spot(Circle(480, 480, 80), within=200) is None
    assert len(tried) == 1  # where it is


def test_free_spot_finds_a_gap_that_just_fits():
    world = world_of(Tiles(["#####", "## ##", "#####"], 10))
    assert world.free_spot(Box.centered(21, 12, 10, 10), within=6) == (25, 15)
    assert world.free_spot(Circle(21, 12, 5), within=6) == pytest.approx((25, 15))
    assert world.free_spot(Box.centered(21, 12, 10, 10), within=4.9) is None
    assert world.free_spot(Box.centered(21, 12, 11, 10), within=math.inf) == (21, -5)
    assert world.free_spot(Circle(-50, 0, 5), within=0) == (-50, 0)


@pytest.mark.parametrize("kind", ["box", "circle", "polygon"])
@SCENES
def test_no_spot_is_nearer_than_the_free_one(kind, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    world = clutter(dice, y_up, 4)
    probe = world.add(dice.shape(kind), "probe")
    (x, y), spot = probe.center, world.free_spot(probe.shape, within=500, groups="wall")
    way = math.dist(spot, (x, y))
    probe.center = spot
    assert world.query(probe.shape, groups="wall") == []
    for _ in range(40 if way > 0.01 else 0):
        angle, length = dice.uniform(0, math.tau), way * dice.uniform(0.7, 0.99)
        probe.center = x + length * math.cos(angle), y + length * math.sin(angle)
        assert world.query(probe.shape, groups="wall")


@pytest.mark.parametrize("eye", [(50, 50), (30, 100), (0, 0)])
@pytest.mark.parametrize("y_up", [False, True])
def test_all_of_a_closed_room_is_visible(eye, y_up):
    world = world_of(Tiles(["####", "#  #", "#  #", "####"], 50, (-50, -50)), y_up=y_up)
    seen = world.visible(eye, 1000)
    assert area(seen) == pytest.approx(10_000)
    assert eye != (50, 50) or len(seen) == 4


def test_nothing_is_visible_from_inside_and_a_disc_in_the_open():
    world = world_of(Circle(0, 0, 5), (20, 0, 5, 5), Tiles(["#", "#"], 5, (40, 0)))
    assert world.visible((1, 1), 9) == world.visible((22, 2), 9) == world.visible((42, 5), 9) == []
    assert area(world.visible((0, 900), 100)) == pytest.approx(math.pi * 1e4, rel=1e-3)


@SCENES
def test_visible_agrees_with_rays(seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    world, eye = clutter(dice, y_up), dice.pair(40)
    if world.query(Circle(*eye, 0.5)):
        return
    outline = world.visible(eye, 60)
    for _ in range(40):
        angle = dice.uniform(0, math.tau)
        end = eye[0] + 60 * math.cos(angle), eye[1] + 60 * math.sin(angle)
        hit = world.raycast(eye, end)
        assert crossing(outline, eye, end) == pytest.approx(hit.time if hit else 1, abs=4e-3)


# Among turned bodies


def turned_clutter(dice, y_up, **options):
    world = World(y_up=y_up)
    for kind in "box", "box", "polygon", "segment", "circle", "capsule", "capsule":
        if kind == "capsule":
            shape = Capsule(dice.pair(30), dice.pair(30), dice.uniform(0.5, 3))
        else:
            shape = dice.shape(kind, reach=30)
        angle = dice.choice([90, 180, dice.uniform(-360, 360), dice.uniform(-360, 360)])
        world.add(shape, "wall", angle=angle, pivot=dice.pair(10), **options)
    return world


@SCENES
def test_the_senses_take_turned_bodies_as_they_stand(seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    turned = turned_clutter(dice, y_up)
    plain = world_of(*(body.shape for body in turned), y_up=y_up)
    point = dice.uniform(-30, 30), dice.uniform(-30, 30)
    probe = Capsule(point, (point[0] + 3, point[1] + 4), 2)

    def senses(world):
        spot = world.free_spot(probe, within=200)
        near = sorted(body.id for body in world.nearest(point, count=9, within=12))
        times = world.bulk.raycast(point, [(99.1, y) for y in range(-200, 200, 7)])[0]
        shift = math.dist(spot, (point[0] + 1.5, point[1] + 2))
        return shift, area(world.visible(point, 60)), *near, *times

    assert senses(turned) == pytest.approx(senses(plain), abs=1e-3)


@SCENES
def test_sight_agrees_with_rays_among_turned_one_way_sides(seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    world = turned_clutter(dice, y_up, one_way=True)
    for body in world.bodies():
        body.enabled = not body.radius  # whose arcs are not exact
    world.rules.block("hero", by="wall")
    eye = world.free_spot(Circle(dice.uniform(-30, 30), dice.uniform(-30, 30), 0.5), within=200)
    hero = world.add((*eye, 0, 0), "hero")
    outline = world.visible(eye, 500, solid_to=hero)
    for turn in range(40):
        end = eye[0] + 150 * math.cos(turn + 0.1), eye[1] + 150 * math.sin(turn + 0.1)
        hit = world.raycast(eye, end, solid_to=hero)
        assert min(crossing(outline, eye, end), 1) == pytest.approx(
            hit.time if hit else 1, abs=1e-4
        )


@pytest.mark.parametrize("eye", [(16, 16), (48, 16), (16, 48), (48, 48), (16, 32), (32, 48)])
def test_no_sight_leaks_between_the_tiles_that_an_eye_is_on(eye):
    world = World()
    world.add(Tiles(["####", "#  #", "#  #", "####"], 16), "wall")
    seen = world.visible(eye, 100)
    assert area(seen) == pytest.approx(32 * 32)
    assert all(15.999 < value < 48.001 for corner in seen for value in corner)


def test_many_rays_can_share_one_end():
    world = World()
    wall = world.add((10, -5, 5, 10), "wall")
    times, ids, _ = world.bulk.raycast([(0, 0), (20, 9), (-20, 0)], (20, 0))
    assert times.tolist() == [0.5, 1, 0.75] and ids.tolist() == [wall.id, -1, wall.id]
