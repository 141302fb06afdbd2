"""A row that sets abut against itself, or against a fixed limit."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.timing import Effort, Timing, spread
from benchmarks.units import times


@dataclass(frozen=True)
class Figure:
    value: float | None  # None if it could not be worked out
    basis: str  # what the value was worked out from
    spread: float | None = None
    timing: Timing | None = None  # of the scene that the row is named for


@dataclass(frozen=True)
class Study:
    name: str
    measure: Callable[[Effort], Figure]
    bodies: int  # or pairs, in its largest scene: too many are left out when interpreted
    limit: float | None = None
    show: Callable[[float], str] = times
    at_least: bool = False  # whether the limit is from below

    def run(self, effort: Effort, only_abut: bool = False) -> "StudyResult":
        return StudyResult(self, self.measure(effort))


@dataclass(frozen=True)
class StudyResult:
    study: Study
    figure: Figure

    @property
    def cost(self) -> Timing | float:
        """What is compared with another build."""
        return self.figure.timing or self.figure.value

    @property
    def met(self) -> bool | None:
        value, limit = self.figure.value, self.study.limit
        if value is None or limit is None:
            return None
        return value >= limit if self.study.at_least else value <= limit


def ratio(timing: Timing, base: Timing, base_name: str) -> Figure:
    basis = f"{timing} against {base} {base_name}"
    return Figure(timing.mean / base.mean, basis, spread(timing.rounds / base.rounds), timing)


def mean_time(timing: Timing, basis: str) -> Figure:
    return Figure(timing.mean, basis, spread(timing.rounds), timing)


@contextmanager
def memory_in_use() -> Iterator[Callable[[], int]]:
    """abut keeps everything in Python's own arrays and objects, so tracemalloc sees it all."""

    def in_use() -> int:
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        yield in_use
    finally:
        tracemalloc.stop()
