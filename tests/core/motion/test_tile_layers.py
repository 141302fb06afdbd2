"""Moving among tiles."""

import pytest
from support.stage import Grid

from abut import Circle, Tiles, World


def test_head_bump_has_one_hit_for_each_cell(stage):
    layer = stage.solid(Grid(["#####"]))
    actor = stage.actor((16, 20, 40, 8), vy=-10)
    events = stage.step()
    assert sorted(hit.cell for hit in actor.hits) == [(1, 0), (2, 0), (3, 0)]
    assert {(hit.body, hit.normal, hit.time) for hit in actor.hits} == {(layer, (0, 1), 0.4)}
    assert len(events.begin) == 1


def test_wall_hit_has_one_hit_for_each_cell(stage):
    stage.solid(Grid(["  #"] * 5))
    actor = stage.actor((0, 16, 8, 32), vx=100)
    stage.step()
    assert sorted(hit.cell for hit in actor.hits) == [(2, 1), (2, 2)]


def test_ball_hits_only_the_cell_that_it_touches(stage):
    stage.solid(Grid(["#####"]))
    ball = stage.actor(Circle(36, 40, 8), vy=-30)
    stage.step()
    assert [hit.cell for hit in ball.hits] == [(2, 0)]


def test_resting_body_falls_when_its_tile_is_dug_out(stage):
    layer = stage.solid(Grid(["###", "###"]))
    actor = stage.actor((16, -16, 16, 16), gravity=1)
    stage.step(10)
    layer.set_cell(1, 0, " ")
    stage.step()
    assert actor.y == -15
    stage.step(10)
    assert (actor.place, actor.on_floor) == ((16, 0), True)


def test_new_tile_blocks_at_once(stage):
    layer = stage.solid(Grid(["     "]))
    actor = stage.actor((0, 4, 8, 8))
    layer.set_cell(3, 0, "#")
    assert [hit.cell for hit in actor.move(100, 0)] == [(3, 0)]


@pytest.mark.parametrize("shape", [(16, 0, 16, 16), Circle(24, 8, 8)], ids=repr)
def test_body_falls_down_a_shaft_of_its_own_width(stage, shape):
    stage.solid(Grid(["# #"] * 8 + ["###"]))
    actor = stage.actor(shape, gravity=1)
    for n in stage.walk(actor, 3, 14):
        assert (actor.place, actor.on_floor) == ((16, n * (n + 1) / 2), False)


def test_cells_need_not_be_square(stage):
    stage.solid(Grid(["   #", "####"], size=(10, 30), origin=(5, 7)))
    actor = stage.actor((6, 20, 4, 4), velocity=(100, 100))
    stage.step()
    assert (actor.right, actor.bottom) == (35, 37)


def test_half_tile_is_solid_only_where_its_shape_is(stage):
    stage.solid(Grid([" _ "], legend={"_": (0, 8, 16, 8)}))
    high, low = stage.actor((0, 0, 8, 8), vx=40), stage.actor((0, 1, 8, 8), vx=40)
    stage.step()
    assert (high.x, low.x) == (40, 8)


def test_round_tile_deflects_a_ball(stage):
    stage.solid(Grid(["o"], legend={"o": Circle(8, 8, 5)}))
    ball = stage.actor(Circle(-20, 2, 5))
    assert ball.move(40, 0)[0].normal == (-0.8, -0.6)


def test_bullet_crosses_a_wide_layer_to_its_far_wall(stage):
    stage.solid(Grid([" " * 499 + "#"] * 40))
    bullet = stage.actor((0, 0, 2, 2), velocity=(1e6, 2e4))
    stage.step()
    assert bullet.hits[0].cell[0] == 499
    assert bullet.right == 499 * 16


def test_slope_at_the_bottom_of_a_tight_shaft_is_floor(stage):
    stage.solid(Grid(["# #", "# #", "#/#"]))
    actor = stage.actor((16, 0, 16, 16), gravity=1)
    stage.step(12)
    assert (actor.bottom, actor.on_floor, actor.vy) == (32, True, 0)


@pytest.mark.parametrize("tiled", [False, True])
@pytest.mark.parametrize("y", [8, 7.5])
def test_a_crowd_falls_through_the_floor_that_it_ignores(tiled, y):
    world = World(dt=1)
    world.rules.block("ghost", by="ground")
    ground = world.add(Tiles([" " * 20, "#" * 20], 16) if tiled else (0, 16, 320, 16), "ground")
    ghosts = [
        world.add((20 + 16 * i, y, 8, 8), "ghost", gravity=1, ignore=ground) for i in range(9)
    ]
    assert world.step().begin == []
    assert [ghost.y for ghost in ghosts] == [y + 1] * 9
