"""How bodies are turned. Only those with an angle, a spin or the like have a row."""

from __future__ import annotations

from abut._core.storage.table import Table


class Poses(Table):
    """A body is always its unturned shape, turned once about its pivot, so rounding never adds up.

    Moves only change the body's box. They shift all of this by that box's distance from `anchor`.
    """

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        self.angle = self.real_column("angle")
        self.spin = self.real_column("spin")
        self.down = self.int_column("down")  # its own axes
        self.pivot_x = self.real_column("pivot_x")
        self.pivot_y = self.real_column("pivot_y")
        # The box of the unturned shape.
        self.x0 = self.real_column("x0")
        self.y0 = self.real_column("y0")
        self.x1 = self.real_column("x1")
        self.y1 = self.real_column("y1")
        self.w = self.real_column("w")
        self.h = self.real_column("h")
        # The rest is worked out from the above, and a snapshot does not store it.
        self.kind = self.int_column("kind")
        self.cos = self.real_column("cos")
        self.sin = self.real_column("sin")
        self.anchor_x = self.real_column("anchor_x")
        self.anchor_y = self.real_column("anchor_y")
        self.arm = self.real_column("arm")  # from the pivot to the farthest corner of its core
        self.inner = self.real_column("inner")  # the radii of circles about the pivot, within it
        self.outer = self.real_column("outer")  # and around it
        self.turn = self.real_column("turn")  # in the step or move under way
        self.turned = self.real_column("turned")  # in the last step, for drawing
        self.travel_x = self.real_column("travel_x")  # a turning child's own move
        self.travel_y = self.real_column("travel_y")

    def shift(self, row: int, dx: float, dy: float) -> None:
        self.pivot_x[row] += dx
        self.pivot_y[row] += dy
        self.x0[row] += dx
        self.y0[row] += dy
        self.x1[row] += dx
        self.y1[row] += dy
        self.anchor_x[row] += dx
        self.anchor_y[row] += dy
