# cython: nonecheck=True, boundscheck=True
"""The `Capsule`, `Polygon` or `Tiles` behind each body that has one."""

from __future__ import annotations

from typing import Any

from abut import _shapes
from abut._core import consts
from abut._core.body_access import BodyAccess
from abut._scene import outline_parts
from abut._shapes import Capsule, Polygon, Shape
from abut._tiles import Tiles


class OutlineStore:
    def __init__(self, fields: BodyAccess, home: Any) -> None:
        self.fields = fields
        self.bodies = fields.bodies
        self.shapes = fields.index.shapes
        self.home = home  # a weak reference to the scene
        self.by_id: dict[int, Capsule | Polygon | Tiles] = {}
        self.weight = 0  # of the core's shapes, when they last held no garbage

    def at(self, slot: int) -> Shape | Tiles:
        """The live `Tiles`, or the shape where it now is, but not turned."""
        outline = self.by_id[self.bodies.id[slot]]
        if isinstance(outline, Tiles):
            return outline
        row = self.bodies.outline[slot]
        x, y, _, _ = self.fields.posing.unturned_box(slot)
        dy = self.fields.flip(y - self.shapes.anchor_y[row])
        return _shapes.moved(outline, x - self.shapes.anchor_x[row], dy)

    def origin_of(self, slot: int) -> tuple[float, float]:
        return self.fields.read(slot, consts.F_X), self.fields.read(slot, consts.F_Y)

    def adopt(self, slot: int, outline: Capsule | Polygon | Tiles) -> None:
        self._collect_garbage()
        self.attach(slot, outline_parts.install(self.shapes, outline))
        self.by_id[self.bodies.id[slot]] = outline
        if isinstance(outline, Tiles):
            self._take_over(outline, self.bodies.id[slot])

    def attach(self, slot: int, row: int) -> None:
        self.bodies.kind[slot] = self.shapes.kind[row]
        self.bodies.outline[slot] = row

    def _take_over(self, tiles: Tiles, body_id: int) -> None:
        """Tiles belong to one body, so an earlier one is left with a copy."""
        earlier: Any = tiles._home() if tiles._home else None
        if earlier is not None:
            twin = tiles.copy()
            twin._home = tiles._home
            tiles._origin = twin._origin
            earlier.outlines.by_id[tiles._body_id] = twin
        tiles._home = self.home
        tiles._body_id = body_id
        tiles._y_up = self.shapes.y_up

    def drop(self, slot: int) -> None:
        outline = self.by_id.pop(self.bodies.id[slot])
        self.bodies.kind[slot] = consts.BOX
        self.bodies.outline[slot] = 0
        if isinstance(outline, Tiles):
            outline._origin = self.origin_of(slot)
            outline._home = None

    def _collect_garbage(self) -> None:
        """Install the outlines in use afresh, whenever the core's shapes have doubled."""
        if self.shapes.weight() > 2 * self.weight + 65536:
            self.shapes.clear()
            for body_id, outline in self.by_id.items():
                slot = self.bodies.find(body_id)
                self.bodies.outline[slot] = outline_parts.install(self.shapes, outline)
            self.weight = self.shapes.weight()
