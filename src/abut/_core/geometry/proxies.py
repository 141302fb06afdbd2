"""The convex pieces of the bodies within a region, placed in the world: the mid phase."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry import pose, trig
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.geometry.proxy import Proxy
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies
from abut._core.storage.poses import Poses
from abut._core.storage.shapes import Parts, Shapes
from abut._core.storage.table import Table


class Proxies(Table):
    """A scratch list. Square tiles that adjoin in a row come as one proxy, so they have no seam.

    Places are in the world's axes. Shifts, velocities, and all that is loaded are in `axes`.
    """

    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        self.set_up()
        self.bodies = bodies
        self.shapes = shapes
        self.region = SweptAABB()
        self.local = SweptAABB()  # the region, as a turned body sees it
        self.piece = Proxy()
        self.axes = 0
        self.lag = 0.0  # the share of their turn that turning bodies have still to make
        self.enough = self.limit  # no further row of tiles is collected once there are this many

    def declare(self) -> None:
        self.x0 = self.real_column("x0")
        self.y0 = self.real_column("y0")
        self.x1 = self.real_column("x1")
        self.y1 = self.real_column("y1")
        self.radius = self.real_column("radius")
        self.part = self.int_column("part")  # where its vertices are, or NONE
        self.posed = self.int_column("posed")  # then `ox, oy` is its shift from its anchor
        self.ox = self.real_column("ox")
        self.oy = self.real_column("oy")
        self.slot = self.int_column("slot")
        self.one_way = self.int_column("one_way")
        self.row = self.int_column("row")  # NONE unless it is a tile
        self.first_column = self.int_column("first_column")
        self.last_column = self.int_column("last_column")
        # For a proxy on the move: its distance from the place above, and its velocity.
        self.shift_x = self.real_column("shift_x")
        self.shift_y = self.real_column("shift_y")
        self.ux = self.real_column("ux")
        self.uy = self.real_column("uy")
        # For whoever sweeps against the list.
        self.skipped = self.int_column("skipped")
        self.peer = self.int_column("peer")
        self.time = self.real_column("time")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.rank = self.int_column("rank")

    def load(self, proxy: int, target: Proxy, time: float) -> None:
        """Copy a proxy out, as it will be after `time` more of its motion."""
        dx = self.shift_x[proxy] + self.ux[proxy] * time
        dy = self.shift_y[proxy] + self.uy[proxy] * time
        if self.posed[proxy]:
            self._load_posed(proxy, target)
        else:
            x0 = self.x0[proxy]
            target.become(x0, self.y0[proxy], self.x1[proxy], self.y1[proxy], self.radius[proxy])
            part = self.part[proxy]
            if part != consts.NONE:
                first = self.shapes.parts.first[part]
                sides = self.shapes.parts.sides[part]
                target.take_vertices(
                    self.shapes.vertices, first, sides, self.ox[proxy], self.oy[proxy]
                )
        if self.axes:
            target.enter(self.axes)
        target.shift(dx, dy)

    def _load_posed(self, proxy: int, target: Proxy) -> None:
        slot = self.slot[proxy]
        degrees = -self.lag * pose.turn_of(self.bodies, slot)
        pose.load(self.bodies, self.shapes, slot, self.part[proxy], degrees, target)
        x, y = pose.orbit(self.bodies, slot, self.lag)
        target.shift(self.ox[proxy] + x, self.oy[proxy] + y)
        if degrees == 0.0 and x == 0.0 and y == 0.0:  # so that an edge is just as it was assigned
            target.x0 = self.x0[proxy]
            target.y0 = self.y0[proxy]
            target.x1 = self.x1[proxy]
            target.y1 = self.y1[proxy]

    def heights(self, proxy: int) -> tuple[float, float]:
        """Its top and bottom, before any shift."""
        _, top, _, bottom = axes.box_into(
            self.axes, self.x0[proxy], self.y0[proxy], self.x1[proxy], self.y1[proxy]
        )
        return top, bottom

    def set_motion(self, proxy: int, x: float, y: float, ux: float, uy: float) -> None:
        """From the world's axes."""
        self.shift_x[proxy], self.shift_y[proxy] = axes.into(self.axes, x, y)
        self.ux[proxy], self.uy[proxy] = axes.into(self.axes, ux, uy)

    def upward(self, proxy: int) -> tuple[float, float]:
        """The way that its one-way side faces."""
        x, y = pose.upward(self.bodies, self.slot[proxy], self.lag)
        return axes.into(self.axes, x, y)

    def is_turning(self, proxy: int) -> bool:
        return self.bodies.flags[self.slot[proxy]] & consts.TURNING != 0 and not self.peer[proxy]

    def skip(self, proxy: int, reason: int, on: bool) -> None:
        self.skipped[proxy] = self.skipped[proxy] | reason if on else self.skipped[proxy] & ~reason

    def columns_under(self, proxy: int, x0: float, x1: float) -> tuple[int, int]:
        """The first and last of a proxy's tiles that a span reaches."""
        first = self.first_column[proxy]
        last = self.last_column[proxy]
        if first == last:
            return first, last
        width = self.shapes.cell_w[self.bodies.outline[self.slot[proxy]]]
        low = max(first, min(first + cell_at(x0 - self.x0[proxy], width), last))
        return low, max(low, min(first + cell_at(x1 - self.x0[proxy], width), last))

    def first_tile_within(self, proxy: int, pair: NarrowPhase, gap: float) -> int:
        """The column of a proxy's first tile that is no further than `gap` from `pair.a`."""
        column, last = self.columns_under(proxy, pair.a.x0 - gap, pair.a.x1)
        width = self.shapes.cell_w[self.bodies.outline[self.slot[proxy]]]
        self.load(proxy, pair.b, 0.0)
        while column < last:
            pair.b.x1 = pair.b.x0 + (column + 1 - self.first_column[proxy]) * width
            if pair.distance() <= gap:
                break
            column += 1
        return column

    def is_seam(self, proxy: int, nx: float, ny: float, along_x: float, along_y: float) -> bool:
        """Whether a face of some tiles starts as an inner edge, going this way along it."""
        if self.row[proxy] == consts.NONE or self.one_way[proxy] or nx * ny != 0.0:
            return False
        nx, ny = axes.out_of(self.axes, nx, ny)
        along_x, _ = axes.out_of(self.axes, along_x, along_y)
        column = self.first_column[proxy] if along_x > nx else self.last_column[proxy]
        shape = self.bodies.outline[self.slot[proxy]]
        dx = native.truncate(nx)
        return self.shapes.is_seam(shape, column, self.row[proxy], dx, native.truncate(ny))

    def collect(self, slot: int) -> None:
        """Append the proxies of a body that are in `region`."""
        shape = self.bodies.outline[slot]
        if self.bodies.kind[slot] == consts.TILES:
            self._collect_tiles(slot, shape)
        elif self.bodies.kind[slot] == consts.POSED:
            self._collect_posed(slot, shape)
        elif self.bodies.kind[slot] == consts.POLYGON:
            ox = self.bodies.x0[slot] - self.shapes.anchor_x[shape]
            oy = self.bodies.y0[slot] - self.shapes.anchor_y[shape]
            self._collect_parts(slot, shape, ox, oy, consts.NONE, consts.NONE)
        else:
            x0 = self.bodies.x0[slot]
            y0 = self.bodies.y0[slot]
            if self.region.meets(x0, y0, self.bodies.x1[slot], self.bodies.y1[slot]):
                proxy = self._add(slot, x0, y0, self.bodies.x1[slot], self.bodies.y1[slot])
                self.radius[proxy] = radius_of(self.bodies, slot)

    def merge_twins(self, old: int) -> None:
        """Drop the proxies from `old` on that were already listed. A run of tiles may grow."""
        kept = old
        for proxy in range(old, self.count):
            twin = 0
            while twin < old and not self._are_twins(twin, proxy):
                twin += 1
            if twin == old:
                self.copy(kept, self, proxy)
                kept += 1
            else:
                self.x0[twin] = min(self.x0[twin], self.x0[proxy])
                self.x1[twin] = max(self.x1[twin], self.x1[proxy])
                self.first_column[twin] = min(self.first_column[twin], self.first_column[proxy])
                self.last_column[twin] = max(self.last_column[twin], self.last_column[proxy])
        self.count = kept

    def _are_twins(self, a: int, b: int) -> bool:
        return (
            self.slot[a] == self.slot[b]
            and self.row[a] == self.row[b]
            and self.part[a] == self.part[b]
            and self.first_column[a] <= self.last_column[b]
            and self.first_column[b] <= self.last_column[a]
            and self.y0[a] == self.y0[b]
            and self.y1[a] == self.y1[b]
            and self.radius[a] == self.radius[b]
            and (
                self.last_column[a] - self.first_column[a] > 0
                or self.last_column[b] - self.first_column[b] > 0
                or (self.x0[a] == self.x0[b] and self.x1[a] == self.x1[b])
            )
        )

    def copy(self, target: int, source: Proxies, proxy: int) -> None:
        self.x0[target] = source.x0[proxy]
        self.y0[target] = source.y0[proxy]
        self.x1[target] = source.x1[proxy]
        self.y1[target] = source.y1[proxy]
        self.radius[target] = source.radius[proxy]
        self.part[target] = source.part[proxy]
        self.posed[target] = source.posed[proxy]
        self.ox[target] = source.ox[proxy]
        self.oy[target] = source.oy[proxy]
        self.slot[target] = source.slot[proxy]
        self.one_way[target] = source.one_way[proxy]
        self.row[target] = source.row[proxy]
        self.first_column[target] = source.first_column[proxy]
        self.last_column[target] = source.last_column[proxy]
        self.skipped[target] = source.skipped[proxy]
        self.peer[target] = source.peer[proxy]
        self.shift_x[target] = self.shift_y[target] = self.ux[target] = self.uy[target] = 0.0

    def _add(self, slot: int, x0: float, y0: float, x1: float, y1: float) -> int:
        proxy = self.add()
        self.x0[proxy] = x0
        self.y0[proxy] = y0
        self.x1[proxy] = x1
        self.y1[proxy] = y1
        self.radius[proxy] = 0.0
        self.slot[proxy] = slot
        self.one_way[proxy] = self.bodies.flags[slot] & consts.ONE_WAY
        self.part[proxy] = self.row[proxy] = consts.NONE
        self.first_column[proxy] = self.last_column[proxy] = consts.NONE
        self.shift_x[proxy] = self.shift_y[proxy] = self.ux[proxy] = self.uy[proxy] = 0.0
        self.skipped[proxy] = self.peer[proxy] = self.posed[proxy] = 0
        return proxy

    def _collect_parts(
        self, slot: int, shape: int, ox: float, oy: float, column: int, row: int
    ) -> None:
        part = self._next_part(shape, self.shapes.first_part[shape], self.region, ox, oy)
        while part != consts.NONE:
            x0 = self.shapes.parts.x0[part] + ox
            y0 = self.shapes.parts.y0[part] + oy
            x1 = self.shapes.parts.x1[part] + ox
            proxy = self._add(slot, x0, y0, x1, self.shapes.parts.y1[part] + oy)
            self.radius[proxy] = self.shapes.parts.radius[part]
            self.part[proxy] = part if self.shapes.parts.sides[part] else consts.NONE
            self.ox[proxy] = ox
            self.oy[proxy] = oy
            self.row[proxy] = row
            self.first_column[proxy] = self.last_column[proxy] = column
            part = self._next_part(shape, part + 1, self.region, ox, oy)

    def _next_part(self, shape: int, part: int, region: SweptAABB, ox: float, oy: float) -> int:
        """The first from here on that is in a region, once it is moved by `ox, oy`. Or NONE."""
        first = self.shapes.first_part[shape]
        while part < first + self.shapes.part_count[shape]:
            block = (part - first) & (first - part)
            if block > 1 and not block_meets(self.shapes.parts, part, region, ox, oy):
                part += block
            elif part_meets(self.shapes.parts, part, region, ox, oy):
                return part
            else:
                part += 1
        return consts.NONE

    def _collect_posed(self, slot: int, shape: int) -> None:
        x0 = self.bodies.x0[slot]
        y0 = self.bodies.y0[slot]
        if not self.region.meets(x0, y0, self.bodies.x1[slot], self.bodies.y1[slot]):
            return
        part = pose.first_part(self.bodies, self.shapes, slot)
        if self.shapes.part_count[shape] <= 1:
            self._add_posed(
                self._add(slot, x0, y0, self.bodies.x1[slot], self.bodies.y1[slot]), part
            )
            return
        ox, oy = self._turn_region_back(slot, shape, self.bodies.poses, self.bodies.pose[slot])
        dx, dy = pose.shift(self.bodies, slot)
        part = self._next_part(shape, part, self.local, ox, oy)
        while part != consts.NONE:
            pose.load(self.bodies, self.shapes, slot, part, 0.0, self.piece)
            self.piece.shift(dx, dy)
            if self.region.meets(self.piece.x0, self.piece.y0, self.piece.x1, self.piece.y1):
                proxy = self._add(slot, self.piece.x0, self.piece.y0, self.piece.x1, self.piece.y1)
                self._add_posed(proxy, part)
            part = self._next_part(shape, part + 1, self.local, ox, oy)

    def _turn_region_back(
        self, slot: int, shape: int, poses: Poses, row: int
    ) -> tuple[float, float]:
        """Set `local`, from the pivot. Returns what moves the unturned parts there too."""
        left = max(self.region.left, self.bodies.x0[slot])
        top = max(self.region.top, self.bodies.y0[slot])
        w = 0.5 * (min(self.region.right, self.bodies.x1[slot]) - left)
        h = 0.5 * (min(self.region.bottom, self.bodies.y1[slot]) - top)
        x, y = pose.pivot(self.bodies, slot)
        x, y = trig.rotate(left + w - x, top + h - y, poses.cos[row], -poses.sin[row])
        across = w * abs(poses.cos[row]) + h * abs(poses.sin[row]) + consts.PROBE
        down = w * abs(poses.sin[row]) + h * abs(poses.cos[row]) + consts.PROBE
        self.local.set(x - across, y - down, x + across, y + down, 0.0, 0.0)
        ox = poses.x0[row] - self.shapes.anchor_x[shape] - poses.pivot_x[row]
        return ox, poses.y0[row] - self.shapes.anchor_y[shape] - poses.pivot_y[row]

    def _add_posed(self, proxy: int, part: int) -> None:
        slot = self.slot[proxy]
        self.posed[proxy] = 1
        self.part[proxy] = part
        self.radius[proxy] = (
            radius_of(self.bodies, slot) if part < 0 else self.shapes.parts.radius[part]
        )
        self.ox[proxy], self.oy[proxy] = pose.shift(self.bodies, slot)

    def _collect_tiles(self, slot: int, shape: int) -> None:
        width = self.shapes.cell_w[shape]
        height = self.shapes.cell_h[shape]
        overhang = self.shapes.overhang[shape]
        x = self.bodies.x0[slot]
        y = self.bodies.y0[slot]
        first_row = max(0, cell_at(self.region.top - overhang - y, height))
        last_row = cell_at(self.region.bottom + overhang - y, height)
        first, last = self._columns_in(shape, self.region.left - x, self.region.right - x)
        narrows = abs(self.region.dx) > width and self.region.is_diagonal()
        for row in range(first_row, min(last_row + 1, self.shapes.row_count[shape])):
            if narrows:
                top = y + row * height
                left, right = self.region.span(top - overhang, top + height + overhang)
                first, last = self._columns_in(shape, left - x, right - x)
            cells = self.shapes.first_cell[shape] + row * self.shapes.column_count[shape]
            column = first
            while column <= last and self.shapes.cells.kind[cells + column] == consts.EMPTY_CELL:
                column += 1
            if column <= last:
                self._collect_row(slot, shape, row, column, last)
            if self.count >= self.enough:
                return

    def _columns_in(self, shape: int, left: float, right: float) -> tuple[int, int]:
        first = cell_at(left - self.shapes.overhang[shape], self.shapes.cell_w[shape])
        last = cell_at(right + self.shapes.overhang[shape], self.shapes.cell_w[shape])
        return max(0, first), min(last, self.shapes.column_count[shape] - 1)

    def _collect_row(self, slot: int, shape: int, row: int, column: int, last: int) -> None:
        cells = self.shapes.first_cell[shape] + row * self.shapes.column_count[shape]
        while column <= last:
            kind = self.shapes.cells.kind[cells + column]
            end = column + 1
            if kind > consts.EMPTY_CELL:
                left = self.bodies.x0[slot] + column * self.shapes.cell_w[shape]
                top, _ = self.shapes.row_span(
                    shape, row, self.bodies.y0[slot], self.bodies.y1[slot]
                )
                self._collect_parts(slot, shape + kind, left, top, column, row)
            elif kind != consts.EMPTY_CELL:
                while end <= last and self.shapes.cells.kind[cells + end] == kind:
                    end += 1
                self._add_run(slot, shape, row, column, end, kind)
            column = end

    def _add_run(self, slot: int, shape: int, row: int, column: int, end: int, kind: int) -> None:
        x0 = self.bodies.x0[slot] + column * self.shapes.cell_w[shape]
        x1 = self.bodies.x0[slot] + end * self.shapes.cell_w[shape]
        y0, y1 = self.shapes.row_span(shape, row, self.bodies.y0[slot], self.bodies.y1[slot])
        proxy = self._add(slot, x0, y0, x1, y1)
        self.row[proxy] = row
        self.first_column[proxy] = column
        self.last_column[proxy] = end - 1
        if kind == consts.ONE_WAY_CELL:
            self.one_way[proxy] = consts.ONE_WAY


def cell_at(distance: float, size: float) -> int:
    """-1 for anywhere before the first."""
    cells = distance / size
    return -1 if cells < 0.0 else native.truncate(min(cells, consts.LIMIT))


def radius_of(bodies: Bodies, slot: int) -> float:
    """0 for a box, and for a circle too small to tell from one."""
    if bodies.form(slot) == consts.CIRCLE and bodies.w[slot] > consts.SKIN:
        return 0.5 * bodies.w[slot]
    return 0.0


def part_meets(parts: Parts, part: int, region: SweptAABB, x: float, y: float) -> bool:
    x0 = parts.x0[part] + x
    return region.meets(x0, parts.y0[part] + y, parts.x1[part] + x, parts.y1[part] + y)


def block_meets(parts: Parts, part: int, region: SweptAABB, x: float, y: float) -> bool:
    left = parts.left[part] + x
    return region.meets(left, parts.top[part] + y, parts.right[part] + x, parts.bottom[part] + y)


def load_convex(bodies: Bodies, shapes: Shapes, slot: int, own: int, target: Proxy) -> None:
    """The one piece of a convex body, whose box is in the axes `own` for now."""
    if bodies.kind[slot] <= consts.CIRCLE:
        radius = radius_of(bodies, slot)
        target.become(bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot], radius)
        return
    part = pose.first_part(bodies, shapes, slot)
    if bodies.kind[slot] == consts.POSED:
        pose.load(bodies, shapes, slot, part, 0.0, target)
    elif bodies.kind[slot] == consts.POLYGON:
        target.become_part(shapes.parts, shapes.vertices, part, 0.0, 0.0)
    else:  # tiles, which can be moved but not blocked
        target.become(0.0, 0.0, 0.0, 0.0, 0.0)
    if own:
        target.enter(own)
    target.set_x(bodies.x0[slot], bodies.x1[slot])
    target.set_y(bodies.y0[slot], bodies.y1[slot])
