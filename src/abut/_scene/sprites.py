# cython: nonecheck=True, boundscheck=True
"""Keeping a sprite or a rect at its body's place, with neither pygame nor arcade imported."""

from __future__ import annotations

import math
from typing import Any

from abut._core.geometry import trig
from abut._scene import checks


class SpriteLink:
    """A sprite, and where it is from the middle of its body's feet, which a resize keeps."""

    def __init__(self, sprite: Any) -> None:
        self.sprite = sprite
        self.is_rect = hasattr(sprite, "move_ip")
        self.has_rect = hasattr(getattr(sprite, "rect", None), "move_ip")
        self.feet = 1.0  # how far along a rect's y its feet are
        self.dx = self.dy = 0.0
        self.angle = 0.0  # the last that it was given
        if self.is_rect or self.has_rect:
            rect = sprite.rect if self.has_rect else sprite
            self.dx = checks.number("sprite's left", rect.left + 0.5 * rect.width)
            self.dy = checks.number("sprite's top", rect.top)
            self.height = checks.number("sprite's height", rect.height)
        elif hasattr(sprite, "center_x") and hasattr(sprite, "position"):
            self.dx, self.dy = checks.point("sprite's position", sprite.position)
            self.height = 0.0
        else:
            raise TypeError(
                "sprite must be a pygame rect, a pygame sprite that has its rect, or an arcade "
                f"sprite, not {checks.show(sprite)}"
            )

    def unturn(self, x: float, y: float, cos: float, sin: float) -> None:
        """Call before `pin`, for a body that is turned about a pivot."""
        dx, dy = trig.rotate(self.dx - x, self.dy + 0.5 * self.height - y, cos, -sin)
        self.dx = x + dx
        self.dy = y + dy - 0.5 * self.height

    def pin(self, x: float, y: float, y_up: bool) -> None:
        """Call once, with where the feet are now."""
        self.feet = 0.0 if y_up else 1.0
        self.dx -= x
        self.dy += self.feet * self.height - y

    def show(self, x: float, y: float) -> None:
        self._put(x + self.dx, y + self.dy, self.feet)

    def show_turned(
        self, x: float, y: float, pivot_x: float, pivot_y: float, cos: float, sin: float
    ) -> None:
        """The feet are measured from the pivot. It goes by its centre, as a turned image grows."""
        x, y = trig.rotate(x + self.dx, y + self.dy + (0.5 - self.feet) * self.height, cos, sin)
        self._put(pivot_x + x, pivot_y + y, 0.5)

    def show_angle(self, angle: float) -> None:
        """The game may turn the sprite of a body that does not turn."""
        if angle != self.angle and hasattr(self.sprite, "angle"):
            self.sprite.angle = self.angle = angle

    def _put(self, x: float, y: float, share: float) -> None:
        """By the point that is half way across a rect, and this share along its y."""
        if not (self.is_rect or self.has_rect):
            self.sprite.position = x, y
            return
        rect = self.sprite.rect if self.has_rect else self.sprite  # an animation may replace it
        w, h = rect.size
        left = x - 0.5 * w
        top = y - share * h
        if isinstance(w, float):
            rect.topleft = left, top
        else:  # a Rect would round toward 0, and so lean toward the origin
            rect.topleft = math.floor(left + 0.5), math.floor(top + 0.5)

    def kill(self) -> None:
        if hasattr(self.sprite, "kill"):
            self.sprite.kill()

    def to_copy(self, part: Any) -> Any:
        """The link or its sprite, for a world's state. pygame cannot pickle a sprite's image."""
        return part if self.is_rect else _NeverPickled(part)

    def __reduce__(self) -> tuple[Any, ...]:
        """The sprite comes last, since it may lead back to the world."""
        place = self.feet, self.dx, self.dy, self.height, self.angle
        state = self.sprite, self.is_rect, self.has_rect, place
        return _blank_link, (), state

    def __setstate__(self, state: tuple[Any, bool, bool, tuple[float, ...]]) -> None:
        self.sprite, self.is_rect, self.has_rect, place = state
        self.feet, self.dx, self.dy, self.height, self.angle = place


class _NeverPickled:
    """Copies as what it holds, and pickles as None."""

    def __init__(self, held: Any) -> None:
        self.held = held

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        import copy

        return copy.deepcopy(self.held, memo)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


def copied(part: Any) -> Any:
    """A shallow copy is handed what `to_copy` returned."""
    return part.held if isinstance(part, _NeverPickled) else part


def _blank_link() -> SpriteLink:
    """Stored pickles name this function."""
    return SpriteLink.__new__(SpriteLink)
