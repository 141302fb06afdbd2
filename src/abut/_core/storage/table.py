"""Growable tables, stored column by column (structure of arrays) in one block of memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from abut._core import consts, native
from abut._core.storage import memory

if TYPE_CHECKING:
    from abut._core.storage.memory import Ints, Longs, Reals, Shorts

_columns_of: dict[type, list[Column]] = {}
_by_name: dict[type, dict[str, Column]] = {}
_NO_COLUMNS: list[Column] = []
_SPARE = bytearray(4096)  # where the columns of all tables point until they have a row
_out_of_memory: set[int] = set()  # the threads on which a table could not grow


class Column:
    """Where a column lies in the block. All tables of one class share it."""

    def __init__(self, name: str, kind: int, size: int, number: int, offset: int) -> None:
        self.name = name
        self.kind = kind
        self.size = size  # of a row, in bytes
        self.number = number  # from 1
        self.offset = offset  # the sizes of the columns before it

    def start(self, capacity: int) -> int:
        return start_of(self.number, self.offset, capacity)

    def end(self, capacity: int) -> int:
        return self.start(capacity) + self.size * capacity


class Table:
    """Rows `0..count`. A subclass names its columns in `declare`.

    The step cannot raise. When memory or `limit` runs out, `add` hands out the last row again
    and sets `overflowed`, for the caller to report afterwards.
    """

    def __init__(self) -> None:
        self.set_up()

    def set_up(self) -> None:
        """A subclass calls this, since `Table.__init__` would go through Python."""
        self.count = 0
        self.capacity = 1
        self.limit = 1 << 28
        self.overflowed = False
        self.zeroed = True  # whether rows that were never used hold zeros
        self.listing = False  # whether `declare` is being run to list the columns
        self.columns: list[Column] = _NO_COLUMNS  # until it has memory
        self._bind(_SPARE)
        self.capacity = 0

    def declare(self) -> None:
        """Assign each column, as in `self.x = self.real_column("x")`. Runs at each resize."""

    def real_column(self, name: str, width: int = 1) -> Reals:
        """A column of floats, with `width` of them to a row."""
        start = self._place(name, consts.REALS, 8 * width)
        return memory.reals_at(self.buffer, start, width * self.capacity)

    def long_column(self, name: str) -> Longs:
        return memory.longs_at(self.buffer, self._place(name, consts.LONGS, 8), self.capacity)

    def int_column(self, name: str, width: int = 1) -> Ints:
        start = self._place(name, consts.INTS, 4 * width)
        return memory.ints_at(self.buffer, start, width * self.capacity)

    def short_column(self, name: str, width: int = 1) -> Shorts:
        start = self._place(name, consts.SHORTS, 2 * width)
        return memory.shorts_at(self.buffer, start, width * self.capacity)

    def _place(self, name: str, kind: int, size: int) -> int:
        self.declared += 1
        if self.listing:
            self._list_column(name, kind, size)
        self.row_size += size
        return start_of(self.declared, self.row_size - size, self.capacity)

    def _list_column(self, name: str, kind: int, size: int) -> None:
        self.columns.append(Column(name, kind, size, self.declared, self.row_size))

    def _list_columns(self) -> list[Column]:
        """A blank table finds them out, once for each class."""
        kind = type(self)
        if kind not in _columns_of:
            blank: Table = kind.__new__(kind)
            blank.capacity, blank.columns, blank.listing = 1, [], True
            blank._bind(_SPARE)
            _by_name[kind] = {column.name: column for column in blank.columns}
            _columns_of[kind] = blank.columns
        return _columns_of[kind]

    def _new_block(self, capacity: int) -> bytearray:
        last: Column = self.columns[len(self.columns) - 1]
        return memory.new_block(last.end(capacity), self.zeroed)

    def _bind(self, block: bytearray) -> None:
        self.buffer = block
        self.declared: int = 0
        self.row_size: int = 0  # of the columns declared so far
        self.declare()

    # Rows

    def add(self) -> int:
        """Append a row, whose contents are stale, and return it."""
        if self.count < self.capacity or self.reserve(self.count + 1):
            self.count += 1
        return max(self.count - 1, 0)

    def reserve(self, rows: int) -> bool:
        """Make room for `rows` rows in all, and say whether that worked."""
        return rows <= self.capacity or self._grow(rows)

    def require(self, rows: int) -> None:
        """As `reserve`, for callers that can raise."""
        if not self.reserve(rows):
            self.overflowed = False
            _out_of_memory.discard(native.thread_id())
            raise MemoryError(f"no room for {rows} rows of {type(self).__name__}")

    def trim(self) -> None:
        """Give back the room that a burst took."""
        if self.capacity > 32768 + 4 * self.count:
            self._resize(16 + 2 * self.count)

    def keep(self, rows: IntList) -> None:
        """Keep only these rows, which are in rising order."""
        runs = IntList()
        list_runs(rows, runs)
        for column in self.columns:
            self._keep_runs(column, runs)
        self.count = rows.count

    def _keep_runs(self, column: Column, runs: IntList) -> None:
        place = start = column.start(self.capacity)
        for run in range(0, runs.count, 2):
            size = (runs.at[run + 1] - runs.at[run]) * column.size
            memory.copy(self.buffer, place, self.buffer, start + runs.at[run] * column.size, size)
            place += size

    def repeat(self, column: Column, row: int, end: int) -> None:
        """Copy a row's value to all rows after it, up to `end`."""
        start = column.start(self.capacity) + row * column.size
        done = column.size
        while done < (end - row) * column.size:
            size = min(done, (end - row) * column.size - done)
            memory.copy(self.buffer, start + done, self.buffer, start, size)
            done += size

    def replace(self, row: int, source: int) -> None:
        """Copy one row over another."""
        for column in self.columns:
            start = column.start(self.capacity)
            size = column.size
            memory.copy(self.buffer, start + row * size, self.buffer, start + source * size, size)

    def shift_tail(self, first: int, place: int) -> None:
        """Move the rows from `first` on, so that they start at a place. There must be room."""
        rows = 0 if place == first else self.count - first
        self.count += place - first
        for column in self.columns:
            start = column.start(self.capacity)
            size = column.size
            memory.copy(
                self.buffer, start + place * size, self.buffer, start + first * size, rows * size
            )

    def _grow(self, rows: int) -> bool:
        # Doubling is quick for small tables, and would waste too much on large ones.
        spare = self.capacity if self.capacity < 32768 else self.capacity // 4
        try:
            if rows <= self.limit:
                self._resize(min(max(rows, self.capacity + spare, 16), self.limit))
                return True
        except MemoryError:
            _out_of_memory.add(native.thread_id())
        self.overflowed = True
        return False

    def _resize(self, capacity: int) -> None:
        if not self.columns:
            self.columns = self._list_columns()
        block = self._new_block(capacity)
        for column in self.columns:
            size = column.size * min(capacity, self.capacity)
            memory.copy(
                block, column.start(capacity), self.buffer, column.start(self.capacity), size
            )
        self.capacity = capacity
        self._bind(block)

    # By name, for code that is not worth compiling

    def find_column(self, name: str) -> Column:
        if type(self) not in _by_name:
            self._list_columns()
        columns: dict[str, Column] = _by_name[type(self)]
        return columns[name]

    def get(self, name: str, row: int) -> Any:
        column = self.find_column(name)
        start = column.start(self.capacity) + row * column.size
        if column.kind == consts.REALS:
            return memory.reals_at(self.buffer, start, 1)[0]
        if column.kind == consts.LONGS:
            return memory.longs_at(self.buffer, start, 1)[0]
        return memory.ints_at(self.buffer, start, 1)[0]

    def set(self, name: str, row: int, value: Any) -> None:
        column = self.find_column(name)
        start = column.start(self.capacity) + row * column.size
        if column.kind == consts.REALS:
            memory.reals_at(self.buffer, start, 1)[0] = value
        elif column.kind == consts.LONGS:
            memory.longs_at(self.buffer, start, 1)[0] = value
        else:
            memory.ints_at(self.buffer, start, 1)[0] = value

    def row_by_name(self, row: int) -> dict[str, Any]:
        values = {}
        for column in self.columns:
            values[column.name] = self.get(column.name, row)
        return values


class IntList(Table):
    def __init__(self) -> None:
        self.set_up()
        self.zeroed = False

    def declare(self) -> None:
        self.at = self.long_column("at")

    def push(self, value: int) -> None:
        row = self.count
        if row < self.capacity:
            self.count = row + 1
        else:
            row = self.add()
        self.at[row] = value

    def push_run(self, first: int, end: int) -> None:
        """In a list of runs, each is two numbers: its first slot, and the one after its last."""
        if self.reserve(self.count + 2):
            self.push(first)
            self.push(end)

    def extend(self, first: int, end: int) -> None:
        """Append a range."""
        count = self.count
        if self.reserve(count + end - first):
            for value in range(first, end):
                self.at[count + value - first] = value
            self.count = count + end - first


def start_of(number: int, offset: int, capacity: int) -> int:
    """Of a column. The gaps align them, and keep long ones from competing for one cache set."""
    gap = 8 if capacity < 512 else 192
    return (offset * capacity + number * gap) & ~7


def list_runs(rows: IntList, runs: IntList) -> None:
    runs.count = start = 0
    while start < rows.count:
        end = start + 1
        while end < rows.count and rows.at[end] == rows.at[end - 1] + 1:
            end += 1
        runs.require(runs.count + 2)
        runs.push_run(rows.at[start], rows.at[end - 1] + 1)
        start = end


def check_memory() -> None:
    if _out_of_memory and native.thread_id() in _out_of_memory:
        _out_of_memory.discard(native.thread_id())
        raise MemoryError("abut ran out of memory, and this world can no longer be trusted")
