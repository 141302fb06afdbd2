"""A shooter in which groups decide who can hit whom."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from abut._body import Body
from abut._contact import Contact
from abut._shapes import Box, Circle
from abut._world import World
from abut.check._hero import Buttons, Point
from abut.check._replay import Replay
from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.game import Game

WIDTH, HEIGHT = 960, 540
SHOTS = ("player shot", "enemy shot")


class Barrage(NamedTuple):
    ring: int  # how many shots an enemy fires at once
    fan: int  # and the player


# By the kind of replay. The interpreted core cannot keep up with thousands of shots.
FULL, LIGHT = "shooter", "light-shooter"
_BARRAGES = {FULL: Barrage(ring=30, fan=11), LIGHT: Barrage(ring=4, fan=3)}

_SHIP_SIZE, _SHIP_SPEED = 16, 300
_SHIELD = 100
_ENEMIES_AT_ONCE, _ENEMIES_IN_ALL = 12, 24
_ENEMY_RADIUS, _ENEMY_HEALTH = 17, 5
_SHOT_SIZE = 5
_PLAYER_SHOT_SPEED, _ENEMY_SHOT_SPEED = 620, 95
_PLAYER_RELOAD, _ENEMY_RELOAD = 3, 24  # in steps


@dataclass
class Raider:
    """The owner of an enemy's body."""

    post: int
    health: int = _ENEMY_HEALTH
    hit_at: int = -100


class Shooter(Game):
    title = "shooter"
    keys = "Arrows or WASD: move    Space: fire"

    def __init__(self, kind: str) -> None:
        world = World(1 / STEPS_PER_SECOND)
        # Every other pair is ignored, so nobody is hit by their own side.
        world.rules.block("player", by="edge")
        world.on_begin("player", "enemy shot")(self._player_is_hit)
        world.on_begin("enemy", "player shot")(self._enemy_is_hit)
        world.on_begin("player shot", "enemy shot")(self._shots_meet)
        super().__init__(world, ("player", "enemy", *SHOTS))
        for x, y in (-WIDTH, 0), (WIDTH, 0), (0, -HEIGHT), (0, HEIGHT):
            world.add((x, y, WIDTH, HEIGHT), "edge")
        self.ship = world.add(
            Box.centered(WIDTH / 2, HEIGHT - 70, _SHIP_SIZE, _SHIP_SIZE), "player"
        )
        self.shield = _SHIELD
        self.defeated = 0
        self.step_seconds = 0.0  # measured, and only shown
        self._kind = kind
        self._barrage = _BARRAGES[kind]
        for post in range(_ENEMIES_AT_ONCE):
            self._send_enemy(post)

    def _play(self, buttons: Buttons) -> None:
        if self.ship.enabled:
            self._steer_ship(buttons)
        for enemy in self.world.bodies("enemy"):
            self._steer_enemy(enemy)
        self._remove_lost_shots()
        started = time.perf_counter()
        self.world.step()
        self.step_seconds += 0.1 * (time.perf_counter() - started - self.step_seconds)

    def _steer_ship(self, buttons: Buttons) -> None:
        self.ship.vx = buttons.move * _SHIP_SPEED
        self.ship.vy = (buttons.down - buttons.up) * _SHIP_SPEED
        if buttons.jump and self.steps % _PLAYER_RELOAD == 0:
            fan, sway = self._barrage.fan, self.steps // _PLAYER_RELOAD % 3 - 1
            turns = [-0.25 + (i - (fan - 1) / 2 + sway / 3) / 150 for i in range(fan)]
            self._fire("player shot", self.ship.center, turns, _PLAYER_SHOT_SPEED)

    def _steer_enemy(self, enemy: Body) -> None:
        post = enemy.owner.post
        x, y = _post_place(post)
        sway_x, sway_y = _direction(self.steps / 400 + post % 2 / 2)
        now_x, now_y = enemy.center
        enemy.velocity = 3 * (x + 50 * sway_x - now_x), 3 * (y + 18 * sway_y - now_y)
        if now_y > 0 and (self.steps + 2 * post) % _ENEMY_RELOAD == 0:
            ring, spin = self._barrage.ring, self.steps / (130 if post % 2 else -130)
            turns = [(i + spin) / ring for i in range(ring)]
            self._fire("enemy shot", enemy.center, turns, _ENEMY_SHOT_SPEED)

    def _fire(self, group: str, start: Point, turns: list[float], speed: float) -> None:
        shot = tuple(Box.centered(*start, _SHOT_SIZE, _SHOT_SIZE))
        velocities = [(speed * x, speed * y) for x, y in map(_direction, turns)]
        self.world.bulk.add([shot] * len(turns), group, velocities)

    def _remove_lost_shots(self) -> None:
        for group in SHOTS:
            ids = self.world.bulk.ids(group)
            x, y = self.world.bulk.get(ids, "center").T
            self.world.bulk.remove(ids[(x < 0) | (x > WIDTH) | (y < 0) | (y > HEIGHT)])

    def _send_enemy(self, post: int) -> None:
        start = Circle(_post_place(post)[0], -3 * _ENEMY_RADIUS, _ENEMY_RADIUS)
        self.world.add(start, "enemy", owner=Raider(post))

    def _player_is_hit(self, contact: Contact) -> None:
        contact.other.remove()
        if self.ending():
            return
        self.shield -= 1
        self.burst("hurt" if self.shield else "defeat", contact.point)
        self.ship.enabled = self.shield > 0

    def _enemy_is_hit(self, contact: Contact) -> None:
        contact.other.remove()
        raider: Raider = contact.body.owner
        raider.health -= 1
        raider.hit_at = self.steps
        if raider.health == 0:
            self.burst("defeat", contact.body.center)
            contact.body.remove()
            self.defeated += 1
            if self.defeated + _ENEMIES_AT_ONCE <= _ENEMIES_IN_ALL:
                self._send_enemy(raider.post)

    def _shots_meet(self, contact: Contact) -> None:
        contact.body.remove()
        contact.other.remove()

    def restarted(self) -> Shooter:
        return Shooter(self._kind)

    def score(self) -> list[str]:
        shots = sum(len(self.world.bulk.ids(group)) for group in SHOTS)
        return [
            f"Shield {self.shield}",
            f"Enemies {self.defeated}/{_ENEMIES_IN_ALL}",
            f"Shots {shots:,}",
            f"Step {1000 * self.step_seconds:.2f} ms",
        ]

    def ending(self) -> str | None:
        if self.shield == 0:
            return "Shot down"
        return "All clear!" if self.defeated == _ENEMIES_IN_ALL else None

    def replay(self) -> Replay:
        return Replay("", "", {}, None, tuple(self.inputs), self._kind)


def _post_place(post: int) -> Point:
    return (post + 1.5) * WIDTH / (_ENEMIES_AT_ONCE + 2), 110 + 80 * (post % 2)


def _direction(turns: float) -> Point:
    """Rounded, since the last bits of sin and cos differ between platforms."""
    return round(math.cos(math.tau * turns), 6), round(math.sin(math.tau * turns), 6)
