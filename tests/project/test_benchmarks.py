"""The benchmarks, untimed: answers agree with brute force, and reports say what was measured."""

import math
import os
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import abut
from benchmarks import beside, options, report, workloads
from benchmarks.game import Call, Gauge, Stepped, WrongAnswer
from benchmarks.races import NOT_INSTALLED, Race, RaceResult
from benchmarks.rows import ROWS
from benchmarks.studies import Figure, StudyResult, chase, cliffs
from benchmarks.timing import Effort, Timing, time_games
from benchmarks.workloads.common import DT
from benchmarks.workloads.crowd.games import crowd
from benchmarks.workloads.crowd.with_abut import Crowd, Rollback
from benchmarks.workloads.curtain.games import curtain
from benchmarks.workloads.curtain.with_numpy import Curtain
from benchmarks.workloads.drift import scenes
from benchmarks.workloads.drift.flight_plan import legs
from benchmarks.workloads.drift.with_abut import Swarm
from benchmarks.workloads.jostle import games as jostle_games
from benchmarks.workloads.jostle import scenes as jostle
from benchmarks.workloads.jostle.with_abut import Crates, Horde, Pool
from benchmarks.workloads.probes.games import probes
from benchmarks.workloads.probes.with_abut import BoxQuery, Raycast, TeleportAndQuery
from benchmarks.workloads.skirmish.games import skirmish
from benchmarks.workloads.skirmish.with_abut import Skirmish

# Rows that differ only in size are checked on the same small scene.
DISTINCT = {
    (row.game, row.make_scene): row for row in reversed(ROWS.values()) if isinstance(row, Race)
}.values()
compiled_only = pytest.mark.skipif(not abut.COMPILED, reason="plays hundreds of busy steps")


@pytest.mark.parametrize("race", DISTINCT, ids=lambda race: race.name)
def test_abut_agrees_with_brute_force(race):
    if race.game.lockstep and not abut.COMPILED:
        pytest.skip("plays hundreds of busy steps")
    race.check("abut")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "peer"),
    [(race.name, peer) for race in DISTINCT for peer in workloads.contestants(race.game)[1:]],
)
def test_peer_agrees_with_brute_force(name, peer):
    if peer not in ROWS[name].line_up()[0]:
        pytest.skip(f"{peer} is not installed, or has no part in {name}")
    ROWS[name].check(peer)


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
    Swarm(scene).check(scene)


def test_teleported_box_is_found_at_once():
    game = TeleportAndQuery(probes(100, calls=50))
    game.prepare()
    assert all(body in found for body, found in zip(game.bodies, game.call_all(), strict=True))


def test_rollback_leaves_the_crowd_as_it_was():
    game = Rollback(crowd(10, columns=32, rows=16))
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
    class Careless(Swarm):
        def step(self):
            return spoil(*super().step())

    scene = scenes.swarm(100)
    with pytest.raises(WrongAnswer, match=complaint):
        Careless(scene).check(scene)


def test_brute_force_catches_a_crowd_that_falls_through_the_floor():
    scene = crowd(10, columns=32, rows=16)
    game = Crowd(scene)
    game.world.rules.clear()
    with pytest.raises(WrongAnswer, match="sank"):
        game.check(scene)


@pytest.mark.parametrize("game", [BoxQuery, Raycast])
def test_brute_force_catches_queries_that_overlook_boxes(game):
    scene = probes(100, calls=50)
    with pytest.raises(WrongAnswer):
        game(replace(scene, rects=scene.rects[:50])).check(scene)


@pytest.mark.parametrize("scene", [scenes.swarm(4000), scenes.shooter(4000, churn=True)])
def test_scene_keeps_its_density_for_a_minute(scene):
    corners, velocities = scene.rects[:, :2].copy(), scene.velocities.copy()
    for leg in islice(legs(scene), 600):
        velocities[leg.turned] = leg.velocities
        for step in range(scene.leg):
            if leg.spawns:
                rows, rects, new_velocities = leg.spawns[step]
                corners[rows], velocities[rows] = rects[:, :2], new_velocities
            corners += velocities * DT
    in_the_middle_quarter = (np.abs(corners / scene.bounds[:, 2:] - 0.5) < 0.25).all(axis=1)
    assert in_the_middle_quarter.mean() == pytest.approx(0.25, abs=0.02)


def test_whole_name_picks_one_row_and_part_of_a_name_picks_many():
    assert options.select(list(ROWS), ["swarm 100", "crowd"]) == {"swarm 100", "crowd"}
    assert options.select(list(ROWS), ["horde", "rayc"]) == {
        "horde 500",
        "horde 2,000",
        "horde 10,000",
        "raycast",
    }
    assert options.select(list(ROWS), []) == set(ROWS)
    with pytest.raises(SystemExit, match="'swram'"):
        options.select(list(ROWS), ["swram"])


def test_missing_folder_is_reported_before_the_run(tmp_path, capsys):
    with pytest.raises(SystemExit):
        options.parse(["--markdown", str(tmp_path / "nowhere" / "figures.md")])
    assert "there is no folder" in capsys.readouterr().err


@compiled_only
def test_checks_catch_games_without_their_rules():
    for game, scene, complaint in [
        (Horde, jostle.horde(40), "keep out of the pillars"),
        (Pool, jostle.pool(9), "stay in the box"),
        (Crates, jostle.crates(10), "go with the piston"),
        (Skirmish, skirmish(10), "keep out of the walls"),
    ]:
        lawless = game(scene)
        lawless.world.rules.clear()
        with pytest.raises(WrongAnswer, match=complaint):
            lawless.check(scene)


def test_brute_force_catches_a_curtain_that_does_not_curl():
    scene = curtain(400)
    with pytest.raises(WrongAnswer, match="hits"):
        Curtain(replace(scene, curls=np.ones(400))).check(scene)


def test_gauges_of_a_horde_with_one_overlap_and_one_that_shakes():
    class Scripted(jostle_games.Horde):
        def centres(self):
            shake = len(self.frames) % 2
            return np.array([(0, 0), (0, 12), (100 + shake, 0), (200 + len(self.frames), 0)])

        def step(self):
            pass

    horde = Scripted(replace(jostle.horde(4), radii=np.full(4, 8.0)))
    horde.play(60)
    overlap, reversals, speed = horde.gauges()
    assert (overlap.value, reversals.value) == (0.25, 0.25)
    assert overlap.is_over and reversals.is_over
    assert speed.value == pytest.approx(0.5 / (jostle_games.CHASE_SPEED * DT))


@pytest.mark.parametrize("scene", [jostle.horde(500), jostle.pool(400)], ids=["horde", "pool"])
def test_discs_start_clear_of_each_other_and_of_solids(scene):
    assert len(jostle_games._overlaps(scene.centres, scene.radii)) == 0
    assert jostle_games._deepest_in_solids([scene.centres], scene) <= 0


@compiled_only
def test_the_piston_crushes_nothing():
    game = Crates(jostle.crates(20))
    for _ in range(2 * jostle_games.STROKE):
        game.play()
        assert not game.world.events.crushed


@compiled_only
def test_scenes_of_the_cliffs_do_what_they_say():
    walkers = cliffs.TerrainWalkers(1000)
    assert walkers.world.bulk.get(walkers.ids, "on_floor").all()
    rocks = cliffs.TouchingPolygons(30)
    rocks.play(20)
    assert len(rocks.world.events.stay) == 1
    rollback = cliffs.EditAndRollBack(4000)
    rollback.play()
    assert rollback.tiles[5, 5] == " "


@compiled_only
def test_enemies_of_the_chase_have_a_way_and_take_it():
    game = chase.Chase()
    game.play()
    before = [math.dist(enemy.center, game.goal) for enemy in game.enemies]
    game.play(119)
    after = [math.dist(enemy.center, game.goal) for enemy in game.enemies]
    assert sum(now < then for now, then in zip(after, before, strict=True)) > 80


def test_every_step_is_timed_so_that_a_rare_slow_one_counts(monkeypatch):
    class Spiky(Stepped):
        least_runs, lockstep, steps, clock = 10, True, 0, 0

        def prepare(self):
            self.clock += 1000

        def step(self):
            self.steps += 1
            self.clock += 1 if self.steps % 10 else 21

    game = Spiky()
    monkeypatch.setattr("benchmarks.timing.perf_counter", lambda: game.clock)
    (timing,) = time_games(Effort(rounds=4, seconds=1e6, warm_up=0), game)
    assert (timing.mean, timing.p95, game.steps) == (3, 21, 50)


def test_calls_have_no_percentile():
    (timing,) = time_games(Effort(rounds=2, seconds=0, warm_up=0), Call(list, times=3))
    assert timing.p95 is None


def milliseconds(usual, slow):
    """Nine steps in ten are usual."""
    return Timing([[usual / 1000] * 9 + [slow / 1000]] * 3)


def result_of(name, ours, **others):
    timings = {"abut": ours, "pymunk": milliseconds(30, 30), "scipy": milliseconds(16, 56)}
    return RaceResult(ROWS[name], timings, {"pygame": NOT_INSTALLED}, **others)


def lines_of(*sheets):
    return report.markdown(sheets, "").replace("\N{MULTIPLICATION SIGN}", "x").splitlines()


@pytest.mark.parametrize(
    ("ours", "shown", "speedup", "verdict"),
    [
        (milliseconds(1, 1), "1 ms / 1 ms", "20x / 30x", "met"),
        (milliseconds(2, 2), "2 ms / 2 ms", "10x / 15x", "missed"),
        (milliseconds(0.5, 5.5), "1 ms / 5.5 ms", "20x / 5.45x", "missed"),
    ],
)
def test_a_race_is_judged_by_mean_and_percentile_against_the_best_peer_at_each(
    ours, shown, speedup, verdict
):
    name, others = "swarm 100,000", "pymunk 30 ms / 30 ms; pygame not installed"
    cells = [name, shown, "scipy 20 ms / 56 ms", f"{speedup} ±0%", "16x / 12x", verdict, others]
    assert f"| {' | '.join(cells)} |" in lines_of(*report.sheets({name: result_of(name, ours)}))


@pytest.mark.parametrize(("overlap", "verdict"), [(0.03, "met"), (0.09, "missed")])
def test_speed_counts_only_within_the_limits_on_quality(overlap, verdict):
    gauges = {"abut": [Gauge("overlap", overlap, 0.08)], "scipy": [Gauge("overlap", 0.15, 0.08)]}
    result = result_of("horde 500", milliseconds(1, 1), gauges=gauges)
    assert result.met == (verdict == "met")
    lines = lines_of(*report.sheets({"horde 500": result}))
    assert f"| horde 500 | overlap | {overlap:.1%} | 15.0% | 8.0% | {verdict} |" in lines


@pytest.mark.parametrize(("value", "verdict"), [(12, "met"), (21, "missed")])
def test_a_study_is_judged_against_its_limit(value, verdict):
    name = "swarm 1,000,000"
    sheets = report.sheets({name: StudyResult(ROWS[name], Figure(value, "why"))})
    assert f"| {name} | why | {value}x | 20x | {verdict} |" in lines_of(*sheets)


def test_a_build_may_be_a_tenth_slower_than_the_other():
    base = milliseconds(10, 10)
    comparisons = [
        beside.Comparison("pool", milliseconds(10, 15), base),
        beside.Comparison("crowd", milliseconds(12, 12), base),
        beside.Comparison("memory a body", 450.0, 360.0),
        beside.Comparison("crates", base, "no such call"),
    ]
    lines = lines_of(report.comparison_sheet(comparisons, ""))
    assert "| pool | 10.5 ms / 15 ms | 10 ms / 10 ms | 1.05x / 1.5x ±0% | met |" in lines
    assert "| crowd | 12 ms / 12 ms | 10 ms / 10 ms | 1.2x / 1.2x ±0% | missed |" in lines
    assert "| memory a body | 450 bytes | 360 bytes | 1.25x | missed |" in lines
    assert "| crates | 10 ms / 10 ms | cannot run it: no such call |  |  |" in lines


@pytest.mark.skipif(os.name != "posix", reason="the other Python is a shell script")
def test_another_build_takes_its_turns_and_says_what_it_cannot_run(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import abut\nabut.World = lambda: 1 / 0")
    python, sources = tmp_path / "python", Path(abut.__file__).parents[1]
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}:{sources}" exec "{sys.executable}" "$@"')
    python.chmod(0o755)
    (worlds, polygons), note = beside.compare(["memory of a World()", "Polygon()"], python, True)
    assert (worlds.ours > 0, worlds.theirs) == (True, "ZeroDivisionError: division by zero")
    assert (len(polygons.ours.rounds), len(polygons.theirs.rounds)) == (2, 2)
    assert note == "Both are the same build."


def test_chart_names_the_workload_the_fastest_peer_and_both_speed_ups():
    pytest.importorskip("matplotlib")
    from benchmarks import chart

    picture = chart.draw([result_of("shooter", milliseconds(0.5, 5.5))], "svg").decode()
    assert all(text in picture for text in ("shooter", "1 ms; scipy 20 ms", " 20", " 5.45"))
