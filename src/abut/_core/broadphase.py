"""The pairs of bodies whose swept bounds overlap, and whose groups have a rule."""

from __future__ import annotations

from abut._core import consts, sorting
from abut._core.index import Index
from abut._core.region import Region
from abut._core.shelf import Shelf
from abut._core.sorting import Sorter
from abut._core.table import Numbers


class Broadphase:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.pairs = Numbers()
        self.pairs.limit = consts.MAX_PAIRS
        self.region = Region()
        self.sorter = Sorter()
        self.bits = 0  # a pair is `lower slot << bits | higher slot`

    def find_pairs(self) -> None:
        """List them in `pairs`, sorted. Pairs of two still bodies are left out."""
        self.pairs.count = 0
        self.bits = sorting.bit_length(self.index.bodies.count)
        for grid in range(self.index.moving.grids.count):
            group = self.index.moving.grids.group[grid]
            if self.index.matrix.rule(group, group):
                self._join_within(self.index.moving, grid)
            self._join_with_shelf(grid, self.index.moving, grid + 1)
            self._join_with_shelf(grid, self.index.still, 0)
        if not self.pairs.overflowed:
            self._order_pairs(self.pairs, self.bits)
            self.sorter.sort(self.pairs)

    def _order_pairs(self, pairs: Numbers, bits: int) -> None:
        mask = (1 << bits) - 1
        for i in range(pairs.count):
            a = pairs.at[i] >> bits
            b = pairs.at[i] & mask
            pairs.at[i] = min(a, b) << bits | max(a, b)

    def _join_with_shelf(self, grid: int, other: Shelf, first: int) -> None:
        for other_grid in range(first, other.grids.count):
            group = self.index.moving.grids.group[grid]
            if not self.index.matrix.rule(group, other.grids.group[other_grid]):
                continue
            forward = join_cost(self.index.moving, grid, other, other_grid)
            if forward <= join_cost(other, other_grid, self.index.moving, grid):
                self._join(self.index.moving, grid, other, other_grid)
            else:
                self._join(other, other_grid, self.index.moving, grid)

    def _join(self, source: Shelf, grid: int, target: Shelf, target_grid: int) -> None:
        """Look up each body of one grid in another."""
        first = source.grids.first[grid]
        for entry in range(first, first + source.grids.size[grid]):
            slot = source.entries.slot[entry]
            if source.bodies.home[slot] == source.home and not self.pairs.overflowed:
                left = source.bodies.bounds[4 * slot + consts.LEFT]
                top = source.bodies.bounds[4 * slot + consts.TOP]
                right = source.bodies.bounds[4 * slot + consts.RIGHT]
                bottom = source.bodies.bounds[4 * slot + consts.BOTTOM]
                self.region.set(left, top, right, bottom, 0.0, 0.0)
                target.search(target_grid, self.region, self.pairs, slot << self.bits)

    def _join_within(self, shelf: Shelf, grid: int) -> None:
        """Test each body against the rest of its cell, the next cell, and the three below."""
        if shelf.grids.size[grid] < 2 or not shelf.sort(grid):
            return
        base = shelf.grids.first_bucket[grid]
        mask = shelf.grids.mask[grid]
        stride = shelf.grids.stride[grid]
        first = shelf.grids.first[grid]
        for entry in range(first, first + shelf.grids.size[grid]):
            bucket = shelf.entries.sorted_bucket[entry]
            below = bucket + stride - 1
            if below + 2 <= mask:
                self._test(shelf, entry, entry + 1, shelf.buckets.start[base + bucket + 2])
                start = shelf.buckets.start[base + below]
                self._test(shelf, entry, start, shelf.buckets.start[base + below + 3])
            else:
                self._test(shelf, entry, entry + 1, shelf.buckets.start[base + bucket + 1])
                self._test_bucket(shelf, entry, base + ((bucket + 1) & mask))
                for neighbour in range(below, below + 3):
                    self._test_bucket(shelf, entry, base + (neighbour & mask))
            if self.pairs.overflowed:
                return

    def _test_bucket(self, shelf: Shelf, entry: int, bucket: int) -> None:
        self._test(shelf, entry, shelf.buckets.start[bucket], shelf.buckets.start[bucket + 1])

    def _test(self, shelf: Shelf, entry: int, start: int, end: int) -> None:
        count = self.pairs.count
        room = count + end - start
        if room > self.pairs.capacity and not self.pairs.reserve(room):
            return
        left = shelf.entries.box[4 * entry + consts.LEFT]
        top = shelf.entries.box[4 * entry + consts.TOP]
        right = shelf.entries.box[4 * entry + consts.RIGHT]
        bottom = shelf.entries.box[4 * entry + consts.BOTTOM]
        slot = shelf.entries.sorted_slot[entry]
        for other in range(start, end):
            self.pairs.at[count] = slot << self.bits | shelf.entries.sorted_slot[other]
            count += (
                (shelf.entries.box[4 * other + consts.LEFT] <= right)
                & (shelf.entries.box[4 * other + consts.TOP] <= bottom)
                & (shelf.entries.box[4 * other + consts.RIGHT] >= left)
                & (shelf.entries.box[4 * other + consts.BOTTOM] >= top)
            )
        self.pairs.count = count


def join_cost(source: Shelf, grid: int, target: Shelf, target_grid: int) -> float:
    """Roughly the work of looking up each body of one grid in another."""
    lookups = 1.0 * source.grids.size[grid]
    size = 1.0 * target.grids.size[target_grid]
    search = target.search_cost(target_grid, source.grids.max_w[grid], source.grids.max_h[grid])
    # A still grid is sorted once for many steps.
    sort = 0.0 if target.grids.mask[target_grid] or target.home == consts.STILL else 6.0 * size
    return 12.0 * lookups + min(lookups * size, lookups * search + sort)
