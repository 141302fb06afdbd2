"""Plays an unchanged game script from outside, one frame of 1/60 s at a time.

A player is a generator function. It is given the script's global names, yields the names of the
keys to hold for each frame, and asserts what it likes between frames. When it returns, the window
is closed.
"""

import os
from collections import defaultdict
from unittest import mock


class Names:
    """A script's globals, as attributes."""

    def __init__(self, namespace):
        self.__dict__ = namespace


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


def run(source, filename, namespace):
    namespace.setdefault("__name__", "__main__")
    exec(compile(source, str(filename), "exec"), namespace)


class _Clock:
    def tick(self, framerate=0):
        return 1000 / 60

    def get_fps(self):
        return 60.0


def play_pygame(source, filename, player, namespace=None):
    """Run a script, and return whether the player got to its end."""
    import pygame

    namespace = {} if namespace is None else namespace
    frames = player(Names(namespace))
    held = set()
    closed = 0  # frames since the window was told to close

    def next_frame():
        nonlocal held, closed
        keys = next(frames, None)
        if keys is None:
            if not closed:
                pygame.event.post(pygame.event.Event(pygame.QUIT))
            assert closed < 3, "the game ignores QUIT"
            closed += 1
            return
        now = {pygame.key.key_code(name) for name in keys.split()}
        for key in sorted(now ^ held):
            kind = pygame.KEYDOWN if key in now else pygame.KEYUP
            pygame.event.post(pygame.event.Event(kind, key=key))
        held = now

    def get_pressed():
        return defaultdict(bool, dict.fromkeys(held, True))

    with (
        mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        mock.patch("pygame.display.flip", next_frame),
        mock.patch("pygame.key.get_pressed", get_pressed),
        mock.patch("pygame.time.Clock", _Clock),
    ):
        try:
            run(source, filename, namespace)
        finally:
            pygame.quit()
    return bool(closed)


def play_arcade(source, filename, player):
    """As `play_pygame`. It needs a display."""
    import arcade

    namespace = {}

    def loop():
        window, held = arcade.get_window(), set()
        for frame, keys in enumerate(player(Names(namespace))):
            now = {getattr(arcade.key, name.upper()) for name in keys.split()}
            for key in sorted(now ^ held):
                (window.on_key_press if key in now else window.on_key_release)(key, 0)
            held = now
            window.on_update(1 / 60)
            if frame % 30 == 0:  # drawing in software is slow
                window.on_draw()
        window.close()

    with mock.patch("arcade.run", side_effect=loop) as fake:
        run(source, filename, namespace)
    return fake.called
