# cython: nonecheck=True, boundscheck=True
"""All that a world holds: the core, and the Python objects that go with its rows."""

from __future__ import annotations

import weakref
from collections.abc import MutableMapping
from typing import Any

from abut import _shapes
from abut._core import consts, native
from abut._core.body_access import BodyAccess
from abut._core.compaction import Compaction
from abut._core.engine import Engine
from abut._core.geometry import pose, trig
from abut._core.storage import pair_key
from abut._core.storage.table import IntList
from abut._scene import checks, outline_parts
from abut._scene.group_names import Group, Groups
from abut._scene.outline_store import OutlineStore
from abut._scene.sprites import SpriteLink
from abut._scene.tags import Tag
from abut._shapes import Box, Circle, Shape
from abut._tiles import Tiles

MAX_BODIES = 4_000_000


class Handle:
    """What a scene keeps in a `Body`."""

    __slots__ = (
        "__weakref__",
        "_controller",
        "_hears",
        "_hero_listeners",
        "_id",
        "_owner",
        "_remains",
        "_scene",
        "_slot",
        "_sprite",
    )

    def _attach(self, scene: Scene, slot: int, body_id: int) -> None:
        self._scene = scene
        self._slot = slot  # NONE once the body has left the core
        self._id = body_id
        self._hears = 0  # a bit for each phase that the owner has a method for
        self._owner: Any = None
        self._controller: Any = None
        self._hero_listeners: Any = None  # those of `on_jump`, and those of `on_land`
        self._sprite: SpriteLink | None = None
        self._remains: Any = None

    def _set_owner(self, owner: Any, hears: int) -> None:
        self._scene.hears |= hears
        self._hears = hears
        self._owner = owner


class Remains:
    """A removed body as it last was."""

    def __init__(
        self,
        fields: list[float],
        group: Group,
        shape: Shape | Tiles,
        controls: dict[str, Any],
        tag: Tag | None,
    ) -> None:
        self.fields = fields
        self.group = group
        self.shape = shape
        self.controls = controls
        self.tag = tag


class Scene:
    def __init__(self, world: Any, body_type: type[Handle], dt: float, y_up: bool) -> None:
        self.world = world
        self.body_type = body_type
        self.dt = dt
        self.engine = Engine()
        self.bodies = self.engine.bodies
        self.bodies.limit = pair_key.SLOT_MASK
        self.fields = BodyAccess(self.engine)
        self.compaction = Compaction(self.engine)
        self.groups = Groups(self.engine.matrix)
        self.handles: list[Any] = []  # by slot; None until a body is asked for
        self.outlines = OutlineStore(self.fields, weakref.ref(self))
        self.tags: dict[int, Tag] = {}  # by id
        self.dead = IntList()  # the slots of removed bodies that are not yet let go
        self.departed: MutableMapping[int, Handle] = {}  # weak, once it has an entry
        self.litter: list[Any] = []  # owners, whose finalizers must wait until a call is over
        self.shown: dict[int, Handle] | None = None  # by id, the living that have sprites
        self.doomed: list[SpriteLink] = []  # to be killed once a call is over
        self.hears = 0
        self.blend = 1.0  # how far into the last step to draw
        self.steps = 0  # changes with every step and restore
        self.roster = 0  # changes whenever a body loses its slot
        self.contact_lists: Any = None  # by slot, made on demand
        self.busy = False
        self.stepper = 0  # the thread that is inside `step`
        self.set_y_up(y_up)

    def set_y_up(self, y_up: bool) -> None:
        self.engine.shapes.y_up = y_up
        self.fields.sign = -1.0 if y_up else 1.0

    # One call at a time

    def check_free(self) -> None:
        if self.busy or (self.stepper != 0 and self.stepper != native.thread_id()):
            raise RuntimeError(IN_USE)

    def enter(self) -> None:
        """Claim the world for a call. Convert all arguments first, since that runs user code."""
        if self.stepper != 0 and self.stepper != native.thread_id():
            raise RuntimeError(IN_USE)
        # With no call between the test and the claim, no other thread can come between them.
        if self.busy:
            raise RuntimeError(IN_USE)
        self.busy = True

    def leave(self) -> None:
        self.busy = False
        if self.litter:
            litter = self.litter
            self.litter = []
            litter.clear()
        if self.doomed:
            self._kill_sprites()

    # Bodies

    def slot_of(self, name: str, body: Any) -> int:
        """The slot of a living body of this world."""
        if not isinstance(body, Handle):
            raise TypeError(f"{name} must be a Body, not {checks.show(body)}")
        handle: Handle = body
        if handle._scene is not self:
            raise ValueError(f"{name} is a body of another world: body {handle._id}")
        if handle._slot == consts.NONE or not self.bodies.flags[handle._slot] & consts.ALIVE:
            raise ValueError(f"{name} has been removed: body {handle._id}")
        return handle._slot

    def ignored_slot(self, body: Any) -> int:
        """A removed body may be ignored too: a shooter can die before its last shot is fired."""
        if not isinstance(body, Handle):
            raise TypeError(f"ignore must be a Body, not {checks.show(body)}")
        handle: Handle = body
        if handle._scene is not self:
            raise ValueError(f"ignore is a body of another world: body {handle._id}")
        return handle._slot

    def body_at(self, slot: int) -> Any:
        handle: Handle | None = self.handles[slot]
        if handle is None:
            body_type = self.body_type
            handle = body_type.__new__(body_type)
            handle._attach(self, slot, self.bodies.id[slot])
            self.handles[slot] = handle
        return handle

    def living_slot(self, body_id: int) -> int:
        slot = self.bodies.find(body_id)
        return slot if slot != consts.NONE and self.bodies.has(slot, consts.ALIVE) else consts.NONE

    def make_room(self, extra: int) -> None:
        """Slots may be renumbered. One row stays spare, for queries."""
        if self.bodies.alive + extra > MAX_BODIES:
            raise ValueError(f"a world holds {MAX_BODIES:,} bodies, and cannot take {extra:,} more")
        if self.bodies.count + extra >= self.bodies.capacity:
            if self._is_sparse():
                self.compact()
            needed = self.bodies.count + extra
            self.bodies.require(min(needed + self.bodies.count // 8 + 1, pair_key.SLOT_MASK))
            self.bodies.require(needed + 1)

    def check_blockable(self, group: int, shape: object) -> None:
        is_moved = group != consts.NONE and self.engine.matrix.is_moved(group)
        if is_moved and not _shapes.is_convex(shape):
            raise ValueError(
                f"only convex shapes can be blocked, and group {self.groups.labels[group]!r} "
                f"is blocked, so it cannot hold {checks.show(shape)}; a concave outline can be "
                "the child of a convex body, in another group"
            )

    def is_convex(self, slot: int) -> bool:
        outline = self.outlines.by_id.get(self.bodies.id[slot])
        return outline is None or _shapes.is_convex(outline)

    def create(self, group: int) -> int:
        """A body with no shape yet, for which there is room."""
        self.handles.append(None)
        return self.bodies.create(group)

    def set_box(self, slot: int, box: Box) -> None:
        self.bodies.kind[slot] = consts.BOX
        self.fields.set_rect(slot, box._x, box._y, box._w, box._h)

    def set_shape(self, slot: int, shape: Shape | Tiles) -> None:
        if not isinstance(shape, (Box, Circle)):
            outline_parts.make_room(self.engine.shapes, [shape])
        if self.bodies.outline[slot]:
            self.outlines.drop(slot)
        if isinstance(shape, Box):
            self.set_box(slot, shape)
        elif isinstance(shape, Circle):
            self.fields.set_circle(slot, shape.cx, shape.cy, shape.radius)
        else:
            self.outlines.adopt(slot, shape)
            x0, y0, x1, y1 = outline_parts.extent(shape)
            self.fields.set_extent(slot, x0, y0, x1, y1)
            self.bodies.w[slot] = x1 - x0
            self.bodies.h[slot] = y1 - y0

    def shape_at(self, slot: int) -> Shape | Tiles:
        """As it now stands."""
        form = self.bodies.form(slot)
        if form == consts.CIRCLE:
            cx = self.fields.read(slot, consts.F_CENTER_X)
            cy = self.fields.read(slot, consts.F_CENTER_Y)
            return _shapes.placed_circle(cx, cy, 0.5 * self.bodies.w[slot])
        if self.fields.posing.is_turned(slot):
            x, y, cos, sin = self._frame(slot, 0.0)
            if form != consts.BOX or (cos * sin != 0.0 and self.bodies.w[slot] > 0.0):
                return _shapes.turned(self.unturned_shape(slot), x, y, cos, sin)
        if form != consts.BOX:
            return self.outlines.at(slot)
        x = self.fields.read(slot, consts.F_X)
        y = self.fields.read(slot, consts.F_Y)
        return _shapes.placed_box(x, y, self.bodies.w[slot], self.bodies.h[slot])

    def unturned_shape(self, slot: int) -> Any:
        """Of any body but a circle."""
        if self.bodies.outline[slot]:
            return self.outlines.at(slot)
        x, top, _, bottom = self.fields.posing.unturned_box(slot)
        y, _ = self.fields.span(top, bottom)
        w, h = self.fields.posing.size(slot)
        return _shapes.placed_box(x, y, w, h)

    def _frame(self, slot: int, behind: float) -> tuple[float, float, float, float]:
        """The pivot, cosine and sine that turn a body, this share of the last step ago."""
        x, y = pose.pivot(self.bodies, slot)
        x -= behind * self.bodies.moved_x[slot]
        y -= behind * self.bodies.moved_y[slot]
        cos, sin = trig.cos_sin(self.fields.posing.angle(slot, behind))
        return x, self.fields.flip(y), cos, self.fields.flip(sin)

    def remove(self, slot: int) -> None:
        if self.bodies.flags[slot] & consts.PARENT:
            for child in self.bodies.descendants(slot):
                self._remove_one(child)
        self._remove_one(slot)

    def _remove_one(self, slot: int) -> None:
        if self.bodies.flags[slot] & consts.ALIVE:
            self.bodies.flags[slot] &= ~consts.ALIVE
            self.bodies.alive -= 1
            self.roster += 1
            self.fields.mute(slot)
            self.dead.push(slot)
            if self.shown:
                self._hide(self.bodies.id[slot])
            root = self.bodies.root[slot]
            if self.bodies.child_after(root) == consts.NONE:
                self.bodies.flags[root] &= ~consts.PARENT  # as a restore would leave it

    # Sprites

    def _feet(self, slot: int, behind: float) -> tuple[float, float]:
        """The middle of an unturned body's feet, this share of the last step ago."""
        x0, _, x1, y1 = self.fields.posing.unturned_box(slot)
        x = 0.5 * (x0 + x1) - behind * self.bodies.moved_x[slot]
        return x, self.fields.flip(y1 - behind * self.bodies.moved_y[slot])

    def pin_sprite(self, handle: Handle, link: SpriteLink | None) -> None:
        if link is None:
            (self.shown or {}).pop(handle._id, None)
            handle._sprite = None
            return
        if self.fields.posing.is_turned(handle._slot):
            x, y, cos, sin = self._frame(handle._slot, 0.0)
            link.unturn(x, y, cos, sin)
        x, y = self._feet(handle._slot, 0.0)
        link.pin(x, y, self.engine.shapes.y_up)
        self.add_sprite(handle, link)

    def list_sprites(self) -> list[tuple[int, Any]]:
        found = []
        for handle in (self.shown or {}).values():
            if handle._sprite is not None:
                found.append((handle._id, handle._sprite.to_copy(handle._sprite)))
        return found

    def add_sprite(self, handle: Handle, link: SpriteLink) -> None:
        handle._sprite = link
        if self.shown is None:
            self.shown = {}
        if self.bodies.has(handle._slot, consts.ALIVE):
            self.shown[handle._id] = handle

    def show_sprites(self) -> None:
        if self.shown:
            for handle in list(self.shown.values()):
                self.show_sprite(handle)

    def show_sprite(self, handle: Handle) -> None:
        """It runs the game's own code, so call it between calls."""
        link = handle._sprite
        if link is None or handle._slot == consts.NONE:
            return
        x, y = self._feet(handle._slot, 1.0 - self.blend)
        angle = self.fields.posing.angle(handle._slot, 1.0 - self.blend)
        if angle == 0.0:
            link.show(x, y)
        else:
            pivot_x, pivot_y, cos, sin = self._frame(handle._slot, 1.0 - self.blend)
            link.show_turned(x - pivot_x, y - pivot_y, pivot_x, pivot_y, cos, sin)
        link.show_angle(angle)

    def review_sprites(self) -> None:
        """After a restore, which takes bodies away and brings others back."""
        if self.shown is None:
            return
        for body_id, each in list(self.shown.items()):
            handle: Handle = each
            if handle._slot == consts.NONE or not self.bodies.has(handle._slot, consts.ALIVE):
                self._hide(body_id)
        for handle in self.handles:
            if handle is not None and handle._sprite is not None:
                self.add_sprite(handle, handle._sprite)

    def _hide(self, body_id: int) -> None:
        handle: Handle | None = self.shown.pop(body_id, None) if self.shown else None
        if handle is not None and handle._sprite is not None:
            self.doomed.append(handle._sprite)

    def _kill_sprites(self) -> None:
        doomed = self.doomed
        self.doomed = []  # a sprite's `kill` may call the world
        for link in doomed:
            link.kill()

    # Letting go of removed bodies

    def tidy(self) -> None:
        """Before a step. A removed body stays for one more step, which ends its contacts."""
        for i in range(self.dead.count):
            native.fetch_item(self.handles, self.dead.at[i])
        kept = 0
        for i in range(self.dead.count):
            slot = self.dead.at[i]
            if self.bodies.flags[slot] & consts.PENDING_FREE:
                self.release(slot)
            else:
                self.bodies.flags[slot] |= consts.PENDING_FREE
                self.dead.at[kept] = slot
                kept += 1
        self.dead.count = kept
        if self._is_sparse():
            self.engine.events.discard()
            self.compact()

    def _is_sparse(self) -> bool:
        return 4 * (self.bodies.count - self.bodies.alive) > self.bodies.count + 32

    def release(self, slot: int) -> None:
        self.release_handle(slot)
        if self.tags:
            self.tags.pop(self.bodies.id[slot], None)
        if self.bodies.outline[slot]:
            self.outlines.drop(slot)

    def release_handle(self, slot: int) -> None:
        """Drop a row's `Body`. If the game still holds it, it stays readable."""
        survivor: Handle | None = self._let_go(slot)
        if survivor is not None:
            survivor._remains = self.remains_of(slot)
            survivor._slot = consts.NONE
            if type(self.departed) is dict:
                self.departed = weakref.WeakValueDictionary()
            self.departed[survivor._id] = survivor

    def _let_go(self, slot: int) -> Any:
        handle: Handle | None = self.handles[slot]
        if handle is None:
            return None
        if handle._owner is not None:
            self.litter.append(handle._owner)
        if handle._sprite is not None or handle._hero_listeners is not None:
            self.litter.append((handle._sprite, handle._hero_listeners))
        watch = weakref.ref(handle)
        self.handles[slot] = handle = None
        return watch()

    def remains_of(self, slot: int) -> Remains:
        fields = [self.fields.read(slot, field) for field in range(consts.FIELDS)]
        row = self.bodies.controller[slot]
        controls = {} if row == consts.NONE else self.engine.controllers.row_by_name(row)
        group = self.groups.names[self.bodies.group[slot]]
        tag = self.tags.get(self.bodies.id[slot])
        return Remains(fields, group, self.shape_at(slot), controls, tag)

    def compact(self) -> None:
        self.engine.events.describe_all()
        self.engine.contacts.forget_cancelled()
        self.compaction.plan(True)
        self.dead.count = 0
        for slot in range(self.bodies.count):
            if self.compaction.new_slot.at[slot] == consts.NONE:
                self.release(slot)
            elif not self.bodies.flags[slot] & consts.ALIVE:
                self.dead.push(self.compaction.new_slot.at[slot])
        self.compaction.apply()
        self._renumber_handles(self.compaction.kept)

    def _renumber_handles(self, kept: IntList) -> None:
        for slot in range(kept.count):
            native.fetch_item(self.handles, kept.at[min(slot + 32, kept.count - 1)])
            handle: Handle | None = self.handles[kept.at[slot]]
            self.handles[slot] = handle
            if handle is not None:
                handle._slot = slot
        del self.handles[kept.count :]
        self.roster += 1
        self.contact_lists = None

    # What `Tiles` ask of the world that they are in

    def layer_origin(self, body_id: int) -> tuple[float, float]:
        return self.outlines.origin_of(self.bodies.find(body_id))

    def world_holding(self, body_id: int) -> Any:
        return None if self.living_slot(body_id) == consts.NONE else self.world

    def edit_layer(self, body_id: int, first: int, end: int, kind: int) -> None:
        self.enter()
        try:
            slot = self.bodies.find(body_id)
            self.engine.index.wake_by_cells(slot, first, end)
            self.engine.events.describe_near(slot, self.engine.index.found)
            for index in range(first, end):
                self.engine.shapes.edit_layer(self.bodies.outline[slot], index, kind)
        finally:
            self.leave()


IN_USE = "this world is in use by another thread; a world takes one call at a time"
