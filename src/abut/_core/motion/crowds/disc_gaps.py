"""The gaps between soft circles, a batch at a time, so that square roots share instructions."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.motion.crowds import soft
from abut._core.motion.crowds.crowd import Crowd
from abut._core.storage import pair_key
from abut._core.storage.table import IntList, Table


class DiscGaps(Table):
    """A row for each near pair. Until `measure`, it has their offset, and minus both radii."""

    def declare(self) -> None:
        self.key = self.long_column("key")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.gap = self.real_column("gap")

    def gather(self, crowd: Crowd, keys: IntList, first: int) -> int:
        """A run of pairs of the same groups that overlap only a little. Returns where it ends.

        Whether a pair is near cannot be predicted, so its row is written anyway.
        """
        groups = pair_key.groups(keys.at[first])
        end = min(first + consts.BATCH, keys.count) if self.reserve(consts.BATCH) else first
        row = 0
        for i in range(first, end):
            key = keys.at[i]
            a = pair_key.first(key)
            b = pair_key.second(key)
            x = crowd.difference(a, b, soft.X)
            y = crowd.difference(a, b, soft.Y)
            core = max(crowd.field(a, soft.CORE), crowd.field(b, soft.CORE))
            if x * x + y * y <= core or pair_key.groups(key) != groups:
                end = i
                break
            radius = crowd.total(a, b, soft.RADIUS)
            reach = radius + crowd.total(a, b, soft.REACH)
            self.key[row] = key
            self.nx[row] = x
            self.ny[row] = y
            self.gap[row] = -radius
            row += x * x + y * y < reach * reach
        self.count = row
        return end

    def measure(self) -> None:
        for row in range(self.count):
            length = math.sqrt(self.nx[row] * self.nx[row] + self.ny[row] * self.ny[row])
            self.nx[row] /= length
            self.ny[row] /= length
            self.gap[row] += length
