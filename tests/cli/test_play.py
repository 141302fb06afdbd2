"""The command, on a machine with no display."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

import abut
from abut.cli._games.platform_game import BUNDLED_LEVEL
from abut.cli._screen import offscreen
from abut.cli._screen.gif import write_gif
from abut.cli.main import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    (tmp_path / "a.txt").write_text("P o G\n#####")
    return tmp_path


def play(capsys, *arguments):
    assert main(["play", *arguments]) == 0
    return capsys.readouterr().out


def refusal(capsys, *arguments):
    assert main(["play", *arguments]) == 2
    [line] = capsys.readouterr().err.splitlines()
    return line


def summary(out):
    return [line for line in out.splitlines() if not line.startswith(("There is no", "Saved"))]


def edit_replay(**fields):
    path = Path("run.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_with_no_display_a_script_finishes_the_bundled_level():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY") if sys.platform == "linux" else ()
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "abut", "play"], env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0
    assert done.stdout.startswith("There is no display")
    assert "Level complete! Coins 16/16, Deaths 0" in done.stdout
    assert "player / pickup" in done.stdout
    assert len(Image.open("abut-play.png").getcolors(10_000)) > 20


def test_a_video_driver_that_fails_is_no_display_too(capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    assert "There is no display" in play(capsys, "a.txt")


@pytest.mark.parametrize("game", [(), ("a.txt", "--jump-height", "20", "--size", "9", "9")])
def test_a_recorded_run_plays_back_to_the_same_picture(capsys, game):
    recorded = play(capsys, *game, "--record", "run.json", "--picture", "first.png")
    replayed = play(capsys, "--replay", "run.json", "--picture", "second.png")
    assert summary(replayed) == summary(recorded)
    assert Path("first.png").read_bytes() == Path("second.png").read_bytes()


def test_the_shooter_is_recorded_and_played_back(capsys):
    recorded = play(capsys, "--demo", "shooter", "--record", "run.json")
    assert "enemy / player shot" in recorded
    replayed = play(capsys, "--replay", "run.json", "--debug")
    assert summary(replayed)[1:] == summary(recorded)[1:]  # the first line has the step's time


def test_the_horde_is_recorded_and_played_back(capsys, monkeypatch):
    monkeypatch.setattr("abut.cli._games.choosing.COMPILED", False)  # the small one is quick
    recorded = play(capsys, "--demo", "horde", "--record", "run.json")
    assert "Enemies 40" in recorded
    replayed = play(capsys, "--replay", "run.json")
    assert summary(replayed)[0].split("Step")[0] == summary(recorded)[0].split("Step")[0]
    assert "replay of the horde" in refusal(capsys, "a.txt", "--replay", "run.json")


def test_a_replay_of_the_bare_level_has_no_actors(capsys):
    play(capsys, "--record", "run.json")
    edit_replay(kind="level", inputs=["10"])
    assert "enemy" not in play(capsys, "--replay", "run.json")


def test_interpreted_play_maps_nothing_and_its_replay_plays_in_any_build(capsys, monkeypatch):
    monkeypatch.setattr("abut.cli._games.actors.Navigator", None)
    monkeypatch.setattr("abut.cli._games.choosing.COMPILED", False)
    recorded = play(capsys, "--record", "run.json")
    monkeypatch.setattr("abut.cli._games.choosing.COMPILED", True)
    assert summary(play(capsys, "--replay", "run.json")) == summary(recorded)


def test_the_proof_that_check_saves_plays_to_the_goal(capsys):
    assert main(["check", "a.txt"]) == 0
    [proof] = Path().rglob("*.replay")
    assert "Level complete!" in play(capsys, "--replay", str(proof))


@pytest.mark.parametrize(("old", "new"), [("1,1,1,1", "1,0,1,1"), ('value="2.2"', 'value="1"')])
def test_replay_says_when_the_terrain_or_an_actor_has_changed(capsys, old, new):
    level = Path(shutil.copy(BUNDLED_LEVEL, "mine.tmx"))
    play(capsys, "mine.tmx", "--record", "run.json")
    edit_replay(inputs=["1"])
    assert main(["play", "--replay", "run.json"]) == 0
    assert "has changed" not in capsys.readouterr().err
    level.write_text(level.read_text().replace(old, new, 1))
    assert main(["play", "--replay", "run.json"]) == 0
    assert "mine.tmx has changed" in capsys.readouterr().err


def test_replay_of_a_level_that_has_moved_asks_where_it_is(capsys):
    play(capsys, "a.txt", "--record", "run.json")
    Path("a.txt").rename("b.txt")
    assert "abut play LEVEL --replay" in refusal(capsys, "--replay", "run.json")
    assert "Level complete!" in play(capsys, "b.txt", "--replay", "run.json")


def test_replay_of_an_unknown_game_is_refused(capsys):
    play(capsys, "a.txt", "--record", "run.json")
    edit_replay(kind="chess")
    assert "'chess'" in refusal(capsys, "--replay", "run.json")


def test_gif_loops_and_lasts_as_long_as_the_run_and_a_second(capsys):
    play(capsys, "a.txt", "--record", "run.json")
    edit_replay(inputs=["12 right"])
    play(capsys, "--replay", "run.json", "--gif", "run.gif")
    gif, frames, milliseconds = Image.open("run.gif"), set(), 0
    for index in range(gif.n_frames):
        gif.seek(index)
        frames.add(gif.convert("RGB").tobytes())
        milliseconds += gif.info["duration"]
    assert (len(frames), milliseconds, gif.info["loop"]) == (5, 1200, 0)


def test_each_frame_of_a_gif_is_what_was_drawn(folder):
    frames = [Image.new("RGB", (20, 10), color) for color in ("navy", "navy", "black")]
    frames[1].paste("gold", (5, 5, 9, 9))
    with open("a.gif", "wb") as file:
        write_gif(file, [(frame, 50) for frame in frames])
    read = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(Image.open("a.gif"))]
    assert read == [frame.tobytes() for frame in frames]


def test_check_reaches_the_bundled_goal_and_every_coin_without_the_actors(capsys):
    if not abut.COMPILED:
        pytest.skip("the search is too slow interpreted")
    assert main(["check", str(BUNDLED_LEVEL), "--all-pickups"]) == 0
    assert "Level complete!" in play(capsys, "--replay", "abut-check/meadow.replay")


def test_ctrl_c_leaves_the_old_gif(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path("run.gif").write_text("old")
    monkeypatch.setattr(offscreen.Game, "step", interrupt)
    assert main(["play", "a.txt", "--gif", "run.gif"]) == 130
    assert Path("run.gif").read_text() == "old"
    assert sorted(path.name for path in folder.iterdir()) == ["a.txt", "run.gif"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.tmx", "missing.tmx"),
        ("--replay a.txt", "a.txt: "),
        ("--replay missing.json", "missing.json"),
        ("a.txt --demo shooter", "takes no LEVEL"),
        ("--demo shooter --wall-jump", "--wall-jump"),
        ("--replay run.json --level Cave", "--level"),
        ("--size 900 900", "does not fit"),
        ("a.txt --record a.txt", "already uses"),
        ("a.txt --record out.gif --gif out.gif", "already uses"),
        ("a.txt --record nowhere/run.json", "no such folder"),
        ("a.txt --gif .", "is a folder"),
    ],
)
def test_bad_request_gets_one_line_and_writes_nothing(capsys, folder, arguments, cause):
    assert cause in refusal(capsys, *arguments.split())
    assert [path.read_text() for path in folder.iterdir()] == ["P o G\n#####"]


def test_a_file_in_a_read_only_folder_is_refused_before_the_run(capsys, folder, monkeypatch):
    """Saving replaces the file, which takes the right to write in its folder."""
    Path("run.json").write_text("old")
    monkeypatch.setattr(os, "access", lambda path, _: not folder.samefile(path))  # even as root
    assert "run.json: Permission denied" in refusal(capsys, "a.txt", "--record", "run.json")


def test_bundled_level_plays_when_a_flag_takes_an_actor_away(capsys):
    assert "meadow: " in play(capsys, "--hazard", "enemy")


def test_without_pygame_its_package_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert "pip install pygame-ce" in refusal(capsys)


def test_level_name_is_shown_as_it_is(capsys):
    Path("a.txt").rename("[bold]동굴.txt")
    assert "[bold]동굴: Level complete!" in play(capsys, "[bold]동굴.txt")


@pytest.mark.parametrize(
    "flags", ["--size 1e-9 1e-9", "--jump-height 1e7", "--run-speed 1e9", "--size 1e8 1"]
)
def test_absurd_hero_is_still_drawn(capsys, flags):
    play(capsys, "a.txt", "--debug", *flags.split())
    assert Image.open("abut-play.png").size == (960, 540)
