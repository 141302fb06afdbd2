"""Time of impact: when two bodies touched, along the trajectories that both took."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.contacts.advancement import Advancement
from abut._core.geometry import aabb, discs, pose
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.geometry.proxies import Proxies
from abut._core.geometry.records import Records
from abut._core.motion.trajectories import Trajectories
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.shapes import Shapes
from abut._core.storage.table import Table


class TimeOfImpact(Table):
    """A row for each pair of proxies that touches during one leg of the two paths.

    The work is done as `b` sees it: it stands where it ended, and `a` moves.
    """

    def __init__(self, trajectories: Trajectories, shapes: Shapes, matrix: FilterMatrix) -> None:
        self.set_up()
        self.trajectories = trajectories
        self.bodies = trajectories.bodies
        self.shapes = shapes
        self.mine = Proxies(trajectories.bodies, shapes)
        self.theirs = Proxies(trajectories.bodies, shapes)
        self.pair = NarrowPhase()
        self.matrix = matrix
        self.advancement = Advancement(self.mine, self.theirs, self.pair)
        self.turning = False  # whether either is, on this leg
        self.stray = 0.0  # how far that can take the two from where they end, added up
        self.a = self.b = 0
        self.sign = 1.0  # -1 if they were swapped, to make `a` the simpler
        self.sx = self.sy = self.dx = self.dy = 0.0  # the leg: its start and its length
        self.holds = False  # they have touched ever since the last step
        self.parted = 0.0  # or until this time

    def declare(self) -> None:
        self.enter = self.real_column("enter")
        self.leave = self.real_column("leave")
        self.time = self.real_column("time")
        self.gap = self.real_column("gap")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.rank = self.int_column("rank")
        self.my_proxy = self.int_column("my_proxy")
        self.their_proxy = self.int_column("their_proxy")

    def trace(self, a: int, b: int, touching: bool, found: Records) -> bool:
        """Add to `found` the first touch that does not continue an old one, if there is any."""
        self._choose(a, b)
        self.holds = touching
        turning = (self.bodies.flags[a] | self.bodies.flags[b]) & consts.TURNING != 0
        if turning and (self._is_plain(touching) or (touching and self._is_held_up())):
            return False
        balls = discs.are_circles(self.bodies, a, b) and not turning
        i = j = 0
        start = 0.0
        while i + 1 < self.trajectories.length(self.a) or j + 1 < self.trajectories.length(self.b):
            ax, ay = self.trajectories.offset(self.a, i, start)
            bx, by = self.trajectories.offset(self.b, j, start)
            a_turns = self._next_time(self.a, i)
            b_turns = self._next_time(self.b, j)
            end = min(a_turns, b_turns)
            if a_turns == end:
                i += 1
            if b_turns == end:
                j += 1
            ax_end, ay_end = self.trajectories.offset(self.a, i, end)
            bx_end, by_end = self.trajectories.offset(self.b, j, end)
            if turning:
                self._start_turning(self.advancement, start, end)
            if balls:
                self._touch_balls(ax - bx, ay - by, ax_end - bx_end, ay_end - by_end)
            else:
                self._list_touches(ax - bx, ay - by, ax_end - bx_end, ay_end - by_end, 0.0)
            first = self._first_new_touch(start, end)
            if first != consts.NONE:
                part = self.time[first]
                row = found.add()
                bx += (bx_end - bx) * part
                by += (by_end - by) * part
                if balls:
                    self._describe_balls(found, row, part, bx, by)
                else:
                    self._describe(first, found, row, bx, by)
                found.time[row] = min(start + (end - start) * part, 1.0)
                return True
            start = end
        return False

    def describe_plain_begin(self, a: int, b: int, found: Records, row: int) -> None:
        """Fill in a begin of two boxes or circles that went straight, whose time is known."""
        time = found.time[row]
        if self.bodies.kind[a] == consts.CIRCLE:
            nx, ny, x, y = discs.first_contact(self.bodies, a, b, time)
            found.put(row, time, nx, ny, x, y)
            return
        nx, ny, x, y = aabb.first_touch(self.bodies, a, b, time)
        if time == 0.0:
            dx = self.bodies.moved_x[a] - self.bodies.moved_x[b]
            self._load_boxes(a, b, -dx, -(self.bodies.moved_y[a] - self.bodies.moved_y[b]))
            self.pair.gap()
            nx = self.pair.nx
            ny = self.pair.ny
        found.put(row, time, nx, ny, x, y)

    def describe(self, a: int, b: int, found: Records, row: int) -> None:
        """Fill in how two bodies lie now: the way of least overlap, or the way between them."""
        if self.bodies.kind[a] == self.bodies.kind[b] == consts.BOX:
            self._describe_boxes(a, b, found, row)
            return
        self._choose(a, b)
        self._list_touches(0.0, 0.0, 0.0, 0.0, 0.0)
        touching = self.count > 0
        if not touching:
            reach = self.bodies.w[self.a] + self.bodies.h[self.a] + consts.MARGIN
            self._load_boxes(a, b, 0.0, 0.0)
            reach += max(0.0, -self.pair.overlap_x(), -self.pair.overlap_y())
            self._list_touches(0.0, 0.0, 0.0, 0.0, reach)
        if self.count:
            self._describe(self._best_touch(-1.0), found, row, 0.0, 0.0)
        else:
            self._describe_boxes(a, b, found, row)
        if not touching:
            found.column[row] = found.row[row] = consts.NONE

    def _choose(self, a: int, b: int) -> None:
        swap = self._complexity(a) > self._complexity(b)
        self.a = b if swap else a
        self.b = a if swap else b
        self.sign = -1.0 if swap else 1.0
        self.turning = False
        self.stray = self.mine.lag = self.theirs.lag = 0.0

    def _complexity(self, slot: int) -> int:
        return max(self.bodies.form(slot), consts.CIRCLE)

    def _is_plain(self, touching: bool) -> bool:
        """Whether circles about their pivots show that they still touch, or are still apart."""
        a = self.bodies.pose[self.a]
        b = self.bodies.pose[self.b]
        swung = (self.bodies.flags[self.a] | self.bodies.flags[self.b]) & consts.CHILD
        bends = self.bodies.knots[self.a] | self.bodies.knots[self.b]
        if min(a, b) == consts.NONE or swung or bends or self.bodies.kind[self.b] == consts.TILES:
            return False
        x, y = pose.pivot(self.bodies, self.a)
        other_x, other_y = pose.pivot(self.bodies, self.b)
        distance = math.sqrt((x - other_x) * (x - other_x) + (y - other_y) * (y - other_y))
        way = abs(self.bodies.moved_x[self.a] - self.bodies.moved_x[self.b]) + consts.PROBE
        way += abs(self.bodies.moved_y[self.a] - self.bodies.moved_y[self.b])
        if touching:
            return distance + way < self.bodies.poses.inner[a] + self.bodies.poses.inner[b]
        return distance - way > self.bodies.poses.outer[a] + self.bodies.poses.outer[b]

    def _is_held_up(self) -> bool:
        """Whether one blocks the other, and they still touch.

        The path of a blocked body is only a chord of the arc on which the other kept it.
        """
        group = self.bodies.group[self.a]
        other = self.bodies.group[self.b]
        if not (self.matrix.blocks(group, other) or self.matrix.blocks(other, group)):
            return False
        self._list_touches(0.0, 0.0, 0.0, 0.0, 0.0)
        return self.count > 0

    def _start_turning(self, leg: Advancement, start: float, end: float) -> None:
        speed, stray = pose.swing(self.bodies, self.a)
        other_speed, other_stray = pose.swing(self.bodies, self.b)
        degrees = pose.fastest_turn(self.bodies, self.a) + pose.fastest_turn(self.bodies, self.b)
        self.turning = True
        self.stray = stray + other_stray
        leg.start = start
        leg.span = end - start
        leg.swing = (speed + other_speed) * leg.span
        leg.degrees = degrees * leg.span

    def _next_time(self, slot: int, leg: int) -> float:
        if leg + 1 == self.trajectories.length(slot):
            return consts.FOREVER
        time, _, _ = self.trajectories.knot(slot, leg + 1)
        return time

    def _list_touches(self, sx: float, sy: float, ex: float, ey: float, reach: float) -> None:
        """With a `reach`, also list proxies that are that far apart."""
        self.sx = sx
        self.sy = sy
        self.dx = ex - sx
        self.dy = ey - sy
        self.count = self.mine.count = self.theirs.count = 0
        pad = consts.AABB_MARGIN + reach + self.stray
        wide = pad + self.shapes.overhang[self.bodies.outline[self.b]]
        x0 = self.bodies.x0[self.b] - sx - wide
        y0 = self.bodies.y0[self.b] - sy - wide
        x1 = self.bodies.x1[self.b] - sx + wide
        self.mine.region.set(x0, y0, x1, self.bodies.y1[self.b] - sy + wide, -self.dx, -self.dy)
        self.mine.collect(self.a)
        for mine in range(self.mine.count):
            x0 = self.mine.x0[mine] + sx - pad
            y0 = self.mine.y0[mine] + sy - pad
            x1 = self.mine.x1[mine] + sx + pad
            self.theirs.region.set(x0, y0, x1, self.mine.y1[mine] + sy + pad, self.dx, self.dy)
            first = self.theirs.count
            self.theirs.collect(self.b)
            for theirs in range(first, self.theirs.count):
                if self.turning:
                    self._test_turning(self.advancement, mine, theirs)
                else:
                    self._test(mine, theirs, reach > 0.0)

    def _touch_balls(self, sx: float, sy: float, ex: float, ey: float) -> None:
        """As `_list_touches`. The leg starts at the offset between their centres."""
        x, y = discs.offset(self.bodies, self.a, self.b)
        self.sx = x + sx
        self.sy = y + sy
        self.dx = ex - sx
        self.dy = ey - sy
        self.count = 0
        radius = 0.5 * (self.bodies.w[self.a] + self.bodies.w[self.b])
        enter, leave, time = discs.leg_span(x + ex, y + ey, self.dx, self.dy, radius)
        if enter <= leave:
            touch = self.add()
            self.enter[touch] = enter
            self.leave[touch] = leave
            self.time[touch] = time

    def _describe_balls(self, found: Records, row: int, part: float, bx: float, by: float) -> None:
        x = self.sx + self.dx * part
        y = self.sy + self.dy * part
        nx, ny = discs.normal(x, y)
        radius = 0.5 * self.bodies.w[self.a]
        x += 0.5 * (self.bodies.x0[self.b] + self.bodies.x1[self.b]) + bx - nx * radius
        y += 0.5 * (self.bodies.y0[self.b] + self.bodies.y1[self.b]) + by - ny * radius
        found.put(row, 0.0, nx, ny, x, y)

    def _load(self, mine: int, theirs: int) -> None:
        """With `a` at the start of the leg."""
        self.mine.shift_x[mine] = self.sx
        self.mine.shift_y[mine] = self.sy
        self.mine.load(mine, self.pair.a, 0.0)
        self.theirs.load(theirs, self.pair.b, 0.0)

    def _load_touch(self, touch: int) -> None:
        """Likewise, and with both turned as they are at the touch."""
        if self.turning:
            time = self.advancement.start + self.advancement.span * self.time[touch]
            self.mine.lag = self.theirs.lag = 1.0 - time
        self._load(self.my_proxy[touch], self.their_proxy[touch])

    def _test(self, mine: int, theirs: int, anyway: bool) -> None:
        self._load(mine, theirs)
        if anyway:
            self._add_touch(mine, theirs, 0.0, 1.0, 0.0)
        elif self.pair.touch(self.dx, self.dy):
            self._add_touch(mine, theirs, self.pair.enter, self.pair.leave, self.pair.time)

    def _test_turning(self, leg: Advancement, mine: int, theirs: int) -> None:
        """Two that turn can touch more than once. Most pairs are settled by how they end."""
        leg.a = mine
        leg.b = theirs
        leg.sx = self.sx
        leg.sy = self.sy
        leg.dx = self.dx
        leg.dy = self.dy
        last_gap = leg.gap(1.0)
        if last_gap + min(leg.closing(), 0.0) - leg.swing > consts.EPS:
            return
        if self.holds and last_gap < -leg.speed():
            self._add_touch(mine, theirs, 0.0, 1.0, 1.0)
            return
        leave = 0.0
        while leave < 1.0 - consts.CREEP:
            enter = leg.next_touch(leave, last_gap)
            if enter > 1.0:
                return
            leave = leg.next_parting(enter) if self.holds else 1.0
            leg.gap(enter)
            self._add_touch(mine, theirs, enter, leave, enter)

    def _add_touch(self, mine: int, theirs: int, enter: float, leave: float, time: float) -> None:
        """Its normal is that of the last question to `pair`."""
        touch = self.add()
        self.enter[touch] = enter
        self.leave[touch] = leave
        self.time[touch] = time
        self.gap[touch] = self.pair.gap() if time == 0.0 else 0.0
        self.nx[touch] = self.pair.nx
        self.ny[touch] = self.pair.ny
        self.rank[touch] = self.pair.rank
        self.my_proxy[touch] = mine
        self.their_proxy[touch] = theirs

    def _first_new_touch(self, start: float, end: float) -> int:
        held = self._held_until() if self.holds else -1.0
        if held >= 1.0:
            return consts.NONE
        if self.holds:
            self.holds = False
            self.parted = start + (end - start) * max(held, 0.0)
        return self._best_touch(held)

    def _held_until(self) -> float:
        """How far into the leg one proxy after another keeps up the touch. -1 if none does."""
        held = -1.0
        before = -2.0
        while before < held < 1.0:
            before = held
            for touch in range(self.count):
                if self.enter[touch] <= max(held, 0.0):
                    held = max(held, self.leave[touch])
        return held

    def _best_touch(self, after: float) -> int:
        best = consts.NONE
        for touch in range(self.count):
            if self.enter[touch] > after and (best == consts.NONE or self._is_better(touch, best)):
                best = touch
        return best

    def _coincide(self, touch: int, other: int) -> bool:
        later = abs(self.time[touch] - self.time[other])
        return later * (abs(self.dx) + abs(self.dy) + self.stray) <= consts.EPS

    def _is_better(self, touch: int, other: int) -> bool:
        """Earlier, then deeper, then more squarely, then more upright."""
        if not self._coincide(touch, other):
            return self.time[touch] < self.time[other]
        if abs(self.gap[touch] - self.gap[other]) > consts.EPS:
            return self.gap[touch] < self.gap[other]
        if self.rank[touch] != self.rank[other]:
            return self.rank[touch] < self.rank[other]
        if self.rank[touch] == consts.CORNER and self._is_slanted(touch) != self._is_slanted(other):
            return self._is_slanted(touch)  # the joint of a slope has no flat side
        return abs(self.ny[touch]) > abs(self.ny[other])

    def _is_slanted(self, touch: int) -> bool:
        return self.nx[touch] != 0.0 and self.ny[touch] != 0.0

    def _describe(self, touch: int, found: Records, row: int, bx: float, by: float) -> None:
        self._load_touch(touch)
        dx = self.dx * self.time[touch]
        x, y = self.pair.point(dx, self.dy * self.time[touch], self.nx[touch], self.ny[touch])
        nx = self.sign * self.nx[touch]
        found.put(row, found.time[row], nx, self.sign * self.ny[touch], x + bx, y + by)
        for other in range(self.count):
            if self._coincide(touch, other) and self.theirs.row[self.their_proxy[other]] >= 0:
                self._note_cell(other, found, row)

    def _note_cell(self, touch: int, found: Records, row: int) -> None:
        """Keep the first tile touched, by row and then by column."""
        proxy = self.their_proxy[touch]
        self._load_touch(touch)
        self.pair.a.shift(self.dx * self.time[touch], self.dy * self.time[touch])
        column = self.theirs.first_tile_within(proxy, self.pair, consts.EPS)
        tile_row = self.theirs.row[proxy]
        earlier = tile_row == found.row[row] and column < found.column[row]
        if found.row[row] == consts.NONE or tile_row < found.row[row] or earlier:
            found.column[row] = column
            found.row[row] = tile_row

    def _load_boxes(self, a: int, b: int, dx: float, dy: float) -> None:
        x0 = self.bodies.x0[a] + dx
        y0 = self.bodies.y0[a] + dy
        self.pair.a.become(x0, y0, self.bodies.x1[a] + dx, self.bodies.y1[a] + dy, 0.0)
        x0 = self.bodies.x0[b]
        self.pair.b.become(x0, self.bodies.y0[b], self.bodies.x1[b], self.bodies.y1[b], 0.0)

    def _describe_boxes(self, a: int, b: int, found: Records, row: int) -> None:
        self._load_boxes(a, b, 0.0, 0.0)
        self.pair.gap()
        x, y = self.pair.point(0.0, 0.0, self.pair.nx, self.pair.ny)
        found.put(row, found.time[row], self.pair.nx, self.pair.ny, x, y)
