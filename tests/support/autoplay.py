"""Plays an unchanged game script from outside, one frame of 1/60 s at a time.

A player is a generator function. It is given the script's global names, yields the names of the
keys to hold for each frame, and asserts what it likes between frames. When it returns, the window
is closed. Run as a script, this file watches an arcade game for a moment.
"""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from unittest import mock

import abut


def hold(keys, frames):
    for _ in range(frames):
        yield keys


def until(done, keys="", limit=600):
    """Hold keys, or whatever a function picks for each frame, until something is true."""
    for _ in range(limit):
        if done():
            return
        yield keys() if callable(keys) else keys
    raise AssertionError(f"still waiting after {limit} frames")


class Script:
    """Its attributes are the script's globals."""

    def __init__(self):
        self.__name__ = "__main__"


class Clock:
    def tick(self, framerate=0):
        return 1000 / 60

    def get_fps(self):
        return 60.0


class Keyboard:
    """Gives pygame a player's keys, and then QUIT."""

    def __init__(self):
        self.held = set()
        self.attach([])

    def attach(self, frames):
        self.frames = iter(frames)
        self.quits = 0

    def next_frame(self):
        import pygame

        keys = next(self.frames, None)
        if keys is None:
            self.quits += 1
            assert self.quits < 5, "the game ignores QUIT"
            pygame.event.post(pygame.event.Event(pygame.QUIT))
            return
        now = {pygame.key.key_code(name) for name in keys.split()}
        for key in sorted(now ^ self.held):
            kind = pygame.KEYDOWN if key in now else pygame.KEYUP
            pygame.event.post(pygame.event.Event(kind, key=key))
        self.held = now

    def get_pressed(self):
        return defaultdict(bool, dict.fromkeys(self.held, True))


def play_pygame(sources, filename, player):
    """Run the parts of a script, each with a fresh player. Return whether the last one finished."""
    import pygame

    script, keyboard = Script(), Keyboard()
    script.__file__ = str(filename)
    with (
        mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        mock.patch("pygame.display.flip", keyboard.next_frame),
        mock.patch("pygame.key.get_pressed", keyboard.get_pressed),
        mock.patch("pygame.time.Clock", Clock),
    ):
        try:
            for source in sources:
                keyboard.attach(player(script))
                exec(compile(source, str(filename), "exec"), vars(script))
                if pygame.display.get_init():
                    pygame.event.clear()
        finally:
            pygame.quit()
    return keyboard.quits > 0


def play_arcade(path, player):
    """Run a script, and return whether the player finished. It needs a display."""
    import arcade

    script = Script()

    def loop(*_):
        window, held = arcade.get_window(), set()
        for frame, keys in enumerate(player(script)):
            now = {getattr(arcade.key, name.upper()) for name in keys.split()}
            for key in sorted(now ^ held):
                (window.on_key_press if key in now else window.on_key_release)(key, 0)
            held = now
            window.on_update(1 / 60)
            if frame % 30 == 0:  # drawing in software is slow
                window.on_draw()
        window.close()

    with mock.patch("arcade.run", side_effect=loop) as run:
        exec(compile(path.read_text(encoding="utf-8"), path, "exec"), vars(script))
    return run.called


def run_with_arcade(*arguments, cwd=None):
    """arcade pins its dependencies, so it has a Python of its own, which borrows this abut."""
    display = ["xvfb-run", "--auto-servernum"] if shutil.which("xvfb-run") else []
    command = [*display, os.path.abspath(os.environ["ABUT_ARCADE_PYTHON"]), *arguments]
    folders = [str(Path(file).parents[1]) for file in (abut.__file__, __file__)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    subprocess.run(command, env=environment, cwd=cwd, check=True, timeout=300)


if __name__ == "__main__":
    play_arcade(Path(sys.argv[1]), lambda game: hold("", 30))
