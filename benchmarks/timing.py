"""Times games in interleaved rounds, so that a busy spell of the machine slows all alike."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from benchmarks.game import Game, Stepped
from benchmarks.units import duration


@dataclass(frozen=True)
class Effort:
    rounds: int
    seconds: float  # the least that each game is played for in each round
    warm_up: float  # the same, for one round beforehand that does not count
    take_turn: Callable[[], None] = lambda: None  # before each round, to let another process play


FULL = Effort(rounds=9, seconds=0.06, warm_up=0.2)
QUICK = Effort(rounds=2, seconds=0.01, warm_up=0.02)


@dataclass(frozen=True)
class Timing:
    samples: Sequence[Sequence[float]]  # by round: the seconds of each step, or per call of a batch
    stepped: bool = True

    @property
    def mean(self) -> float:
        return float(np.concatenate(self.samples).mean())

    @property
    def p95(self) -> float | None:
        """The 95th percentile of single steps. Calls are too short to time one by one."""
        return float(np.percentile(np.concatenate(self.samples), 95)) if self.stepped else None

    @property
    def rounds(self) -> np.ndarray:
        """The mean of each round."""
        return np.array([np.mean(samples) for samples in self.samples])

    def scaled(self, factor: float) -> "Timing":
        return Timing([[each * factor for each in part] for part in self.samples], self.stepped)

    def __str__(self) -> str:
        return " / ".join(duration(seconds) for seconds in (self.mean, self.p95) if seconds)


def spread(values: np.ndarray) -> float:
    """Half the distance between the quartiles, as a fraction of the median."""
    low, median, high = np.percentile(values, [25, 50, 75])
    return float((high - low) / 2 / abs(median))


def time_games(effort: Effort, *games: Game) -> list[Timing]:
    """The collector is off, as in `timeit`: it would bill one game for the others' objects."""
    gc.collect()
    gc.disable()
    rounds = []
    try:
        for seconds in [effort.warm_up] + [effort.seconds] * effort.rounds:
            effort.take_turn()
            rounds.append([_play(game, seconds) for game in games])
    finally:
        gc.enable()
    by_game = zip(games, zip(*rounds[1:], strict=True), strict=True)
    return [Timing(samples, isinstance(game, Stepped)) for game, samples in by_game]


def _play(game: Game, seconds: float) -> list[float]:
    samples, deadline = [], 0 if game.lockstep else perf_counter() + seconds
    while len(samples) < game.least_runs or perf_counter() < deadline:
        game.prepare()
        start = perf_counter()
        count = game.run()
        samples.append((perf_counter() - start) / count)
    return samples
