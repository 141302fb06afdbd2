"""A row that sets abut against its peers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from benchmarks import workloads
from benchmarks.game import Game, Gauge, WrongAnswer
from benchmarks.timing import Effort, Timing, spread, time_games

NOT_INSTALLED = "not installed"
TOO_SLOW = "too slow"


@dataclass(frozen=True)
class Race:
    name: str
    game: type[Game]  # a base class in the `games` of a package in `workloads`
    make_scene: Callable[[int], Any]
    bodies: int
    target: float | None = None  # how many times faster than the fastest peer, by the mean
    target_p95: float | None = None
    too_slow: tuple[str, ...] = ()  # peers so far behind the others that they are left out
    bodies_to_check: int = 400

    def check(self, library: str) -> None:
        """Compare a contestant's answers with brute force, on a small scene of this kind."""
        scene = self.make_scene(min(self.bodies, self.bodies_to_check))
        try:
            workloads.entry(library, self.game)(scene).check(scene)
        except WrongAnswer as error:
            raise WrongAnswer(f"{library} in {self.name}: {error}") from error

    def line_up(self) -> tuple[list[str], dict[str, str]]:
        """The libraries that take part, and why others that could do not."""
        runners, excuses = [], {}
        for library in workloads.contestants(self.game):
            if not workloads.is_installed(library):
                excuses[library] = NOT_INSTALLED
            elif library in self.too_slow:
                excuses[library] = TOO_SLOW
            elif workloads.entry(library, self.game):
                runners.append(library)
        return runners, excuses

    def run(self, effort: Effort, only_abut: bool = False) -> "RaceResult":
        runners, excuses = (["abut"], {}) if only_abut else self.line_up()
        for library in runners:
            self.check(library)
        scene = self.make_scene(self.bodies)
        games = {library: workloads.entry(library, self.game)(scene) for library in runners}
        timings = dict(zip(games, time_games(effort, *games.values()), strict=True))
        gauges = {library: game.gauges() for library, game in games.items()}
        return RaceResult(self, timings, excuses, gauges)


@dataclass(frozen=True)
class RaceResult:
    race: Race
    timings: dict[str, Timing]
    excuses: dict[str, str]
    gauges: dict[str, list[Gauge]] = field(default_factory=dict)

    @property
    def cost(self) -> Timing:
        return self.timings["abut"]

    @property
    def peers(self) -> list[str]:
        """Fastest first."""
        peers = [library for library in self.timings if library != "abut"]
        return sorted(peers, key=lambda library: self.timings[library].mean)

    @property
    def speedup(self) -> float:
        return self.timings[self.peers[0]].mean / self.cost.mean

    @property
    def speedup_p95(self) -> float | None:
        """Over the peer with the best 95th percentile, which need not have the best mean."""
        return self.cost.p95 and min(self.timings[peer].p95 for peer in self.peers) / self.cost.p95

    @property
    def spread(self) -> float:
        return spread(self.timings[self.peers[0]].rounds / self.cost.rounds)

    @property
    def met(self) -> bool | None:
        """Speed does not count if abut is over a limit on quality. A peer's counts all the same."""
        race = self.race
        if race.target is None or not self.peers:
            return None
        return (
            self.speedup >= race.target
            and (race.target_p95 is None or self.speedup_p95 >= race.target_p95)
            and not any(gauge.is_over for gauge in self.gauges.get("abut", ()))
        )
