"""What a contestant has to do in each game.

Only `run` is timed. Arguments are put in the library's own form before it, and answers are
translated to the scene's rows after it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import cycle
from typing import Any, Literal

import numpy as np

from benchmarks.flight_plan import Leg, Spawn, legs
from benchmarks.scenes import JUMP_SPEED, WALK_SPEED, Drift, Storeys


class Game(ABC):
    slack = 0.0  # how many pixels the library's answers may be off by

    def prepare(self) -> None:  # noqa: B027
        """Do whatever the next `run` needs that should not be timed."""

    @abstractmethod
    def run(self) -> int:
        """Do some steps or calls, and return how many."""


class Drifting(Game):
    # Where the library looks for contacts: all along a step, or only at one end of it.
    looks_at: Literal["path", "start", "end"] = "end"

    def __init__(self, scene: Drift) -> None:
        self.scene = scene
        self._legs = legs(scene)

    def prepare(self) -> None:
        self.leg: Leg = next(self._legs)
        self.turn(self.leg.turned, self.leg.velocities)

    def run(self) -> int:
        step = self.step
        for _ in range(self.scene.leg):
            step()
        return self.scene.leg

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
        self.spawns = [self.convert(spawn) for spawn in self.leg.spawns]

    def run(self) -> int:
        if not self.spawns:
            return super().run()
        for spawn in self.spawns:
            self.replace(spawn)
            self.step()
        return len(self.spawns)

    def convert(self, spawn: Spawn) -> Any:
        return spawn

    @abstractmethod
    def replace(self, spawn: Any) -> None:
        """Remove the bullets in a converted spawn's rows, and add its new ones."""


class Crowd(Game):
    """Characters walk, turn round at walls, and now and then jump."""

    def __init__(self, scene: Storeys) -> None:
        self.walk = scene.headings * WALK_SPEED
        self.jumps = cycle(scene.jumps)

    def run(self) -> int:
        for _ in range(10):
            self.step(next(self.jumps))
        return 10

    def steer(
        self, velocities: np.ndarray, at_wall: np.ndarray, jumping: np.ndarray, scale: float = 1
    ) -> None:
        """Update the velocities in place. `scale` is the library's length for one pixel."""
        np.negative(self.walk, out=self.walk, where=at_wall)
        np.multiply(self.walk, scale, out=velocities[:, 0])
        velocities[jumping, 1] = -JUMP_SPEED * scale

    @abstractmethod
    def step(self, wants_to_jump: Any) -> None:
        """Read the characters' state, steer them, and move them."""

    @abstractmethod
    def corners(self) -> np.ndarray:
        """Where the characters are."""


class Calls(Game):
    """The same call with each of many arguments."""

    def run(self) -> int:
        return len(self.call_all())

    @abstractmethod
    def call_all(self) -> list[Any]:
        """Return what each call returned."""


class BoxQuery(Calls):
    @abstractmethod
    def rows(self, found: Any) -> Iterable[int]:
        """Translate what one call returned."""


class Raycast(Calls):
    @abstractmethod
    def fraction(self, hit: Any) -> float | None:
        """How far along its ray one call's hit is, or None for a miss."""


class AddRemove(BoxQuery):
    """Adds a body in each area and removes it again. The query only shows that none is left."""

    @abstractmethod
    def run(self) -> int: ...
