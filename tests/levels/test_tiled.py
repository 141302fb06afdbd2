import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard
from levels.maps import (
    ACROSS,
    DIAGONAL,
    DOWN,
    HEXAGONAL,
    PLAIN_TILESET,
    box,
    extent,
    json_layer,
    json_objects,
    layer,
    objects,
    rect,
    shaped_tile,
    sketch,
    tileset,
    tmj,
    tmx,
)

import abut

CELLS = [0, 0, 0, 300, 1, 2 | ACROSS, 0, 1]
PACKED = struct.pack("<8I", *CELLS)
COMPRESSORS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": gzip.compress,
    "zstd": zstandard.ZstdCompressor(write_content_size=False).compress,
}


def encoded(compression):
    return base64.b64encode(COMPRESSORS[compression](PACKED)).decode()


@pytest.mark.parametrize(
    "data",
    [
        f'<data encoding="csv">{",".join(map(str, CELLS))}</data>',
        "<data>"
        + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in CELLS)
        + "</data>",
        *(
            f'<data encoding="base64" compression="{name}">\n {encoded(name)}\n</data>'
            for name in COMPRESSORS
        ),
    ],
)
def test_every_xml_encoding_gives_the_same_cells(load, data):
    level = load(tmx(PLAIN_TILESET, f'<layer name="Ground">{data}</layer>'))
    assert sketch(level) == ["...#", "##.#"]
    assert (level.layers[0].count, level.layers[0].bounds) == (4, (0, 0, 64, 32))


@pytest.mark.parametrize("name", COMPRESSORS)
def test_every_json_encoding_gives_the_same_cells(load, name):
    ground = json_layer("Ground", encoded(name), encoding="base64", compression=name)
    assert sketch(load(tmj(ground))) == ["...#", "##.#"]


def test_a_csv_layer_longer_than_one_batch_loses_no_cell(load):
    cells = [12345, 0, 678] * 10_000
    level = load(tmx(layer("Ground", cells), columns=300, rows=100))
    assert level.layers[0].count == 20_000


def test_a_cell_with_flags_but_no_tile_is_empty(load):
    assert load(tmx(layer("Ground", [ACROSS, 0, 0, 0, 0, 1, 0, 0]))).layers[0].count == 1


def test_an_infinite_map_reaches_into_the_negative(load):
    chunks = [
        {"x": 4, "y": 0, "width": 2, "height": 2, "data": [0, 0, 1, 0]},
        {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 1, 0, 0]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
    ]
    level = load(tmj(json_layer("Ground", None, chunks=chunks), infinite=True))
    assert level.layers[0].bounds == level.bounds == (-16, -32, 80, 32)
    world = abut.World()
    level.add_to(world)
    places = [(-8, -24), (24, 24), (72, 24), (-24, -24), (40, 24)]
    assert [bool(world.query_point(*at)) for at in places] == [True, True, True, False, False]


def test_an_empty_layer_of_an_infinite_map_has_no_chunks(load):
    level = load(tmx('<layer name="A"><data encoding="csv"/></layer>', more='infinite="1"'))
    assert (level.layers[0].count, level.layers[0].bounds) == (0, None)


def test_offsets_add_up_through_groups_and_hidden_layers_count(load):
    inner = layer("Ground", more='offsetx="1" visible="0"') + objects("Things", box())
    groups = f'<group offsetx="100" offsety="-5"><group offsetx="10">{inner}</group></group>'
    level = load(tmx(groups, '<imagelayer name="Sky"/>'))
    assert [layer.name for layer in level.layers] == ["Ground", "Things"]
    assert level.layers[0].bounds == (111, 11, 175, 27)
    assert level.colliders[0].shape.origin == (111, -5)
    assert rect(level.objects[0].shape) == (110, -5, 16, 16)


# The tile's collision shape is the left half of its top quarter.
@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize(
    ("bits", "expected"),
    [
        (0, "##.. .... .... ...."),
        (HEXAGONAL, "##.. .... .... ...."),
        (ACROSS, "..## .... .... ...."),
        (DOWN, ".... .... .... ##.."),
        (ACROSS | DOWN, ".... .... .... ..##"),
        (DIAGONAL, "#... #... .... ...."),
        (DIAGONAL | ACROSS, "...# ...# .... ...."),
        (DIAGONAL | DOWN, ".... .... #... #..."),
        (DIAGONAL | ACROSS | DOWN, ".... .... ...# ...#"),
    ],
)
def test_collision_shapes_flip_with_their_tile(load, bits, expected, y_up):
    tiles = tileset(shaped_tile(0, box(w=8, h=4)))
    level = load(tmx(tiles, layer("Ground", [1 | bits]), columns=1, rows=1), y_up=y_up)
    assert sketch(level, step=4) == expected.split()


@pytest.mark.parametrize("y_up", [False, True])
def test_an_oversized_tile_grows_up_and_right_from_its_cell(load, y_up):
    tiles = tileset(shaped_tile(0, box(x=16, w=32, h=16)), size=(48, 32))
    level = load(tmx(tiles, layer("Ground", [0, 0, 0, 0, 1, 0, 0, 0])), y_up=y_up)
    assert sketch(level) == [".##.", "...."]


def test_a_turned_oversized_tile_keeps_the_bottom_left_of_its_cell(load):
    ground = layer("Ground", [0, 0, 0, 0, 0, 1 | DIAGONAL, 0, 0])
    assert sketch(load(tmx(tileset(size=(32, 16)), ground))) == [".#..", ".#.."]


def test_a_little_trim_around_a_tile_does_not_collide(load):
    level = load(tmx(tileset(size=(16, 20)), layer("Ground", [0, 1]), columns=1))
    assert sketch(level, step=4)[3:5] == ["....", "####"]


def test_a_tile_offset_moves_collision_shapes(load):
    tiles = tileset('<tileoffset x="16" y="-16"/>', shaped_tile(0, box()))
    assert sketch(load(tmx(tiles, layer("Ground", [0, 0, 0, 0, 1, 0, 0, 0])))) == [".#..", "...."]


def test_tiles_drawn_at_the_size_of_the_grid_shrink_their_shapes(load):
    tiles = tileset(
        shaped_tile(0, box(y=32, w=64, h=32)), size=(64, 64), more='tilerendersize="grid"'
    )
    assert sketch(load(tmx(tiles, layer("Ground", [1]), columns=1, rows=1)), step=8) == ["..", "##"]


def test_a_collection_of_images_may_skip_ids_and_vary_in_size(load):
    tiles = tileset('<tile id="7"><image width="10" height="30" source="gone.png"/></tile>')
    level = load(tmx(tiles, objects("Things", '<object gid="8" x="5" y="32"/>')))
    assert rect(level.objects[0].shape) == (5, 2, 10, 30)


def shape_of(load, item, tiles=PLAIN_TILESET, **options):
    return load(tmx(tiles, objects("Things", item)), **options).objects[0].shape


def test_a_point_is_a_box_of_no_size(load):
    assert rect(shape_of(load, '<object x="3" y="4" rotation="30"><point/></object>')) == (
        3,
        4,
        0,
        0,
    )


def test_a_quarter_turn_leaves_an_exact_box(load):
    assert rect(shape_of(load, box('rotation="-270"', x=10, y=20, w=8, h=4))) == (6, 20, 4, 8)


def test_a_rectangle_turns_clockwise_about_its_corner(load):
    shape = shape_of(load, box('rotation="30"', w=10, h=2))
    assert extent(shape) == pytest.approx((-1, 0, 8.660254, 6.732051))


@pytest.mark.parametrize("y_up", [False, True])
def test_a_rotation_is_the_angle_of_a_body_whose_pivot_is_that_corner(load, y_up):
    upright, turned = (
        load(tmx(objects("Collision", box(f'rotation="{a}"', w=10, h=2))), y_up=y_up).objects[0]
        for a in (0, 30)
    )
    body = abut.World(y_up=y_up).add(upright.shape, "plank")
    body.pivot, body.angle = (body.left, body.top), 30
    assert extent(body.shape) == pytest.approx(extent(turned.shape))


@pytest.mark.parametrize(("kind", "on_top_edge"), [("ellipse", 1), ("capsule", 2)])
def test_round_shapes_become_polygons_that_fill_their_frame(load, kind, on_top_edge):
    shape = shape_of(load, box(inside=f"<{kind}/>", x=5, y=6, w=40, h=10))
    assert extent(shape) == (5, 6, 45, 16)
    assert sum(y == 6 for _, y in shape.points) == on_top_edge


def test_a_capsule_too_thin_to_measure_can_still_be_added(load):
    level = load(tmx(objects("Collision", box(inside="<capsule/>", w=8, h="1e-320"))))
    world = abut.World()
    level.add_to(world)
    assert world.raycast((4, -1), (4, 1)).normal == (0, -1)


def test_a_polygon_is_measured_from_its_object(load):
    shape = shape_of(load, '<object x="10" y="20"><polygon points="0,0 8,0 0,-4"/></object>')
    assert set(shape.points) == {(10, 20), (18, 20), (10, 16)}


@pytest.mark.parametrize(("kind", "segments"), [("polyline", 3), ("polygon", 4)])
def test_a_polyline_or_a_crossed_polygon_is_segments(load, kind, segments):
    item = f'<object><{kind} points="0,0 8,8 8,8 8,0 0,8"/></object>'
    level = load(tmx(objects("Collision", item)))
    assert [len(segment.points) for segment in level.objects[0].shape] == [2] * segments
    assert [collider.owner for collider in level.colliders] == level.objects * segments


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [
        ("unspecified", (100, 60)),
        ("topleft", (100, 100)),
        ("center", (90, 80)),
        ("bottom", (90, 60)),
        ("right", (80, 80)),
    ],
)
def test_a_tile_object_hangs_from_its_alignment(load, alignment, corner):
    tiles = tileset(more=f'objectalignment="{alignment}"')
    shape = shape_of(load, box('gid="1"', x=100, y=100, w=20, h=40), tiles)
    assert rect(shape) == (*corner, 20, 40)


def test_a_tile_object_collides_with_its_tile_shapes_flipped_stretched_and_turned(load):
    item = box(f'gid="{1 | ACROSS}" rotation="90"', x=100, y=100, w=32, h=64)
    level = load(tmx(tileset(shaped_tile(0, box(w=8, h=4))), objects("Collision", item)))
    assert rect(level.objects[0].shape) == (100, 100, 64, 32)
    assert rect(level.colliders[0].shape) == (148, 116, 16, 16)


def test_a_tile_that_keeps_its_aspect_is_centred_in_its_frame(load):
    tiles = tileset(more='fillmode="preserve-aspect-fit"')
    assert rect(shape_of(load, box('gid="1"', y=32, w=64, h=32), tiles)) == (16, 0, 32, 32)


@pytest.mark.parametrize("attribute", ["class", "type"])
def test_a_class_is_read_under_either_name_and_inherited_from_the_tile(load, attribute):
    tiles = tileset(f'<tile id="0" {attribute}="Coin"/>')
    level = load(tmx(tiles, objects("Things", box(f'{attribute}="Bat"'), box('gid="1"'))))
    assert [item.type for item in level.objects] == ["Bat", "Coin"]


def test_properties_have_their_types(load):
    inside = """<properties>
        <property name="lives" type="int" value="3"/>
        <property name="speed" type="float" value="1.5"/>
        <property name="shy" type="bool" value="false"/>
        <property name="friend" type="object" value="12"/>
        <property name="code" value="007"/>
        <property name="speech">Hello,\nyou</property>
        <property name="loot" type="class"><properties>
            <property name="gold" type="int" value="5"/></properties></property>
        <property name="stops" type="list"><item type="int" value="1"/><item value="b"/></property>
    </properties>"""
    assert load(tmx(objects("Things", box(inside=inside)))).objects[0].properties == {
        "lives": 3,
        "speed": 1.5,
        "shy": False,
        "friend": 12,
        "code": "007",
        "speech": "Hello,\nyou",
        "loot": {"gold": 5},
        "stops": [1, "b"],
    }


def test_json_from_before_tiled_1_2(load):
    tiles = {
        "firstgid": 1,
        "tiles": {"1": {"type": "spikes"}},
        "tileproperties": {"2": {"ladder": "true"}},
    }
    item = {"properties": {"lives": "3", "name": "4"}, "propertytypes": {"lives": "int"}}
    ground = json_layer("Ground", [0, 0, 0, 0, 1, 2, 3, 1])
    level = load(tmj(ground, json_objects("Things", item), tilesets=[tiles]))
    assert sketch(level) == ["....", "#^H#"]
    assert level.objects[0].properties == {"lives": 3, "name": "4"}


def test_an_old_doctype_and_namespace_are_no_obstacle(load):
    text = tmx(layer("Ground"), more='xmlns="http://mapeditor.org"')
    doctype = '<!DOCTYPE map SYSTEM "map.dtd">\n<map '
    assert sketch(load(text.replace("<map ", doctype))) == ["....", "####"]


TILESETS = {
    "tsx": '<tileset tilewidth="16" tileheight="16"><tile id="1" type="coin"/></tileset>',
    "tsj": json.dumps({"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 1, "type": "coin"}]}),
}
TEMPLATES = {
    "tx": """<template><tileset firstgid="1" source="../sets/a.{}"/>
        <object name="gold" gid="2" width="8" height="8"><properties>
        <property name="worth" type="int" value="5"/><property name="size" value="big"/>
        </properties></object></template>""",
    "tj": """{"tileset": {"firstgid": 1, "source": "../sets/a.{}"},
        "object": {"name": "gold", "gid": 2, "width": 8, "height": 8, "properties": [
        {"name": "worth", "type": "int", "value": 5}, {"name": "size", "value": "big"}]}}""",
}


@pytest.mark.parametrize("tileset_format", TILESETS)
@pytest.mark.parametrize("template_format", TEMPLATES)
@pytest.mark.parametrize("map_format", ["tmx", "tmj"])
def test_templates_and_tilesets_in_either_format_from_either_format(
    load, save, map_format, template_format, tileset_format
):
    save(f"sets/a.{tileset_format}", TILESETS[tileset_format])
    save(f"parts/a.{template_format}", TEMPLATES[template_format].replace("{}", tileset_format))
    source = f"parts/a.{template_format}"
    own = '<properties><property name="worth" type="int" value="9"/></properties>'
    item = {"template": source, "x": 4, "y": 20, "width": 12}
    content = {
        "tmx": tmx(
            objects("A", f'<object template="{source}" x="4" y="20" width="12">{own}</object>')
        ),
        "tmj": tmj(json_objects("A", item | {"properties": [{"name": "worth", "value": 9}]})),
    }
    level = load(content[map_format])
    (coin,) = level.objects
    assert (coin.name, coin.type, coin.role) == ("gold", "coin", "pickup")
    assert (rect(coin.shape), coin.properties) == ((4, 12, 12, 8), {"worth": 9, "size": "big"})
    assert [path.name for path in level.files[1:]] == [
        f"a.{template_format}",
        f"a.{tileset_format}",
    ]


def test_an_instance_can_replace_the_shape_and_the_tile_of_its_template(load, save):
    save(
        "poly.tx", '<template><object class="A"><polygon points="0,0 9,0 0,9"/></object></template>'
    )
    save("tile.tx", f'<template>{PLAIN_TILESET}<object gid="1"/></template>')
    line = '<object template="poly.tx" type="B"><polyline points="0,0 5,5"/></object>'
    things = objects("Things", line, '<object template="tile.tx" gid="1"/>')
    first, second = load(tmx(tileset('<tile id="0" type="C"/>'), things)).objects
    assert (first.type, len(first.shape), second.type) == ("B", 1, "C")
