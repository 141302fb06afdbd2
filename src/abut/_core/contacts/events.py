"""The events of the last step, and how far their delivery has got."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.contacts.time_of_impact import TimeOfImpact
from abut._core.geometry.records import Records
from abut._core.storage import pair_key, sorting
from abut._core.storage.sorting import Sorter
from abut._core.storage.table import IntList


class EventLog:
    """Where and how two bodies touch is mostly worked out only if somebody asks."""

    def __init__(self, toi: TimeOfImpact, sorter: Sorter) -> None:
        self.toi = toi
        self.ends = Records()
        self.begins = Records()
        self.ends.zeroed = self.begins.zeroed = False
        self.stays = Records()  # empty until `list_stays`
        self.staying = IntList()
        self.resting = IntList()
        self.cancelled = IntList()  # the keys of begins that were not delivered
        self.order = IntList()
        self.spare = IntList()
        self.sorter = sorter
        self.stays_listed = True
        self.described = self.ends_described = self.begins_described = True
        self.any_muted = False
        # The next event to deliver, and the next of its listeners.
        self.phase = consts.DELIVERED
        self.row = self.listener = 0

    def clear(self) -> None:
        self.ends.count = self.begins.count = self.stays.count = 0
        self.staying.count = self.cancelled.count = 0
        self.stays_listed = self.any_muted = False
        self.described = self.ends_described = self.begins_described = False
        self.phase = consts.END
        self.row = self.listener = 0

    def discard(self) -> None:
        """Leave no events, and nothing to deliver."""
        self.clear()
        self.stays_listed = self.described = True
        self.phase = consts.DELIVERED

    def trim(self) -> None:
        """A first step begins every contact at once."""
        self.begins.trim()
        self.order.trim()

    def add_end(self, key: int, time: float) -> None:
        row = self.ends.add()
        self.ends.key[row] = key
        self.ends.time[row] = time

    def sort_begins(self) -> None:
        """By time. They are found in key order, which breaks the ties."""
        count = self.begins.count
        if is_in_order(self.begins):
            return
        if (
            self.order.reserve(count)
            and self.spare.reserve(count)
            and self.begins.reserve(count + 1)
        ):
            self._sort_roughly(self.order, count)
            self._finish_sort(self.order, 0, count)
            for row in range(count):
                if self.order.at[row] != row:
                    follow_cycle(self.begins, self.order, row)

    def _sort_roughly(self, order: IntList, count: int) -> None:
        """Sorting whole numbers is far quicker, and leaves few out of place."""
        bits = sorting.bit_length(count)
        levels = 16.0 * count
        order.count = count
        for row in range(count):
            order.at[row] = native.truncate(self.begins.time[row] * levels) << bits | row
        self.sorter.sort(order)
        for i in range(count):
            order.at[i] -= order.at[i] >> bits << bits

    def _finish_sort(self, order: IntList, first: int, end: int) -> None:
        """A stable merge sort, which leaves two halves alone if they are in order."""
        if end - first < 2:
            return
        middle = (first + end) >> 1
        self._finish_sort(order, first, middle)
        self._finish_sort(order, middle, end)
        if self.begins.time[order.at[middle - 1]] <= self.begins.time[order.at[middle]]:
            return
        for i in range(first, middle):
            self.spare.at[i] = order.at[i]
        i = first
        j = middle
        while i < middle:
            second = j < end and self.begins.time[order.at[j]] < self.begins.time[self.spare.at[i]]
            order.at[i + j - middle] = order.at[j] if second else self.spare.at[i]
            j += second
            i += 1 - second

    def list_stays(self) -> None:
        if self.stays_listed:
            return
        self.stays.require(self.staying.count + self.resting.count)
        sorting.merge(self.staying, self.resting, self.spare)
        self.stays.count = self.spare.count
        for row in range(self.spare.count):
            self.stays.key[row] = self.spare.at[row]
            self.stays.time[row] = 1.0
            self.stays.row[row] = consts.UNDESCRIBED
        self.stays_listed = True

    def of_phase(self, phase: int) -> Records:
        if phase == consts.STAY:
            self.list_stays()
            return self.stays
        return self.ends if phase == consts.END else self.begins

    def describe(self, events: Records, row: int) -> None:
        """Make sure of an event's normal, point and cell."""
        key = events.key[row]
        if self.described or key == consts.NONE:
            return
        if events is self.begins:
            self._describe_begins(events)
            return
        done = self.ends_described if events is self.ends else events.row[row] != consts.UNDESCRIBED
        if not done:
            self.toi.describe(pair_key.first(key), pair_key.second(key), events, row)

    def describe_all(self) -> None:
        """Call before a body's place or shape changes, while the events still can be worked out."""
        if self.described:
            return
        self.list_stays()
        self._describe_ends()
        self._describe_begins(self.begins)
        for row in range(self.stays.count):
            self.describe(self.stays, row)
        self.described = True

    def describe_near(self, layer: int, near: IntList) -> None:
        """As `describe_all`, before an edit of tiles that only some bodies are near."""
        if self.phase == consts.STAY:  # some may be cancelled, and so out of order
            self.describe_all()
        self._describe_ends()
        if self.described:
            return
        for i in range(near.count):
            self.list_stays()
            key = pair_key.pack(min(layer, near.at[i]), max(layer, near.at[i]), 0, 0)
            row = sorting.lower_bound(self.stays.key, self.stays.count, key)
            if row < self.stays.count:
                self.describe(self.stays, row)

    def _describe_ends(self) -> None:
        if self.ends_described:
            return
        for row in range(self.ends.count):
            self.describe(self.ends, row)
        self.ends_described = True

    def _describe_begins(self, begins: Records) -> None:
        """All in one loop, so that the bodies of many are fetched at once."""
        if self.begins_described:
            return
        for row in range(begins.count):
            key = begins.key[row]
            if begins.row[row] == consts.UNDESCRIBED and key != consts.NONE:
                self.toi.describe_plain_begin(
                    pair_key.first(key), pair_key.second(key), begins, row
                )
        self.begins_described = True

    def cancel(self, events: Records, row: int) -> None:
        if events is self.begins:
            self.cancelled.push(events.key[row])
        events.key[row] = consts.NONE


def is_in_order(events: Records) -> bool:
    row = 1
    while row < events.count and events.time[row - 1] <= events.time[row]:
        row += 1
    return row >= events.count


def follow_cycle(events: Records, order: IntList, start: int) -> None:
    """Put one cycle of a permutation in place, by way of the row after the last."""
    events.copy(events.count, events, start)
    row = start
    while order.at[row] != start:
        source = order.at[row]
        events.copy(row, events, source)
        order.at[row] = row
        row = source
    events.copy(row, events, events.count)
    order.at[row] = row


def drop_cancelled(events: Records) -> None:
    kept = 0
    for row in range(events.count):
        if events.key[row] != consts.NONE:
            if kept != row:
                events.copy(kept, events, row)
            kept += 1
    events.count = kept
