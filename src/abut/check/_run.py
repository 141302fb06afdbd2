"""The rules that a level is played by: what blocks, kills, is collected and finishes."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from abut._body import Body
from abut._platformer import Platformer
from abut._world import World
from abut.check._hero import Buttons, Hero, Point
from abut.check._rooms import Room, rooms_around
from abut.check._start import starting_place
from abut.check._walker import Walker
from abut.levels import Level

STEPS_PER_SECOND = 60


def make_world(level: Level) -> World:
    """A level's bodies, and the rules for the group `"player"`."""
    world = World(1 / STEPS_PER_SECOND)
    world.rules.block("player", by="solid")
    for group in ("hazard", "pickup", "goal"):
        world.rules.detect("player", group)
    level.add_to(world)
    return world


def deadly_depth(level: Level, hero: Hero) -> float:
    """Feet below this have fallen out of the level."""
    return level.bounds[3] + hero.size[1]


class Outcome(NamedTuple):
    """What happened in a step. A step that kills neither collects nor finishes."""

    died: bool = False
    collected: tuple[Body, ...] = ()
    finished: bool = False


class Run:
    """One hero playing one level. The same buttons always give the same run.

    The hero dies on touching a hazard, falling out of the level or being crushed, and is back at
    the start at once. A pickup that it touches is removed for good. Touching a goal finishes.

    Args:
        level: Where it starts. The rooms that its `neighbours` lead to take part too.
        as_first_release: Play as replays of version 1 were recorded: with holes where ladders
            pass through floors, and starting on the leftmost floor even outside a closed room.
    """

    def __init__(self, level: Level, hero: Hero, *, as_first_release: bool = False) -> None:
        if as_first_release:
            level = replace(level, colliders=[c for c in level.colliders if not c._is_hatch])
        self.level = level
        self.hero = hero
        self.world = make_world(level)
        self.start = starting_place(level, hero, self.world, in_any_region=as_first_release)
        self.rooms = [Room(level, (0, 0))] if as_first_release else rooms_around(level)
        for room in self.rooms[1:]:
            room.level.add_to(self.world, offset=room.offset)
        self.room = self.rooms[0]  # the last that the hero was in
        self.player = self._drive(self.world.add(hero.box_at(self.start), "player"))
        self.deaths = 0
        self.collected = 0
        self.finished = False

    def step(self, buttons: Buttons) -> Outcome:
        self.player.input(*buttons)
        self.world.step()
        body = self.player.body
        touched = [contact.other for contact in body.contacts]
        self.room = self._room_at(body.center) or self.room
        if self.has_fallen() or body.crushed or any(other.group == "hazard" for other in touched):
            self._respawn()
            return Outcome(died=True)
        pickups = tuple(other for other in touched if other.group == "pickup")
        for pickup in pickups:
            pickup.remove()
        finished = any(other.group == "goal" for other in touched)
        self.collected += len(pickups)
        self.finished |= finished
        return Outcome(collected=pickups, finished=finished)

    def has_fallen(self) -> bool:
        """Whether the hero is below its room, and in no other."""
        body, (level, (_, y)) = self.player.body, self.room
        is_below = level.view == "side" and body.bottom > y + deadly_depth(level, self.hero)
        return is_below and self._room_at(body.center) is None

    def _room_at(self, point: Point) -> Room | None:
        return next((room for room in (self.room, *self.rooms) if room.holds(point)), None)

    def _drive(self, body: Body) -> Platformer | Walker:
        if self.level.view == "side":
            return self.hero.drive(body)
        return Walker(body, self.hero.run_speed, lambda point: self._room_at(point) is not None)

    def _respawn(self) -> None:
        self.deaths += 1
        body = self.player.body
        body.rect = self.hero.box_at(self.start)
        body.velocity = 0.0, 0.0
        self.player, self.room = self._drive(body), self.rooms[0]
