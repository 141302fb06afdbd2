import math
import subprocess
import sys

import pytest

import abut
from abut.draw._debug import GROUP_COLORS, LINK_COLOR, MAP_COLOR, NORMAL_COLOR, paled

both_ways_up = pytest.mark.parametrize("y_up", [False, True])


class Recorder:
    size = (200, 100)

    def __init__(self):
        self.lines = []

    def polyline(self, points, color):
        self.lines.append((points, color))


def drawn(world, **camera):
    canvas = Recorder()
    abut.draw_debug(world, canvas, **camera)
    return canvas.lines


def extent(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def extents(lines, color=None):
    return [extent(points) for points, shade in lines if color in (None, shade)]


@pytest.mark.parametrize(
    ("y_up", "expected"), [(False, (20, 10, 40, 50)), (True, (20, 50, 40, 90))]
)
def test_camera_places_a_box(y_up, expected):
    world = abut.World(y_up=y_up)
    world.add((110, 55, 10, 20), "crate")
    assert extents(drawn(world, offset=(100, 50), zoom=2)) == [expected]


def test_circle_is_round():
    world = abut.World()
    world.add(abut.Circle(50, 50, 30), "ball")
    [(points, _)] = drawn(world)
    assert len(points) > 20
    assert all(math.dist(point, (50, 50)) == pytest.approx(30) for point in points)


def test_groups_differ_in_colour_and_keep_it_when_the_camera_moves():
    world = abut.World()
    for i, group in enumerate(["wall", "coin", "wall"]):
        world.add((60 * i, 0, 10, 10), group)
    wall, coin, other_wall = (color for _, color in drawn(world))
    assert wall == other_wall != coin
    assert [color for _, color in drawn(world, offset=(50, 0))] == [coin, wall]


def test_bodies_out_of_view_or_disabled_are_not_drawn():
    world = abut.World()
    world.add((500, 0, 10, 10), "far")
    world.add((0, 0, 10, 10), "off").enabled = False
    assert drawn(world) == []


@both_ways_up
def test_landing_pales_both_bodies_and_shows_one_normal_pointing_up(y_up):
    world = abut.World(y_up=y_up)
    world.add((0, 10 if y_up else 80, 200, 10), "ground")
    hero = world.add((50, 45, 10, 10), "hero", gravity=900)
    world.rules.block("hero", by="ground")
    assert [color for _, color in drawn(world)] == list(GROUP_COLORS[:2])
    while not hero.on_floor:
        world.step()
    lines = drawn(world)
    assert [color for _, color in lines[:2]] == [paled(color) for color in GROUP_COLORS[:2]]
    normal, _dot = extents(lines, NORMAL_COLOR)
    assert normal == (55, 66, 55, 80)


@both_ways_up
def test_one_way_surface_has_a_thick_top(y_up):
    world = abut.World(y_up=y_up)
    world.add((20, 40, 50, 20), "ledge", one_way=True)
    assert extents(drawn(world)) == [(20, 40, 70, 60), *[(20, y, 70, y) for y in (41, 42, 43)]]


@both_ways_up
def test_tiles_look_as_they_are_written(y_up):
    world = abut.World(y_up=y_up)
    world.add(abut.Tiles([" /-", "###"], 50), "ground")
    lines = drawn(world)
    assert {(50, 50), (100, 50), (100, 0)} in [set(points) for points, _ in lines]
    assert (0, 50, 150, 100) in extents(lines)
    assert (100, 1, 150, 1) in extents(lines)


def test_only_the_touched_cell_pales():
    world = abut.World()
    world.add(abut.Tiles(["####"], 20, origin=(0, 50)), "ground")
    world.add((45, 40, 10, 10), "hero")
    world.rules.detect("hero", "ground")
    world.step()
    assert extents(drawn(world), paled(GROUP_COLORS[0])) == [(40, 50, 60, 70)]


@both_ways_up
@pytest.mark.parametrize("zoom", [1, 0.01, 1e-300])
def test_huge_layer_costs_by_the_screen(y_up, zoom):
    world = abut.World(y_up=y_up)
    world.add(abut.Tiles(["#  " * 150] * 450, 16), "ground")
    lines = drawn(world, offset=(3200, 3200), zoom=zoom)
    assert len(lines) < 200
    assert lines or zoom < 0.01


def test_vast_floor_is_cut_to_coordinates_that_a_renderer_can_take():
    world = abut.World()
    world.add((-4e8, 5, 8e8, 1e8), "ground")
    [(left, top, right, bottom)] = extents(drawn(world, zoom=10))
    assert top == bottom == 50
    assert -32_000 < left < 0 < 200 < right < 32_000


def test_bodies_are_drawn_between_steps_like_sprites():
    world = abut.World(dt=0.1)
    body = world.add((0, 0, 10, 10), "shot", velocity=(100, 0))
    world.advance(0.15)
    assert extents(drawn(world))[0][0] == body.draw_rect[0] == pytest.approx(5)


def test_drawing_changes_nothing():
    world = abut.World()
    world.rules.detect("a", "a")
    world.add((0, 0, 10, 10), "a")
    world.add(abut.Polygon([(5, 5), (30, 5), (5, 30)]), "a")
    world.step()
    before = world.digest()
    drawn(world)
    assert world.digest() == before


@pytest.mark.parametrize("camera", [{"zoom": 0}, {"zoom": math.nan}, {"offset": (0, math.inf)}])
def test_bad_camera_is_named(camera):
    with pytest.raises(ValueError, match=next(iter(camera))):
        drawn(abut.World(), **camera)


def test_swapped_arguments_are_named():
    with pytest.raises(TypeError, match="world must be a World"):
        abut.draw_debug(Recorder(), abut.World())
    with pytest.raises(TypeError, match="canvas must have"):
        abut.draw_debug(abut.World(), None)


def test_importing_abut_loads_no_renderer():
    code = "import abut, sys; sys.exit('pygame' in sys.modules or 'arcade' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_tiles_that_reach_over_the_edge_of_the_world_are_drawn():
    world = abut.World()
    world.add(abut.Tiles(["# # #"], 16, origin=(1e9 - 40, 0)), "ground")
    assert extents(drawn(world, offset=(1e9 - 40, 0)))[-1] == (64, 0, 80, 16)


@both_ways_up
def test_a_navigators_map_is_drawn_under_the_bodies(y_up):
    world = abut.World(y_up=y_up)
    world.rules.block("enemy", by="wall")
    world.add((20, 40, 50, 20), "wall")
    world.add((100, 40, 50, 20), "wall")
    enemy = world.add((0, 0, 10, 10), "enemy")
    navigator = abut.Navigator(enemy)
    edges = extents(drawn(world, navigator=navigator), MAP_COLOR)
    assert len(edges) == 8 and (15, 35, 75, 35) in edges
    abut.Platformer(enemy)
    lines = drawn(world, navigator=navigator)
    floors = sorted(extents(lines, MAP_COLOR))
    assert floors == [pytest.approx(f, abs=1e-3) for f in [(15, 35, 75, 35), (95, 35, 155, 35)]]
    assert extents(lines, LINK_COLOR)
    with pytest.raises(ValueError, match="of this world"):
        drawn(abut.World(), navigator=navigator)


@both_ways_up
def test_a_turned_one_way_surface_is_drawn_turned_with_its_thick_side_and_its_pivot(y_up):
    world = abut.World(y_up=y_up)
    world.add((80, 48, 40, 4), "gate", one_way=True, angle=90)
    outline, *others = extents(drawn(world))
    assert outline == pytest.approx((98, 30, 102, 70))
    sides = [line for line in others if line[3] - line[1] > 39]
    assert [line[0] for line in sides] == pytest.approx([101, 100, 99])
    assert any(
        left <= 100 <= right and top < 50 < bottom < 70 for left, top, right, bottom in others
    )


def test_a_capsule_is_drawn_round():
    world = abut.World()
    world.add(abut.Capsule((50, 50), (90, 50), 20), "pill")
    [(points, _)] = drawn(world)
    assert extent(points) == pytest.approx((30, 30, 110, 70), abs=0.5)
    assert all(math.hypot(max(50 - x, x - 90, 0), y - 50) == pytest.approx(20) for x, y in points)
