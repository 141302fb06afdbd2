"""The rules that a level is played by: what blocks, kills, is collected and finishes."""

from __future__ import annotations

from typing import NamedTuple

from abut._body import Body
from abut._world import World
from abut.check._hero import Buttons, Hero
from abut.check._start import starting_place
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
    """

    def __init__(self, level: Level, hero: Hero) -> None:
        self.level = level
        self.hero = hero
        self.world = make_world(level)
        self.start = starting_place(level, hero, self.world)
        self.player = hero.add_to(self.world, self.start)
        self.deaths = 0
        self.collected = 0
        self.finished = False

    def step(self, buttons: Buttons) -> Outcome:
        self.player.input(*buttons)
        self.world.step()
        body = self.player.body
        touched = [contact.other for contact in body.contacts]
        fell = body.bottom > deadly_depth(self.level, self.hero)
        if fell or body.crushed or any(other.group == "hazard" for other in touched):
            self._respawn()
            return Outcome(died=True)
        pickups = tuple(other for other in touched if other.group == "pickup")
        for pickup in pickups:
            pickup.remove()
        finished = any(other.group == "goal" for other in touched)
        self.collected += len(pickups)
        self.finished |= finished
        return Outcome(collected=pickups, finished=finished)

    def _respawn(self) -> None:
        self.deaths += 1
        body = self.player.body
        body.rect = self.hero.box_at(self.start)
        body.velocity = 0.0, 0.0
        self.player = self.hero.drive(body)
