"""A first look at the pairs of a crowd of circles, from one record of each that went straight."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import discs
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class DiscPaths(Table):
    """A row for each slot."""

    def declare(self) -> None:
        # Where its centre started and ended, and its radius: far below 0 for any other body.
        self.path = self.real_column("path", 5)

    def gather(self, bodies: Bodies) -> bool:
        """False unless most bodies are such circles."""
        plain = 0
        if not self.reserve(bodies.count):
            return False
        for slot in range(bodies.count):
            x = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
            y = 0.5 * (bodies.y0[slot] + bodies.y1[slot])
            is_plain = discs.are_plain(bodies, slot, slot)
            self.path[5 * slot] = x - bodies.moved_x[slot]
            self.path[5 * slot + 1] = y - bodies.moved_y[slot]
            self.path[5 * slot + 2] = x
            self.path[5 * slot + 3] = y
            self.path[5 * slot + 4] = 0.5 * bodies.w[slot] if is_plain else -consts.FOREVER
            plain += is_plain
        return 2 * plain > bodies.count

    def cull(self, pairs: IntList, first: int, end: int, doubts: IntList) -> int:
        """As `PairCache._cull`, but list the places of all other pairs among the `doubts`."""
        kept = first
        doubts.count = 0
        for i in range(first, end):
            pair = pairs.at[i]
            a = 5 * pair_key.first(pair >> 1)
            b = 5 * pair_key.second(pair >> 1)
            radius = self.path[a + 4] + self.path[b + 4]
            if radius < 0.0:
                doubts.at[doubts.count] = kept
                doubts.count += ~pair & 1
                pairs.at[kept] = pair
                kept += 1
                continue
            x = self.path[a] - self.path[b]
            y = self.path[a + 1] - self.path[b + 1]
            end_x = self.path[a + 2] - self.path[b + 2]
            end_y = self.path[a + 3] - self.path[b + 3]
            holds, meets = discs.judge_leg(x, y, end_x, end_y, radius)
            pairs.at[kept] = pair | holds
            kept += meets
        return kept
