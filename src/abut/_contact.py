# cython: nonecheck=True
"""Contacts and hits: how two bodies met."""

from __future__ import annotations

from typing import TYPE_CHECKING

from abut import _shapes
from abut._core import consts
from abut._core.geometry.records import Records

if TYPE_CHECKING:
    from abut._body import Body


class _Meeting:
    __slots__ = ("_body", "_column", "_nx", "_ny", "_row", "_time", "_x", "_y")

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a World, and cannot be made directly")

    def _fill(self, body: Body, records: Records, i: int, sign: float, facing: float) -> None:
        self._body = body
        self._time = records.time[i]
        self._x = records.x[i] + 0.0
        self._y = sign * records.y[i] + 0.0
        self._nx = facing * records.nx[i] + 0.0
        self._ny = facing * sign * records.ny[i] + 0.0
        self._column = records.column[i]
        self._row = records.row[i]

    @property
    def time(self) -> float:
        """When it happened, from 0 at the start of the step, move or ray to 1 at its end."""
        return self._time

    @property
    def point(self) -> tuple[float, float]:
        """Where the two met. Where they share an edge, the middle of it."""
        return self._x, self._y

    @property
    def cell(self) -> tuple[int, int] | None:
        """The `(column, row)` of the tile that was met first, by row and then by column.

        `None` for any other shape, and for an end once the two are apart.
        """
        return None if self._row == consts.NONE else (self._column, self._row)

    def _details(self) -> str:
        point = _shapes.brief((round(self._x, 6), round(self._y, 6)))
        normal = _shapes.brief((round(self._nx, 6), round(self._ny, 6)))
        cell = "" if self.cell is None else f", cell={self.cell}"
        return f"time={self._time:.6g}, point=({point}), normal=({normal}){cell}"


class Contact(_Meeting):
    """Two bodies that touch, as seen from `body`. It stays valid, and never changes."""

    __slots__ = ("_other", "_removed")

    def _pair_with(self, other: Body, removed: bool) -> None:
        self._other = other
        self._removed = removed

    @property
    def body(self) -> Body:
        """The owner's own body, or that of the listener's first group, or else the lower id."""
        return self._body

    @property
    def other(self) -> Body:
        """The body that it touches."""
        return self._other

    @property
    def normal(self) -> tuple[float, float]:
        """A unit vector from `other` toward `body`.

        For a begin it is that of the first touch, and otherwise the way of least overlap.
        """
        return self._nx, self._ny

    @property
    def removed(self) -> bool:
        """Whether this is an end caused by removing one of the bodies."""
        return self._removed

    def __repr__(self) -> str:
        removed = ", removed" if self._removed else ""
        return f"<Contact {self._body!r} with {self._other!r}, {self._details()}{removed}>"


class Hit(_Meeting):
    """A body that a move, a ray or a cast ran into."""

    __slots__ = ("_blocked", "_vx", "_vy")

    def _set_motion(self, vx: float, vy: float, blocked: bool) -> None:
        self._vx = vx
        self._vy = vy
        self._blocked = blocked

    @property
    def body(self) -> Body:
        """The body that was hit."""
        return self._body

    @property
    def normal(self) -> tuple[float, float]:
        """A unit vector out of the surface, or `(0, 0)` for a ray or cast that began inside."""
        return self._nx, self._ny

    @property
    def blocked(self) -> bool:
        """False for a body that a move only detected on its way."""
        return self._blocked

    @property
    def velocity(self) -> tuple[float, float]:
        """The moving body's velocity just before the hit. `(0, 0)` for a ray or a cast."""
        return self._vx, self._vy

    def __repr__(self) -> str:
        return f"<Hit {self._body!r}, {self._details()}{'' if self._blocked else ', not blocked'}>"
