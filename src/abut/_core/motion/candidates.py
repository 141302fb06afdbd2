"""The solids around one moving body.

Solids have moved already, and are met along their paths. Its peers, the bodies that move with it in
an island, are left out, or else are met where they now stand. A solid that turns is taken to go
straight for a slice of its turn, as its point nearest to the body does.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.geometry import narrow_phase, pose, proxies
from abut._core.geometry.proxies import Proxies
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.motion.trajectories import Trajectories
from abut._core.motion.turns import Turns
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage import axes, pair_key
from abut._core.storage.table import IntList


class Candidates:
    def __init__(self, index: SpatialIndex, trajectories: Trajectories, turns: Turns) -> None:
        self.index = index
        self.bodies = index.bodies
        self.matrix = index.matrix
        self.trajectories = trajectories
        self.turns = turns
        self.sweep = ShapeCast(index.bodies, index.shapes)
        self.proxies = self.sweep.proxies
        self.me = self.sweep.me
        self.region = SweptAABB()  # the last one gathered
        self.searched = SweptAABB()  # the same, in the world's axes
        self.sorter = index.sorter
        self.slot = self.group = 0
        self.blockable = False
        self.patient = False  # whether to wait for solids that have yet to move
        self.sees_peers = False
        self.passed = IntList()  # the one-way surfaces that have let go
        self.waits_for = consts.NONE
        self.moving = False  # whether any proxy is
        self.turning = False  # likewise
        self.error = 0.0  # how far from a turning proxy's true place a slice can leave it
        self.time = 0.0
        self.until = 0.0  # when the next proxy changes its velocity

    def start(self, slot: int, time: float, reach: float, sees_peers: bool) -> None:
        """Stand in for a body, and gather what is within `reach` of it."""
        self._become(slot, time, sees_peers)
        self._gather(reach, 0.0, 0.0, False)

    def start_within_aabb(self, slot: int, time: float) -> None:
        """As `start`, for the solids in the body's AABB. They come alike wherever it is."""
        self._become(slot, time, False)
        self._cover_aabb(slot)
        self._gather_region(False)

    def start_again(self, slot: int, time: float, kept: Proxies, first: int, count: int) -> None:
        """Likewise, from a copy of what that found."""
        self._become(slot, time, False)
        self.moving = self.turning = False
        self.proxies.count = count if self.proxies.reserve(count) else 0
        for proxy in range(self.proxies.count):
            self.proxies.copy(proxy, kept, first + proxy)
            self.moving = self.moving or self.trajectories.moves(kept.slot[first + proxy])
            self.turning = self.turning or (self.moving and self.proxies.is_turning(proxy))
        self._cover_aabb(slot)
        self.go_to(time)

    def _cover_aabb(self, slot: int) -> None:
        left = self.bodies.bounds[4 * slot + consts.LEFT]
        top = self.bodies.bounds[4 * slot + consts.TOP]
        right = self.bodies.bounds[4 * slot + consts.RIGHT]
        bottom = self.bodies.bounds[4 * slot + consts.BOTTOM]
        left, top, right, bottom = axes.box_into(self.proxies.axes, left, top, right, bottom)
        self.region.set(left, top, right, bottom, 0.0, 0.0)

    def _become(self, slot: int, time: float, sees_peers: bool) -> None:
        self.slot = slot
        self.group = self.bodies.group[slot]
        flags = self.bodies.flags[slot] & (consts.PRESENT | consts.CHILD)
        self.blockable = self.matrix.blockable[self.group] != 0 and flags == consts.PRESENT
        proxies.load_convex(self.bodies, self.index.shapes, slot, self.proxies.axes, self.me)
        self.sweep.max_gradient = self.bodies.max_gradient[slot]
        self.sees_peers = sees_peers
        self.waits_for = consts.NONE
        self.passed.count = 0
        self.time = time

    def cover(self, dx: float, dy: float, keep: bool) -> bool:
        """Make sure of all that a move could meet. True if that meant gathering again."""
        if self._is_covered(dx, dy):
            return False
        reach = abs(dx) + abs(dy)
        if self.turning:  # the region sets the slices, which change the move, so it has to grow
            self._gather(1.25 * reach, 0.0, 0.0, keep)
        elif reach <= self.me.x1 - self.me.x0 + self.me.y1 - self.me.y0:
            self._gather(reach, 0.0, 0.0, keep)
        else:
            self._gather(0.0, dx, dy, keep)
        return True

    def surround(self, reach: float) -> None:
        """Add all that is within `reach`."""
        if not (self._is_covered(reach, reach) and self._is_covered(-reach, -reach)):
            self._gather(reach, 0.0, 0.0, True)

    def _is_covered(self, dx: float, dy: float) -> bool:
        ahead_x = dx - self.region.dx
        ahead_y = dy - self.region.dy
        return (
            self.me.x0 + min(ahead_x, 0.0) - 2.0 * consts.PROBE >= self.region.x0
            and self.me.y0 + min(ahead_y, 0.0) - 2.0 * consts.PROBE >= self.region.y0
            and self.me.x1 + max(ahead_x, 0.0) + 2.0 * consts.PROBE <= self.region.x1
            and self.me.y1 + max(ahead_y, 0.0) + 2.0 * consts.PROBE <= self.region.y1
        )

    def _gather(self, reach: float, dx: float, dy: float, keep: bool) -> None:
        pad = reach + consts.MARGIN
        self.region.set(
            self.me.x0 - pad, self.me.y0 - pad, self.me.x1 + pad, self.me.y1 + pad, dx, dy
        )
        self._gather_region(keep)

    def _gather_region(self, keep: bool) -> None:
        if not keep:
            self.proxies.count = 0
            self.moving = self.turning = False
        old = self.proxies.count  # planes still refer to these
        if self.blockable:
            self._leave_axes(self.region)
            self.index.search(self.searched, self.index.any_group, self.group)
            if self.index.found.count > 1:
                self.sorter.sort(self.index.found)  # the index's order is not deterministic
            for i in range(self.index.found.count):
                other = self.index.found.at[i]
                if self.bodies.has(other, consts.PRESENT) and self.bodies.can_meet(
                    self.slot, other
                ):
                    self._admit(other)
        if old:
            self.proxies.merge_twins(old)
        self.go_to(self.time)

    def _leave_axes(self, region: SweptAABB) -> None:
        x0, y0, x1, y1 = axes.box_out_of(
            self.proxies.axes, region.x0, region.y0, region.x1, region.y1
        )
        dx, dy = axes.out_of(self.proxies.axes, region.dx, region.dy)
        self.searched.set(x0, y0, x1, y1, dx, dy)

    def _admit(self, other: int) -> None:
        peer = self.matrix.are_peers(self.group, self.bodies.group[other])
        peer = peer and not self.bodies.has(other, consts.CHILD)
        if peer and not self.sees_peers:
            return
        if self.patient and self.state_of(other) == consts.UNMOVED:
            self._wait_if_near(other)
        first = self.proxies.count
        moves = not peer and self.trajectories.moves(other)
        self._collect(other, moves)
        self.moving = self.moving or (moves and self.proxies.count > first)
        for proxy in range(first, self.proxies.count):
            self.proxies.peer[proxy] = peer
            self.turning = self.turning or self.proxies.is_turning(proxy)
            for i in range(self.passed.count):
                if self.proxies.one_way[proxy] and self.passed.at[i] == self._surface(proxy):
                    self.proxies.skipped[proxy] = consts.PASSED

    def _wait_if_near(self, other: int) -> None:
        # The index also returns bodies that are merely close, and which ones depends on its past.
        if self.trajectories.stepping:
            near = self.index.reaches(other, self.searched)
        else:
            x0 = self.bodies.x0[other]
            y0 = self.bodies.y0[other]
            near = self.searched.meets(x0, y0, self.bodies.x1[other], self.bodies.y1[other])
        if near and self.waits_for == consts.NONE:
            self.waits_for = self.bodies.root[other]

    def _collect(self, other: int, moves: bool) -> None:
        left = top = right = bottom = 0.0
        if moves:
            left, top, right, bottom = self.trajectories.extent(other)
        self.proxies.region.set(
            self.searched.x0 - right,
            self.searched.y0 - bottom,
            self.searched.x1 - left,
            self.searched.y1 - top,
            self.searched.dx,
            self.searched.dy,
        )
        own = self.proxies.axes if self.bodies.flags[other] & consts.OWN_AXES else 0
        axes.leave(self.bodies, other, own)
        self.proxies.collect(other)
        axes.enter(self.bodies, other, own)

    def state_of(self, slot: int) -> int:
        """Whether a body, or the root that it follows, has had its turn."""
        root = self.bodies.root[slot]
        if self.bodies.turn[root] != consts.NONE:
            return self.turns.state[self.bodies.turn[root]]
        group = self.bodies.group[root]
        if not (self.matrix.blockable[group] and self.bodies.has(root, consts.PRESENT)):
            return consts.MOVED
        due = not self.trajectories.stepping or self.turns.is_pending(group)
        return consts.UNMOVED if due else consts.MOVED

    def go_to(self, time: float) -> None:
        """Put the proxies where they are at a time."""
        self.time = time
        self.until = 1.0
        self.proxies.lag = 1.0 - time
        if not self.moving:
            return
        for proxy in range(self.proxies.count):
            if not self.proxies.peer[proxy] and self.trajectories.moves(self.proxies.slot[proxy]):
                x, y, ux, uy, until = self.trajectories.motion(self.proxies.slot[proxy], time)
                self.proxies.set_motion(proxy, x, y, ux, uy)
                self.until = min(self.until, until)
        self.error = 0.0
        for proxy in range(self.proxies.count):
            if self.turning and self.proxies.is_turning(proxy):
                self._add_turn(self.proxies, proxy)

    def _add_turn(self, rows: Proxies, proxy: int) -> None:
        """Give a proxy the velocity of its nearest point, to the end of the slice.

        Its core goes along a chord. Its round skin only slides, or it would seem to retreat.
        """
        rows.load(proxy, self.sweep.pair.b, 0.0)
        slices = self._count_slices(rows.slot[proxy])
        end = (1.0 + native.truncate(self.time * slices + consts.EPS)) / slices
        self.until = min(self.until, end)
        self.sweep.pair.gap()
        x, y = self.sweep.pair.point(0.0, 0.0, self.sweep.pair.nx, self.sweep.pair.ny)
        x, y = axes.out_of(rows.axes, x - rows.shift_x[proxy], y - rows.shift_y[proxy])
        radius = rows.radius[proxy]
        nx, ny = axes.out_of(rows.axes, radius * self.sweep.pair.nx, radius * self.sweep.pair.ny)
        span = end - self.time
        x, y = pose.carry(self.bodies, rows.slot[proxy], x - nx, y - ny, rows.lag, span)
        rate = pose.turn_of(self.bodies, rows.slot[proxy]) * consts.RADIAN
        x, y = axes.into(rows.axes, x / span - rate * ny, y / span + rate * nx)
        rows.ux[proxy] += x
        rows.uy[proxy] += y

    def _count_slices(self, solid: int) -> float:
        """A slice errs by its angle times the way that the body can slide along the solid in it."""
        degrees = pose.fastest_turn(self.bodies, solid)
        angle = degrees * consts.RADIAN
        speed, _ = pose.swing(self.bodies, solid)
        way = max(self.region.right - self.region.left, self.region.bottom - self.region.top)
        allowed = 0.125 * max(self.me.thickness() + self.sweep.pair.b.thickness(), consts.EPS)
        slices = max(
            degrees / consts.SLICE, angle * way / allowed, math.sqrt(angle * speed / allowed)
        )
        slices = 1.0 + native.truncate(min(slices, consts.MAX_SLICES))
        self.error = max(self.error, angle / slices * (way + speed / slices) + consts.SKIN)
        return slices

    def is_inside_solid(self) -> bool:
        for proxy in range(self.proxies.count):
            if not self.proxies.one_way[proxy] and self.sweep.is_inside(proxy):
                return True
        return False

    def let_go_of(self, proxy: int) -> None:
        """Pass through a one-way surface for the rest of this move."""
        self.passed.push(self._surface(proxy))
        for other in range(self.proxies.count):
            if self.proxies.one_way[other] and self._surface(other) == self._surface(proxy):
                self.proxies.skip(other, consts.PASSED, True)

    def _surface(self, proxy: int) -> int:
        """A number for a row of tiles, or else a part, that outlasts the list of proxies."""
        row = self.proxies.row[proxy]
        within = self.proxies.part[proxy] if row == consts.NONE else row
        return (within + 1) * (pair_key.SLOT_MASK + 1) + self.proxies.slot[proxy]

    def let_go_of_one_ways(self, dx: float) -> float:
        """Pass those now touched. Returns how fast they fall away from a body moving by `dx`."""
        sinking = 0.0
        for proxy in range(self.proxies.count):
            near = self.proxies.one_way[proxy] != 0 and self.sweep.is_near(proxy, 0.0, 0.0)
            _, up = self.proxies.upward(proxy)
            if near and up < 0.0 and abs(self.sweep.pair.gap()) <= consts.SKIN:
                self.let_go_of(proxy)
                sinking = max(sinking, self.proxies.uy[proxy] + self._descent(proxy, dx))
        return sinking

    def _descent(self, proxy: int, dx: float) -> float:
        steepest = 0.0
        for face in range(self.sweep.pair.faces.count):
            nx = self.sweep.pair.faces.nx[face]
            ny = self.sweep.pair.faces.ny[face]
            touched = self.sweep.pair.faces.gap[face] >= -consts.SKIN
            if touched and narrow_phase.is_floor(nx, ny, self.sweep.max_gradient):
                steepest = max(steepest, (dx - self.proxies.ux[proxy]) * nx / -ny)
        return steepest
