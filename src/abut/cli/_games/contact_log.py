"""Counts a world's contacts, and remembers the latest."""

from __future__ import annotations

from collections import Counter, deque
from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple

from abut._contact import Contact
from abut._world import World

Pair = tuple[str, str]


class Entry(NamedTuple):
    phase: str
    pair: Pair


class ContactLog:
    def __init__(self, world: World, groups: tuple[str, ...]) -> None:
        self.counts: Counter[Entry] = Counter()
        self.recent: deque[Entry] = deque(maxlen=4)
        for pair in combinations_with_replacement(groups, 2):
            if world.rules.detects(*pair):  # listening would turn an ignored pair on
                world.on_begin(*pair)(partial(self._note, Entry("begin", pair)))
                world.on_end(*pair)(partial(self._note, Entry("end", pair)))

    def _note(self, entry: Entry, contact: Contact) -> None:
        self.counts[entry] += 1
        self.recent.append(entry)

    def totals(self) -> list[tuple[Pair, int, int]]:
        """Each pair of groups that has met, with how many contacts began and ended."""
        pairs = dict.fromkeys(entry.pair for entry in self.counts)
        return [(p, self.counts[Entry("begin", p)], self.counts[Entry("end", p)]) for p in pairs]
