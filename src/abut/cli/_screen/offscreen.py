"""A game saved as a picture or as a GIF. Neither needs a window."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import pygame
from PIL import Image

from abut.check._hero import Buttons
from abut.check._run import STEPS_PER_SECOND
from abut.cli._files import whole_file
from abut.cli._games.game import Game
from abut.cli._picture import save_image
from abut.cli._screen.gif import write_gif
from abut.cli._screen.painter import SIZE, Painter

_GIF_SIZE = 640, 360
_STEPS_PER_FRAME = 3  # a GIF counts in hundredths of a second, and this makes a whole number


def save_picture(game: Game, path: str, debug: bool) -> None:
    save_image(_frame(Painter(game), SIZE, debug), path)


def play_into_gif(game: Game, inputs: Iterable[Buttons], path: str, debug: bool) -> None:
    def frames() -> Iterator[tuple[Image.Image, int]]:
        painter = Painter(game)
        for buttons in inputs:
            if game.steps % _STEPS_PER_FRAME == 0:
                yield _frame(painter, _GIF_SIZE, debug), 1000 * _STEPS_PER_FRAME // STEPS_PER_SECOND
            game.step(buttons)
        yield _frame(painter, _GIF_SIZE, debug), 1000

    with whole_file(path) as file:
        write_gif(file, frames())


def _frame(painter: Painter, size: tuple[int, int], debug: bool) -> Image.Image:
    surface = pygame.Surface(size)
    painter.draw(surface, debug)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))
