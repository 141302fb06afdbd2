"""A uniform grid made for one batch of rays, which walk it cell by cell (Amanatides and Woo)."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.spatial.queries import Queries
from abut._core.storage.table import IntList


class RayGrid:
    """It only finds the bodies on a ray's way. `Queries` tests them, so the bits are the same."""

    def __init__(self, queries: Queries) -> None:
        self.queries = queries
        self.bodies = queries.bodies
        self.starts = IntList()  # of each cell's entries
        self.entries = IntList()
        self.large = IntList()  # bodies that every ray is tested against
        self.x = self.y = self.scale = 0.0
        self.columns = self.rows = 0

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
        self.scale = min(math.sqrt(count / (w * h)), count / max(w, h))
        self.x = left - 1.0 / self.scale
        self.y = top - 1.0 / self.scale
        self.columns = native.truncate(w * self.scale) + 3
        self.rows = native.truncate(h * self.scale) + 3
        cells = self.columns * self.rows
        if not self.starts.reserve(cells + 1):
            return False
        for cell in range(cells + 1):
            self.starts.at[cell] = 0
        self._file(False)
        end = fullest = 0
        for cell in range(cells + 1):
            fullest = max(fullest, self.starts.at[cell])
            end += self.starts.at[cell]
            self.starts.at[cell] = end
        if max(fullest, self.large.count) > 48 or not self.entries.reserve(end):
            return False
        self._file(True)
        return True

    def _file(self, fills: bool) -> None:
        """The two passes of a counting sort."""
        self.large.count = 0
        for i in range(self.queries.slots.count):
            slot = self.queries.slots.at[i]
            box = 4 * slot
            left, right = self._cells(box + consts.LEFT, self.x, self.columns)
            top, bottom = self._cells(box + consts.TOP, self.y, self.rows)
            if (right - left) * (bottom - top) > 64 or self.bodies.kind[slot] == consts.TILES:
                self.large.push(slot)
                continue
            for row in range(top, bottom):
                for cell in range(row * self.columns + left, row * self.columns + right):
                    self.starts.at[cell] = self.starts.at[cell] + (-1 if fills else 1)
                    if fills:
                        self.entries.at[self.starts.at[cell]] = slot

    def _cells(self, edge: int, origin: float, count: int) -> tuple[int, int]:
        low = (self.bodies.bounds[edge] - consts.MARGIN - origin) * self.scale
        high = (self.bodies.bounds[edge + 2] + consts.MARGIN - origin) * self.scale
        return native.truncate(max(low, 0.0)), native.truncate(min(high + 1.0, count))

    def cast(self, queries: Queries, x: float, y: float, dx: float, dy: float) -> None:
        """As `Queries.cast`, for the nearest hit of the ray that has been placed there."""
        queries.begin_cast(dx, dy)
        column = native.truncate((x - self.x) * self.scale)
        row = native.truncate((y - self.y) * self.scale)
        # When it crosses into the next column and the next row, and how long each takes.
        across = (self.x + (column + (queries.pace_x > 0.0)) / self.scale - x) * queries.pace_x
        down = (self.y + (row + (queries.pace_y > 0.0)) / self.scale - y) * queries.pace_y
        per_column = abs(queries.pace_x) / self.scale
        per_row = abs(queries.pace_y) / self.scale
        across = across if dx != 0.0 else consts.FOREVER
        down = down if dy != 0.0 else consts.FOREVER
        cell = row * self.columns + column
        next_column = 1 if dx > 0.0 else -1
        next_row = self.columns if dy > 0.0 else -self.columns
        while True:
            for entry in range(self.starts.at[cell], self.starts.at[cell + 1]):
                queries.cast_at(self.entries.at[entry], dx, dy, 0)
            if min(across, down) > (queries.hits.time[0] if queries.hits.count else 1.0):
                break
            if across < down:
                cell += next_column
                across = across + per_column
            else:
                cell += next_row
                down = down + per_row
        for i in range(self.large.count):
            queries.cast_at(self.large.at[i], dx, dy, 0)
        queries.end_cast(dx, dy, True)
