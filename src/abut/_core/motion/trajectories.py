"""The piecewise linear path that each body took through a step."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import pose
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Table


class Trajectories(Table):
    """Knots of paths that bend, each measured from where its body ended.

    Two knots at one time are a move that took no time. A body with no knots went straight.
    Of a body that turns, it is the path of the pivot.
    """

    def __init__(self, bodies: Bodies) -> None:
        self.set_up()
        self.bodies = bodies
        self.stepping = False  # between steps, only bodies with knots are on the move

    def declare(self) -> None:
        self.time = self.real_column("time")
        self.x = self.real_column("x")
        self.y = self.real_column("y")

    def add_knot(self, time: float, x: float, y: float) -> None:
        knot = self.add()
        self.time[knot] = time
        self.x[knot] = x
        self.y[knot] = y

    def finish(self, slot: int, first: int) -> None:
        """Give a body, now at its end, the knots from `first` on, which hold its places."""
        x = self.bodies.x0[slot]
        y = self.bodies.y0[slot]
        if self.time[self.count - 1] < 1.0:
            self.add_knot(1.0, x, y)
        bent = False
        for knot in range(first, self.count):
            self.x[knot] -= x
            self.y[knot] -= y
            bent = bent or self.x[knot] != 0.0 or self.y[knot] != 0.0
        if self.stepping:
            self.bodies.moved_x[slot] = -self.x[first]
            self.bodies.moved_y[slot] = -self.y[first]
            bent = bent and self.count - first > 2
        if not bent:
            self.count = first
        self.bodies.first_knot[slot] = first
        self.bodies.knots[slot] = self.count - first

    def share(self, slot: int, leader: int, dx: float, dy: float) -> None:
        """Give a body the path of another, plus a straight move of its own."""
        first = self.bodies.first_knot[leader]
        knots = self.bodies.knots[leader]
        if self.stepping:
            self.bodies.moved_x[slot] = self.bodies.moved_x[leader] + dx
            self.bodies.moved_y[slot] = self.bodies.moved_y[leader] + dy
        self.bodies.first_knot[slot] = first
        self.bodies.knots[slot] = knots
        if (dx != 0.0 or dy != 0.0) and self.reserve(self.count + knots):
            self.bodies.first_knot[slot] = self.count
            for knot in range(first, first + knots):
                left = 1.0 - self.time[knot]
                self.add_knot(self.time[knot], self.x[knot] - dx * left, self.y[knot] - dy * left)

    def go_further(self, slot: int, dx: float, dy: float) -> None:
        """Move a body whose path is complete, as if that had been spread over all of it."""
        if dx == 0.0 and dy == 0.0:
            return
        if not (self.stepping or self.bodies.knots[slot]):
            self.bodies.first_knot[slot] = self.count
            self.add_knot(0.0, 0.0, 0.0)
            self.add_knot(1.0, 0.0, 0.0)
            self.bodies.knots[slot] = self.count - self.bodies.first_knot[slot]
        self.share(slot, slot, dx, dy)
        x = self.bodies.x0[slot] + dx
        y = self.bodies.y0[slot] + dy
        self.bodies.set_box(slot, x, y, x + self.bodies.w[slot], y + self.bodies.h[slot])

    def leave_axes(self, first: int, own: int) -> None:
        """Put the knots from `first` on back in the world's axes."""
        for knot in range(first, self.count):
            self.x[knot], self.y[knot] = axes.out_of(own, self.x[knot], self.y[knot])

    def moves(self, slot: int) -> bool:
        if self.bodies.knots[slot] or self.bodies.flags[slot] & consts.TURNING:
            return True
        return self.stepping and (
            self.bodies.moved_x[slot] != 0.0 or self.bodies.moved_y[slot] != 0.0
        )

    def length(self, slot: int) -> int:
        return max(self.bodies.knots[slot], 2)

    def knot(self, slot: int, i: int) -> tuple[float, float, float]:
        """The time and offset of a knot. A straight path has two."""
        if self.bodies.knots[slot]:
            knot = self.bodies.first_knot[slot] + i
            return self.time[knot], self.x[knot], self.y[knot]
        if i == 0 and self.stepping:
            return 0.0, -self.bodies.moved_x[slot], -self.bodies.moved_y[slot]
        return 1.0 * i, 0.0, 0.0

    def offset(self, slot: int, leg: int, time: float) -> tuple[float, float]:
        """The offset at a time on the leg that starts at knot `leg`."""
        start, x, y = self.knot(slot, leg)
        if time <= start or leg + 1 == self.length(slot):
            return x, y
        end, next_x, next_y = self.knot(slot, leg + 1)
        left = (end - time) / (end - start)
        return next_x + (x - next_x) * left, next_y + (y - next_y) * left

    def extent(self, slot: int) -> tuple[float, float, float, float]:
        """The box around all offsets, and around all that turning adds to them."""
        _, x, y = self.knot(slot, 0)
        right, bottom = 0.5 * (x + abs(x)), 0.5 * (y + abs(y))  # `max` would compile to a branch
        left, top = x - right, y - bottom
        first = self.bodies.first_knot[slot]
        for knot in range(first + 1, first + self.bodies.knots[slot]):
            left = min(left, self.x[knot])
            top = min(top, self.y[knot])
            right = max(right, self.x[knot])
            bottom = max(bottom, self.y[knot])
        _, reach = pose.swing(self.bodies, slot)
        return left - reach, top - reach, right + reach, bottom + reach

    def bend(self, slot: int) -> float:
        """At most how far it ever was from where it would have been had it gone straight."""
        bend = 0.0
        first = self.bodies.first_knot[slot]
        for knot in range(first, first + self.bodies.knots[slot]):
            x = self.x[knot] + self.bodies.moved_x[slot] * (1.0 - self.time[knot])
            y = self.y[knot] + self.bodies.moved_y[slot] * (1.0 - self.time[knot])
            bend = max(bend, abs(x) + abs(y))
        return bend

    def motion(self, slot: int, time: float) -> tuple[float, float, float, float, float]:
        """Offset, velocity, and the time until which that holds.

        A move that took no time is spread over the next leg, so that it can carry and push.
        """
        ahead = self._first_after(slot, time)
        if ahead == self.length(slot):
            return 0.0, 0.0, 0.0, 0.0, consts.FOREVER
        behind = ahead - 1
        while behind > 0 and self._time(slot, behind - 1) == self._time(slot, behind):
            behind -= 1
        if self._time(slot, ahead) >= 1.0:
            ahead = self.length(slot) - 1
        start, x, y = self.knot(slot, behind)
        end, next_x, next_y = self.knot(slot, ahead)
        ux = (next_x - x) / (end - start)
        uy = (next_y - y) / (end - start)
        return next_x - ux * (end - time), next_y - uy * (end - time), ux, uy, end

    def _time(self, slot: int, i: int) -> float:
        return self.time[self.bodies.first_knot[slot] + i] if self.bodies.knots[slot] else 1.0 * i

    def _first_after(self, slot: int, time: float) -> int:
        """By bisection, since a path may have thousands of knots, and a round for each."""
        low = 1
        high = self.length(slot)
        while low < high:
            middle = (low + high) >> 1
            if self._time(slot, middle) > time:
                high = middle
            else:
                low = middle + 1
        return low
