"""The benchmarks, untimed: answers agree with brute force, and reports say what was measured."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from benchmarks import brute_force, contestants, options, report, scenes
from benchmarks.contestants import with_abut
from benchmarks.flight_plan import legs
from benchmarks.races import NOT_INSTALLED, RACES, RaceResult
from benchmarks.scaling import STUDIES, Figure, StudyResult
from benchmarks.timing import Timing

RACE = {race.name: race for race in RACES}
# The larger swarms are checked on the same small scene as this one.
DISTINCT_RACES = [name for name in RACE if name not in ("swarm 10,000", "swarm 100,000")]


@pytest.mark.parametrize("name", DISTINCT_RACES)
def test_abut_agrees_with_brute_force(name):
    RACE[name].check("abut")


@pytest.mark.parametrize("peer", contestants.PEERS)
def test_peer_agrees_with_brute_force(peer):
    if not contestants.is_installed(peer):
        pytest.skip(f"{peer} is not installed")
    entered = [RACE[name] for name in DISTINCT_RACES if not RACE[name].excuse(peer)]
    assert entered
    for race in entered:
        race.check(peer)


@pytest.mark.parametrize(
    "scene",
    [
        scenes.swarm_in_metres(150),
        scenes.swarm_with_outliers(150),
        scenes.swarm_with_pile(150),
        scenes.movers_among_still(50, 150),
        scenes.movers_among_still(50, 150, one_group=True),
    ],
    ids=["metres", "outliers", "pile", "still", "still that touch"],
)
def test_abut_agrees_with_brute_force_in_the_scenes_with_no_peers(scene):
    brute_force.check(with_abut.Swarm(scene), scene)


def test_teleported_box_is_found_at_once():
    game = with_abut.TeleportAndQuery(scenes.probes(100, calls=50))
    game.prepare()
    assert all(body in found for body, found in zip(game.bodies, game.call_all(), strict=True))


def test_rollback_leaves_the_crowd_as_it_was():
    game = with_abut.Rollback(scenes.crowd(10, columns=32, rows=16))
    game.prepare()
    before = game.crowd.corners()
    game.run()
    assert (game.crowd.corners() == before).all()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda begun, ended: (begun[1:], ended), "missed begins"),
        (lambda begun, ended: (begun, ended[1:]), "missed ends"),
        (lambda begun, ended: ([*begun, *begun], ended), "made up begins"),
        (lambda begun, ended: (begun, begun), "made up ends"),
    ],
)
def test_brute_force_catches_wrong_events(spoil, complaint):
    class Careless(with_abut.Swarm):
        def step(self):
            return spoil(*super().step())

    scene = scenes.swarm(100)
    with pytest.raises(brute_force.WrongAnswer, match=complaint):
        brute_force.check(Careless(scene), scene)


def test_brute_force_catches_a_crowd_that_falls_through_the_floor():
    scene = scenes.crowd(10, columns=32, rows=16)
    game = with_abut.Crowd(scene)
    game.world.rules.clear()
    with pytest.raises(brute_force.WrongAnswer, match="sank"):
        brute_force.check(game, scene)


@pytest.mark.parametrize("game", [with_abut.BoxQuery, with_abut.Raycast])
def test_brute_force_catches_queries_that_overlook_boxes(game):
    scene = scenes.probes(100, calls=50)
    with pytest.raises(brute_force.WrongAnswer):
        brute_force.check(game(replace(scene, rects=scene.rects[:50])), scene)


@pytest.mark.parametrize("scene", [scenes.swarm(4000), scenes.shooter(4000, churn=True)])
def test_scene_keeps_its_density_for_a_minute(scene):
    corners, velocities = scene.rects[:, :2].copy(), scene.velocities.copy()
    for leg in islice(legs(scene), 600):
        velocities[leg.turned] = leg.velocities
        for step in range(scene.leg):
            if leg.spawns:
                rows, rects, new_velocities = leg.spawns[step]
                corners[rows], velocities[rows] = rects[:, :2], new_velocities
            corners += velocities * scenes.DT
    in_the_middle_quarter = (np.abs(corners / scene.bounds[:, 2:] - 0.5) < 0.25).all(axis=1)
    assert in_the_middle_quarter.mean() == pytest.approx(0.25, abs=0.02)


def test_whole_name_picks_one_row_and_part_of_a_name_picks_many():
    assert options.select(list(RACE), ["swarm 100", "crowd"]) == {"swarm 100", "crowd"}
    assert options.select(list(RACE), ["swarm 10,", "ray"]) == {"swarm 10,000", "raycast"}
    assert options.select(list(RACE), []) == set(RACE)
    with pytest.raises(SystemExit, match="'swram'"):
        options.select(list(RACE), ["swram"])


def test_missing_folder_is_reported_before_the_run(tmp_path, capsys):
    with pytest.raises(SystemExit):
        options.parse(["--markdown", str(tmp_path / "nowhere" / "figures.md")])
    assert "there is no folder" in capsys.readouterr().err


def shooter_result(abut_milliseconds):
    milliseconds = {"abut": [abut_milliseconds] * 3, "pymunk": [9, 9, 9], "SciPy": [3.2, 4, 4.8]}
    timings = {name: Timing(np.array(rounds) / 1000) for name, rounds in milliseconds.items()}
    return RaceResult(RACE["shooter"], timings, {"pygame": NOT_INSTALLED})


def test_tables_judge_against_the_fastest_peer_and_the_limit():
    races = [shooter_result(0.4), shooter_result(1)]
    studies = [StudyResult(STUDIES[0], Figure(value, "why")) for value in (12, 21)]
    sheets = report.sheets(races, studies, ["abut", "pymunk", "SciPy", "pygame"])
    lines = report.markdown(sheets, "").replace("\N{MULTIPLICATION SIGN}", "x").splitlines()
    peers = "9 ms ±0% | 4 ms ±10% | not installed"
    assert f"| shooter | 400 µs ±0% | {peers} | 10x ±10% | 8x | met |" in lines
    assert f"| shooter | 1 ms ±0% | {peers} | 4x ±10% | 8x | missed |" in lines
    assert "| swarm 1,000,000 | why | 12x | 20x | met |" in lines
    assert "| swarm 1,000,000 | why | 21x | 20x | missed |" in lines


def test_chart_names_the_workload_and_the_fastest_peer():
    pytest.importorskip("matplotlib")
    from benchmarks import chart

    picture = chart.draw([shooter_result(0.4)], "svg").decode()
    assert "shooter" in picture
    assert "400 µs; SciPy 4 ms" in picture
