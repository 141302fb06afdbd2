"""What is in a shape, and what a moving shape would hit."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import aabb, proxies
from abut._core.geometry.proxies import Proxies
from abut._core.geometry.records import Hits
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.spatial.grazes import Grazes
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Queries:
    """The shape asked about is put in the spare row after the last body."""

    def __init__(self, index: SpatialIndex) -> None:
        self.index = index
        self.bodies = index.bodies
        self.sweep = ShapeCast(index.bodies, index.shapes)
        self.theirs = self.sweep.proxies
        self.mine = Proxies(index.bodies, index.shapes)
        self.region = SweptAABB()
        self.sorter = index.sorter
        self.probe = 0
        self.start = SweptAABB()  # around the shape, with a margin
        self.pace_x = self.pace_y = 0.0
        self.is_ray = False
        self.grazes = Grazes()
        # The filters.
        self.ignored = IntList()  # more slots, beside `ignore`, in rising order
        self.groups = IntList()  # empty for all of them
        self.ignore = self.solid_to = consts.NONE
        # The answers.
        self.slots = IntList()
        self.hits = Hits()

    def ask(self, kind: int, outline: int, x0: float, y0: float, x1: float, y1: float) -> None:
        """Set the shape, and clear the filters and the answers."""
        self.groups.count = self.ignored.count = 0
        self.ignore = self.solid_to = consts.NONE
        self.place(kind, outline, x0, y0, x1, y1)

    def place(self, kind: int, outline: int, x0: float, y0: float, x1: float, y1: float) -> None:
        """As `ask`, keeping the filters."""
        self.is_ray = kind == consts.BOX and x0 == x1 and y0 == y1
        self.probe = self.bodies.count
        self.bodies.set_box(self.probe, x0, y0, x1, y1)
        self.bodies.w[self.probe] = x1 - x0
        self.bodies.kind[self.probe] = kind
        self.bodies.outline[self.probe] = outline
        self.bodies.flags[self.probe] = self.mine.count = 0
        self.slots.count = self.hits.count = 0
        pad = consts.AABB_MARGIN + self.index.shapes.overhang[outline]
        self.start.set(x0 - pad, y0 - pad, x1 + pad, y1 + pad, 0.0, 0.0)

    def overlap(self, depth: float) -> None:
        """List in `slots` the bodies that overlap the shape by more than `depth`."""
        self._search(0.0, 0.0, 0.0, 0.0)
        self.sweep.heeds_one_way = self.solid_to != consts.NONE
        for i in range(self.index.found.count):
            slot = self.index.found.at[i]
            if self._passes(slot) and self._overlaps(slot, depth):
                self.slots.push(slot)
        self.sorter.sort(self.slots)

    def list_candidates(self) -> None:
        """List in `slots` the bodies that pass the filters, and whose bounds may meet the shape."""
        self._search(0.0, 0.0, 0.0, 0.0)
        for i in range(self.index.found.count):
            if self._passes(self.index.found.at[i]):
                self.slots.push(self.index.found.at[i])
        self.sorter.sort(self.slots)

    def cast(self, dx: float, dy: float, nearest_only: bool) -> None:
        """List in `hits` the first hit on each body, or just the nearest."""
        self.begin_cast(dx, dy)
        if nearest_only:
            # Most long rays are stopped early, and then the rest need not be searched.
            self._cast_stretch(dx, dy, 0.0, 0.375, True)
            rest = self.hits.time[0] if self.hits.count else 1.0
            if rest >= 0.375:
                self._cast_stretch(dx, dy, 0.375, rest, True)
        else:
            self._cast_stretch(dx, dy, 0.0, 1.0, False)
        self.end_cast(dx, dy, nearest_only)

    def begin_cast(self, dx: float, dy: float) -> None:
        self.pace_x = pace_of(dx)
        self.pace_y = pace_of(dy)
        self.sweep.heeds_one_way = self.solid_to != consts.NONE
        if self.sweep.heeds_one_way:
            self.sweep.max_gradient = self.bodies.max_gradient[self.solid_to]
        self.grazes.count = self.grazes.sides_seen = 0

    def end_cast(self, dx: float, dy: float, nearest_only: bool) -> None:
        if self.grazes.sides_seen == 3:
            self._record_pinches(math.sqrt(dx * dx + dy * dy), nearest_only)

    def _record_pinches(self, length: float, nearest: bool) -> None:
        self.grazes.keep_pinches(self.sorter, length)
        for i in range(self.grazes.order.count):
            graze = self.grazes.order.at[i]
            slot = self.grazes.slot(graze)
            hit = 0
            while not nearest and hit < self.hits.count and self._slot_of(hit) != slot:
                hit += 1
            inside = self.grazes.nx[graze] == 0.0 and self.grazes.ny[graze] == 0.0
            if hit == self.hits.count:
                self.hits.copy(self.hits.add(), self.grazes, graze)
            elif self._comes_before(hit, slot, self.grazes.time[graze], inside):
                self.hits.copy(hit, self.grazes, graze)

    def _slot_of(self, hit: int) -> int:
        return pair_key.second(self.hits.key[hit])

    def _cast_stretch(self, dx: float, dy: float, start: float, end: float, nearest: bool) -> None:
        self._search(dx * start, dy * start, dx * (end - start), dy * (end - start))
        if not nearest:
            self.sorter.sort(self.index.found)
        for i in range(self.index.found.count):
            self.cast_at(self.index.found.at[i], dx, dy, 0 if nearest else self.hits.count)

    def cast_at(self, slot: int, dx: float, dy: float, first: int) -> None:
        """Put a hit on a body in row `first`, unless an earlier one is there."""
        limit = self.hits.time[first] if self.hits.count > first else 1.0
        if self._reaches(slot, limit) and self._passes(slot):
            self._sweep_at(slot, dx, dy, first)

    def _sweep_at(self, slot: int, dx: float, dy: float, first: int) -> None:
        plain = self.bodies.kind[slot] | self.bodies.kind[self.probe] == consts.BOX
        thin = self.sweep.heeds_one_way and self.bodies.has(slot, consts.ONE_WAY)
        if plain and self.index.uses(consts.QUERY_SHORTCUTS) and not thin:
            time, upright = aabb.square_hit(self.bodies, self.probe, slot, dx, dy)
            if time != consts.FOREVER:
                if self._replaces(first, slot, time, False):
                    self._record_box(self.bodies, slot, time, upright, dx, dy)
                return
        self._list_mine(slot, dx, dy)
        if (
            self.is_ray
            and self.bodies.kind[slot] == consts.TILES
            and self.index.uses(consts.QUERY_SHORTCUTS)
        ):
            self._walk_tiles(slot, dx, dy, first)
            return
        for mine in range(self.mine.count):
            self._list_theirs(mine, slot, dx, dy)
            self._cast_listed(slot, dx, dy, first, 0.0, 1.0)

    def _walk_tiles(self, slot: int, dx: float, dy: float, first: int) -> None:
        """Follow a ray through a layer a few cells at a time, as far as its first hit."""
        shape = self.bodies.outline[slot]
        across = self.index.shapes.cell_w[shape] * abs(self.pace_x)
        stride = 4.0 * min(across, self.index.shapes.cell_h[shape] * abs(self.pace_y))
        stride = max(stride, 0.001)  # the bounds of a layer can be far larger than it is
        time, leave = self._span(slot)
        time = max(time, 0.0)
        while time <= min(leave, self.hits.time[first] if self.hits.count > first else 1.0):
            part = min(stride, 1.0 - time)
            x = self.start.x0 + dx * time - consts.MARGIN
            y = self.start.y0 + dy * time - consts.MARGIN
            side = 2.0 * (consts.MARGIN + consts.AABB_MARGIN)
            self.theirs.region.set(x, y, x + side, y + side, dx * part, dy * part)
            self.theirs.count = 0
            self.theirs.collect(slot)
            if self.theirs.count:
                self.mine.load(0, self.sweep.me, 0.0)
                self._cast_listed(slot, dx, dy, first, time, time + stride)
            time += stride

    def _search(self, x: float, y: float, dx: float, dy: float) -> None:
        """Around the shape, once it is moved by `x, y`, and along a move from there."""
        x0 = self.start.x0 + x
        self.region.set(x0, self.start.y0 + y, self.start.x1 + x, self.start.y1 + y, dx, dy)
        group = consts.NONE if self.solid_to == consts.NONE else self.bodies.group[self.solid_to]
        self.index.search(self.region, self.groups, group)

    def _passes(self, slot: int) -> bool:
        if self.bodies.flags[slot] & consts.PRESENT != consts.PRESENT or slot == self.ignore:
            return False
        if self.ignored.count and self._is_ignored(slot):
            return False
        if self.solid_to == consts.NONE:
            return True
        child = self.bodies.has(self.solid_to, consts.CHILD)
        return not child and self.bodies.can_meet(self.solid_to, slot)

    def _is_ignored(self, slot: int) -> bool:
        low = 0
        high = self.ignored.count - 1
        while low < high:
            middle = (low + high) >> 1
            if self.ignored.at[middle] < slot:
                low = middle + 1
            else:
                high = middle
        return self.ignored.at[low] == slot

    def _list_mine(self, slot: int, dx: float, dy: float) -> None:
        """The proxies of the shape that come near a body."""
        if self.mine.count == 1 and self.bodies.kind[self.probe] <= consts.CIRCLE:
            return  # its only proxy is listed already
        box = 4 * slot
        self.mine.region.set(
            self.bodies.bounds[box + consts.LEFT],
            self.bodies.bounds[box + consts.TOP],
            self.bodies.bounds[box + consts.RIGHT],
            self.bodies.bounds[box + consts.BOTTOM],
            -dx,
            -dy,
        )
        self.mine.count = 0
        self.mine.collect(self.probe)

    def _list_theirs(self, mine: int, slot: int, dx: float, dy: float) -> None:
        self.mine.load(mine, self.sweep.me, 0.0)
        x0 = self.sweep.me.x0 - consts.MARGIN
        y0 = self.sweep.me.y0 - consts.MARGIN
        x1 = self.sweep.me.x1 + consts.MARGIN
        self.theirs.region.set(x0, y0, x1, self.sweep.me.y1 + consts.MARGIN, dx, dy)
        self.theirs.count = 0
        self.theirs.collect(slot)

    def _overlaps(self, slot: int, depth: float) -> bool:
        probe = self.probe
        plain = self.bodies.kind[slot] | self.bodies.kind[probe] == consts.BOX
        if plain and self.index.uses(consts.QUERY_SHORTCUTS) and self.solid_to == consts.NONE:
            across = self.bodies.x1[probe] - self.bodies.x0[slot]
            across = min(across, self.bodies.x1[slot] - self.bodies.x0[probe])
            down = self.bodies.y1[probe] - self.bodies.y0[slot]
            return min(across, down, self.bodies.y1[slot] - self.bodies.y0[probe]) > depth
        self._list_mine(slot, 0.0, 0.0)
        for mine in range(self.mine.count):
            # Under a large shape, the first few rows of tiles nearly always settle it.
            if self._proxy_overlaps(mine, slot, depth, 4096):
                return True
            if self.theirs.count >= 4096 and self._proxy_overlaps(
                mine, slot, depth, self.theirs.limit
            ):
                return True
        return False

    def _proxy_overlaps(self, mine: int, slot: int, depth: float, enough: int) -> bool:
        self.theirs.enough = enough
        self._list_theirs(mine, slot, 0.0, 0.0)
        self.theirs.enough = self.theirs.limit
        for proxy in range(self.theirs.count):
            near = self.counts(proxy) and self.sweep.is_near(proxy, 0.0, 0.0)
            if near and self.sweep.pair.gap() < -depth:
                return True
        return depth > 0.0 and self._proxy_at_seam() != consts.NONE

    def _proxy_at_seam(self) -> int:
        """A shape with no area can lie between two proxies of a body, and be inside neither."""
        flat = min(self.sweep.me.x1 - self.sweep.me.x0, self.sweep.me.y1 - self.sweep.me.y0) == 0.0
        if self.theirs.count < 2 or not (flat or self.sweep.me.kind == consts.SEGMENT):
            return consts.NONE
        for proxy in range(self.theirs.count):
            near = self.counts(proxy) and self.sweep.is_near(proxy, 0.0, 0.0)
            if near and self.sweep.pair.gap() <= consts.EPS:
                x, y = self.sweep.pair.point(0.0, 0.0, self.sweep.pair.nx, self.sweep.pair.ny)
                if self.sweep.is_surrounded(x, y):
                    return proxy
        return consts.NONE

    def counts(self, proxy: int) -> bool:
        """A one-way surface is only solid to a body whose feet are at or above it."""
        if self.solid_to == consts.NONE or not self.theirs.one_way[proxy]:
            return True
        x, y = self.theirs.upward(proxy)
        proxies.load_convex(self.bodies, self.theirs.shapes, self.solid_to, 0, self.theirs.piece)
        feet = -self.theirs.piece.extent(-x, -y)
        self.theirs.load(proxy, self.theirs.piece, 0.0)
        if self.theirs.part[proxy] == consts.NONE and self.theirs.radius[proxy] == 0.0:
            return feet >= self.theirs.piece.extent(x, y) - consts.EPS
        return feet >= -self.theirs.piece.extent(-x, -y) - consts.EPS  # its top is not level

    def _reaches(self, slot: int, limit: float) -> bool:
        """Whether the shape's box gets to a body's bounds by a time."""
        enter, leave = self._span(slot)
        return (enter <= min(leave, limit)) & (leave >= 0.0)

    def _span(self, slot: int) -> tuple[float, float]:
        """When the shape's box enters a body's bounds, and when it leaves them."""
        left = (self.bodies.bounds[4 * slot + consts.LEFT] - self.start.x1) * self.pace_x
        top = (self.bodies.bounds[4 * slot + consts.TOP] - self.start.y1) * self.pace_y
        right = (self.bodies.bounds[4 * slot + consts.RIGHT] - self.start.x0) * self.pace_x
        bottom = (self.bodies.bounds[4 * slot + consts.BOTTOM] - self.start.y0) * self.pace_y
        enter = max(min(left, right), min(top, bottom))
        return enter, min(max(left, right), max(top, bottom))

    def _cast_listed(
        self, slot: int, dx: float, dy: float, first: int, start: float, end: float
    ) -> None:
        """Cast at the proxies in `theirs`, which are those met between two times."""
        if self.is_ray:
            self.grazes.note(self.sweep, self.hits, dx, dy)
        proxy = self._proxy_around() if start == 0.0 else consts.NONE
        time = 0.0
        if proxy == consts.NONE:
            time = self.sweep.run(dx, dy, 0.0)
            proxy = self.sweep.first
        else:
            self.theirs.nx[proxy] = self.theirs.ny[proxy] = 0.0
        if time <= end:
            inside = self.theirs.nx[proxy] == 0.0 and self.theirs.ny[proxy] == 0.0
            if self._replaces(first, slot, time, inside):
                self._record(proxy, time, dx, dy)

    def _replaces(self, hit: int, slot: int, time: float, inside: bool) -> bool:
        """Whether a new hit comes before the one in a row, if there is any. That one is dropped."""
        if self.hits.count > hit and not self._comes_before(hit, slot, time, inside):
            return False
        self.hits.count = hit
        return True

    def _comes_before(self, hit: int, slot: int, time: float, inside: bool) -> bool:
        if time != self.hits.time[hit]:
            return time < self.hits.time[hit]
        # Of two at the very same time, the older body wins, in whatever order they come.
        # Within one body, starting inside it comes before any face.
        was_inside = self.hits.nx[hit] == 0.0 and self.hits.ny[hit] == 0.0
        rival = self._slot_of(hit)
        return slot < rival or (slot == rival and inside and not was_inside)

    def _record_box(
        self, bodies: Bodies, slot: int, time: float, upright: bool, dx: float, dy: float
    ) -> None:
        x0 = bodies.x0[self.probe] + dx * time
        y0 = bodies.y0[self.probe] + dy * time
        x = aabb.meeting(x0, bodies.x1[self.probe] + dx * time, bodies.x0[slot], bodies.x1[slot])
        y = aabb.meeting(y0, bodies.y1[self.probe] + dy * time, bodies.y0[slot], bodies.y1[slot])
        nx = math.copysign(1.0 - upright, -dx)
        hit = self.hits.add()
        self.hits.put(hit, time, nx, math.copysign(1.0 * upright, -dy), x, y)
        self.hits.key[hit] = pair_key.pack(0, slot, 0, 0)

    def _proxy_around(self) -> int:
        """A proxy that the shape starts inside, or NONE."""
        for proxy in range(self.theirs.count):
            solid = not (self.sweep.heeds_one_way and self.theirs.one_way[proxy])
            if solid and self.sweep.is_inside(proxy):
                return proxy
        return self._proxy_at_seam()

    def _record(self, proxy: int, time: float, dx: float, dy: float) -> None:
        self.sweep.me.shift(dx * time, dy * time)
        self.hits.record(0, self.sweep, proxy, time)
        hit = self.hits.count - 1
        if self.hits.nx[hit] == 0.0 and self.hits.ny[hit] == 0.0:
            self.hits.column[hit] = self.theirs.first_tile_within(
                proxy, self.sweep.pair, -consts.EPS
            )
            self.hits.x[hit] = 0.5 * (self.sweep.me.x0 + self.sweep.me.x1)
            self.hits.y[hit] = 0.5 * (self.sweep.me.y0 + self.sweep.me.y1)


def pace_of(move: float) -> float:
    """The time that a unit of length takes."""
    return 1.0 / (move if abs(move) > 1e-30 else 1e-30)
