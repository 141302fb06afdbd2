import copy
import pickle

import numpy as np
import pytest

from abut import Box, Circle, Polygon, Tiles, World


def filled(world, *points):
    return [bool(world.query_point(x, y)) for x, y in points]


def test_a_layer_is_one_body_whose_shape_is_the_live_tiles():
    world, tiles = World(), Tiles(["# #", "###"], (10, 5), origin=(100, 200))
    body = world.add(tiles, "ground")
    assert len(world) == 1
    assert body.shape is tiles
    assert body.rect == (100, 200, 30, 10)
    assert (tiles.columns, tiles.rows, tiles.size) == (3, 2, (10, 5))


@pytest.mark.parametrize(
    "rows",
    [["#.", " #"], ["#", " #"], [[1, 0], [0, -7]], np.eye(2, dtype="uint8"), np.eye(2, dtype=bool)],
)
def test_rows_are_strings_or_ints_and_may_be_ragged(rows):
    assert Tiles(rows, 10).cells((0, 0, 20, 20)) == [(0, 0), (1, 1)]


@pytest.mark.parametrize(("y_up", "top_row", "bottom_row"), [(False, 5, 15), (True, 15, 5)])
def test_row_zero_is_the_top_one(y_up, top_row, bottom_row):
    world = World(y_up=y_up)
    tiles = world.add(Tiles(["#", " "], 10), "ground").shape
    assert filled(world, (5, top_row), (5, bottom_row)) == [True, False]
    assert tiles.cells((4, top_row, 1, 1)) == [(0, 0)]


@pytest.mark.parametrize(("y_up", "high"), [(False, 2), (True, 8)])
def test_slopes_look_like_their_characters(y_up, high):
    world = World(y_up=y_up)
    world.add(Tiles(["/\\"], 10), "ground")
    assert filled(world, (3, high), (9, high), (11, high), (17, high)) == [False, True, True, False]


def test_a_legend_gives_values_any_shapes():
    legend = {"_": Box(0, 5, 10, 5), "o": Circle(5, 5, 2), 7: None, "=": "#"}
    world = World()
    world.add(Tiles([["_", "o", 7, "="]], 10, legend=legend), "ground")
    assert filled(world, (5, 7), (15, 5), (35, 5)) == [True] * 3
    assert filled(world, (5, 3), (11, 1), (25, 5)) == [False] * 3


def test_a_legend_shape_may_stick_out_of_its_cell():
    world = World()
    world.add(Tiles(["T"], 10, legend={"T": Box(0, -30, 10, 40)}), "tree")
    assert filled(world, (5, -25)) == [True]
    assert world.raycast((-10, -25), (10, -25)).cell == (0, 0)


def test_an_edit_is_seen_at_once():
    world, tiles = World(), Tiles(["# "], 10)
    world.add(tiles, "ground")
    tiles[0, 0], tiles[1, 0] = " ", 3
    assert (tiles[0, 0], tiles[1, 0]) == (" ", 3)
    assert filled(world, (5, 5), (15, 5)) == [False, True]


def test_digging_ends_the_contact_of_a_body_that_has_long_been_still():
    world, tiles = World(), Tiles(["##"], 10)
    world.rules.detect("gem", "rock")
    world.add(tiles, "rock")
    world.add((2, 2, 2, 2), "gem")
    for _ in range(50):
        world.step()
    tiles[0, 0] = " "
    assert len(world.step().end) == 1


def test_cells_are_those_that_a_shape_reaches_into():
    tiles = Tiles(["###", "# #", "###"], 10)
    assert tiles.cells((10, 10, 10, 10)) == []
    assert tiles.cells(Circle(15, 15, 6)) == [(1, 0), (0, 1), (2, 1), (1, 2)]
    assert tiles.cells(Polygon([(1, 1), (29, 29)])) == [(0, 0), (2, 2)]
    assert tiles.cells((-1e9, -1e9, 1e9, 1e9)) == []


def test_the_origin_moves_with_the_body():
    world, tiles = World(), Tiles(["#"], 10)
    body = world.add(tiles, "raft", velocity=(5, 0))
    body.y = 100
    world.step(1)
    assert tiles.origin == (5, 100)
    assert tiles.cells((6, 101, 1, 1)) == [(0, 0)]


def test_a_body_makes_one_contact_with_the_whole_layer():
    world = World()
    world.rules.detect("ghost", "ground")
    world.add(Tiles([" ##", "###"], 10), "ground")
    world.add((5, 5, 20, 10), "ghost")
    assert [contact.cell for contact in world.step().begin] == [(1, 0)]


def test_tiles_added_again_go_with_the_new_body():
    old, new, tiles = World(), World(), Tiles(["#"], 10)
    earlier = old.add(tiles, "ground")
    assert new.add(tiles, "ground").shape is tiles
    tiles[0, 0] = " "
    assert earlier.shape[0, 0] == "#"
    assert (filled(old, (5, 5)), filled(new, (5, 5))) == ([True], [False])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda tiles: pickle.loads(pickle.dumps(tiles))])
def test_copied_tiles_are_their_own(clone):
    tiles = Tiles(["#o"], (4, 8), (1, 2), {"o": Circle(2, 2, 1)})
    twin = clone(tiles)
    twin[0, 0] = " "
    assert (tiles[0, 0], twin[1, 0], twin.size, twin.origin) == ("#", "o", (4, 8), (1, 2))


@pytest.mark.parametrize("rows", [[], [""], ["", ""]])
def test_a_layer_with_no_cells_is_harmless(rows):
    world = World()
    world.rules.block("hero", by="ground")
    world.add(Tiles(rows, 10), "ground")
    hero = world.add((-1, -5, 2, 2), "hero", velocity=(0, 100))
    assert len(world.step(1).begin) == 0
    world.restore(world.snapshot())
    assert hero.y == 95


@pytest.mark.parametrize(
    ("arguments", "error", "complaint"),
    [
        (("##\n##", 8), TypeError, "splitlines"),
        ((["#?"], 8), ValueError, "unknown tile '\\?'"),
        (([[1.5]], 8), TypeError, "1.5"),
        (([1, 0], 8), TypeError, "rows"),
        ((["#"], 0), ValueError, "size .* 0"),
        ((["#"], (8, -1)), ValueError, "size .* -1"),
        ((["#"], 8, (0,)), ValueError, "origin"),
        ((["#"], 8, (0, 0), {"ab": None}), ValueError, "'ab'"),
        ((["#"], 8, (0, 0), {"a": 5}), TypeError, "legend"),
    ],
)
def test_bad_tiles_are_refused_with_the_reason(arguments, error, complaint):
    with pytest.raises(error, match=complaint):
        Tiles(*arguments)


@pytest.mark.parametrize(
    ("cell", "value", "error"),
    [
        ((1, 0), "#", IndexError),
        ((-1, 0), "#", IndexError),
        ((0.0, 0), "#", TypeError),
        (0, "#", TypeError),
        ((0, 0), "?", ValueError),
        ((0, 0), None, TypeError),
    ],
)
def test_a_bad_edit_changes_nothing(cell, value, error):
    world, tiles = World(), Tiles(["-"], 8)
    world.add(tiles, "ground")
    before = world.digest()
    with pytest.raises(error):
        tiles[cell] = value
    assert world.digest() == before
