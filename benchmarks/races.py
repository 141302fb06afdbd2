"""The first table: abut against its peers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from benchmarks import brute_force, contestants, scenes
from benchmarks.timing import Effort, Timing, time_games

NOT_INSTALLED = "not installed"
NO_SUCH_FEATURE = "n/a"
TOO_SLOW = "too slow"


@dataclass(frozen=True)
class Race:
    name: str
    game: str  # a class in `contestants.games`
    make_scene: Callable[[int], Any]
    bodies: int
    target: float | None = None  # how many times faster than the fastest peer abut should be
    too_slow: tuple[str, ...] = ()  # peers so far behind the others that they are left out
    bodies_to_check: int = 400

    def check(self, contestant: str) -> None:
        """Compare the contestant's answers with brute force, on a small scene of this kind."""
        scene = self.make_scene(min(self.bodies, self.bodies_to_check))
        try:
            brute_force.check(contestants.entry(contestant, self.game)(scene), scene)
        except brute_force.WrongAnswer as error:
            raise brute_force.WrongAnswer(f"{contestant} in {self.name}: {error}") from error

    def excuse(self, contestant: str) -> str | None:
        """Why the contestant does not take part, if it does not."""
        if not contestants.is_installed(contestant):
            return NOT_INSTALLED
        if contestants.entry(contestant, self.game) is None:
            return NO_SUCH_FEATURE
        return TOO_SLOW if contestant in self.too_slow else None

    def run(self, names: Iterable[str], effort: Effort) -> "RaceResult":
        excuses = {name: excuse for name in names if (excuse := self.excuse(name))}
        runners = [name for name in names if name not in excuses]
        for name in runners:
            self.check(name)
        scene = self.make_scene(self.bodies)
        games = {name: contestants.entry(name, self.game)(scene) for name in runners}
        return RaceResult(self, time_games(games, effort), excuses)


@dataclass(frozen=True)
class RaceResult:
    race: Race
    timings: dict[str, Timing]
    excuses: dict[str, str]

    @property
    def fastest_peer(self) -> str | None:
        peers = [name for name in self.timings if name != "abut"]
        return min(peers, key=lambda name: self.timings[name].median, default=None)

    @property
    def speedup(self) -> float:
        return self.timings[self.fastest_peer].median / self.timings["abut"].median

    @property
    def speedup_by_round(self) -> np.ndarray:
        return self.timings[self.fastest_peer].rounds / self.timings["abut"].rounds

    @property
    def met(self) -> bool | None:
        if self.race.target is None or self.fastest_peer is None:
            return None
        return self.speedup >= self.race.target


RACES = (
    Race("swarm 100", "Swarm", scenes.swarm, 100, target=5),
    Race("swarm 1,000", "Swarm", scenes.swarm, 1000, target=10),
    Race("swarm 10,000", "Swarm", scenes.swarm, 10_000, target=10),
    Race("swarm 100,000", "Swarm", scenes.swarm, 100_000, target=8, too_slow=("pygame",)),
    Race("shooter", "Shooter", scenes.shooter, 20_000, target=8),
    Race("churn", "Shooter", partial(scenes.shooter, churn=True), 20_000, target=8),
    Race("crowd", "Crowd", scenes.crowd, 1000, target=6, bodies_to_check=20),
    Race("box query", "BoxQuery", scenes.probes, 10_000, target=4),
    Race("raycast", "Raycast", scenes.probes, 10_000, target=2),
    Race("add and remove", "AddRemove", scenes.probes, 10_000, target=4),
    Race("clustered 10,000", "Swarm", scenes.clustered, 10_000),
    Race("long and thin 10,000", "Swarm", scenes.long_and_thin, 10_000),
    # A k-d tree holds points, so SciPy has to search as far as the largest box reaches.
    Race("mixed sizes 10,000", "Swarm", scenes.mixed_sizes, 10_000, too_slow=("SciPy",)),
)
