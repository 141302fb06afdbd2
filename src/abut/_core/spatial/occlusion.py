"""Occlusion culling: which obstacles may be seen from a point, one quadrant at a time.

Lengths and angles are those of the L1 norm, which takes no roots: at the angle `t`, from 0 to 1, a
ray goes `1 - t` across and `t` down. The nearness of a side, 1 over its distance, is linear in `t`.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.spatial.obstacles import Indices, Obstacles
from abut._core.storage.table import Table


class Planes(Table):
    """The sides of one obstacle. Each has the nearness `base + slope * t`."""

    def declare(self) -> None:
        self.base = self.real_column("base")
        self.slope = self.real_column("slope")
        self.is_front = self.int_column("is_front")

    def first_hit(self, angle: float, end: float) -> tuple[float, float]:
        """The first angle on the way to `end` at which a ray hits, and its nearness, or 0 for none.

        Newton's method, on the nearness where it enters less that where it leaves.
        """
        for _ in range(self.count + 2):
            enter = 1e30
            leave = enter_slope = leave_slope = 0.0
            for side in range(self.count):
                nearness = self.base[side] + self.slope[side] * angle
                if self.is_front[side] and nearness < enter:
                    enter, enter_slope = nearness, self.slope[side]
                elif not self.is_front[side] and nearness > leave:
                    leave, leave_slope = nearness, self.slope[side]
            if enter > leave:
                return angle, enter
            gain = (enter_slope - leave_slope) * (end - angle)
            if gain <= leave - enter:
                break
            angle += (end - angle) * ((leave - enter) / gain + 1e-13)
        return end, 0.0


class Horizon(Table):
    """A row for each span of angles, in order, with the line beyond which all is hidden."""

    def __init__(self, obstacles: Obstacles) -> None:
        self.set_up()
        self.require(2)
        self.obstacles = obstacles
        self.planes = Planes()
        self.seen = Indices()
        self.x = self.y = self.slack = self.sign_x = self.sign_y = 0.0

    def declare(self) -> None:
        self.start = self.real_column("start")  # the last row only ends the one before it
        self.base = self.real_column("base")
        self.slope = self.real_column("slope")

    def look(self, x: float, y: float, sign_x: float, sign_y: float, slack: float) -> None:
        """List in `seen` all that may be seen from within `slack` of a point, on either axis."""
        self.sign_x = sign_x
        self.sign_y = sign_y
        # From a step back, what is on an axis but for rounding is within the quadrant.
        self.x = x - sign_x * consts.AABB_MARGIN
        self.y = y - sign_y * consts.AABB_MARGIN
        self.slack = slack + consts.AABB_MARGIN + consts.EPS
        self.seen.count = 0
        self.count = 2
        self.start[0] = self.base[0] = self.slope[0] = 0.0
        self.start[1] = 1.0
        root = self.obstacles.root
        if root != consts.NONE and self._distance(root) != consts.FOREVER:
            self._visit(root)

    def shows(self, x: float, y: float) -> bool:
        """Whether a point is in the quadrant, and may be seen."""
        across = self.sign_x * (x - self.x)
        down = self.sign_y * (y - self.y)
        if min(across, down) < 0.0:
            return False
        span = self._span_at(down / (across + down + 1e-300))
        return self.base[span] * (across + down) + self.slope[span] * down <= 1.0

    def reach(self) -> tuple[float, float]:
        """The far corner of all that is not hidden. No change beyond it alters the view."""
        across = down = 0.0
        for span in range(self.count - 1):
            for end in range(span, span + 2):
                depth = 1.0 / max(self._nearness(span, self.start[end]), 1e-30)
                across = max(across, depth * (1.0 - self.start[end]))
                down = max(down, depth * self.start[end])
        return self.x + self.sign_x * across, self.y + self.sign_y * down

    def depth_within(self, low: float, high: float) -> float:
        """The farthest that is not hidden between two angles."""
        span = self._span_at(low)
        nearness = consts.FOREVER
        while low < high:
            end = min(self.start[span + 1], high)
            nearness = min(nearness, min(self._nearness(span, low), self._nearness(span, end)))
            low = end
            span += 1
        return 1.0 / max(nearness, 1e-30)

    def _nearness(self, span: int, angle: float) -> float:
        return self.base[span] + self.slope[span] * angle

    def _span_at(self, angle: float) -> int:
        span = 0
        left = self.count - 1
        while left > 1:
            half = left >> 1
            span += half * (self.start[span + half] <= angle)
            left -= half
        return span

    def _corners(self, node: int) -> tuple[float, float, float, float]:
        """The near and the far corner of a node's bounds, as far as they are in the quadrant."""
        left = self.sign_x * (self.obstacles.box[4 * node + consts.LEFT] - self.x)
        top = self.sign_y * (self.obstacles.box[4 * node + consts.TOP] - self.y)
        right = self.sign_x * (self.obstacles.box[4 * node + consts.RIGHT] - self.x)
        bottom = self.sign_y * (self.obstacles.box[4 * node + consts.BOTTOM] - self.y)
        near_x = max(min(left, right), 0.0)
        return near_x, max(min(top, bottom), 0.0), max(left, right), max(top, bottom)

    def _distance(self, node: int) -> float:
        near_x, near_y, far_x, far_y = self._corners(node)
        return near_x + near_y if min(far_x, far_y) >= 0.0 else consts.FOREVER

    def _visit(self, node: int) -> None:
        """Front to back."""
        near_x, near_y, far_x, far_y = self._corners(node)
        low = near_y / max(far_x + near_y, 1e-300)
        high = 1.0 - near_x / max(near_x + far_y, 1e-300)
        if near_x + near_y > 0.0 and self._hides(low, high, near_x + near_y):
            return
        near = self.obstacles.child[2 * node]
        far = self.obstacles.child[2 * node + 1]
        if near == consts.NONE:
            self.seen.push(node)
            self._load(far, far + self.obstacles.sides[node])
            self._draw(low, high)
            return
        to_near = self._distance(near)
        to_far = self._distance(far)
        swap = (far - near) * (to_far < to_near)
        if min(to_near, to_far) != consts.FOREVER:
            self._visit(near + swap)
        if max(to_near, to_far) != consts.FOREVER:
            self._visit(far - swap)

    def _hides(self, low: float, high: float, distance: float) -> bool:
        span = self._span_at(low)
        while True:
            end = min(self.start[span + 1], high)
            if min(self._nearness(span, low), self._nearness(span, end)) * distance <= 1.0:
                return False
            if end == high:
                return True
            low = end
            span += 1

    def _load(self, first_side: int, end_side: int) -> None:
        """An obstacle, shrunk by the slack."""
        self.planes.count = 0
        if not self.planes.reserve(end_side - first_side):
            return
        self.planes.count = end_side - first_side
        for side in range(first_side, end_side):
            nx = self.sign_x * self.obstacles.corners.nx[side]
            ny = self.sign_y * self.obstacles.corners.ny[side]
            height = self.obstacles.corners.height(side, self.x, self.y)
            height = height + self.slack * (abs(nx) + abs(ny))
            scale = -1.0 / (height if abs(height) > 1e-30 else 1e-30)
            self.planes.base[side - first_side] = scale * nx
            self.planes.slope[side - first_side] = scale * (ny - nx)
            self.planes.is_front[side - first_side] = scale < 0.0

    def _draw(self, low: float, high: float) -> None:
        """Being convex, an obstacle hides all behind the chord between two rays that hit it."""
        low, first = self.planes.first_hit(low, high)
        high, last = self.planes.first_hit(high, low)
        if low >= high or not self.reserve(self.count + 2):
            return
        slope = (last - first) / (high - low)
        base = min(first - slope * low, last - slope * high)
        base -= 1e-15 * abs(slope)  # for the rounding in a steep line
        start = self._split(low)
        for span in range(start, self._split(high)):
            middle = 0.5 * (self.start[span] + self.start[span + 1])
            if base + slope * middle > self._nearness(span, middle):
                self.base[span] = base
                self.slope[span] = slope

    def _split(self, angle: float) -> int:
        """Returns the span that starts at an angle."""
        if angle >= 1.0:
            return self.count - 1
        span = self._span_at(angle)
        if self.start[span] == angle:
            return span
        for row in range(self.count, span, -1):
            self.start[row] = self.start[row - 1]
            self.base[row] = self.base[row - 1]
            self.slope[row] = self.slope[row - 1]
        self.count += 1
        self.start[span + 1] = angle
        return span + 1


def signs_of(quadrant: int) -> tuple[float, float]:
    return 1.0 - 2.0 * (quadrant & 1), 1.0 - (quadrant & 2)
