"""What the window, the scripted run and the recorders need of a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from typing import Literal, NamedTuple

from abut._world import World
from abut.check._hero import Buttons, Point
from abut.check._replay import Replay
from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.contact_log import ContactLog

BurstKind = Literal["coin", "dust", "hurt", "defeat", "goal"]


class Burst(NamedTuple):
    """A moment that deserves some sparks."""

    kind: BurstKind
    point: Point
    step: int


class Game(ABC):
    """The same buttons always give the same game."""

    title: str
    keys: str

    def __init__(self, world: World, groups: tuple[str, ...]) -> None:
        """Call it once the rules are set: the contacts between `groups` are logged."""
        self.world = world
        self.log = ContactLog(world, groups)
        self.inputs: list[Buttons] = []
        self.bursts: deque[Burst] = deque(maxlen=40)

    @property
    def steps(self) -> int:
        return len(self.inputs)

    @property
    def seconds(self) -> float:
        return self.steps / STEPS_PER_SECOND

    def step(self, buttons: Buttons) -> None:
        self._play(buttons)
        self.inputs.append(buttons)

    def burst(self, kind: BurstKind, point: Point) -> None:
        self.bursts.append(Burst(kind, point, self.steps))

    @abstractmethod
    def _play(self, buttons: Buttons) -> None:
        """Run one step of the world."""

    @abstractmethod
    def restarted(self) -> Game:
        """The same game, at its start."""

    @abstractmethod
    def score(self) -> list[str]:
        """A few short phrases that say how it is going."""

    @abstractmethod
    def ending(self) -> str | None:
        """How it ended, once it has."""

    @abstractmethod
    def replay(self) -> Replay:
        """The game so far."""
