"""What push, collide, separate, mass, drag and `add_circles` accept, and what they refuse."""

from contextlib import contextmanager
from math import inf, nan

import numpy as np
import pytest

from abut import Circle, Polygon, Tiles, World

RULES = ["push", "collide", "separate"]
OUTLINES = [lambda: Tiles(["#"], 16), lambda: Polygon([(0, 0), (9, 0), (2, 2), (0, 9)])]


@pytest.fixture
def world():
    world = World()
    world.rules.detect("a", "b")
    world.add((100, 0, 10, 10), "a", mass=2, drag=3)
    world.add((200, 0, 10, 10), "a")
    return world


@contextmanager
def refused(world, words, error=ValueError):
    before = world.digest(), str(world.rules)
    with pytest.raises(error, match=words):
        yield
    assert (world.digest(), str(world.rules)) == before


@pytest.mark.parametrize(
    ("field", "value"),
    [("mass", bad) for bad in (0, -0.0, -1, nan, -inf)] + [("drag", bad) for bad in (-1, nan, inf)],
)
def test_a_bad_mass_or_drag_is_refused_by_every_way_in(world, field, value):
    with refused(world, field):
        setattr(world.bodies("a")[0], field, value)
    with refused(world, field):
        world.add((0, 0, 1, 1), "new", **{field: value})
    with refused(world, field):
        world.bulk.add([(0, 0, 1, 1)] * 2, "new", **{field: [1, value]})
    with refused(world, field):
        world.bulk.add_circles([(0, 0)] * 2, 1, "new", **{field: [1, value]})
    with refused(world, "values"):
        world.bulk.set(world.bulk.ids("a"), field, [1, value])


@pytest.mark.parametrize("field", ["mass", "drag"])
def test_a_mass_or_drag_must_be_a_number(world, field):
    with refused(world, field, TypeError):
        world.add((0, 0, 1, 1), "new", **{field: "2"})


@pytest.mark.parametrize("bounce", [1.01, -0.01, nan, inf])
def test_collide_takes_a_bounce_from_0_to_1(world, bounce):
    with refused(world, "bounce"):
        world.rules.collide("a", "new", bounce=bounce)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("outline", OUTLINES)
@pytest.mark.parametrize("groups", [("level", "new"), ("a", "level"), ("level", "level")])
def test_a_group_with_tiles_or_concave_polygons_takes_no_such_rule(world, rule, outline, groups):
    world.add(outline(), "level")
    with refused(world, "only convex shapes .* 'level'"):
        getattr(world.rules, rule)(*groups)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("outline", OUTLINES)
@pytest.mark.parametrize("group", ["a", "b"])
def test_tiles_and_concave_polygons_cannot_join_such_a_group(world, rule, outline, group):
    getattr(world.rules, rule)("a", "b")
    level = world.add(outline(), "level")
    with refused(world, "only convex shapes"):
        world.add(outline(), group)
    with refused(world, "only convex shapes"):
        level.group = group
    with refused(world, "only convex shapes"):
        world.bulk.set([level.id], "group", group)


def test_add_circles_makes_the_world_that_add_makes():
    one_by_one, at_once = World(), World()
    one_by_one.add(Circle(1, 2, 3), "ball", velocity=(5, 6), gravity=7, mass=inf, drag=0.5)
    one_by_one.add(Circle(-4, 9, 8), "ball", velocity=(5, 6), gravity=7, mass=2, drag=0.5)
    centers = np.array([(1, -4), (2, 9)], "int16").T
    ids = at_once.bulk.add_circles(centers, [3, 8], "ball", (5, 6), 7, mass=[inf, 2], drag=0.5)
    assert [at_once[i].shape for i in ids] == [Circle(1, 2, 3), Circle(-4, 9, 8)]
    assert at_once.digest() == one_by_one.digest()


@pytest.mark.parametrize("centers", [[], np.empty((0, 2))])
def test_add_circles_may_add_none(world, centers):
    assert world.bulk.add_circles(centers, 3, "a").shape == (0,)
    assert len(world) == 2


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("centers", (1, 2)),
        ("centers", [(1, 2, 3)] * 2),
        ("centers", [(0, 0), (nan, 0)]),
        ("centers", [(0, 0), (0, 2e9)]),
        ("radius", -1),
        ("radius", [1, nan]),
        ("radius", inf),
        ("radius", [1, 2, 3]),
        ("velocity", [(0, 0)] * 3),
        ("mass", [1, 2, 3]),
    ],
)
def test_add_circles_refuses_a_bad_array_whole(world, name, value):
    with refused(world, name):
        world.bulk.add_circles(**{"centers": [(0, 0), (9, 9)], "radius": 1, name: value}, group="c")


def test_printing_shows_the_rules():
    rules = World().rules
    rules.push("hero", "crate")
    rules.collide("ball", "ball", bounce=0.9)
    rules.collide("ball", "crate")
    rules.separate("hero", "hero")
    assert str(rules).splitlines() == [
        "group \\ by  hero      crate    ball",
        "hero        separate  push     .",
        "crate       block     .        collide",
        "ball        .         collide  collide 0.9",
    ]
