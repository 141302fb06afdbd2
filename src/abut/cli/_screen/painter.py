"""A whole frame: the game, the debug view, and the text on top."""

from __future__ import annotations

import textwrap
from functools import lru_cache

import pygame

from abut.cli._games.game import Game
from abut.cli._games.horde import Horde
from abut.cli._games.platform_game import PlatformGame
from abut.cli._games.shooter import Shooter
from abut.cli._printable import printable
from abut.cli._screen.horde_art import HordeArt
from abut.cli._screen.platform_art import PlatformArt
from abut.cli._screen.shooter_art import ShooterArt
from abut.draw import draw_pygame

SIZE = 960, 540

_PLATE, _TEXT, _FAINT, _GOLD = "#2b2d42", "#ffffff", "#b9c0d9", "#ffdd47"
_LONGEST_TEXT = 400


class Painter:
    def __init__(self, game: Game) -> None:
        pygame.font.init()
        self._game = game
        self._art = _art_for(game)
        self._font = lru_cache(maxsize=8)(lambda size: pygame.font.Font(None, size))

    def draw(self, surface: pygame.Surface, debug: bool, notice: str = "", keys: str = "") -> None:
        game = self._game
        view = self._art.draw(surface)
        if debug:
            surface.fill((90, 90, 105), special_flags=pygame.BLEND_RGB_MULT)
            draw_pygame(game.world, surface, offset=view.offset, zoom=view.zoom)
        self._write(surface, ["     ".join(game.score())], 26, _TEXT, "topleft")
        recent = [f"{phase} {a} / {b}" for phase, (a, b) in game.log.recent]
        self._write(surface, recent, 19, _FAINT, "topright")
        if ending := game.ending():
            self._write(surface, [ending], 60, _GOLD, "midtop", inset=70)
        self._write(surface, [line for line in (notice, keys) if line], 20, _TEXT, "bottomleft")

    def _write(
        self,
        surface: pygame.Surface,
        lines: list[str],
        size: int,
        color: str,
        corner: str,
        inset: int = 10,
    ) -> None:
        """Lines on a plate, in a corner. Sizes are in pixels of a surface of the usual `SIZE`."""
        if not lines:
            return
        scale = min(surface.get_width() / SIZE[0], surface.get_height() / SIZE[1])
        font, pad = self._font(max(round(size * scale), 14)), round(0.35 * size * scale)
        room = surface.get_rect().inflate(-2 * inset * scale, -2 * inset * scale)
        shown = [printable(line[:_LONGEST_TEXT]) for line in lines]
        rows = [row for line in shown for row in _wrapped(line, font, room.w - 3 * pad)]
        images = [font.render(row, True, color, _PLATE) for row in rows]
        width, pitch = max(image.get_width() for image in images), font.get_linesize()
        plate = pygame.Rect(0, 0, width + 3 * pad, len(rows) * pitch + 2 * pad)
        setattr(plate, corner, getattr(room, corner))
        pygame.draw.rect(surface, _PLATE, plate, border_radius=pad)
        for i, image in enumerate(images):
            surface.blit(image, (plate.centerx - width // 2, plate.top + pad + i * pitch))


def _wrapped(line: str, font: pygame.font.Font, width: int) -> list[str]:
    """pygame-ce can wrap text, but pygame cannot."""
    rows = [line]
    while (widest := max(font.size(row)[0] for row in rows)) > width and max(map(len, rows)) > 1:
        letters = max(map(len, rows)) * width // widest
        rows = textwrap.wrap(line, max(letters, 1)) or [""]
    return rows


def _art_for(game: Game) -> PlatformArt | ShooterArt | HordeArt:
    if isinstance(game, Horde):
        return HordeArt(game)
    if isinstance(game, Shooter):
        return ShooterArt(game)
    assert isinstance(game, PlatformGame)
    return PlatformArt(game)
