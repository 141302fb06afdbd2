import copy
import math
import random
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import strategies as st
from support.random_shapes import Dice, seeded

from abut import Box, Circle, Navigator, Platformer, Polygon, Tiles, World

MAZE = ["#######", "#   # #", "# # # #", "# #   #", "#######"]


def walled(*shapes, body=(0, 0, 12, 12), y_up=False, avoid=()):
    world = World(y_up=y_up)
    world.rules.block("enemy", by="wall")
    for shape in shapes:
        world.add(shape, "wall")
    enemy = world.add(body, "enemy")
    return world, enemy, Navigator(enemy, avoid)


def length(path):
    return sum(math.dist(a, b) for a, b in pairwise(path))


def is_free(world, enemy, a, b):
    enemy.center = a
    hit = world.cast(enemy.shape, b[0] - a[0], b[1] - a[1], solid_to=enemy)
    return hit is None or (1 - hit.time) * math.dist(a, b) < 1e-5


def shortest(world, enemy, start, goal):
    """Dijkstra over every corner of every box, grown by the enemy's box."""
    w, h = enemy.size
    points = {goal} | {
        (x, y)
        for wall in world.bodies("wall")
        for x in (wall.left - w / 2, wall.right + w / 2)
        for y in (wall.y - h / 2, wall.y + wall.height + h / 2)
    }
    queue = [(0.0, start)]
    while queue:
        way, here = heappop(queue)
        if here == goal:
            return way
        if here in points or way == 0:
            points.discard(here)
            for there in points:
                if is_free(world, enemy, here, there):
                    heappush(queue, (way + math.dist(here, there), there))
    return None


def arrives(world, enemy, nav, goal, steps=600, **options):
    for _ in range(steps):
        assert nav.steer(enemy, goal, **options)
        world.step()
        if math.dist(enemy.center, goal) < 1e-6:
            return True
    return False


@pytest.mark.parametrize(("width", "gap_x"), [(14, 30), (20, 30), (22, 120)])
@pytest.mark.parametrize("round", [False, True])
def test_a_body_takes_the_nearest_gap_that_it_fits(width, gap_x, round):
    walls = (-500, 0, 520, 8), (40, 0, 60, 8), (140, 0, 500, 8)
    body = Circle(0, 0, width / 2) if round else (0, 0, width, width)
    _, _, nav = walled(*walls, body=body)
    path = nav.path((0, -40), (0, 50))
    assert (path[0], path[-1]) == ((0, -40), (0, 50))
    assert abs(max(x for x, _ in path) - gap_x) <= 10


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("body", [(16, 16, 16, 16), Circle(24, 24, 8), (20, 20, 0, 0)])
def test_a_body_is_steered_through_a_maze_that_it_only_just_fits(body, y_up):
    world, enemy, nav = walled(Tiles(MAZE, 16), body=body, y_up=y_up)
    assert arrives(world, enemy, nav, (88, 24), speed=130)
    assert nav.steer(enemy, (88, 24)) and enemy.velocity == (0, 0)


@seeded(0.2, y_up=st.booleans(), on_grid=st.booleans())
def test_paths_are_nearly_the_shortest_and_the_field_is_exact(seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    walls = [Box(*dice.pair(24), dice.randint(1, 20), dice.randint(1, 20)) for _ in range(6)]
    world, enemy, nav = walled(*walls, body=(0, 0, 4, 6), y_up=y_up)
    start, goal = (
        world.free_spot(Box.centered(*dice.pair(30), 4, 6), within=99, groups="wall")
        for _ in range(2)
    )
    best, path = shortest(world, enemy, start, goal), nav.path(start, goal)
    assert (path is None) == (best is None)
    if path and best:
        assert length(path) <= 1.05 * best
        assert all(is_free(world, enemy, a, b) for a, b in pairwise(path))
        ahead = tuple(start + 1e-3 * nav.directions([start], goal)[0])
        assert shortest(world, enemy, ahead, goal) == pytest.approx(best - 1e-3, abs=1e-5)


@pytest.mark.parametrize("body", [(0, 0, 3, 5), Circle(0, 0, 2)])
@seeded(0.15, y_up=st.booleans(), on_grid=st.booleans())
def test_every_leg_is_free_among_all_shapes_and_steering_arrives(body, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    kinds = "box", "circle", "polygon", "segment", "tiles"
    world, enemy, nav = walled(*(dice.shape(k, reach=20) for k in kinds), body=body, y_up=y_up)
    start, goal = (-70, dice.uniform(-9, 9)), (90, dice.uniform(-9, 9))
    assert all(is_free(world, enemy, a, b) for a, b in pairwise(nav.path(start, goal)))
    enemy.center = start
    assert arrives(world, enemy, nav, goal, speed=900)


@seeded(0.1)
def test_the_field_is_exact_among_walls_that_hide_each_other(seed):
    dice = random.Random(seed)
    cells = [(x, y) for x in range(7) for y in range(7)]
    dice.shuffle(cells)
    side = dice.choice([6, 12, 16])
    walls = [(16 * x, 16 * y, 16, 16) for x, y in cells[:11]]
    world, enemy, nav = walled(*walls, body=(0, 0, side, side))
    goal, *starts = [(16 * x + 8, 16 * y + 8) for x, y in cells[11:15]]
    for start in starts:
        best = shortest(world, enemy, start, goal)
        assert nav._distance(start, goal) == (best and pytest.approx(best))
        assert (nav.path(start, goal) is None) == (best is None)


def test_a_way_bends_where_two_solids_share_a_corner():
    halves = Polygon([(0, 0), (-90, 60), (0, 90)]), Polygon([(0, 0), (0, 90), (100, -20)])
    _, _, nav = walled(*halves, body=(0, 0, 2, 2))
    assert nav.path((-80, 50), (90, -21)) == [(-80, 50), (-1, -1), (90, -21)]


def test_a_slanted_gap_with_a_quarter_to_spare_is_found():
    for angle in range(0, 90, 7):
        ux, uy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        pillars = [Circle(side * 306.25 * ux, side * 306.25 * uy, 300) for side in (-1, 1)]
        _, _, nav = walled(*pillars, body=Circle(0, 0, 5))
        assert length(nav.path((90 * uy, -90 * ux), (-90 * uy, 90 * ux))) < 181


def test_edits_are_followed_at_once():
    tiles = Tiles(MAZE, 16)
    world, enemy, nav = walled(tiles)
    ends = (24, 24), (88, 24)
    around, saved = nav.path(*ends), world.snapshot()
    tiles[4, 1] = " "
    assert nav.path(*ends) == list(ends)
    door = world.add((64, 16, 16, 16), "wall")
    assert nav.path(*ends) == around
    door.enabled = False
    assert nav.path(*ends) == list(ends)
    door.enabled = True
    assert nav.path(*ends) == around
    door.move(0, -16)
    assert nav.path(*ends) == list(ends)
    door.y = 16
    tiles[4, 3] = "#"
    assert nav.path(*ends) is None
    door.vy = -1  # it no longer stands still
    world.step()
    assert nav.path(*ends) == list(ends)
    world.restore(saved)
    assert nav.path(*ends) == around
    enemy.size = 17, 17
    assert nav.path(*ends) is None
    world.rules.ignore("enemy", "wall")
    enemy.remove()
    assert nav.path(*ends) == list(ends)


def test_an_edited_map_answers_as_a_new_one_does():
    dice = random.Random(5)
    tiles = Tiles([[dice.random() < 0.25 for _ in range(14)] for _ in range(14)], 16)
    _, enemy, nav = walled(tiles)
    points = [(dice.randrange(14) * 16 + 8, dice.randrange(14) * 16 + 8) for _ in range(12)]
    for _ in range(12):
        tiles[dice.randrange(14), dice.randrange(14)] = int(dice.random() < 0.3)
        new = Navigator(enemy)
        assert nav.path((-9, -9), (230, 230)) == new.path((-9, -9), (230, 230))
        assert (nav.directions(points, (230, 230)) == new.directions(points, (230, 230))).all()


@seeded(0.05)
def test_a_map_whose_crates_are_moved_answers_as_a_new_one_does(seed):
    dice = random.Random(seed)
    tiles = Tiles([[dice.random() < 0.15 for _ in range(12)] for _ in range(12)], 16)
    world, enemy, nav = walled(tiles, body=dice.choice([(0, 0, 12, 12), Circle(0, 0, 5)]))
    crates = [world.add(shape, "wall") for shape in [(0, 0, 16, 16), Circle(0, 0, 4)]]
    points = [(dice.randrange(48) * 4, dice.randrange(48) * 4) for _ in range(16)]
    for _ in range(5):
        dice.choice(crates).center = dice.randrange(24) * 8, dice.randrange(24) * 8
        goal, new = dice.choice(points), Navigator(enemy)
        assert nav.path(points[0], goal) == new.path(points[0], goal)
        assert (nav.directions(points, goal) == new.directions(points, goal)).all()


def test_an_edit_is_only_noticed_by_the_corners_that_see_it():
    dice = random.Random(1)
    tiles = Tiles([[dice.random() < 0.1 for _ in range(36)] for _ in range(36)], 16)
    _, _, nav = walled(tiles)
    ends = [(-9, -9), (590, -9), (-9, 590), (590, 590)]
    graph = nav._update().graph
    nav.directions(ends, ends[0])
    first = graph.looks
    tiles[18, 18] = 1 - tiles[18, 18]
    nav.directions(ends, ends[0])
    assert 0 < graph.looks - first < first / 7


def test_a_start_that_is_shut_in_ends_the_search_early():
    rows = [[int(x % 3 == y % 3 == 0) for x in range(60)] for y in range(60)]
    _, _, nav = walled(Tiles(rows, 16), Tiles(MAZE, 16, (-200, 0)))
    graph = nav._update().graph
    assert nav.path((-176, 24), (500, 500)) is None
    assert graph.looks < 400  # of 1,600 corners


def test_it_keeps_out_of_what_it_avoids():
    world, enemy, nav = walled(avoid="lava")
    world.add(Polygon([(40, -30), (70, 0), (40, 60)]), "lava")
    world.on_begin("enemy", "lava")(lambda contact: pytest.fail("burnt"))
    assert arrives(world, enemy, nav, (120, 6))


def test_ends_near_a_wall_are_moved_clear_and_those_in_one_have_no_way():
    world, enemy, nav = walled(Tiles(MAZE, 16), (1e8, 1e8, 5, 5))
    assert nav.path((17, 17), (56, 17)) == [(22, 22), (56, 22)]
    assert nav.path((24, 24), (40, 40)) is nav.path((40, 40), (24, 24)) is None
    field = nav.directions([(24, 24), (40, 40), (56, 24), (-50, 0)], (56, 24))
    assert field.tolist() == [[1, 0], [0, 0], [0, 0], [0, 0]]
    enemy.center, enemy.velocity = (24, 24), (5, 5)
    assert not nav.steer(enemy, (-50, 0)) and enemy.velocity == (0, 0)
    assert nav.directions([], (0, 0)).shape == (0, 2)
    assert copy.deepcopy((world, nav))[1].path((24, 24), (56, 24)) == [(24, 24), (56, 24)]


@pytest.mark.parametrize(
    ("ask", "error", "complaint"),
    [
        (lambda w, n: Navigator((0, 0, 1, 1)), TypeError, "body must be a Body"),
        (lambda w, n: Navigator(w[0], avoid=[3]), TypeError, "avoid .* 3"),
        (lambda w, n: n.path((0, math.nan), (0, 0)), ValueError, "start .* nan"),
        (lambda w, n: n.directions(np.zeros(4), (0, 0)), ValueError, r"points .* \(n, 2\)"),
        (lambda w, n: n.directions([(0, math.nan)], (0, 0)), ValueError, "points .* nan"),
        (lambda w, n: n.steer(w[0], (0, 0), speed=-1), ValueError, "speed"),
        (lambda w, n: n.steer(walled()[1], (0, 0)), ValueError, "another world"),
        (
            lambda w, n: n.steer(Platformer(w.add((0, 0, 9, 9), "enemy")).body, (0, 0)),
            ValueError,
            "without a Platformer",
        ),
    ],
)
def test_bad_input_is_refused_with_the_reason(ask, error, complaint):
    world, _, nav = walled()
    with pytest.raises(error, match=complaint):
        ask(world, nav)


@pytest.mark.parametrize("error", [-1e-14, 1e-14, -1e-7, 1e-7])
@pytest.mark.parametrize("x", [22, 26])
def test_rounding_does_not_catch_a_box_on_the_corner_of_a_doorway(x, error):
    world, enemy, nav = walled(Tiles(["# #", "# #"], 16), body=Box.centered(x + error, -6, 12, 12))
    assert arrives(world, enemy, nav, (24 + 9 * (x - 24), 60), speed=90)


@pytest.mark.parametrize(("drag", "time_scale"), [(10, 1), (0, 3), (0, 0.5), (30, 2)])
def test_drag_and_its_own_time_change_neither_its_way_nor_its_speed(drag, time_scale):
    world, enemy, nav = walled(Tiles(MAZE, 16), body=(16, 16, 16, 16))
    enemy.drag, enemy.time_scale = drag, time_scale
    path = nav.path(enemy.center, (88, 24))
    steps = round(length(path) / time_scale) + len(path) + 1
    assert arrives(world, enemy, nav, (88, 24), steps, speed=60)


@pytest.mark.parametrize("count", [3, 70])
def test_bodies_with_goals_of_their_own_keep_their_searches_until_an_edit(count):
    tiles = Tiles(MAZE, 16)
    _, enemy, nav = walled(tiles, body=(18, 18, 12, 12))
    goals = [(88, 24 + i / 3) for i in range(count)]

    def velocities(navigator):
        return [navigator.steer(enemy, goal) and enemy.velocity for goal in goals]

    before = velocities(nav)
    assert list(nav._update()._fields) == goals[:64] and velocities(nav) == before
    tiles[4, 1] = " "
    assert velocities(nav) == velocities(Navigator(enemy)) != before


def test_goals_that_are_no_longer_used_give_their_searches_to_new_ones():
    world, enemy, nav = walled(Tiles(MAZE, 16), body=(18, 18, 12, 12))
    goals = [(88, 24 + i / 3) for i in range(70)]
    for goal in goals:
        nav.steer(enemy, goal, speed=0)
        world.step()
    assert list(nav._update()._fields) == goals[-64:]


@pytest.mark.parametrize("shape", [Box(48, 16, 16, 16), Circle(56, 24, 7)])
def test_a_solid_hero_does_not_bar_the_way_to_itself_but_to_what_lies_beyond(shape):
    world, enemy, nav = walled(Tiles(["#######", "#     #", "#######"], 16), body=(18, 18, 12, 12))
    world.rules.block("hero", by="wall")
    world.rules.block("enemy", by="hero")
    hero = world.add(shape, "hero")
    for _ in range(2):
        assert nav.path((24, 24), hero.center) == [(24, 24), hero.center]
        assert nav.directions([(24, 24), (90, 24)], hero.center).tolist() == [[1, 0], [-1, 0]]
        assert nav.path((24, 24), (90, 24)) is None
        hero.x += 3
    for _ in range(60):
        assert nav.steer(enemy, hero.center)
        world.step()
    assert enemy.right == pytest.approx(hero.left)
    world[0].shape[2, 1] = "#"
    assert nav.path((24, 24), hero.center) is None


@pytest.mark.parametrize("y_up", [False, True])
def test_it_leaves_what_it_avoids_by_the_nearest_side_with_no_wall(y_up):
    world, enemy, nav = walled((-100, -10, 300, 4), avoid="lava", y_up=y_up)
    world.add((-50, -6, 120, 46), "lava")
    for _ in range(32):
        nav.steer(enemy, (150, 6))
        world.step()
    assert enemy.y >= 40
    assert arrives(world, enemy, nav, (150, 6))
