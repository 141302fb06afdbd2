"""A hierarchical spatial hash: one grid for each group and class of size, built by counting sort.

Groups with much the same rules count as one, their kin.

A grid's cells are sized by its largest body, and a body is filed under the cell of its top left
corner. Cells share a table of buckets, wrapping around, so neither the size of the scene nor a
body far away costs anything. A grid is only sorted into buckets once it is searched.
"""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.table import IntList, Table


class Grids(Table):
    def declare(self) -> None:
        self.group = self.int_column("group")
        self.kind = self.int_column("kind")  # its place in `Scales.grid`
        self.first = self.int_column("first")
        self.size = self.int_column("size")
        self.max_w = self.real_column("max_w")
        self.max_h = self.real_column("max_h")
        self.per_x = self.real_column("per_x")  # cells per unit of length
        self.per_y = self.real_column("per_y")
        self.span = self.int_column("span")  # columns to the widest body, if it pairs with itself
        self.searches = self.int_column("searches")
        self.mask = self.long_column("mask")  # 0 until it is sorted
        self.stride = self.long_column("stride")  # buckets from one row of cells to the next
        self.first_bucket = self.long_column("first_bucket")


class Scales(Table):
    """Each group's usual size, and its grid for each of 8 by 8 classes of size around that."""

    def declare(self) -> None:
        self.w = self.real_column("w")
        self.h = self.real_column("h")
        self.largest = self.int_column("largest")
        self.grid = self.int_column("grid", 64)


class Entries(Table):
    def declare(self) -> None:
        self.slot = self.int_column("slot")  # grid by grid
        # Scratch: the grid of a run that starts here, or an entry's bucket.
        self.tag = self.int_column("tag")
        self.sorted_slot = self.int_column("sorted_slot")  # and within a grid, bucket by bucket
        self.sorted_bucket = self.int_column("sorted_bucket")
        self.sorted_row = self.int_column("sorted_row")  # the low bits of its row of cells
        # Scratch: the end of a run that starts here, or an entry's row.
        self.mark = self.int_column("mark")


class Buckets(Table):
    def declare(self) -> None:
        self.start = self.int_column("start")


class GridSet:
    def __init__(self, bodies: Bodies, matrix: FilterMatrix, home: int) -> None:
        self.bodies = bodies
        self.matrix = matrix
        self.home = home  # an entry whose body now lives elsewhere is out of date
        self.grids = Grids()
        self.scales = Scales()
        self.entries = Entries()
        self.buckets = Buckets()
        self.least = 0.0  # smaller bounds are classed as this size
        self.examined = 0  # the entries that searches have looked at since it was built

    def build(self, slots: IntList) -> None:
        self.clear()
        if not self.entries.reserve(slots.count + 1) or self.scales.overflowed:
            return
        self.entries.count = slots.count
        i = 0
        while i < slots.count:
            i = self._file_run(slots, i)
        self._partition(slots)

    def clear(self) -> None:
        for grid in range(self.grids.count):
            self.scales.grid[self.grids.kind[grid]] = consts.NONE
        self.grids.count = self.buckets.count = self.entries.count = self.examined = 0
        while self.scales.count < self.matrix.count and not self.scales.overflowed:
            group = self.scales.add()
            self.scales.w[group] = self.scales.h[group] = 0.0
            for kind in range(64 * group, 64 * group + 64):
                self.scales.grid[kind] = consts.NONE

    def _file_run(self, slots: IntList, start: int) -> int:
        """File a body, and as many after it as go in the same grid. Returns where that ends."""
        own_group = self.bodies.group[slots.at[start]]
        group = self.matrix.kin[own_group]
        max_w, max_h = self._size(slots.at[start])
        if self.scales.w[group] == 0.0:
            self.scales.w[group] = max_w
            self.scales.h[group] = max_h
        across, low_w, high_w = size_class(max_w, self.scales.w[group], self.least)
        down, low_h, high_h = size_class(max_h, self.scales.h[group], self.least)
        grid = self._grid_for(group, 64 * group + 8 * down + across)
        end = start + 1
        stretch = 1  # so many are tried at once, which needs no branch for each
        while stretch and end < slots.count:
            last = min(end + stretch, slots.count)
            least_w, least_h, w, h = self._size_range(self.bodies, slots, end, last, own_group)
            if least_w > low_w and w <= high_w and least_h > low_h and h <= high_h:
                max_w = max(max_w, w)
                max_h = max(max_h, h)
                end = last
                stretch = min(2 * stretch, 64)
            else:
                stretch >>= 3
        self.entries.tag[start] = grid
        self.entries.mark[start] = end
        self.grids.size[grid] = self.grids.size[grid] + end - start
        self.grids.max_w[grid] = max(self.grids.max_w[grid], max_w)
        self.grids.max_h[grid] = max(self.grids.max_h[grid], max_h)
        return end

    def _size_range(
        self, bodies: Bodies, slots: IntList, start: int, end: int, group: int
    ) -> tuple[float, float, float, float]:
        """The least and greatest width and height. The least are negative if groups differ."""
        least_w = least_h = consts.FOREVER
        most_w = most_h = 0.0
        others = 0
        for i in range(start, end):
            w, h = self._size(slots.at[i])
            least_w = min(w, least_w)
            least_h = min(h, least_h)
            most_w = max(w, most_w)
            most_h = max(h, most_h)
            others |= bodies.group[slots.at[i]] ^ group
        return -2.0 if others else least_w, least_h, most_w, most_h

    def _size(self, slot: int) -> tuple[float, float]:
        box = 4 * slot
        w = self.bodies.bounds[box + consts.RIGHT] - self.bodies.bounds[box + consts.LEFT]
        return w, self.bodies.bounds[box + consts.BOTTOM] - self.bodies.bounds[box + consts.TOP]

    def _grid_for(self, group: int, kind: int) -> int:
        if self.scales.grid[kind] == consts.NONE:
            grid = self.grids.add()
            self.scales.grid[kind] = grid
            self.scales.largest[group] = 0
            self.grids.group[grid] = group
            self.grids.kind[grid] = kind
            self.grids.size[grid] = self.grids.searches[grid] = self.grids.mask[grid] = 0
            self.grids.max_w[grid] = self.grids.max_h[grid] = consts.EPS
        return self.scales.grid[kind]

    def _partition(self, slots: IntList) -> None:
        end = 0
        for grid in range(self.grids.count):
            end += self.grids.size[grid]
            self.grids.first[grid] = end
            self.grids.per_x[grid] = 0.999 / self.grids.max_w[grid]
            self.grids.per_y[grid] = 0.999 / self.grids.max_h[grid]
        start = 0
        while start < slots.count:
            grid = self.entries.tag[start]
            length = self.entries.mark[start] - start
            place = self.grids.first[grid] - length
            for i in range(length):
                self.entries.slot[place + i] = slots.at[start + i]
            self.grids.first[grid] = place
            start += length
        for grid in range(self.grids.count):
            self._learn_scale(grid)

    def _learn_scale(self, grid: int) -> None:
        """Centre the group's classes on its fullest grid, so that next time few bodies stray."""
        group = self.grids.group[grid]
        if self.grids.size[grid] <= self.scales.largest[group]:
            return
        self.scales.largest[group] = self.grids.size[grid]
        samples = min(self.grids.size[grid], 8)
        sum_w = sum_h = 0.0
        for i in range(samples):
            w, h = self._size(self._sample(grid, i))
            sum_w += w
            sum_h += h
        self.scales.w[group] = sum_w / samples
        self.scales.h[group] = sum_h / samples

    def _sample(self, grid: int, i: int) -> int:
        """A slot. Even steps could keep to one column of a formation, so take golden ones."""
        share = i * 40503 & 65535
        return self.entries.slot[self.grids.first[grid] + (share * self.grids.size[grid] >> 16)]

    def sort(self, grid: int) -> bool:
        """Make sure that a grid is in buckets. False if memory ran out."""
        if self.grids.mask[grid]:
            return True
        self._fit_cells(grid)
        buckets, stride = self._table_for(grid)
        base = self.buckets.count
        if not self.buckets.reserve(base + buckets + 1):
            return False
        self.buckets.count += buckets + 1
        self.grids.first_bucket[grid] = base
        self.grids.mask[grid] = buckets - 1
        self.grids.stride[grid] = stride | 1  # odd, so that a column uses every bucket
        self._count_buckets(grid, base, buckets - 1)
        self._fill_buckets(self.grids.first[grid], self.grids.size[grid], base)
        return True

    def _fit_cells(self, grid: int) -> None:
        """A search pays about four bodies' worth for each row, and nothing for each column.

        Pairing a grid with itself needs rows as high as its bodies, and whole columns to a width.
        """
        group = self.grids.group[grid]
        columns, rows = self._extent(grid)
        to_a_cell = self.grids.size[grid] / (columns * rows)
        if self.home == consts.STILL or not self.matrix.kins_meet(group, group):
            down = max(0.3, min(math.sqrt(0.25 * to_a_cell), 3.0))
            self.grids.per_y[grid] = self.grids.per_y[grid] * down
            across = max(1.0, min(to_a_cell / down, 8.0))
        elif max(columns, rows) < 5.5 and self.grids.size[grid] > consts.BATCH:
            # In a heap most pairs meet anyway, and those of one cell need no sorting.
            self.grids.span[grid] = 1
            self.grids.per_y[grid] = across = 0.0
        else:
            most = min(0.5 * columns - 1.0, 4.0)  # or a row's reach would wrap into the next
            self.grids.span[grid] = native.truncate(min(1.0 + 2.0 * to_a_cell, most))
            across = 1.0 * self.grids.span[grid]
        self.grids.per_x[grid] = self.grids.per_x[grid] * across

    def _table_for(self, grid: int) -> tuple[int, int]:
        """How many buckets, and how many to a row. One for each cell, if the grid is compact."""
        columns, rows = self._extent(grid)
        compact = columns * rows <= 8.0 * self.grids.size[grid]
        buckets = 16
        while buckets < (0.8 * columns * rows if compact else 2.0 * self.grids.size[grid]):
            buckets *= 2
        stride = 4
        while stride * stride < buckets:
            stride *= 2
        return buckets, native.truncate(columns) if compact else stride * 13 // 16

    def _extent(self, grid: int) -> tuple[float, float]:
        """A guess at the columns and rows in use, from a sample. Both are at least 4."""
        left = top = consts.FOREVER
        right = bottom = -consts.FOREVER
        for i in range(min(self.grids.size[grid], 32)):
            box = 4 * self._sample(grid, i)
            left = min(left, self.bodies.bounds[box + consts.LEFT])
            right = max(right, self.bodies.bounds[box + consts.LEFT])
            top = min(top, self.bodies.bounds[box + consts.TOP])
            bottom = max(bottom, self.bodies.bounds[box + consts.TOP])
        columns = 1.08 * (right - left) * self.grids.per_x[grid] + 4.0
        return columns, 1.08 * (bottom - top) * self.grids.per_y[grid] + 4.0

    def _count_buckets(self, grid: int, base: int, mask: int) -> None:
        """Tag each entry with its bucket, and leave each bucket's end in `start`."""
        for bucket in range(base, base + mask + 2):
            self.buckets.start[bucket] = 0
        per_x = self.grids.per_x[grid]
        per_y = self.grids.per_y[grid]
        stride = self.grids.stride[grid]
        first = self.grids.first[grid]
        for entry in range(first, first + self.grids.size[grid]):
            box = 4 * self.entries.slot[entry]
            column = native.truncate(self.bodies.bounds[box + consts.LEFT] * per_x)
            row = native.floor(self.bodies.bounds[box + consts.TOP] * per_y) & consts.ROW_MASK
            bucket = (row * stride + column) & mask
            self.entries.mark[entry] = row
            self.entries.tag[entry] = bucket
            self.buckets.start[base + bucket] = self.buckets.start[base + bucket] + 1
        end = first
        for bucket in range(base, base + mask + 2):
            end += self.buckets.start[bucket]
            self.buckets.start[bucket] = end

    def _fill_buckets(self, first: int, size: int, base: int) -> None:
        """Each keeps its order, so that the pairs of a heap come out sorted."""
        for entry in range(first + size - 1, first - 1, -1):
            bucket = base + self.entries.tag[entry]
            place = self.buckets.start[bucket] - 1
            self.buckets.start[bucket] = place
            self.entries.sorted_slot[place] = self.entries.slot[entry]
            self.entries.sorted_bucket[place] = bucket - base
            self.entries.sorted_row[place] = self.entries.mark[entry]

    def search_cost(self, grid: int, w: float, h: float) -> float:
        """Roughly the entries' worth of work in searching a sorted grid for a box of this size."""
        return (h * self.grids.per_y[grid] + 2.0) * (0.5 * w * self.grids.per_x[grid] + 8.0)

    def search(self, grid: int, region: SweptAABB, found: IntList, prefix: int) -> None:
        """Push `prefix + slot` for each body whose bounds may be in the region."""
        first = self.grids.first[grid]
        room = found.count + self.grids.size[grid] + 1
        if room > found.capacity and not found.reserve(room):
            return
        start = found.count
        if self._is_worth_sorting(grid, region) and self.sort(grid):
            self._search_rows(grid, region, found)
        else:
            self._scan(self.bodies, first, first + self.grids.size[grid], region, found)
        kept = start
        for i in range(start, found.count):
            slot = found.at[i]
            found.at[kept] = prefix + slot
            kept += self.bodies.home[slot] == self.home
        found.count = kept

    def _is_worth_sorting(self, grid: int, region: SweptAABB) -> bool:
        """Not for a grid that is small, or hardly ever searched, or that the region covers."""
        self.grids.searches[grid] = min(self.grids.searches[grid] + 1, consts.SEARCHES_TO_SORT)
        wanted = self.grids.mask[grid] != 0 or self.grids.searches[grid] == consts.SEARCHES_TO_SORT
        if self.grids.size[grid] <= 12 or not wanted:
            return False
        per_row = region.right - region.left
        if self.search_cost(grid, per_row, region.bottom - region.top) < self.grids.size[grid]:
            return True
        if region.dx != 0.0 and region.dy != 0.0:
            sideways = 2.0 * abs(region.dx / region.dy) * self.grids.max_h[grid]
            per_row = min(per_row, region.x1 - region.x0 + sideways)
        return self.search_cost(grid, per_row, region.bottom - region.top) < self.grids.size[grid]

    def _scan(
        self, bodies: Bodies, start: int, end: int, region: SweptAABB, found: IntList
    ) -> None:
        self.examined += end - start
        count = found.count
        left, top, right, bottom = region.left, region.top, region.right, region.bottom
        for entry in range(start, end):
            slot = self.entries.slot[entry]
            if end - start <= 64 or spans_meet(bodies, slot, left, right):
                found.at[count] = slot
                count += overlaps(bodies, slot, left, top, right, bottom)
        found.count = count

    def _search_rows(self, grid: int, region: SweptAABB, found: IntList) -> None:
        """Rounding toward zero makes column 0 twice as wide as the others."""
        per_x = self.grids.per_x[grid]
        per_y = self.grids.per_y[grid]
        mask = self.grids.mask[grid]
        max_h = self.grids.max_h[grid]
        left = region.left
        right = region.right
        slope = region.dx / region.dy if abs(region.dy) > consts.EPS and per_y > 0.0 else 0.0
        height = 1.0 / per_y if slope != 0.0 else 0.0
        first_row = native.floor((region.top - max_h) * per_y)
        for row in range(first_row, native.floor(region.bottom * per_y) + 1):
            if slope != 0.0:  # `SweptAABB.span`, with its division done once
                upper = (row * height - consts.EPS - region.y1) * slope
                lower = ((row + 1) * height + max_h + consts.EPS - region.y0) * slope
                left = max(region.left, region.x0 + min(upper, lower) - consts.EPS)
                right = min(region.right, region.x1 + max(upper, lower) + consts.EPS)
            column = native.truncate((left - self.grids.max_w[grid]) * per_x)
            cells = min(native.truncate(right * per_x) - column + 1, mask + 1)
            bucket = ((row & mask) * self.grids.stride[grid] + column) & mask
            while cells > 0:  # twice where the row wraps around the table
                run = min(cells, mask + 1 - bucket)
                count = found.count
                start = self.buckets.start[self.grids.first_bucket[grid] + bucket]
                end = self.buckets.start[self.grids.first_bucket[grid] + bucket + run]
                self.examined += end - start
                for entry in range(start, end):
                    slot = self.entries.sorted_slot[entry]
                    found.at[count] = slot
                    # Rows share buckets, so a body is only reported from its own.
                    count += (self.entries.sorted_row[entry] == row & consts.ROW_MASK) & overlaps(
                        self.bodies, slot, left, region.top, right, region.bottom
                    )
                found.count = count
                cells -= run
                bucket = 0


def scan(bodies: Bodies, slots: IntList, region: SweptAABB, found: IntList) -> None:
    """As `GridSet.search`, for bodies that are in no grid."""
    count = found.count
    if not found.reserve(count + slots.count):
        return
    left, top, right, bottom = region.left, region.top, region.right, region.bottom
    for i in range(slots.count):
        slot = slots.at[i]
        if spans_meet(bodies, slot, left, right):
            found.at[count] = slot
            count += overlaps(bodies, slot, left, top, right, bottom)
    found.count = count


def spans_meet(bodies: Bodies, slot: int, left: float, right: float) -> bool:
    """Of many bodies, nearly all are far to one side, so a branch on this is predicted."""
    before = left - bodies.bounds[4 * slot + consts.RIGHT]
    return max(before, bodies.bounds[4 * slot + consts.LEFT] - right) <= 0.0


def overlaps(
    bodies: Bodies, slot: int, left: float, top: float, right: float, bottom: float
) -> bool:
    # No branch, since which way one would go cannot be predicted.
    box = 4 * slot
    across = max(bodies.bounds[box + consts.LEFT] - right, left - bodies.bounds[box + consts.RIGHT])
    down = max(bodies.bounds[box + consts.TOP] - bottom, top - bodies.bounds[box + consts.BOTTOM])
    return max(across, down) <= 0.0


def size_class(size: float, usual: float, least: float) -> tuple[int, float, float]:
    """Which of eight classes a size is in, and the range of that class."""
    kind = 0
    low = -1.0
    high = max(usual, least) / 32.0
    while kind < 7 and max(size, least) > high:
        kind += 1
        low = high
        high *= 8.0 if kind < 3 else 4.0
    return kind, -1.0 if low < least else low, consts.FOREVER if kind == 7 else high
