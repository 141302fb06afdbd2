"""The convex pieces of a navigator's terrain, kept up to date by what changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from abut._core import consts
from abut._scene.convex import Piece, Point, hull
from abut._scene.survey import Survey
from abut._tiles import Tiles

Bounds = tuple[float, float, float, float]

# The bits of a role, as `Survey` gives them.
SOLID, AVOIDED, LADDER = 1, 2, 4


class Solid(NamedTuple):
    body: int
    role: int
    piece: Piece
    surface_speed: float


class Terrain:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.bodies: dict[int, tuple[Any, ...]] = {}
        self._rows: dict[int, dict[int, set[Solid]]] = {}  # by body, and row of tiles
        self._cells: dict[int, tuple[Any, bytes]] = {}  # of each layer, with their legend

    def update(self) -> tuple[list[Solid], list[Solid]]:
        """What has gone and what has come since the last call."""
        before, self.bodies = self.bodies, self._survey.terrain()
        old: set[Solid] = set()
        new: set[Solid] = set()
        for body, facts in before.items():
            if self.bodies.get(body) != facts or not self._has_same_legend(body):
                old.update(*self._rows.pop(body).values())
                self._cells.pop(body, None)
        for body, (_, outline, *_) in self.bodies.items():
            if body not in self._rows:
                self._rows[body] = {}
                new.update(self._list(body, -consts.FOREVER, consts.FOREVER, None))
            if isinstance(outline, Tiles):
                for row, top, bottom in self._edited_rows(body, outline):
                    old.update(self._rows[body].pop(row, ()))
                    new.update(self._list(body, top, bottom, row))
        return sorted(old - new), sorted(new - old)

    def solids(self) -> list[Solid]:
        return sorted(each for rows in self._rows.values() for row in rows.values() for each in row)

    def _has_same_legend(self, body: int) -> bool:
        """A restore can give a layer another legend, or another grid."""
        return body not in self._cells or self._cells[body][0] == _legend(self.bodies[body][1])

    def _edited_rows(self, body: int, tiles: Tiles) -> Iterator[tuple[int, float, float]]:
        cells = self._survey.cells(body)
        _, before = self._cells.get(body, (None, cells))
        self._cells[body] = _legend(tiles), cells
        if cells != before:
            size, top, h = 2 * tiles.columns, self.bodies[body][2][1], tiles.size[1]
            for row in range(tiles.rows):
                if not before.startswith(cells[row * size : (row + 1) * size], row * size):
                    yield row, top + row * h, top + (row + 1) * h

    def _list(self, body: int, top: float, bottom: float, row: int | None) -> Iterable[Solid]:
        role, *_, surface_speed = self.bodies[body]
        for piece in map(Piece._make, self._survey.pieces(body, top, bottom)):
            if row is None or piece.row == row:
                solid = Solid(body, role, in_axes(piece, self._survey.down), surface_speed)
                self._rows[body].setdefault(piece.row, set()).add(solid)
                yield solid


def into(axes: int, point: Point) -> Point:
    """A map's axes are those in which its body's gravity pulls down."""
    x, y = point[::-1] if axes & consts.SWAPPED else point
    return x, 0.0 - y if axes & consts.FLIPPED else y


def out_of(axes: int, point: Point) -> Point:
    return into(axes & consts.SWAPPED, into(axes & consts.FLIPPED, point))


def in_axes(piece: Piece, axes: int) -> Piece:
    if not axes:
        return piece
    corners = tuple(hull(into(axes, corner) for corner in piece.corners))
    return piece._replace(corners=corners, one_way=piece.one_way and into(axes, piece.one_way))


def _legend(tiles: Tiles) -> tuple[Any, ...]:
    return tiles.size, tiles._legend.shaped


def bounds_of(points: Iterable[tuple[float, float]], pad: float = 0.0) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad
