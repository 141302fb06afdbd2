import pickle

import pytest
from levels.maps import box, layer, objects, rect, shaped_tile, sketch, tileset, tmx

import abut

LEVEL = tmx(
    layer("Ground"),
    layer("Platforms", [1] + [0] * 7),
    layer("Coins", [0, 1, 1] + [0] * 5),
    objects("Things", box('name="exit"', x=48), box('name="player"', x=4, y=2, w=8, h=14)),
)


def test_bodies_are_grouped_by_role_and_owned_by_their_source(load):
    level = load(LEVEL)
    bodies = level.add_to(abut.World())
    assert [(body.group, body.one_way, body.owner.name) for body in bodies] == [
        ("solid", False, "Ground"),
        ("solid", True, "Platforms"),
        ("pickup", False, "Coins"),
        ("pickup", False, "Coins"),
        ("goal", False, "exit"),
    ]
    assert bodies[0].owner is level.layers[0]
    assert bodies[-1].owner is level.objects[0]


@pytest.mark.parametrize(("y_up", "floor"), [(False, 32), (True, 48)])
def test_a_hero_falls_from_the_spawn_onto_the_ground(load, y_up, floor):
    level = load("P\n\n#\n\n#", y_up=y_up)
    world = abut.World(y_up=y_up)
    world.rules.block("player", by="solid")
    level.add_to(world)
    hero = world.add(abut.Box.centered(*level.spawn, 8, 8), "player", gravity=900)
    for _ in range(30):
        world.step()
    assert (hero.on_floor, hero.bottom) == (True, floor)


def test_scale_and_y_up_apply_to_every_coordinate(load):
    level = load(LEVEL, scale=2, y_up=True)
    assert (level.size, level.tile_size, level.spawn) == ((128, 64), (32, 32), (16, 32))
    assert (level.layers[0].bounds, level.bounds) == ((0, 32, 128, 0), (0, 64, 128, 0))
    assert rect(level.objects[1].shape) == (8, 32, 16, 28)
    assert sketch(level, step=32) == ["-ooG", "####"]


def test_a_pickup_with_several_shapes_is_one_body(load):
    tiles = tileset(shaped_tile(0, box(x=2, y=2, w=4, h=4), box(x=8, y=8, w=4, h=4)))
    (coin,) = load(tmx(tiles, layer("Coins", [0, 1] + [0] * 6))).colliders
    assert rect(coin.shape) == (18, 2, 10, 10)


def test_breaking_a_tile_in_one_world_leaves_it_in_another(load):
    level = load(LEVEL)
    first, second, third = abut.World(), abut.World(), abut.World()
    ground = level.add_to(first)[0]
    level.add_to(second)
    ground.shape[2, 1] = "."
    level.add_to(third)
    assert [len(world.query_point(40, 24)) for world in (first, second, third)] == [0, 1, 1]


def test_a_level_with_nothing_solid_loads_but_cannot_be_added(load):
    level, world = load(tmx(layer("Sky"), layer("Coins"))), abut.World()
    with pytest.raises(abut.LevelError, match=r"nothing in the level is solid.*'Sky', 'Coins'"):
        level.add_to(world)
    assert len(world) == 0


def test_a_level_can_be_sent_to_another_process(load):
    assert sketch(pickle.loads(pickle.dumps(load(LEVEL)))) == ["-ooG", "####"]


def test_the_world_must_point_the_same_way(load):
    with pytest.raises(ValueError, match="y_up=True"):
        load(LEVEL).add_to(abut.World(y_up=True))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"scale": 0}, ValueError),
        ({"scale": float("nan")}, ValueError),
        ({"scale": "2"}, TypeError),
        ({"y_up": "no"}, TypeError),
        ({"name": 1}, TypeError),
        ({"solid": [1]}, TypeError),
        ({"solid": True}, TypeError),
        ({"solids": ["Ground"]}, TypeError),
    ],
)
def test_a_bad_argument_is_named(load, options, error):
    with pytest.raises(error, match=next(iter(options))):
        load(LEVEL, **options)


@pytest.mark.parametrize(("y_up", "y"), [(False, 20), (True, 4)])
def test_the_tiles_of_a_collider_are_the_same_way_up_as_the_level(load, y_up, y):
    (collider,) = load("..\n##", y_up=y_up).colliders
    assert collider.shape.cells((4, y, 2, 2)) == [(0, 1)]
