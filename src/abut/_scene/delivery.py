# cython: nonecheck=True, boundscheck=True
"""Calling listeners with a step's events, and taking them away again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from abut import _body
from abut._contact import Contact
from abut._core import consts, native
from abut._core.contacts import events
from abut._core.contacts.events import EventLog
from abut._core.geometry.records import Records
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._scene import checks, hero_news, results
from abut._scene.scene import Handle, Scene

OWNERS = 2  # a contact's listeners are its two owners, and then the handlers of its groups
AHEAD = 6  # contacts, from asking for memory to using it


class Delivery:
    """How far delivery has got is kept in the core, so it can go on after a listener raises."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.log = scene.engine.events
        # By topic, a pair of groups and a phase: each handler, and whether it wants them swapped.
        self.handlers: dict[int, list[tuple[Any, bool]]] = {}
        self.topic = consts.NONE
        self.current: list[tuple[Any, bool]] = []
        self.heard = 0  # a bit for each phase that has handlers
        self.step_listeners: list[Any] = []

    def listen(
        self, phase: int, first: int, second: int, handler: Callable[[Contact], Any]
    ) -> None:
        self.heard |= 1 << phase
        self._handlers_of(pair_key.pack(0, 0, first, second), phase).append((handler, False))
        if first != second:
            self._handlers_of(pair_key.pack(0, 0, second, first), phase).append((handler, True))

    def forget(self, listener: Any) -> None:
        """Take a listener away from wherever it listens."""
        kept = [each for each in self.step_listeners if each != listener]
        found = len(kept) < len(self.step_listeners)
        self.step_listeners = kept
        found |= self._forget_handler(self.log, listener)
        for each in [*self.scene.handles, *self.scene.departed.values()]:
            handle: Handle | None = each
            if handle is not None and handle._hears:
                found |= _forget_method(handle, listener)
            if handle is not None and handle._hero_listeners is not None:
                found |= hero_news.forget(self.scene, handle, listener)
        if not found:
            raise ValueError(f"listener is not listening to this world: {checks.show(listener)}")

    def _forget_handler(self, log: EventLog, listener: Any) -> bool:
        if log.phase != consts.DELIVERED and log.row < log.of_phase(log.phase).count:
            groups = pair_key.groups(log.of_phase(log.phase).key[log.row])
            called = self._handlers_of(groups, log.phase)[: max(0, log.listener - OWNERS)]
            log.listener -= [handler for handler, _ in called].count(listener)
        found = False
        for handlers in self.handlers.values():
            kept = [each for each in handlers if each[0] != listener]
            found |= len(kept) < len(handlers)
            handlers[:] = kept
        return found

    def announce_step(self, dt: float) -> None:
        listeners = self.step_listeners
        for listener in listeners[:]:
            if self.step_listeners is listeners or listener in self.step_listeners:
                listener(dt)

    def run(self) -> None:
        if self.log.phase != consts.DELIVERED:
            self._run_contacts(self.log)
        if self.scene.engine.controllers.count:
            hero_news.deliver(self.scene)

    def _run_contacts(self, log: EventLog) -> None:
        while log.phase < consts.DELIVERED:
            heard = (self.heard | self.scene.hears) >> log.phase & 1
            if heard or (log.any_muted and log.phase != consts.END):
                self._run_phase(log, log.of_phase(log.phase))
            log.phase += 1
            log.row = log.listener = 0
        if log.any_muted:
            self.scene.enter()
            try:
                self.scene.contact_lists = None
                self.scene.engine.contacts.forget_cancelled()
                events.drop_cancelled(log.begins)
                events.drop_cancelled(log.stays)
            finally:
                self.scene.leave()

    def _run_phase(self, log: EventLog, records: Records) -> None:
        while log.row < records.count:
            if native.FETCHES and log.row + 2 * AHEAD < records.count:
                self._fetch_ahead(records, self.scene.bodies, log.row)
            key = records.key[log.row]
            flags = self.scene.bodies.flags[pair_key.first(key)]
            flags |= self.scene.bodies.flags[pair_key.second(key)]
            # Once a contact has reached one listener, it reaches them all.
            if flags & consts.MUTED and log.listener == 0 and log.phase != consts.END:
                log.cancel(records, log.row)
            else:
                self._deliver(log, records)
            log.row += 1
            log.listener = 0

    def _fetch_ahead(self, records: Records, bodies: Bodies, row: int) -> None:
        """Have later contacts' bodies come into the cache while this one's listeners run."""
        key = max(records.key[row + 2 * AHEAD], 0)
        self._fetch_row(bodies, pair_key.first(key))
        self._fetch_row(bodies, pair_key.second(key))
        key = max(records.key[row + AHEAD], 0)
        native.fetch_item(self.scene.handles, pair_key.first(key))
        native.fetch_item(self.scene.handles, pair_key.second(key))

    def _fetch_row(self, bodies: Bodies, slot: int) -> None:
        native.fetch(bodies.flags[slot])
        native.fetch(bodies.id[slot])
        native.fetch_place(self.scene.handles, slot)

    def _deliver(self, log: EventLog, records: Records) -> None:
        if self.scene.hears >> log.phase & 1:
            while log.listener < OWNERS:
                log.listener += 1
                self._tell_owner(log, records, log.listener == OWNERS)
        if not self.heard >> log.phase & 1:
            return
        groups = pair_key.groups(records.key[log.row])
        handlers = self._handlers_of(groups, log.phase)
        log.listener = max(log.listener, OWNERS)
        while log.listener - OWNERS < len(handlers):
            handler, swapped = handlers[log.listener - OWNERS]
            log.listener += 1
            handler(self._contact(log, records, swapped))

    def _handlers_of(self, groups: int, phase: int) -> list[tuple[Any, bool]]:
        """Most contacts have the same topic as the one before."""
        topic = groups << 2 | phase
        if topic != self.topic:
            self.topic = topic
            self.current = self.handlers.setdefault(topic, [])
        return self.current

    def _tell_owner(self, log: EventLog, records: Records, second: bool) -> None:
        key = records.key[log.row]
        slot = pair_key.second(key) if second else pair_key.first(key)
        handle: Handle | None = self.scene.handles[slot]
        if handle is not None and handle._hears >> log.phase & 1:
            contact = self._contact(log, records, second)
            getattr(handle._owner, _body.OWNER_METHODS[log.phase])(contact)

    def _contact(self, log: EventLog, records: Records, swapped: bool) -> Contact:
        self.scene.enter()
        try:
            log.describe(records, log.row)
            return results.contact_at(self.scene, records, log.row, swapped)
        finally:
            self.scene.leave()


def _forget_method(handle: Handle, listener: Any) -> bool:
    hears = handle._hears
    for phase in range(consts.DELIVERED):
        if getattr(handle._owner, _body.OWNER_METHODS[phase], None) == listener:
            handle._hears &= ~(1 << phase)
    return handle._hears != hears
