"""The game that is being played, and how to start it again."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from abut.check._hero import Buttons
from abut.cli._games.game import Game
from abut.cli._games.platform_game import PlatformGame
from abut.cli._opening import warn_of_images


class Playing:
    """It loads the game again when one of its files is saved.

    Args:
        load: Reads the files, and returns a game at its start. It is given the view, or None.
        replayed: The buttons of a replay, which then take the keyboard's place.
        is_recorded: Whether every game must begin at the start, for its buttons to tell it all.
    """

    def __init__(
        self,
        load: Callable[[str | None], Game],
        replayed: tuple[Buttons, ...] | None = None,
        is_recorded: bool = False,
    ) -> None:
        self.game = load(None)
        self._view: str | None = None
        self.replayed = replayed
        self.warning = ""
        self._load = load
        self._is_recorded = is_recorded
        self._stamps = _stamps(self.files)

    @property
    def files(self) -> list[Path]:
        return self.game.files if isinstance(self.game, PlatformGame) else []

    @property
    def can_switch_view(self) -> bool:
        return isinstance(self.game, PlatformGame) and self.replayed is None

    @property
    def remark(self) -> str:
        """Which view was chosen, and why."""
        if not isinstance(self.game, PlatformGame):
            return ""
        has_walls = any(room.level._has_solids for room in self.game.run.rooms)
        hint = "" if has_walls else " Nothing is solid: say what is with --solid NAME."
        return self.game.level.guesses[-1] + hint

    def warn_of_images(self) -> None:
        if isinstance(self.game, PlatformGame):
            warn_of_images(room.level for room in self.game.run.rooms)

    def switch_view(self) -> None:
        """Start again in the other view. Raises `LevelError`, and the game goes on as it was."""
        assert isinstance(self.game, PlatformGame)
        view = "top" if self.game.level.view == "side" else "side"
        self.game, self._view = self._load(view), view

    def restart(self) -> None:
        self.game = self.game.restarted()

    def reload_if_saved(self) -> bool:
        """Raises `LevelError`, once for each save, and the game goes on as it was."""
        stamps = _stamps(self.files)
        if stamps == self._stamps or self.replayed is not None:
            return False
        self._stamps = stamps
        old, self.game = self.game, self._load(self._view)
        # The stamps from before loading, so that a save meanwhile is not missed.
        self._stamps = {file: stamps.get(file) or _stamp(file) for file in self.files}
        assert isinstance(old, PlatformGame) and isinstance(self.game, PlatformGame)
        if not self._is_recorded:
            self.game.take_place_of(old)
        return True


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
