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
        self.near = IntList()  # a batch: twice each pair's key, plus 1 if it touches all through
        self.known = IntList()  # likewise, all that needed no search
        self.doubts = IntList()  # the places in `near` of the pairs that need a look
        self.discs = DiscPaths(events.toi.trajectories)

    def step(self, due: IntList, standing: IntList) -> None:
        """Some pairs were predicted, some are known to stay, and the broadphase finds the rest."""
        if self.index.still_changed:
            self.index.still_changed = False
            self._sort_out_resting()
        self.events.clear()
        self.layer.slot = consts.NONE
        if self.broadphase.find_contacts():
            sorting.merge(due, standing, self.known)
            self._find_events(self.broadphase.pairs, self.near, self.scratch)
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

    def _list_near(self, found: IntList, known: IntList, done: int, taken: int) -> int:
        """Merge the next batch. Of the pairs that are done, so many were `taken` from `found`."""
        count = min(found.count + known.count - done, 2 * consts.BATCH)
        other = done - taken
        for place in range(count):
            pair = 2 * found.at[taken] if taken < found.count else 2 * pair_key.LAST
            if other < known.count and known.at[other] < pair:
                pair = known.at[other]
                other += 1
            else:
                taken += 1
            self.near.at[place] = pair
        self.near.count = count
        return taken

    def _find_events(self, found: IntList, near: IntList, old: IntList) -> None:
        """In batches, so that the bodies that were culled are still in the cache to be traced."""
        sorting.copy(self.live, old)
        old.push(pair_key.LAST)
        total = found.count + self.known.count
        batch = min(total, 2 * consts.BATCH)
        room = self.doubts.reserve(batch) and near.reserve(batch) and self.live.reserve(total)
        if not (room and self.events.staying.reserve(total)):
            return
        crowded = total > self.bodies.count and self.index.uses(consts.CLOSED_FORMS)
        of_discs = crowded and self.discs.gather(self.bodies)
        self.live.count = done = taken = compared = 0
        while done < total and not old.overflowed:
            taken = self._list_near(found, self.known, done, taken)
            done += near.count
            if of_discs:
                self.discs.cull(near, self.doubts)
            else:
                list_doubts(near, self.doubts)
            self._cull(self.bodies, near)
            compared = self._compare(near, old, compared)
            expect_more(self.events.begins, done, total)
            expect_more(self.events.ends, done, total)
        self.events.ends.reserve(self.events.ends.count + old.count - 1 - compared)
        for i in range(compared, old.count - 1):
            self.events.add_end(old.at[i], 0.0)

    def _cull(self, bodies: Bodies, pairs: IntList) -> None:
        """Mark the pairs that plainly hold, and drop those that plainly miss.

        Nothing here waits on a pair's outcome, so the bodies of many are fetched at once.
        """
        misses = 0
        for doubt in range(self.doubts.count):
            i = self.doubts.at[doubt]
            holds, meets = self._judge(bodies, pairs.at[i] >> 1)
            pairs.at[i] |= holds | (meets - 1)  # a miss becomes NONE
            misses += 1 - meets
        if misses:
            drop_misses(pairs)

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

    def _compare(self, near: IntList, old: IntList, j: int) -> int:
        """Go on through the old contacts from `j`, and return how far that got."""
        i, end = 0, near.count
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
            row = add_if(begins, self.events.begins, key, time)
            self.events.begins.row[row] = consts.UNDESCRIBED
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


def list_doubts(pairs: IntList, doubts: IntList) -> None:
    count = 0
    for i in range(pairs.count):
        doubts.at[count] = i
        count += ~pairs.at[i] & 1
    doubts.count = count


def drop_misses(pairs: IntList) -> None:
    kept = 0
    for i in range(pairs.count):
        pair = pairs.at[i]
        pairs.at[kept] = pair
        kept += pair != consts.NONE
    pairs.count = kept


def add_if(wanted: bool, events: Records, key: int, time: float) -> int:
    """Begins and ends come in any order, so there is no branch for them to mispredict."""
    row = events.count
    if row == events.capacity and not events.reserve(row + 1):
        return 0
    events.key[row] = key
    events.time[row] = time
    events.count += wanted
    return row


def expect_more(events: Records, done: int, total: int) -> None:
    """A burst of events gets all its room at once, since growing to it would take far longer."""
    if events.count > 4096 and events.count + 2 * consts.BATCH > events.capacity:
        expected = events.count * total // done
        most = events.count + total - done
        events.reserve((most if 4 * expected > most else expected) + 2 * consts.BATCH)


def is_plain(bodies: Bodies, a: int, b: int) -> bool:
    """Whether both are boxes that went straight."""
    return bodies.kind[a] | bodies.kind[b] | bodies.knots[a] | bodies.knots[b] == 0
