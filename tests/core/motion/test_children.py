"""Hurtboxes and swords: bodies with a parent."""

import pytest
from support.stage import Grid

from abut import Box, Circle, Polygon, World


def begins_with(events, thing):
    return [contact.time for contact in events.begin if thing.body in (contact.body, contact.other)]


@pytest.mark.parametrize(
    "blade", [(16, 4, 20, 2), Circle(20, 8, 4), Polygon([(16, 4), (36, 5), (16, 6)])], ids=repr
)
def test_sword_keeps_its_offset_and_is_never_blocked(stage, blade):
    stage.solid((50, -50, 8, 100))
    hero = stage.actor((0, 0, 16, 16), vx=100)
    sword = stage.actor(blade, parent=hero)
    stage.step(2)
    assert (hero.x, sword.place, sword.crushed) == (34, (50, 4), False)


def test_sword_follows_the_bent_path_of_its_parent(stage):
    stage.rules.detect("sword", "zone")
    stage.rules.ignore("actor", "zone")
    stage.solid((-50, 36, 300, 8))
    hero = stage.actor((0, 0, 16, 16), velocity=(100, 100))
    stage.add((0, 0, 2, 2), "sword", parent=hero)
    on_the_path, on_the_chord = stage.zone((52, 20, 1, 1)), stage.zone((50, 10, 1, 1))
    events = stage.step()
    assert begins_with(events, on_the_path) == [pytest.approx(0.5)]
    assert begins_with(events, on_the_chord) == []


def test_sword_follows_carries_hills_moves_and_teleports(stage):
    stage.solid(Grid(["  /\\   ", "#######"]), velocity=(1, 2))
    hero = stage.actor((0, 0, 16, 16), gravity=1)
    sword = stage.add((16, 4, 20, 2), "sword", parent=hero)
    tip = stage.add((36, 4, 2, 2), "sword", parent=sword)

    def check():
        assert sword.place == pytest.approx((hero.x + 16, hero.y + 4))
        assert tip.place == pytest.approx((hero.x + 36, hero.y + 4))

    for _ in stage.walk(hero, 9, 6):
        check()
    hero.move(-20, -3)
    check()
    hero.place = (500, -300)
    check()
    assert stage.query((537, -295, 0.5, 0.5)) == [tip]


def test_teleport_does_not_sweep_the_sword(stage):
    stage.rules.detect("sword", "zone")
    hero = stage.actor((0, 0, 16, 16))
    stage.add((16, 4, 20, 2), "sword", parent=hero)
    stage.zone((100, 0, 8, 16))
    stage.step()
    hero.x = 300
    assert stage.phases() == []


def test_placing_a_sword_sets_a_new_offset(stage):
    hero = stage.actor((0, 0, 16, 16), vx=5)
    sword = stage.add((16, 4, 20, 2), "sword", parent=hero)
    stage.step()
    sword.x = -15
    stage.step()
    assert sword.place == (-10, 4)


def test_family_members_never_meet(stage):
    stage.rules.detect("zone", "zone")
    hero = stage.actor((0, 0, 16, 16), vx=5)
    stage.zone((4, 4, 8, 8), parent=hero)
    stage.zone((4, 4, 20, 2), parent=hero)
    stage.solid((8, 0, 16, 16), parent=hero)
    assert stage.phases() == []
    assert hero.place == (5, 0)


def test_child_goes_with_its_parent(stage):
    stage.rules.detect("sword", "zone")
    hero = stage.actor((0, 0, 16, 16))
    sword = stage.add((16, 4, 20, 2), "sword", parent=hero)
    stage.zone((30, 0, 8, 16))
    stage.step()
    hero.remove()
    assert not sword.alive
    assert [contact.removed for contact in stage.step().end] == [True]


def test_solid_child_carries_and_pushes(stage):
    stage.rules.block("cart", by="ground")
    stage.add((-100, 50, 400, 8), "ground")
    cart = stage.add((0, 34, 16, 16), "cart", gravity=1, vx=4)
    deck = stage.solid((-16, 16, 48, 4), parent=cart)
    plough = stage.solid((16, 34, 4, 16), parent=cart)
    rider, snow = stage.actor((0, 0, 16, 16), gravity=1), stage.actor((25, 40, 8, 8))
    stage.step(5)
    assert rider.x == 20 and rider.rests_on(deck)
    assert plough.abuts(snow)


@pytest.mark.parametrize("blocked", [False, True])
def test_sheathed_sword_keeps_its_offset(blocked):
    world = World(dt=1)
    if blocked:
        world.rules.block("hero", by="ground")
    world.add((0, 50, 1, 1), "bullet", velocity=(1, 0))
    hero = world.add((0, 0, 8, 8), "hero", velocity=(2, 0))
    sword = world.add((10, 0, 8, 2), "sword", parent=hero)
    world.add((0, 60, 1, 1), "bullet", velocity=(1, 0))
    sword.enabled = False
    for speed in 2, 0:
        hero.vx = speed
        for _ in range(10):
            world.step()
        assert (hero.x, sword.x) == (20, 30)


def test_a_child_moves_by_its_own_velocity_and_takes_its_children_along(stage):
    stage.solid(Box(6, -50, 5, 100))
    hero = stage.actor(Box(0, 0, 4, 4), velocity=(4, 0))
    spear = stage.zone(Box(0, 10, 2, 2), parent=hero, velocity=(0, 3), gravity=9)
    tip = stage.zone(Box(0, 20, 2, 2), parent=spear, drift=(-1, 0))
    stage.step(2)
    assert (hero.place, spear.place, tip.place) == ((2, 0), (2, 16), (0, 26))


def test_a_child_is_swept_along_its_own_way_and_its_parents(stage):
    stage.solid(Box(14, -5, 5, 10))
    hero = stage.actor(Box(0, 0, 4, 4), velocity=(20, 0))
    stage.add(Box(0, 20, 1, 1), "spear", parent=hero, velocity=(0, 40))
    stage.add(Box(9, 45, 3, 1), "fly")
    stage.rules.detect("spear", "fly")
    assert sorted(round(contact.time, 9) for contact in stage.step().begin) == [0.5, 0.6]


def test_a_body_that_is_picked_up_moves_by_its_own_velocity_relative_to_its_parent():
    world = World(1)
    cart = world.add((0, 0, 10, 10), "cart", velocity=(10, 0))
    other = world.add((0, 50, 10, 10), "cart", velocity=(-4, 0))
    rider = world.add((2, -4, 4, 4), "rider", velocity=(99, 0))
    hat = world.add((2, -5, 4, 1), "hat", parent=rider, velocity=(0, -1))
    rider.parent = cart
    assert (rider.velocity, hat.velocity) == ((0, 0), (0, -1))
    for parent, x in (cart, 13), (other, 10), (None, 11):
        rider.parent, rider.vx = parent, 1
        twin = World()
        twin.restore(world.snapshot())
        world.step(), twin.step()
        assert (rider.x, hat.x, twin.digest()) == (x, x, world.digest())
    assert (rider.y, hat.y) == (-4, -8)
