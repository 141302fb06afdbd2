"""A level, played with the platformer controller."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from abut.check._fingerprint import fingerprint
from abut.check._hero import Buttons, Hero
from abut.check._replay import PLAIN, Replay
from abut.check._run import STEPS_PER_SECOND, Run, deadly_depth
from abut.cli._games.actors import actor_objects, add_actors
from abut.cli._games.game import Game
from abut.levels import Level

BUNDLED_LEVEL = Path(__file__).parent.parent / "meadow.tmx"
WITH_ACTORS = "actors"  # the kind of replay in which the level's actors take part

_GROUPS = ("player", "enemy", "crate", "spring", "solid", "hazard", "pickup", "goal")


class PlatformGame(Game):
    """The rules that `abut check` plays by, and the actors of a level that has them.

    Args:
        options: What `level` was loaded with.
        bare: Leave the actors out, as `abut check` does.
    """

    keys = "Arrows or WASD: move    Space: jump"

    def __init__(
        self, level: Level, options: Mapping[str, Any], hero: Hero, *, bare: bool = False
    ) -> None:
        self.level = level
        self.title = level.name
        self.run = Run(level, hero)
        self.body = self.run.player.body
        has_actors = not bare and actor_objects(level)
        self.actors = add_actors(self.run.world, level, self.burst) if has_actors else []
        self._options = options
        self._coins = len(self.run.world.bodies("pickup"))
        self._finished_after: float | None = None
        super().__init__(self.run.world, _GROUPS)

    def _play(self, buttons: Buttons) -> None:
        for actor in self.actors:
            if actor.body.alive:
                actor.update(self.world.dt)
        place, was_airborne = self.body.center, not self.body.on_floor
        outcome = self.run.step(buttons)
        for coin in outcome.collected:
            self.burst("coin", coin.center)
        if outcome.died:
            self.burst("hurt", place)
        elif was_airborne and self.body.on_floor:
            self.burst("dust", (self.body.center[0], self.body.bottom))
        if outcome.finished and self._finished_after is None:
            self._finished_after = (self.steps + 1) / STEPS_PER_SECOND  # this step counts too
            self.burst("goal", self.body.center)

    def take_place_of(self, other: PlatformGame) -> None:
        """Stand where the hero of another game does, if there is room."""
        box = self.run.hero.box_at((other.body.center[0], other.body.bottom))
        self.body.rect = box  # first, as one-way surfaces are judged by where its feet are
        has_fallen = self.body.bottom > deadly_depth(self.level, self.run.hero)
        if has_fallen or self.world.query(box, solid_to=self.body):
            self.body.rect = self.run.hero.box_at(self.run.start)

    def restarted(self) -> PlatformGame:
        return PlatformGame(self.level, self._options, self.run.hero, bare=not self.actors)

    def score(self) -> list[str]:
        coins = [f"Coins {self.run.collected}/{self._coins}"] if self._coins else []
        seconds = self.seconds if self._finished_after is None else self._finished_after
        return [*coins, f"Deaths {self.run.deaths}", f"Time {seconds:.1f}"]

    def ending(self) -> str | None:
        return "Level complete!" if self.run.finished else None

    def level_hash(self) -> str:
        """The level's fingerprint, mixed with the actors if they take part."""
        if not self.actors:
            return fingerprint(self.level)
        cast = [(o.type, o.shape, sorted(o.properties.items())) for o in actor_objects(self.level)]
        return hashlib.sha256(f"{fingerprint(self.level)}{cast!a}".encode()).hexdigest()

    def replay(self) -> Replay:
        return Replay(
            level_file=self.level.path.name,
            level_hash=self.level_hash(),
            level_options=self._options,
            hero=self.run.hero,
            inputs=tuple(self.inputs),
            kind=WITH_ACTORS if self.actors else PLAIN,
        )
