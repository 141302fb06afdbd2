"""Angles, pivots, radii and directions of gravity, as a program sees them."""

import copy
import math
import pickle

import pytest

from abut import Box, Capsule, Circle, Polygon, Tiles, World

nan, inf = math.nan, math.inf


@pytest.fixture
def world():
    return World(dt=1)


def assert_refused(world, words, act, error=ValueError):
    before = world.digest()
    with pytest.raises(error, match=words):
        act()
    assert world.digest() == before


@pytest.mark.parametrize(
    ("name", "value"),
    [(name, bad) for name in ("angle", "spin") for bad in (nan, inf, 2e9)]
    + [("spin", 3601), ("spin", -3601), ("pivot", (0, nan))],
)
def test_a_bad_value_is_refused_by_every_way_in(world, name, value):
    body = world.add((0, 0, 4, 2), "thing")
    assert_refused(world, name, lambda: setattr(body, name, value))
    assert_refused(world, name, lambda: world.add((0, 0, 4, 2), "thing", **{name: value}))
    assert_refused(world, f"values|{name}", lambda: world.bulk.set([body.id], name, [value]))


@pytest.mark.parametrize("degrees", [nan, inf, 3601, -3601])
def test_a_turn_past_the_limit_is_refused(world, degrees):
    body = world.add((0, 0, 4, 2), "thing")
    assert_refused(world, "degrees", lambda: body.turn(degrees))


def test_a_step_that_would_turn_a_body_past_the_limit_is_refused(world):
    body = world.add((0, 0, 4, 2), "thing", spin=3600, velocity=(1, 0))
    assert_refused(world, "3600|3,600", lambda: world.step(1.5))
    body.time_scale = 2
    assert_refused(world, "3600|3,600", world.step)


def test_tiles_do_not_turn(world):
    layer = world.add(Tiles(["#"], 8), "level")
    spinning = world.add((0, 0, 4, 2), "thing", spin=1)
    for act in [
        lambda: setattr(layer, "angle", 90),
        lambda: setattr(layer, "spin", 1),
        lambda: layer.turn(1),
        lambda: world.add(Tiles(["#"], 8), "level", angle=1),
        lambda: world.bulk.set([spinning.id, layer.id], "angle", 1),
        lambda: setattr(spinning, "shape", Tiles(["#"], 8)),
    ]:
        assert_refused(world, "tiles do not turn", act)
    layer.angle = layer.spin = 0


@pytest.mark.parametrize("direction", ["sideways", "UP", "", 1, None])
def test_an_unknown_direction_of_gravity_is_refused(world, direction):
    body = world.add((0, 0, 4, 2), "thing")
    assert_refused(
        world, "gravity_direction", lambda: setattr(body, "gravity_direction", direction)
    )


def test_a_turned_box_has_the_edges_of_its_bounds_and_keeps_its_size(world):
    body = world.add((0, 0, 40, 10), "car", angle=30)
    across = 40 * math.cos(math.pi / 6) + 5
    assert (body.size, body.center) == ((40, 10), pytest.approx((20, 5)))
    assert body.right - body.left == body.rect[2] == pytest.approx(across)
    assert isinstance(body.shape, Polygon)
    body.left = 100
    assert (body.left, body.pivot) == (100, pytest.approx((100 + across / 2, 5)))
    assert_refused(world, "assign size", lambda: setattr(body, "rect", (0, 0, 9, 9)))
    body.size = 20, 10
    assert (body.angle, body.size, body.pivot) == (30, (20, 10), pytest.approx(body.center))


def test_assigning_the_pivot_moves_nothing(world):
    body = world.add((0, 0, 40, 10), "door", angle=90)
    body.pivot = 20, -15
    assert body.rect == (15, -15, 10, 40)
    body.angle = 0
    assert body.rect == (20, -20, 40, 10)


def test_an_assigned_shape_stands_as_it_is_given(world):
    body = world.add((0, 0, 40, 10), "car", angle=30, spin=5, pivot=(0, 0))
    body.shape = Box(0, 0, 8, 2)
    assert (body.shape, body.angle, body.pivot, body.spin) == (Box(0, 0, 8, 2), 0, (4, 1), 5)


def test_draw_angle_lies_between_two_steps_even_across_a_whole_turn(world):
    body = world.add((0, 0, 4, 2), "thing", angle=350, spin=20)
    world.advance(1.25)
    assert (body.angle, body.draw_angle % 360) == (10, 355)
    body.angle = 45
    assert body.draw_angle == 45


@pytest.mark.parametrize("shape", [Circle(3, 4, 2), Capsule((0, 0), (6, 8), 2)])
@pytest.mark.parametrize("angle", [0, 33])
def test_assigning_a_radius_keeps_the_centre(world, shape, angle):
    body = world.add(shape, "thing", angle=angle)
    body.radius = 5
    assert (body.radius, body.shape.radius, body.center) == (5, 5, pytest.approx((3, 4)))
    world.bulk.set([body.id], "radius", 1)
    assert world.bulk.get([body.id], "radius").tolist() == [1]
    assert_refused(world, "radius", lambda: setattr(body, "radius", -1))


def test_a_box_has_no_radius_to_assign(world):
    body = world.add((0, 0, 4, 2), "thing")
    assert_refused(world, "only a circle or a capsule", lambda: setattr(body, "radius", 1))


def test_an_upright_capsule_crouches(world):
    body = world.add(Capsule((0, -24), (0, -6), 6), "hero")
    body.size = 12, 16
    assert body.shape == Capsule((0, -10), (0, -6), 6)


def test_bulk_turns_bodies_as_their_attributes_do(world):
    twin = World(dt=1)
    ids = world.bulk.add([(0, 0, 4, 2), (9, 9, 1, 7)], "thing")
    values = {"pivot": [(1, 1), (2, 3)], "angle": [10, 20], "spin": [-5, 400]}
    for name, each in values.items():
        world.bulk.set(ids, name, each)
    for i, rect in enumerate([(0, 0, 4, 2), (9, 9, 1, 7)]):
        twin.add(rect, "thing", **{name: each[i] for name, each in values.items()})
    world.step()
    twin.step()
    assert world.digest() == twin.digest()
    assert world.bulk.get(ids, "angle").tolist() == [5, 60]


@pytest.mark.parametrize(
    "shape", [Box(0, 0, 4, 2), Capsule((0, 0), (6, 8), 2), Polygon([(0, 0), (4, 1), (0, 5)])]
)
def test_a_turned_body_is_copied_and_can_be_read_once_removed(world, shape):
    body = world.add(shape, "thing", angle=33, spin=7, pivot=(1, 1))
    body.gravity_direction = "left"

    def facts(body):
        return body.shape, body.rect, body.size, body.angle, body.pivot, body.gravity_direction

    before = facts(body)
    assert facts(copy.deepcopy(body)) == facts(pickle.loads(pickle.dumps(body))) == before
    body.remove()
    world.step()
    assert facts(body) == facts(pickle.loads(pickle.dumps(body))) == before


def test_a_turned_one_way_surface_is_solid_only_to_a_body_on_its_own_top(world):
    world.rules.block("actor", by="gate")
    gate = world.add((50, 0, 4, 4), "gate", one_way=True, angle=90)
    actor = world.add((40, 0, 4, 4), "actor")
    assert world.query(gate.rect, solid_to=actor) == []
    actor.x = 60
    assert world.query(gate.rect, solid_to=actor) == [gate]
