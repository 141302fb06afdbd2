"""What each fast path earns: a workload without it, over the same with it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks import workloads
from benchmarks.races import Race
from benchmarks.studies import Figure, Study
from benchmarks.timing import Effort, Timing, spread, time_games

LEAST = 1.3


def earnings(name: str, workload: str, make: Callable[[], Any], bodies: int) -> Study:
    def measure(effort: Effort) -> Figure:
        from abut._core import consts  # only now, as another build may lack the name

        slow, fast = make(), make()
        slow.world._disable_fast_paths(getattr(consts, name.upper().replace(" ", "_")))
        without, usual = time_games(effort, slow, fast)
        ratios = np.divide(_by_round(without), _by_round(usual))
        basis = f"{workload}: {without} without, and {usual} with"
        return Figure(float(np.median(ratios)), basis, spread(ratios), usual)

    return Study(f"without {name}", measure, bodies, LEAST, at_least=True)


def in_race(name: str, race: Race) -> Study:
    def make() -> Any:
        return workloads.entry("abut", race.game)(race.make_scene(race.bodies))

    return earnings(name, race.name, make, race.bodies)


def _by_round(timing: Timing) -> list[float]:
    """The 95th percentile of steps, or the mean of calls."""
    return [np.percentile(each, 95) if timing.stepped else np.mean(each) for each in timing.samples]
