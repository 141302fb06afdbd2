"""`rules.separate`: soft bodies ease each other aside."""

import math
import random
from itertools import combinations

import pytest
from support.terrain import Dice, for_seeds

import abut
from abut import Circle, Tiles, World


@pytest.fixture
def world():
    world = World()
    world.rules.separate("npc", "npc")
    world.rules.block("npc", by="wall")
    return world


def run(world, steps):
    for _ in range(steps):
        world.step()


def head_for(bodies, x, y, speed):
    for body in bodies:
        way = complex(x, y) - complex(*body.center)
        way *= speed / max(abs(way), 1)
        body.velocity = way.real, way.imag


def test_two_on_one_spot_part_and_come_to_rest(world):
    a, b = (world.add(Circle(50, 50, 8), "npc") for _ in range(2))
    run(world, 15)
    places = a.center, b.center
    assert math.dist(*places) >= 15
    run(world, 30)
    assert (a.center, b.center) == places
    assert a.velocity == b.velocity == a.drift == (0, 0)


def test_crowd_flows_through_a_door(world):
    walls = [world.add((200, y, 16, 400), "wall") for y in (-416, 16)]
    spots = [(160 - i // 13 * 26, (i % 13 - 6) * 26) for i in range(52)]
    crowd = [world.add(Circle(x, y, 12), "npc") for x, y in spots]
    for _ in range(12 * 60):
        for body in crowd:
            head_for([body], 208 if body.center[0] < 204 else 400, 0, 100)
        assert not world.step().crushed
        for body in crowd[:]:
            assert not {*walls} & {*world.query(Circle(*body.center, 12 - 1e-5))}
            if body.center[0] > 240:
                crowd.remove(body)
                body.remove()
    assert crowd == []


def test_heavy_body_wades_through_a_crowd(world):
    for i in range(60):
        world.add(Circle(40 + i // 6 * 22, (i % 6 - 2.5) * 22, 8), "npc")
    giant = world.add(Circle(0, 0, 16), "npc", velocity=(100, 0), mass=50)
    run(world, 150)
    assert giant.center[0] >= 0.8 * 250


def test_two_that_meet_exactly_head_on_get_by(world):
    left = world.add(Circle(0, 0, 8), "npc", velocity=(60, 0))
    right = world.add(Circle(40, 0, 8), "npc", velocity=(-60, 0))
    run(world, 120)
    assert left.center[0] > right.center[0] + 40


@pytest.mark.parametrize("count", [2, 3])
def test_those_that_stand_exactly_level_across_a_corridor_part_along_it(world, count):
    world.add((-10, -100, 10, 200), "wall")
    world.add((20, -100, 10, 200), "wall")
    row = [world.add(Circle(9 + i, 0, 9), "npc") for i in range(count)]
    run(world, 120)
    assert min(math.dist(a.center, b.center) for a, b in combinations(row, 2)) > 17.9
    places = [body.center for body in row]
    run(world, 5)
    assert [body.center for body in row] == places


def test_infinite_mass_is_never_moved(world):
    post = world.add(Circle(0, 0, 8), "npc", mass=math.inf)
    twin = world.add(Circle(0, 4, 8), "npc", mass=math.inf)
    other = world.add(Circle(4, 0, 8), "npc")
    run(world, 30)
    assert (post.center, twin.center) == ((0, 0), (0, 4))
    assert math.hypot(*other.center) > 15.9


def test_bodies_with_gravity_part_only_sideways(world):
    world.add((-200, 20, 400, 10), "wall")
    folk = [world.add((i, 20 - h, 10, h), "npc", gravity=900) for i, h in enumerate((9, 14, 20))]
    for _ in range(60):
        world.step()
        assert [(body.bottom, body.on_floor) for body in folk] == [(20, True)] * 3
    assert min(abs(a.x - b.x) for a, b in combinations(folk, 2)) > 9.9


def test_it_needs_no_walls_and_heeds_ignore_and_a_change_of_rule():
    world = World()
    world.rules.separate("a", "b")
    a = world.add(Circle(0, 0, 8), "a")
    b = world.add(Circle(4, 0, 8), "b", ignore=a)
    kin = world.add(Circle(0, 0, 8), "a", ignore=b)
    run(world, 60)
    assert (a.center, b.center, kin.center) == ((0, 0), (4, 0), (0, 0))
    b.remove()
    kin.enabled = False
    b = world.add(Circle(4, 0, 8), "b")
    run(world, 30)
    assert b.center[0] - a.center[0] == pytest.approx(16, abs=0.01)
    world.rules.detect("a", "b")
    b.center = a.center
    run(world, 5)
    assert b.center == a.center


def test_heap_spreads_out(world):
    count = 300 if abut.COMPILED else 30
    heap = [world.add(Circle(0, 0, 8), "npc") for _ in range(count)]
    run(world, 240)
    assert min(math.dist(a.center, b.center) for a, b in combinations(heap, 2)) > 14
    assert max(math.hypot(*body.center) for body in heap) < 16 * math.sqrt(count)


def horde(world, rng):
    world.add(Tiles(["#" * 9, *["#       #", "#  #  # #"] * 3, "#" * 9], 16), "wall")
    for _ in range(25):
        add_monster(world, rng)


def add_monster(world, rng):
    x, y = rng.uniform(24, 120), rng.choice([24, 56, 88])
    shape = Circle(x, y, rng.uniform(4, 8)) if rng.random() < 0.8 else (x - 5, y - 5, 10, 10)
    world.add(shape, "npc", mass=rng.choice([1, 1, 4]))


def chase(world, seed):
    rng = random.Random(seed)
    monsters = [body for body in world if body.group == "npc"]
    head_for(monsters, 70, 60, 90)
    if seed % 3 == 0:
        rng.choice(monsters).move(*rng.choice([(0, 0), (9, 5)]))
        rng.choice(monsters[1:]).ignore = rng.choice([None, monsters[0]])
    if seed % 5 == 0:
        rng.choice(monsters).remove()
        add_monster(world, rng)
    assert not world.step().crushed


@for_seeds
def test_restored_crowd_runs_alike(seed):
    world, twin = World(), World()
    world.rules.separate("npc", "npc")
    world.rules.block("npc", by="wall")
    horde(world, random.Random(seed))
    for step in range(seed, seed + 40):
        twin.restore(world.snapshot())
        chase(world, step)
        chase(twin, step)
        assert twin.digest() == world.digest()


EDITS = {
    "move": lambda world: world[0].move(12, 0),
    "teleport": lambda world: setattr(world[0], "center", (-12, 0)),
    "speed up": lambda world: setattr(world[0], "velocity", (700, 0)),
    "drift": lambda world: setattr(world[0], "drift", (700, 0)),
    "grow": lambda world: setattr(world[0], "radius", 30),
    "remove": lambda world: world[1].remove(),
    "leave": lambda world: setattr(world[1], "group", "ghost"),
    "disable": lambda world: setattr(world[1], "enabled", False),
    "pick up": lambda world: setattr(world[1], "parent", world[0]),
    "heed": lambda world: setattr(world[2], "ignore", None),
    "let go": lambda world: setattr(world[3], "parent", None),
    "enable": lambda world: setattr(world[4], "enabled", True),
    "join": lambda world: setattr(world[5], "group", "npc"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_kept_neighbours_follow_an_edit(world, edit):
    """A restored world has none kept."""
    world.add(Circle(-24, 0, 8), "npc")
    post = world.add(Circle(0, 0, 8), "npc", mass=math.inf)
    world.add(Circle(0, 7, 2), "npc", ignore=post)
    world.add(Circle(0, -7, 2), "npc", parent=post)
    world.add(Circle(-5, -5, 2), "npc").enabled = False
    world.add(Circle(-5, 5, 2), "ghost")
    world.add(Circle(16, 0, 8), "npc", velocity=(-60, 0))
    for i in range(30):  # or the few that are edited would be so many that all search again
        world.add(Circle(20 * i, 99, 8), "npc")
    run(world, 3)
    EDITS[edit](world)
    twin = World()
    twin.restore(world.snapshot())
    for _ in range(2):
        world.step()
        twin.step()
        assert twin.digest() == world.digest()


def test_crowd_that_presses_on_a_wall_does_not_sink_together(world):
    for wall in (0, -50, 50, 160), (-400, -50, 400, 50), (-400, 60, 400, 50):
        world.add(wall, "wall")
    rng = random.Random(0)
    spots = [(-4 - i // 8 * 7, 4 + i % 8 * 7 + rng.uniform(-0.4, 0.4)) for i in range(40)]
    crowd = [world.add(Circle(x, y, 3), "npc") for x, y in spots]
    for _ in range(120):
        for body in crowd:
            body.velocity = 55, 0
        world.step()
    assert min(math.dist(a.center, b.center) for a, b in combinations(crowd, 2)) > 4.5


@pytest.mark.parametrize(("mutual", "seed"), [(False, 5), (False, 17), (True, 0), (True, 4)])
def test_a_crowd_held_against_furniture_does_not_shake(world, mutual, seed):
    dice = random.Random(seed)
    world.add((0, 0, 100, 16), "wall")
    world.add((0, 16, 16, 200), "wall")
    world.rules.block("npc", by="table")
    if mutual:
        world.rules.block("table", by="wall")
        world.rules.block("table", by="npc")
    for shape in Circle(28, 46, 4), (36, 58, 12, 12), Circle(56, 82, 4):
        world.add(shape, "table")
    places = [(dice.uniform(20, 60), dice.uniform(90, 130)) for _ in range(30)]
    crowd, trail = world.bulk.add_circles(places, 4, "npc"), []
    for _ in range(240):
        world.bulk.set(crowd, "velocity", (-20, -45))
        world.step()
        trail.append(world.bulk.get(crowd, "center"))
    for a, b, c in zip(*trail[-3:], strict=True):
        assert math.dist(a, b) + math.dist(b, c) - math.dist(a, c) < 0.1


@pytest.mark.parametrize(("count", "seed"), [(6, 0), (6, 16), (10, 0), (20, 12)])
def test_a_crowd_that_rallies_in_the_corner_of_a_room_does_not_shake(count, seed):
    world, dice = World(), random.Random(seed)
    world.rules.block("unit", by="wall")
    world.rules.separate("unit", "unit")
    world.bulk.add([(-16, -16, 400, 16), (-16, 0, 16, 400)], "wall")
    units = []
    for i in range(count):
        radius = dice.choice([4, 5, 8])
        shape = Circle(30 + i % 5 * 22, 50 + i // 5 * 22, radius)
        units.append(world.add(shape, "unit", mass=radius * radius / 16))
    for _ in range(1800):
        before = [unit.center for unit in units]
        head_for(units, 0, 0, 60)
        world.step()
    assert max(map(math.dist, before, (unit.center for unit in units))) < 0.02


@pytest.mark.parametrize("count", [1, 6])
def test_soft_bodies_that_are_held_into_an_obtuse_corner_come_to_rest(world, count):
    world.add(abut.Polygon([(-270, 200), (0, 0), (270, 200), (270, -99), (-270, -99)]), "wall")
    crowd = [world.add(Circle(12 * i - 40, 150, 5), "npc") for i in range(count)]
    for _ in range(900):
        before = [body.center for body in crowd]
        head_for(crowd, 0, -20, 60)
        world.step()
    assert max(map(math.dist, before, (body.center for body in crowd))) < 0.01


@for_seeds
def test_a_soft_body_alone_moves_as_any_other(seed):
    ends = []
    for soft in False, True:
        dice = Dice(seed)
        stage, _, actors = dice.scene(moving=True).build()
        if soft:
            stage.rules.separate("actor", "actor")
        for _ in range(12):
            for actor in actors:
                actor.vx = dice.speed()
            stage.step()
        ends.append([actor.center for actor in actors])
    assert max(map(math.dist, *ends), default=0) < 1e-5
