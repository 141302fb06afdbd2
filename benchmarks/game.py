"""What can be timed.

Only `run` is. Arguments are put in the library's own form before it, and answers are translated
to the scene's rows after it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple


class WrongAnswer(Exception):
    """A contestant disagrees with brute force."""


class Gauge(NamedTuple):
    """A measure of how well a game was played, as a fraction."""

    name: str
    value: float
    limit: float | None = None

    @property
    def is_over(self) -> bool:
        return self.limit is not None and not self.value <= self.limit


class Game(ABC):
    slack = 0.0  # how many pixels the library's answers may be off by
    least_runs = 1  # in a round
    # Where the cost changes as the scene unfolds, all play just the least, and so the same steps.
    lockstep = False

    def prepare(self) -> None:  # noqa: B027
        """Do whatever the next `run` needs that should not be timed."""

    @abstractmethod
    def run(self) -> int:
        """Make some calls, and return how many."""

    def play(self, runs: int = 1) -> None:
        for _ in range(runs):
            self.prepare()
            self.run()

    def check(self, scene: Any) -> None:
        """Play a new game on the scene that it was built from. Raises `WrongAnswer`."""
        raise NotImplementedError(f"there is no check for {self!r}")

    def gauges(self) -> list[Gauge]:
        """How well the timed steps went, for a game that has no single right answer."""
        return []


class Stepped(Game):
    """Each run is one frame, so the slow ones can be told from the rest."""

    least_runs = 6

    def run(self) -> int:
        self.step()
        return 1

    @abstractmethod
    def step(self) -> Any: ...


class Call(Game):
    """Times a plain function."""

    def __init__(self, function: Callable[[], Any], times: int = 1) -> None:
        self.function, self.times = function, times

    def run(self) -> int:
        for _ in range(self.times):
            self.function()
        return self.times
