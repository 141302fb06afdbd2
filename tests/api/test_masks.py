"""Shapes made of pixels."""

import random

import numpy as np
import pytest
from support import geometry
from support.random_shapes import KINDS, Dice, seeded

from abut import Circle, Polygon, Tiles, World

ELL = [[1, 0, 0], [1, 0, 0], [1, 1, 1], [0, 0, 0]]


def as_pygame(rows):
    mask = pytest.importorskip("pygame").Mask((len(rows[0]), len(rows)))
    for y, x in np.argwhere(rows).tolist():
        mask.set_at((x, y))
    return mask


def as_pillow(rows):
    pixels = np.zeros((*np.shape(rows), 4), np.uint8)
    pixels[..., 3] = np.multiply(rows, 255)
    return pytest.importorskip("PIL.Image").fromarray(pixels)


forms = pytest.mark.parametrize("form", [list, np.array, as_pygame, as_pillow])


@forms
def test_an_outline_follows_the_pixels(form):
    outline = Polygon.from_mask(form(ELL), origin=(10, 20), tolerance=0)
    assert set(outline.points) == {(10, 20), (11, 20), (11, 22), (13, 22), (13, 23), (10, 23)}


def test_with_y_up_the_top_row_stays_on_top():
    outline = Polygon.from_mask(ELL, tolerance=0, y_up=True)
    assert set(outline.points) == {(0, 4), (1, 4), (1, 2), (3, 2), (3, 1), (0, 1)}


@forms
def test_tiles_have_a_cell_for_each_pixel(form):
    tiles = Tiles.from_mask(form(ELL), origin=(10, 20), size=2)
    assert [[tiles[column, row] for column in range(3)] for row in range(4)] == ELL
    assert (tiles.origin, tiles.size) == ((10, 20), (2, 2))


@forms
@pytest.mark.parametrize("kind", [Polygon, Tiles])
def test_an_empty_mask_is_refused(form, kind):
    with pytest.raises(ValueError, match="empty"):
        kind.from_mask(form([[0, 0], [0, 0]]))


@pytest.mark.parametrize("mask", [None, 7, "##", ["##"], [1, 0]])
def test_what_is_no_mask_is_refused(mask):
    with pytest.raises(TypeError, match="mask"):
        Polygon.from_mask(mask)


@seeded(0.3)
def test_an_outline_keeps_within_its_tolerance_of_a_random_blot(seed):
    dice = random.Random(seed)
    tolerance = dice.choice([0, 1, 2.5])
    pixels, (x, y) = set(), (20, 20)
    for _ in range(dice.choice([1, 5, 60])):
        pixels.add((x, y))
        x, y = (min(max(part + dice.randint(-1, 1), 0), 39) for part in (x, y))
    rows = [[(x, y) in pixels for x in range(40)] for y in range(40)]
    outline = Polygon.from_mask(rows, tolerance=tolerance)
    for x, y in pixels:
        assert geometry.distance(geometry.point(x + 0.5, y + 0.5), outline) <= tolerance + 1e-9
    squares = [(x, y, 1, 1) for x, y in pixels]
    assert all(geometry.distance(geometry.point(*p), squares) <= 1 for p in outline.points)


@pytest.mark.parametrize("y_up", [False, True])
@seeded(0.2)
def test_fill_assigns_just_the_cells_that_a_shape_reaches_into(y_up, seed):
    dice, world = Dice(seed, on_grid=seed % 2), World(y_up=y_up)
    rows = [[1] * 8] * 6
    tiles = Tiles(rows, (5, 4), (-20, -12))
    world.add(tiles, "soil")
    shape = dice.shape(dice.choice(KINDS[:4]))
    tiles.fill(shape, 0)
    for cell, (square,) in geometry.tile_shapes(rows, (5, 4), (-20, -12), y_up=y_up).items():
        assert (tiles[cell] == 0) == geometry.overlaps(shape, square)
    assert world.query(shape) == []


def test_digging_wakes_what_rests_there_and_is_undone_by_a_snapshot():
    world = World()
    world.rules.block("crate", by="soil")
    soil = Tiles.from_mask([[True] * 100] * 50)
    world.add(soil, "soil")
    crate = world.add((48, -4, 4, 4), "crate", gravity=900)
    for _ in range(30):
        world.step()
    saved = world.snapshot()
    with pytest.raises(TypeError, match="value"):
        soil.fill(Circle(50, 0, 20), 0.5)
    soil.fill(Circle(50, 0, 20), 0)
    for _ in range(30):
        world.step()
    assert crate.bottom == 20
    world.restore(saved)
    assert (crate.bottom, soil[50, 5]) == (0, 1)
