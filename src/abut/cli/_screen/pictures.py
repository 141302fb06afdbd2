"""A game saved as a picture or as a GIF. Neither needs a window."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import pygame
from PIL import GifImagePlugin, Image

from abut.check._hero import Buttons
from abut.check._run import STEPS_PER_SECOND
from abut.cli._files import whole_file
from abut.cli._games.game import Game
from abut.cli._screen.painter import SIZE, Painter

_GIF_SIZE = 640, 360
_STEPS_PER_FRAME = 3  # a GIF counts in hundredths of a second, and this makes a whole number
_GIF_COLORS = 64
_GIF_END = b";"


def save_picture(game: Game, path: str, debug: bool) -> None:
    image = _frame(Painter(game), SIZE, debug)
    with whole_file(path) as file:
        image.save(file, Image.registered_extensions()[Path(path).suffix.lower()])


def play_into_gif(game: Game, inputs: Iterable[Buttons], path: str, debug: bool) -> None:
    """Frames are written as they come, so a long replay takes no more memory than a short one."""
    painter = Painter(game)

    def frame() -> Image.Image:
        image = _frame(painter, _GIF_SIZE, debug)
        return image.quantize(_GIF_COLORS, Image.Quantize.MAXCOVERAGE)

    def encoded(image: Image.Image, steps: int = _STEPS_PER_FRAME) -> list[bytes]:
        duration = 1000 * steps // STEPS_PER_SECOND
        return GifImagePlugin.getdata(image, duration=duration, include_color_table=True)

    with whole_file(path) as file:
        header, _ = GifImagePlugin.getheader(frame(), info={"loop": 0})
        file.writelines(header)
        for buttons in inputs:
            if game.steps % _STEPS_PER_FRAME == 0:
                file.writelines(encoded(frame()))
            game.step(buttons)
        file.writelines([*encoded(frame(), STEPS_PER_SECOND), _GIF_END])


def _frame(painter: Painter, size: tuple[int, int], debug: bool) -> Image.Image:
    surface = pygame.Surface(size)
    painter.draw(surface, debug)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))
