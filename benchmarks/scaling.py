"""The second table: abut against itself, to show that cost follows the work."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

import numpy as np

import abut
from benchmarks import scenes
from benchmarks.contestants import games
from benchmarks.contestants.with_abut import Crowd, Rollback, SteeredSwarm, Swarm, TeleportAndQuery
from benchmarks.timing import QUICK, Effort, Timing, spread, time_games
from benchmarks.units import duration, times


@dataclass(frozen=True)
class Figure:
    value: float
    basis: str  # what the value was worked out from
    spread: float | None = None


@dataclass(frozen=True)
class Study:
    name: str
    measure: Callable[[Effort], Figure]
    bodies: int  # in its largest scene
    limit: float | None = None
    show: Callable[[float], str] = times

    def run(self, effort: Effort) -> "StudyResult":
        return StudyResult(self, self.measure(effort))


@dataclass(frozen=True)
class StudyResult:
    study: Study
    figure: Figure

    @property
    def met(self) -> bool | None:
        return None if self.study.limit is None else self.figure.value <= self.study.limit


def _ratio(timing: Timing, base: Timing, base_name: str) -> Figure:
    return Figure(
        timing.median / base.median,
        f"{duration(timing.median)} against {duration(base.median)} {base_name}",
        spread(timing.rounds / base.rounds),
    )


def _time(effort: Effort, *played: games.Game) -> list[Timing]:
    return list(time_games(dict(enumerate(played)), effort).values())


def _million(effort: Effort) -> Figure:
    """Rounds are long, so that each has its fair share of the steps that plan ahead."""
    swarms = Swarm(scenes.swarm(1_000_000)), Swarm(scenes.swarm(100_000))
    longer = replace(effort, seconds=20 * effort.seconds, warm_up=5 * effort.warm_up)
    return _ratio(*_time(longer, *swarms), "for 100,000")


def _still(effort: Effort, one_group: bool = False) -> Figure:
    both = (scenes.movers_among_still(100, n, one_group=one_group) for n in (100_000, 1000))
    return _ratio(*_time(effort, *map(Swarm, both)), "among 1,000")


def _outliers(effort: Effort) -> Figure:
    """The giants' 100,000 contacts are allowed what as many cost among ordinary boxes."""
    outliers, pile, plain = _time(
        effort,
        Swarm(scenes.swarm_with_outliers(10_000)),
        Swarm(scenes.swarm_with_pile(10_000)),
        Swarm(replace(scenes.swarm(10_000), leg=1)),
    )
    contacts = pile.median - plain.median
    return Figure(
        (outliers.median - contacts) / plain.median,
        f"{duration(outliers.median)}, less {duration(contacts)} for the extra contacts, "
        f"against {duration(plain.median)} without",
        spread((outliers.rounds - pile.rounds + plain.rounds) / plain.rounds),
    )


def _metres(effort: Effort) -> Figure:
    swarms = Swarm(scenes.swarm_in_metres(10_000)), Swarm(scenes.swarm(10_000))
    figure = _ratio(*_time(effort, *swarms), "in pixels")
    return replace(figure, value=max(figure.value, 1 / figure.value))


def _teleports(effort: Effort) -> Figure:
    """Rebuilding the index for each query would cost ten times more among ten times as many."""
    both = (TeleportAndQuery(scenes.probes(count)) for count in (10_000, 1000))
    return _ratio(*_time(effort, *both), "among 1,000")


def _rollback(effort: Effort) -> Figure:
    rollback, step = _time(effort, Rollback(scenes.crowd()), Crowd(scenes.crowd()))
    return _ratio(rollback, Timing(3 * step.rounds), "for three steps of crowd")


class _TwoWorlds(games.Game):
    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self.pool = pool
        self.swarms = [Swarm(scenes.swarm(100_000)) for _ in range(2)]

    def prepare(self) -> None:
        for swarm in self.swarms:
            swarm.prepare()

    def run(self) -> int:
        return max(self.pool.map(Swarm.run, self.swarms))


def _threads(effort: Effort) -> Figure:
    with ThreadPoolExecutor(2) as two, ThreadPoolExecutor(1) as one:
        return _ratio(*_time(effort, _TwoWorlds(two), _TwoWorlds(one)), "on one thread")


def _slowest_steps(count: int, effort: Effort) -> Timing:
    """The slowest in each round of 18. Steady flight is planned at least every 16 steps."""
    swarm, seconds = Swarm(scenes.swarm(count)), []
    for _leg in range(3 * (effort.rounds + 1)):
        swarm.prepare()
        for _step in range(swarm.scene.leg):
            start = perf_counter()
            swarm.step()
            seconds.append(perf_counter() - start)
    return Timing(np.reshape(seconds, (effort.rounds + 1, -1))[1:].max(axis=1))


def _slowest_step(effort: Effort) -> Figure:
    slowest = _slowest_steps(100_000, effort)
    return Figure(slowest.median, "in each 18 steps", slowest.spread)


def _steered(effort: Effort) -> Figure:
    scene = scenes.swarm(10_000)
    return _ratio(*_time(effort, SteeredSwarm(scene), Swarm(scene)), "in steady flight")


def _largest_swarm(effort: Effort) -> Figure:
    """Aim by proportion, and then shrink the swarm until its slowest step fits in a frame."""

    def step_time(count: int, effort: Effort) -> float:
        return _slowest_steps(count, effort).median

    def two_digits(count: float) -> int:
        return int(float(f"{count:.2g}"))

    count = 300
    for _ in range(3):
        count = two_digits(count * scenes.DT / step_time(count, QUICK))
    while (seconds := step_time(count, effort)) > scenes.DT:
        count = two_digits(count * 0.95 * scenes.DT / seconds)
    return Figure(count, f"{duration(seconds)} for the slowest step")


@contextmanager
def _memory_in_use() -> Iterator[Callable[[], int]]:
    """abut keeps everything in Python's own arrays and objects, so tracemalloc sees it all."""

    def in_use() -> int:
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        yield in_use
    finally:
        tracemalloc.stop()


def _bytes_per_body(_: Effort) -> Figure:
    scene = scenes.swarm(1_000_000)
    with _memory_in_use() as in_use:
        swarm = Swarm(scene)
        for _step in range(scene.leg):
            swarm.step()
        held = in_use() - swarm.ids.nbytes
    return Figure(held / len(scene), f"{held / 1e6:.0f} MB held between steps")


def _memory_growth(_: Effort) -> Figure:
    """Each step, a thousand bodies replace the last thousand, and make new contacts."""
    boxes = [abut.Box(*rect) for rect in scenes.swarm(1000).rects.tolist()]
    with _memory_in_use() as in_use:
        world, held = abut.World(), []
        world.rules.detect("box", "box")
        for steps in (100, 900):
            for _step in range(steps):
                bodies = [world.add(box, "box") for box in boxes]
                world.step()
                for body in bodies:
                    body.remove()
            held.append(in_use())
    early, late = held
    return Figure(late / early, f"{late / 1e3:.0f} kB against {early / 1e3:.0f} kB after 100,000")


STUDIES = (
    Study("swarm 1,000,000", _million, 1_000_000, limit=20),
    Study("memory a body", _bytes_per_body, 1_000_000, limit=400, show="{:.0f} bytes".format),
    Study("100 movers among 100,000 still", _still, 100_000, limit=3),
    Study("100 movers among 100,000 still that touch", partial(_still, one_group=True), 100_000),
    Study("swarm 10,000 with outliers", _outliers, 10_000, limit=3),
    Study("swarm 10,000 in metres", _metres, 10_000, limit=1.5),
    Study("teleport and query among 10,000", _teleports, 10_000, limit=3),
    Study("memory after a million adds and removes", _memory_growth, 1_000_000, limit=1.1),
    Study("snapshot and restore", _rollback, 1000, limit=1),
    Study("two worlds on two threads", _threads, 100_000),
    Study("swarm 10,000 steered in every step", _steered, 10_000),
    Study("slowest step of swarm 100,000", _slowest_step, 100_000, limit=1 / 60, show=duration),
    Study("largest swarm at 60 steps a second", _largest_swarm, 300, show="{:,} boxes".format),
)
