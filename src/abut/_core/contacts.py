"""Which pairs are in contact, and the events of the last step.

Contacts are sorted keys, so a step finds its events by merging the old ones with the new pairs.
"""

from __future__ import annotations

from abut._core import boxes, consts, meetings, sorting
from abut._core.bodies import Bodies
from abut._core.broadphase import Broadphase
from abut._core.events import EventLog
from abut._core.table import Numbers


class Contacts:
    def __init__(self, broadphase: Broadphase, events: EventLog) -> None:
        self.broadphase = broadphase
        self.index = broadphase.index
        self.bodies = broadphase.index.bodies
        self.events = events
        self.tracer = events.tracer
        self.live = Numbers()
        self.resting = events.resting  # between still bodies, which no step needs to visit
        self.scratch = Numbers()
        self.near = Numbers()  # twice the key of each pair, plus 1 if it touches all through

    def step(self, due: Numbers, standing: Numbers) -> None:
        """Some pairs were forecast, some stand on tiles, and the broadphase finds the rest."""
        if self.index.still_changed:
            self.index.still_changed = False
            self._sort_out_resting()
        self.events.clear()
        if self.broadphase.find_pairs(self.index.moving, consts.FOREVER):
            self._list_near(self.broadphase.pairs, due, standing)
            self._find_events(self.near, self.scratch)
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

    def _list_near(self, found: Numbers, due: Numbers, standing: Numbers) -> None:
        for i in range(found.count):
            found.at[i] *= 2
        sorting.merge(found, due, self.scratch)
        sorting.merge(self.scratch, standing, self.near)

    def _find_events(self, near: Numbers, old: Numbers) -> None:
        """In batches, so that the bodies that were sifted are still in the cache to be traced."""
        sorting.copy(self.live, old)
        if not (self.live.reserve(near.count) and self.events.staying.reserve(near.count)):
            return
        self.live.count = first = compared = 0
        while first < near.count:
            end = min(first + 4 * consts.BATCH, near.count)
            kept = self._sift(self.bodies, near, first, end)
            compared = self._compare(near, first, kept, old, compared)
            first = end
        for i in range(compared, old.count):
            self.events.add_end(old.at[i], 0.0)

    def _sift(self, bodies: Bodies, pairs: Numbers, first: int, end: int) -> int:
        """Mark the pairs that plainly hold, drop those that plainly miss, and return the new end.

        Nothing here waits on a pair's outcome, so the bodies of many are fetched at once.
        """
        kept = first
        for i in range(first, end):
            pair = pairs.at[i]
            a = pair >> 1 >> consts.FIRST_SHIFT
            b = pair >> 1 >> consts.SECOND_SHIFT & consts.SLOT_MASK
            if pair & 1:
                holds = meets = True
            elif is_plain(bodies, a, b):
                least, most = boxes.gaps(bodies, a, b)
                holds = most <= consts.EPS
                meets = least <= 2.0 * consts.EPS
            else:
                holds = (bodies.ground[a] == b) | (bodies.ground[b] == a)
                meets = not (self._is_clear_of(a, b) or self._is_clear_of(b, a))
            pairs.at[kept] = pair | holds
            kept += meets
        return kept

    def _is_clear_of(self, slot: int, solid: int) -> bool:
        if self.bodies.ground[slot] != consts.CLEAR:
            return False
        return self.index.matrix.blocks(self.bodies.group[slot], self.bodies.group[solid])

    def _compare(self, near: Numbers, first: int, end: int, old: Numbers, j: int) -> int:
        """Go on through the old contacts from `j`, and return how far that got."""
        live = self.live.count
        stays = self.events.staying.count
        for i in range(first, end):
            key = near.at[i] >> 1
            while j < old.count and old.at[j] < key:
                self.events.add_end(old.at[j], 0.0)
                j += 1
            touching = j < old.count and old.at[j] == key
            j += touching
            self.live.at[live] = self.events.staying.at[stays] = key
            if touching and near.at[i] & 1:
                live += 1
                stays += 1
            else:
                begins = self._trace(key, touching)
                live += begins or (touching and self.tracer.holds)
                stays += touching and self.tracer.holds
        self.live.count = live
        self.events.staying.count = stays
        return j

    def _trace(self, key: int, touching: bool) -> bool:
        """Log a pair's end and its begin, if it has them. True if it begins."""
        a = key >> consts.FIRST_SHIFT
        b = key >> consts.SECOND_SHIFT & consts.SLOT_MASK
        if is_plain(self.bodies, a, b):
            begins = self.tracer.trace_boxes(a, b, touching, self.events.found)
        else:
            begins = self.tracer.trace(a, b, touching, self.events.found)
        if touching and not self.tracer.holds:
            self.events.add_end(key, self.tracer.parted)
        if begins:
            self.events.found.key[self.events.found.count - 1] = key
        return begins

    def forget_cancelled(self) -> None:
        """A begin that was never delivered leaves no contact."""
        self.events.sorter.sort(self.events.cancelled)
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
