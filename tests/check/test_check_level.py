import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import abut
from abut.check import _check_level
from abut.check._hero import Buttons
from abut.check._replay import parse_replay
from abut.check._run import Run

CORPUS = os.environ.get("ABUT_LEVEL_CORPUS")
compiled = pytest.mark.skipif(not abut.COMPILED, reason="takes millions of steps")

# Low rooms, which even the interpreted core searches quickly.
OPEN = "######\n#PoG #\n######"
SHUT = "#######\n#Po#oG#\n#######"
QUICK = 2000


def play(path, result):
    replay = parse_replay(result.replay.encode())
    run = Run(abut.load_level(path, **replay.level_options), replay.hero)
    for buttons in replay.inputs:
        run.step(buttons)
    return run


def test_a_reached_goal_comes_with_a_proof_that_plays_back(save, tmp_path):
    result = abut.check_level(path := save(OPEN), run_speed=99, goal=iter(["G"]), budget=QUICK)
    assert result and result.status == "reached"
    run = play(path, result)
    assert run.finished and run.deaths == 0 and run.hero.run_speed == 99
    assert result.route_seconds == len(parse_replay(result.replay.encode()).inputs) / 60
    assert list(tmp_path.iterdir()) == [path]


def test_a_walled_in_goal_is_not_found_and_not_called_impossible(save):
    result = abut.check_level(save(SHUT), budget=QUICK)
    assert not result and result.status == "exhausted" and result.replay is None
    assert "exhausted" in result.message and "may still exist" in result.message
    assert (result.pickups, result.missed) == (2, ((72, 24),))
    assert 16 < result.places[:, 0].min() < result.places[:, 0].max() < 48


def test_a_search_that_is_cut_short_says_so(save):
    result = abut.check_level(save("P" + " " * 30 + "G\n" + "#" * 32), budget=20)
    assert result.status == "out_of_budget" and "--budget" in result.message


def test_nothing_is_reached_through_a_spike_or_past_the_goal(save):
    assert not abut.check_level(save("#####\n#P^G#\n#####"), run_speed=9000, budget=QUICK)
    assert abut.check_level(save("######\n#PG o#\n######"), budget=QUICK).missed == ((72, 24),)


def test_a_hero_who_starts_in_spikes_gets_nowhere(save):
    result = abut.check_level(save("PG\n^#"), budget=QUICK)
    assert result.status == "exhausted" and result.places.shape == (0, 2)


def test_the_answer_is_repeatable_and_pickles(save):
    result = abut.check_level(path := save(OPEN), budget=QUICK)
    assert pickle.loads(pickle.dumps(result)) == result == abut.check_level(path, budget=QUICK)


def test_a_route_that_does_not_play_back_is_never_called_a_proof(save, monkeypatch):
    class Stuck(Run):
        def step(self, buttons):
            return super().step(Buttons())

    monkeypatch.setattr(_check_level, "Run", Stuck)
    with pytest.raises(RuntimeError, match="did not play back"):
        abut.check_level(save(OPEN), budget=QUICK)


@pytest.mark.parametrize(
    ("text", "options", "error", "cause"),
    [
        ("P\n#", {}, abut.LevelError, "no goal.*--goal NAME"),
        ("G\n#", {}, abut.LevelError, "no spawn.*--spawn NAME"),
        ("PG", {}, abut.LevelError, "--solid NAME"),
        (OPEN, {"size": (12, 40)}, abut.LevelError, "--size"),
        (OPEN, {"jump_height": 0}, ValueError, "jump_height must be above 0"),
        (OPEN, {"run_speed": "fast"}, TypeError, "run_speed must be a number"),
        (OPEN, {"budget": 0}, ValueError, "budget must be at least 1"),
        (OPEN, {"y_up": True}, TypeError, "'y_up' is not an option"),
    ],
)
def test_what_cannot_be_checked_raises_and_names_the_cure(save, text, options, error, cause):
    with pytest.raises(error, match=cause):
        abut.check_level(save(text), **options)


def test_importing_abut_loads_nothing_that_only_a_check_needs():
    code = "import abut, sys; assert not {'numpy', 'concurrent.futures'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@compiled
def test_the_bundled_level_can_be_finished_but_not_with_a_feeble_jump():
    path = Path(abut.__file__).parent / "cli" / "meadow.tmx"
    result = abut.check_level(path)
    assert play(path, result).finished
    assert result.pickups > 0 and result.missed == ()
    assert abut.check_level(path, jump_height=8, budget=200_000).status == "exhausted"


@compiled
@pytest.mark.skipif(not CORPUS, reason="ABUT_LEVEL_CORPUS is not set")
@pytest.mark.parametrize(
    ("name", "options", "reached"),
    [
        ("tiled/sticker-knight/map/sandbox.tmx", {}, True),
        ("super-pirate-world/levels/omni.tmx", {}, True),
        ("super-pirate-world/levels/1.tmx", {}, False),
        ("super-pirate-world/levels/1.tmx", {"wall_jump": True}, True),
        ("flame_simple_platformer/Level1.tmx", {"goal": "Door"}, True),
    ],
)
def test_real_levels(name, options, reached):
    result = abut.check_level(Path(CORPUS, name), **options)
    assert result.reached == reached == (not result.missed)


def test_a_speck_of_a_hero_does_not_shrink_the_cells_to_nothing(save):
    result = abut.check_level(save("#####\n#P#G#\n#####"), size=(0.01, 0.01), budget=5000)
    assert result.status == "exhausted"
