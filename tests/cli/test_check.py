import json
import os
import shlex
import signal
import subprocess
import sys

import pytest
from PIL import Image, ImageColor

import abut
from abut.check._replay import read_replay
from abut.cli import _check_picture
from abut.cli._picture import Picture
from abut.cli.main import main

LEVELS = {
    "open.txt": "#####\n#PoG#\n#####",
    "shut.txt": "#########\n#Po#  oG#\n#########",
    "coin.txt": "######\n#PG#o#\n######",
    "aimless.txt": "P\n#",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in LEVELS.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def check(*arguments):
    return main(["check", "--budget", "1000", *arguments])


def test_the_proof_plays_back_by_the_command_that_is_printed(folder, capsys):
    pytest.importorskip("pygame")
    # Only with these flags does the replay finish, so they must travel in it.
    (folder / "my level.txt").write_text("######\n#P  ^#\n######")
    assert check("my level.txt", "--goal", "^", "--run-speed", "200") == 0
    out = capsys.readouterr().out
    assert "Reached the goal" in out and "enemies" in out
    command = shlex.split(out.partition("Proof:")[2].splitlines()[0])
    assert main([*command[1:], "--picture", "end.png"]) == 0
    played = capsys.readouterr()
    assert "Level complete" in played.out and "changed" not in played.out + played.err


def test_the_hero_flags_reach_the_replay():
    flags = "--size 8 9 --run-speed 90 --jump-height 20 --jump-time .25 --air-jumps 1 --wall-jump"
    assert check("open.txt", *flags.split()) == 0
    hero = read_replay("abut-check/open.replay").hero
    assert tuple(vars(hero).values()) == ((8, 9), 90, 20, 0.25, 1, True)


def test_not_found_exits_with_1_and_pictures_the_reach_and_the_missed_pickup(folder, capsys):
    assert check("shut.txt", "--out", "a/b") == 1
    out = capsys.readouterr().out
    assert "exhausted" in out and "(104, 24)" in out
    assert [path.name for path in (folder / "a/b").iterdir()] == ["shut.check.png"]
    image, pixel = Image.open("a/b/shut.check.png"), Picture(abut.load_level("shut.txt"))._pixel

    def shows(color, x):
        cell = image.crop((*pixel(x, 16), *pixel(x + 16, 32)))
        return ImageColor.getrgb(color) in {color for _, color in cell.getcolors()}

    assert shows(_check_picture._AREA, 16) and not shows(_check_picture._AREA, 64)
    assert shows(_check_picture._MISSED, 96) and not shows(_check_picture._MISSED, 32)


def test_a_missed_pickup_fails_only_if_asked():
    assert check("coin.txt") == 0
    assert check("coin.txt", "--all-pickups") == 1
    assert check("open.txt", "--all-pickups") == 0


def test_a_level_with_no_goal_exits_with_2_and_names_the_flag(folder, capsys):
    assert check("aimless.txt") == 2
    assert "--goal NAME" in capsys.readouterr().err
    assert not (folder / "abut-check").exists()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_json_has_every_level_in_order_whatever_goes_wrong(folder, capsys, jobs):
    assert check("shut.txt", "[bold].txt", "open.txt", "--json", "--jobs", jobs) == 2
    shut, absent, found = json.loads(capsys.readouterr().out)["levels"]
    assert (shut["status"], shut["missed"], shut["replay"]) == ("exhausted", [[104, 24]], None)
    assert (absent["path"], absent["status"], absent["picture"]) == ("[bold].txt", "error", None)
    assert found["status"] == "reached" and read_replay(found["replay"]).level_file == "open.txt"
    assert Image.open(found["picture"]).format == "PNG"


def test_levels_of_one_name_keep_their_own_proofs(folder, capsys):
    (folder / "more").mkdir()
    (folder / "more/OPEN.txt").write_text(LEVELS["coin.txt"])
    assert check("open.txt", "more/OPEN.txt") == 0
    assert "2 of 2 levels" in capsys.readouterr().out
    assert read_replay("abut-check/open.replay").level_file == "open.txt"
    assert read_replay("abut-check/OPEN-2.replay").level_file == "OPEN.txt"


@pytest.mark.parametrize(
    "flags", ["--jump-height nan", "--size 0 9", "--air-jumps 1.5", "--jobs 0", "--out open.txt/a"]
)
def test_a_bad_flag_is_refused_by_name(capsys, flags):
    with pytest.raises(SystemExit, match="2"):
        check("open.txt", *flags.split())
    assert f"argument {flags.split()[0]}" in capsys.readouterr().err


@pytest.fixture
def ctrl_c_heard():
    """A background job ignores Ctrl-C, and so would every process that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_long_searches_cleanly(folder, jobs, ctrl_c_heard):
    (folder / "long.txt").write_text("P#G\n###")
    command = [sys.executable, "-W", "ignore", "-m", "abut", "check", "--jobs", jobs]
    # With no end to its air jumps, the hero never runs out of places.
    command += ["--air-jumps", "999999", "--budget", "1000000000"]
    command += ["aimless.txt", "long.txt", "long.txt"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            assert "no goal" in process.stderr.readline()
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
        assert process.stderr.read() == "abut: interrupted\n"
