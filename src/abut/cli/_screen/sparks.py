"""Sparks. They keep no state: each one's place follows from the age of its burst."""

from __future__ import annotations

import math
from typing import NamedTuple

from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.game import BurstKind, Game
from abut.cli._screen.pen import Pen


class _Style(NamedTuple):
    colors: tuple[str, ...]
    sparks: int
    reach: float  # in tiles
    seconds: float
    arc: float = math.tau


_STYLES: dict[BurstKind, _Style] = {
    "coin": _Style(("#ffdd47", "#ffffff"), 8, 0.9, 0.35),
    "dust": _Style(("#ffffff",), 4, 0.6, 0.25, arc=math.pi),
    "hurt": _Style(("#ff5d5d", "#ffffff"), 12, 1.6, 0.5),
    "defeat": _Style(("#8e5bd9", "#ffffff", "#ff9f43"), 15, 1.8, 0.5),
    "goal": _Style(("#ff5d5d", "#ffdd47", "#ffffff", "#8e5bd9"), 40, 6.0, 1.4),
}


def draw_sparks(pen: Pen, game: Game, tile: float) -> None:
    for kind, (x, y), step in game.bursts:
        style = _STYLES[kind]
        left = 1 - (game.steps - step) / STEPS_PER_SECOND / style.seconds
        if left <= 0:
            continue
        for spark in range(style.sparks):
            angle = -style.arc * (spark + 0.5) / style.sparks
            reach = style.reach * tile * (1 - left**2) * (1 - 0.2 * (spark % 3))
            place = x + reach * math.cos(angle), y + reach * math.sin(angle)
            pen.disc(style.colors[spark % len(style.colors)], *place, 0.14 * tile * left**0.5)
