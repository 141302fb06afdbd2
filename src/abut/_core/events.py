"""The events of the last step, and how far their delivery has got."""

from __future__ import annotations

from abut._core import consts, meetings, sorting
from abut._core.meetings import Meetings
from abut._core.table import Numbers
from abut._core.tracer import Tracer


class EventLog:
    """Begins are described as they are found. Ends and stays only are if somebody asks."""

    def __init__(self, tracer: Tracer) -> None:
        self.tracer = tracer
        self.ends = Meetings()
        self.begins = Meetings()
        self.stays = Meetings()  # empty until `list_stays`
        self.found = Meetings()  # the begins, in key order
        self.staying = Numbers()
        self.resting = Numbers()
        self.cancelled = Numbers()  # the keys of begins that were not delivered
        self.order = Numbers()
        self.spare = Numbers()
        self.stays_listed = True
        self.described = True
        self.any_muted = False
        # The next event to deliver, and the next of its listeners.
        self.phase = consts.DELIVERED
        self.row = self.listener = 0

    def clear(self) -> None:
        self.ends.count = self.begins.count = self.stays.count = 0
        self.found.count = self.staying.count = self.cancelled.count = 0
        self.stays_listed = self.described = self.any_muted = False
        self.phase = consts.END
        self.row = self.listener = 0

    def discard(self) -> None:
        """Leave no events, and nothing to deliver."""
        self.clear()
        self.stays_listed = self.described = True
        self.phase = consts.DELIVERED

    def add_end(self, key: int, time: float) -> None:
        row = self.ends.add()
        self.ends.key[row] = key
        self.ends.time[row] = time

    def sort_begins(self) -> None:
        """By time. A merge sort is stable, so ties stay in key order."""
        count = self.found.count
        if not (self.order.reserve(count) and self.spare.reserve(count)):
            return
        for i in range(count):
            self.order.at[i] = i
        run = 1
        while run < count:
            self._merge_runs(self.order, self.spare, run)
            self._merge_runs(self.spare, self.order, 2 * run)
            run *= 4
        if self.begins.reserve(count):
            self.begins.count = count
            for i in range(count):
                self.begins.copy(i, self.found, self.order.at[i])

    def _merge_runs(self, source: Numbers, target: Numbers, run: int) -> None:
        place = 0
        while place < self.found.count:
            i = place
            j = middle = min(place + run, self.found.count)
            end = min(middle + run, self.found.count)
            while i < middle and j < end:
                second = self.found.time[source.at[j]] < self.found.time[source.at[i]]
                target.at[place] = source.at[j if second else i]
                j += second
                i += 1 - second
                place += 1
            rest = i if i < middle else j
            while place < end:
                target.at[place] = source.at[rest]
                rest += 1
                place += 1

    def list_stays(self) -> None:
        if self.stays_listed:
            return
        self.stays.require(self.staying.count + self.resting.count)
        sorting.merge(self.staying, self.resting, self.spare)
        self.stays.count = self.spare.count
        for row in range(self.spare.count):
            self.stays.key[row] = self.spare.at[row]
            self.stays.time[row] = 1.0
        self.stays_listed = True

    def of_phase(self, phase: int) -> Meetings:
        if phase == consts.STAY:
            self.list_stays()
            return self.stays
        return self.ends if phase == consts.END else self.begins

    def describe(self, events: Meetings, row: int) -> None:
        """Make sure of an event's normal, point and cell."""
        key = events.key[row]
        if not self.described and events is not self.begins and key != consts.NONE:
            self.tracer.describe(meetings.first_slot(key), meetings.second_slot(key), events, row)

    def describe_all(self) -> None:
        """Call before a body's place or shape changes, while the events still can be worked out."""
        if self.described:
            return
        self.list_stays()
        for row in range(self.ends.count):
            self.describe(self.ends, row)
        for row in range(self.stays.count):
            self.describe(self.stays, row)
        self.described = True

    def cancel(self, events: Meetings, row: int) -> None:
        if events is self.begins:
            self.cancelled.push(events.key[row])
        events.key[row] = consts.NONE


def drop_cancelled(events: Meetings) -> None:
    kept = 0
    for row in range(events.count):
        if events.key[row] != consts.NONE:
            if kept != row:
                events.copy(kept, events, row)
            kept += 1
    events.count = kept
