"""The things that move in the bundled level. Each is made from an object of its class."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise

from abut._contact import Contact
from abut._platformer import Platformer
from abut._shapes import Box
from abut._world import World
from abut.check._hero import Point
from abut.cli._games.game import BurstKind
from abut.levels import Level, LevelError
from abut.levels._level import LevelObject
from abut.navigation import Navigator

OnBurst = Callable[[BurstKind, Point], None]

_GRAVITY = 800.0
_LARGEST_SETTING = 10_000


class Actor:
    """It owns its body, so the world calls its `on_collision_*` methods."""

    group = "solid"

    def __init__(self, world: World, item: LevelObject, on_burst: OnBurst) -> None:
        if not isinstance(item.shape, Box):
            raise LevelError("it must be an upright rectangle")
        self.home = item.shape
        self.body = world.add(item.shape, self.group, owner=self)
        self.age = 0.0
        self._item = item
        self._burst = on_burst
        self._set_up(world)

    def _set_up(self, world: World) -> None:
        """Read the settings, and finish the body."""

    def update(self, dt: float) -> None:
        """Decide how to move in the coming step."""
        self.age += dt

    def _setting(self, name: str, default: float, least: float = -_LARGEST_SETTING) -> float:
        value = self._item.properties.get(name, default)
        if not isinstance(value, int | float) or not least <= value <= _LARGEST_SETTING:
            raise LevelError(
                f"{name!r} must be a number from {least:g} to {_LARGEST_SETTING}, not {value!r}"
            )
        return value


class _Shuttle(Actor):
    """Goes `dx, dy` from home and back, every `period` seconds."""

    # How far out it is, at each share of the period.
    timetable: tuple[tuple[float, float], ...]

    def _set_up(self, world: World) -> None:
        self._reach = self._setting("dx", 0), self._setting("dy", 0)
        self._period = self._setting("period", 3, least=0.1)

    def update(self, dt: float) -> None:
        super().update(dt)
        out = self._how_far_out(self.age / self._period % 1)
        x, y = self.home.x + out * self._reach[0], self.home.y + out * self._reach[1]
        # A velocity, since only a swept move carries riders and pushes.
        self.body.velocity = (x - self.body.x) / dt, (y - self.body.y) / dt

    def _how_far_out(self, now: float) -> float:
        (start, low), (end, high) = next(leg for leg in pairwise(self.timetable) if now < leg[1][0])
        share = (now - start) / (end - start)
        return low + (high - low) * share * share * (3 - 2 * share)


class Lift(_Shuttle):
    timetable = (0, 0), (0.1, 0), (0.5, 1), (0.6, 1), (1, 0)

    def _set_up(self, world: World) -> None:
        super()._set_up(world)
        self.body.one_way = True


class Press(_Shuttle):
    timetable = (0, 0), (0.35, 0), (0.45, 1), (0.6, 1), (1, 0)


class Plank(Actor):
    """Turns about its centre, at `spin` degrees a second."""

    def _set_up(self, world: World) -> None:
        self.body.spin = self._setting("spin", 45)


class Conveyor(Actor):
    def _set_up(self, world: World) -> None:
        self.body.surface_speed = self._setting("speed", 40)


class Spring(Actor):
    """Throws whoever lands on it `height` up."""

    group = "spring"

    def _set_up(self, world: World) -> None:
        self._height = self._setting("height", 128, least=0)
        self.sprung_at = -1.0

    def on_collision_begin(self, contact: Contact) -> None:
        if contact.normal[1] > 0:
            contact.other.vy = _take_off_speed(self._height, contact.other.gravity)
            self.sprung_at = self.age


class Enemy(Actor):
    """Walks up to `reach` each way. It is a hazard, unless it is stomped on."""

    group = "enemy"

    def _set_up(self, world: World) -> None:
        self.speed = self._setting("speed", 24)
        self._reach = self._setting("reach", 48, least=0)
        self.body.gravity = _GRAVITY
        world.add(self.home, "hazard", parent=self.body)

    def update(self, dt: float) -> None:
        super().update(dt)
        has_strayed = (self.body.x - self.home.x) * self.speed > self._reach * abs(self.speed)
        if has_strayed or self.body.on_wall * self.speed > 0:
            self.speed = -self.speed
        self.body.vx = self.speed

    def on_collision_begin(self, contact: Contact) -> None:
        player = contact.other
        if player.group == "player" and contact.normal[1] > 0:
            player.vy = _take_off_speed(2 * self.home.h, player.gravity)
            self._burst("defeat", self.body.center)
            self.body.remove()


class Chaser(Enemy):
    """Runs, jumps and climbs after a hero who is within `reach` of its home, or else goes home."""

    def _set_up(self, world: World) -> None:
        super()._set_up(world)
        jump_height = self._setting("height", 52, least=1)
        self._legs = Platformer(self.body, abs(self.speed), jump_height, ladders="ladder")
        self._navigator: Navigator | None = None
        self._world = world

    def update(self, dt: float) -> None:
        self.age += dt
        home = self.home.x + self.home.w / 2, self.home.y + self.home.h / 2
        near = self._world.nearest(home, within=self._reach, groups="player")
        if near or self.body.center != home:
            self._navigator = self._navigator or Navigator(self.body, avoid="hazard")
            self._navigator.steer(self.body, near[0].center if near else home)
        self.speed = self._legs.facing * abs(self.speed)


class Crate(Actor):
    group = "crate"

    def _set_up(self, world: World) -> None:
        self.body.gravity = _GRAVITY
        world.rules.push("player", "crate")


class _FirstCrate(Crate):
    """The crate of version 1 replays, whose buttons fit only its own way of moving."""

    push_speed = 56.0

    def _set_up(self, world: World) -> None:
        self.body.gravity = _GRAVITY
        world.rules.block("crate", by="player")
        world.rules.block("player", by="crate")
        self._world = world

    def update(self, dt: float) -> None:
        """Give way to a player who walked into it in the last step."""
        super().update(dt)
        self.body.vx = 0
        for player in self._world.bodies("player"):
            for hit in player.hits:
                if hit.body is self.body and hit.normal[0] and player.on_floor:
                    player.vx = max(-self.push_speed, min(hit.velocity[0], self.push_speed))
                    self.body.vx = player.vx


_CLASSES = {
    kind.__name__.lower(): kind
    for kind in (Lift, Press, Plank, Conveyor, Spring, Enemy, Chaser, Crate)
}


def actor_objects(level: Level, version: int) -> list[LevelObject]:
    """Other people's crates and enemies are their own business, so a level has to ask."""
    if level.properties.get("abut_actors") is not True:
        return []
    later = {"chaser", "plank"} if version == 1 else set()  # than that version of replays
    known = _CLASSES.keys() - later
    return [item for item in level.objects if item.type.lower() in known and not item.role]


def add_actors(
    world: World, level: Level, items: list[LevelObject], version: int, on_burst: OnBurst
) -> list[Actor]:
    world.rules.detect("player", "spring")
    world.rules.detect("player", "enemy")
    for mover, solid in [
        ("enemy", "solid"),
        ("enemy", "crate"),
        ("crate", "solid"),
        ("crate", "crate"),
    ]:
        world.rules.block(mover, by=solid)
    classes = _CLASSES | ({"crate": _FirstCrate} if version == 1 else {})
    actors: list[Actor] = []
    for item in items:
        try:
            actors.append(classes[item.type.lower()](world, item, on_burst))
        except LevelError as error:
            raise LevelError(f"{level.path}: {item.type} {item.name!r}: {error}") from None
    return actors


def _take_off_speed(height: float, gravity: float) -> float:
    return -math.sqrt(2 * gravity * height)
