"""The shooter, fitted to the window."""

from __future__ import annotations

import math
import random

import pygame

from abut._body import Body
from abut.cli._games.shooter import HEIGHT, SHOTS, WIDTH, Shooter
from abut.cli._screen.pen import Pen, fitted_view
from abut.cli._screen.sparks import draw_sparks
from abut.draw._view import View

_SPACE, _STAR, _WHITE = "#14162b", "#4a5185", "#ffffff"
_FRIEND, _FOE = "#4be3ff", "#ff6b9d"


class ShooterArt:
    def __init__(self, game: Shooter) -> None:
        self._game = game
        chance = random.Random(1)
        self._stars = [(chance.random(), chance.random(), chance.uniform(1, 3)) for _ in range(70)]

    def draw(self, surface: pygame.Surface) -> View:
        game, pen = self._game, Pen(surface, fitted_view(surface, WIDTH, HEIGHT))
        surface.fill("#000000")
        pen.box(_SPACE, 0, 0, WIDTH, HEIGHT)
        for x, y, size in self._stars:
            pen.box(_STAR, x * WIDTH, (y + 0.04 * size * game.seconds) % 1 * HEIGHT, size, size)
        for group, color in zip(SHOTS, (_FRIEND, _FOE), strict=True):
            pen.dots(color, game.world.bulk.get(game.world.bulk.ids(group), "center"), 3)
        for enemy in game.world.bodies("enemy"):
            _draw_enemy(pen, enemy, is_hit=game.steps - enemy.owner.hit_at < 3)
        if game.ship.enabled:
            _draw_ship(pen, *game.ship.center, game.seconds)
        draw_sparks(pen, game, 32)
        return pen.view


def _draw_enemy(pen: Pen, enemy: Body, is_hit: bool) -> None:
    (x, y), radius = enemy.center, enemy.size[0] / 2
    pen.disc(_SPACE, x, y, 1.25 * radius)
    pen.disc("#ffe3b8" if is_hit else "#ff9f43", x, y, radius)
    pen.oval("#8e5bd9", x, y + 0.35 * radius, 1.35 * radius, 0.4 * radius)
    for side in (-1, 1):
        pen.oval(_SPACE, x + 0.35 * side * radius, y - 0.35 * radius, 0.14 * radius, 0.22 * radius)


def _draw_ship(pen: Pen, x: float, y: float, seconds: float) -> None:
    flame = 22 + 4 * math.sin(50 * seconds)
    pen.polygon("#ffdd47", [(x - 5, y + 8), (x + 5, y + 8), (x, y + flame)])
    pen.polygon(_WHITE, [(x, y - 18), (x + 16, y + 14), (x, y + 7), (x - 16, y + 14)])
    pen.oval("#2b8fd6", x, y - 1, 4, 6)
