# cython: nonecheck=True
"""A step's events, made into Python objects only when they are read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from abut._body import Body
from abut._contact import Contact
from abut._core import consts
from abut._core.geometry.records import Records
from abut._core.storage import memory, pair_key
from abut._core.storage.bodies import Bodies
from abut._scene import arrays, results
from abut._scene.scene import Scene

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from abut._core.storage.memory import Longs


class ContactList:
    """The contacts of one phase of a step, in the order that they were delivered."""

    __slots__ = ("_contacts", "_count", "_ids", "_phase", "_scene", "_step")

    def __init__(self) -> None:
        raise TypeError("a ContactList comes from World.step, and cannot be made directly")

    def _open(self, scene: Scene, step: int, phase: int) -> None:
        self._scene = scene
        self._step = step
        self._phase = phase
        self._count = consts.NONE
        self._contacts: Any = None
        self._ids: Any = None

    def _rows(self) -> Records:
        """Call with the world entered."""
        _check_current(self._scene, self._step)
        records: Records = self._scene.engine.events.of_phase(self._phase)
        self._count = records.count
        return records

    def _list(self) -> list[Contact]:
        if self._contacts is None:
            self._scene.enter()
            try:
                records: Records = self._rows()
                contacts = []
                for row in range(records.count):
                    self._scene.engine.events.describe(records, row)
                    contacts.append(results.contact_at(self._scene, records, row, False))
                self._contacts = contacts
            finally:
                self._scene.leave()
        return self._contacts  # type: ignore[no-any-return]

    @property
    def ids(self) -> NDArray[np.int64]:
        """An `(n, 2)` array of the ids in each contact, the lower first. It makes no `Contact`."""
        if self._ids is None and self._contacts is not None:
            pairs = [(contact.body.id, contact.other.id) for contact in self._contacts]
            self._ids = arrays.numpy().array(pairs, "int64").reshape(len(pairs), 2)
        elif self._ids is None:
            ids = arrays.empty((len(self), 2), "int64")
            self._scene.enter()
            try:
                records: Records = self._rows()
                if records.count:
                    _copy_ids(self._scene.bodies, records, memory.longs_in(ids))
            finally:
                self._scene.leave()
            self._ids = ids
        return self._ids  # type: ignore[no-any-return]

    def __len__(self) -> int:
        if self._count == consts.NONE:
            self._scene.enter()
            try:
                self._rows()
            finally:
                self._scene.leave()
        return self._count

    def __iter__(self) -> Iterator[Contact]:
        return iter(self._list())

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> Contact: ...
        @overload
        def __getitem__(self, index: slice) -> list[Contact]: ...

    def __getitem__(self, index: Any) -> Any:
        return self._list().__getitem__(index)

    def index(self, contact: object) -> int:
        """Where a contact is in the list."""
        return self._list().index(contact)  # type: ignore[arg-type]

    def count(self, contact: object) -> int:
        """How often a contact is in the list."""
        return self._list().count(contact)  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._list() == list(other)

    def __repr__(self) -> str:
        gone = self._contacts is None and self._scene.steps != self._step
        return "<contacts of an earlier step>" if gone else repr(self._list())


Sequence.register(ContactList)


class Events:
    """What happened in a step. Read it before the next `step` or `restore`."""

    __slots__ = ("_begin", "_crushed", "_end", "_scene", "_stay", "_step")

    def __init__(self) -> None:
        raise TypeError("Events come from World.step, and cannot be made directly")

    def _open(self, scene: Scene, crushed: list[Body] | None) -> None:
        self._scene = scene
        self._step = scene.steps
        self._crushed = crushed
        self._begin: Any = None
        self._stay: Any = None
        self._end: Any = None

    def _phase(self, phase: int) -> ContactList:
        _check_current(self._scene, self._step)
        contacts: ContactList = ContactList.__new__(ContactList)
        contacts._open(self._scene, self._step, phase)
        return contacts

    @property
    def begin(self) -> ContactList:
        """The pairs that began to touch, earliest first."""
        if self._begin is None:
            self._begin = self._phase(consts.BEGIN)
        return self._begin  # type: ignore[no-any-return]

    @property
    def stay(self) -> ContactList:
        """The pairs that touched all through the step."""
        if self._stay is None:
            self._stay = self._phase(consts.STAY)
        return self._stay  # type: ignore[no-any-return]

    @property
    def end(self) -> ContactList:
        """The pairs whose contact ended."""
        if self._end is None:
            self._end = self._phase(consts.END)
        return self._end  # type: ignore[no-any-return]

    @property
    def crushed(self) -> list[Body]:
        """The bodies that became crushed."""
        return self._crushed or []

    def __repr__(self) -> str:
        if self._scene.steps != self._step:
            return "<Events of an earlier step>"
        counts = f"{len(self.begin)} begin, {len(self.stay)} stay, {len(self.end)} end"
        return f"<Events {counts}, {len(self.crushed)} crushed>"


def events_of(scene: Scene) -> Events:
    """Call right after the step's movement, while its slots still hold."""
    crushed = None
    if scene.engine.move_order.crushed.count:
        crushed = []
        for i in range(scene.engine.move_order.crushed.count):
            crushed.append(scene.body_at(scene.engine.move_order.crushed.at[i]))
    events: Events = Events.__new__(Events)
    events._open(scene, crushed)
    return events


def _check_current(scene: Scene, step: int) -> None:
    if scene.steps != step:
        raise RuntimeError("these events are gone: read them before the next step or restore")


def _copy_ids(bodies: Bodies, records: Records, ids: Longs) -> None:
    for row in range(records.count):
        ids[2 * row] = bodies.id[pair_key.first(records.key[row])]
        ids[2 * row + 1] = bodies.id[pair_key.second(records.key[row])]
