"""Times games in interleaved rounds, so that a busy spell of the machine slows all alike."""

import gc
from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from benchmarks.contestants.games import Game


@dataclass(frozen=True)
class Effort:
    rounds: int
    seconds: float  # the least that each game is played for in each round
    warm_up: float  # the same, for one round beforehand that does not count


FULL = Effort(rounds=9, seconds=0.06, warm_up=0.3)
QUICK = Effort(rounds=2, seconds=0.01, warm_up=0.02)


@dataclass(frozen=True)
class Timing:
    """The seconds per step or call, in each round."""

    rounds: np.ndarray

    @property
    def median(self) -> float:
        return float(np.median(self.rounds))

    @property
    def spread(self) -> float:
        return spread(self.rounds)


def spread(values: np.ndarray) -> float:
    """Half the distance between the quartiles, as a fraction of the median."""
    low, median, high = np.percentile(values, [25, 50, 75])
    return float((high - low) / 2 / abs(median))


def time_games(games: Mapping[str, Game], effort: Effort) -> dict[str, Timing]:
    """The collector is off, as in `timeit`: it would bill one game for the others' objects."""
    gc.collect()
    gc.disable()
    try:
        for game in games.values():
            _play(game, effort.warm_up)
        rounds = [
            [_play(game, effort.seconds) for game in games.values()] for _ in range(effort.rounds)
        ]
    finally:
        gc.enable()
    return dict(zip(games, map(Timing, np.transpose(rounds)), strict=True))


def _play(game: Game, seconds: float) -> float:
    timed, count, deadline = 0.0, 0, perf_counter() + seconds
    while not count or perf_counter() < deadline:
        game.prepare()
        start = perf_counter()
        count += game.run()
        timed += perf_counter() - start
    return timed / count
