"""CSV layers and the grids of tutorials, and formats that are not read."""

import json

import pytest
from levels.maps import sketch

import abut

CSV = "-1,-1,-1\n-1,7,-1\n0,4,2\n"


@pytest.fixture
def load(save):
    return lambda content, name="level.csv", **options: abut.load_level(
        save(name, content), **options
    )


@pytest.mark.parametrize(
    "content",
    [
        *(CSV.replace(",", mark) for mark in (",", ";", "\t", " ", "|", ", ", " ; ", "   ")),
        CSV.replace("\n", ",\r\n"),
        CSV.replace("\n", "\r\r\n"),
        "\n" + CSV + ",,\n\n",
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("-1", "-1.0").replace("7", '"7"'),
        CSV.replace("7", str(7 - 2**31)),
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
    ],
)
def test_a_layer_of_tileds_reads_the_same_however_it_was_saved(load, content):
    level = load(content, hazard="7")
    assert (sketch(level), level.size) == (["...", ".^.", "###"], (48, 48))


@pytest.mark.parametrize(
    "content", ["0,0\n1,2\n", "0 0\n1 2\n", "0\t0\n1\t2", "-1 -1\n1 2", "00\n12", "..\nxX"]
)
def test_a_grid_is_known_by_its_content_under_any_name(load, content):
    assert sketch(load(content, "level.txt")) == ["..", "##"]


@pytest.mark.parametrize("content", ["1,0\n0,0\n", "10\n00"])
def test_a_0_that_is_named_is_not_empty(load, content):
    assert sketch(load(content, "level.txt", solid="0")) == [".#", "##"]


def test_the_guesses_say_how_it_was_read(load):
    assert "between semicolons, in cells of 16 pixels: -1 is empty" in load("-1;0").guesses[-2]
    assert "until you name them: M." in load("XM.\nXXX", "a.txt").guesses[-2]


def test_the_end_of_the_files_name_is_that_of_its_layer(load):
    assert load(CSV, "lava_level_coins.csv").layers[0].roles == ("pickup",)


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        *((name, set()) for name in ("background", "map_decoration", "water", "level1_enemies")),
        *((name, set()) for name in ("level_0_bg_palms", "map_Entities")),
        ("level_0_coins", {"pickup"}),
        *((name, {"solid"}) for name in ("water_1_terrain", "water_level", "level_1")),
    ],
)
def test_each_layer_of_a_map_can_be_added_from_its_own_file(load, name, groups):
    bodies = load(CSV, f"{name}.csv").add_to(abut.World())
    assert {body.group for body in bodies} == groups
    assert load(CSV, f"{name}.csv", solid=name).layers[0].roles == ("solid",)


def test_a_number_is_a_tile_with_its_flips(load):
    tile = load(f"-1,{5 - 2**31}").layers[0].tile(1, 0)
    assert (tile.id, tile.flip_x, tile.flip_y) == (5, True, False)


def test_the_letters_of_a_tutorial_mean_nothing_until_named(load):
    content = " P C\nXXXX"
    assert sketch(load(content, "a.txt")) == ["....", "####"]
    assert sketch(load(content, "a.txt", pickup="c")) == ["...o", "####"]
    assert load(content, "a.txt").layers[0].tile(3, 0).id == "C"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "1,2\n3,four", "line 2: 'four' is not a tile's number"),
        ("a.csv", "x,y\n1,2", "line 1"),
        ("a.csv", "1;2,5", "line 1.*'2,5'"),
        ("a.csv", "1,2.5", "'2.5' is not"),
        ("a.csv", ",,\n,,", "no numbers"),
        ("a.txt", "just some words", "'j' means nothing"),
        ("a.json", json.dumps({"ogmoVersion": "3.4", "layers": []}), "Ogmo.*Tiled or LDtk"),
        ("a.oel", "<level/>", "Ogmo"),
        (
            "data.json",
            json.dumps({"uniqueIdentifer": "a", "layers": ["A.png"]}),
            "simplified.*ldtk",
        ),
        ("a.PNG", b"\x89PNG", "an image.*open the map"),
        ("a.lua", "return {}", "Tiled's exports"),
    ],
)
def test_a_file_that_is_not_read_is_named_with_what_to_do(load, name, content, cause):
    with pytest.raises(abut.LevelError, match=cause):
        load(content, name)
