# cython: nonecheck=True, boundscheck=True
"""A body: one thing in a world."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from abut import _platformer, _shapes
from abut._contact import Contact, Hit
from abut._core import consts
from abut._platformer import Platformer
from abut._scene import checks, family, group_names, reshaping, results, sprites, tags
from abut._scene.group_names import Group
from abut._scene.scene import Handle, Remains, Scene
from abut._scene.sprites import SpriteLink
from abut._shapes import Box, Shape, ShapeLike
from abut._tiles import Tiles

OWNER_METHODS = ("on_collision_end", "on_collision_begin", "on_collision_stay")  # by phase


class Body(Handle):
    """One thing in a world. `World.add` makes it.

    Assigning a place (`x`, `y`, an edge, `center`, `rect`, `angle` or `shape`) teleports: nothing
    is swept or carried. To move with collisions, set `velocity` or `spin`, or call `move` or
    `turn`. The edges, `center` and `rect` of a turned body are those of the box around it.

    A removed body can still be read, but not changed.
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("a Body is made by World.add, and cannot be made directly")

    def _read(self, field: int) -> float:
        self._scene.check_free()
        if self._slot == consts.NONE:
            return self._remains.fields[field]  # type: ignore[no-any-return]
        return self._scene.fields.read(self._slot, field)

    def _claim(self) -> int:
        """Enter the world to change this body. The caller leaves it."""
        self._scene.check_free()
        slot = self._scene.slot_of("the body", self)
        self._scene.enter()
        return slot

    def _write(self, name: str, field: int, value: object) -> None:
        checked = checks.setting(name, field, checks.real(name, value))
        slot = self._claim()
        try:
            if field >= consts.F_ANGLE:
                reshaping.check_field(self._scene, slot, field, checked)
            reshaping.write(self._scene, slot, field, checked)
        finally:
            self._scene.leave()
        if field <= consts.F_CENTER_Y or field == consts.F_ANGLE:
            self._scene.show_sprite(self)

    def _write_pair(self, name: str, x_field: int, y_field: int, value: object) -> None:
        x, y = checks.point(name, value)
        slot = self._claim()
        try:
            self._scene.fields.write(slot, x_field, x)
            self._scene.fields.write(slot, y_field, y)
        finally:
            self._scene.leave()
        if y_field <= consts.F_CENTER_Y:
            self._scene.show_sprite(self)

    def _has(self, flags: int) -> bool:
        self._scene.check_free()
        return self._slot != consts.NONE and self._scene.bodies.has(self._slot, flags)

    # What it is

    @property
    def id(self) -> int:
        """A number that rises with creation. Only going back to a snapshot frees one for reuse."""
        return self._id

    @property
    def alive(self) -> bool:
        """False once it has been removed."""
        return self._has(consts.ALIVE)

    @property
    def group(self) -> Group:
        """The group whose rules it obeys. Changing it ends its contacts."""
        self._scene.check_free()
        if self._slot == consts.NONE:
            return self._remains.group  # type: ignore[no-any-return]
        return self._scene.groups.names[self._scene.bodies.group[self._slot]]

    @group.setter
    def group(self, group: Group) -> None:
        label = group_names.label_of("group", group)
        scene: Scene = self._scene
        slot = self._claim()
        try:
            check_group(scene, slot, label)
            set_group(scene, slot, scene.groups.register(label, group))
        finally:
            scene.leave()

    @property
    def owner(self) -> Any:
        """The game's own object. Its `on_collision_begin`, `_stay` and `_end` are called."""
        return self._owner

    @owner.setter
    def owner(self, owner: Any) -> None:
        hears = phases_heard_by(owner)
        self._claim()
        self._scene.leave()
        self._set_owner(owner, hears)

    @property
    def sprite(self) -> Any:
        """The sprite or rect that it keeps at its drawn place, with the offset that it had.

        One that is assigned becomes the `owner`, unless there is another. The last is let go.
        """
        return None if self._sprite is None else self._sprite.sprite

    @sprite.setter
    def sprite(self, sprite: Any) -> None:
        link = None if sprite is None else SpriteLink(sprite)
        owner = sprite if self._owner is None or self._owner is self.sprite else self._owner
        hears = phases_heard_by(owner)
        self._claim()
        self._scene.leave()
        self._scene.pin_sprite(self, link)
        self._set_owner(owner, hears)

    @property
    def tag(self) -> str | int | None:
        """A string or an int that snapshots keep, by which a loaded game finds its bodies again."""
        self._scene.check_free()
        if self._slot == consts.NONE:
            return self._remains.tag  # type: ignore[no-any-return]
        return self._scene.tags.get(self._id)

    @tag.setter
    def tag(self, tag: str | int | None) -> None:
        checked = tags.checked(tag)
        self._claim()
        if checked is None:
            self._scene.tags.pop(self._id, None)
        else:
            self._scene.tags[self._id] = checked
        self._scene.leave()

    @property
    def parent(self) -> Body | None:
        """The body that it follows, if any. A removed body follows none.

        Assigning one picks it up where it is, and stops it. Assigning `None` lets it go.
        """
        if not self._has(consts.ALIVE | consts.CHILD):
            return None
        parent: Body = self._scene.body_at(self._scene.bodies.parent[self._slot])
        return parent

    @parent.setter
    def parent(self, parent: Body | None) -> None:
        slot = self._claim()
        try:
            family.set_parent(self._scene, slot, parent)
        finally:
            self._scene.leave()

    @property
    def children(self) -> list[Body]:
        """The bodies whose `parent` it is, in id order."""
        if not self._has(consts.ALIVE | consts.PARENT):
            return []
        return family.children(self._scene, self._slot)

    @property
    def ignore(self) -> Body | None:
        """The one body that it never meets, if any, such as a bullet's shooter."""
        if not self._has(consts.ALIVE):
            return None
        slot = self._scene.living_slot(self._scene.bodies.ignore[self._slot])
        return None if slot == consts.NONE else self._scene.body_at(slot)

    @ignore.setter
    def ignore(self, ignore: Body | None) -> None:
        slot = self._claim()
        try:
            family.set_ignore(self._scene, slot, ignore)
        finally:
            self._scene.leave()

    @property
    def controller(self) -> Platformer | None:
        """The `Platformer` that drives it, if any."""
        self._scene.check_free()
        if self._slot == consts.NONE:
            driven = bool(self._remains.controls)
        else:
            driven = self._scene.bodies.controller[self._slot] != consts.NONE
        if driven and self._controller is None:
            self._controller = _platformer.controller_of(self)
        return self._controller if driven else None

    @property
    def shape(self) -> Shape | Tiles:
        """Its shape as it now stands, so a turned box is a `Polygon`. A layer's `Tiles` are live.

        One that is assigned stands as it is given: `angle` is then 0, and `pivot` its centre.
        """
        self._scene.check_free()
        if self._slot == consts.NONE:
            return self._remains.shape  # type: ignore[no-any-return]
        return self._scene.shape_at(self._slot)

    @shape.setter
    def shape(self, shape: ShapeLike | Tiles) -> None:
        checked = as_body_shape(shape)
        scene: Scene = self._scene
        slot = self._claim()
        try:
            if not scene.bodies.has(slot, consts.CHILD):
                scene.check_blockable(scene.bodies.group[slot], checked)
            if isinstance(checked, Tiles) and scene.fields.posing.spin(slot) != 0.0:
                reshaping.check_turn("spin", 0.0, True)
            scene.engine.events.describe_all()
            if isinstance(checked, Tiles) and checked is not scene.shape_at(slot):
                checked._note_takeover()
            scene.set_shape(slot, checked)
            scene.fields.posing.start_anew(scene.bodies, scene.bodies.poses, slot)
            scene.fields.teleported(slot)
        finally:
            scene.leave()

    # Where it is

    @property
    def x(self) -> float:
        """The smallest x of its box: the same as `left`."""
        return self._read(consts.F_X)

    @x.setter
    def x(self, x: float) -> None:
        self._write("x", consts.F_X, x)

    @property
    def y(self) -> float:
        """The smallest y of its box: `top`, or with `y_up`, `bottom`."""
        return self._read(consts.F_Y)

    @y.setter
    def y(self, y: float) -> None:
        self._write("y", consts.F_Y, y)

    @property
    def left(self) -> float:
        """The x of its left edge."""
        return self._read(consts.F_LEFT)

    @left.setter
    def left(self, left: float) -> None:
        self._write("left", consts.F_LEFT, left)

    @property
    def right(self) -> float:
        """The x of its right edge."""
        return self._read(consts.F_RIGHT)

    @right.setter
    def right(self, right: float) -> None:
        self._write("right", consts.F_RIGHT, right)

    @property
    def top(self) -> float:
        """The y of its head."""
        return self._read(consts.F_TOP)

    @top.setter
    def top(self, top: float) -> None:
        self._write("top", consts.F_TOP, top)

    @property
    def bottom(self) -> float:
        """The y of its feet."""
        return self._read(consts.F_BOTTOM)

    @bottom.setter
    def bottom(self, bottom: float) -> None:
        self._write("bottom", consts.F_BOTTOM, bottom)

    @property
    def center(self) -> tuple[float, float]:
        """The middle of its box."""
        return self._read(consts.F_CENTER_X), self._read(consts.F_CENTER_Y)

    @center.setter
    def center(self, center: Sequence[float]) -> None:
        self._write_pair("center", consts.F_CENTER_X, consts.F_CENTER_Y, center)

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height, unturned. Assigning them keeps the middle of the feet in place."""
        return self._read(consts.F_WIDTH), self._read(consts.F_HEIGHT)

    @size.setter
    def size(self, size: Sequence[float]) -> None:
        parts = checks.items("size", size, 2, "(w, h)")
        w = checks.size("size", parts[0])
        h = checks.size("size", parts[1])
        slot = self._claim()
        try:
            reshaping.check_size(self._scene, slot, w, h)
            reshaping.resize(self._scene, slot, w, h)
        finally:
            self._scene.leave()

    @property
    def width(self) -> float:
        """The first of `size`."""
        return self._read(consts.F_WIDTH)

    @property
    def height(self) -> float:
        """The second of `size`."""
        return self._read(consts.F_HEIGHT)

    @property
    def radius(self) -> float:
        """Of a circle or a capsule, or else 0. Assigning it keeps the centre."""
        return self._read(consts.F_RADIUS)

    @radius.setter
    def radius(self, radius: float) -> None:
        self._write("radius", consts.F_RADIUS, radius)

    @property
    def rect(self) -> tuple[float, float, float, float]:
        """Its box as `(x, y, w, h)`, which pygame accepts as a rect."""
        w = self._read(consts.F_RECT_WIDTH)
        return self._read(consts.F_X), self._read(consts.F_Y), w, self._read(consts.F_RECT_HEIGHT)

    @rect.setter
    def rect(self, rect: ShapeLike) -> None:
        box = _shapes.as_shape("rect", rect)
        if not isinstance(box, Box):
            raise TypeError(f"rect must be (x, y, w, h), not {checks.show(rect)}")
        x, y, w, h = box
        slot = self._claim()
        try:
            reshaping.check_rect(self._scene, slot, w, h)
            reshaping.set_rect(self._scene, slot, x, y, w, h)
        finally:
            self._scene.leave()
        self._scene.show_sprite(self)

    @property
    def draw_rect(self) -> tuple[float, float, float, float]:
        """`rect` for smooth drawing: between the last two steps, by what `advance` left over."""
        dx, dy = self._lag()
        x = self._read(consts.F_X) - dx
        y = self._read(consts.F_Y) - dy
        return x, y, self._read(consts.F_RECT_WIDTH), self._read(consts.F_RECT_HEIGHT)

    @property
    def draw_center(self) -> tuple[float, float]:
        """The middle of `draw_rect`."""
        dx, dy = self._lag()
        return self._read(consts.F_CENTER_X) - dx, self._read(consts.F_CENTER_Y) - dy

    def _lag(self) -> tuple[float, float]:
        if not self._has(consts.ALIVE):
            return 0.0, 0.0
        dx, dy = self._scene.fields.posing.lag(self._slot, 1.0 - self._scene.blend)
        return dx, self._scene.fields.flip(dy)

    # How it turns

    @property
    def angle(self) -> float:
        """In degrees, clockwise on the screen. Turning keeps it between -360 and 360."""
        return self._read(consts.F_ANGLE)

    @angle.setter
    def angle(self, angle: float) -> None:
        self._write("angle", consts.F_ANGLE, angle)

    @property
    def draw_angle(self) -> float:
        """`angle` for smooth drawing, as `draw_rect` is."""
        if not self._has(consts.ALIVE):
            return self._read(consts.F_ANGLE)
        return self._scene.fields.posing.angle(self._slot, 1.0 - self._scene.blend)

    @property
    def spin(self) -> float:
        """In degrees a second, up to 3,600 degrees in one step. A child's adds to its parent's."""
        return self._read(consts.F_SPIN)

    @spin.setter
    def spin(self, spin: float) -> None:
        self._write("spin", consts.F_SPIN, spin)

    @property
    def pivot(self) -> tuple[float, float]:
        """The point in the world that it turns about, at first its centre. It moves with it."""
        return self._read(consts.F_PIVOT_X), self._read(consts.F_PIVOT_Y)

    @pivot.setter
    def pivot(self, pivot: Sequence[float]) -> None:
        self._write_pair("pivot", consts.F_PIVOT_X, consts.F_PIVOT_Y, pivot)

    def turn(self, degrees: float) -> list[Hit]:
        """Turn right now, as `move` moves, and return the hits.

        A blocked body is moved clear of the solids that it turns into. With no room, it stops.
        """
        return self._sweep(0.0, 0.0, checks.number("degrees", degrees))

    # How it moves

    @property
    def velocity(self) -> tuple[float, float]:
        """`(vx, vy)`, in units a second. What a moving floor adds is not part of it."""
        return self._read(consts.F_VX), self._read(consts.F_VY)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        self._write_pair("velocity", consts.F_VX, consts.F_VY, velocity)

    @property
    def vx(self) -> float:
        """Its speed to the right."""
        return self._read(consts.F_VX)

    @vx.setter
    def vx(self, vx: float) -> None:
        self._write("vx", consts.F_VX, vx)

    @property
    def vy(self) -> float:
        """Its speed along y: downward, or with `y_up`, upward."""
        return self._read(consts.F_VY)

    @vy.setter
    def vy(self, vy: float) -> None:
        self._write("vy", consts.F_VY, vy)

    @property
    def gravity(self) -> float:
        """The falling speed that it gains each second. Positive is down, also with `y_up`."""
        return self._read(consts.F_GRAVITY)

    @gravity.setter
    def gravity(self, gravity: float) -> None:
        self._write("gravity", consts.F_GRAVITY, gravity)

    @property
    def gravity_direction(self) -> Literal["down", "up", "left", "right"]:
        """Where it falls, on the screen. Its floor, its walls and its `Platformer` follow."""
        return reshaping.direction_of(int(self._read(consts.F_DOWN)))  # type: ignore[no-any-return]

    @gravity_direction.setter
    def gravity_direction(self, direction: Literal["down", "up", "left", "right"]) -> None:
        down = reshaping.axes_of("gravity_direction", direction)
        self._write("gravity_direction", consts.F_DOWN, down)

    @property
    def max_fall(self) -> float:
        """Its top falling speed, which may be infinite."""
        return self._read(consts.F_MAX_FALL)

    @max_fall.setter
    def max_fall(self, max_fall: float) -> None:
        self._write("max_fall", consts.F_MAX_FALL, max_fall)

    @property
    def max_slope(self) -> float:
        """The steepest slope that is floor to it, in degrees. 50 at first."""
        return self._read(consts.F_MAX_SLOPE)

    @max_slope.setter
    def max_slope(self, max_slope: float) -> None:
        self._write("max_slope", consts.F_MAX_SLOPE, max_slope)

    @property
    def step_up(self) -> float:
        """The highest ledge that it walks up without a jump. 0 at first."""
        return self._read(consts.F_STEP_UP)

    @step_up.setter
    def step_up(self, step_up: float) -> None:
        self._write("step_up", consts.F_STEP_UP, step_up)

    @property
    def surface_speed(self) -> float:
        """Makes it a conveyor, which carries riders to the right at this speed."""
        return self._read(consts.F_SURFACE_SPEED)

    @surface_speed.setter
    def surface_speed(self, surface_speed: float) -> None:
        self._write("surface_speed", consts.F_SURFACE_SPEED, surface_speed)

    @property
    def mass(self) -> float:
        """Its share in a push, a collision or a crowd. 1 at first; at `inf` they never move it."""
        return self._read(consts.F_MASS)

    @mass.setter
    def mass(self, mass: float) -> None:
        self._write("mass", consts.F_MASS, mass)

    @property
    def drag(self) -> float:
        """Slows it to a stop: each step divides its velocity by `1 + drag * dt`. 0 at first."""
        return self._read(consts.F_DRAG)

    @drag.setter
    def drag(self, drag: float) -> None:
        self._write("drag", consts.F_DRAG, drag)

    @property
    def drift(self) -> tuple[float, float]:
        """A velocity added to its own, such as a wind or a current. Nothing uses it up."""
        return self._read(consts.F_DRIFT_X), self._read(consts.F_DRIFT_Y)

    @drift.setter
    def drift(self, drift: Sequence[float]) -> None:
        self._write_pair("drift", consts.F_DRIFT_X, consts.F_DRIFT_Y, drift)

    @property
    def time_scale(self) -> float:
        """How fast its own time runs: 1 at first. At 0 it freezes, and its contacts last."""
        return self._read(consts.F_TIME_SCALE)

    @time_scale.setter
    def time_scale(self, time_scale: float) -> None:
        self._write("time_scale", consts.F_TIME_SCALE, time_scale)

    @property
    def corner_slip(self) -> float:
        """With no gravity, how far it is eased round a corner that it just clips. 0 at first."""
        return self._read(consts.F_CORNER_SLIP)

    @corner_slip.setter
    def corner_slip(self, corner_slip: float) -> None:
        self._write("corner_slip", consts.F_CORNER_SLIP, corner_slip)

    @property
    def one_way(self) -> bool:
        """Whether it only blocks feet that come from above."""
        return self._read(consts.F_ONE_WAY) != 0.0

    @one_way.setter
    def one_way(self, one_way: bool) -> None:
        self._write("one_way", consts.F_ONE_WAY, checks.flag("one_way", one_way))

    @property
    def enabled(self) -> bool:
        """While false, it does not move, block or touch, and queries skip it."""
        return self._read(consts.F_ENABLED) != 0.0

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._write("enabled", consts.F_ENABLED, checks.flag("enabled", enabled))

    def move(self, dx: float, dy: float) -> list[Hit]:
        """Move right now, obeying the rules. A solid carries and pushes as it does in a step.

        The velocity is left as it is, and the next step's events see only where the move ended.

        Returns:
            The hits on the way, in order. Bodies that are only detected are among them.
        """
        x = checks.number("dx", dx)
        return self._sweep(x, checks.number("dy", dy), 0.0)

    def _sweep(self, dx: float, dy: float, degrees: float) -> list[Hit]:
        slot = self._claim()
        try:
            if degrees != 0.0:
                is_tiles = self._scene.bodies.kind[slot] == consts.TILES
                reshaping.check_turn("turn", degrees, is_tiles)
            hits = results.move(self._scene, slot, dx, self._scene.fields.flip(dy), degrees)
        finally:
            self._scene.leave()
        self._scene.show_sprite(self)
        return hits

    def follow(
        self,
        points: Iterable[Sequence[float]],
        speed: float,
        loop: Literal["bounce", "cycle", "once"] = "bounce",
    ) -> None:
        """Travel by its `pivot` to the first point, and on along the path. A solid carries riders.

        Gravity does not act meanwhile. Assigning a velocity ends it.

        Args:
            points: Two or more.
            speed: In units a second.
            loop: At the last point, "bounce" turns back, "cycle" goes on to the first, and "once"
                stops.
        """
        path = path_of(points, loop)
        pace = checks.positive("speed", speed)
        scene: Scene = self._scene
        slot = self._claim()
        try:
            path = [(x, scene.fields.flip(y)) for x, y in path]
            cycles = loop != "once" and len(set(path)) > 1
            scene.engine.integrator.waypoints.start(slot, path, pace, cycles)
            scene.engine.index.wake(slot)
        finally:
            scene.leave()

    def drop_through(self) -> None:
        """Fall through the one-way surfaces that it now stands on."""
        slot = self._claim()
        self._scene.bodies.flags[slot] |= consts.DROPPING
        self._scene.engine.index.wake(slot)
        self._scene.leave()

    def remove(self) -> None:
        """Take it and its children out of the world. Its contacts end with the next step."""
        if self._has(consts.ALIVE):
            slot = self._claim()
            try:
                self._scene.remove(slot)
            finally:
                self._scene.leave()

    # What it touches

    @property
    def on_floor(self) -> bool:
        """Whether it stood on a solid after its last move."""
        return self._read(consts.F_ON_FLOOR) != 0.0

    @property
    def on_ceiling(self) -> bool:
        """Whether its head touched a solid after its last move."""
        return self._read(consts.F_ON_CEILING) != 0.0

    @property
    def crushed(self) -> bool:
        """Whether it is stuck in a solid, or squeezed between two."""
        return self._read(consts.F_CRUSHED) != 0.0

    @property
    def on_wall(self) -> int:
        """-1 for a wall on its left, 1 on its right, else 0. Between two, the one it last faced."""
        return int(self._read(consts.F_ON_WALL))

    @property
    def floor(self) -> Body | None:
        """The body that it stands on, if any."""
        if not self._has(consts.ALIVE | consts.ON_FLOOR):
            return None
        slot = self._scene.living_slot(self._scene.bodies.floor[self._slot])
        return None if slot == consts.NONE else self._scene.body_at(slot)

    @property
    def floor_normal(self) -> tuple[float, float] | None:
        """The unit normal of what it stands on, if anything. Between steep faces, straight up."""
        return self._footing()[0]

    @property
    def floor_cell(self) -> tuple[int, int] | None:
        """The `(column, row)` of the tile that it stands on, if any: the nearest to its middle."""
        return self._footing()[1]

    def _footing(self) -> tuple[tuple[float, float] | None, tuple[int, int] | None]:
        if not self._has(consts.PRESENT | consts.ON_FLOOR):
            return None, None
        self._scene.enter()
        try:
            return results.footing_of(self._scene, self._slot)
        finally:
            self._scene.leave()

    @property
    def hits(self) -> list[Hit]:
        """The hits that stopped or turned it in the last step. Resting on a floor is not one."""
        self._scene.enter()
        try:
            return [] if self._slot == consts.NONE else results.hits_of(self._scene, self._slot)
        finally:
            self._scene.leave()

    @property
    def contacts(self) -> list[Contact]:
        """Its contacts as of the last step, less those with bodies since removed or disabled."""
        if not self._has(consts.PRESENT):
            return []
        self._scene.enter()
        try:
            return results.contacts_of(self._scene, self._slot)
        finally:
            self._scene.leave()

    def __reduce__(self) -> tuple[Any, ...]:
        world = self._scene.world
        if self.alive:
            return _living_body, (world, self._id)
        remains = self._remains or self._scene.remains_of(self._slot)
        arguments = world, self._id, remains.fields, remains.group, remains.shape, remains.tag
        return _removed_body, arguments, (self._owner_to_copy(),)

    def _owner_to_copy(self) -> Any:
        is_sprite = self._sprite is not None and self._owner is self._sprite.sprite
        return self._sprite.to_copy(self._owner) if self._sprite and is_sprite else self._owner

    def __setstate__(self, state: tuple[Any]) -> None:
        owner = sprites.copied(state[0])
        self._set_owner(owner, phases_heard_by(owner))

    def __repr__(self) -> str:
        place = _shapes.brief([round(number, 3) for number in self.rect])
        return f"<Body {self._id} {self.group!r} ({place}){'' if self.alive else ' removed'}>"


def phases_heard_by(owner: Any) -> int:
    if owner is None:
        return 0
    hears = 0
    for phase in range(consts.DELIVERED):
        if callable(getattr(owner, OWNER_METHODS[phase], None)):
            hears |= 1 << phase
    return hears


def as_body_shape(shape: Any) -> Shape | Tiles:
    if type(shape) is not Box and isinstance(shape, Tiles):
        if not hasattr(shape, "_columns"):
            raise TypeError(f"shape is a {type(shape).__name__} whose __init__ was never called")
        return shape
    return _shapes.as_shape("shape", shape)


def check_group(scene: Scene, slot: int, label: str) -> None:
    if not scene.bodies.has(slot, consts.CHILD):
        scene.check_blockable(scene.groups.find(label), scene.shape_at(slot))


def set_group(scene: Scene, slot: int, number: int) -> None:
    if number != scene.bodies.group[slot]:
        scene.engine.index.wake(slot)  # as a member of its old group
        scene.bodies.group[slot] = number
        scene.engine.index.place(slot)
        scene.fields.mute(slot)


def path_of(points: Any, loop: Any) -> list[tuple[float, float]]:
    """Going to and fro is a cycle with the way back written out."""
    if not isinstance(loop, str) or loop not in ("bounce", "cycle", "once"):
        raise ValueError(f"loop must be 'bounce', 'cycle' or 'once', not {checks.show(loop)}")
    path = _shapes.listed_points(points)
    if len(path) < 2:
        raise ValueError(f"points must be a path of two or more points, not {checks.show(path)}")
    return path + path[len(path) - 2 : 0 : -1] if loop == "bounce" else path


# Stored pickles name these two functions, so they keep their names, module and arguments.


def _living_body(world: Any, body_id: int) -> Any:
    return world[body_id]


def _removed_body(
    world: Any, body_id: int, fields: list[float], group: Group, shape: Any, tag: Any = None
) -> Any:
    if len(fields) == consts.F_MASS:  # the first release had no more
        centre = [fields[consts.F_CENTER_X], fields[consts.F_CENTER_Y]]
        size = [fields[consts.F_WIDTH], fields[consts.F_HEIGHT]]
        motion = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]
        fields = [*fields, *motion, *centre, 0.0, _shapes.radius_of(shape), *size]
    return _revive(world._own_scene(), body_id, Remains(fields, group, shape, {}, tag))


def _revive(scene: Scene, body_id: int, remains: Any) -> Body:
    slot = scene.bodies.find(body_id)
    lingers = slot != consts.NONE and not scene.bodies.has(slot, consts.ALIVE)
    if lingers:  # its contacts have yet to end
        return scene.body_at(slot)  # type: ignore[no-any-return]
    body: Body = Body.__new__(Body)
    body._attach(scene, consts.NONE, body_id)
    body._remains = remains
    return body
