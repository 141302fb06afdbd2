# cython: nonecheck=True
"""Many bodies at once, through NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from abut import _body
from abut._core import body_access, consts
from abut._core.body_access import BodyAccess
from abut._core.snapshot import codec
from abut._core.storage import memory
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList
from abut._scene import arrays, checks, group_names, query_calls, reshaping
from abut._scene.group_names import Group
from abut._scene.scene import Scene

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from abut._core.storage.memory import Longs, Octets, Reals
    from abut._shapes import ShapeLike
    from abut._tiles import Tiles

FIELDS = {
    "x": (consts.F_X,),
    "y": (consts.F_Y,),
    "left": (consts.F_LEFT,),
    "right": (consts.F_RIGHT,),
    "top": (consts.F_TOP,),
    "bottom": (consts.F_BOTTOM,),
    "center": (consts.F_CENTER_X, consts.F_CENTER_Y),
    "size": (consts.F_WIDTH, consts.F_HEIGHT),
    "rect": (consts.F_X, consts.F_Y, consts.F_RECT_WIDTH, consts.F_RECT_HEIGHT),
    "radius": (consts.F_RADIUS,),
    "angle": (consts.F_ANGLE,),
    "spin": (consts.F_SPIN,),
    "pivot": (consts.F_PIVOT_X, consts.F_PIVOT_Y),
    "draw_angle": (consts.F_ANGLE,),
    "draw_center": (consts.F_CENTER_X, consts.F_CENTER_Y),
    "draw_rect": (consts.F_X, consts.F_Y, consts.F_RECT_WIDTH, consts.F_RECT_HEIGHT),
    "vx": (consts.F_VX,),
    "vy": (consts.F_VY,),
    "velocity": (consts.F_VX, consts.F_VY),
    "gravity": (consts.F_GRAVITY,),
    "max_fall": (consts.F_MAX_FALL,),
    "max_slope": (consts.F_MAX_SLOPE,),
    "step_up": (consts.F_STEP_UP,),
    "surface_speed": (consts.F_SURFACE_SPEED,),
    "mass": (consts.F_MASS,),
    "drag": (consts.F_DRAG,),
    "drift": (consts.F_DRIFT_X, consts.F_DRIFT_Y),
    "time_scale": (consts.F_TIME_SCALE,),
    "corner_slip": (consts.F_CORNER_SLIP,),
    "enabled": (consts.F_ENABLED,),
    "one_way": (consts.F_ONE_WAY,),
    "on_floor": (consts.F_ON_FLOOR,),
    "on_ceiling": (consts.F_ON_CEILING,),
    "crushed": (consts.F_CRUSHED,),
    "on_wall": (consts.F_ON_WALL,),
}
DRAWN = {"draw_angle", "draw_center", "draw_rect"}


class Bulk:
    """Thousands of bodies with no Python loop: `world.bulk`.

    Arrays are copied in and out, and checked whole before anything changes. A field is the name
    of a `Body` attribute:

    - Places: `x`, `y`, `left`, `right`, `top`, `bottom`, `center`, `size`, `radius` and `rect`.
    - Turning: `angle`, `spin` and `pivot`.
    - Motion: `vx`, `vy`, `velocity`, `gravity`, `max_fall`, `max_slope`, `step_up`,
      `surface_speed`, `mass`, `drag`, `drift`, `time_scale` and `corner_slip`.
    - Flags: `enabled` and `one_way`.
    - Only to set: `group` and `gravity_direction`, with one value for all.
    - Only to read: `on_floor`, `on_ceiling`, `on_wall`, `crushed`, `draw_rect`, `draw_center` and
      `draw_angle`.
    """

    __slots__ = ("_ids", "_roster", "_scene", "_slots")

    def __init__(self, scene: Scene) -> None:
        if not isinstance(scene, Scene):
            raise TypeError("Bulk belongs to a World: use world.bulk")
        self._scene = scene
        self._slots = IntList()
        self._ids = b""
        self._roster = consts.NONE

    def _find(self, ids: bytes) -> IntList:
        """The slots of some ids. Call with the world entered.

        A game asks about the same bodies several times a frame, so the last answer is kept.
        """
        if self._roster != self._scene.roster or ids != self._ids:
            self._roster = consts.NONE
            wanted = memory.longs_in(ids)
            self._slots.require(len(ids) // 8)
            missing = self._scene.bodies.find_living(wanted, len(ids) // 8, self._slots)
            if missing != consts.NONE:
                raise KeyError(
                    f"ids holds {wanted[missing]}, and the world has no body with that id"
                )
            self._ids = ids
            self._roster = self._scene.roster
        return self._slots

    def add(
        self,
        rects: ArrayLike,
        group: Group,
        velocity: ArrayLike | None = None,
        gravity: ArrayLike = 0,
        *,
        mass: ArrayLike | None = None,
        drag: ArrayLike | None = None,
    ) -> NDArray[np.int64]:
        """Add a box for each `(x, y, w, h)` row, and return their ids.

        `velocity`, `gravity`, `mass` and `drag` are given once for all, or for each.
        """
        given = _rows("rects", rects, 4)
        boxes = _checked("rects", given, len(given), FIELDS["rect"])
        settings = {"velocity": velocity, "gravity": gravity, "mass": mass, "drag": drag}
        return self._add(consts.BOX, boxes, group, settings)  # type: ignore[no-any-return]

    def add_circles(
        self,
        centers: ArrayLike,
        radius: ArrayLike,
        group: Group,
        velocity: ArrayLike | None = None,
        gravity: ArrayLike = 0,
        *,
        mass: ArrayLike | None = None,
        drag: ArrayLike | None = None,
    ) -> NDArray[np.int64]:
        """As `add`, with a circle for each `(cx, cy)` row. `radius` is one for all, or for each."""
        given = _rows("centers", centers, 2)
        circles = arrays.empty((len(given), 4), "float64")
        circles[:, :2] = _checked("centers", given, len(given), FIELDS["center"]).reshape(-1, 2)
        circles[:, 2] = _checked("radius", radius, len(given), (consts.F_WIDTH,))
        settings = {"velocity": velocity, "gravity": gravity, "mass": mass, "drag": drag}
        return self._add(consts.CIRCLE, circles.ravel(), group, settings)  # type: ignore[no-any-return]

    def _add(self, kind: int, shapes: Any, group: Group, settings: dict[str, Any]) -> Any:
        """`shapes` is flat, with four numbers for each."""
        label = group_names.label_of("group", group)
        count = len(shapes) // 4
        checked = [
            (FIELDS[name], _checked(name, values, count, FIELDS[name]))
            for name, values in settings.items()
            if values is not None or name == "gravity"
        ]
        ids = arrays.empty(count, "int64")
        scene: Scene = self._scene
        scene.enter()
        try:
            scene.make_room(count)
            self._slots.require(count)
            self._roster = consts.NONE
            self._slots.count = 0
            self._slots.extend(scene.bodies.count, scene.bodies.count + count)
            _create(scene, scene.groups.register(label, group), kind, shapes, ids)
            for parts, flat in checked:
                _write(scene, self._slots, parts, memory.reals_in(flat))
        finally:
            scene.leave()
        return ids

    def remove(self, ids: ArrayLike) -> None:
        """Remove bodies, with their children. An id may be given more than once."""
        wanted = arrays.ids(ids)
        scene: Scene = self._scene
        scene.enter()
        try:
            _remove(scene, self._find(wanted))
        finally:
            scene.leave()

    def ids(self, group: Group | None = None) -> NDArray[np.int64]:
        """The ids of a group's bodies, or of all, in rising order."""
        scene: Scene = self._scene
        number = consts.NONE if group is None else scene.groups.look_up("group", group)
        arrays.numpy()
        scene.enter()
        try:
            ids = arrays.empty(scene.bodies.alive if group is None or number >= 0 else 0, "int64")
            count = _list_ids(scene.bodies, number, memory.longs_in(ids)) if len(ids) else 0
        finally:
            scene.leave()
        return ids[:count].copy()  # type: ignore[no-any-return]

    def get(self, ids: ArrayLike, field: str) -> NDArray[Any]:
        """A field of each body: an array of the shape `(n,)`, `(n, 2)` or `(n, 4)`."""
        parts = _parts_of(field)
        wanted = arrays.ids(ids)
        count = len(wanted) // 8
        values = _new_values(parts[0], count * len(parts))
        scene: Scene = self._scene
        scene.enter()
        try:
            slots = self._find(wanted)
            _read(scene.fields, slots, parts, values)
            if field in DRAWN:
                _hold_back(scene, slots, memory.reals_in(values), len(parts))
        finally:
            scene.leave()
        return values if len(parts) == 1 else values.reshape(count, len(parts))  # type: ignore[no-any-return]

    def set(self, ids: ArrayLike, field: str, values: ArrayLike | Group) -> None:
        """Assign a field of each body. `values` holds one value for all, or one for each.

        An id that is given twice gets the later value.
        """
        if type(field) is str and field == "group":
            self._regroup(ids, values)
            return
        if type(field) is str and field == "gravity_direction":
            parts: tuple[int, ...] = (consts.F_DOWN,)
            values = reshaping.axes_of("values", values)
        else:
            parts = _parts_of(field)
        if consts.F_ON_FLOOR <= parts[0] <= consts.F_ON_WALL or field in DRAWN:
            raise ValueError(f"field {field!r} can be read but not set")
        wanted = arrays.ids(ids)
        count = len(wanted) // 8
        flat = _checked("values", values, count, parts)
        checked = memory.reals_in(flat)
        if body_access.is_flag(parts[0]):
            _check_whole(checked, count)
        scene: Scene = self._scene
        scene.enter()
        try:
            _write(scene, self._find(wanted), parts, checked)
        finally:
            scene.leave()

    def _regroup(self, ids: Any, group: Any) -> None:
        label = group_names.label_of("values", group)
        wanted = arrays.ids(ids)
        scene: Scene = self._scene
        scene.enter()
        try:
            slots = self._find(wanted)
            for i in range(slots.count):
                if scene.bodies.outline[slots.at[i]]:
                    _body.check_group(scene, slots.at[i], label)
            number = scene.groups.register(label, group)
            for i in range(slots.count):
                _body.set_group(scene, slots.at[i], number)
        finally:
            scene.leave()

    def alive(self, ids: ArrayLike) -> NDArray[np.bool_]:
        """For each id, whether the world has a body with it."""
        wanted = arrays.ids(ids)
        found = arrays.empty(len(wanted) // 8, "bool")
        self._scene.check_free()
        _find_alive(self._scene, memory.longs_in(wanted), memory.octets_in(found), len(found))
        return found  # type: ignore[no-any-return]

    def query(
        self,
        shape: ShapeLike | Tiles,
        *,
        groups: Group | Iterable[Group] | None = None,
        outside: bool = False,
    ) -> NDArray[np.int64]:
        """The ids of the bodies that `World.query` finds, or with `outside`, of the others.

        Disabled bodies are in neither.
        """
        checked = _body.as_body_shape(shape)
        others = checks.flag("outside", outside)
        return query_calls.overlapping_ids(self._scene, checked, groups, others)  # type: ignore[no-any-return]

    def raycast(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        groups: Group | Iterable[Group] | None = None,
        ignore: ArrayLike | None = None,
    ) -> tuple[NDArray[np.float64], NDArray[np.int64], NDArray[np.float64]]:
        """`World.raycast` for many rays: `(times, ids, normals)`. A miss has time 1 and id -1.

        Args:
            starts: An `(x, y)` row for each ray, or one point for all.
            ends: Likewise, but one of the two has rows.
            groups: Hit only the bodies of this group, or of these.
            ignore: The id that each ray leaves out, or one for all. -1 leaves out none.
        """
        starts, ends = arrays.reals("starts", starts), arrays.reals("ends", ends)
        has_one_end = ends.shape == (2,) and starts.ndim == 2
        count = len(_rows("starts", starts, 2) if has_one_end else _rows("ends", ends, 2))
        rays = arrays.empty(4 * count, "float64")
        rays[: 2 * count] = _checked("starts", starts, count, FIELDS["center"])
        rays[2 * count :] = _checked("ends", ends, count, FIELDS["center"])
        ids = arrays.ids_for_each("ignore", consts.NONE if ignore is None else ignore, count)
        query_calls.trace_many(self._scene, rays, ids, groups)
        return rays[2 * count : 3 * count], ids, rays[: 2 * count].reshape(-1, 2)

    def __repr__(self) -> str:
        return f"<Bulk of {self._scene.world!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._scene.world, "bulk")


def _parts_of(field: Any) -> tuple[int, ...]:
    if type(field) is not str:
        raise TypeError(f"field must be a string, not {checks.show(field)}")
    if field == "group":
        raise ValueError("field 'group' can be set but not read; ids(group) lists a group")
    if field == "gravity_direction":
        raise ValueError("field 'gravity_direction' can be set but not read")
    if field not in FIELDS:
        raise ValueError(f"field must be one of {', '.join(FIELDS)}; not {checks.show(field)}")
    return FIELDS[field]


def _checked(name: str, values: Any, count: int, parts: tuple[int, ...]) -> Any:
    flat = arrays.flat_copy(name, arrays.reals(name, values), count, len(parts))
    low, high = checks.range_of(parts[len(parts) - 1])  # the narrowest, and all in one go
    if not codec.reals_within(memory.reals_in(flat), 0, len(flat), low, high):
        for i, field in enumerate(parts):
            _check(name, field, memory.reals_in(flat), i, len(flat), len(parts))
    return flat


def _check(name: str, field: int, values: Reals, first: int, end: int, width: int) -> None:
    low, high = checks.range_of(field)
    i = first
    while i < end:
        if not low <= values[i] <= high:
            checks.setting(name, field, values[i])
        i += width


def _check_whole(flags: Reals, count: int) -> None:
    for i in range(count):
        if flags[i] % 1.0 != 0.0:
            raise ValueError(f"values must be True or False, not {float(flags[i])!r}")


def _new_values(field: int, count: int) -> Any:
    if field == consts.F_ON_WALL:
        return arrays.empty(count, "int64")
    return arrays.empty(count, "bool" if body_access.is_flag(field) else "float64")


def _read(fields: BodyAccess, slots: IntList, parts: tuple[int, ...], values: Any) -> None:
    if parts[0] == consts.F_ON_WALL:
        fields.read_wall_sides(slots, memory.longs_in(values))
    elif body_access.is_flag(parts[0]):
        fields.read_flags(slots, parts[0], memory.octets_in(values))
    else:
        for i in range(len(parts)):
            fields.read_many(slots, parts[i], memory.reals_in(values), i, len(parts))


def _write(scene: Scene, slots: IntList, parts: tuple[int, ...], values: Reals) -> None:
    if parts is FIELDS["velocity"]:
        scene.fields.write_velocities(slots, values)
    elif parts is FIELDS["size"]:
        _resize(scene, slots, values)
    elif parts is FIELDS["rect"]:
        _set_rects(scene, slots, values)
    elif len(parts) == 1 and parts[0] >= consts.F_ANGLE:
        _repose(scene, slots, parts[0], values)
    else:
        for i in range(len(parts)):
            scene.fields.write_many(slots, parts[i], values, i, len(parts))


def _rows(name: str, values: Any, width: int) -> Any:
    given = arrays.reals(name, values)
    if given.shape[1:] != (width,) and given.shape != (0,):
        raise ValueError(f"{name} must have the shape (n, {width}), not {given.shape}")
    return given


def _create(scene: Scene, group: int, kind: int, shapes: Any, new_ids: Any) -> None:
    rows = memory.reals_in(shapes)
    ids = memory.longs_in(new_ids)
    for i in range(len(new_ids)):
        slot = scene.create(group)
        at = 4 * i
        if kind == consts.CIRCLE:
            scene.fields.set_circle(slot, rows[at], rows[at + 1], rows[at + 2])
        else:
            scene.fields.set_rect(slot, rows[at], rows[at + 1], rows[at + 2], rows[at + 3])
        scene.engine.index.place(slot)
        ids[i] = scene.bodies.id[slot]


def _remove(scene: Scene, slots: IntList) -> None:
    for i in range(slots.count):
        if scene.bodies.flags[slots.at[i]] & consts.ALIVE:
            scene.remove(slots.at[i])


def _find_alive(scene: Scene, ids: Longs, found: Octets, count: int) -> None:
    for i in range(count):
        found[i] = scene.living_slot(ids[i]) != consts.NONE


def _list_ids(bodies: Bodies, group: int, ids: Longs) -> int:
    count = 0
    for slot in range(bodies.count):
        if bodies.flags[slot] & consts.ALIVE and (group < 0 or bodies.group[slot] == group):
            ids[count] = bodies.id[slot]
            count += 1
    return count


def _hold_back(scene: Scene, slots: IntList, values: Reals, width: int) -> None:
    """Turn places or angles into those to draw at."""
    behind = 1.0 - scene.blend
    for i in range(slots.count):
        if width == 1:
            values[i] = scene.fields.posing.angle(slots.at[i], behind)
        else:
            dx, dy = scene.fields.posing.lag(slots.at[i], behind)
            values[i * width] -= dx
            values[i * width + 1] -= scene.fields.sign * dy


def _resize(scene: Scene, slots: IntList, sizes: Reals) -> None:
    for i in range(slots.count):
        reshaping.check_size(scene, slots.at[i], sizes[2 * i], sizes[2 * i + 1])
    for i in range(slots.count):
        reshaping.resize(scene, slots.at[i], sizes[2 * i], sizes[2 * i + 1])


def _set_rects(scene: Scene, slots: IntList, rects: Reals) -> None:
    for i in range(slots.count):
        reshaping.check_rect(scene, slots.at[i], rects[4 * i + 2], rects[4 * i + 3])
    for i in range(slots.count):
        x = rects[4 * i]
        y = rects[4 * i + 1]
        reshaping.set_rect(scene, slots.at[i], x, y, rects[4 * i + 2], rects[4 * i + 3])


def _repose(scene: Scene, slots: IntList, field: int, values: Reals) -> None:
    for i in range(slots.count):
        reshaping.check_field(scene, slots.at[i], field, values[i])
    for i in range(slots.count):
        reshaping.write(scene, slots.at[i], field, values[i] + 0.0)
