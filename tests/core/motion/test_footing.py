"""The normal and the cell of what a body stands on."""

import math

import pytest

import abut


@pytest.mark.parametrize("y_up", [False, True])
def test_they_follow_a_walk_over_tiles(y_up):
    world, up = abut.World(dt=1, y_up=y_up), 1 if y_up else -1
    world.rules.block("hero", by="ground")
    world.add(abut.Tiles(["   /#", "  /##", "#####"], 16, (0, 0 if y_up else -48)), "ground")
    hero = world.add(abut.Box.centered(4, 18 * up, 8, 4), "hero", gravity=1)
    assert (hero.floor_normal, hero.floor_cell) == (None, None)
    seen = []
    for pace in (0, 13, 19, 8, 4, 24):
        hero.vx = pace
        world.step()
        seen.append((pytest.approx(hero.floor_normal), hero.floor_cell))
    flat, slope = (0, up), (-math.sqrt(0.5), up * math.sqrt(0.5))
    cells = [(0, 2), (1, 2), (2, 1), (2, 1), (3, 0), (4, 0)]
    assert seen == list(zip([flat, flat, slope, slope, slope, flat], cells, strict=True))


def test_a_floor_that_is_no_tile_has_no_cell():
    world = abut.World()
    world.rules.block("hero", by="ground")
    hill = world.add(abut.Circle(0, 0, 8), "ground")
    hero = world.add(abut.Circle(6, -8, 2), "hero", gravity=900)
    world.step()
    digest = world.digest()
    assert (hero.floor_normal, hero.floor_cell) == (pytest.approx((0.6, -0.8)), None)
    assert world.digest() == digest
    hill.remove()
    assert hero.floor_normal is None
