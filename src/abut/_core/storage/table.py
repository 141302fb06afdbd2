"""Tables that grow: one flat array per column."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from abut._core import consts, native

if TYPE_CHECKING:
    Reals = array[float]
    Ints = array[int]
    Longs = array[int]
    Shorts = array[int]
    Bytes = array[int]
    Words = array[int]  # unsigned shorts
    Grid = Any  # a NumPy array of int64, in two dimensions

_column_names: dict[type, list[str]] = {}
_out_of_memory: set[int] = set()  # the threads on which a table could not grow


def reals(width: int = 1) -> Reals:
    """A new column of floats, with `width` of them to a row."""
    return array("d", bytes(8 * width))


def ints(width: int = 1) -> Ints:
    return array("i", bytes(4 * width))


def longs(width: int = 1) -> Longs:
    return array("q", bytes(8 * width))


def shorts(width: int = 1) -> Shorts:
    return array("h", bytes(2 * width))


def is_column(value: Any) -> bool:
    # Compiled, a column reads as Cython's own view of the array.
    return isinstance(value, array) or type(value).__name__ == "_memoryviewslice"


def array_behind(column: Any) -> Any:
    return column if isinstance(column, array) else column.base


def check_memory() -> None:
    if _out_of_memory and native.thread_id() in _out_of_memory:
        _out_of_memory.discard(native.thread_id())
        raise MemoryError("abut ran out of memory, and this world can no longer be trusted")


class Table:
    """Rows `0..count`. Every array attribute of a subclass is a column, and grows with it.

    The step cannot raise. When memory or `limit` runs out, `add` hands out the last row again
    and sets `overflowed`, for the caller to report afterwards.
    """

    def __init__(self) -> None:
        self.count = 0
        self.capacity = 1
        self.limit = 1 << 28
        self.overflowed = False
        self.arrays: dict[str, Any] | None = None
        self.typed: dict[str, View] | None = None

    def add(self) -> int:
        """Append a row, whose contents are stale, and return it."""
        if self.count < self.capacity or self.reserve(self.count + 1):
            self.count += 1
        return self.count - 1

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

    def columns(self) -> dict[str, Any]:
        """The arrays, by name."""
        if self.arrays is None:
            names = _column_names.get(type(self))
            if names is None:
                names = [name for name in dir(self) if is_column(getattr(self, name, None))]
                _column_names[type(self)] = names
            self.arrays = {name: array_behind(getattr(self, name)) for name in names}
        return self.arrays

    def views(self) -> dict[str, View]:
        if self.typed is None:
            self.typed = {name: View(column) for name, column in self.columns().items()}
        return self.typed

    def keep(self, rows: Numbers) -> None:
        """Keep only these rows, which are in rising order."""
        runs = Numbers()
        list_runs(rows, runs)
        for each in self.views().values():
            view: View = each
            view.keep(runs, view.length // self.capacity)
        self.count = rows.count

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
        resized = {}
        for name, old in self.columns().items():
            width = len(old) // self.capacity
            kept = width * min(capacity, self.capacity)
            resized[name] = array(old.typecode, [0]) * (width * capacity)
            memoryview(resized[name])[:kept] = memoryview(old)[:kept]
        for name, column in resized.items():
            setattr(self, name, column)
        self.arrays = resized
        self.typed = None
        self.capacity = capacity


class Numbers(Table):
    """A list of integers."""

    def __init__(self) -> None:
        Table.__init__(self)
        self.at = longs()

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


class View:
    """A column of 4 or 8 bytes, for code that takes any. Compiled, each type needs its own loop."""

    def __init__(self, column: Any) -> None:
        self.length = len(column)
        self.code = "dqi".index(column.typecode)
        if self.code == consts.REALS:
            self.reals: Reals = column
        elif self.code == consts.LONGS:
            self.longs: Longs = column
        else:
            self.ints: Ints = column

    def keep(self, runs: Numbers, width: int) -> None:
        place = 0
        for run in range(0, runs.count, 2):
            count = (runs.at[run + 1] - runs.at[run]) * width
            self._move(runs.at[run] * width, place, count)
            place += count

    def _move(self, first: int, place: int, count: int) -> None:
        if self.code == consts.REALS:
            for i in range(count):
                self.reals[place + i] = self.reals[first + i]
        elif self.code == consts.LONGS:
            for i in range(count):
                self.longs[place + i] = self.longs[first + i]
        else:
            for i in range(count):
                self.ints[place + i] = self.ints[first + i]


def list_runs(rows: Numbers, runs: Numbers) -> None:
    runs.count = start = 0
    while start < rows.count:
        end = start + 1
        while end < rows.count and rows.at[end] == rows.at[end - 1] + 1:
            end += 1
        runs.require(runs.count + 2)
        runs.push_run(rows.at[start], rows.at[end - 1] + 1)
        start = end
