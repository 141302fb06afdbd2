"""Bodies that have rested for long are left alone by the step, and must still notice everything."""

import random

import pytest

import abut


def coins_at_rest():
    world = abut.World(dt=1)
    world.rules.block("coin", by="ground")
    floor = world.add((0, 100, 200, 10), "ground")
    coins = [world.add((20 * i + 2, 90, 8, 8), "coin", gravity=1) for i in range(5)]
    for _ in range(60):
        world.step()
    return world, floor, coins


CHANGES = {
    "removed": lambda world, floor: floor.remove(),
    "disabled": lambda world, floor: setattr(floor, "enabled", False),
    "teleported": lambda world, floor: setattr(floor, "x", 900),
    "shrunk": lambda world, floor: setattr(floor, "size", (200, 2)),
    "regrouped": lambda world, floor: setattr(floor, "group", "scenery"),
    "ignored": lambda world, floor: world.rules.ignore("coin", "ground"),
    "sinking": lambda world, floor: setattr(floor, "vy", 1),
    "moved": lambda world, floor: floor.move(0, 1),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_coins_go_down_when_their_floor_does(change):
    world, floor, coins = coins_at_rest()
    change(world, floor)
    world.step()
    assert [coin.bottom for coin in coins] == [101] * 5


def test_coin_is_pushed_by_a_wall_that_comes_from_afar():
    world, _, coins = coins_at_rest()
    wall = world.add((500, 80, 10, 20), "ground", velocity=(-5, 0))
    for _ in range(83):
        world.step()
    assert coins[4].right == wall.left == 85
    assert coins[3].x == 62


def test_coin_falls_when_its_tile_is_dug_away():
    world = abut.World(dt=1)
    world.rules.block("coin", by="ground")
    tiles = abut.Tiles(["###"], 16, origin=(0, 16))
    world.add(tiles, "ground")
    coin = world.add((20, 8, 8, 8), "coin", gravity=1)
    for _ in range(60):
        world.step()
    tiles[1, 0] = " "
    world.step()
    assert coin.bottom == 17


def test_coin_thrown_straight_up_does_not_rest_at_the_top():
    world = abut.World(dt=1)
    world.rules.block("coin", by="ground")
    world.add((0, 100, 900, 10), "ground")
    for i in range(40):
        world.add((20 * i, 92, 8, 8), "coin", gravity=1)
        world.add((20 * i + 10, 92, 8, 8), "coin", gravity=1, velocity=(0, -1 - i))
    for _ in range(90):
        world.step()
    assert {coin.bottom for coin in world.bodies("coin")} == {100}


@pytest.mark.parametrize("seed", range(12 if abut.COMPILED else 2))
def test_resting_changes_no_result(seed):
    """A restore wakes every body, so a world restored before each step never rests."""
    rng = random.Random(seed)
    rested, _, _ = coins_at_rest()
    for _ in range(12):
        rested.add((rng.randrange(200), 60, 6, 6), "coin", gravity=rng.choice([0, 1]))
    blocks = [rested.add((rng.randrange(200), 70, 12, 12), "ground").id for _ in range(4)]
    woken = abut.World()
    woken.restore(rested.snapshot())
    for _ in range(300):
        block, field = rng.choice(blocks), rng.choice(["x", "y", "vx", "surface_speed"])
        value = rng.randrange(120) if field in "xy" else rng.choice([-1, 0, 0, 1])
        changes = rng.random() < 0.05
        woken.restore(woken.snapshot())
        for world in rested, woken:
            if changes:
                setattr(world[block], field, value)
        a, b = rested.step(), woken.step()
        assert a.stay.ids.tolist() == b.stay.ids.tolist()
        assert rested.digest() == woken.digest()


@pytest.mark.parametrize("seed", range(8 if abut.COMPILED else 2))
def test_an_edit_of_tiles_wakes_all_that_it_concerns(seed):
    rng = random.Random(seed)
    rested = abut.World(dt=1, y_up=seed % 2 == 1)
    rested.rules.block("coin", by="ground")
    rested.rules.detect("plant", "ground")
    legend = {"o": abut.Box(-6, -6, 20, 20)} if seed % 4 > 1 else {"o": "/"}
    layer = rested.add(abut.Tiles([" " * 8] * 4 + ["#" * 8] * 2, 8, (3, 5), legend), "ground").id
    for _ in range(20):
        place = 3 + 4 * rng.randrange(16), 5 + 4 * rng.randrange(12)
        group = rng.choice(["coin", "plant"])
        rested.add((*place, 4, 4), group, gravity=1 if group == "coin" else 0)
    woken = abut.World()
    for step in range(240):
        woken.restore(rested.snapshot())
        cell, value = (rng.randrange(8), rng.randrange(5)), rng.choice("  #o")
        for world in (rested, woken) if step % 12 == 0 else ():
            world[layer].shape[cell] = value
        a, b = rested.step(), woken.step()
        assert (len(a.begin), len(a.end)) == (len(b.begin), len(b.end))
        assert rested.digest() == woken.digest()


@pytest.mark.parametrize("steps", range(1, 40))
def test_a_tile_put_on_a_body_begins_even_as_that_falls_asleep(steps):
    world = abut.World()
    world.rules.detect("plant", "ground")
    tiles = abut.Tiles(["   "], 16)
    world.add(tiles, "ground")
    for _ in range(40):
        world.step()
    world.add((20, 4, 8, 8), "plant")
    for _ in range(steps):
        world.step()
    tiles[1, 0] = "#"
    assert len(world.step().begin) == 1


def test_events_that_are_read_after_an_edit_tell_how_things_were():
    found = []
    for edits in [], [(0, 1), (1, 1), (4, 1), (3, 0)]:
        world = abut.World(dt=1)
        world.rules.block("coin", by="ground")
        tiles = abut.Tiles(["      ", "######"], 16)
        world.add(tiles, "ground")
        coins = [world.add((16 * i + 12, 8, 8, 8), "coin", gravity=1) for i in range(5)]
        for _ in range(40):
            world.step()
        coins[4].vy = -4
        events = world.step()
        for cell in edits:
            tiles[cell] = " " if tiles[cell] == "#" else "#"
        found.append([(c.point, c.normal, c.cell) for c in [*events.end, *events.stay]])
    assert found[0] == found[1]
    assert len(found[0]) == 5
