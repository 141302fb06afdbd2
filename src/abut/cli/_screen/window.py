"""A game in a window."""

from __future__ import annotations

import os
import sys
import time

import pygame

from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.playing import Playing
from abut.cli._printable import printable
from abut.cli._screen.keyboard import Keyboard
from abut.cli._screen.painter import SIZE, Painter
from abut.levels import LevelError

_KEYS = "R: restart    P: pause    N: one step    Tab: colliders    Esc: quit"
_DRIVERS_WITH_NO_SCREEN = ("dummy", "offscreen", "evdev")
_SMALLEST = 50  # pixels
_MOST_STEPS_PER_FRAME = 4
_SECONDS_BETWEEN_LOOKS = 0.25  # at the level's files
_NOTICE_SECONDS = 5


def has_display() -> bool:
    """Without one, SDL may fail, or may quietly pick a driver that shows nothing."""
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & set(os.environ):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")  # or Wayland prints an error
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver().lower() in _DRIVERS_WITH_NO_SCREEN:
        pygame.display.quit()
        return False
    return True  # and it stays open: an X server resets when its only client leaves


class Window:
    def __init__(self, playing: Playing, debug: bool) -> None:
        self._playing = playing
        self._debug = debug
        self._painter = Painter(playing.game)
        self._keyboard = Keyboard()
        self._is_open = True
        self._is_paused = False
        self._next_step = self._next_look = time.monotonic()
        self._notice, self._notice_ends = playing.warning, float("inf")
        if not playing.warning:
            self._tell(playing.remark)

    def run(self) -> None:
        pygame.display.init()
        try:
            pygame.display.set_caption(printable(f"abut: {self._playing.game.title}"))
            pygame.display.set_mode(SIZE, pygame.RESIZABLE)
            while self._is_open:
                steps = self._wait_for_steps()
                for event in pygame.event.get():
                    self._handle(event)
                self._look_for_changes()
                for _ in range(0 if self._is_paused else steps):
                    self._step()
                self._draw()
        finally:
            pygame.display.quit()

    def _wait_for_steps(self) -> int:
        """Sleep until a step is due, and say how many are. After a stall, some are skipped."""
        time.sleep(max(self._next_step - time.monotonic(), 0))
        steps = 1 + int((time.monotonic() - self._next_step) * STEPS_PER_SECOND)
        self._next_step += steps / STEPS_PER_SECOND
        return min(steps, _MOST_STEPS_PER_FRAME)

    def _handle(self, event: pygame.event.Event) -> None:
        self._keyboard.notice(event)
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            self._is_open = False
        elif key == pygame.K_TAB:
            self._debug = not self._debug
        elif key == pygame.K_p:
            self._is_paused = not self._is_paused
        elif key == pygame.K_n:
            self._is_paused = True
            self._step()
        elif key == pygame.K_r:
            self._playing.restart()
            self._painter = Painter(self._playing.game)
        elif key == pygame.K_v and self._playing.can_switch_view:
            self._switch_view()

    def _switch_view(self) -> None:
        try:
            self._playing.switch_view()
        except LevelError as error:
            self._tell(f"Not switched: {error}")
        else:
            self._show_anew(self._playing.remark)

    def _show_anew(self, notice: str) -> None:
        self._playing.warn_of_images()
        self._painter = Painter(self._playing.game)
        self._tell(notice)

    def _tell(self, notice: str) -> None:
        self._notice, self._notice_ends = notice, time.monotonic() + _NOTICE_SECONDS

    def _step(self) -> None:
        game, replayed = self._playing.game, self._playing.replayed
        if replayed is None:
            game.step(self._keyboard.take())
        elif game.steps < len(replayed):
            game.step(replayed[game.steps])

    def _look_for_changes(self) -> None:
        now = time.monotonic()
        if now < self._next_look:
            return
        self._next_look = now + _SECONDS_BETWEEN_LOOKS
        try:
            if self._playing.reload_if_saved():
                self._show_anew("Reloaded the level")
        except LevelError as error:
            self._notice, self._notice_ends = f"Not reloaded: {error}", float("inf")
            print(printable(self._notice), file=sys.stderr)

    def _draw(self) -> None:
        surface = pygame.display.get_surface()
        if surface is None or min(surface.get_size()) < _SMALLEST:
            return
        is_replay = self._playing.replayed is not None
        switch = "V: other view    " * self._playing.can_switch_view
        keys = f"{'Replay' if is_replay else self._playing.game.keys}    {switch}{_KEYS}"
        self._painter.draw(surface, self._debug, self._state(), keys)
        pygame.display.flip()

    def _state(self) -> str:
        game, replayed = self._playing.game, self._playing.replayed
        if self._is_paused:
            return f"Paused at step {game.steps}"
        if replayed is not None and game.steps == len(replayed):
            return "The replay is over"
        return self._notice if time.monotonic() < self._notice_ends else ""
