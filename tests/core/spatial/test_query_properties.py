"""Each query agrees with the brute-force model, for every two kinds of shape."""

import math
from itertools import product

import pytest
from hypothesis import strategies as st
from support import geometry
from support.random_shapes import KINDS, TILE_VALUES, Dice, cells_of, model_of, seeded

from abut import Tiles, World

NEAR = 1e-5
SCENES = seeded(0.06, y_up=st.booleans(), on_grid=st.booleans())
EVERY_PAIR = pytest.mark.parametrize(("asked", "kind"), list(product(KINDS, KINDS)))


def changing_world(dice, kind, y_up):
    """Yields the same world after each of several changes."""
    world = World(dt=1, y_up=y_up)
    for _ in range(2):
        world.add(dice.shape(kind), "a")
    for change in dice.choices(["teleport", "reshape", "fly", "move", "edit"], k=3):
        body = dice.choice(world.bodies())
        if change == "teleport":
            body.x, body.top = dice.pair(12)
        elif change == "reshape":
            body.shape = dice.shape(kind)
        elif change == "fly":
            body.velocity = dice.pair(6)
            world.step()
        elif change == "move":
            body.move(*dice.pair(6))
        elif kind == "tiles":
            body.shape[dice.randrange(4), dice.randrange(3)] = dice.choice(TILE_VALUES)
        yield world


def first_entry(mine, theirs, dx, dy, on_grid):
    """When a shape first moves into another: two convex pieces overlap midway if they ever do."""
    entries = [
        start
        for p, q in product(mine, theirs)
        for start, end in geometry.touch_spans(p, q, dx, dy)
        for time in (0, (start + end) / 2)
        if not on_grid or geometry.overlaps(p.moved(dx * time, dy * time), q, NEAR)
    ]
    return min(entries, default=math.inf)


def check_hit(hit, mine, bodies, dx, dy, y_up, on_grid):
    """A hit comes no later than the first overlap, and only by moving into what it touches."""
    entry = min(first_entry(mine, model_of(b.shape, y_up), dx, dy, on_grid) for b in bodies)
    if hit is None:
        assert entry == math.inf
        return
    theirs = model_of(hit.body.shape, y_up)
    there = geometry.moved(mine, dx * hit.time, dy * hit.time)
    assert hit.time <= entry + 1e-3
    assert geometry.touches(there, theirs, NEAR)
    if geometry.overlaps(mine, theirs, NEAR):
        assert (hit.time, hit.normal) == (0, (0, 0))
    if hit.normal == (0, 0):
        assert hit.time == 0
    else:
        assert math.hypot(*hit.normal) == pytest.approx(1)
        assert hit.normal[0] * dx + hit.normal[1] * dy < 0
        assert geometry.touches(geometry.point(*hit.point), there, NEAR)
        assert geometry.touches(geometry.point(*hit.point), theirs, NEAR)
    if isinstance(hit.body.shape, Tiles):
        assert geometry.touches(cells_of(hit.body.shape, y_up)[hit.cell], there, NEAR)


@EVERY_PAIR
@SCENES
def test_query_finds_what_reaches_inside(asked, kind, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    for world in changing_world(dice, kind, y_up):
        shape = dice.shape(asked)
        found = world.query(shape)
        for body in world:
            gap = geometry.gap(model_of(shape, y_up), model_of(body.shape, y_up))
            # The model cannot tell a segment on a seam from one on an edge.
            if abs(gap) > NEAR or "segment" not in (asked, kind):
                assert (body in found) == (gap < -1e-6)


@EVERY_PAIR
@SCENES
def test_cast_stops_where_it_first_moves_into_something(asked, kind, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    for world in changing_world(dice, kind, y_up):
        dx, dy = dice.motion(40)
        shape = dice.shape(asked, reach=25)
        check_hit(world.cast(shape, dx, dy), model_of(shape, y_up), world, dx, dy, y_up, on_grid)


@pytest.mark.parametrize("kind", KINDS)
@SCENES
def test_points_and_rays_find_each_body_that_the_model_does(kind, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    for world in changing_world(dice, kind, y_up):
        for _ in range(4):
            (x, y), (dx, dy) = dice.pair(16), dice.motion(40)
            tip = geometry.point(x, y)
            at_tip = [body for body in world if geometry.touches(tip, model_of(body.shape, y_up))]
            assert world.query_point(x, y) == at_tip
            hits = world.raycast_all((x, y), (x + dx, y + dy))
            for body in world:
                own = next((hit for hit in hits if hit.body is body), None)
                check_hit(own, [tip], [body], dx, dy, y_up, on_grid)
            times = [hit.time for hit in hits]
            nearest = world.raycast((x, y), (x + dx, y + dy))
            assert times == sorted(times)
            assert ([nearest.time] if nearest else []) == pytest.approx(times[:1])


@pytest.mark.parametrize("asked", KINDS[:-1])
@SCENES
def test_cells_are_the_filled_ones_under_a_shape(asked, seed, y_up, on_grid):
    dice = Dice(seed, on_grid)
    for world in changing_world(dice, "tiles", y_up):
        tiles, shape = world[0].shape, dice.shape(asked)
        rows = [["#" if tiles[x, y] != " " else " " for x in range(4)] for y in range(3)]
        squares = geometry.tile_shapes(rows, tiles.size, tiles.origin, y_up=y_up)
        found = tiles.cells(shape)
        assert found == sorted(found, key=lambda cell: cell[::-1])
        assert set(found) <= set(squares)
        for cell, square in squares.items():
            gap = geometry.gap(shape, square)
            if abs(gap) > NEAR or asked != "segment":
                assert (cell in found) == (gap < -1e-6)
