# cython: nonecheck=True, boundscheck=True
"""The world: one scene of bodies, and the step that moves them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from abut import _body, _events, _shapes
from abut._body import Body
from abut._build import COMPILED
from abut._bulk import Bulk
from abut._contact import Contact, Hit
from abut._core import consts, native, unlocked
from abut._events import Events
from abut._rules import Rules
from abut._scene import checks, group_names, outline_parts, query_calls, reshaping, sprites, tags
from abut._scene.delivery import Delivery
from abut._scene.group_names import Group
from abut._scene.scene import Scene
from abut._scene.sprites import SpriteLink
from abut._shapes import Box, Circle, ShapeLike
from abut._tiles import Tiles

if TYPE_CHECKING:
    from abut._snapshot.rewind import Rewind

if COMPILED:
    SCENE_TYPE: type[Scene] = Scene
else:
    from abut._scene.interrupts import UninterruptedScene

    SCENE_TYPE = UninterruptedScene

Listener = TypeVar("Listener", bound=Callable[[Contact], object])
StepListener = TypeVar("StepListener", bound=Callable[[float], object])


class World:
    """One scene of bodies.

    Args:
        dt: The seconds that a step covers.
        y_up: Whether y grows upward, as in arcade and pyglet. Gravity then pulls toward -y.

    Worlds pickle and deep-copy, with their owners but without their listeners. A pickle also
    leaves out what was given as `sprite`, unless it is a rect.
    """

    def __init__(self, dt: float = 1.0 / 60.0, y_up: bool = False) -> None:
        scene = SCENE_TYPE(self, Body, checks.positive("dt", dt), checks.flag("y_up", y_up))
        earlier: Scene | None = self._scene_if_any()
        if earlier is not None and (earlier.busy or earlier.stepper != 0):
            raise RuntimeError("a World cannot be made anew in the middle of a call; use clear()")
        self._rules = Rules(scene)
        self._bulk = Bulk(scene)
        self._delivery = Delivery(scene)
        self._rewind: Rewind | None = None
        self._owed = 0.0  # the seconds that `advance` has been given and has not yet stepped
        self._last_events: Events = _events.events_of(scene)
        self._scene = scene

    def _scene_if_any(self) -> Scene | None:
        try:
            return self._scene
        except AttributeError:  # interpreted; compiled, it is None
            return None

    def _open(self) -> Scene:
        scene = self._scene_if_any()
        if scene is None:
            raise RuntimeError(f"{type(self).__name__}.__init__ must call World.__init__")
        return scene

    def _own_scene(self) -> Any:
        return self._open()

    def _disable_fast_paths(self, paths: int = -1) -> None:
        """For tests: from now on, go the long way, which must give the same bits."""
        self._open().engine.index.disabled = paths
        self._scene.engine.matrix.changed = True  # wakes every body

    @property
    def dt(self) -> float:
        """The seconds that a step covers."""
        return self._open().dt

    @dt.setter
    def dt(self, dt: float) -> None:
        seconds = checks.positive("dt", dt)
        self._open().check_free()
        self._scene.dt = seconds

    @property
    def y_up(self) -> bool:
        """Whether y grows upward."""
        return self._open().engine.shapes.y_up

    @property
    def rules(self) -> Rules:
        """Which groups meet, and which block which."""
        self._open()
        return self._rules

    @property
    def bulk(self) -> Bulk:
        """Many bodies at once, through NumPy arrays."""
        self._open()
        return self._bulk

    @property
    def events(self) -> Events:
        """The last step's events. With `advance`, an `on_step` listener can read each step's."""
        self._open()
        return self._last_events

    # Bodies

    def add(
        self,
        shape: ShapeLike | Tiles,
        group: Group,
        *,
        owner: Any = None,
        velocity: Sequence[float] = (0.0, 0.0),
        gravity: float = 0.0,
        max_fall: float = math.inf,
        one_way: bool = False,
        parent: Body | None = None,
        ignore: Body | None = None,
        mass: float = 1.0,
        drag: float = 0.0,
        angle: float = 0.0,
        spin: float = 0.0,
        pivot: Sequence[float] | None = None,
        tag: str | int | None = None,
        sprite: Any = None,
    ) -> Body:
        """Add a body, and return it.

        Args:
            shape: A `Box`, `Circle`, `Capsule`, `Polygon` or `Tiles`. `(x, y, w, h)`, and the rects
                and sprites of pygame and arcade, count as boxes.
            group: A string or an Enum member, which `rules` and listeners refer to.
            owner: The game's own object. Its `on_collision_*` methods are called.
            velocity: `(vx, vy)`, in units a second.
            gravity: The falling speed that it gains each second.
            max_fall: Its top falling speed.
            one_way: Whether it only blocks feet that come from above.
            parent: A body to follow, as a hurtbox or a sword does. The shape is still given in
                world coordinates. A child is never blocked, never meets its own family, and is
                removed with its parent.
            ignore: One body that it never meets, such as a bullet's shooter.
            mass: Its share in a push, a collision or a crowd. At `inf` they never move it.
            drag: Each step divides its velocity by `1 + drag * dt`.
            angle: How far the shape is turned from how it is given, in degrees clockwise.
            spin: In degrees a second.
            pivot: The point that it turns about, if not its centre.
            tag: A name that snapshots keep, by which a loaded game finds the body again.
            sprite: A pygame or arcade sprite, or a pygame rect, to keep at the body's drawn place,
                with the offset that it has now. It is the `owner` unless another is given, and
                removing the body calls its `kill()`.
        """
        scene: Scene = self._open()
        checked = _body.as_body_shape(shape)
        label = group_names.label_of("group", group)
        vx, vy = checks.point("velocity", velocity)
        pull = checks.number("gravity", gravity)
        cap = checks.setting("max_fall", consts.F_MAX_FALL, checks.real("max_fall", max_fall))
        weight = checks.setting("mass", consts.F_MASS, checks.real("mass", mass))
        slowing = checks.size("drag", drag)
        thin = checks.flag("one_way", one_way)
        pose = _checked_pose(scene, checked, angle, spin, pivot)
        name = None if tag is None else tags.checked(tag)
        link = None if sprite is None else SpriteLink(sprite)
        owner = sprite if owner is None else owner
        hears = _body.phases_heard_by(owner)
        scene.enter()
        try:
            slot = _create(scene, checked, label, group, parent, ignore)
            scene.bodies.vx[slot] = vx
            scene.bodies.vy[slot] = scene.fields.flip(vy)
            scene.bodies.gravity[slot] = pull
            scene.bodies.max_fall[slot] = cap
            scene.bodies.mass[slot] = weight
            scene.bodies.drag[slot] = slowing
            scene.bodies.note_extras(slot)
            scene.bodies.set_flag(slot, consts.ONE_WAY, thin)
            if name is not None:
                scene.tags[scene.bodies.id[slot]] = name
            body: Body = scene.body_at(slot)
            body._set_owner(owner, hears)
            if link is not None:
                scene.pin_sprite(body, link)
            for field, value in pose:
                scene.fields.write(slot, field, value)
        finally:
            scene.leave()
        if pose:
            scene.show_sprite(body)
        return body

    def bodies(self, group: Group | None = None) -> list[Body]:
        """The bodies of a group, or all of them, in id order."""
        scene: Scene = self._open()
        number = consts.NONE if group is None else scene.groups.look_up("group", group)
        found = []
        scene.enter()
        try:
            for slot in range(scene.bodies.count):
                wanted = group is None or scene.bodies.group[slot] == number
                if wanted and scene.bodies.flags[slot] & consts.ALIVE:
                    found.append(scene.body_at(slot))
        finally:
            scene.leave()
        return found

    def clear(self) -> None:
        """Remove every body. Rules and listeners stay."""
        scene: Scene = self._open()
        scene.enter()
        try:
            for slot in range(scene.bodies.count):
                if scene.bodies.flags[slot] & consts.ALIVE:
                    scene.remove(slot)
        finally:
            scene.leave()

    def __getitem__(self, id: int) -> Body:
        """The body with an id. Raises `KeyError` if there is none."""
        scene: Scene = self._open()
        number = checks.integer("id", id)
        scene.check_free()
        slot = scene.living_slot(number) if 0 <= number < scene.bodies.next_id else consts.NONE
        if slot == consts.NONE:
            raise KeyError(f"the world has no body with the id {checks.show(number)}")
        return scene.body_at(slot)  # type: ignore[no-any-return]

    def __len__(self) -> int:
        return self._open().bodies.alive

    def __bool__(self) -> bool:
        return True  # even when it is empty, so that `if world:` means what it seems to

    def __iter__(self) -> Iterator[Body]:
        return iter(self.bodies())

    # Time

    def step(self, dt: float | None = None) -> Events:
        """Move everything by `dt` seconds, or the world's own, then deliver the events.

        If a listener raises, the world is whole, and the next step first goes on delivering.
        """
        scene: Scene = self._open()
        seconds = scene.dt if dt is None else checks.positive("dt", dt)
        _begin_stepping(scene, "step")
        try:
            scene.blend = 1.0
            events = self._step(scene, seconds)
            scene.show_sprites()
            return events
        finally:
            scene.stepper = 0

    def _step(self, scene: Scene, dt: float) -> Events:
        _check_spins(scene, dt)  # before anything changes; and again, as listeners may set them
        self._delivery.run()  # whatever a listener that raised left undone
        if self._delivery.step_listeners:
            self._delivery.announce_step(dt)
        events = self._last_events = _move_and_find_contacts(scene, dt)
        self._delivery.run()
        return events

    def advance(self, elapsed: float) -> int:
        """Run the steps that `elapsed` seconds cover, and return how many there were.

        The time left over counts toward the next call, and sets `draw_rect` and `draw_center`.
        After a stall it catches up by no more than a quarter of a second, or 8 steps if that is
        longer, and never by more than 1,000 steps.
        """
        scene: Scene = self._open()
        seconds = checks.size("elapsed", elapsed)
        _begin_stepping(scene, "advance")
        try:
            self._owed += min(seconds, max(0.25, 8.0 * scene.dt), 1000.0 * scene.dt)
            steps = 0
            while self._owed >= scene.dt * (1.0 - consts.EPS) and steps < 1000:
                self._owed = max(0.0, self._owed - scene.dt)
                steps += 1
                self._step(scene, scene.dt)
            scene.blend = min(self._owed / scene.dt, 1.0)
            scene.show_sprites()
            return steps
        finally:
            scene.stepper = 0

    # Listeners

    def on_step(self, listener: StepListener) -> StepListener:
        """A decorator: call a function with `dt` before each step's movement."""
        self._open().check_free()
        self._delivery.step_listeners.append(_checked_listener(listener))
        return listener

    def on_begin(self, a: Group, b: Group) -> Callable[[Listener], Listener]:
        """A decorator: call a function with the `Contact` when bodies of two groups begin to touch.

        `contact.body` is the one in group `a`. A pair that was ignored becomes detected.
        """
        return self._decorator(consts.BEGIN, a, b)

    def on_stay(self, a: Group, b: Group) -> Callable[[Listener], Listener]:
        """As `on_begin`, for every later step through which they keep touching."""
        return self._decorator(consts.STAY, a, b)

    def on_end(self, a: Group, b: Group) -> Callable[[Listener], Listener]:
        """As `on_begin`, for when a contact ends. Every begin gets exactly one end."""
        return self._decorator(consts.END, a, b)

    def off(self, listener: Callable[..., object]) -> None:
        """Stop calling a listener of any kind, a hero's or an owner's too. The rules stay.

        It works from inside a listener. Raises `ValueError` for one that is not listening.
        """
        self._open().check_free()
        self._delivery.forget(_checked_listener(listener))

    def _decorator(self, phase: int, a: Any, b: Any) -> Callable[[Any], Any]:
        self._open()
        group_names.label_of("a", a)
        group_names.label_of("b", b)
        return partial(self._listen, phase, a, b)

    def _listen(self, phase: int, a: Group, b: Group, listener: Listener) -> Listener:
        _checked_listener(listener)
        if not self._rules.detects(a, b):
            self._rules.detect(a, b)
        first = self._scene.groups.look_up("a", a)
        self._delivery.listen(phase, first, self._scene.groups.look_up("b", b), listener)
        return listener

    # Queries

    def query(
        self,
        shape: ShapeLike | Tiles,
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> list[Body]:
        """The bodies that reach inside a shape, in id order. A shared edge does not count.

        Args:
            shape: Where to look.
            groups: Keep only the bodies of this group, or of these.
            ignore: Leave out this body, or these.
            solid_to: Keep only what would block this body. A one-way surface then counts only if
                the body's feet are at or above it, or for a ray or cast, only from above.
        """
        checked = _body.as_body_shape(shape)
        return query_calls.overlapping(self._open(), checked, consts.EPS, groups, ignore, solid_to)

    def query_point(
        self,
        x: float,
        y: float,
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> list[Body]:
        """The bodies at a point, edges included, in id order. The filters are those of `query`."""
        point = _shapes.placed_box(checks.number("x", x), checks.number("y", y), 0.0, 0.0)
        return query_calls.overlapping(self._open(), point, -consts.EPS, groups, ignore, solid_to)

    def raycast(
        self,
        start: Sequence[float],
        end: Sequence[float],
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> Hit | None:
        """The nearest hit on the way from one point to another. The filters are those of `query`.

        A ray hits what it moves into, not what it grazes or leaves. One that starts inside a body
        hits it at time 0, with the normal `(0, 0)`. None passes between bodies that touch.
        """
        hit: Hit | None = query_calls.trace(
            self._open(), start, end, True, groups, ignore, solid_to
        )
        return hit

    def raycast_all(
        self,
        start: Sequence[float],
        end: Sequence[float],
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> list[Hit]:
        """As `raycast`, but the first hit on every body along the way, nearest first."""
        hits: list[Hit] = query_calls.trace(
            self._open(), start, end, False, groups, ignore, solid_to
        )
        hits.sort(key=attrgetter("time"))
        return hits

    def cast(
        self,
        shape: ShapeLike | Tiles,
        dx: float,
        dy: float,
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> Hit | None:
        """As `raycast`, for a shape swept by `dx, dy`. It moves nothing."""
        checked = _body.as_body_shape(shape)
        x = checks.number("dx", dx)
        y = checks.number("dy", dy)
        hit: Hit | None = query_calls.cast(self._open(), checked, x, y, groups, ignore, solid_to)
        return hit

    def nearest(
        self,
        point: Sequence[float],
        *,
        count: int = 1,
        within: float = math.inf,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> list[Body]:
        """Up to `count` bodies, nearest first, by the distance from a point to their shapes.

        Of two that are as near, the older comes first. The filters are those of `query`.
        """
        return query_calls.nearest(self._open(), point, count, within, groups, ignore, solid_to)

    def free_spot(
        self,
        shape: ShapeLike | Tiles,
        *,
        within: float,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> tuple[float, float] | None:
        """The nearest centre at which `query` finds nothing in a shape, or None if not `within`.

        The filters are those of `query`.
        """
        from abut._scene import sense_calls

        checked = _body.as_body_shape(shape)
        return sense_calls.free_spot(self, checked, within, (groups, ignore, solid_to))

    def visible(
        self,
        point: Sequence[float],
        radius: float,
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: Body | Iterable[Body] | None = None,
        solid_to: Body | None = None,
    ) -> list[tuple[float, float]]:
        """The corners of the polygon that can be seen from a point, or none from inside a body.

        Arcs come as 128 sides to the circle. The filters are those of `query`.
        """
        from abut._scene import sense_calls

        return sense_calls.visible(self, point, radius, (groups, ignore, solid_to))

    # Snapshots

    def _rewinder(self) -> Rewind:
        """Loaded on first use, since many games never need it."""
        if self._rewind is None:
            from abut._snapshot import rewind

            self._rewind = rewind.Rewind(self._open())
        return self._rewind

    def snapshot(self) -> bytes:
        """All that the next step depends on, as bytes that are the same on every platform."""
        self._open()
        return self._rewinder().snapshot()

    def restore(self, data: bytes) -> None:
        """Go back to a snapshot, of this world or another. No events are sent.

        Bodies that the game holds, their owners and the listeners go on working. A body removed
        since comes back, and one added since is dead for good. So is one whose id, in another
        world's snapshot, belongs to a body that is plainly another, by its tag or its group.

        Raises:
            SnapshotError: The bytes are damaged or from a newer release, or their groups would
                take this world past 256. Nothing has changed.
        """
        scene: Scene = self._open()
        _begin_stepping(scene, "restore")
        try:
            self._rewinder().restore(data)
        finally:
            scene.stepper = 0

    def digest(self) -> str:
        """A hash of `snapshot()`, in hex. Two worlds with one digest go on alike."""
        self._open()
        return self._rewinder().digest()

    def __reduce__(self) -> tuple[Any, ...]:
        scene: Scene = self._open()
        members = [name for name in scene.groups.names if isinstance(name, Enum)]
        held = [body for body in scene.handles if body is not None and body.owner is not None]
        state = {
            "owners": [(body, body._owner_to_copy()) for body in held],
            "sprites": scene.list_sprites(),
            "attributes": {k: v for k, v in getattr(self, "__dict__", {}).items() if k not in OWN},
        }
        return _unpickled_world, (type(self), self.snapshot(), members), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        scene: Scene = self._open()
        for body, owner in state["owners"]:
            # A shallow copy is handed the bodies of the original.
            slot = scene.bodies.find(body.id)
            if slot != consts.NONE:
                scene.body_at(slot).__setstate__((owner,))
        for body_id, link in state.get("sprites", ()):  # the first release stored none
            if link is not None:
                scene.add_sprite(scene.body_at(scene.bodies.find(body_id)), sprites.copied(link))
        for name, value in state["attributes"].items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return f"<World of {len(self)} bodies, dt={self.dt:.6g}{', y_up' if self.y_up else ''}>"


OWN = {
    "_bulk",
    "_delivery",
    "_last_events",
    "_owed",
    "_rewind",
    "_rules",
    "_scene",
}


def _unpickled_world(kind: Any, snapshot: bytes, members: list[Enum]) -> Any:
    """Stored pickles name this function, so it keeps its name, module and arguments."""
    world: World = kind.__new__(kind)
    World.__init__(world)
    World.restore(world, snapshot)
    for member in members:
        world._own_scene().groups.introduce(member)
    return world


def _checked_listener(listener: Any) -> Any:
    if not callable(listener):
        raise TypeError(f"listener must be a function, not {checks.show(listener)}")
    return listener


def _begin_stepping(scene: Scene, call: str) -> None:
    thread = native.thread_id()
    scene.enter()
    nested = scene.stepper != 0
    if not nested:
        scene.stepper = thread
    try:
        scene.leave()
    except BaseException:  # Ctrl-C, which has waited until now
        scene.stepper = thread if nested else 0
        raise
    if nested:
        raise RuntimeError(f"{call} cannot be called from a listener: the world is in a step")


def _move_and_find_contacts(scene: Scene, dt: float) -> Events:
    scene.enter()
    try:
        _check_spins(scene, dt)
        scene.steps += 1
        scene.contact_lists = None
        scene.tidy()
        scene.engine.prepare()
        # Giving up the GIL can mean waiting milliseconds to get it back.
        if scene.engine.index.active.count + scene.engine.index.coasters > 16:
            unlocked.step(scene.engine, dt)
        else:
            scene.engine.step(dt)
        scene.engine.check_room()
        return _events.events_of(scene)
    finally:
        scene.leave()


def _check_spins(scene: Scene, dt: float) -> None:
    slot = scene.engine.spinner.too_fast(dt)
    if slot != consts.NONE:
        degrees = scene.fields.posing.spin(slot) * scene.bodies.time_scale[slot] * dt
        reshaping.check_turn(f"the spin of body {scene.bodies.id[slot]}", degrees, False)


def _checked_pose(scene: Scene, shape: Any, angle: Any, spin: Any, pivot: Any) -> Any:
    """The fields to write, in order, with their values."""
    degrees = checks.number("angle", angle)
    rate = checks.number("spin", spin)
    if degrees != 0.0 or rate != 0.0:
        reshaping.check_turn("spin" if rate else "angle", rate * scene.dt, isinstance(shape, Tiles))
    elif pivot is None:
        return ()
    turn = [(consts.F_ANGLE, degrees), (consts.F_SPIN, rate)]
    if pivot is None:
        return turn
    x, y = checks.point("pivot", pivot)
    return [(consts.F_PIVOT_X, x), (consts.F_PIVOT_Y, y), *turn]


def _create(scene: Scene, shape: Any, label: str, group: Any, parent: Any, ignore: Any) -> int:
    ignored = consts.NONE if ignore is None else scene.ignored_slot(ignore)
    ignores = ignored != consts.NONE and scene.bodies.has(ignored, consts.ALIVE)
    if parent is not None:
        scene.slot_of("parent", parent)
    elif type(shape) is not Box:
        scene.check_blockable(scene.groups.find(label), shape)
    scene.make_room(1)
    if not isinstance(shape, (Box, Circle)):
        outline_parts.make_room(scene.engine.shapes, [shape])
    slot = scene.create(scene.groups.register(label, group))
    scene.set_shape(slot, shape)
    scene.engine.index.place(slot)
    if ignores:
        scene.bodies.ignore[slot] = ignore.id
        scene.bodies.flags[slot] |= consts.IGNORES
    if parent is not None:
        scene.bodies.adopt(scene.slot_of("parent", parent), slot)
        scene.bodies.take_offset(slot)
        scene.engine.index.wake(scene.bodies.root[slot])
    return slot
