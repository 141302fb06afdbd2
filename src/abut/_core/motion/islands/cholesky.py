"""The Cholesky factor of a symmetric matrix that gains and loses one row at a time.

Each row is skipped up to its first entry, so a chain of contacts costs no more than its length.
"""

from __future__ import annotations

import math

from abut._core.storage.table import Table


class Triangle(Table):
    """The factor's rows, one after the other."""

    def __init__(self) -> None:
        self.set_up()
        self.zeroed = False

    def declare(self) -> None:
        self.at = self.real_column("at")

    def dot(self, a: int, b: int, count: int) -> float:
        """Four sums, so that no addition waits for the last."""
        p = q = r = s = 0.0
        for i in range(0, count - 3, 4):
            p += self.at[a + i] * self.at[b + i]
            q += self.at[a + i + 1] * self.at[b + i + 1]
            r += self.at[a + i + 2] * self.at[b + i + 2]
            s += self.at[a + i + 3] * self.at[b + i + 3]
        for i in range(count & ~3, count):
            p += self.at[a + i] * self.at[b + i]
        return (p + r) + (q + s)


class Cholesky(Table):
    def __init__(self) -> None:
        self.set_up()
        self.lower = Triangle()

    def declare(self) -> None:
        self.first = self.int_column("first")
        self.x = self.real_column("x")  # the right side, and then the solution
        self.cos = self.real_column("cos")  # the rotations of a removal
        self.sin = self.real_column("sin")

    def make_room(self) -> bool:
        """For one more row, which a solve needs."""
        return self.reserve(self.count + 1) and self.lower.reserve(row_start(self.count + 1))

    def solve(self) -> tuple[float, int]:
        """Returns the right side times the solution, and how many entries that took."""
        lead = 0
        while lead < self.count and self.x[lead] == 0.0:
            lead += 1
        self.first[self.count] = lead
        new = row_start(self.count)
        entries = self._forward(self.lower, lead, new) + self._backward(self.lower)
        return self.lower.dot(new + lead, new + lead, self.count - lead), entries

    def _forward(self, lower: Triangle, lead: int, new: int) -> int:
        """What it finds is also the factor's next row, if the right side is the matrix's."""
        entries = 0
        for i in range(lead, self.count):
            row = row_start(i)
            first = max(self.first[i], lead)
            known = lower.dot(row + first, new + first, i - first)
            self.x[i] = lower.at[new + i] = (self.x[i] - known) / lower.at[row + i]
            entries += i - first
        return entries

    def _backward(self, lower: Triangle) -> int:
        entries = 0
        for i in range(self.count - 1, -1, -1):
            if self.x[i] != 0.0:
                row = row_start(i)
                x = self.x[i] = self.x[i] / lower.at[row + i]
                for j in range(self.first[i], i):
                    self.x[j] -= x * lower.at[row + j]
                entries += i - self.first[i]
        return entries

    def append(self, pivot: float) -> None:
        """The last right side becomes a row. The pivot is its diagonal, less what `solve` gave."""
        self.lower.at[row_start(self.count) + self.count] = math.sqrt(pivot)
        self.count += 1

    def remove(self, gone: int) -> None:
        """Givens rotations fold its column into the rows after it, which each move up."""
        for i in range(gone + 1, self.count):
            self._move_up(self.lower, i, gone)
        self.count -= 1

    def _move_up(self, lower: Triangle, i: int, gone: int) -> None:
        old = row_start(i)
        new = row_start(i - 1)
        first = self.first[i]
        for j in range(first, gone):
            lower.at[new + j] = lower.at[old + j]
        rest = lower.at[old + gone] if first <= gone else 0.0
        for j in range(max(first, gone + 1), i):
            entry = lower.at[old + j]
            lower.at[new + j - 1] = self.cos[j] * entry + self.sin[j] * rest
            rest = self.cos[j] * rest - self.sin[j] * entry
        entry = lower.at[old + i]
        length = lower.at[new + i - 1] = math.sqrt(entry * entry + rest * rest)
        self.cos[i] = entry / length
        self.sin[i] = rest / length
        self.first[i - 1] = first - 1 if first > gone else first


def row_start(row: int) -> int:
    return row * (row + 1) >> 1
