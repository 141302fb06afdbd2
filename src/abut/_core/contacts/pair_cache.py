"""The pair cache: which pairs are in contact, and the events of the last step.

Contacts are sorted keys, so a step finds its events by merging the old ones with the new pairs.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.contacts.disc_paths import DiscPaths
from abut._core.contacts.events import EventLog
from abut._core.geometry import aabb, discs
from abut._core.geometry.records import Records
from abut._core.geometry.tile_view import TileView
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage import pair_key, sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class PairCache:
    def __init__(self, broadphase: Broadphase, events: EventLog) -> None:
        self.broadphase = broadphase
        self.index = broadphase.index
        self.bodies = broadphase.index.bodies
        self.events = events
        self.toi = events.toi
        self.layer = TileView(broadphase.index.bodies, broadphase.index.shapes)
        self.live = IntList()
        self.resting = events.resting  # between still bodies, which no step needs to visit
        self.scratch = IntList()
        self.near = IntList()  # twice the key of each pair, plus 1 if it touches all through
        self.doubts = IntList()  # the places in it of a batch's pairs that need a look
        self.discs = DiscPaths(events.toi.trajectories)

    def step(self, due: IntList, standing: IntList) -> None:
        """Some pairs were predicted, some are known to stay, and the broadphase finds the rest."""
        if self.index.still_changed:
            self.index.still_changed = False
            self._sort_out_resting()
        self.events.clear()
        self.layer.slot = consts.NONE
        if self.broadphase.find_contacts():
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
            still = self.bodies.home[pair_key.first(key)] == consts.STILL
            if still and self.bodies.home[pair_key.second(key)] == consts.STILL:
                self.resting.push(key)
            else:
                self.live.push(key)

    def _list_near(self, found: IntList, due: IntList, standing: IntList) -> None:
        """The broadphase's own list is left as it is, for soft bodies to use again."""
        self.near.count = 0
        if self.near.reserve(found.count):
            for i in range(found.count):
                self.near.at[i] = found.at[i] << 1
            self.near.count = found.count
        self._add_near(due)
        self._add_near(standing)

    def _add_near(self, pairs: IntList) -> None:
        if pairs.count:
            sorting.copy(self.near, self.scratch)
            sorting.merge(self.scratch, pairs, self.near)

    def _find_events(self, near: IntList, old: IntList) -> None:
        """In batches, so that the bodies that were culled are still in the cache to be traced."""
        sorting.copy(self.live, old)
        old.push(pair_key.LAST)
        batch = min(near.count, 2 * consts.BATCH)
        room = self.doubts.reserve(batch) and self.live.reserve(near.count)
        if not (room and self.events.staying.reserve(near.count)):
            return
        crowded = near.count > self.bodies.count and self.index.uses(consts.CLOSED_FORMS)
        of_discs = crowded and self.discs.gather(self.bodies)
        self.live.count = first = compared = 0
        while first < near.count and not old.overflowed:
            end = min(first + 2 * consts.BATCH, near.count)
            if of_discs:
                kept = self.discs.cull(near, first, end, self.doubts)
            else:
                kept = list_doubts(near, first, end, self.doubts)
            kept = self._cull(self.bodies, near, first, kept)
            compared = self._compare(near, first, kept, old, compared)
            expect_more(self.events.begins, end, near.count)
            expect_more(self.events.ends, end, near.count)
            first = end
        self.events.ends.reserve(self.events.ends.count + old.count - 1 - compared)
        for i in range(compared, old.count - 1):
            self.events.add_end(old.at[i], 0.0)

    def _cull(self, bodies: Bodies, pairs: IntList, first: int, end: int) -> int:
        """Mark the pairs that plainly hold, drop those that plainly miss, and return the new end.

        Nothing here waits on a pair's outcome, so the bodies of many are fetched at once.
        """
        misses = 0
        for doubt in range(self.doubts.count):
            i = self.doubts.at[doubt]
            holds, meets = self._judge(bodies, pairs.at[i] >> 1)
            pairs.at[i] |= holds | (meets - 1)  # a miss becomes NONE
            misses += 1 - meets
        return drop_misses(pairs, first, end) if misses else end

    def _judge(self, bodies: Bodies, key: int) -> tuple[bool, bool]:
        """Whether a pair surely touched all through the step, and whether it may have at all."""
        a = pair_key.first(key)
        b = pair_key.second(key)
        if is_plain(bodies, a, b) & self.index.uses(consts.CLOSED_FORMS):
            least, most = aabb.gaps(bodies, a, b)
            return most <= consts.EPS, least <= consts.AABB_MARGIN
        holds = (bodies.support[a] == b) | (bodies.support[b] == a)
        if discs.are_plain(bodies, a, b) & self.index.uses(consts.CLOSED_FORMS) and not holds:
            return discs.judge(bodies, a, b)
        if holds or self._is_clear_of(a, b) or self._is_clear_of(b, a):
            return holds, holds
        if bodies.kind[a] == consts.TILES:
            return False, not self._misses_tiles(bodies, b, a)
        if bodies.kind[b] == consts.TILES:
            return False, not self._misses_tiles(bodies, a, b)
        return False, True

    def _misses_tiles(self, bodies: Bodies, slot: int, layer: int) -> bool:
        """Whether a box or circle went straight through empty cells of a layer that stood still."""
        if bodies.kind[slot] > consts.CIRCLE or not self.index.uses(consts.CLOSED_FORMS):
            return False
        moves = bodies.moved_x[layer] != 0.0 or bodies.moved_y[layer] != 0.0
        if moves or bodies.knots[layer] | bodies.knots[slot]:
            return False
        return (layer == self.layer.slot or self.layer.load(layer)) and self.layer.is_empty(
            bodies.x0[slot] - max(bodies.moved_x[slot], 0.0) - consts.PROBE,
            bodies.y0[slot] - max(bodies.moved_y[slot], 0.0) - consts.PROBE,
            bodies.x1[slot] - min(bodies.moved_x[slot], 0.0) + consts.PROBE,
            bodies.y1[slot] - min(bodies.moved_y[slot], 0.0) + consts.PROBE,
        )

    def _is_clear_of(self, slot: int, solid: int) -> bool:
        if self.bodies.support[slot] != consts.CLEAR:
            return False
        return self.index.matrix.blocks(self.bodies.group[slot], self.bodies.group[solid])

    def _compare(self, near: IntList, i: int, end: int, old: IntList, j: int) -> int:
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
                holds, lives = self._trace(self.bodies, key, touching, near.at[i] & 1 != 0)
                i += 1
                j += touching
                live += lives
                stays += holds
        self.live.count = live
        self.events.staying.count = stays
        return j

    def _trace(self, bodies: Bodies, key: int, touching: bool, held: bool) -> tuple[bool, bool]:
        """Log a pair's end and its begin, if any. Says whether it stays, and is now a contact."""
        a = pair_key.first(key)
        b = pair_key.second(key)
        round_pair = discs.are_plain(bodies, a, b)
        if round_pair or is_plain(bodies, a, b) & self.index.uses(consts.CLOSED_FORMS):
            if held:
                enter, leave, time = 0.0, 1.0, 0.0
            elif round_pair:
                enter, leave, time = discs.overlap_span(bodies, a, b)
            else:
                enter, leave, time = aabb.touch_span(bodies, a, b)
            continues = touching & (enter == 0.0)
            holds = continues & (leave >= 1.0)
            begins = (not continues) & (enter <= leave)
            add_if(touching > holds, self.events.ends, key, leave * continues)
            add_if(begins, self.events.begins, key, time)
            return holds, holds | begins
        begins = self.toi.trace(a, b, touching, self.events.begins)
        holds = touching and self.toi.holds
        add_if(touching > holds, self.events.ends, key, self.toi.parted)
        if begins:
            self.events.begins.key[self.events.begins.count - 1] = key
        return holds, holds | begins

    def forget_cancelled(self) -> None:
        """A begin that was never delivered leaves no contact."""
        if self.events.cancelled.count == 0:
            return
        self.events.sorter.sort(self.events.cancelled)
        kept = gone = 0
        for i in range(self.live.count):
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


def list_doubts(pairs: IntList, first: int, end: int, doubts: IntList) -> int:
    count = 0
    for i in range(first, end):
        doubts.at[count] = i
        count += ~pairs.at[i] & 1
    doubts.count = count
    return end


def drop_misses(pairs: IntList, first: int, end: int) -> int:
    kept = first
    for i in range(first, end):
        pair = pairs.at[i]
        pairs.at[kept] = pair
        kept += pair != consts.NONE
    return kept


def add_if(wanted: bool, events: Records, key: int, time: float) -> None:
    """Begins and ends come in any order, so there is no branch for them to mispredict."""
    if events.count == events.capacity and not events.reserve(events.count + 1):
        return
    events.key[events.count] = key
    events.time[events.count] = time
    events.row[events.count] = consts.UNDESCRIBED
    events.count += wanted


def expect_more(events: Records, done: int, total: int) -> None:
    """A burst of events gets all its room at once, since growing to it would take far longer."""
    if events.count > 4096 and events.count + 2 * consts.BATCH > events.capacity:
        expected = events.count * total // done
        most = events.count + total - done
        events.reserve((most if 4 * expected > most else expected) + 2 * consts.BATCH)


def is_plain(bodies: Bodies, a: int, b: int) -> bool:
    """Whether both are boxes that went straight."""
    return bodies.kind[a] | bodies.kind[b] | bodies.knots[a] | bodies.knots[b] == 0
