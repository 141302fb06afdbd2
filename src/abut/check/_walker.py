"""The controller of a hero that is seen from above."""

from __future__ import annotations

import math
from collections.abc import Callable

from abut._body import Body
from abut.check._hero import Point

_DIAGONAL = math.sqrt(0.5)
_SLIP = 0.5  # of its size: how far it is eased round a corner


class Walker:
    """Walks in eight directions at one speed. It takes the buttons that a `Platformer` does.

    Args:
        is_inside: Whether a point is in the level. The walker stops at its edge.
    """

    def __init__(self, body: Body, speed: float, is_inside: Callable[[Point], bool]) -> None:
        self.body = body
        body.corner_slip = _SLIP * min(body.size)
        self.facing = 1
        self.state = "idle"
        self._speed = speed
        self._is_inside = is_inside

    def input(self, move: int, jump: bool, up: bool, down: bool) -> None:
        (x, y), (w, h) = self.body.center, self.body.size
        across, along = move, down - up
        if self._is_inside((x, y)):  # else it must be let back in
            across *= self._is_inside((x + across * w / 2, y))
            along *= self._is_inside((x, y + along * h / 2))
        speed = self._speed * (_DIAGONAL if across and along else 1)
        self.body.velocity = across * speed, along * speed
        self.facing = move or self.facing
        self.state = "run" if across or along else "idle"
