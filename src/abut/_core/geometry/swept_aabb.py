"""A swept AABB: the part of the world that a search covers."""

from __future__ import annotations

from abut._core import consts


class SweptAABB:
    """A box, and the corridor that it sweeps."""

    def __init__(self) -> None:
        self.x0 = self.y0 = self.x1 = self.y1 = self.dx = self.dy = 0.0
        self.left = self.top = self.right = self.bottom = 0.0  # around the whole corridor

    def set(self, x0: float, y0: float, x1: float, y1: float, dx: float, dy: float) -> None:
        self.x0 = x0
        self.y0 = y0
        self.x1 = x1
        self.y1 = y1
        self.dx = dx
        self.dy = dy
        self.left = x0 + min(dx, 0.0)
        self.top = y0 + min(dy, 0.0)
        self.right = x1 + max(dx, 0.0)
        self.bottom = y1 + max(dy, 0.0)

    def is_diagonal(self) -> bool:
        return self.dx != 0.0 and self.dy != 0.0

    def span(self, top: float, bottom: float) -> tuple[float, float]:
        """How far left and right the corridor reaches between two heights."""
        if not self.is_diagonal():
            return self.left, self.right
        first = self.dx * max(0.0, min((top - self.y1) / self.dy, 1.0))
        last = self.dx * max(0.0, min((bottom - self.y0) / self.dy, 1.0))
        return self.x0 + min(first, last) - consts.EPS, self.x1 + max(first, last) + consts.EPS

    def meets(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        if x0 > self.right or x1 < self.left or y0 > self.bottom or y1 < self.top:
            return False
        left, right = self.span(y0, y1)
        return x0 <= right and x1 >= left
