"""What a level holds besides its colliders."""

import enum
import json
import pickle

import pytest
from levels.maps import (
    ACROSS,
    DIAGONAL,
    box,
    int_grid,
    json_layer,
    json_objects,
    layer,
    ldtk,
    ldtk_layer,
    ldtk_level,
    objects,
    rect,
    sketch,
    tmj,
    tmx,
)
from PIL import Image

import abut

TILESET = """<tileset tilewidth="16" tileheight="16" margin="1" spacing="2" columns="3">
<image source="../art/set.png"/><tile id="4" type="ice">
<properties><property name="grip" type="float" value="0.1"/>
<property name="sound" type="file" value="skid.wav"/></properties>
<animation><frame tileid="4" duration="100"/><frame tileid="0" duration="250"/></animation>
</tile></tileset>"""
USES_TILESET = '<tileset firstgid="1" source="sets/set.tsx"/>'
ICY = tmx(USES_TILESET, layer("Ground", [0, 0, 0, 0, 1, 5 | ACROSS | DIAGONAL, 2, 0]))


@pytest.fixture(autouse=True)
def tileset(save):
    save("sets/set.tsx", TILESET)


def test_a_tile_has_all_that_its_tileset_says(load, tmp_path):
    tile, image = load(ICY).layers[0].tile(1, 1), tmp_path.resolve() / "art" / "set.png"
    assert (tile.id, tile.type, tile.cell, rect(tile.rect)) == (4, "ice", (1, 1), (16, 16, 16, 16))
    assert tile.properties == {"grip": 0.1, "sound": "sets/skid.wav"}
    assert (tile.image.resolve(), tile.source) == (image, (19, 19, 16, 16))
    assert (tile.flip_x, tile.flip_y, tile.flip_diagonal) == (True, False, True)
    frames = [(frame.source, frame.seconds) for frame in tile.animation]
    assert frames == [((19, 19, 16, 16), 0.1), ((1, 1, 16, 16), 0.25)]


def test_an_empty_cell_or_one_outside_has_no_tile(load):
    ground = load(ICY).layers[0]
    assert [ground.tile(*cell) for cell in [(0, 0), (-1, 1), (4, 1), (0, -1), (0, 2)]] == [None] * 5
    assert [tile.id for tile in ground.tiles()] == [0, 4, 1]


def test_a_tiles_rect_follows_scale_and_y_up(load):
    assert rect(load(ICY, scale=2, y_up=True).layers[0].tile(1, 1).rect) == (32, 0, 32, 32)


@pytest.mark.parametrize("y_up", [False, True])
def test_the_cells_of_a_body_are_those_of_its_layer_in_an_infinite_map(load, y_up):
    chunks = [{"x": -4, "y": -2, "width": 2, "height": 2, "data": [0, 3, 0, 9]}]
    level = load(tmj(json_layer("Ground", chunks=chunks), infinite=True), y_up=y_up)
    (body,) = level.add_to(abut.World(y_up=y_up))
    for tile in body.owner.tiles():
        assert body.shape.cells(tile.rect) == [tile.cell]


def test_tiles_survive_pickling(load):
    level = load(ICY)
    assert list(pickle.loads(pickle.dumps(level)).layers[0].tiles()) == list(
        level.layers[0].tiles()
    )


def test_a_tileset_that_does_not_say_its_width_is_measured(load, tmp_path):
    Image.new("RGB", (48, 32)).save(tmp_path / "set.png")
    old = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>'
    assert load(tmx(old, layer("A", [5] * 8))).layers[0].tile(0, 0).source == (16, 16, 16, 16)


def test_an_object_has_its_id_its_tile_and_its_points_as_drawn(load):
    path = box('id="7"', '<polygon points="0,0 0,8 8,8"/>', x=4, y=2)
    picture = box('id="8" gid="5" rotation="90"', y=8)
    level = load(
        tmx(USES_TILESET, objects("A", path, picture, box("", "<point/>", x=3), box())), scale=2
    )
    assert [item.id for item in level.objects] == [7, 8, None, None]
    assert [item.points for item in level.objects] == [
        ((8, 4), (8, 20), (24, 20)),
        (),
        ((6, 0),),
        (),
    ]
    tile = level.objects[1].tile
    assert (tile.type, tile.angle, rect(tile.rect)) == ("ice", 90, (0, 16, 32, 32))
    assert (level.objects[0].tile, list(level.layers[0].tiles())) == (None, [tile])


def test_a_restored_world_finds_its_objects_by_their_tags(load):
    level, world = load(tmx(layer("Ground"), objects("Coins", box('id="7"')))), abut.World()
    level.add_to(world)
    restored = abut.World()
    restored.restore(world.snapshot())
    assert [level.object(body.tag) for body in restored.bodies()] == [None, level.objects[0]]


def test_a_reference_leads_to_its_object(load):
    links = [
        {"name": name, "type": "object", "value": to} for name, to in [("door", 2), ("key", 0)]
    ]
    level = load(tmj(json_objects("A", {"id": 1, "properties": links}, {"id": 2, "name": "gate"})))
    assert level.object(level.objects[0].properties["door"]).name == "gate"
    assert level.object(level.objects[0].properties["key"]) is None
    with pytest.raises(KeyError, match="id 9"):
        level.object(9)
    with pytest.raises(TypeError, match="reference"):
        level.object([2])


def test_image_layers_are_kept_apart_with_their_looks(load):
    picture = '<image source="sky.png" width="40" height="20"/>'
    sky = f'<imagelayer name="Sky" offsetx="5" parallaxx="0.5">{picture}</imagelayer>'
    grouped = (
        f'<group opacity="0.5" parallaxx="0.5" visible="0" tintcolor="#80ff0000">{sky}</group>'
    )
    level = load(tmx(grouped, layer("Ground"), more='backgroundcolor="#102030"'))
    (image,) = level.image_layers
    assert ([each.name for each in level.layers], level.background) == (["Ground"], (16, 32, 48))
    assert (image.kind, image.visible, image.opacity) == ("image", False, 0.5)
    assert (image.parallax, image.tint) == ((0.25, 1), (255, 0, 0, 128))
    assert [(tile.image.name, rect(tile.rect)) for tile in image.tiles()] == [
        ("sky.png", (5, 0, 40, 20))
    ]


class Kind(enum.Enum):
    WATER = 1


@pytest.mark.parametrize("group", ["water", "ground", "platform", Kind.WATER])
def test_a_game_can_have_groups_of_its_own(load, group):
    things = objects("Things", box('type="Pond"', x=32), box('type="Pond"', "<point/>"))
    content = tmx(layer("Terrain"), layer("Spikes", [1] + [0] * 7), things)
    bodies = load(content, groups={group: ["spikes", "Pond"]}).add_to(abut.World())
    assert [body.group for body in bodies] == ["solid", group, group, group]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"groups": ["Ground"]}, TypeError, "groups must be a dict"),
        ({"groups": {3: "Ground"}}, TypeError, "key of groups"),
        ({"groups": {"solid": "Ground"}}, ValueError, "use solid="),
        ({"groups": {"water": "Wet"}}, abut.LevelError, "'Wet'.*water"),
        ({"view": "above"}, ValueError, "view must be"),
    ],
)
def test_a_bad_group_or_view_is_named(load, options, error, cause):
    with pytest.raises(error, match=cause):
        load(ICY, **options)


def test_a_tiles_shape_and_its_class_can_come_from_a_template_beside_the_tileset(load, save):
    save("sets/half.tx", '<template><object type="spikes" width="16" height="8"/></template>')
    shape = '<tile id="0"><objectgroup><object template="half.tx" y="8"/></objectgroup></tile>'
    save("sets/set.tsx", f'<tileset tilewidth="16" tileheight="16">{shape}</tileset>')
    level = load(tmx(USES_TILESET, layer("Ground", [1, 2]), columns=2, rows=1))
    assert sketch(level, step=8) == ["..##", "^^##"]


@pytest.mark.parametrize(
    ("value", "seen"),
    [
        ("../a.wav", "a.wav"),
        ("b\\c.wav", "things/b/c.wav"),
        ("", ""),
        ("/a.wav", "/a.wav"),
        ("C:\\a", "C:\\a"),
    ],
)
def test_a_file_property_of_a_template_is_given_from_the_map(load, save, value, seen):
    sound = {"name": "sound", "type": "file", "value": value}
    save("things/door.tj", json.dumps({"object": {"properties": [sound]}}))
    level = load(tmj(json_objects("A", {"template": "things/door.tj"})))
    assert level.objects[0].properties == {"sound": seen}


def test_lists_deep_in_a_class_lose_their_wrappers_in_json(load):
    stop = {"type": "class", "value": {"waits": [{"type": "float", "value": 2}]}}
    patrol = {"name": "patrol", "type": "class", "value": {"route": {"stops": [stop]}}}
    level = load(tmj(properties=[patrol]))
    assert level.properties == {"patrol": {"route": {"stops": [{"waits": [2]}]}}}


LDTK_TILESET = {
    "uid": 3,
    "relPath": "set.png",
    "tileGridSize": 16,
    "__cWid": 4,
    "enumTags": [{"enumValueId": "Ice", "tileIds": [5]}, {"enumValueId": "Spikes", "tileIds": [6]}],
    "customData": [{"tileId": 5, "data": "thin"}],
}


def painted(name, *tiles, tileset=LDTK_TILESET, **more):
    placed = [{"px": [x, y], "t": tile} for x, y, tile in tiles]
    grid = ldtk_layer(name, "Tiles", gridTiles=placed) | {"__tilesetDefUid": 3}
    return json.loads(ldtk(ldtk_level("A", grid), tilesets=[tileset], **more))


def test_the_tile_of_a_stack_is_the_one_that_says_something(load):
    ground = load(json.dumps(painted("Ground", (16, 16, 5), (16, 16, 0)))).layers[0]
    tile = ground.tile(1, 1)
    assert (tile.id, tile.type, tile.source) == (5, "Ice", (16, 16, 16, 16))
    assert tile.properties == {"Ice": True, "data": "thin"}
    assert [each.id for each in ground.tiles()] == [5, 0]


def test_each_tile_of_a_stack_has_its_own_role(load):
    project = painted("Ground", (0, 16, 0), (0, 16, 6), (16, 16, 0), (16, 16, 1))
    assert sketch(load(json.dumps(project))) == ["....", "#^#.."]


@pytest.mark.parametrize(("pivot", "rows"), [(0, ["....", ".##."]), (1, ["##..", "##.."])])
def test_a_large_ldtk_tile_collides_where_its_pivot_puts_it(load, pivot, rows):
    project = painted("Ground", (16, 16, 0), tileset=LDTK_TILESET | {"tileGridSize": 32})
    project["defs"]["layers"][0] |= {"tilePivotX": pivot, "tilePivotY": pivot}
    assert sketch(load(json.dumps(project))) == rows


def test_a_tag_can_be_named_in_a_level_without_it(load):
    assert sketch(load(json.dumps(painted("Ground", (0, 0, 0))), hazard="Ice"))[0] == "#..."


def test_the_tile_of_an_int_grid_is_its_value(load):
    grid = int_grid("Walls", [0] * 7 + [2], autoLayerTiles=[{"px": [48, 16], "t": 9}])
    walls = load(ldtk(ldtk_level("A", grid), values=["rock", "ice"])).layers[0]
    assert (walls.tile(3, 1).id, walls.tile(3, 1).type, walls.tile(3, 1).image) == (2, "ice", None)
    assert [tile.id for tile in walls.tiles()] == [2, 9]


def test_an_entity_has_its_iid_its_path_and_its_tile(load):
    patrol = {"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 1}]}
    bat = {"__identifier": "Bat", "iid": "b-1", "px": [0, 0], "width": 8, "height": 8}
    bat |= {
        "fieldInstances": [patrol],
        "__tile": {"tilesetUid": 3, "x": 32, "y": 0, "w": 16, "h": 16},
    }
    entities = ldtk_layer("Entities", "Entities", entityInstances=[bat])
    (item,) = load(ldtk(ldtk_level("A", entities), tilesets=[LDTK_TILESET])).objects
    assert (item.id, item.points) == ("b-1", ((4, 4), (56, 24)))
    assert (item.tile.id, item.tile.source, rect(item.tile.rect)) == (
        2,
        (32, 0, 16, 16),
        (0, 0, 8, 8),
    )
