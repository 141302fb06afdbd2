"""A ladder through a floor."""

import pytest
from levels.maps import box, layer, objects, tmx

import abut


def hatches(level):
    """The cells whose tops can be stood on though nobody drew a floor there."""
    shapes = [c.shape for c in level.colliders if c._is_hatch]
    everywhere = (-999, -999, 9999, 9999)
    return [
        (tiles.origin[0] // 16 + column, tiles.origin[1] // 16 + row)
        for tiles in shapes
        for column, row in tiles.cells(everywhere)
    ]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("...\n#H#\n#H#\n###", [(1, 1)]),
        (".H.\n#H#\n.H.\n###", [(1, 1)]),
        ("....\n#HH-\n####", [(1, 1), (2, 1)]),
        ("..#\n#H#\n###", [(1, 1)]),
        ("...\n.H#\n###", []),
        (".#.\n#H#\n###", []),
    ],
)
def test_only_a_hole_in_a_floor_is_covered(load, text, cells):
    assert hatches(load(text)) == cells


def test_a_ladder_can_be_an_object(load):
    ladder = objects("Ladders", box(x=18, y=14, w=12, h=18))
    level = load(tmx(layer("Ground", [0] * 4 + [1, 0, 1, 1]), ladder))
    assert [c.shape for c in level.colliders if c._is_hatch] == [abut.Box(16, 16, 16, 2)]


@pytest.mark.parametrize("y_up", [False, True])
def test_the_tile_underfoot_on_a_cover_is_the_top_of_its_ladder(load, y_up):
    blank = [0] * 12
    ground = layer("Ground", [*blank, 1, 0, 1, 1, 0, 1])
    ladders = (
        layer("Ladders", [*blank, 0, 2, 0, 0, 0, 0]),
        layer("Climb", [*blank, 0, 0, 0, 0, 3, 0]),
    )
    world = abut.World(y_up=y_up)
    world.rules.block("player", by="solid")
    load(tmx(ground, *ladders, columns=6, rows=3), y_up=y_up).add_to(world)
    for column, tile in (1, 2), (4, 3):
        body = world.add(abut.Box(16 * column + 3, 17, 10, 12), "player", gravity=900)
        for _ in range(10):
            world.step()
        assert (body.floor_cell, body.floor.owner.tile(*body.floor_cell).id) == ((column, 2), tile)


@pytest.mark.parametrize(("y_up", "floor", "cellar"), [(False, 16, 48), (True, 48, 16)])
def test_a_hero_stands_on_it_and_climbs_down_through_it(load, y_up, floor, cellar):
    world = abut.World(y_up=y_up)
    world.rules.block("player", by="solid")
    load("...\n#H#\n.H.\n###", y_up=y_up).add_to(world)
    body = world.add(abut.Box(19, 0, 10, 12), "player")
    body.bottom = floor
    hero = abut.Platformer(body, ladders="ladder")
    for down, feet in (False, floor), (True, cellar):
        hero.input(down=down)
        for _ in range(60):
            world.step()
        assert body.bottom == feet
