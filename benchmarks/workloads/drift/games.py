"""What a contestant has to do."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import numpy as np

from benchmarks.game import Stepped, WrongAnswer
from benchmarks.workloads.brute_force import expect
from benchmarks.workloads.common import DT
from benchmarks.workloads.drift.flight_plan import Leg, Spawn, legs
from benchmarks.workloads.drift.judges import Sampled, Swept
from benchmarks.workloads.drift.scenes import Drift


class Drifting(Stepped):
    # Where the library looks for contacts: all along a step, or only at one end of it.
    looks_at: Literal["path", "start", "end"] = "end"

    def __init__(self, scene: Drift) -> None:
        self.scene = scene
        self._legs = legs(scene)
        self.step_of_leg = -1

    def prepare(self) -> None:
        self.step_of_leg = (self.step_of_leg + 1) % self.scene.leg
        if self.step_of_leg == 0:
            self.leg: Leg = next(self._legs)
            self.turn(self.leg.turned, self.leg.velocities)

    def check(self, scene: Drift) -> None:
        _check_contacts(self, scene)

    @abstractmethod
    def turn(self, rows: np.ndarray, velocities: np.ndarray) -> None:
        """Give some boxes new velocities."""

    @abstractmethod
    def step(self) -> Any:
        """Move everything, and read the contacts."""

    def rows(self, pairs: Any) -> Iterable[tuple[int, int]]:
        """Translate pairs that the last step returned."""
        return pairs


class Swarm(Drifting):
    """`step` returns the ids of the pairs that began, and of those that ended."""


class Shooter(Drifting):
    """`step` calls a Python function per begin, which notes the ids, and returns the notes."""

    def prepare(self) -> None:
        super().prepare()
        if self.scene.churn:
            self.spawn = self.convert(self.leg.spawns[self.step_of_leg])

    def run(self) -> int:
        if self.scene.churn:
            self.replace(self.spawn)
        self.step()
        return 1

    def convert(self, spawn: Spawn) -> Any:
        return spawn

    @abstractmethod
    def replace(self, spawn: Any) -> None:
        """Remove the bullets in a converted spawn's rows, and add its new ones."""


def _check_contacts(game: Drifting, scene: Drift, steps: int = 24) -> None:
    meet = np.triu(np.ones((len(scene), len(scene)), bool), 1)
    if scene.targets:
        meet[:, : scene.first_target] = meet[scene.first_target :] = False
    judge = Swept(meet) if game.looks_at == "path" else Sampled(meet, game.looks_at, game.slack)
    begins = 0
    for start, end, replaced in _flights(game, scene, steps):
        judge.forget(replaced)
        begun, ended = judge.step(start, end)
        answer = game.step()
        if isinstance(game, Swarm):
            answer, ends = answer
            expect("ends", _ordered(game.rows(ends)), *ended)
        expect("begins", _ordered(game.rows(answer)), *begun)
        begins += len(answer)
    if not begins:
        raise WrongAnswer("nothing touched, so nothing was checked")


def _ordered(pairs: Iterable) -> list[tuple[int, ...]]:
    return [tuple(sorted(pair)) for pair in pairs]


def _flights(game: Drifting, scene: Drift, steps: int) -> Iterator[tuple]:
    """Ready the game for each step; yield the rects before and after, and the replaced rows."""
    rects, velocities = scene.rects.copy(), scene.velocities.copy()
    for step in range(steps):
        game.prepare()
        if step % scene.leg == 0:
            velocities[game.leg.turned] = game.leg.velocities
        replaced = slice(0)
        if scene.churn:
            game.replace(game.spawn)
            replaced, new_rects, new_velocities = game.leg.spawns[step % scene.leg]
            rects[replaced], velocities[replaced] = new_rects, new_velocities
        start = rects.copy()
        rects[:, :2] += velocities * DT
        yield start, rects, replaced
