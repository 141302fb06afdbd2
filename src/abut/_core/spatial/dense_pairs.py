"""The pairs within a crowded grid.

Each AABB is tested many times there, so they are copied out in the grid's order, and are then read
straight through.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.spatial.hash_grid import Entries, GridSet
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class DensePairs(Table):
    """A row for each entry of a grid set."""

    def __init__(self, pairs: IntList) -> None:
        self.set_up()
        self.pairs = pairs

    def declare(self) -> None:
        self.bounds = self.real_column("bounds", 4)

    def gather(self, grid_set: GridSet, bodies: Bodies, grid: int) -> bool:
        """False unless the grid is crowded, and has no family to leap over."""
        first = grid_set.grids.first[grid]
        end = first + grid_set.grids.size[grid]
        if not (is_crowded(grid_set.entries, first, end) and self.reserve(end)):
            return False
        for entry in range(first, end):
            slot = grid_set.entries.sorted_slot[entry]
            if bodies.flags[slot] & consts.CHILD:
                return False
            for side in range(4):
                self.bounds[4 * entry + side] = bodies.bounds[4 * slot + side]
        return True

    def join(self, grid_set: GridSet, grid: int, first: int, end: int, bits: int) -> None:
        """Test each entry against the rest of its cell, the next cell, and the three below."""
        base = grid_set.grids.first_bucket[grid]
        mask = grid_set.grids.mask[grid]
        for entry in range(first, end):
            if not make_room(self.pairs, self.pairs.count + grid_set.grids.size[grid]):
                return
            bucket = grid_set.entries.sorted_bucket[entry]
            below = (bucket + grid_set.grids.stride[grid] - 1) & mask
            self._test_cells(grid_set, entry, entry + 1, base, bucket + 2, mask + 1, bits)
            start = grid_set.buckets.start[base + below]
            self._test_cells(grid_set, entry, start, base, below + 3, mask + 1, bits)

    def _test_cells(
        self, grid_set: GridSet, entry: int, start: int, base: int, end: int, wrap: int, bits: int
    ) -> None:
        """From the entry `start` up to the bucket `end`, which may lie round the table's end."""
        if end > wrap:
            self._test_run(grid_set, entry, start, grid_set.buckets.start[base + wrap], bits)
            start = grid_set.buckets.start[base]
            end -= wrap
        self._test_run(grid_set, entry, start, grid_set.buckets.start[base + end], bits)

    def _test_run(self, grid_set: GridSet, entry: int, start: int, end: int, bits: int) -> None:
        count = self.pairs.count
        slot = grid_set.entries.sorted_slot[entry]
        grid_set.examined += end - start
        left = self.bounds[4 * entry + consts.LEFT]
        top = self.bounds[4 * entry + consts.TOP]
        right = self.bounds[4 * entry + consts.RIGHT]
        bottom = self.bounds[4 * entry + consts.BOTTOM]
        for other in range(start, end):
            box = 4 * other
            x = max(self.bounds[box + consts.LEFT] - right, left - self.bounds[box + consts.RIGHT])
            y = max(self.bounds[box + consts.TOP] - bottom, top - self.bounds[box + consts.BOTTOM])
            self.pairs.at[count] = slot << bits | grid_set.entries.sorted_slot[other]
            count += max(x, y) <= 0.0
        self.pairs.count = count


def make_room(pairs: IntList, count: int) -> bool:
    """A heap has pairs by the million, and growing by small steps would take longest."""
    return count <= pairs.capacity or pairs.reserve(max(count, min(3 * count, pairs.limit)))


def is_crowded(entries: Entries, first: int, end: int) -> bool:
    """Whether, in a sample, many share their cell with the next."""
    shared = 0
    for sample in range(32):
        entry = first + (end - first - 1) * sample // 32
        shared += entries.sorted_bucket[entry] == entries.sorted_bucket[entry + 1]
    return shared > 14
