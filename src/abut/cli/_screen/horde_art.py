"""The horde, fitted to the window."""

from __future__ import annotations

import pygame

from abut.cli._games.horde import BLAST_RADIUS, ENEMY_RADIUS, HEIGHT, MAP, TILE, WIDTH, Horde
from abut.cli._screen.pen import Pen, fitted_view
from abut.draw._view import View

_FLOOR, _WALL, _WALL_TOP = "#1c1e2e", "#69739a", "#aab3cc"
_ENEMIES = "#7bd66b", "#4fae62", "#c3e86b"
_HERO, _BLAST, _WHITE = "#ff5d5d", "#ffdd47", "#ffffff"
_BLAST_STEPS = 8


class HordeArt:
    def __init__(self, game: Horde) -> None:
        self._game = game

    def draw(self, surface: pygame.Surface) -> View:
        game, pen = self._game, Pen(surface, fitted_view(surface, WIDTH, HEIGHT))
        surface.fill("#000000")
        pen.box(_FLOOR, 0, 0, WIDTH, HEIGHT)
        if (age := game.steps - game.blasted_at) <= _BLAST_STEPS:
            pen.disc(_BLAST, *game.hero.center, BLAST_RADIUS)
            pen.disc(_FLOOR, *game.hero.center, BLAST_RADIUS * age / _BLAST_STEPS)
        _draw_walls(pen)
        centers = game.world.bulk.get(game.enemies, "center")
        for i, color in enumerate(_ENEMIES):
            pen.dots(color, centers[game.enemies % len(_ENEMIES) == i], ENEMY_RADIUS)
        pen.disc(_WHITE, *game.hero.center, game.hero.size[0] / 2)
        pen.disc(_HERO, *game.hero.center, game.hero.size[0] / 2 - 2)
        return pen.view


def _draw_walls(pen: Pen) -> None:
    for row, line in enumerate(MAP):
        for column, cell in enumerate(line):
            if cell == "#":
                pen.box(_WALL, column * TILE, row * TILE, TILE, TILE)
                if row and MAP[row - 1][column] != "#":
                    pen.box(_WALL_TOP, column * TILE, row * TILE, TILE, TILE / 8)
