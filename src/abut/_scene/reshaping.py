# cython: nonecheck=True, boundscheck=True
"""Changing a body's size and pose, with the checks that depend on its shape."""

from __future__ import annotations

from typing import Any

from abut import _shapes
from abut._core import consts
from abut._scene import checks
from abut._scene.scene import Scene
from abut._shapes import Capsule

DIRECTIONS = ("down", "up", "right", "left")  # by their axes


def axes_of(name: str, direction: Any) -> int:
    if not isinstance(direction, str) or direction not in DIRECTIONS:
        known = ", ".join(map(repr, DIRECTIONS))
        raise ValueError(f"{name} must be one of {known}; not {checks.show(direction)}")
    return DIRECTIONS.index(direction)


def direction_of(axes: int) -> Any:
    return DIRECTIONS[axes]


def check_turn(name: str, degrees: float, is_tiles: bool) -> None:
    """Of one step or one call."""
    if is_tiles:
        raise ValueError(f"tiles do not turn, so they take no {name}")
    if abs(degrees) > consts.MAX_TURN:
        raise ValueError(
            f"{name} would turn a body by {abs(degrees):g} degrees at once, "
            f"and the most is {consts.MAX_TURN:g}"
        )


def check_field(scene: Scene, slot: int, field: int, value: float) -> None:
    is_tiles = scene.bodies.kind[slot] == consts.TILES
    if field == consts.F_ANGLE and value != 0.0:
        check_turn("angle", 0.0, is_tiles)
    elif field == consts.F_SPIN and value != 0.0:
        check_turn("spin", value * scene.dt, is_tiles)
    elif field == consts.F_RADIUS and not _is_round(scene, slot):
        shape = checks.show(scene.shape_at(slot))
        raise ValueError(f"only a circle or a capsule has a radius to assign, not {shape}")


def write(scene: Scene, slot: int, field: int, value: float) -> None:
    """Any field but the sizes, once it has been checked."""
    if field == consts.F_RADIUS:
        _set_radius(scene, slot, value)
    else:
        scene.fields.write(slot, field, value)


def check_size(scene: Scene, slot: int, w: float, h: float) -> None:
    if scene.bodies.form(slot) == consts.CIRCLE and w != h:
        raise ValueError(f"the size of a circle must be as wide as high, not {(w, h)}")
    old_w, old_h = scene.fields.posing.size(slot)
    if scene.bodies.outline[slot] and (w != old_w or h != old_h):
        capsule = _capsule_of(scene, slot)
        if capsule is None or _is_slanted(capsule):
            kind = "a polygon or tiles" if capsule is None else "a slanted capsule"
            raise ValueError(f"{kind} cannot take the size {(w, h)}; assign a new shape")


def check_rect(scene: Scene, slot: int, w: float, h: float) -> None:
    if w == scene.bodies.w[slot] and h == scene.bodies.h[slot]:
        return
    if scene.fields.posing.is_turned(slot) and scene.bodies.form(slot) != consts.CIRCLE:
        raise ValueError(f"the rect of a turned body cannot take the size {(w, h)}; assign size")
    check_size(scene, slot, w, h)


def resize(scene: Scene, slot: int, w: float, h: float) -> None:
    """Keep the middle of the feet in place, and the children too."""
    old_w, old_h = scene.fields.posing.size(slot)
    scene.fields.start_resizing(slot)
    scene.fields.resize(slot, w, h)
    if scene.bodies.outline[slot] and (w != old_w or h != old_h):
        _fit_capsule(scene, slot, w, h)
    reshaped = scene.bodies.outline[slot] != 0  # a capsule that shrinks may get wider feet
    scene.fields.end_resizing(slot, consts.GROWN if w > old_w or h > old_h or reshaped else 0)


def set_rect(scene: Scene, slot: int, x: float, y: float, w: float, h: float) -> None:
    if scene.bodies.outline[slot] and (w != scene.bodies.w[slot] or h != scene.bodies.h[slot]):
        resize(scene, slot, w, h)
    scene.fields.replace_rect(slot, x, y, w, h)


def _fit_capsule(scene: Scene, slot: int, w: float, h: float) -> None:
    """To the body's box."""
    x = scene.fields.read(slot, consts.F_X)
    y = scene.fields.read(slot, consts.F_Y)
    radius = 0.5 * min(w, h)
    scene.set_shape(slot, Capsule((radius, radius), (w - radius, h - radius), radius))
    scene.fields.set_rect(slot, x, y, w, h)


def _set_radius(scene: Scene, slot: int, radius: float) -> None:
    """Keep the centre."""
    growth = radius - scene.fields.read(slot, consts.F_RADIUS)
    if growth == 0.0:
        return
    capsule = _capsule_of(scene, slot)
    scene.fields.start_resizing(slot)
    x = scene.fields.read(slot, consts.F_CENTER_X)
    y = scene.fields.read(slot, consts.F_CENTER_Y)
    if capsule is None:
        scene.fields.set_circle(slot, x, y, radius)
    else:
        scene.set_shape(slot, _shapes.placed_capsule(capsule.start, capsule.end, radius))
        w = scene.bodies.w[slot]
        h = scene.bodies.h[slot]
        scene.fields.set_rect(slot, x - 0.5 * w, y - 0.5 * h, w, h)
    scene.fields.end_resizing(slot, consts.GROWN | consts.SWOLLEN if growth > 0.0 else 0)


def _capsule_of(scene: Scene, slot: int) -> Any:
    outline = scene.outlines.by_id.get(scene.bodies.id[slot])
    return outline if isinstance(outline, Capsule) else None


def _is_round(scene: Scene, slot: int) -> bool:
    return scene.bodies.form(slot) == consts.CIRCLE or _capsule_of(scene, slot) is not None


def _is_slanted(capsule: Capsule) -> bool:
    return capsule.start[0] != capsule.end[0] and capsule.start[1] != capsule.end[1]
