"""The parts of the core, put together."""

from __future__ import annotations

from abut._core import consts
from abut._core.contacts.events import EventLog
from abut._core.contacts.pair_cache import PairCache
from abut._core.contacts.time_of_impact import TimeOfImpact
from abut._core.geometry.records import Hits, Records
from abut._core.motion.coasting import Coasting
from abut._core.motion.crowds.separation import Separation
from abut._core.motion.crowds.soft_solver import Forces
from abut._core.motion.integrate import Integrator
from abut._core.motion.islands.builder import Islands
from abut._core.motion.move_order import MoveOrder
from abut._core.motion.platformer import Platformers
from abut._core.motion.trajectories import Trajectories
from abut._core.spatial.broadphase import Broadphase
from abut._core.spatial.queries import Queries
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage import pair_key, table
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.shapes import Shapes


class Engine:
    def __init__(self) -> None:
        self.bodies = Bodies()
        self.shapes = Shapes()
        self.matrix = FilterMatrix()
        self.index = SpatialIndex(self.bodies, self.shapes, self.matrix)
        self.trajectories = Trajectories(self.bodies)
        self.queries = Queries(self.index)
        self.controllers = Platformers(self.queries)
        self.hits = Hits()
        self.broadphase = Broadphase(self.index)
        self.coasting = Coasting(self.broadphase)
        self.integrator = Integrator(self.index, self.trajectories)
        self.spinner = self.integrator.spinner
        self.move_order = MoveOrder(self.integrator, self.controllers, self.hits)
        self.events = EventLog(
            TimeOfImpact(self.trajectories, self.shapes, self.matrix), self.index.sorter
        )
        self.contacts = PairCache(self.broadphase, self.events)
        self.forces = Forces()
        self.separation: Separation = None  # type: ignore[assignment]  # until a rule calls for it
        self.passed = Records()  # what the last `move` touched without being blocked
        self.sorter = self.index.sorter

    def prepare(self) -> None:
        """The part of a step that needs the GIL."""
        self.adapt_to_rules()
        if self.matrix.changed:
            self.matrix.changed = False
            self.index.wake_all()
        if self.bodies.capacity > 32768:
            self.index.trim()
            self.events.trim()

    def adapt_to_rules(self) -> None:
        """A world only pays for islands or separation once it has a rule that needs them."""
        if self.matrix.ranked:
            return
        for group in range(self.matrix.count):
            if self.matrix.mutual[group] and self.move_order.islands is None:
                mover = self.move_order.mover
                self.move_order.islands = Islands(mover, self.integrator.peers, self.broadphase)
            if self.matrix.soft[group] and self.separation is None:
                candidates = self.move_order.candidates
                self.separation = Separation(self.broadphase, candidates, self.forces)
        self.matrix.update_ranks()

    def step(self, dt: float) -> None:
        self._advance(dt)
        self.coasting.list_due()
        self.contacts.step(self.coasting.prediction.due, self.move_order.batch.standing)
        self._close()

    def rehearse(self, dt: float) -> None:
        """A step that finds no contacts, for a world in which nobody asks for them."""
        self._advance(dt)
        self.index.crowd_changed = True
        self._close()

    def _advance(self, dt: float) -> None:
        self.controllers.before_move(dt)
        if self.separation is not None:
            self.separation.before_move(dt)
        self._move_all(dt)
        if self.separation is not None:
            self.separation.after_move(self.bodies)
        self.controllers.after_move()
        self.index.rebuild_moving(False)

    def _close(self) -> None:
        self.move_order.close()
        self.integrator.close()
        self.spinner.close()
        self.trajectories.stepping = False

    def _move_all(self, dt: float) -> None:
        self.spinner.step(dt)
        self.index.settle()
        self.index.solids_changed = False
        self.hits.count = 0
        self.trajectories.stepping = True
        self.coasting.step(dt)
        self.integrator.step(dt)
        self.move_order.step(dt)

    def move(self, slot: int, dx: float, dy: float, degrees: float) -> None:
        """Sweep one body. Appends to `hits`, which the caller reads and then cuts back."""
        self.move_order.move(slot, dx, dy, degrees)
        self.passed.count = 0
        if self.bodies.has(slot, consts.PRESENT):
            self._list_passed(slot)
        self.move_order.close()
        self.spinner.close()

    def _list_passed(self, slot: int) -> None:
        left, top, right, bottom = self.trajectories.extent(slot)
        self.index.refit_aabb(slot, left, top, right, bottom)
        self.index.search_around(slot)
        self.sorter.sort(self.index.found)
        for i in range(self.index.found.count):
            other = self.index.found.at[i]
            rule = self.matrix.rule(self.bodies.group[slot], self.bodies.group[other])
            blocks = rule & consts.BLOCK != 0 and not self.bodies.has(slot, consts.CHILD)
            meets = self.bodies.has(other, consts.PRESENT) and self.bodies.can_meet(slot, other)
            if rule and meets and not blocks:
                if self.events.toi.trace(slot, other, False, self.passed):
                    self.passed.key[self.passed.count - 1] = pair_key.pack(slot, other, 0, 0)

    def check_room(self) -> None:
        """Raise if the last step had to leave something out."""
        if self.broadphase.pairs.overflowed:
            self.broadphase.pairs.overflowed = False
            self.matrix.changed = True  # wakes every body, since no contact is up to date
            table.check_memory()
            raise ValueError(
                f"more than {consts.MAX_PAIRS:,} pairs of bodies are on top of each other; "
                "the bodies moved, but their contacts were not updated"
            )
        table.check_memory()
