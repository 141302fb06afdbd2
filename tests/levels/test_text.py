import pytest
from levels.maps import rect, sketch

import abut

LEVEL = """
 P  o G
 H -- #
#H#^^##
"""


def test_each_character_has_its_role(load):
    level = load(LEVEL)
    assert sketch(level) == [".......", "....o.G", ".H.--.#", "#H#^^##"]
    assert (level.size, level.tile_size) == ((112, 64), (16, 16))


def test_the_spawn_is_the_middle_of_the_foot_of_its_cell(load):
    assert load(LEVEL).spawn == (24, 32)


def test_markers_are_objects(load):
    found = [(item.role, rect(item.shape)) for item in load(LEVEL).objects]
    assert found == [("spawn", (16, 16, 16, 16)), ("goal", (96, 16, 16, 16))]


@pytest.mark.parametrize("y_up", [False, True])
def test_slopes_rise_the_way_they_are_drawn(load, y_up):
    picture = sketch(load("/\\", y_up=y_up), step=4)
    assert picture[1][:2] + picture[1][3:5] + picture[1][6:] == "..##.."
    assert picture[3][1:7] == "######"


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + LEVEL,
        LEVEL.replace("\n", "\r\n"),
        LEVEL.replace("\n", "\r"),
        LEVEL.replace("\n", "  \t\n") + "\n \n",
        LEVEL.rstrip(),
        LEVEL.replace(" ", "."),
        LEVEL.replace(" ", "\N{NO-BREAK SPACE}"),
        LEVEL.swapcase(),
        LEVEL.encode("utf-16"),
        ("\ufeff" + LEVEL).encode("utf-16-be"),
    ],
)
def test_the_way_it_was_saved_changes_nothing(load, content):
    level, plain = load(content), load(LEVEL)
    assert (level.size, level.spawn, sketch(level)) == (plain.size, plain.spawn, sketch(plain))


def test_a_stray_character_is_pointed_out(load):
    with pytest.raises(abut.LevelError, match="line 2, column 3: 'x'"):
        load("###\n##x")


def test_a_tab_has_no_width_to_guess(load):
    with pytest.raises(abut.LevelError, match=r"line 1, column 1: '\\t'"):
        load("\t#")


def test_the_first_of_two_spawns_is_used_and_the_guesses_say_so(load):
    level = load("PP\n##")
    assert level.spawn == (8, 16)
    assert any("only one" in guess for guess in level.guesses)


def test_a_character_can_be_given_another_role(load):
    assert sketch(load("#-^", solid=["#", "^"], hazard="-")) == ["#^#"]
