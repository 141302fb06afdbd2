"""Picking up and letting go, removing listeners, and snapshots of a game that does it all."""

import random

import pytest

from abut import Platformer, Polygon, World


def yard():
    world = World()
    for group in "hero", "crate":
        world.rules.block(group, by="ground")
    world.rules.detect("hero", "crate")
    world.rules.detect("crate", "crate")
    world.add((-500, 0, 1000, 16), "ground")
    crates = [world.add((6 * i, -8, 8, 8), "crate", gravity=600, tag=i) for i in range(4)]
    return world, crates, world.add((0, -16, 12, 16), "hero")


def wait(world, steps):
    for _ in range(steps):
        world.step()


def test_an_older_body_is_picked_up_with_its_children_and_let_go():
    world, (crate, lid, *_), hero = yard()
    wait(world, 50)
    lid.parent, crate.parent = crate, hero
    assert (hero.children, crate.children, lid.children) == ([crate], [lid], [])
    hero.velocity = (60, -60)
    wait(world, 60)
    assert (crate.x, crate.bottom, lid.x) == pytest.approx((60, -60, 66)) and not hero.contacts
    crate.parent = None
    hero.remove()
    wait(world, 60)
    assert (crate.bottom, lid.bottom, lid.parent) == (0, 0, crate)


def test_a_parent_that_cannot_be_changes_nothing():
    world, (crate, lid, *_), hero = yard()
    lid.parent, crate.parent = crate, hero
    blade = world.add(Polygon([(0, 0), (5, 5)]), "crate", parent=hero)
    before = world.digest()
    for parent in hero, crate, lid:
        with pytest.raises(ValueError, match="parent would make a cycle"):
            hero.parent = parent
    with pytest.raises(ValueError, match="parent is a body of another world"):
        blade.parent = yard()[2]
    assert world.digest() == before


def test_a_resting_body_falls_through_the_floor_that_it_comes_to_ignore():
    world, (crate, *_), _ = yard()
    wait(world, 200)
    crate.ignore = world[0]
    wait(world, 30)
    assert crate.top > 16 and crate.ignore is world[0]


def play(world, step, seed, heard):
    dice = random.Random(1000 * seed + step)
    hero = world.bodies("hero")[0].controller
    one, other = (dice.choice([*world.bodies("crate"), hero.body]) for _ in range(2))
    hero.input(dice.choice([-1, 0, 1]), dice.random() < 0.3, dice.random() < 0.3)
    match dice.randrange(14):
        case 0 | 1:
            line = other
            while line not in (None, one):
                line = line.parent
            one.parent = None if line else other
        case 2 | 3:
            hero.body.parent = one.parent = None
        case 4:
            one.ignore = dice.choice([None, other])
        case 5:
            hero.launch(dice.uniform(-99, 99), -20, 0.07, dice.random() < 0.5)
        case 6:
            hero.jump()
        case 7:
            hero.enabled, hero.gravity_scale = dice.random() < 0.8, dice.uniform(0.5, 4)
        case 8:
            for _ in range(40):  # enough to have the slots renumbered
                world.add((0, 0, 1, 1), "dust", tag="dust").remove()
    world.step()
    heard.append((world.digest(), [len(body.contacts) for body in world]))


@pytest.mark.parametrize("seed", range(8))
def test_a_fresh_world_goes_on_alike_from_any_snapshot(seed):
    def listen(world):
        heard, hero = [], world.bodies("hero")[0].controller
        hero.on_jump(heard.append)
        hero.on_land(heard.append)
        return heard

    world, _, body = yard()
    world.add((-30, -90, 40, 90), "ladder", velocity=(5, 0))
    Platformer(body, wall_jump=True, walls="ground", ladders="ladder", climb_speed=30)
    heard = listen(world)
    for step in range(80):
        fresh = World()
        fresh.rules.detect("a", "b")  # so that the groups get other numbers
        fresh.restore(world.snapshot())
        again = listen(fresh)
        heard.clear()
        play(world, step, seed, heard)
        play(fresh, step, seed, again)
        assert again == heard


@pytest.mark.parametrize("kind", ["step", "stay", "jump"])
@pytest.mark.parametrize(("gone", "expected"), [(0, "01212"), (1, "01202"), (2, "0101")])
def test_a_listener_is_removed_from_inside_another(kind, gone, expected):
    world, (_, *others), body = yard()
    hero, heard = Platformer(body), []
    for crate in others:
        crate.remove()
    world.step()
    listen = {"step": world.on_step, "stay": world.on_stay("crate", "hero"), "jump": hero.on_jump}

    def listener(name):
        def hear(_):
            heard.append(name)
            if heard == ["0", "1"]:
                world.off(listeners[gone])

        return listen[kind](hear)

    listeners = [listener(name) for name in "012"]
    for _ in range(2):
        hero.jump()
        body.vy = 0
        world.step()
    assert "".join(heard) == expected
    with pytest.raises(ValueError, match="not listening"):
        world.off(listeners[gone])


def test_an_owners_method_can_be_removed():
    class Broken:
        def on_collision_stay(self, contact):
            raise KeyError

    world, _, hero = yard()
    hero.owner = Broken()
    with pytest.raises(KeyError):
        wait(world, 2)
    world.off(hero.owner.on_collision_stay)
    wait(world, 2)
    assert hero.contacts
