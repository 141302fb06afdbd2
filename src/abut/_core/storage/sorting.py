"""Radix, merge and insertion sorts of integers, which allocate nothing once warm."""

from __future__ import annotations

from typing import TYPE_CHECKING

from abut._core.storage import pair_key
from abut._core.storage.table import IntList, Table

if TYPE_CHECKING:
    from abut._core.storage.memory import Longs


class Sorter(Table):
    """Its rows count the digits of a radix sort."""

    def __init__(self) -> None:
        self.set_up()
        self.spare = IntList()

    def declare(self) -> None:
        self.tally = self.int_column("tally")

    def sort(self, values: IntList) -> None:
        """Sort numbers that are not negative."""
        if not self._sorts_simply(values):
            if self._radix_sort(values, 0, bit_length(union_of_bits(values)), 0) % 2:
                copy(self.spare, values)

    def sort_keys(self, keys: IntList, slots: int) -> None:
        """Sort the keys of pairs, among so many slots."""
        if self._sorts_simply(keys):
            return
        if slots <= min(8 * keys.count, 16384) and self.reserve(2 * slots):
            self._sort_by_slots(keys, self.spare, slots)
        else:
            dealt = self._radix_sort(keys, pair_key.SECOND_SHIFT, bit_length(slots - 1), 0)
            self._radix_sort(keys, pair_key.FIRST_SHIFT, bit_length(slots - 1), dealt)

    def _sort_by_slots(self, keys: IntList, spare: IntList, slots: int) -> None:
        """Each slot is one digit. The tallies of the first and the second lie side by side."""
        count = keys.count
        for place in range(2 * slots):
            self.tally[place] = 0
        for i in range(count):
            key = keys.at[i]
            self.tally[2 * pair_key.first(key)] += 1
            self.tally[2 * pair_key.second(key) + 1] += 1
        firsts = seconds = 0
        for slot in range(slots):
            firsts, self.tally[2 * slot] = firsts + self.tally[2 * slot], firsts
            seconds, self.tally[2 * slot + 1] = seconds + self.tally[2 * slot + 1], seconds
        for i in range(count):
            self._put(spare, keys.at[i], 2 * pair_key.second(keys.at[i]) + 1)
        for i in range(count):
            self._put(keys, spare.at[i], 2 * pair_key.first(spare.at[i]))

    def _put(self, target: IntList, value: int, digit: int) -> None:
        place = self.tally[digit]
        self.tally[digit] = place + 1
        target.at[place] = value

    def _sorts_simply(self, values: IntList) -> bool:
        """A short list, or a few runs, such as a sorted list and what was since appended to it."""
        if values.count <= 24 or not self._make_room(values.count):
            insertion_sort(values)
            return True
        middle = run_end(values, 0)
        end = run_end(values, middle)
        if run_end(values, end) < values.count:
            return False
        self._merge_in(values, middle, end)
        self._merge_in(values, end, values.count)
        return True

    def _make_room(self, count: int) -> bool:
        return self.reserve(1 << digit_bits(count)) and self.spare.reserve(count)

    def _merge_in(self, values: IntList, middle: int, end: int) -> None:
        """Merge the run from `middle` to `end` with the one before it."""
        for i in range(middle, end):
            self.spare.at[i - middle] = values.at[i]
        i = middle
        for j in range(end - middle - 1, -1, -1):
            value = self.spare.at[j]
            while i > 0 and values.at[i - 1] > value:
                values.at[i + j] = values.at[i - 1]
                i -= 1
            values.at[i + j] = value

    def _radix_sort(self, values: IntList, shift: int, bits: int, dealt: int) -> int:
        """By one field. Returns its deals: after an odd number in all, the list is in `spare`."""
        self.spare.count = values.count
        widest = digit_bits(values.count)
        passes = (bits + widest - 1) // widest
        width = (bits + passes - 1) // passes
        for digit in range(passes):
            if (dealt + digit) % 2 == 0:
                self._deal(values, self.spare, shift + digit * width, width)
            else:
                self._deal(self.spare, values, shift + digit * width, width)
        return passes

    def _deal(self, source: IntList, target: IntList, shift: int, width: int) -> None:
        """A stable counting sort by one digit."""
        mask = (1 << width) - 1
        for digit in range(mask + 1):
            self.tally[digit] = 0
        count = source.count
        for i in range(count):
            self.tally[(source.at[i] >> shift) & mask] += 1
        total = 0
        for digit in range(mask + 1):
            tallied = self.tally[digit]
            self.tally[digit] = total
            total += tallied
        for i in range(count):
            self._put(target, source.at[i], (source.at[i] >> shift) & mask)


def digit_bits(count: int) -> int:
    """Wide digits save passes, as long as the list and their tally fit in the cache."""
    return min(bit_length(count), 14 if count < 65536 else 11)


def insertion_sort(values: IntList) -> None:
    for i in range(1, values.count):
        value = values.at[i]
        place = i
        while place > 0 and values.at[place - 1] > value:
            values.at[place] = values.at[place - 1]
            place -= 1
        values.at[place] = value


def run_end(values: IntList, start: int) -> int:
    """Where the values from here on stop rising."""
    i = start + 1
    while i < values.count and values.at[i - 1] <= values.at[i]:
        i += 1
    return min(i, values.count)


def lower_bound(values: Longs, count: int, value: int) -> int:
    """In a sorted column, the first row that is not below a value."""
    low = 0
    high = count
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


def union_of_bits(values: IntList) -> int:
    union = 0
    for i in range(values.count):
        union |= values.at[i]
    return union


def bit_length(value: int) -> int:
    bits = 0
    while value >> bits:
        bits += 1
    return bits


def copy(source: IntList, target: IntList) -> None:
    if target.reserve(source.count):
        for i in range(source.count):
            target.at[i] = source.at[i]
        target.count = source.count


def merge(first: IntList, second: IntList, target: IntList) -> None:
    """Merge two sorted lists into a third."""
    if first.count > second.count:
        merge(second, first, target)
    elif target.reserve(first.count + second.count):
        target.count = first.count + second.count
        end = second.count
        j = 0
        for i in range(first.count):
            value = first.at[i]
            while j < end and second.at[j] < value:
                target.at[i + j] = second.at[j]
                j += 1
            target.at[i + j] = value
        place = first.count
        for rest in range(j, end):
            target.at[place + rest] = second.at[rest]
