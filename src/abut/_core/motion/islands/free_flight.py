"""Most bodies that could block each other meet nothing in a step, and need no island.

Each is taken to fly straight on, until its path is shown to come near a solid's or a peer's.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import discs, tile_view
from abut._core.geometry.tile_view import TileView
from abut._core.motion import kinematics
from abut._core.motion.candidates import Candidates
from abut._core.spatial import hash_grid
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class FreeFlight(Table):
    """A row for each slot."""

    def __init__(self, candidates: Candidates) -> None:
        self.set_up()
        self.trajectories = candidates.trajectories
        self.matrix = candidates.matrix
        self.layer = TileView(candidates.bodies, candidates.index.shapes)

    def declare(self) -> None:
        self.fall = self.real_column("fall")  # its `vy` in this step
        self.dx = self.real_column("dx")
        self.dy = self.real_column("dy")
        self.rank = self.int_column("rank")  # of its group while it is in flight, or else 0

    def aim(self, bodies: Bodies, runs: IntList, dt: float) -> None:
        """As a step starts. A flyer's AABB is around its path, and any other's is fat."""
        self.layer.slot = consts.NONE
        if not self.reserve(bodies.count):
            return
        for run in range(0, runs.count, 2):
            self._aim_run(bodies, runs.at[run], runs.at[run + 1], dt)
            self._choose(bodies, runs.at[run], runs.at[run + 1], dt)

    def _aim_run(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        """Loops this simple compile to vector instructions."""
        for slot in range(first, end):
            time = kinematics.own_time(bodies, slot, dt)
            fall = self.fall[slot] = kinematics.falling_speed(bodies, slot, time)
            self.dy[slot] = kinematics.travel_y(bodies, slot, fall, time)
        for slot in range(first, end):
            self.dx[slot] = kinematics.travel_x(bodies, slot, kinematics.own_time(bodies, slot, dt))
            bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
        for slot in range(first, end):
            cover_move(bodies, slot, self.dx[slot], self.dy[slot])

    def _choose(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        rank = self.matrix.rank[bodies.group[first]]
        for slot in range(first, end):
            self.rank[slot] = rank
            if not is_able(bodies, slot):
                self.rank[slot] = 0
                time = kinematics.own_time(bodies, slot, dt)
                vx, vy = kinematics.fallen(bodies, slot, 0, time)
                dx = (vx + bodies.drift_x[slot]) * time
                fatten(bodies, slot, reach_of(bodies, slot, dx, (vy + bodies.drift_y[slot]) * time))

    def misses_solid(self, bodies: Bodies, slot: int, solid: int) -> bool:
        """Whether its path keeps out of the solid's AABB, or else of the tiles of a layer."""
        left = bodies.x0[slot] + min(self.dx[slot], 0.0) - consts.MARGIN
        top = bodies.y0[slot] + min(self.dy[slot], 0.0) - consts.MARGIN
        right = bodies.x1[slot] + max(self.dx[slot], 0.0) + consts.MARGIN
        bottom = bodies.y1[slot] + max(self.dy[slot], 0.0) + consts.MARGIN
        if bodies.kind[solid] != consts.TILES or not tile_view.is_inert(bodies, solid):
            return not hash_grid.overlaps(bodies, solid, left, top, right, bottom)
        loaded = solid == self.layer.slot or self.layer.load(solid)
        return loaded and self.layer.is_empty(left, top, right, bottom)

    def misses_flyer(self, bodies: Bodies, slot: int, other: int) -> bool:
        """Or a member that has yet to move, as far as its own motion goes."""
        x, y = discs.offset(bodies, slot, other)
        dx = self.dx[slot] - self.dx[other]
        dy = self.dy[slot] - self.dy[other]
        return passes(bodies, slot, other, x, y, dx, dy)

    def misses_member(self, bodies: Bodies, slot: int, other: int) -> bool:
        """One that has moved, along all of its path."""
        end_x, end_y = discs.offset(bodies, slot, other)
        _, x, y = self.trajectories.knot(other, 0)
        x = end_x - x
        y = end_y - y
        for knot in range(1, self.trajectories.length(other)):
            time, next_x, next_y = self.trajectories.knot(other, knot)
            next_x = end_x + self.dx[slot] * time - next_x
            next_y = end_y + self.dy[slot] * time - next_y
            if not passes(bodies, slot, other, x, y, next_x - x, next_y - y):
                return False
            x = next_x
            y = next_y
        return True

    def fly(self, bodies: Bodies, first: int, end: int) -> None:
        """Those of a run that are still in flight. The others are given no move to make."""
        for slot in range(first, end):
            if self.rank[slot] == 0:
                self.dx[slot] = self.dy[slot] = 0.0
                self.fall[slot] = bodies.vy[slot]
            elif bodies.vx[slot] != 0.0:
                left = consts.HEADED_LEFT * (bodies.vx[slot] < 0.0)
                bodies.flags[slot] = bodies.flags[slot] & ~consts.HEADED_LEFT | left
        for slot in range(first, end):
            self.rank[slot] = 0
            bodies.vy[slot] = self.fall[slot] + 0.0
        for slot in range(first, end):
            bodies.moved_x[slot] += kinematics.advance_across(bodies, slot, self.dx[slot])
        for slot in range(first, end):
            bodies.moved_y[slot] += kinematics.advance_down(bodies, slot, self.dy[slot])


def reach_of(bodies: Bodies, slot: int, dx: float, dy: float) -> float:
    """A guess at how far a body will go, if it wants this move."""
    size = min(bodies.w[slot], bodies.h[slot])
    return max(math.sqrt(dx * dx + dy * dy), consts.FATTENING * size)


def fatten(bodies: Bodies, slot: int, reach: float) -> None:
    pad = reach + consts.MARGIN
    bodies.bounds[4 * slot + consts.LEFT] = bodies.x0[slot] - pad
    bodies.bounds[4 * slot + consts.TOP] = bodies.y0[slot] - pad
    bodies.bounds[4 * slot + consts.RIGHT] = bodies.x1[slot] + pad
    bodies.bounds[4 * slot + consts.BOTTOM] = bodies.y1[slot] + pad


def cover_move(bodies: Bodies, slot: int, dx: float, dy: float) -> None:
    """With a little room, so that not every body that is struck needs a search of its own."""
    room = consts.ELBOW_ROOM * min(bodies.w[slot], bodies.h[slot])
    left = bodies.x0[slot] + min(dx, -room)
    top = bodies.y0[slot] + min(dy, -room)
    right = bodies.x1[slot] + max(dx, room)
    bottom = bodies.y1[slot] + max(dy, room)
    bodies.bounds[4 * slot + consts.LEFT] = left - consts.MARGIN
    bodies.bounds[4 * slot + consts.TOP] = top - consts.MARGIN
    bodies.bounds[4 * slot + consts.RIGHT] = right + consts.MARGIN
    bodies.bounds[4 * slot + consts.BOTTOM] = bottom + consts.MARGIN


def is_able(bodies: Bodies, slot: int) -> bool:
    """One that touched something as the last step ended probably still does."""
    special = consts.UNSETTLED | consts.PINNED | consts.PARENT | consts.SURFACES
    low = min(bodies.bounds[4 * slot + consts.LEFT], bodies.bounds[4 * slot + consts.TOP])
    high = max(bodies.bounds[4 * slot + consts.RIGHT], bodies.bounds[4 * slot + consts.BOTTOM])
    plain = bodies.flags[slot] & special == 0 and bodies.kind[slot] != consts.POSED
    return plain and max(-low, high) < 0.5 * consts.LIMIT


def passes(bodies: Bodies, a: int, b: int, x: float, y: float, dx: float, dy: float) -> bool:
    """Whether they stay apart, as the offset between their centres moves.

    A mere bound would depend on where rounding has put a knot in a straight path.
    """
    width = 0.5 * (bodies.w[a] + bodies.w[b]) + consts.PROBE
    if discs.are_circles(bodies, a, b):
        return not discs.passes_within(x, y, dx, dy, width)
    height = 0.5 * (bodies.h[a] + bodies.h[b]) + consts.PROBE
    across = abs(x + 0.5 * dx) - 0.5 * abs(dx) - width
    aside = abs(x * dy - y * dx) - width * abs(dy) - height * abs(dx)
    return max(across, abs(y + 0.5 * dy) - 0.5 * abs(dy) - height, aside) > 0.0
