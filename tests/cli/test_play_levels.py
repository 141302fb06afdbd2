"""Playing from above, from room to room and in a level's own art."""

import json
import shutil
from pathlib import Path

import pytest
from levels.maps import int_grid, layer, ldtk, ldtk_layer, ldtk_level, tmx
from PIL import Image, ImageColor

import abut
from abut.check._hero import Buttons, Hero
from abut.check._replay import Replay, read_replay
from abut.check._run import Run
from abut.cli._games.platform_game import BUNDLED_TOP_DOWN
from abut.cli.main import main

GOLDEN = Path(__file__).parents[1] / "check"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def start(text, **options):
    Path("a.txt").write_text(text)
    level = abut.load_levels("a.txt", **options)[0]
    return Run(level, Hero.for_level(level))


def hold(run, steps, **buttons):
    for _ in range(steps):
        run.step(Buttons(**buttons))
    return run.player.body


def play(capsys, *arguments):
    assert main(["play", *arguments]) == 0
    return "".join(capsys.readouterr())


def test_from_above_every_direction_is_as_fast():
    run = start("P.....\n" + "......\n" * 4 + ".....#", view="top")
    assert hold(run, 15).center == (8, 9)
    assert hold(run, 15, move=1).center == pytest.approx((40, 9))
    assert hold(run, 15, move=1, down=True).center == pytest.approx((40 + 512**0.5, 9 + 512**0.5))


def test_from_above_the_hero_slips_round_a_corner_into_a_doorway():
    run = start("..#..\nP....\n..#..", view="top")
    run.player.body.y += 4
    assert hold(run, 25, move=1).left > 48


def test_from_above_the_hero_stays_in_a_level_without_walls():
    run = start("....\n.P..\n...#", view="top")
    assert hold(run, 60, move=-1, down=True).center == pytest.approx((6, 41), abs=2.2)
    assert run.deaths == 0


@pytest.mark.parametrize("view", ["side", "top"])
@pytest.mark.parametrize(("thing", "ground"), [(" ", "."), ("G", "#")])
def test_with_no_spawn_the_hero_starts_in_the_room_and_not_on_or_beside_it(view, thing, ground):
    rows = ["", "", "   " + "#" * 10, *[f"   #{thing:>8}#"] * 3, "   " + "#" * 10, ".", ground * 30]
    x, y = start("\n".join(rows), view=view).start
    assert 64 < x < 192 and 48 < y <= 96


def rooms(*places):
    player = {"__identifier": "Player", "px": [8, 0], "width": 16, "height": 16}
    things = ldtk_layer("Things", "Entities", entityInstances=[player])
    return ldtk(
        *(
            ldtk_level(f"R{n}", int_grid("Walls", cells), *[things][n:], worldX=x, worldY=y)
            for n, (x, y, cells) in enumerate(places)
        )
    )


FLOOR, PIT = [0] * 4 + [1] * 4, [0] * 4 + [1, 1, 0, 0]


def test_the_hero_falls_into_the_room_below_and_out_of_the_last():
    run = start(rooms((100, 0, PIT), (132, 32, FLOOR)))
    hold(run, 18, move=1)
    assert (hold(run, 30).bottom, run.room.level.name, run.deaths) == (48, "R1", 0)
    hold(run, 60, move=1)
    assert run.deaths == 1


def test_a_replay_brings_its_rooms_and_notices_when_one_moves(capsys):
    Path("a.ldtk").write_text(rooms((0, 0, FLOOR), (64, 0, FLOOR)))
    play(capsys, "a.ldtk", "--record", "run.json", "--picture", "a.png")
    assert "has changed" not in play(capsys, "--replay", "run.json", "--picture", "b.png")
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()
    Path("a.ldtk").write_text(rooms((0, 0, FLOOR), (64, 1, FLOOR)))
    assert "has changed" in play(capsys, "--replay", "run.json")


def test_play_passes_over_an_empty_room_and_survives_a_broken_one(capsys):
    blank, cave = (
        ldtk_level("Blank", int_grid("Walls", [0] * 8)),
        ldtk_level("Cave", int_grid("Walls")),
    )
    Path("a.ldtk").write_text(ldtk(blank, cave))
    assert "Cave: " in play(capsys, "a.ldtk")
    Path("a.ldtk").write_text(ldtk(cave, ldtk_level("Bad", int_grid("Walls", [1]))))
    assert "Only 'Cave' is opened" in play(capsys, "a.ldtk")


def test_the_view_is_said_recorded_and_played_back(capsys):
    Path("a.txt").write_text("G..\n...\nP..\n###")
    assert "Seen from the side, because" in play(capsys, "a.txt")
    assert "Level complete!" in play(capsys, "a.txt", "--view", "top", "--record", "run.json")
    assert read_replay("run.json").view == "top"
    assert "Level complete!" in play(capsys, "--replay", "run.json")


@pytest.mark.parametrize("name", ["golden.replay", "golden-actors.replay", "golden-2.replay"])
def test_a_replay_of_each_version_plays_to_its_goal(capsys, name):
    said = play(capsys, "--replay", str(GOLDEN / name))
    assert "Level complete!" in said and "has changed" not in said


def test_a_replay_of_version_1_still_drops_down_a_ladders_hole(capsys):
    run = start("P  #\n#H##\n#G##\n####")
    inputs = (Buttons(1),) * 9 + (Buttons(),) * 40
    for version, ending in (1, "Level complete!"), (2, "Not finished."):
        Path("a.json").write_text(
            Replay("a.txt", "", {}, run.hero, inputs, version=version).to_text()
        )
        assert ending in play(capsys, "--replay", "a.json")


def colours(path):
    return {colour for _, colour in Image.open(path).getcolors(100_000)}


GRASS, COIN = ImageColor.getrgb("#7cc25a"), ImageColor.getrgb("#dd9a1f")


def test_the_bundled_garden_is_played_in_its_art_and_its_coins_go(capsys):
    assert "Level complete! Coins 10/10, Deaths 0" in play(
        capsys, "--demo", "top-down", "--record", "run.json"
    )
    assert GRASS in colours("abut-play.png") and COIN not in colours("abut-play.png")
    Path("run.json").write_text(
        json.dumps(json.loads(Path("run.json").read_text()) | {"inputs": ["1"]})
    )
    play(capsys, "--replay", "run.json")
    assert COIN in colours("abut-play.png")


@pytest.mark.parametrize("command", ["play", "show"])
def test_without_its_image_a_level_is_drawn_as_shapes_with_a_warning(capsys, command):
    shutil.copy(BUNDLED_TOP_DOWN, "a.tmx")
    assert main([command, "a.tmx", "--picture", "a.png"]) == 0
    assert capsys.readouterr().err.count("garden.png is missing") == 1
    shutil.copy(BUNDLED_TOP_DOWN.with_suffix(".png"), "garden.png")
    assert main([command, "a.tmx", "--picture", "b.png"]) == 0
    assert GRASS in colours("b.png") - colours("a.png")
    assert main([command, "a.tmx", "--picture", "garden.png"]) == 2


@pytest.mark.parametrize(
    "layers",
    [[layer("One", [1, 0, 0, 0]), layer("Two", [0, 0, 0, 1])], [layer("Tiles", [1] * 4)]],
    ids=["nothing is solid", "all is"],
)
def test_a_level_with_nowhere_to_stand_is_played_from_above(capsys, layers):
    Path("a.tmx").write_text(tmx(*layers, columns=2, rows=2))
    assert "from the top, because there is nowhere to stand" in play(
        capsys, "a.tmx", "--picture", "a.png"
    )
    assert main(["play", "a.tmx", "--view", "side", "--picture", "a.png"]) == 2
