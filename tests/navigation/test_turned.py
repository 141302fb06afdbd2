"""Routes for bodies, and among solids, that are turned or have their own way down."""

import math

import pytest
from navigation.test_from_above import MAZE, arrives, walled
from navigation.test_from_the_side import COURSES, Course

from abut import COMPILED, Box, Capsule, Navigator, Platformer, Polygon, Tiles, World

compiled = pytest.mark.skipif(not COMPILED, reason="each map takes thousands of steps")

SHAPES = {
    "box": Box(-6, -7, 12, 14),
    "capsule": Capsule((0, -1), (0, 1), 6),
    "hexagon": Polygon([(-3, 7), (-6, 0), (-3, -7), (3, -7), (6, 0), (3, 7)]),
    "kite": Polygon([(0, 7), (-6, -3), (0, -7), (6, -3)]),
}


def reaches(world, enemy, nav, goal, steps=500):
    for _ in range(steps):
        nav.steer(enemy, goal)
        world.step()
    return math.dist(enemy.center, goal) < 0.01


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("wall", [Box(40, -50, 6, 100), Capsule((43, -50), (43, 50), 3)])
@pytest.mark.parametrize("body", SHAPES.values(), ids=SHAPES)
def test_a_wall_counts_as_it_is_turned_but_not_while_it_spins(body, wall, y_up):
    world, enemy, nav = walled(wall, body=body, y_up=y_up)
    ends = (0, 20), (90, 20)
    world[0].angle = 90
    assert nav.path(*ends) == list(ends)
    world[0].angle, world[0].spin = 20, 1
    assert nav.path(*ends) == list(ends)
    world[0].spin = 0
    assert len(nav.path(*ends)) > 2 and arrives(world, enemy, nav, ends[1])


@pytest.mark.parametrize("body", [(0, 0, 30, 8), Capsule((4, 4), (26, 4), 4)])
def test_a_body_at_a_right_angle_takes_the_gaps_that_it_fits_so(body):
    world, enemy, nav = walled((-500, 40, 500, 8), (10, 40, 490, 8), body=body)
    other = world.add(body, "enemy", angle=90)
    assert len(nav.path(enemy.center, (5, 90))) > 3
    assert arrives(world, other, nav, (5, 90), steps=100)
    enemy.angle = 270
    assert nav.path((5, 0), (5, 90)) == [(5, 0), (5, 90)]


@pytest.mark.parametrize("body", SHAPES.values(), ids=SHAPES)
def test_a_body_that_faces_its_way_never_meets_a_wall_nor_needs_a_new_map(body):
    world, enemy, nav = walled(Tiles(MAZE, 32), body=body)
    enemy.center, enemy.angle = (48, 48), 1
    first = nav._update()
    for _ in range(200):
        assert nav.steer(enemy, (176, 48), speed=120)
        world.step()
        centre, enemy.angle = enemy.center, enemy.angle + 7.01
        enemy.center = centre
        assert not world.query(enemy.shape, groups="wall")
    assert enemy.center == pytest.approx((176, 48)) and nav._update() is first


@compiled
@pytest.mark.parametrize("shape", ["capsule", "hexagon", "kite"])
@pytest.mark.parametrize("name", ["steps up", "spikes", "up through one-way floors", "up a ladder"])
def test_a_platformer_of_any_shape_finds_its_way(name, shape):
    course = Course(COURSES[name])
    course.enemy.shape = SHAPES[shape]
    course.enemy.center = course.place("E")
    assert course.arrives()


@compiled
@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("direction", ["down", "left", "up", "right"])
def test_a_platformer_finds_its_way_whichever_way_it_falls(direction, y_up):
    quarters = ["down", "left", "up", "right"].index(direction)

    def place(x, y):
        point = complex(x, y) * 1j**quarters
        return point.real, -point.imag if y_up else point.imag

    def add(group, x, y, w, h, **options):
        return world.add(Box.centered(*place(x, y), w, h), group, angle=90 * quarters, **options)

    world = World(y_up=y_up)
    world.rules.block("enemy", by="wall")
    world.on_begin("enemy", "spikes")(lambda contact: pytest.fail("it touched the spikes"))
    add("wall", 0, 8, 60, 16)
    add("wall", 160, 8, 140, 16)
    add("spikes", 150, -2, 16, 4)
    add("wall", 200, -38, 40, 4, one_way=True)
    add("ladder", 212, -90, 16, 100)
    add("wall", 250, -136, 60, 8)
    enemy = add("enemy", 0, -7, 12, 14)
    enemy.gravity_direction, enemy.drift = direction, place(10, 0)
    Platformer(enemy, 128, 52, ladders="ladder")
    nav = Navigator(enemy, avoid="spikes")
    assert nav.path(enemy.center, place(250, -150))[-1] == pytest.approx(place(250, -147))
    assert reaches(world, enemy, nav, place(250, -147))


@compiled
@pytest.mark.parametrize(("angle", "passes"), [(90, True), (270, False)])
def test_a_turned_one_way_side_is_a_gate(angle, passes):
    course = Course(["######", "#E  G#", "######"])
    course.world.add(Box.centered(48, 24, 16, 4), "wall", one_way=True, angle=angle)
    assert course.arrives() == passes
    assert (course.nav.path(course.goal, course.place("E")) is None) == passes


@compiled
@pytest.mark.parametrize(("angle", "holds"), [(15, True), (-15, True), (180, False)])
def test_a_tilted_ledge_is_a_floor_if_it_faces_up(angle, holds):
    course = Course(["E              G", "###          ###"])
    course.world.add((108, 16, 40, 4), "wall", one_way=True, angle=angle)
    assert course.run(1) == holds == course.arrives()


@compiled
@pytest.mark.parametrize(
    ("setting", "value", "complaint"),
    [("gravity_direction", "up", "another gravity_direction"), ("angle", 30, "right angle")],
)
def test_a_platformer_that_the_map_is_not_for_is_refused(setting, value, complaint):
    course = Course(COURSES["steps up"])
    other = Platformer(course.world.add(course.enemy.shape, "enemy")).body
    setattr(other, setting, value)
    with pytest.raises(ValueError, match=complaint):
        course.nav.steer(other, course.goal)


@compiled
def test_a_ball_may_roll_as_it_goes():
    course = Course(COURSES["steps up"], round=True)
    course.enemy.spin = 400
    assert course.arrives()
