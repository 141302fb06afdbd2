"""How the cost of a swarm grows, and what an unusual scene adds to it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

import abut
from benchmarks.game import Stepped
from benchmarks.studies import Figure, memory_in_use, ratio
from benchmarks.timing import QUICK, Effort, Timing, spread, time_games
from benchmarks.units import duration
from benchmarks.workloads.common import DT
from benchmarks.workloads.crowd.games import crowd
from benchmarks.workloads.crowd.with_abut import Crowd, Rollback
from benchmarks.workloads.drift import scenes
from benchmarks.workloads.drift.with_abut import SteeredSwarm, Swarm
from benchmarks.workloads.probes.games import probes
from benchmarks.workloads.probes.with_abut import TeleportAndQuery


def million(effort: Effort) -> Figure:
    """Rounds are long, so that each has its fair share of the steps that plan ahead."""
    swarms = Swarm(scenes.swarm(1_000_000)), Swarm(scenes.swarm(100_000))
    longer = replace(effort, seconds=20 * effort.seconds, warm_up=5 * effort.warm_up)
    return ratio(*time_games(longer, *swarms), "for 100,000")


def still(effort: Effort, one_group: bool = False) -> Figure:
    both = (scenes.movers_among_still(100, n, one_group=one_group) for n in (100_000, 1000))
    return ratio(*time_games(effort, *map(Swarm, both)), "among 1,000")


def among_still() -> Swarm:
    return Swarm(scenes.movers_among_still(100, 100_000))


def outliers(effort: Effort) -> Figure:
    """The giants' 100,000 contacts are allowed what as many cost among ordinary boxes."""
    odd, pile, plain = time_games(
        effort,
        Swarm(scenes.swarm_with_outliers(10_000)),
        Swarm(scenes.swarm_with_pile(10_000)),
        Swarm(replace(scenes.swarm(10_000), leg=1)),
    )
    contacts = pile.mean - plain.mean
    return Figure(
        (odd.mean - contacts) / plain.mean,
        f"{odd}, less {duration(contacts)} for the extra contacts, against {plain} without",
        spread((odd.rounds - pile.rounds + plain.rounds) / plain.rounds),
        odd,
    )


def metres(effort: Effort) -> Figure:
    swarms = Swarm(scenes.swarm_in_metres(10_000)), Swarm(scenes.swarm(10_000))
    figure = ratio(*time_games(effort, *swarms), "in pixels")
    return replace(figure, value=max(figure.value, 1 / figure.value))


def teleports(effort: Effort) -> Figure:
    """Rebuilding the index for each query would cost ten times more among ten times as many."""
    both = (TeleportAndQuery(probes(count)) for count in (10_000, 1000))
    return ratio(*time_games(effort, *both), "among 1,000")


def rollback(effort: Effort) -> Figure:
    rollback, step = time_games(effort, Rollback(crowd()), Crowd(crowd()))
    return ratio(rollback, step.scaled(3), "for three steps of crowd")


class _TwoWorlds(Stepped):
    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self.pool = pool
        self.swarms = [Swarm(scenes.swarm(100_000)) for _ in range(2)]

    def prepare(self) -> None:
        for swarm in self.swarms:
            swarm.prepare()

    def step(self) -> None:
        list(self.pool.map(Swarm.step, self.swarms))


def threads(effort: Effort) -> Figure:
    with ThreadPoolExecutor(2) as two, ThreadPoolExecutor(1) as one:
        return ratio(*time_games(effort, _TwoWorlds(two), _TwoWorlds(one)), "on one thread")


def _slowest_of(timing: Timing) -> float:
    """The slowest step of a usual round, so that one stall of the machine does not decide it."""
    return float(np.median([max(samples) for samples in timing.samples]))


def _time_swarm(count: int, effort: Effort) -> Timing:
    """Rounds of 18 steps, since steady flight is planned at least every 16."""
    swarm = Swarm(scenes.swarm(count))
    swarm.least_runs, swarm.lockstep = 18, True
    return time_games(effort, swarm)[0]


def slowest_step(effort: Effort) -> Figure:
    timing = _time_swarm(100_000, effort)
    slowest = np.array([max(samples) for samples in timing.samples])
    return Figure(_slowest_of(timing), f"in each 18 steps of {timing}", spread(slowest), timing)


def steered(effort: Effort) -> Figure:
    scene = scenes.swarm(10_000)
    return ratio(*time_games(effort, SteeredSwarm(scene), Swarm(scene)), "in steady flight")


def largest_swarm(effort: Effort) -> Figure:
    """Aim by proportion, and then shrink the swarm until its slowest step fits in a frame."""

    def two_digits(count: float) -> int:
        return int(float(f"{count:.2g}"))

    count = 300
    for _ in range(3):
        count = two_digits(count * DT / _slowest_of(_time_swarm(count, QUICK)))
    while (seconds := _slowest_of(timing := _time_swarm(count, effort))) > DT:
        count = two_digits(count * 0.95 * DT / seconds)
    basis = f"{timing}, and {duration(seconds)} for the slowest step"
    return Figure(count, basis, timing=timing.scaled(1 / count))


def bytes_per_body(_: Effort) -> Figure:
    scene = scenes.swarm(1_000_000)
    with memory_in_use() as in_use:
        swarm = Swarm(scene)
        for _step in range(scene.leg):
            swarm.step()
        held = in_use() - swarm.ids.nbytes
    return Figure(held / len(scene), f"{held / 1e6:.0f} MB held between steps")


def memory_growth(_: Effort) -> Figure:
    """Each step, a thousand bodies replace the last thousand, and make new contacts."""
    boxes = [abut.Box(*rect) for rect in scenes.swarm(1000).rects.tolist()]
    with memory_in_use() as in_use:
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
