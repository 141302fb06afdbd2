from enum import Enum, IntEnum

import pytest

from abut import Polygon, Tiles, World


class Kind(Enum):
    HERO = 1
    WALL = 2


class Layer(IntEnum):
    HERO = 1


def run_into_wall(world, velocity=(20, 0)):
    hero = world.add((0, 0, 10, 10), "hero", velocity=velocity)
    world.add((20, -100, 10, 200), "wall")
    return hero, world.step(1)


def test_groups_ignore_each_other_at_first():
    world = World()
    hero, events = run_into_wall(world)
    assert (hero.x, len(events.begin)) == (20, 0)
    assert not world.rules.detects("hero", "wall")


def test_detecting_is_symmetric_and_stops_nothing():
    world = World()
    world.rules.detect("wall", "hero")
    hero, events = run_into_wall(world)
    assert (hero.x, len(events.begin)) == (20, 1)
    assert world.rules.detects("hero", "wall")
    assert not world.rules.blocks("hero", by="wall")


@pytest.mark.parametrize(
    ("response", "place", "velocity"),
    [
        ({}, (10, 8), (0, 8)),
        ({"slide": False}, (10, 4), (0, 0)),
        ({"bounce": 0.5}, (5, 8), (-10, 8)),
    ],
)
def test_a_blocked_body_slides_stops_or_bounces_and_is_reported(response, place, velocity):
    world = World()
    world.rules.block("hero", by="wall", **response)
    hero, events = run_into_wall(world, velocity=(20, 8))
    assert ((hero.x, hero.y), hero.velocity, len(events.begin)) == (place, velocity, 1)


def test_blocking_has_a_direction():
    rules = World().rules
    rules.block("hero", by="wall")
    assert (rules.blocks("hero", by="wall"), rules.blocks("wall", by="hero")) == (True, False)
    rules.block("wall", by="hero")
    assert (rules.blocks("hero", by="wall"), rules.blocks("wall", by="hero")) == (True, True)


def test_a_group_meets_itself_once_for_each_pair():
    world = World()
    world.rules.detect("ant", "ant")
    for _ in range(3):
        world.add((0, 0, 1, 1), "ant")
    assert world.step().begin.ids.tolist() == [[0, 1], [0, 2], [1, 2]]


def test_toggle_detects_an_ignored_pair_and_ignores_any_other():
    rules = World().rules
    rules.block("hero", by="wall")
    rules.toggle("wall", "hero")
    assert not rules.detects("hero", "wall")
    rules.toggle("wall", "hero")
    assert rules.detects("hero", "wall")
    assert not rules.blocks("hero", by="wall")


@pytest.mark.parametrize("forget", [lambda r: r.clear(), lambda r: r.ignore("wall", "hero")])
def test_a_forgotten_rule_ends_contacts_and_lets_bodies_through(forget):
    world = World()
    world.rules.block("hero", by="wall")
    hero, _ = run_into_wall(world)
    forget(world.rules)
    hero.vx = 5
    assert len(world.step(1).end) == 1
    assert hero.x == 15


def test_a_new_rule_finds_bodies_that_have_long_been_still():
    world = World()
    world.add((0, 0, 5, 5), "a")
    world.add((0, 0, 5, 5), "b")
    for _ in range(50):
        world.step()
    world.rules.detect("a", "b")
    assert len(world.step().begin) == 1


def test_the_matrix_prints_as_a_table():
    rules = World().rules
    rules.block("hero", by="wall")
    rules.block("ball", by="wall", bounce=0.5)
    assert str(rules).splitlines() == [
        "group \\ by  hero    wall        ball",
        "hero        .       block       .",
        "wall        detect  .           detect",
        "ball        .       bounce 0.5  .",
    ]


def test_enum_members_are_groups_of_their_own():
    world = World()
    world.rules.block(Kind.HERO, by=Kind.WALL)
    hero = world.add((0, 0, 1, 1), Kind.HERO)
    assert hero.group is Kind.HERO
    assert world.bodies(Kind.HERO) == [hero]
    assert world.bodies(Layer.HERO) == world.bodies("HERO") == []


def test_rules_hold_among_more_than_64_groups():
    world = World()
    for number in range(130):
        world.add((0, 0, 1, 1), str(number))
    world.rules.detect("1", "129")
    world.rules.detect("64", "65")
    assert world.step().begin.ids.tolist() == [[1, 129], [64, 65]]


@pytest.mark.parametrize("shape", [Polygon([(0, 0), (9, 0), (2, 2), (0, 9)]), Tiles(["#"], 8)])
def test_only_convex_shapes_can_be_blocked(shape):
    world = World()
    world.rules.block("hero", by="wall")
    wall = world.add(shape, "wall")
    with pytest.raises(ValueError, match="only convex shapes"):
        world.add(shape, "hero")
    with pytest.raises(ValueError, match="only convex shapes"):
        world.rules.block("wall", by="hero")
    with pytest.raises(ValueError, match="only convex shapes"):
        wall.group = "hero"


@pytest.mark.parametrize(
    ("arguments", "error", "complaint"),
    [
        ({"by": "b", "slide": False, "bounce": 0.5}, ValueError, "slide=False .* bounce"),
        ({"by": "b", "bounce": -1}, ValueError, "bounce .* -1"),
        ({"by": "b", "slide": "no"}, TypeError, "slide .* 'no'"),
        ({"by": 3}, TypeError, "by .* 3"),
    ],
)
def test_a_bad_rule_is_refused_and_leaves_no_trace(arguments, error, complaint):
    rules = World().rules
    with pytest.raises(error, match=complaint):
        rules.block("a", **arguments)
    assert str(rules) == str(World().rules)
