"""Which pairs are in contact, and the events of the last step.

Contacts are sorted keys, so a step finds its events by merging the old ones with the new pairs.
"""

from __future__ import annotations

from abut._core import consts, meetings, sorting
from abut._core.bodies import Bodies
from abut._core.broadphase import Broadphase
from abut._core.events import EventLog
from abut._core.index import Index
from abut._core.table import Numbers


class Contacts:
    def __init__(self, index: Index, events: EventLog) -> None:
        self.index = index
        self.bodies = index.bodies
        self.broadphase = Broadphase(index)
        self.events = events
        self.tracer = events.tracer
        self.live = Numbers()
        self.resting = events.resting  # between still bodies, which no step needs to visit
        self.scratch = Numbers()

    def step(self) -> None:
        if self.index.still_changed:
            self.index.still_changed = False
            self._sort_out_resting()
        self.broadphase.find_pairs()
        self.events.clear()
        if not self.broadphase.pairs.overflowed:
            self._merge(self.bodies, self.broadphase.pairs, self.broadphase.bits)
            self.events.sort_begins()

    def list_all(self) -> None:
        """Leave every contact's key in `scratch`."""
        sorting.merge(self.live, self.resting, self.scratch)

    def _sort_out_resting(self) -> None:
        self.list_all()
        self.live.count = self.resting.count = 0
        for i in range(self.scratch.count):
            key = self.scratch.at[i]
            still = self.bodies.home[meetings.first_slot(key)] == consts.STILL
            if still and self.bodies.home[meetings.second_slot(key)] == consts.STILL:
                self.resting.push(key)
            else:
                self.live.push(key)

    def _merge(self, bodies: Bodies, pairs: Numbers, bits: int) -> None:
        sorting.copy(self.live, self.scratch)
        if not (self.live.reserve(pairs.count) and self.events.staying.reserve(pairs.count)):
            return
        self.live.count = old = 0
        for i in range(pairs.count):
            a = pairs.at[i] >> bits
            b = pairs.at[i] - (a << bits)
            special = (bodies.flags[a] | bodies.flags[b]) & (consts.CHILD | consts.IGNORES)
            if special and not self._may_touch(a, b):
                continue
            key = a << consts.FIRST_SHIFT | b << consts.SECOND_SHIFT  # `pack`, without the call
            key |= bodies.group[a] << consts.GROUP_BITS | bodies.group[b]
            while old < self.scratch.count and self.scratch.at[old] < key:
                self.events.add_end(self.scratch.at[old], 0.0)
                old += 1
            touching = old < self.scratch.count and self.scratch.at[old] == key
            old += touching
            if touching and self._plainly_stays(bodies, a, b):
                self._stay(key)
            elif touching or not self._plainly_misses(bodies, a, b):
                self._trace(key, a, b, touching)
        for i in range(old, self.scratch.count):
            self.events.add_end(self.scratch.at[i], 0.0)

    def _may_touch(self, a: int, b: int) -> bool:
        present = self.bodies.has(a, consts.PRESENT) and self.bodies.has(b, consts.PRESENT)
        return present and self.bodies.can_meet(a, b)

    def _plainly_stays(self, bodies: Bodies, a: int, b: int) -> bool:
        """The two usual cases: straight boxes that touch at both ends, and a body on its floor."""
        if not is_plain(bodies, a, b):
            return bodies.ground[a] == b or bodies.ground[b] == a
        dx = bodies.moved_x[a] - bodies.moved_x[b]
        dy = bodies.moved_y[a] - bodies.moved_y[b]
        left = bodies.x0[b] - bodies.x1[a] + max(dx, 0.0)
        right = bodies.x0[a] - bodies.x1[b] - min(dx, 0.0)
        above = bodies.y0[b] - bodies.y1[a] + max(dy, 0.0)
        below = bodies.y0[a] - bodies.y1[b] - min(dy, 0.0)
        return max(left, right, above, below) <= consts.EPS

    def _plainly_misses(self, bodies: Bodies, a: int, b: int) -> bool:
        """Likewise: straight boxes that are apart on one side throughout, and a body in the air."""
        if not is_plain(bodies, a, b):
            return self._is_aloft_of(a, b) or self._is_aloft_of(b, a)
        dx = bodies.moved_x[a] - bodies.moved_x[b]
        dy = bodies.moved_y[a] - bodies.moved_y[b]
        left = bodies.x0[b] - bodies.x1[a] + min(dx, 0.0)
        right = bodies.x0[a] - bodies.x1[b] - max(dx, 0.0)
        above = bodies.y0[b] - bodies.y1[a] + min(dy, 0.0)
        below = bodies.y0[a] - bodies.y1[b] - max(dy, 0.0)
        return max(max(left, right), max(above, below)) > 2.0 * consts.EPS

    def _is_aloft_of(self, slot: int, solid: int) -> bool:
        if self.bodies.ground[slot] != consts.ALOFT:
            return False
        return self.index.matrix.blocks(self.bodies.group[slot], self.bodies.group[solid])

    def _stay(self, key: int) -> None:
        self.live.at[self.live.count] = key
        self.live.count += 1
        self.events.staying.at[self.events.staying.count] = key
        self.events.staying.count += 1

    def _trace(self, key: int, a: int, b: int, touching: bool) -> None:
        if is_plain(self.bodies, a, b):
            begins = self.tracer.trace_boxes(a, b, touching, self.events.found)
        else:
            begins = self.tracer.trace(a, b, touching, self.events.found)
        if touching and self.tracer.holds:
            self._stay(key)
        elif touching:
            self.events.add_end(key, self.tracer.parted)
        if begins:
            self.events.found.key[self.events.found.count - 1] = key
            self.live.push(key)

    def forget_cancelled(self) -> None:
        """A begin that was never delivered leaves no contact."""
        self.broadphase.sorter.sort(self.events.cancelled)
        kept = gone = 0
        for i in range(self.live.count if self.events.cancelled.count else 0):
            if (
                gone < self.events.cancelled.count
                and self.events.cancelled.at[gone] == self.live.at[i]
            ):
                gone += 1
            else:
                self.live.at[kept] = self.live.at[i]
                kept += 1
        self.live.count -= gone
        self.events.cancelled.count = 0


def is_plain(bodies: Bodies, a: int, b: int) -> bool:
    """Whether both are boxes that went straight."""
    return bodies.shape[a] | bodies.shape[b] | bodies.knots[a] | bodies.knots[b] == 0
