"""`draw_level`, against pictures that Pillow puts together the long way."""

import os
import random
import shutil
import struct
import subprocess
import warnings
import zlib

import pytest
from levels.maps import (
    ACROSS,
    DIAGONAL,
    DOWN,
    box,
    layer,
    ldtk,
    ldtk_layer,
    ldtk_level,
    objects,
    tmx,
)
from PIL import Image, ImageChops

import abut
from abut.draw._level_art import LevelArt
from abut.draw._view import View

pygame = pytest.importorskip("pygame")

PAPER = (40, 80, 120)
OPAQUE, OTHER, HOLEY, GLASSY, RIPPLING = 1, 2, 3, 4, 5
FRAMES = '<frame tileid="1" duration="100"/><frame tileid="{}" duration="300"/>'


def tileset(second_frame=0):
    return (
        '<tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2" columns="5">'
        f'<image source="tiles.png"/><tile id="4"><animation>{FRAMES.format(second_frame)}'
        "</animation></tile></tileset>"
    )


def noise(seed, alphas):
    chance = random.Random(seed)
    pixels = [(*chance.randbytes(3), chance.choice(alphas)) for _ in range(256)]
    return Image.frombytes("RGBA", (16, 16), bytes(part for pixel in pixels for part in pixel))


TILES = {gid: noise(gid, a) for gid, a in enumerate([[255], [255], [0, 255], [128], [255]], 1)}


@pytest.fixture
def load(tmp_path):
    sheet = Image.new("RGBA", (92, 18), "magenta")
    for gid, tile in TILES.items():
        sheet.paste(tile, (1 + 18 * (gid - 1), 1))
    sheet.save(tmp_path / "tiles.png")
    TILES[OPAQUE].save(tmp_path / "one.png")

    def load(content, **options):
        (tmp_path / "level.tmx").write_text(content)
        return abut.load_level(tmp_path / "level.tmx", **options)

    return load


def picture_of(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def drawn(level, size=(64, 32), **options):
    surface = pygame.Surface(size)
    surface.fill(PAPER)
    abut.draw_level(level, surface, **options)
    return picture_of(surface)


def pasted(*pictures, size=(64, 32)):
    paper = Image.new("RGB", size, PAPER)
    for picture, x, y in pictures:
        paper.paste(picture, (x, y), picture)
    return paper


def difference(a, b):
    return max(high for _, high in ImageChops.difference(a, b).getextrema())


def cells(*gids):
    return [*gids] + [0] * (8 - len(gids))


@pytest.mark.parametrize("flips", range(8))
def test_tiles_are_flipped_diagonally_first(load, flips):
    tile, gid = TILES[OPAQUE], OPAQUE
    ways = (
        Image.Transpose.TRANSPOSE,
        Image.Transpose.FLIP_LEFT_RIGHT,
        Image.Transpose.FLIP_TOP_BOTTOM,
    )
    for bit, (flag, way) in enumerate(zip((DIAGONAL, ACROSS, DOWN), ways, strict=True)):
        if flips >> bit & 1:
            tile, gid = tile.transpose(way), gid | flag
    assert drawn(load(tmx(tileset(), layer("A", cells(0, gid))))) == pasted((tile, 16, 0))


def test_layers_come_in_order_with_the_offsets_of_their_groups(load):
    upper = layer("B", cells(HOLEY), more='offsetx="3"')
    hidden = layer("C", cells(OTHER), more='visible="0"')
    level = load(
        tmx(tileset(), layer("A", cells(OPAQUE)), f'<group offsety="5">{upper}</group>', hidden)
    )
    assert drawn(level) == pasted((TILES[OPAQUE], 0, 0), (TILES[HOLEY], 3, 5))
    assert drawn(level, layers=["C", level.layers[0]]) == pasted((TILES[OTHER], 0, 0))
    assert drawn(level, layers="B") == pasted((TILES[HOLEY], 3, 5))


def test_opacity_and_tint_multiply_through_groups(load):
    inner = layer("A", cells(OPAQUE), more='opacity="0.5" tintcolor="#ff8000"')
    level = load(tmx(tileset(), f'<group opacity="0.5" tintcolor="#80ffff">{inner}</group>'))
    tinted = ImageChops.multiply(TILES[OPAQUE], Image.new("RGBA", (16, 16), (128, 128, 0, 64)))
    assert difference(drawn(level), pasted((tinted, 0, 0))) <= 2


def test_translucent_layers_blend_as_if_drawn_one_by_one(load):
    level = load(tmx(tileset(), layer("A", cells(GLASSY)), layer("B", cells(GLASSY | ACROSS))))
    mirrored = TILES[GLASSY].transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert difference(drawn(level), pasted((TILES[GLASSY], 0, 0), (mirrored, 0, 0))) <= 3


def test_a_surface_with_alpha_gets_the_tiles_own_colours(load):
    surface = pygame.Surface((16, 16), pygame.SRCALPHA)
    abut.draw_level(load(tmx(tileset(), layer("A", cells(GLASSY)))), surface)
    assert pygame.image.tobytes(surface, "RGBA") == TILES[GLASSY].tobytes()


@pytest.mark.parametrize(("time", "gid"), [(0, OTHER), (0.1, OPAQUE), (0.39, OPAQUE), (0.4, OTHER)])
def test_an_animation_follows_the_time(load, time, gid):
    level = load(tmx(tileset(), layer("A", cells(RIPPLING)), layer("B", cells(HOLEY))))
    drawn(level, time=0.2)
    assert drawn(level, time=time) == pasted((TILES[gid], 0, 0), (TILES[HOLEY], 0, 0))


def test_tile_objects_are_stretched_turned_and_sorted_by_their_feet(load):
    items = box('gid="1"', x=8, y=32, w=32, h=32), box('gid="2" rotation="90"', x=0, y=0)
    turned, large = (
        TILES[OTHER].rotate(-90),
        TILES[OPAQUE].resize((32, 32), Image.Resampling.NEAREST),
    )
    assert drawn(load(tmx(tileset(), objects("A", *items)))) == pasted(
        (turned, 0, 0), (large, 8, 0)
    )
    by_index = load(tmx(tileset(), objects("A", *items, more='draworder="index"')))
    assert drawn(by_index) == pasted((large, 8, 0), (turned, 0, 0))


def test_an_image_repeats_and_lags_behind_the_camera(load):
    looks = 'offsety="4" repeatx="1" parallaxx="0.25"'
    image = f'<imagelayer {looks}><image source="one.png"/></imagelayer>'
    # The view's centre is at 40, so the layer is moved by three quarters of that.
    copies = [(TILES[OPAQUE], x + 30 - 8, 4) for x in range(-32, 64, 16)]
    assert drawn(load(tmx(image)), offset=(8, 0)) == pasted(*copies)


def test_a_transparent_colour_is_left_out(load, tmp_path):
    keyed = Image.new("RGB", (2, 1), "#ff00ff")
    keyed.putpixel((1, 0), (255, 0, 254))
    keyed.save(tmp_path / "keyed.bmp")
    picture = drawn(
        load(tmx('<imagelayer><image source="keyed.bmp" trans="ff00ff"/></imagelayer>'))
    )
    assert [picture.getpixel((x, 0)) for x in (0, 1)] == [PAPER, (255, 0, 254)]


def test_scale_zoom_and_y_up_show_the_same_picture(load):
    content = tmx(tileset(), layer("A", [OPAQUE, 0, HOLEY, 0, 0, OTHER, 0, 0]))
    large = drawn(load(content)).resize((128, 64), Image.Resampling.NEAREST)
    assert drawn(load(content), (128, 64), zoom=2) == large
    assert drawn(load(content, scale=4), (128, 64), zoom=0.5) == large
    lower_right = drawn(load(content, scale=2, y_up=True), (100, 40), offset=(28, 0))
    assert lower_right == large.crop((28, 24, 128, 64))


@pytest.mark.parametrize("zoom", [0.05, 0.3, 0.77, 1.3, 2.71, 900])
def test_no_seam_shows_at_any_zoom(load, zoom):
    level = load(tmx(tileset(), layer("A", [OPAQUE] * 6400), columns=80, rows=80))
    surface = pygame.Surface((50, 50), pygame.SRCALPHA)
    abut.draw_level(level, surface, offset=(15.99, 15.99), zoom=zoom)
    assert pygame.mask.from_surface(surface, 254).count() == 2500


def test_ldtk_layers_are_drawn_from_the_last_with_stacks_and_flips(load):
    tiles = [
        {
            "uid": 1,
            "relPath": "tiles.png",
            "tileGridSize": 16,
            "padding": 1,
            "spacing": 2,
            "__cWid": 5,
        }
    ]
    upper = [{"px": [5, 3], "t": HOLEY - 1, "f": 2}]
    lower = [{"px": [0, 0], "t": OPAQUE - 1}, {"px": [0, 0], "t": HOLEY - 1}]
    layers = (
        ldtk_layer("Up", "Tiles", gridTiles=upper),
        ldtk_layer("Down", "AutoLayer", autoLayerTiles=lower),
    )
    room = ldtk_level("A", *(each | {"__tilesetDefUid": 1} for each in layers), bgRelPath="one.png")
    room["__bgPos"] = {"topLeftPx": [40, 2], "scale": [1, 1], "cropRect": [4, 0, 8, 16]}
    flipped = TILES[HOLEY].transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    background = TILES[OPAQUE].crop((4, 0, 12, 16)), 40, 2
    expected = pasted(background, (TILES[OPAQUE], 0, 0), (TILES[HOLEY], 0, 0), (flipped, 5, 3))
    assert drawn(load(ldtk(room, tilesets=tiles))) == expected


@pytest.mark.parametrize(("ground", "ripple"), [((1, 2, 5), 0), ((0, 1, 2, 3, 5), 2)])
def test_a_wandering_camera_sees_what_the_long_way_does(load, ground, ripple):
    chance = random.Random(16)
    grids = chance.choices(ground, k=1600), chance.choices((0, 0, HOLEY), k=1600)
    level = load(tmx(tileset(ripple), *(layer("A", grid) for grid in grids), columns=40, rows=40))
    wholes = [
        pasted(
            *(
                ((TILES | {RIPPLING: TILES[frame]})[gid], 500 + at % 40 * 16, 500 + at // 40 * 16)
                for grid in grids
                for at, gid in enumerate(grid)
                if gid
            ),
            size=(1640, 1640),
        )
        for frame in (OTHER, ripple + 1)
    ]
    x, y = 200, 200
    for step in range(240):
        way = [(1, 1), (-1, 0), (0, -1), (1, -1)][step // 60]
        x, y = (at + side * chance.randrange(-2, 13) for at, side in zip((x, y), way, strict=True))
        for left, top in (x, y), (400 - x // 2, y):  # as on a split screen
            seen = drawn(level, (130, 90), offset=(left, top), time=step * 0.03)
            whole = wholes[step * 30 % 400 >= 100]
            assert seen == whole.crop((left + 500, top + 500, left + 630, top + 590))


def test_only_the_clip_of_a_surface_is_drawn_on(load):
    surface = pygame.Surface((64, 32))
    surface.fill(PAPER)
    surface.set_clip((16, 0, 16, 16))
    abut.draw_level(load(tmx(tileset(), layer("A", [OTHER, OPAQUE] * 4))), surface)
    assert picture_of(surface) == pasted((TILES[OPAQUE], 16, 0))


def test_an_erased_sprite_stays_gone_as_its_neighbours_move_on(load):
    level = load(tmx(tileset(), layer("A", cells(RIPPLING, RIPPLING)), layer("B", cells(HOLEY))))
    art, surface = LevelArt(2), pygame.Surface((32, 16))
    art.draw(level.layers, surface, View((32, 16), (0, 0), 1), 0)
    art.erase(level.layers[1]._looks.art.at(0, 0))
    art.draw(level.layers, surface, View((32, 16), (0, 0), 1), 0.2)
    assert picture_of(surface) == pasted(
        (TILES[OPAQUE], 0, 0), (TILES[OPAQUE], 16, 0), size=(32, 16)
    )


def test_objects_and_tiles_can_be_left_out_and_brought_back(load):
    coins = objects("Coins", box(f'gid="{OTHER}"', x=16, y=32), box(x=32))
    level = load(tmx(tileset(), layer("A", cells(OPAQUE, OPAQUE)), coins))
    tile, surface = level.layers[0].tile(1, 0), pygame.Surface((64, 32))
    stays, second, coin = (TILES[OPAQUE], 0, 0), (TILES[OPAQUE], 16, 0), (TILES[OTHER], 16, 16)
    for without, shown in ([], [second, coin]), (level.objects, [second]), ([tile], [coin]):
        surface.fill(PAPER)
        abut.draw_level(level, surface, without=without)
        assert picture_of(surface) == pasted(stays, *shown)
    for wrong in tile, [level.layers[0]]:
        with pytest.raises(TypeError, match="without"):
            abut.draw_level(level, surface, without=wrong)


def png_of_size(side):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = struct.pack(">4sIIBBBBB", b"IHDR", side, side, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is missing"),
        (b"words", "is not one of PNG"),
        (png_of_size(64), "cannot be read"),
        (png_of_size(10_000), "is too large"),
        (png_of_size(100_000), "is too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_image_that_cannot_be_used_is_named_once_and_the_rest_is_drawn(
    load, tmp_path, content, cause
):
    (tmp_path / "tiles.png").unlink()
    if content:
        (tmp_path / "tiles.png").write_bytes(content)
    image = '<imagelayer><image source="one.png"/></imagelayer>'
    level = load(tmx(tileset(), image, layer("A", [OPAQUE, OTHER] * 4)))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert drawn(level) == pasted((TILES[OPAQUE], 0, 0))
        drawn(level, zoom=2)
    assert [f"tiles.png {cause}" in str(each.message) for each in caught] == [True]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"layers": ["Grund"]}, ValueError, "'Grund'.*'Ground'"),
        ({"zoom": 0}, ValueError, "zoom"),
        ({"time": float("nan")}, ValueError, "time"),
        ({"offset": 3}, TypeError, "offset"),
    ],
)
def test_a_bad_argument_is_named(load, options, error, cause):
    with pytest.raises(error, match=cause):
        drawn(load(tmx(layer("Ground"))), **options)


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize("order", ["right-down", "left-up"])
def test_tileds_own_rasterizer_draws_the_same(load, tmp_path, order):
    chance = random.Random(3)
    gids = [chance.randrange(1, 5) | chance.randrange(8) << 29 for _ in range(64)]
    # Tiled 1.8 also lightens what it tints if that is translucent.
    sharp = [gid for gid in gids if gid % 8 != GLASSY]
    tinted = layer(
        "B",
        chance.choices(sharp, k=64),
        more='width="8" height="8" opacity="0.6" tintcolor="#80c0ff"',
    )
    item = objects("C", box(f'id="1" gid="{HOLEY | ACROSS}"', x=9, y=60, w=32, h=48))
    moved = tileset().replace("<image", '<tileoffset x="2" y="-3"/><image')
    content = tmx(
        moved, layer("A", gids, more='width="8" height="8"'), tinted, item, columns=8, rows=8
    )
    # On a grid smaller than the tiles, they overlap.
    content = content.replace(
        'tilewidth="16" tileheight="16">', f'tilewidth="12" tileheight="12" renderorder="{order}">'
    )
    level = load(content)
    command = ["tmxrasterizer", "--no-smoothing", level.path, tmp_path / "tiled.png"]
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
    theirs = Image.open(tmp_path / "tiled.png").convert("RGBA")
    assert difference(drawn(level, (96, 96)), pasted((theirs, 0, 0), size=(96, 96))) <= 4
