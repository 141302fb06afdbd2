"""Which pairs are in contact, and the events of the last step.

Contacts are sorted keys, so a step finds its events by merging the old ones with the new pairs.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.contacts.events import EventLog
from abut._core.contacts.tread import Tread
from abut._core.geometry import aabb, records
from abut._core.geometry.records import Meetings
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Numbers, ints


class Contacts:
    def __init__(self, broadphase: Broadphase, events: EventLog) -> None:
        self.broadphase = broadphase
        self.index = broadphase.index
        self.bodies = broadphase.index.bodies
        self.events = events
        self.tracer = events.tracer
        self.tread = Tread(self.tracer.paths, self.index.shapes)
        self.live = Numbers()
        self.resting = events.resting  # between still bodies, which no step needs to visit
        self.scratch = Numbers()
        self.near = Numbers()  # twice the key of each pair, plus 1 if it touches all through
        self.places = ints(2 * consts.BATCH)  # of a batch's doubtful pairs, then of its box begins
        self.box_begins = 0

    def step(self, due: Numbers, standing: Numbers) -> None:
        """Some pairs were forecast, some stand on tiles, and the broadphase finds the rest."""
        if self.index.still_changed:
            self.index.still_changed = False
            self._sort_out_resting()
        self.events.clear()
        self.tread.start()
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
            still = self.bodies.home[records.first_slot(key)] == consts.STILL
            if still and self.bodies.home[records.second_slot(key)] == consts.STILL:
                self.resting.push(key)
            else:
                self.live.push(key)

    def _list_near(self, found: Numbers, due: Numbers, standing: Numbers) -> None:
        for i in range(found.count):
            found.at[i] *= 2
        if due.count and standing.count:
            sorting.merge(found, due, self.scratch)
            sorting.merge(self.scratch, standing, self.near)
        elif due.count:
            sorting.merge(found, due, self.near)
        else:
            sorting.merge(found, standing, self.near)

    def _find_events(self, near: Numbers, old: Numbers) -> None:
        """In batches, so that the bodies that were sifted are still in the cache to be traced."""
        sorting.copy(self.live, old)
        old.push(consts.LAST_KEY)
        if not (self.live.reserve(near.count) and self.events.staying.reserve(near.count)):
            return
        self.live.count = first = compared = 0
        while first < near.count and not old.overflowed:
            end = min(first + 2 * consts.BATCH, near.count)
            kept = self._sift(self.bodies, near, first, end)
            compared = self._compare(near, first, kept, old, compared)
            self._describe_box_begins(self.events.found)
            first = end
        for i in range(compared, old.count - 1):
            self.events.add_end(old.at[i], 0.0)

    def _sift(self, bodies: Bodies, pairs: Numbers, first: int, end: int) -> int:
        """Mark the pairs that plainly hold, drop those that plainly miss, and return the new end.

        Nothing here waits on a pair's outcome, so the bodies of many are fetched at once.
        """
        doubts = misses = 0
        for i in range(first, end):
            self.places[doubts] = i
            doubts += ~pairs.at[i] & 1
        for doubt in range(doubts):
            i = self.places[doubt]
            holds, meets = self._judge(bodies, pairs.at[i] >> 1)
            pairs.at[i] |= holds | (meets - 1)  # a miss becomes NONE
            misses += 1 - meets
        return drop_misses(pairs, first, end) if misses else end

    def _judge(self, bodies: Bodies, key: int) -> tuple[bool, bool]:
        """Whether a pair surely touched all through the step, and whether it may have at all."""
        a = key >> consts.FIRST_SHIFT
        b = key >> consts.SECOND_SHIFT & consts.SLOT_MASK
        if is_plain(bodies, a, b):
            least, most = aabb.gaps(bodies, a, b)
            return most <= consts.EPS, least <= 2.0 * consts.EPS
        holds = (bodies.ground[a] == b) | (bodies.ground[b] == a)
        return holds, not (self._is_clear_of(a, b) or self._is_clear_of(b, a))

    def _is_clear_of(self, slot: int, solid: int) -> bool:
        if self.bodies.ground[slot] != consts.CLEAR:
            return False
        return self.index.matrix.blocks(self.bodies.group[slot], self.bodies.group[solid])

    def _compare(self, near: Numbers, i: int, end: int, old: Numbers, j: int) -> int:
        """Go on through the old contacts from `j`, and return how far that got."""
        live = self.live.count
        stays = self.events.staying.count
        while i < end:
            run = 0  # of old contacts that plainly hold
            while i + run < end and near.at[i + run] == 2 * old.at[j + run] + 1:
                self.live.at[live + run] = self.events.staying.at[stays + run] = old.at[j + run]
                run += 1
            i += run
            j += run
            live += run
            stays += run
            if i == end:
                break
            key = near.at[i] >> 1
            while old.at[j] < key:
                self.events.add_end(old.at[j], 0.0)
                j += 1
            touching = old.at[j] == key
            if not (touching and near.at[i] & 1):
                self.live.at[live] = self.events.staying.at[stays] = key
                holds, lives = self._trace(self.bodies, key, touching)
                i += 1
                j += touching
                live += lives
                stays += holds
        self.live.count = live
        self.events.staying.count = stays
        return j

    def _trace(self, bodies: Bodies, key: int, touching: bool) -> tuple[bool, bool]:
        """Log a pair's end and its begin, if any. Says whether it stays, and is now a contact."""
        a = key >> consts.FIRST_SHIFT
        b = key >> consts.SECOND_SHIFT & consts.SLOT_MASK
        if is_plain(bodies, a, b):
            enter, leave, time = aabb.touch_span(bodies, a, b)
            continues = touching & (enter == 0.0)
            holds = continues & (leave >= 1.0)
            begins = (not continues) & (enter <= leave)
            add_if(touching > holds, self.events.ends, key, leave * continues)
            self.places[self.box_begins] = self.events.found.count
            self.box_begins += add_if(begins, self.events.found, key, time)
            return holds, holds | begins
        holds, begins, parted = self._trace_shapes(bodies, a, b, touching)
        add_if(touching > holds, self.events.ends, key, parted)
        if begins:
            self.events.found.key[self.events.found.count - 1] = key
        return holds, holds | begins

    def _trace_shapes(
        self, bodies: Bodies, a: int, b: int, touching: bool
    ) -> tuple[bool, bool, float]:
        """Whether the pair stays, whether it has added a begin, and when an old touch ended."""
        swapped = bodies.shape[a] != consts.BOX
        box = b if swapped else a
        if self.tread.follows(bodies, box, a if swapped else b):
            if touching and self.tread.enter == 0.0 and bodies.knots[box] == 0:
                return self.tread.leave >= 1.0, False, self.tread.leave
            if not touching and self.tread.lands(self.events.found, -1.0 if swapped else 1.0):
                return False, True, 0.0
        begins = self.tracer.trace(a, b, touching, self.events.found)
        return touching and self.tracer.holds, begins, self.tracer.parted

    def _describe_box_begins(self, found: Meetings) -> None:
        for i in range(self.box_begins):
            row = self.places[i]
            b = found.key[row] >> consts.SECOND_SHIFT & consts.SLOT_MASK
            self.tracer.describe_box_begin(found.key[row] >> consts.FIRST_SHIFT, b, found, row)
        self.box_begins = 0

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


def drop_misses(pairs: Numbers, first: int, end: int) -> int:
    kept = first
    for i in range(first, end):
        pair = pairs.at[i]
        pairs.at[kept] = pair
        kept += pair != consts.NONE
    return kept


def add_if(wanted: bool, events: Meetings, key: int, time: float) -> bool:
    """Begins and ends come in any order, so there is no branch for them to mispredict."""
    if events.count == events.capacity and not events.reserve(events.count + 1):
        return False
    events.key[events.count] = key
    events.time[events.count] = time
    events.count += wanted
    return wanted


def is_plain(bodies: Bodies, a: int, b: int) -> bool:
    """Whether both are boxes that went straight."""
    return bodies.shape[a] | bodies.shape[b] | bodies.knots[a] | bodies.knots[b] == 0
