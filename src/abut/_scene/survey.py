# cython: nonecheck=True
"""What a navigator reads of its world, and a quick test of whether any of that has changed."""

from __future__ import annotations

from typing import Any

from abut._core import consts
from abut._core.snapshot import schema
from abut._core.storage import memory
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Column, IntList, Table
from abut._scene import group_names, query_calls
from abut._scene.scene import Handle, Scene

# The bits of a group's role.
SOLID = 1
AVOIDED = 2
LADDER = 4

BODY_SETTINGS = "group", "kind", "w", "h"
SIDE_SETTINGS = "gravity", "max_fall", "max_slope", "max_gradient", "step_up", "drag"


class Places(Table):
    def declare(self) -> None:
        self.id = self.long_column("id")
        self.x = self.real_column("x")
        self.y = self.real_column("y")


class Survey:
    """The terrain of a body is what stands still, and is solid to it, avoided or a ladder."""

    def __init__(self, body: Handle, avoided: list[Any]) -> None:
        self.body = body
        self.body_id = self.body._id
        self.scene: Scene = self.body._scene
        self.world = self.scene.world
        self.avoided = [group_names.label_of("avoid", group) for group in avoided]
        self.group = self.ladders = self.steps = self.edits = consts.NONE
        self.roles = IntList()  # by group
        self.places = Places()
        self.settings = bytearray(1024)  # of the body, as the bytes of their columns
        self.settings_count = 0  # rises when they change
        self.is_driven = False
        options = [each.name for each in schema.TABLES["controllers"] if not each.changes]
        options.remove("slot")
        self.shape_columns = columns_of(self.scene.bodies, BODY_SETTINGS)
        self.side_columns = columns_of(self.scene.bodies, SIDE_SETTINGS)
        self.option_columns = columns_of(self.scene.engine.controllers, options)
        self.scene.slot_of("body", body)

    def has_changed(self) -> bool:
        """Since the last call. A false alarm is possible."""
        scene = self.scene
        scene.check_free()
        slot = self.body._slot
        changed = False
        if slot != consts.NONE and scene.bodies.has(slot, consts.ALIVE):
            changed = self._read_settings(scene, slot)
        changed |= self._read_roles(scene) | (self.edits != scene.bodies.edits)
        if changed or self.steps != scene.steps:
            changed |= self._read_places(scene.bodies)
        self.steps = scene.steps
        self.edits = scene.bodies.edits
        return changed

    def _read_settings(self, scene: Scene, slot: int) -> bool:
        row = scene.bodies.controller[slot]
        self.group = scene.bodies.group[slot]
        self.ladders = consts.NONE if row == consts.NONE else scene.engine.controllers.ladders[row]
        self.differs = self.is_driven != (row != consts.NONE) or self.settings_count == 0
        self.is_driven = row != consts.NONE
        self._exchange(scene, slot, False)
        self.settings_count += self.differs
        return self.differs

    def give_settings(self, twin: Handle) -> None:
        """To a driven body of another world that has the same groups."""
        self._exchange(twin._scene, twin._slot, True)
        twin._scene.bodies.note_extras(twin._slot)
        if twin._scene.bodies.kind[twin._slot] > consts.CIRCLE:
            twin._scene.bodies.kind[twin._slot] = consts.BOX  # which holds any other shape

    def _exchange(self, scene: Scene, slot: int, gives: bool) -> None:
        at = self._copy(scene.bodies, self.shape_columns, slot, 0, gives)
        if self.is_driven:
            at = self._copy(scene.bodies, self.side_columns, slot, at, gives)
            row = scene.bodies.controller[slot]
            self._copy(scene.engine.controllers, self.option_columns, row, at, gives)

    def _copy(self, table: Table, columns: list[Column], row: int, at: int, gives: bool) -> int:
        mine = memory.octets_in(self.settings)
        theirs = memory.octets_in(table.buffer)
        for column in columns:
            place = column.start(table.capacity) + row * column.size
            for i in range(column.size):
                if gives:
                    theirs[place + i] = mine[at + i]
                elif mine[at + i] != theirs[place + i]:
                    mine[at + i] = theirs[place + i]
                    self.differs = True
            at += column.size
        return at

    def _read_roles(self, scene: Scene) -> bool:
        changed = False
        for group in range(scene.engine.matrix.count):
            if group == self.roles.count:
                self.roles.push(AVOIDED if scene.groups.labels[group] in self.avoided else 0)
                changed = True
            role = self.roles.at[group] & AVOIDED | (LADDER if group == self.ladders else 0)
            if group != self.group and scene.engine.matrix.blocks(self.group, group):
                role |= SOLID
            changed |= role != self.roles.at[group]
            self.roles.at[group] = role
            bit = 1 if role else 0
            scene.bodies.watched = scene.bodies.watched | bit << group % 63
        return changed

    def _read_places(self, bodies: Bodies) -> bool:
        places = self.places
        known = places.count
        places.count = 0
        changed = False
        for slot in range(bodies.count):
            if self.roles.at[bodies.group[slot]] and self._stands_still(bodies, slot):
                row = places.add()
                changed |= row >= known or places.id[row] != bodies.id[slot]
                changed |= places.x[row] != bodies.x0[slot] or places.y[row] != bodies.y0[slot]
                places.id[row] = bodies.id[slot]
                places.x[row] = bodies.x0[slot]
                places.y[row] = bodies.y0[slot]
        return changed or places.count != known

    def _stands_still(self, bodies: Bodies, slot: int) -> bool:
        """Characters do not count, even when they are idle."""
        root = bodies.root[slot]
        return (
            bodies.has(slot, consts.PRESENT)
            and bodies.vx[slot] == bodies.vy[slot] == bodies.vx[root] == bodies.vy[root] == 0.0
            and self.scene.fields.posing.spin(slot) == self.scene.fields.posing.spin(root) == 0.0
            and bodies.controller[root] == consts.NONE
            and bodies.group[root] != self.group
        )

    # For when something has changed

    def terrain(self) -> dict[int, tuple[Any, ...]]:
        """By id: its role, its outline if it has one, and all else that a map depends on."""
        bodies: Bodies = self.scene.bodies
        found = {}
        for row in range(self.places.count):
            slot = bodies.find(self.places.id[row])
            has_outline = bodies.outline[slot] != 0
            found[bodies.id[slot]] = (
                self.roles.at[bodies.group[slot]],
                self.scene.outlines.by_id[bodies.id[slot]] if has_outline else None,
                (bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot]),
                (bodies.form(slot), self.scene.fields.posing.angle(slot, 0.0)),
                bodies.flags[slot] & consts.ONE_WAY,
                bodies.surface_speed[slot],
            )
        return found

    def cells(self, body_id: int) -> bytes:
        """The kinds of a layer's cells, at two bytes each."""
        scene = self.scene
        shape = scene.bodies.outline[scene.bodies.find(body_id)]
        size = 2 * scene.engine.shapes.column_count[shape] * scene.engine.shapes.row_count[shape]
        cells: Table = scene.engine.shapes.cells
        start = cells.find_column("kind").start(cells.capacity)
        start += 2 * scene.engine.shapes.first_cell[shape]
        return bytes(memoryview(cells.buffer)[start : start + size])

    def pieces(self, body_id: int, top: float, bottom: float) -> list[Any]:
        """Those of a body that lie between two heights."""
        self.scene.enter()
        try:
            slot = self.scene.bodies.find(body_id)
            return query_calls.pieces_of(self.scene.engine.queries, slot, top, bottom)
        finally:
            self.scene.leave()

    def give_groups(self, scene: Scene) -> Any:
        """Have a new world number its groups as this one does. Returns the body's."""
        for name in self.scene.groups.names:
            scene.groups.introduce(name)
        return self.scene.groups.names[self.group]

    def check_steerable(self, body: Any) -> None:
        slot = self.scene.slot_of("body", body)
        if self.is_driven != (self.scene.bodies.controller[slot] != consts.NONE):
            kind = "with" if self.is_driven else "without"
            raise ValueError(f"this navigator is for bodies {kind} a Platformer, not {body!r}")


def columns_of(table: Table, names: Any) -> list[Column]:
    return [table.find_column(name) for name in names]
