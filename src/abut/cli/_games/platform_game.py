"""A level, played from the side or from above."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from abut.check._fingerprint import fingerprint
from abut.check._hero import Buttons, Hero, Point
from abut.check._replay import PLAIN, VERSION, Replay
from abut.check._run import STEPS_PER_SECOND, Run
from abut.cli._games.actors import actor_objects, add_actors
from abut.cli._games.game import Game
from abut.cli._opening import files_of
from abut.levels import Level

BUNDLED_LEVEL = Path(__file__).parent.parent / "meadow.tmx"
BUNDLED_TOP_DOWN = BUNDLED_LEVEL.with_name("garden.tmx")
# The kinds of replay in which the level's actors take part.
WITH_ACTORS = "actors"
LIGHT_ACTORS = "light actors"  # all but chasers, whose map takes a minute to make when interpreted

_GROUPS = ("player", "enemy", "crate", "spring", "solid", "hazard", "pickup", "goal")


class PlatformGame(Game):
    """The rules that `abut check` plays by, and the actors of a level that has them.

    Args:
        options: What `level` was loaded with.
        kind: That of its replay, which says what actors take part. `abut check` has none.
        version: That of the replay whose rules to play by.
    """

    def __init__(
        self,
        level: Level,
        options: Mapping[str, Any],
        hero: Hero,
        *,
        kind: str = WITH_ACTORS,
        version: int = VERSION,
    ) -> None:
        self.level = level
        self.title = level.name
        self.keys = "Arrows or WASD: move" + "    Space: jump" * (level.view == "side")
        self.run = Run(level, hero, as_first_release=version == 1)
        self.taken: list[tuple[object, Point]] = []  # the owner and the place of each pickup
        self._kind, self._version = kind, version
        self.body = self.run.player.body
        items = actor_objects(level, version) if kind != PLAIN and level.view == "side" else []
        if kind == LIGHT_ACTORS:
            items = [item for item in items if item.type.lower() != "chaser"]
        self.actors = add_actors(self.run.world, level, items, version, self.burst) if items else []
        self._options = options
        self._coins = len(self.run.world.bodies("pickup"))
        self._finished_after: float | None = None
        super().__init__(self.run.world, _GROUPS)

    @cached_property
    def files(self) -> list[Path]:
        return files_of([room.level for room in self.run.rooms])

    def _play(self, buttons: Buttons) -> None:
        for actor in self.actors:
            if actor.body.alive:
                actor.update(self.world.dt)
        place, was_airborne = self.body.center, not self.body.on_floor
        outcome = self.run.step(buttons)
        for coin in outcome.collected:
            self.burst("coin", coin.center)
            self.taken.append((coin.owner, coin.center))
        if outcome.died:
            self.burst("hurt", place)
        elif self.level.view == "side" and was_airborne and self.body.on_floor:
            self.burst("dust", (self.body.center[0], self.body.bottom))
        if outcome.finished and self._finished_after is None:
            self._finished_after = (self.steps + 1) / STEPS_PER_SECOND  # this step counts too
            self.burst("goal", self.body.center)

    def take_place_of(self, other: PlatformGame) -> None:
        """Stand where the hero of another game does, if there is room."""
        box = self.run.hero.box_at((other.body.center[0], other.body.bottom))
        self.body.rect = box  # first, as one-way surfaces are judged by where its feet are
        if self.run.has_fallen() or self.world.query(box, solid_to=self.body):
            self.body.rect = self.run.hero.box_at(self.run.start)

    def restarted(self) -> PlatformGame:
        return PlatformGame(
            self.level, self._options, self.run.hero, kind=self._kind, version=self._version
        )

    def score(self) -> list[str]:
        coins = [f"Coins {self.run.collected}/{self._coins}"] if self._coins else []
        seconds = self.seconds if self._finished_after is None else self._finished_after
        return [*coins, f"Deaths {self.run.deaths}", f"Time {seconds:.1f}"]

    def ending(self) -> str | None:
        return "Level complete!" if self.run.finished else None

    def level_hash(self) -> str:
        """The level's fingerprint, mixed with the other rooms and the actors that take part."""
        others = "".join(f"{room.offset}{fingerprint(room.level)}" for room in self.run.rooms[1:])
        if self.actors:
            items = actor_objects(self.level, self._version)
            others += ascii([(o.type, o.shape, sorted(o.properties.items())) for o in items])
        own = fingerprint(self.level)
        return hashlib.sha256(f"{own}{others}".encode()).hexdigest() if others else own

    def replay(self) -> Replay:
        return Replay(
            level_file=self.level.path.name,
            level_hash=self.level_hash(),
            level_options=self._options,
            hero=self.run.hero,
            inputs=tuple(self.inputs),
            kind=self._kind if self.actors else PLAIN,
            view=self.level.view,
            rooms=len(self.level._rooms) > 1,
            version=self._version,
        )
