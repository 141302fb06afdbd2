"""The tables of a snapshot, as one run of 64-bit words.

A column is a count, and then that many values. Any further rows repeat the last of them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from abut._core import consts, native
from abut._core.storage import memory
from abut._core.storage.table import Column, IntList, Table

if TYPE_CHECKING:
    from abut._core.storage.memory import Reals


class Words:
    def __init__(self, data: Any, start: int) -> None:
        self.data = data
        self.whole = memory.longs_in(data)
        self.real = memory.reals_in(data)
        self.end = start  # of what has been written or read

    def write(self, table: Table, source: Column, runs: IntList) -> StoredColumn:
        """Start a column with runs of a table's rows. It can be edited until it is closed."""
        first = place = self.end + 1
        for run in range(0, runs.count, 2):
            self._copy(table, source, runs.at[run], runs.at[run + 1] - runs.at[run], place)
            place += runs.at[run + 1] - runs.at[run]
        return column_of(self, first, place - first, place - first)

    def _copy(self, table: Table, source: Column, row: int, count: int, place: int) -> None:
        start = source.start(table.capacity) + row * source.size
        if source.kind == consts.REALS:
            floats = memory.reals_at(table.buffer, start, count)
            for i in range(count):
                self.real[place + i] = floats[i] + 0.0  # never -0.0
        elif source.kind == consts.LONGS:
            wide = memory.longs_at(table.buffer, start, count)
            for i in range(count):
                self.whole[place + i] = wide[i]
        else:
            narrow = memory.ints_at(table.buffer, start, count)
            for i in range(count):
                self.whole[place + i] = narrow[i]

    def close(self, column: StoredColumn, trim: bool) -> None:
        """Most bodies are alike, so trimming the repeats leaves little of most columns."""
        if trim:
            column.count = self._last_change(column.first, column.count) + 1
        self.whole[column.first - 1] = column.count
        self.end = column.first + column.count

    def _last_change(self, first: int, count: int) -> int:
        last = self.whole[first + count - 1]
        row = count - 1
        while row >= 64 and self._are_all(last, first + row - 64, first + row):
            row -= 64
        while row > 0 and self.whole[first + row - 1] == last:
            row -= 1
        return row

    def _are_all(self, value: int, start: int, end: int) -> bool:
        differences = 0
        for i in range(start, end):
            differences |= self.whole[i] ^ value
        return differences == 0

    def read(self, rows: int, fewest: int) -> StoredColumn | None:
        """The next column, unless its count is out of range or the words run out."""
        left = len(self.data) - self.end - 1
        if left < fewest or not fewest <= self.whole[self.end] <= min(rows, left):
            return None
        column = column_of(self, self.end + 1, self.whole[self.end], rows)
        self.end = column.first + column.count
        return column


class StoredColumn:
    words: Words
    first: int
    count: int
    rows: int

    def whole(self, row: int) -> int:
        return self.words.whole[self.first + min(row, self.count - 1)]

    def real(self, row: int) -> float:
        return self.words.real[self.first + min(row, self.count - 1)]

    def wholes_within(self, low: int, high: int) -> bool:
        i = self.first
        end = self.first + self.count
        while i < end and low <= self.words.whole[i] <= high:
            i += 1
        return i == end

    def reals_within(self, low: float, high: float) -> bool:
        return reals_within(self.words.real, self.first, self.first + self.count, low, high)

    def rows_to_search(self, value: int) -> int:
        """For any that are above a value."""
        return self.rows if self.whole(self.rows) > value else self.count

    def load(self, table: Table, target: Column) -> None:
        """Copy every row to a table that has room for them."""
        start = target.start(table.capacity)
        first = self.first
        count = self.count
        if target.kind == consts.REALS:
            floats = memory.reals_at(table.buffer, start, count)
            for row in range(count):
                floats[row] = self.words.real[first + row]
        elif target.kind == consts.LONGS:
            wide = memory.longs_at(table.buffer, start, count)
            for row in range(count):
                wide[row] = self.words.whole[first + row]
        else:
            narrow = memory.ints_at(table.buffer, start, count)
            for row in range(count):
                narrow[row] = self.words.whole[first + row]
        table.repeat(target, count - 1, self.rows)


def reals_within(values: Reals, first: int, end: int, low: float, high: float) -> bool:
    """NaN is not."""
    outside = 0
    for i in range(first, end):
        outside |= native.truncate_small(0.0 if (values[i] >= low) & (values[i] <= high) else 1.0)
    return outside == 0


def column_of(words: Words, first: int, count: int, rows: int) -> StoredColumn:
    column: StoredColumn = StoredColumn.__new__(StoredColumn)
    column.words = words
    column.first = first
    column.count = count
    column.rows = rows
    return column
