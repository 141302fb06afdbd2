"""The straight path of bodies that nothing can block, and of children after their roots."""

from __future__ import annotations

from abut._core import consts
from abut._core.bodies import Bodies
from abut._core.index import Index
from abut._core.paths import Paths
from abut._core.table import Numbers


class Flight:
    def __init__(self, index: Index, paths: Paths) -> None:
        self.index = index
        self.bodies = index.bodies
        self.paths = paths
        self.blocked = Numbers()  # left for the schedule
        self.children = Numbers()

    def step(self, dt: float) -> None:
        self.blocked.count = self.children.count = 0
        self._visit(self.bodies, self.index.active, dt)
        for i in range(self.children.count):
            child = self.children.at[i]
            root = self.bodies.root[child]
            waits = self.index.matrix.blockable[self.bodies.group[root]] != 0
            if waits and self.bodies.has(root, consts.PRESENT):
                self.expect(child, dt)
            else:
                self.follow(child)

    def _visit(self, bodies: Bodies, active: Numbers, dt: float) -> None:
        kept = idle = 0
        for i in range(active.count):
            slot = active.at[i]
            flags = bodies.flags[slot] & ~(consts.STIRRED | consts.MUTED)
            if flags & consts.PRESENT != consts.PRESENT:
                bodies.flags[slot] = flags
                bodies.home[slot] = consts.UNLISTED
                bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
                continue
            active.at[kept] = slot
            kept += 1
            if flags & consts.CHILD:
                self.children.push(slot)
            elif self.index.matrix.blockable[bodies.group[slot]]:
                self.blocked.push(slot)
            else:
                flags &= ~(consts.SURFACES | consts.CRUSHED | consts.PINNED | consts.DROPPING)
                idle += not self._fly(bodies, slot, dt)
            bodies.flags[slot] = flags
        active.count = kept
        self.index.idle_debt += idle

    def _fly(self, bodies: Bodies, slot: int, dt: float) -> bool:
        """Returns whether it moved."""
        vy = bodies.vy[slot]
        if bodies.gravity[slot] != 0.0 or vy > bodies.max_fall[slot]:
            vy = bodies.vy[slot] = bodies.falling_speed(slot, vy, dt)
        dx = bodies.vx[slot] * dt
        dy = vy * dt
        x0 = bodies.x0[slot] + dx
        y0 = bodies.y0[slot] + dy
        x1 = x0 + bodies.w[slot] if dx != 0.0 else bodies.x1[slot]
        y1 = y0 + bodies.h[slot] if dy != 0.0 else bodies.y1[slot]
        if max(x1, y1) > consts.LIMIT or min(x0, y0) < -consts.LIMIT or bodies.shape[slot] > 1:
            self._fly_with_care(slot, dx, dy)
        else:
            bodies.x0[slot] = x0
            bodies.y0[slot] = y0
            bodies.x1[slot] = x1
            bodies.y1[slot] = y1
            bodies.moved_x[slot] = dx
            bodies.moved_y[slot] = dy
            # What `Index.stamp` does, without the call.
            bodies.bounds[4 * slot + consts.LEFT] = min(x0, x0 - dx) - 2.0 * consts.EPS
            bodies.bounds[4 * slot + consts.TOP] = min(y0, y0 - dy) - 2.0 * consts.EPS
            bodies.bounds[4 * slot + consts.RIGHT] = max(x1, x1 - dx) + 2.0 * consts.EPS
            bodies.bounds[4 * slot + consts.BOTTOM] = max(y1, y1 - dy) + 2.0 * consts.EPS
        return dx != 0.0 or dy != 0.0

    def _fly_with_care(self, slot: int, dx: float, dy: float) -> None:
        """For a body at the edge of the world, or one whose tiles may overhang."""
        x0, x1, stopped = slide_within(
            self.bodies.x0[slot], self.bodies.x1[slot], self.bodies.w[slot], dx
        )
        if stopped:
            self.bodies.vx[slot] = 0.0
            dx = x0 - self.bodies.x0[slot]
        y0, y1, stopped = slide_within(
            self.bodies.y0[slot], self.bodies.y1[slot], self.bodies.h[slot], dy
        )
        if stopped:
            self.bodies.vy[slot] = 0.0
            dy = y0 - self.bodies.y0[slot]
        self.bodies.set_box(slot, x0, y0, x1, y1)
        self.bodies.moved_x[slot] = dx
        self.bodies.moved_y[slot] = dy
        self.index.stamp(slot, min(-dx, 0.0), min(-dy, 0.0), max(-dx, 0.0), max(-dy, 0.0))

    def expect(self, slot: int, dt: float) -> None:
        """Give a body that has yet to move the bounds that it will probably stay within."""
        self.bodies.moved_x[slot] = self.bodies.moved_y[slot] = 0.0
        if self.index.matrix.solid[self.bodies.group[slot]]:
            root = self.bodies.root[slot]
            fall = self.bodies.falling_speed(root, self.bodies.vy[root], dt)
            reach = (abs(self.bodies.vx[root]) + abs(fall)) * dt
            reach = min(reach + 0.25 * min(self.bodies.w[slot], self.bodies.h[slot]), consts.LIMIT)
            self.index.stamp(slot, -reach, -reach, reach, reach)

    def follow(self, child: int) -> None:
        root = self.bodies.root[child]
        if self.paths.stepping:
            self.bodies.moved_x[child] = self.bodies.moved_x[root]
            self.bodies.moved_y[child] = self.bodies.moved_y[root]
        self.bodies.first_knot[child] = self.bodies.first_knot[root]
        self.bodies.knots[child] = self.bodies.knots[root]
        if self.paths.moves(root):
            self.bodies.keep_offset(child)
        self.restamp(child)

    def restamp(self, slot: int) -> None:
        """Tell the index all that a body swept."""
        left, top, right, bottom = self.paths.extent(slot)
        self.index.restamp(slot, left, top, right, bottom)


def slide_within(low: float, high: float, size: float, move: float) -> tuple[float, float, bool]:
    """A span after a move that stops at the edge of the world, and whether it did."""
    if move > 0.0 and high + move > consts.LIMIT:
        return (
            (low, high, True) if high > consts.LIMIT else (consts.LIMIT - size, consts.LIMIT, True)
        )
    if move < 0.0 and low + move < -consts.LIMIT:
        return (
            (low, high, True) if low < -consts.LIMIT else (-consts.LIMIT, size - consts.LIMIT, True)
        )
    return (low, high, False) if move == 0.0 else (low + move, low + move + size, False)
