import json

import pytest
from levels.maps import int_grid, layer_roles, ldtk, ldtk_layer, ldtk_level, rect, sketch

import abut

OFFSET = {"__pxTotalOffsetX": 100, "__pxTotalOffsetY": -3}


def tiles(*places, tile=0):
    return [{"px": place, "t": tile} for place in places]


def test_the_names_of_int_grid_values_beat_that_of_the_layer(load):
    grid = int_grid("Collisions", [2, 3, 4, 5, 1, 6, 1, 7])
    values = ["dirt", "ladder", "Spikes", "water", "one_way", None, "platform"]
    assert sketch(load(ldtk(ldtk_level("A", grid), values=values))) == ["H^.-", "###-"]


def test_a_value_takes_the_role_of_its_group(load):
    project = json.loads(ldtk(ldtk_level("A", int_grid("Walls", [0, 0, 0, 0, 1, 1, 2, 2]))))
    project["defs"]["layers"][0] |= {
        "intGridValues": [{"value": 2, "identifier": "goo", "groupUid": 9}],
        "intGridValuesGroups": [{"uid": 9, "identifier": "Hazards"}],
    }
    assert sketch(load(json.dumps(project))) == ["....", "##^^"]


def test_a_value_with_no_name_is_named_by_its_layer_and_number(load):
    content = ldtk(ldtk_level("A", int_grid("Collisions", [0, 0, 0, 0, 1, 2, 1, 1])))
    assert sketch(load(content, ladder="Collisions:2")) == ["....", "#H##"]


def test_a_name_that_the_project_defines_need_not_be_in_every_level(load):
    content = ldtk(ldtk_level("A", int_grid("Walls")), values=["rock", "goo"])
    assert sketch(load(content, hazard="goo")) == ["....", "####"]


def test_pictures_painted_over_an_int_grid_do_not_collide(load):
    paint = ldtk_layer("Wall_tops", "AutoLayer", autoLayerTiles=tiles([0, 0]))
    level = load(ldtk(ldtk_level("A", paint, int_grid("IntGrid"))))
    assert layer_roles(level) == {"IntGrid": "solid"}


def test_a_stack_of_tiles_counts_once_and_offsets_are_added(load):
    stack = ldtk_layer("Auto", "AutoLayer", autoLayerTiles=tiles([16, 0], [16, 0], [35, 16]))
    (layer,) = load(ldtk(ldtk_level("A", stack | OFFSET))).layers
    assert (layer.count, layer.bounds) == (2, (116, -3, 151, 29))


def test_tiles_take_the_role_that_they_are_tagged_with(load):
    placed = tiles([0, 16], [16, 16]) + tiles([48, 16], tile=5)
    ground = ldtk_layer("Ground", "Tiles", gridTiles=placed) | {"__tilesetDefUid": 3}
    tags = [{"uid": 3, "enumTags": [{"enumValueId": "Ladder", "tileIds": [5]}]}]
    assert sketch(load(ldtk(ldtk_level("A", ground), tilesets=tags))) == ["....", "##.H"]


def test_an_entity_hangs_from_its_pivot_and_has_its_fields(load):
    player = {
        "__identifier": "Player",
        "__pivot": [0.5, 1],
        "px": [24, 16],
        "width": 8,
        "height": 12,
        "fieldInstances": [{"__identifier": "items", "__value": ["Bow"]}],
    }
    entities = ldtk_layer("Entities", "Entities", entityInstances=[player]) | OFFSET
    level = load(ldtk(ldtk_level("A", entities, worldX=500, worldY=500)))
    (item,) = level.objects
    assert (item.name, item.type, item.layer) == ("Player", "Player", "Entities")
    assert (rect(item.shape), item.properties) == ((120, 1, 8, 12), {"items": ["Bow"]})
    assert level.spawn == (124, 13)


WORLDS = [
    {"identifier": "Day", "levels": [ldtk_level("Cave"), ldtk_level("Hill", pxWid=80)]},
    {"identifier": "Night", "levels": [ldtk_level("Hill", pxWid=96, iid="a-1")]},
]


@pytest.mark.parametrize(
    ("name", "width"), [(None, 64), ("Hill", 80), ("hill", 80), ("Night/Hill", 96), ("a-1", 96)]
)
def test_a_level_is_picked_from_any_world(load, name, width):
    assert load(ldtk(worlds=WORLDS), name).size == (width, 32)


def test_a_wrong_level_name_lists_the_right_ones(load):
    with pytest.raises(abut.LevelError, match=r"'Moon'.*'Cave', 'Hill'"):
        load(ldtk(worlds=WORLDS), "Moon")


@pytest.mark.parametrize("opened", ["Game.ldtk", "Game/A.ldtkl"])
def test_a_level_in_its_own_file_opens_by_itself_or_through_its_project(save, tmp_path, opened):
    save("Game/A.ldtkl", json.dumps(ldtk_level("A", int_grid("Walls", [0, 0, 0, 2, 1, 1, 1, 1]))))
    stub = ldtk_level("A", externalRelPath="Game\\A.ldtkl") | {"layerInstances": None}
    save("Game.ldtk", ldtk(stub, values=["rock", "ladder"]))
    assert sketch(abut.load_level(tmp_path / opened)) == ["...H", "####"]


def test_a_tile_that_another_covers_from_off_the_grid_keeps_its_role(load):
    placed = tiles([0, 16], tile=5) + tiles([1, 16])
    ground = ldtk_layer("Ground", "Tiles", gridTiles=placed) | {"__tilesetDefUid": 3}
    tags = [{"uid": 3, "enumTags": [{"enumValueId": "Player", "tileIds": [5]}]}]
    level = load(ldtk(ldtk_level("A", ground), tilesets=tags))
    assert (level.spawn, layer_roles(level)) == ((8, 32), {"Ground": "solid spawn"})
