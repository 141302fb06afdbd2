"""The pairs of bodies whose swept bounds overlap, and whose groups have a rule."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry.swept_aabb import Region
from abut._core.spatial.hash_grid import Shelf
from abut._core.spatial.spatial_index import Index
from abut._core.storage import sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.sorting import Sorter
from abut._core.storage.table import Numbers, ints


class Broadphase:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.pairs = Numbers()
        self.pairs.limit = consts.MAX_PAIRS
        self.region = Region()
        self.sorter = Sorter()
        self.mine = ints(8 * consts.BATCH)  # a batch of entries to test, pair by pair
        self.theirs = ints(8 * consts.BATCH)
        self.work = 0  # of the last search for pairs, in tests of two bounds
        self.budget = consts.FOREVER
        self.bits = 0  # until it is a key, a pair is `lower slot << bits | higher slot`

    def find_pairs(self, shelf: Shelf, budget: float) -> bool:
        """List in `pairs` the sorted keys of a shelf's bodies with each other and steadier ones.

        False if there are too many, or if finding them is more work than the budget.
        """
        self.pairs.count = 0
        self.budget = budget
        self.bits = sorting.bit_length(self.index.bodies.count)
        for grid in range(shelf.grids.count):
            group = shelf.grids.group[grid]
            if self.index.matrix.rule(group, group):
                self._join_within(shelf, grid)
            self._join_with_shelf(shelf, grid, shelf, grid + 1)
            self._join_with_shelf(shelf, grid, self.index.still, 0)
            if shelf is self.index.moving:
                self._join_with_shelf(shelf, grid, self.index.coasting, 0)
        self.work = shelf.examined + consts.PAIR_COST * self.pairs.count
        if not self._goes_on():
            return False
        self._order_pairs(self.pairs, self.bits)
        self.sorter.sort(self.pairs)
        self._make_keys(self.index.bodies, self.pairs, self.bits)
        return True

    def _goes_on(self) -> bool:
        work = self.index.coasting.examined + consts.PAIR_COST * self.pairs.count
        return work <= self.budget and not self.pairs.overflowed

    def _order_pairs(self, pairs: Numbers, bits: int) -> None:
        mask = (1 << bits) - 1
        for i in range(pairs.count):
            a = pairs.at[i] >> bits
            b = pairs.at[i] & mask
            pairs.at[i] = min(a, b) << bits | max(a, b)

    def _make_keys(self, bodies: Bodies, pairs: Numbers, bits: int) -> None:
        mask = (1 << bits) - 1
        kept = 0
        for i in range(pairs.count):
            a = pairs.at[i] >> bits
            b = pairs.at[i] & mask
            special = (bodies.flags[a] | bodies.flags[b]) & (consts.CHILD | consts.IGNORES)
            if not special or may_touch(bodies, a, b):
                key = a << consts.FIRST_SHIFT | b << consts.SECOND_SHIFT  # `pack`, without the call
                pairs.at[kept] = key | bodies.group[a] << consts.GROUP_BITS | bodies.group[b]
                kept += 1
        pairs.count = kept

    def _join_with_shelf(self, shelf: Shelf, grid: int, other: Shelf, first: int) -> None:
        for other_grid in range(first, other.grids.count):
            if not self.index.matrix.rule(shelf.grids.group[grid], other.grids.group[other_grid]):
                continue
            forward = self._join_cost(shelf, grid, other, other_grid)
            if forward <= self._join_cost(other, other_grid, shelf, grid):
                self._join(shelf, grid, other, other_grid)
            else:
                self._join(other, other_grid, shelf, grid)

    def _is_blocked(self, source: Shelf, grid: int, target: Shelf, target_grid: int) -> bool:
        return self.index.matrix.blocks(source.grids.group[grid], target.grids.group[target_grid])

    def _join_cost(self, source: Shelf, grid: int, target: Shelf, target_grid: int) -> float:
        """Roughly the work of looking up each body of one grid in another."""
        lookups = 1.0 * source.grids.size[grid]
        if source is self.index.moving and self._is_blocked(source, grid, target, target_grid):
            lookups = min(lookups, 1.0 * self.index.unclear_count)
        size = 1.0 * target.grids.size[target_grid]
        search = target.search_cost(target_grid, source.grids.max_w[grid], source.grids.max_h[grid])
        # A still grid is sorted once for many steps.
        sort = 0.0 if target.grids.mask[target_grid] or target.home == consts.STILL else 6.0 * size
        # Each that it finds is then sorted and examined, which a clear body is spared.
        spared = 0.0
        if target is self.index.moving and self._is_blocked(target, target_grid, source, grid):
            spared = 4.0 * max(0.0, size - self.index.unclear_count)
        return 12.0 * lookups + min(lookups * size, lookups * search + sort) + spared

    def _join(self, source: Shelf, grid: int, target: Shelf, target_grid: int) -> None:
        """Look up each body of one grid in another."""
        if source.grids.size[grid] >= consts.SEARCHES_TO_SORT:
            target.grids.searches[target_grid] = consts.SEARCHES_TO_SORT
        blocked = self._is_blocked(source, grid, target, target_grid)
        first = source.grids.first[grid]
        end = first + source.grids.size[grid]
        entry = next_unclear(source, first, end) if blocked else first
        while entry < end:
            slot = source.entries.slot[entry]
            if source.bodies.home[slot] == source.home and self._goes_on():
                self._cover_path(source.bodies, slot)
                target.search(target_grid, self.region, self.pairs, slot << self.bits)
            entry = next_unclear(source, entry + 1, end) if blocked else entry + 1

    def _cover_path(self, bodies: Bodies, slot: int) -> None:
        """A fast body's bounds are mostly empty, so take only the corridor that it flew along."""
        left = bodies.bounds[4 * slot + consts.LEFT]
        top = bodies.bounds[4 * slot + consts.TOP]
        right = bodies.bounds[4 * slot + consts.RIGHT]
        bottom = bodies.bounds[4 * slot + consts.BOTTOM]
        dx = bodies.moved_x[slot]
        dy = bodies.moved_y[slot]
        if abs(dx) <= bodies.w[slot] or abs(dy) <= bodies.h[slot] or bodies.knots[slot]:
            dx = dy = 0.0
        left -= min(dx, 0.0)
        top -= min(dy, 0.0)
        self.region.set(left, top, right - max(dx, 0.0), bottom - max(dy, 0.0), dx, dy)

    def _join_within(self, shelf: Shelf, grid: int) -> None:
        """Test each body against the rest of its cell, the next cell, and the three below."""
        if shelf.grids.size[grid] < 2 or not shelf.sort(grid):
            return
        first = shelf.grids.first[grid]
        end = first + shelf.grids.size[grid]
        fetched = first if shelf.grids.size[grid] > 16384 else end
        while first < end and self._goes_on():
            last = min(first + consts.BATCH, end)
            fetched = self._fetch_below(shelf, grid, fetched, last - 1)
            self._test_batch(shelf, self._list_batch(shelf, grid, first, last))
            first = last

    def _fetch_below(self, shelf: Shelf, grid: int, start: int, entry: int) -> int:
        """Bring the bounds into the cache, up to the cells below an entry. Returns how far."""
        bucket = shelf.entries.sorted_bucket[entry] + shelf.grids.stride[grid] + 2
        bucket = min(bucket, shelf.grids.mask[grid])
        end = shelf.buckets.start[shelf.grids.first_bucket[grid] + bucket]
        for place in range(start, end):
            box = 4 * shelf.entries.sorted_slot[place]
            native.fetch(shelf.bodies.bounds[box + consts.LEFT])
            native.fetch(shelf.bodies.bounds[box + consts.BOTTOM])  # it may be in the next line
        return max(start, end)

    def _list_batch(self, shelf: Shelf, grid: int, first: int, end: int) -> int:
        """List neighbours in one loop and test them in another, so that neither has to branch."""
        base = shelf.grids.first_bucket[grid]
        mask = shelf.grids.mask[grid]
        stride = shelf.grids.stride[grid]
        count = 0
        for entry in range(first, end):
            bucket = shelf.entries.sorted_bucket[entry]
            below = bucket + stride - 1
            if below + 2 <= mask:
                beside = shelf.buckets.start[base + bucket + 2]
                count = self._list_run(shelf, entry, entry + 1, beside, count)
                start = shelf.buckets.start[base + below]
                count = self._list_run(
                    shelf, entry, start, shelf.buckets.start[base + below + 3], count
                )
            else:
                self._test_around_wrap(shelf, grid, entry)
        return count

    def _list_run(self, shelf: Shelf, entry: int, start: int, end: int, count: int) -> int:
        """Always writes four, and counts only those that are there."""
        for i in range(4):
            self.mine[count + i] = entry
        for i in range(4):
            self.theirs[count + i] = start + i
        if end - start <= 4:
            return count + end - start
        self._test_run(shelf, entry, start + 4, end)
        return count + 4

    def _test_batch(self, shelf: Shelf, listed: int) -> None:
        count = self.pairs.count
        bits = self.bits
        shelf.examined += listed
        if self.pairs.reserve(count + listed):
            for i in range(listed):
                slot = shelf.entries.sorted_slot[self.mine[i]]
                other = shelf.entries.sorted_slot[self.theirs[i]]
                self.pairs.at[count] = slot << bits | other
                count += bounds_meet(shelf.bodies, slot, other)
            self.pairs.count = count

    def _test_around_wrap(self, shelf: Shelf, grid: int, entry: int) -> None:
        base = shelf.grids.first_bucket[grid]
        bucket = shelf.entries.sorted_bucket[entry]
        self._test_run(shelf, entry, entry + 1, shelf.buckets.start[base + bucket + 1])
        for i in range(4):
            step = 1 if i == 3 else shelf.grids.stride[grid] - 1 + i
            neighbour = base + ((bucket + step) & shelf.grids.mask[grid])
            start = shelf.buckets.start[neighbour]
            self._test_run(shelf, entry, start, shelf.buckets.start[neighbour + 1])

    def _test_run(self, shelf: Shelf, entry: int, start: int, end: int) -> None:
        count = self.pairs.count
        if end > start and not self.pairs.overflowed and self.pairs.reserve(count + end - start):
            shelf.examined += end - start
            slot = shelf.entries.sorted_slot[entry]
            for place in range(start, end):
                other = shelf.entries.sorted_slot[place]
                self.pairs.at[count] = slot << self.bits | other
                count += bounds_meet(shelf.bodies, slot, other)
            self.pairs.count = count


def next_unclear(shelf: Shelf, entry: int, end: int) -> int:
    while entry < end and shelf.bodies.ground[shelf.entries.slot[entry]] == consts.CLEAR:
        entry += 1
    return entry


def may_touch(bodies: Bodies, a: int, b: int) -> bool:
    return bodies.has(a, consts.PRESENT) and bodies.has(b, consts.PRESENT) and bodies.can_meet(a, b)


def bounds_meet(bodies: Bodies, slot: int, other: int) -> bool:
    a = 4 * slot
    b = 4 * other
    left = bodies.bounds[b + consts.LEFT] - bodies.bounds[a + consts.RIGHT]
    right = bodies.bounds[a + consts.LEFT] - bodies.bounds[b + consts.RIGHT]
    above = bodies.bounds[b + consts.TOP] - bodies.bounds[a + consts.BOTTOM]
    below = bodies.bounds[a + consts.TOP] - bodies.bounds[b + consts.BOTTOM]
    return max(max(left, right), max(above, below)) <= 0.0
