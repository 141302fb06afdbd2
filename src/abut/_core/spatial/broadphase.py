"""The broad phase: pairs of bodies whose swept AABBs overlap, and whose groups have a rule."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.spatial.hash_grid import GridSet
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage import pair_key, sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.table import IntList, Table


class Broadphase(Table):
    """Its rows are a batch of tests, each of a slot against a grid's entry."""

    def __init__(self, index: SpatialIndex) -> None:
        self.set_up()
        self.index = index
        self.pairs = IntList()
        self.pairs.limit = consts.MAX_PAIRS
        self.region = SweptAABB()
        self.sorter = index.sorter
        self.grid = 0  # that is being paired with itself
        self.strangers = IntList()  # for each of its entries, the next of another family
        self.near = IntList()  # to a family
        self.paired = consts.NONE  # a group whose peers' pairs are found already in this step
        self.kept = IntList()  # those pairs
        self.skipped = consts.NONE  # the same group, during the search that uses them
        self.work = 0  # of the last search for pairs, in tests of two bounds
        self.budget = consts.FOREVER
        self.searched = 0  # how many pairs that found, before islands added any

    def declare(self) -> None:
        self.mine = self.int_column("mine")
        self.lead = self.int_column("lead")  # of the entry over the row, which a run has in common
        # The runs of entries that make up the batch, each with the slot to test it against.
        self.run_slot = self.int_column("run_slot")
        self.run_start = self.int_column("run_start")
        self.run_end = self.int_column("run_end")

    def find_pairs(self, grid_set: GridSet, alone: bool) -> bool:
        """List in `pairs` the sorted keys of a set's bodies with each other.

        Unless `alone`, also with steadier ones. False if there are too many.
        """
        self._start(consts.FOREVER)
        self._join_each(grid_set, 0, 2)
        self._join_across(grid_set, alone)
        self.work = grid_set.examined + consts.PAIR_COST * self.pairs.count
        found = self._finish()
        self.searched = self.pairs.count
        return found

    def keep_pairs_of(self, group: int) -> None:
        """The last search found all pairs of a group's peers, with each other and steady bodies."""
        self.near.count = 0
        for added in range(self.searched, self.pairs.count):
            self.near.push(self.pairs.at[added])
        self.pairs.count -= self.near.count
        self.sorter.sort_keys(self.near, self.index.bodies.count)
        sorting.merge(self.near, self.pairs, self.kept)
        if self.near.count:
            drop_repeats(self.kept)
        self.paired = consts.NONE if self.kept.overflowed else group

    def find_contacts(self) -> bool:
        """As `find_pairs` for the moving set, at the end of a step."""
        self.skipped = self.paired
        found = self.find_pairs(self.index.moving, False)
        if found and self.paired != consts.NONE:
            self._sift_kept(self.index.bodies, self.kept)
            sorting.copy(self.pairs, self.near)
            sorting.merge(self.near, self.kept, self.pairs)
        self.paired = self.skipped = consts.NONE
        return found and not self.pairs.overflowed

    def _sift_kept(self, bodies: Bodies, keys: IntList) -> None:
        """A peer that had no turn is known to have missed the others."""
        groups = pair_key.LAST
        first = second = False
        kept = 0
        for i in range(keys.count):
            key = keys.at[kept] = keys.at[i]
            if pair_key.groups(key) != groups:
                groups = pair_key.groups(key)
                first = self._is_skipped(pair_key.first_group(key))
                second = self._is_skipped(pair_key.second_group(key))
            a = pair_key.first(key)
            b = pair_key.second(key)
            if first and second:
                kept += bodies.turn[a] | bodies.turn[b] >= 0
            elif first or second:
                kept += consts.STILL <= bodies.home[b if first else a] <= consts.COASTING
        keys.count = kept

    def _is_skipped(self, group: int) -> bool:
        return self.skipped != consts.NONE and self.index.matrix.are_peers(self.skipped, group)

    def _joins(self, kin: int, other: int, steady: bool) -> bool:
        known = self._is_skipped(kin) and (steady or self._is_skipped(other))
        return not known and self.index.matrix.kins_meet(kin, other)

    def find_half(self, half: int, budget: float) -> bool:
        """As `find_pairs`, for half of the coasting set. Also False if it is over a budget."""
        self._start(budget)
        self._join_each(self.index.coasting, half, half + 1)
        if half:
            self._join_across(self.index.coasting, False)
        return self._finish()

    def find_pairs_of(self, slots: IntList) -> bool:
        """As `find_pairs` for the coasting set, but only the pairs of some of its bodies."""
        self._start(consts.FOREVER)
        for i in range(slots.count):
            if self.index.bodies.home[slots.at[i]] == consts.COASTING:
                self._look_up(slots.at[i], self.index.coasting)
                self._look_up(slots.at[i], self.index.still)
        found = self._finish()
        self.pairs.overflowed = False
        drop_repeats(self.pairs)
        return found

    def _look_up(self, slot: int, target: GridSet) -> None:
        self._cover_path(target.bodies, slot)
        kin = self.index.matrix.kin[target.bodies.group[slot]]
        for grid in range(target.grids.count):
            if self.index.matrix.kins_meet(kin, target.grids.group[grid]):
                target.grids.searches[grid] = consts.SEARCHES_TO_SORT  # it will be sorted anyway
                target.search(grid, self.region, self.pairs, unordered(slot, 0))

    def _start(self, budget: float) -> None:
        self.pairs.count = 0
        self.budget = budget

    def _finish(self) -> bool:
        if not self._goes_on():
            self.pairs.count = 0
            return False
        make_keys(self.index.bodies, self.pairs)
        self.sorter.sort_keys(self.pairs, self.index.bodies.count)
        if self.index.matrix.has_minglers:
            drop_ignored(self.pairs, self.index.matrix)
        return True

    def _goes_on(self) -> bool:
        work = self.index.coasting.examined + consts.PAIR_COST * self.pairs.count
        return work <= self.budget and not self.pairs.overflowed

    def _join_each(self, grid_set: GridSet, first_half: int, end_half: int) -> None:
        for grid in range(grid_set.grids.count):
            group = grid_set.grids.group[grid]
            if self._joins(group, group, False):
                first = grid_set.grids.first[grid] + grid_set.grids.size[grid] * first_half // 2
                end = grid_set.grids.first[grid] + grid_set.grids.size[grid] * end_half // 2
                self._join_within(grid_set, grid, first, end)

    def _join_across(self, grid_set: GridSet, alone: bool) -> None:
        for grid in range(grid_set.grids.count):
            self._join_with_set(grid_set, grid, grid_set, grid + 1)
            if not alone:
                self._join_with_set(grid_set, grid, self.index.still, 0)
            if grid_set is self.index.moving and not alone:
                self._join_with_set(grid_set, grid, self.index.coasting, 0)

    def _join_with_set(self, grid_set: GridSet, grid: int, other: GridSet, first: int) -> None:
        for other_grid in range(first, other.grids.count):
            kin = other.grids.group[other_grid]
            if not self._joins(grid_set.grids.group[grid], kin, other.home < consts.MOVING):
                continue
            forward = self._join_cost(grid_set, grid, other, other_grid)
            if forward <= self._join_cost(other, other_grid, grid_set, grid):
                self._join(grid_set, grid, other, other_grid)
            else:
                self._join(other, other_grid, grid_set, grid)

    def _is_blocked(self, source: GridSet, grid: int, target: GridSet, target_grid: int) -> bool:
        return self.index.matrix.blocks(source.grids.group[grid], target.grids.group[target_grid])

    def _join_cost(self, source: GridSet, grid: int, target: GridSet, target_grid: int) -> float:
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

    def _join(self, source: GridSet, grid: int, target: GridSet, target_grid: int) -> None:
        """Look up each body of one grid in another."""
        if source.grids.size[grid] >= consts.SEARCHES_TO_SORT:
            target.grids.searches[target_grid] = consts.SEARCHES_TO_SORT
        blocked = self._is_blocked(source, grid, target, target_grid)
        first = source.grids.first[grid]
        end = first + source.grids.size[grid]
        entry = next_unclear(source, first, end) if blocked else first
        while entry < end:
            slot = source.entries.slot[entry]
            relatives = count_relatives(source, entry, end)
            if relatives > 16:
                self._join_family(source, entry, entry + relatives, target, target_grid)
                entry += relatives - 1
            elif source.bodies.home[slot] == source.home and self._goes_on():
                self._cover_path(source.bodies, slot)
                target.search(target_grid, self.region, self.pairs, unordered(slot, 0))
            entry = next_unclear(source, entry + 1, end) if blocked else entry + 1

    def _join_family(
        self, source: GridSet, first: int, end: int, target: GridSet, grid: int
    ) -> None:
        """One search for many children, each of which might otherwise find all the others."""
        self._cover_all(source, first, end)
        self.near.count = strangers = 0
        target.search(grid, self.region, self.near, 0)
        root = source.bodies.root[source.entries.slot[first]]
        for i in range(self.near.count):
            other = self.near.at[strangers] = self.near.at[i]
            strangers += source.bodies.root[other] != root
        if (end - first - 1) * strangers > 2 * self.near.count:
            self._join_family(source, first, (first + end) >> 1, target, grid)
            self._join_family(source, (first + end) >> 1, end, target, grid)
            return
        for entry in range(first, end):
            slot = source.entries.slot[entry]
            if source.bodies.home[slot] != source.home:
                continue
            for i in range(strangers):
                if bounds_meet(source.bodies, slot, self.near.at[i]):
                    self.pairs.push(unordered(slot, self.near.at[i]))

    def _cover_all(self, source: GridSet, first: int, end: int) -> None:
        left = top = consts.FOREVER
        right = bottom = -consts.FOREVER
        for entry in range(first, end):
            box = 4 * source.entries.slot[entry]
            left = min(left, source.bodies.bounds[box + consts.LEFT])
            top = min(top, source.bodies.bounds[box + consts.TOP])
            right = max(right, source.bodies.bounds[box + consts.RIGHT])
            bottom = max(bottom, source.bodies.bounds[box + consts.BOTTOM])
        self.region.set(left, top, right, bottom, 0.0, 0.0)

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

    def _join_within(self, grid_set: GridSet, grid: int, first: int, end: int) -> None:
        """Test each body against those after it in its row, and those in the row below."""
        if grid_set.grids.size[grid] < 2 or not (
            self.reserve(33 * consts.BATCH) and grid_set.sort(grid)
        ):
            return
        self.grid = grid
        self.strangers.count = 0
        fetched = first if grid_set.grids.size[grid] > 16384 else grid_set.entries.count
        while first < end and self._goes_on():
            last = min(first + consts.BATCH, end)
            fetched = self._fetch_below(grid_set, grid, fetched, last - 1)
            runs = self._list_runs(grid_set, grid, first, last)
            self._test_batch(grid_set, self._list_tests(grid_set, runs))
            first = last

    def _fetch_below(self, grid_set: GridSet, grid: int, start: int, entry: int) -> int:
        """Bring the bounds into the cache, up to the cells below an entry. Returns how far."""
        bucket = grid_set.entries.sorted_bucket[entry] + grid_set.grids.stride[grid]
        bucket = min(bucket + grid_set.grids.span[grid] + 1, grid_set.grids.mask[grid])
        end = grid_set.buckets.start[grid_set.grids.first_bucket[grid] + bucket]
        for place in range(start, end):
            box = 4 * grid_set.entries.sorted_slot[place]
            native.fetch(grid_set.bodies.bounds[box + consts.LEFT])
            native.fetch(grid_set.bodies.bounds[box + consts.BOTTOM])  # it may be in the next line
        return max(start, end)

    def _list_runs(self, grid_set: GridSet, grid: int, first: int, end: int) -> int:
        """Listing and testing are loops of their own, so that none of them has to branch."""
        base = grid_set.grids.first_bucket[grid]
        mask = grid_set.grids.mask[grid]
        span = grid_set.grids.span[grid]
        down = grid_set.grids.stride[grid] - span
        runs = 0
        for entry in range(first, end):
            bucket = grid_set.entries.sorted_bucket[entry]
            slot = grid_set.entries.sorted_slot[entry]
            below = (bucket + down) & mask
            start = grid_set.buckets.start[base + below]
            runs = self._add_run(grid_set, base, mask, runs, slot, entry + 1, bucket + span)
            runs = self._add_run(grid_set, base, mask, runs, slot, start, below + 2 * span)
        return runs

    def _add_run(
        self, grid_set: GridSet, base: int, mask: int, runs: int, slot: int, start: int, last: int
    ) -> int:
        """From an entry through the `last` bucket: two runs, if that wraps around the table."""
        if last > mask:
            runs += self._put_run(runs, slot, start, grid_set.buckets.start[base + mask + 1])
            start = grid_set.buckets.start[base]
            last &= mask
        return runs + self._put_run(runs, slot, start, grid_set.buckets.start[base + last + 1])

    def _put_run(self, run: int, slot: int, start: int, end: int) -> bool:
        self.run_slot[run] = slot
        self.run_start[run] = start
        self.run_end[run] = end
        return start < end

    def _list_tests(self, grid_set: GridSet, runs: int) -> int:
        """Always writes eight, and counts only those that are there. Longer runs are tested now."""
        count = long_runs = 0
        for run in range(runs):
            slot = self.run_slot[run]
            start = self.run_start[run]
            end = self.run_end[run]
            for i in range(8):
                self.mine[count + i] = slot
            for i in range(8):
                self.lead[count + i] = start - count
            if end - start > 8:
                long_runs += self._put_run(long_runs, slot, start, end)
            else:
                count += end - start
        for run in range(long_runs):
            self._test_run(grid_set, self.run_slot[run], self.run_start[run], self.run_end[run])
        return count

    def _test_batch(self, grid_set: GridSet, listed: int) -> None:
        count = self.pairs.count
        grid_set.examined += listed
        if self.pairs.reserve(count + listed):
            for i in range(listed):
                slot = self.mine[i]
                other = grid_set.entries.sorted_slot[self.lead[i] + i]
                self.pairs.at[count] = unordered(slot, other)
                count += bounds_meet(grid_set.bodies, slot, other)
            self.pairs.count = count

    def _test_run(self, grid_set: GridSet, slot: int, start: int, end: int) -> None:
        count = self.pairs.count
        if end > start and make_room(self.pairs, count + end - start):
            if end - start > 16 and grid_set.bodies.flags[slot] & consts.CHILD:
                self._test_strangers(grid_set, slot, start, end)
                return
            grid_set.examined += end - start
            for place in range(start, end):
                other = grid_set.entries.sorted_slot[place]
                self.pairs.at[count] = unordered(slot, other)
                count += bounds_meet(grid_set.bodies, slot, other)
            self.pairs.count = count

    def _test_strangers(self, grid_set: GridSet, slot: int, place: int, end: int) -> None:
        """A family never meets itself, so leap over it, however many of it lie on one spot."""
        if self.strangers.count == 0 and not self._find_strangers(grid_set, grid_set.bodies):
            return
        while place < end:
            other = grid_set.entries.sorted_slot[place]
            if grid_set.bodies.root[other] == grid_set.bodies.root[slot]:
                place = self.strangers.at[place]
                continue
            if bounds_meet(grid_set.bodies, slot, other):
                self.pairs.push(unordered(slot, other))
            grid_set.examined += 1
            place += 1

    def _find_strangers(self, grid_set: GridSet, bodies: Bodies) -> bool:
        first = grid_set.grids.first[self.grid]
        end = stranger = first + grid_set.grids.size[self.grid]
        if not self.strangers.reserve(end):
            return False
        self.strangers.count = end
        family = consts.NONE
        for place in range(end - 1, first - 1, -1):
            root = bodies.root[grid_set.entries.sorted_slot[place]]
            stranger = self.strangers.at[place] = stranger if root == family else place + 1
            family = root
        return True


def unordered(slot: int, other: int) -> int:
    """A pair as a search finds it."""
    return slot << pair_key.FIRST_SHIFT | other


def make_keys(bodies: Bodies, pairs: IntList) -> None:
    """From unordered pairs, less those that never touch."""
    flags = 0
    for i in range(pairs.count):
        slot = pair_key.first(pairs.at[i])
        other = pairs.at[i] & pair_key.SLOT_MASK
        a = min(slot, other)
        b = max(slot, other)
        flags |= bodies.flags[a] | bodies.flags[b]
        pairs.at[i] = pair_key.pack(a, b, bodies.group[a], bodies.group[b])
    if flags & (consts.CHILD | consts.IGNORES):
        drop_untouchable(bodies, pairs)


def drop_untouchable(bodies: Bodies, keys: IntList) -> None:
    kept = 0
    for i in range(keys.count):
        key = keys.at[kept] = keys.at[i]
        a = pair_key.first(key)
        b = pair_key.second(key)
        special = (bodies.flags[a] | bodies.flags[b]) & (consts.CHILD | consts.IGNORES)
        kept += not special or may_touch(bodies, a, b)
    keys.count = kept


def make_room(pairs: IntList, count: int) -> bool:
    """A heap has pairs by the million, and growing by small steps would take longest."""
    if pairs.overflowed:
        return False
    return count <= pairs.capacity or pairs.reserve(max(count, min(3 * count, pairs.limit)))


def drop_ignored(keys: IntList, matrix: FilterMatrix) -> None:
    kept = 0
    for i in range(keys.count):
        key = keys.at[kept] = keys.at[i]
        kept += matrix.rule(pair_key.first_group(key), pair_key.second_group(key)) != 0
    keys.count = kept


def drop_repeats(keys: IntList) -> None:
    """And the pairs of a body with itself."""
    kept = 0
    last = consts.NONE
    for i in range(keys.count):
        key = keys.at[i]
        keys.at[kept] = key
        kept += key != last and pair_key.first(key) != pair_key.second(key)
        last = key
    keys.count = kept


def count_relatives(grid_set: GridSet, first: int, end: int) -> int:
    """How many entries in a row are children of one root, or else 1."""
    slot = grid_set.entries.slot[first]
    entry = first + 1
    if grid_set.bodies.flags[slot] & consts.CHILD:
        root = grid_set.bodies.root[slot]
        while entry < end and grid_set.bodies.root[grid_set.entries.slot[entry]] == root:
            entry += 1
    return entry - first


def next_unclear(grid_set: GridSet, entry: int, end: int) -> int:
    while entry < end and grid_set.bodies.support[grid_set.entries.slot[entry]] == consts.CLEAR:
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
