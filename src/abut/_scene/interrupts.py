"""Interpreted, Ctrl-C could strike between any two lines, and leave a world half changed."""

from __future__ import annotations

import signal
import threading
from typing import Any

from abut._scene.scene import Scene


class Hold:
    """Keeps Ctrl-C waiting, from when it is made until its release."""

    def __init__(self) -> None:
        self.arguments: tuple[Any, ...] = ()
        # No other thread is ever interrupted, and only a handler written in Python can raise.
        is_main = threading.current_thread() is threading.main_thread()
        self.handler = signal.getsignal(signal.SIGINT) if is_main else None
        if callable(self.handler):
            signal.signal(signal.SIGINT, self._note)

    def _note(self, *arguments: Any) -> None:
        self.arguments = arguments

    def release(self) -> None:
        if callable(self.handler):
            signal.signal(signal.SIGINT, self.handler)
            if self.arguments:
                self.handler(*self.arguments)


class UninterruptedScene(Scene):
    """Finishes each call before it answers Ctrl-C, as compiled code does."""

    def enter(self) -> None:
        hold = Hold()
        try:
            super().enter()
        except RuntimeError:
            hold.release()
            raise
        self.hold = hold

    def leave(self) -> None:
        hold = self.hold
        try:
            super().leave()
        finally:
            hold.release()
