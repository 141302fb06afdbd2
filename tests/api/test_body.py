import math
import weakref

import pytest

from abut import Box, Circle, Polygon, World

READABLE = "id group owner shape rect center size velocity gravity left right top bottom enabled"


@pytest.mark.parametrize(("y_up", "top", "bottom"), [(False, 20, 60), (True, 60, 20)])
def test_a_body_tells_where_it_is(y_up, top, bottom):
    body = World(y_up=y_up).add((10, 20, 30, 40), "a")
    assert (body.x, body.y, body.left, body.right) == (10, 20, 10, 40)
    assert (body.top, body.bottom, body.center, body.size) == (top, bottom, (25, 40), (30, 40))


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("place", ["x", "y", "left", "right", "top", "bottom"])
def test_an_assigned_edge_reads_back_exactly_and_keeps_the_size(place, y_up):
    body = World(y_up=y_up).add((0, 0, 0.1, 0.7), "a")
    setattr(body, place, 1234.567)
    assert (getattr(body, place), body.size) == (1234.567, (0.1, 0.7))


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize(
    ("shape", "moved"),
    [
        (Box(0, 0, 4, 2), Box(8, 19, 4, 2)),
        (Circle(0, 0, 3), Circle(10, 20, 3)),
        (Polygon([(0, 0), (4, 0), (0, 2)]), Polygon([(8, 19), (12, 19), (8, 21)])),
    ],
)
def test_a_shape_goes_with_its_body(shape, moved, y_up):
    body = World(y_up=y_up).add(shape, "a")
    assert body.shape == shape
    body.center = (10, 20)
    assert body.shape == moved


@pytest.mark.parametrize("y_up", [False, True])
def test_crouching_keeps_the_middle_of_the_feet(y_up):
    body = World(y_up=y_up).add((10, 20, 8, 24), "a")
    feet = body.bottom
    body.size = (12, 10)
    assert (body.center[0], body.bottom, body.size) == (14, feet, (12, 10))


def test_a_teleport_meets_nothing_on_the_way():
    world = World()
    world.rules.block("hero", by="wall")
    hero = world.add((0, 0, 5, 5), "hero")
    world.add((50, 0, 5, 5), "wall")
    world.step()
    hero.x = 100
    assert world.query_point(102, 2) == [hero]
    assert len(world.step().begin) == 0


def test_move_lists_what_it_met_in_order_and_events_see_only_its_end():
    world = World()
    world.rules.block("hero", by="wall")
    world.rules.detect("hero", "coin")
    hero = world.add((0, 0, 10, 10), "hero")
    wall = world.add((60, 0, 5, 10), "wall")
    coin = world.add((30, 0, 2, 2), "coin")
    world.add((80, 0, 2, 2), "coin")
    hits = [(hit.body, hit.time, hit.blocked) for hit in hero.move(100, 0)]
    assert hits == [(coin, 0.2, False), (wall, 0.5, True)]
    assert [contact.other for contact in world.step().begin] == [wall]


def test_hits_give_the_landing_speed_for_one_step():
    world = World()
    world.rules.block("hero", by="ground")
    ground = world.add((0, 20, 50, 5), "ground")
    hero = world.add((0, 0, 10, 10), "hero", gravity=40)
    world.step(1)
    (hit,) = hero.hits
    assert (hit.body, hit.time, hit.point) == (ground, 0.25, (5, 20))
    assert (hit.normal, hit.velocity, hit.blocked, hit.cell) == ((0, -1), (0, 40), True, None)
    world.step(1)
    assert hero.hits == []


def test_a_disabled_body_neither_moves_nor_blocks():
    world = World()
    world.rules.block("hero", by="door")
    door = world.add((20, 0, 5, 10), "door", velocity=(1, 1))
    hero = world.add((0, 0, 10, 10), "hero", velocity=(50, 0))
    door.enabled = False
    assert len(world.step(1).begin) == 0
    assert (hero.x, door.x) == (50, 20)


def test_a_child_follows_its_parent_through_walls_and_teleports():
    world = World()
    world.rules.block("hero", by="wall")
    hero = world.add((0, 0, 10, 10), "hero", velocity=(50, 0))
    sword = world.add((10, 2, 20, 2), "hero", parent=hero)
    world.add((30, 0, 5, 10), "wall")
    world.step(1)
    assert (hero.x, sword.x, sword.parent) == (20, 30, hero)
    sword.x = 0
    hero.center = (105, 105)
    assert (sword.x, sword.y) == (80, 102)


def test_a_family_never_meets_itself_and_is_removed_together():
    world = World()
    world.rules.detect("a", "a")
    hero = world.add((0, 0, 10, 10), "a")
    arm = world.add((0, 0, 10, 10), "a", parent=hero)
    world.add((0, 0, 10, 10), "a", parent=hero)
    sword = world.add((0, 0, 10, 10), "a", parent=arm)
    assert len(world.step().begin) == 0
    arm.remove()
    assert (len(world), sword.alive) == (2, False)
    hero.remove()
    assert len(world) == 0


@pytest.mark.parametrize("shape", [Box(1, 2, 3, 4), Circle(1, 2, 3), Polygon([(0, 0), (1, 2)])])
def test_a_removed_body_stays_readable_for_ever(shape):
    world = World()
    body = world.add(shape, "a", owner="me", velocity=(5, 6), gravity=7)
    before = [getattr(body, name) for name in READABLE.split()]
    for _ in range(4):
        body.remove()
        assert [getattr(body, name) for name in READABLE.split()] == before
        assert (body.alive, body.contacts, body.hits, body.floor) == (False, [], [], None)
        world.bulk.remove(world.bulk.add([(0, 0, 1, 1)] * 100, "filler"))
        world.step()


@pytest.mark.parametrize(
    "change",
    [
        lambda body: setattr(body, "x", 1),
        lambda body: setattr(body, "velocity", (1, 1)),
        lambda body: setattr(body, "size", (1, 1)),
        lambda body: setattr(body, "group", "b"),
        lambda body: setattr(body, "owner", "me"),
        lambda body: setattr(body, "enabled", True),
        lambda body: body.move(1, 1),
        lambda body: body.drop_through(),
    ],
)
def test_a_removed_body_cannot_be_changed(change):
    body = World().add((0, 0, 1, 1), "a")
    body.remove()
    with pytest.raises(ValueError, match="removed"):
        change(body)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("x", math.nan, ValueError),
        ("bottom", 1.1e9, ValueError),
        ("center", (1, "2"), TypeError),
        ("velocity", (1, math.inf), ValueError),
        ("size", (1, -1), ValueError),
        ("size", (1, 2), ValueError),
        ("max_slope", 91, ValueError),
        ("step_up", -1, ValueError),
        ("enabled", None, TypeError),
        ("group", 5, TypeError),
    ],
)
def test_a_refused_assignment_names_the_attribute_and_changes_nothing(name, value, error):
    world = World()
    ball = world.add(Circle(0, 0, 5), "a")
    before = world.digest()
    with pytest.raises(error, match=name):
        setattr(ball, name, value)
    assert world.digest() == before


def test_a_misspelt_attribute_is_refused():
    with pytest.raises(AttributeError):
        World().add((0, 0, 1, 1), "a").velocty = (1, 1)


def test_a_removed_body_that_is_held_or_watched_never_stands_for_a_new_one():
    world = World()
    held, watched = world.add((1, 1, 1, 1), "old"), weakref.ref(world.add((2, 2, 1, 1), "old"))
    world.clear()
    world.step()
    world.step()
    new = [world.add((3, 3, 1, 1), "new") for _ in range(3)]
    assert [(body.id, body.alive) for body in new] == [(2, True), (3, True), (4, True)]
    assert (held.id, held.alive, held.x, watched()) == (0, False, 1, None)
