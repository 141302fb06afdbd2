"""A uniform grid made for one batch of rays, which walk it cell by cell (Amanatides and Woo)."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.geometry import aabb
from abut._core.spatial.queries import Queries
from abut._core.storage.table import IntList, Table


class RayEntries(Table):
    """Cell by cell, each body with the centre of its bounds and half their size."""

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        self.box = self.real_column("box", 4)


class RayGrid:
    """It finds the bodies on a ray's way, and tests them as `Queries` does, to the bit."""

    def __init__(self, queries: Queries) -> None:
        self.queries = queries
        self.bodies = queries.bodies
        self.starts = IntList()  # of each cell's entries
        self.entries = RayEntries()
        self.met = IntList()  # in one cell
        self.large = IntList()  # bodies that every ray is tested against
        self.x = self.y = self.size = self.scale = 0.0
        self.columns = self.rows = 0
        self.struck = consts.NONE
        self.is_upright = self.is_all_boxes = False

    def build(
        self, queries: Queries, left: float, top: float, right: float, bottom: float, rays: int
    ) -> bool:
        """Over the bounds of the rays. False if searching the index for each would be quicker."""
        queries.place(consts.BOX, 0, left, top, right, bottom)
        queries.list_candidates()
        count = queries.slots.count
        if count < 16 or count > 8 * rays:
            return False
        w, h = right - left + 1.0, bottom - top + 1.0
        self.scale = min(math.sqrt(1.3 * count / (w * h)), count / max(w, h))
        self.size = 1.0 / self.scale
        self.x = left - self.size
        self.y = top - self.size
        self.columns = native.truncate(w * self.scale) + 3
        self.rows = native.truncate(h * self.scale) + 3
        cells = self.columns * self.rows
        if not (self.starts.reserve(cells + 1) and self.met.reserve(49)):
            return False
        for cell in range(cells + 1):
            self.starts.at[cell] = 0
        self._file(False)
        end = fullest = 0
        for cell in range(cells + 1):
            fullest = max(fullest, self.starts.at[cell])
            end += self.starts.at[cell]
            self.starts.at[cell] = end
        if max(fullest, self.large.count) > 48 or not self.entries.reserve(end + 3):
            return False
        self._file(True)
        return True

    def _file(self, fills: bool) -> None:
        """The two passes of a counting sort."""
        self.large.count = 0
        self.is_all_boxes = self.queries.index.uses(consts.QUERY_SHORTCUTS)
        for i in range(self.queries.slots.count):
            slot = self.queries.slots.at[i]
            box = 4 * slot
            left, right = self._cells(box + consts.LEFT, self.x, self.columns)
            top, bottom = self._cells(box + consts.TOP, self.y, self.rows)
            self.is_all_boxes &= self.bodies.kind[slot] == consts.BOX
            if (right - left) * (bottom - top) > 64 or self.bodies.kind[slot] == consts.TILES:
                self.large.push(slot)
                self.is_all_boxes = False
                continue
            for row in range(top, bottom):
                for cell in range(row * self.columns + left, row * self.columns + right):
                    self.starts.at[cell] = self.starts.at[cell] + (-1 if fills else 1)
                    if fills:
                        self._enter(self.starts.at[cell], slot)

    def _enter(self, entry: int, slot: int) -> None:
        self.entries.slot[entry] = slot
        for axis in range(2):
            low = self.bodies.bounds[4 * slot + axis]
            high = self.bodies.bounds[4 * slot + axis + 2]
            self.entries.box[4 * entry + axis] = 0.5 * (low + high)
            self.entries.box[4 * entry + axis + 2] = 0.5 * (high - low) + consts.MARGIN

    def _cells(self, edge: int, origin: float, count: int) -> tuple[int, int]:
        low = (self.bodies.bounds[edge] - consts.MARGIN - origin) * self.scale
        high = (self.bodies.bounds[edge + 2] + consts.MARGIN - origin) * self.scale
        return native.truncate(max(low, 0.0)), native.truncate(min(high + 1.0, count))

    def cast(self, queries: Queries, x: float, y: float, dx: float, dy: float) -> None:
        """As `Queries.cast`, for the nearest hit of the ray that has been placed there."""
        queries.begin_cast(dx, dy)
        self._walk(queries, x, y, dx, dy, False)
        for i in range(self.large.count):
            queries.cast_at(self.large.at[i], dx, dy, 0)
        queries.end_cast(dx, dy, True)

    def cast_at_boxes(self, queries: Queries, x: float, y: float, dx: float, dy: float) -> float:
        """Fast path if `is_all_boxes`: the time of a ray, or -1 if it is in any doubt.

        What it hits is then in `struck`, and whether from above or below in `is_upright`.
        """
        self.bodies.set_box(queries.probe, x, y, x, y)
        self.struck = consts.NONE
        return self._walk(queries, x, y, dx, dy, True)

    def _walk(
        self, queries: Queries, x: float, y: float, dx: float, dy: float, only_boxes: bool
    ) -> float:
        """Returns the time of the first hit, or 1."""
        pace_x = 1.0 / (dx if abs(dx) > 1e-30 else 1e-30)
        pace_y = 1.0 / (dy if abs(dy) > 1e-30 else 1e-30)
        column = native.truncate((x - self.x) * self.scale)
        row = native.truncate((y - self.y) * self.scale)
        # When it crosses into the next column and the next row, and how long each takes.
        across = (self.x + (column + (dx >= 0.0)) * self.size - x) * pace_x
        down = (self.y + (row + (dy >= 0.0)) * self.size - y) * pace_y
        across = across if abs(dx) > 1e-30 else 1e30
        down = down if abs(dy) > 1e-30 else 1e30
        per_column = abs(pace_x) * self.size
        per_row = abs(pace_y) * self.size
        cell = row * self.columns + column
        next_column = 2 * (dx > 0.0) - 1
        next_row = self.columns * (2 * (dy > 0.0) - 1)
        limit = 1.0
        last = consts.NONE  # a body is often in the next cell too
        while True:
            for i in range(self._list_met(cell, x, y, dx, dy, last)):
                last = self.entries.slot[self.met.at[i]]
                if not only_boxes:
                    queries.cast_at(last, dx, dy, 0)
                    limit = queries.hits.time[0] if queries.hits.count else 1.0
                elif self._reaches(self.met.at[i], x, y, pace_x, pace_y, limit):
                    limit = self._strike(queries, last, dx, dy, limit)
            if min(across, down) > limit:
                return limit
            sideways = across < down  # no branch, since it could not be predicted
            cell += next_row + sideways * (next_column - next_row)
            across = across + sideways * per_column
            down = down + (1 - sideways) * per_row

    def _reaches(
        self, entry: int, x: float, y: float, pace_x: float, pace_y: float, limit: float
    ) -> bool:
        box = self.entries.box
        across, wide = (box[4 * entry] - x) * pace_x, box[4 * entry + 2] * abs(pace_x)
        down, high = (box[4 * entry + 1] - y) * pace_y, box[4 * entry + 3] * abs(pace_y)
        return (max(across - wide, down - high) <= limit) & (min(across + wide, down + high) >= 0.0)

    def _strike(self, queries: Queries, slot: int, dx: float, dy: float, limit: float) -> float:
        if slot == queries.ignore:
            return limit
        time, is_upright = aabb.square_hit(self.bodies, queries.probe, slot, dx, dy)
        if time == consts.FOREVER:
            return -1.0
        if time < limit or (time == limit and slot < self.struck):
            self.struck = slot
            self.is_upright = is_upright
        return min(time, limit)

    def _list_met(self, cell: int, x: float, y: float, dx: float, dy: float, last: int) -> int:
        """List the entries of a cell whose bounds are on the ray's line. Returns how many."""
        count = 0
        box = self.entries.box
        entry = self.starts.at[cell]
        end = self.starts.at[cell + 1]
        while True:
            for _ in range(3):  # a fixed number at a time, so that the loop's end is predicted
                aside = abs((box[4 * entry] - x) * dy - (box[4 * entry + 1] - y) * dx)
                width = box[4 * entry + 2] * abs(dy) + box[4 * entry + 3] * abs(dx)
                self.met.at[count] = entry
                count += (aside <= width) & (self.entries.slot[entry] != last) & (entry < end)
                entry += 1
            if entry >= end:
                return count
