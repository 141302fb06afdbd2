import math

import numpy as np
import pytest

from abut import Circle, World

RECTS = np.array([(0, 0, 2, 4), (10, 20, 6, 8), (-30, 5, 0, 1)], "float64")
SETTABLE = {
    **dict.fromkeys(["x", "y", "left", "right", "top", "bottom", "vx", "vy"], (-1.5, 0.1, 300)),
    **dict.fromkeys(["gravity", "max_slope", "step_up", "surface_speed"], (0, 0.1, 45)),
    **dict.fromkeys(["center", "size", "velocity"], ((1, 2), (0.1, 0.7), (0, 500))),
    **dict.fromkeys(["enabled", "one_way"], (True, False, True)),
    "max_fall": (0, 100, math.inf),
    "rect": RECTS[::-1].tolist(),
}
READ_ONLY = ["on_floor", "on_ceiling", "on_wall", "crushed", "draw_rect", "draw_center"]


@pytest.mark.parametrize("y_up", [False, True])
def test_adding_in_bulk_is_adding_one_by_one(y_up):
    bulk, plain = World(y_up=y_up), World(y_up=y_up)
    velocities, pulls = [(1, 2), (3, -4), (0, 0)], [0, 9, -9]
    ids = bulk.bulk.add(RECTS, "a", velocities, pulls)
    for rect, velocity, pull in zip(RECTS, velocities, pulls, strict=True):
        plain.add(rect, "a", velocity=velocity, gravity=pull)
    assert ids.tolist() == [body.id for body in plain]
    assert bulk.digest() == plain.digest()


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("field", SETTABLE)
def test_setting_in_bulk_is_assigning_one_by_one(field, y_up):
    bulk, plain = World(y_up=y_up), World(y_up=y_up)
    for world in (bulk, plain):
        world.bulk.add(RECTS, "a")
        world.add((1, 1, 1, 1), "child", parent=world[1])
    bulk.bulk.set([2, 0, 1], field, SETTABLE[field])
    for body_id, value in zip([2, 0, 1], SETTABLE[field], strict=True):
        setattr(plain[body_id], field, value)
    assert bulk.digest() == plain.digest()


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("field", [*SETTABLE, *READ_ONLY])
def test_getting_in_bulk_is_reading_one_by_one(field, y_up):
    world = World(dt=0.125, y_up=y_up)
    world.rules.block("a", by="wall")
    ids = world.bulk.add(RECTS, "a", velocity=(-80, 80))[::-1]
    world.bulk.add([(-5, -50, 1, 100), (5, 30, 50, 1)], "wall")
    world.advance(0.2)
    expected = np.array([getattr(world[body_id], field) for body_id in ids])
    np.testing.assert_array_equal(world.bulk.get(ids, field), expected, strict=True)


@pytest.mark.parametrize(
    "rects",
    [
        RECTS.tolist(),
        RECTS.astype("float32"),
        RECTS.astype("int16"),
        RECTS.astype(">f8"),
        RECTS.astype(object),
        np.asfortranarray(RECTS),
        np.repeat(RECTS, 2, axis=1)[:, ::2],
        np.broadcast_to(RECTS, RECTS.shape),
    ],
)
def test_any_array_of_numbers_will_do(rects):
    bulk = World().bulk
    assert bulk.get(bulk.add(rects, "a").astype("uint8"), "rect").tolist() == RECTS.tolist()


@pytest.mark.parametrize("nothing", [[], np.empty((0, 4))])
def test_empty_arrays_do_nothing(nothing):
    world = World()
    ids = world.bulk.add(nothing, "a", velocity=(1, 1))
    world.bulk.set(ids, "velocity", [])
    world.bulk.remove([])
    assert (world.bulk.get([], "rect").shape, len(world), len(world.bulk.ids())) == ((0, 4), 0, 0)


def test_one_value_stands_for_all():
    bulk = World().bulk
    ids = bulk.add(RECTS, "a")
    bulk.set(ids, "velocity", (1, 2))
    bulk.set(ids, "vx", 7)
    assert bulk.get(ids, "velocity").tolist() == [[7, 2]] * 3


def test_arrays_are_copied_in_and_out():
    world, rects = World(), RECTS.copy()
    world.add((0, 0, 1, 1), "gone").remove()
    for _ in range(3):
        world.step()
    ids = world.bulk.add(rects, "a")
    rects[:] = world.bulk.get(ids, "x")[:] = world.bulk.ids("a")[:] = 99
    assert world.bulk.get(ids, "rect").tolist() == RECTS.tolist()
    assert ids.tolist() == [1, 2, 3]


def test_the_ids_of_events_can_be_removed_as_they_are():
    world = World()
    world.rules.detect("bullet", "enemy")
    world.bulk.add([(0, 0, 1, 1), (1, 1, 1, 1), (50, 50, 1, 1)], "bullet")
    enemy = world.add((0, 0, 5, 5), "enemy")
    world.bulk.remove(world.step().begin.ids.ravel())
    assert (world.bulk.ids().tolist(), enemy.alive) == ([2], False)
    assert world.step().end.ids.tolist() == [[0, 3], [1, 3]]


@pytest.mark.parametrize(
    ("call", "error", "complaint"),
    [
        (lambda b: b.add([(0, 0, 1, 1), (0, math.nan, 1, 1)], "a"), ValueError, "rects .* nan"),
        (lambda b: b.add([(0, 0, 1, 1), (0, 0, -1, 1)], "a"), ValueError, "rects .* -1"),
        (lambda b: b.add([(0, 0, 1, 1), (0, 0, 1)], "a"), ValueError, "rects"),
        (lambda b: b.add([(0, 0, 10**400, 1)], "a"), ValueError, "rects"),
        (lambda b: b.add((0, 0, 1, 1), "a"), ValueError, r"rects .* \(4,\)"),
        (lambda b: b.add([("0", "0", "1", "1")], "a"), TypeError, "rects"),
        (lambda b: b.add(RECTS, "a", velocity=[(1, 1)] * 2), ValueError, "velocity"),
        (lambda b: b.add(RECTS, "a", gravity=math.inf), ValueError, "gravity .* inf"),
        (lambda b: b.remove([0, 99]), KeyError, "99"),
        (lambda b: b.remove([0, -1]), KeyError, "-1"),
        (lambda b: b.remove([0, 2**64]), KeyError, "ids"),
        (lambda b: b.remove([0.0]), TypeError, "ids"),
        (lambda b: b.remove([True, False]), TypeError, "ids"),
        (lambda b: b.get([2], "x"), KeyError, "2"),
        (lambda b: b.get([0], "colour"), ValueError, "'colour'"),
        (lambda b: b.set([0, 2], "x", 5), KeyError, "2"),
        (lambda b: b.set([0, 1], "x", [5, 2e9]), ValueError, "values"),
        (lambda b: b.set([0, 1], "x", [5, 6, 7]), ValueError, r"values .* \(3,\)"),
        (lambda b: b.set([0, 1], "max_slope", [5, 91]), ValueError, "91"),
        (lambda b: b.set([0, 3], "size", (1, 2)), ValueError, "circle"),
        (lambda b: b.set([0, 1], "enabled", [0, 0.5]), ValueError, "True or False, not 0.5"),
        (lambda b: b.set([0], "on_floor", True), ValueError, "on_floor"),
    ],
)
def test_arrays_are_checked_whole_before_anything_changes(call, error, complaint):
    world = World()
    world.bulk.remove(world.bulk.add(RECTS, "a")[2:])
    world.add(Circle(0, 0, 5), "ball")
    before = world.digest()
    with pytest.raises(error, match=complaint):
        call(world.bulk)
    assert world.digest() == before


def test_the_same_ids_follow_their_bodies_through_removals_and_restores():
    world = World()
    older = world.bulk.add([(0, 0, 1, 1)] * 100, "a")
    ids = world.bulk.add([(5, 0, 1, 1), (6, 0, 1, 1)], "b", velocity=(1, 0))
    saved = world.snapshot()
    world.bulk.remove(older)
    assert world.bulk.get(ids, "x").tolist() == [5, 6]
    world.step(1)
    assert world.bulk.get(ids, "x").tolist() == [6, 7]
    world.restore(saved)
    assert world.bulk.get(ids, "x").tolist() == [5, 6]
    world[ids[1]].remove()
    with pytest.raises(KeyError, match=str(ids[1])):
        world.bulk.get(ids, "x")


def test_ids_of_any_integer_type_are_read_as_they_are():
    world = World()
    ids = world.bulk.add(RECTS, "a")
    assert world.bulk.get(ids.astype(object), "x").tolist() == [0, 10, -30]
    with pytest.raises(KeyError, match=str(2**64 - 1)):
        world.bulk.get(np.array([2**64 - 1], "uint64"), "x")


def test_masked_values_are_refused_rather_than_used():
    world = World()
    ids = world.bulk.add(np.ma.array(RECTS), "a")
    with pytest.raises(ValueError, match="ids has masked"):
        world.bulk.remove(np.ma.array(ids, mask=[0, 1, 0]))
    with pytest.raises(ValueError, match="values has masked"):
        world.bulk.set(ids, "x", np.ma.array([1, 2, 3], mask=[0, 1, 0]))
    assert world.bulk.get(ids, "x").tolist() == [0, 10, -30]


@pytest.mark.parametrize("value", [np.float64(0.5), np.float32("nan"), np.str_("no"), np.ones(2)])
def test_a_flag_takes_only_truths_and_integers_from_numpy(value):
    body = World().add(RECTS[0], "a")
    with pytest.raises(TypeError, match="one_way must be True or False"):
        body.one_way = value
    assert not body.one_way
    for truth in (np.True_, np.int8(0), np.uint64(1)):
        body.one_way = truth
        assert body.one_way == truth
