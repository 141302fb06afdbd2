"""The parts of the core, put together."""

from __future__ import annotations

from abut._core import consts
from abut._core.contacts.events import EventLog
from abut._core.contacts.pair_cache import Contacts
from abut._core.contacts.time_of_impact import Tracer
from abut._core.geometry import records
from abut._core.geometry.records import Hits, Meetings
from abut._core.motion.coasting import Coasting
from abut._core.motion.integrate import Flight
from abut._core.motion.move_order import Schedule
from abut._core.motion.platformer import Controllers
from abut._core.motion.trajectories import Paths
from abut._core.spatial.broadphase import Broadphase
from abut._core.spatial.queries import Queries
from abut._core.spatial.spatial_index import Index
from abut._core.storage import table
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import Matrix
from abut._core.storage.shapes import Shapes
from abut._core.storage.sorting import Sorter


class Engine:
    def __init__(self) -> None:
        self.bodies = Bodies()
        self.shapes = Shapes()
        self.matrix = Matrix()
        self.index = Index(self.bodies, self.shapes, self.matrix)
        self.paths = Paths(self.bodies)
        self.queries = Queries(self.index)
        self.controllers = Controllers(self.queries)
        self.hits = Hits()
        self.broadphase = Broadphase(self.index)
        self.coasting = Coasting(self.broadphase)
        self.flight = Flight(self.index, self.paths)
        self.schedule = Schedule(self.flight, self.controllers, self.hits)
        self.events = EventLog(Tracer(self.paths, self.shapes))
        self.contacts = Contacts(self.broadphase, self.events)
        self.passed = Meetings()  # what the last `move` touched without being blocked
        self.sorter = Sorter()

    def prepare(self) -> None:
        """The part of a step that needs the GIL."""
        if not self.matrix.ranked:
            self.matrix.update_ranks()
        if self.matrix.changed:
            self.matrix.changed = False
            self.index.wake_all()
        if self.bodies.capacity > 32768:
            self.index.trim()
            self.events.trim()

    def step(self, dt: float) -> None:
        self.controllers.before_move(dt)
        self._move_all(dt)
        self.controllers.after_move()
        self.index.shelve_active(False)
        self.coasting.list_due()
        self.contacts.step(self.coasting.forecast.due, self.schedule.glance.standing)
        self.schedule.close()
        self.paths.stepping = False

    def _move_all(self, dt: float) -> None:
        self.index.settle()
        self.index.solids_changed = False
        self.hits.count = 0
        self.paths.stepping = True
        self.coasting.step(dt)
        self.flight.step(dt)
        self.schedule.step(dt)

    def move(self, slot: int, dx: float, dy: float) -> None:
        """Sweep one body. Appends to `hits`, which the caller reads and then cuts back."""
        self.schedule.move(slot, dx, dy)
        self.passed.count = 0
        if self.bodies.has(slot, consts.PRESENT):
            self._list_passed(slot)
        self.schedule.close()

    def _list_passed(self, slot: int) -> None:
        left, top, right, bottom = self.paths.extent(slot)
        self.index.restamp(slot, left, top, right, bottom)
        self.index.search_around(slot)
        self.sorter.sort(self.index.found)
        for i in range(self.index.found.count):
            other = self.index.found.at[i]
            rule = self.matrix.rule(self.bodies.group[slot], self.bodies.group[other])
            blocks = rule & consts.BLOCK != 0 and not self.bodies.has(slot, consts.CHILD)
            meets = self.bodies.has(other, consts.PRESENT) and self.bodies.can_meet(slot, other)
            if rule and meets and not blocks:  # noqa: SIM102
                if self.events.tracer.trace(slot, other, False, self.passed):
                    self.passed.key[self.passed.count - 1] = records.pack(slot, other, 0, 0)

    def check_room(self) -> None:
        """Raise if the last step had to leave something out."""
        if self.broadphase.pairs.overflowed:
            self.broadphase.pairs.overflowed = False
            self.matrix.changed = True  # wakes every body, since no contact is up to date
            raise ValueError(
                f"more than {consts.MAX_PAIRS:,} pairs of bodies are on top of each other; "
                "the bodies moved, but their contacts were not updated"
            )
        table.check_memory()
