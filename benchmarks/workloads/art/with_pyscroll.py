"""pyscroll's scrolling buffer, which is opaque and so at its fastest, over a map from PyTMX."""

import os

import pygame
import pyscroll
from pytmx.util_pygame import load_pygame

from benchmarks.workloads.art import games
from benchmarks.workloads.art.games import SCREEN


class LevelArt(games.LevelArt):
    def __init__(self, scene):
        super().__init__(scene)
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        pygame.display.set_mode((1, 1), pygame.HIDDEN, 32)  # which images are converted for
        data = pyscroll.TiledMapData(load_pygame(str(scene.path)))
        self.renderer = pyscroll.BufferedRenderer(data, SCREEN)

    def step(self):
        self.renderer.center((self.corner[0] + SCREEN[0] // 2, self.corner[1] + SCREEN[1] // 2))
        self.renderer.draw(self.screen, self.screen.get_rect())
