# cython: nonecheck=True
"""What a navigator reads of its world, and a quick test of whether any of that has changed."""

from __future__ import annotations

import struct
from typing import Any

from abut._core import consts, native
from abut._core.snapshot import schema
from abut._core.storage import memory, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.table import Column, IntList, Table
from abut._scene import group_names, query_calls
from abut._scene.scene import Handle, Scene
from abut._shapes import Box, Circle

# The bits of a group's role.
SOLID = 1
AVOIDED = 2
LADDER = 4

OWN_MOTION = 1
SHOVED = 2

ANY_ANGLE = -1  # a stance, which is otherwise a count of quarter turns

GROUPS = "group", "ladders", "walls"
REMEMBERED = "group", "ladders", "is_driven", "shape", "stance", "down"
NO_OPTIONS = "slot", "enabled", "jumped", "landed", "told"
SIDE_SETTINGS = "gravity", "max_fall", "max_slope", "max_gradient", "step_up", "drag"


class Places(Table):
    def declare(self) -> None:
        self.id = self.long_column("id")
        self.x = self.real_column("x")
        self.y = self.real_column("y")


class Survey:
    """The terrain of a body is what stands still, and is solid to it, avoided or a ladder."""

    def __init__(self, body: Handle, avoided: list[Any], known: dict[str, Any] | None) -> None:
        self.body = body
        self.scene: Scene = self.body._scene
        self.world = self.scene.world
        self.avoided = [group_names.label_of("avoid", group) for group in avoided]
        self.group = self.ladders = self.steps = self.edits = consts.NONE
        self.roles = IntList()  # by group
        self.places = Places()
        self.moving = IntList()  # by slot: whether it is OWN_MOTION or SHOVED
        self.settings = bytearray(1024)  # of the body, as the bytes of their columns
        self.settings_count = 0  # rises when they change
        self.is_driven = False
        self.shape: Any = None  # unturned
        self.w = self.h = 0.0
        self.form = self.stance = self.down = 0
        stored = schema.TABLES["controllers"]
        options = [each.name for each in stored if not (each.changes or each.name in NO_OPTIONS)]
        self.side_columns = columns_of(self.scene.bodies, SIDE_SETTINGS)
        self.option_columns = columns_of(self.scene.engine.controllers, options)
        if known is None:
            self.scene.slot_of("body", body)
        else:
            self._remember(known)

    def recall(self) -> dict[str, Any]:
        """What it knows of its body, for a copy that cannot ask one that has been removed."""
        columns = self.side_columns + self.option_columns
        values = struct.unpack_from(format_of(columns), self.settings)
        known = {column.name: values[i] for i, column in enumerate(columns)}
        known |= {name: getattr(self, name) for name in REMEMBERED}
        for name in GROUPS:  # whose numbers differ from world to world
            known[name] = None if known[name] < 0 else self.scene.groups.names[known[name]]
        return known

    def _remember(self, given: dict[str, Any]) -> None:
        known = dict(given)
        for name in GROUPS:
            label = None if known[name] is None else group_names.label_of(name, known[name])
            known[name] = -1 if label is None else self.scene.groups.register(label, known[name])
        self.group, self.ladders, self.is_driven, self.shape, self.stance, self.down = [
            known[name] for name in REMEMBERED
        ]
        columns = self.side_columns + self.option_columns
        values = [known[column.name] for column in columns]
        struct.pack_into(format_of(columns), self.settings, 0, *values)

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
        self.ladders = consts.NONE if row == consts.NONE else scene.engine.controllers.ladders[row]
        self.differs = self.is_driven != (row != consts.NONE)
        self.differs |= self.group != scene.bodies.group[slot]
        self.group = scene.bodies.group[slot]
        self.is_driven = row != consts.NONE
        self._read_shape(scene, slot)
        stance = stance_of(scene, slot)
        if self.is_driven:
            stance = self.stance if stance == ANY_ANGLE else stance
            self.differs |= self.stance != stance or self.down != scene.bodies.down(slot)
            self._exchange(scene, slot, False)
        self.stance = stance
        self.down = scene.bodies.down(slot) if self.is_driven else 0
        self.settings_count += self.differs
        return self.differs

    def _read_shape(self, scene: Scene, slot: int) -> None:
        w, h = scene.fields.posing.size(slot)
        form = scene.bodies.form(slot)
        if scene.bodies.outline[slot]:
            shape: Any = scene.outlines.by_id[scene.bodies.id[slot]]
        elif self.shape is None or form != self.form or w != self.w or h != self.h:
            shape = Circle(0.0, 0.0, 0.5 * w) if form == consts.CIRCLE else Box(0.0, 0.0, w, h)
        else:
            return
        self.differs |= shape is not self.shape and shape != self.shape
        self.shape, self.form, self.w, self.h = shape, form, w, h

    def give_settings(self, twin: Handle) -> None:
        """To a driven body of another world that has the same groups."""
        self._exchange(twin._scene, twin._slot, True)
        twin._scene.bodies.note_extras(twin._slot)
        twin._scene.fields.write(twin._slot, consts.F_DOWN, self.down)

    def _exchange(self, scene: Scene, slot: int, gives: bool) -> None:
        at = self._copy(scene.bodies, self.side_columns, slot, 0, gives)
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
        changed = knows_shoves = False
        for slot in range(bodies.count):
            if self.roles.at[bodies.group[slot]] and self._stands_still(bodies, slot):
                if self.scene.engine.matrix.is_moved(bodies.group[bodies.root[slot]]):
                    if not knows_shoves:
                        self._find_shoves(bodies, self.scene.engine.matrix)
                        knows_shoves = True
                    if self.moving.at[bodies.root[slot]]:
                        continue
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
            and not (self._moves_itself(bodies, slot) or self._moves_itself(bodies, root))
            and bodies.controller[root] == consts.NONE
            and bodies.group[root] != self.group
        )

    def _moves_itself(self, bodies: Bodies, slot: int) -> bool:
        speed = abs(bodies.vx[slot]) + abs(bodies.vy[slot])
        speed += abs(bodies.drift_x[slot]) + abs(bodies.drift_y[slot])
        return speed != 0.0 or self.scene.fields.posing.spin(slot) != 0.0

    def _find_shoves(self, bodies: Bodies, matrix: FilterMatrix) -> None:
        """Fill `moving`. What is pushed or carried has no velocity of its own.

        It goes by contacts, since a snapshot keeps those, and not how far a body has just moved.
        """
        self.moving.require(bodies.count)
        for slot in range(bodies.count):
            self.moving.at[slot] = OWN_MOTION * self._moves_itself(bodies, slot)
        self.scene.engine.contacts.forget_cancelled()
        self.scene.engine.contacts.list_all()
        keys: IntList = self.scene.engine.contacts.scratch
        spreads = True
        while spreads:
            spreads = False
            for i in range(keys.count):
                a = pair_key.first(keys.at[i])
                b = pair_key.second(keys.at[i])
                spreads |= self._shove(bodies, matrix, a, b) | self._shove(bodies, matrix, b, a)

    def _shove(self, bodies: Bodies, matrix: FilterMatrix, a: int, b: int) -> bool:
        """Mark `b` if `a` moves it, and say whether that is news."""
        mine = bodies.group[a]
        theirs = bodies.group[b]
        if self.moving.at[b] or not self.roles.at[theirs] or not bodies.has(a, consts.PRESENT):
            return False
        if bodies.floor[b] == bodies.id[a]:
            shoves = self.moving.at[a] != 0 or bodies.surface_speed[a] != 0.0
        elif not self.moving.at[a] or bodies.floor[a] == bodies.id[b] or mine == self.group:
            shoves = False
        elif matrix.rule(mine, theirs) & (consts.PUSH | consts.SEPARATE):
            shoves = True
        else:
            is_firm = self.moving.at[a] == SHOVED or not matrix.blocks(mine, theirs)
            shoves = is_firm and matrix.blocks(theirs, mine)
        self.moving.at[b] = SHOVED * shoves
        return shoves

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

    def is_movable(self, body_id: int) -> bool:
        bodies: Bodies = self.scene.bodies
        return self.scene.engine.matrix.is_moved(bodies.group[bodies.root[bodies.find(body_id)]])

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

    def own_pieces(self) -> list[Any]:
        return query_calls.pieces_of_shape(self.scene, self.shape)

    def give_groups(self, scene: Scene) -> Any:
        """Have a new world number its groups as this one does. Returns the body's."""
        for name in self.scene.groups.names:
            scene.groups.introduce(name)
        return self.scene.groups.names[self.group]

    def steered_stance(self, body: Any) -> int:
        """Raises if the map is of no use to this body."""
        slot = self.scene.slot_of("body", body)
        if self.is_driven != (self.scene.bodies.controller[slot] != consts.NONE):
            kind = "with" if self.is_driven else "without"
            raise ValueError(f"this navigator is for bodies {kind} a Platformer, not {body!r}")
        stance = stance_of(self.scene, slot)
        if self.is_driven and self.scene.bodies.down(slot) != self.down:
            raise ValueError(f"this navigator is for another gravity_direction than {body!r} has")
        if self.is_driven and stance == ANY_ANGLE:
            raise ValueError(
                f"to be steered, a Platformer must be a circle, or at a right angle "
                f"with no spin: {body!r}"
            )
        return stance


def stance_of(scene: Scene, slot: int) -> int:
    if scene.bodies.form(slot) == consts.CIRCLE:
        return 0
    quarters = scene.fields.posing.angle(slot, 0.0) / 90.0
    is_square = quarters == native.floor(quarters) and scene.fields.posing.spin(slot) == 0.0
    return native.floor(quarters) & 3 if is_square else ANY_ANGLE


def columns_of(table: Table, names: Any) -> list[Column]:
    return [table.find_column(name) for name in names]


def format_of(columns: list[Column]) -> str:
    codes = {consts.REALS: "d", consts.LONGS: "q", consts.INTS: "i"}
    return "=" + "".join([codes[column.kind] for column in columns])
