# cython: nonecheck=True, boundscheck=True
"""Checks on a `Platformer`'s options, and the columns that they go in."""

from __future__ import annotations

from typing import Any

from abut._core import consts
from abut._scene import checks, group_names

GROUPS = ("ladders", "walls")  # given as a label and a name, for the scene to number
WEIGHT = ("jump_height", "jump_time", "gravity_scale")  # the arguments of `gravity`


def columns(name: str, value: Any) -> dict[str, Any]:
    if name != "wall_jump_velocity":
        return {name: _checked(name, value)}
    if value is None:
        return {"wall_jump_vx": consts.NONE, "wall_jump_rise": 0.0}
    away, up = checks.point(name, value)
    return {"wall_jump_vx": checks.size(f"the first of {name}", away), "wall_jump_rise": abs(up)}


def _checked(name: str, value: Any) -> Any:
    if value is None and name in (*GROUPS, "wall_slide_speed", "climb_speed"):
        return consts.NONE
    if name in GROUPS:
        return group_names.label_of(name, value), value
    if name == "wall_jump":
        return checks.flag(name, value)
    if name == "air_jumps":
        return count(name, value)
    if name == "facing":
        return _side(name, value)
    if name in ("air_control", "jump_cut"):
        return checks.in_range(name, checks.real(name, value), 0.0, 1.0)
    if name == "acceleration" and checks.real(name, value) == consts.INFINITY:
        return consts.INFINITY
    if name in ("jump_height", "jump_time", "acceleration"):
        return checks.positive(name, value)
    return checks.size(name, value)


def count(name: str, value: Any) -> int:
    return int(checks.size(name, checks.integer(name, value)))


def _side(name: str, value: Any) -> int:
    side = checks.real(name, value)
    if abs(side) != 1.0:
        raise ValueError(f"{name} must be -1 or 1, not {checks.show(value)}")
    return int(side)


def gravity(height: float, time: float, scale: float) -> float:
    if 2.0 * height > consts.LIMIT * time * time:
        raise ValueError(f"jump_height {height!r} in jump_time {time!r} needs a gravity over 1e9")
    scaled = 2.0 * height / (time * time) * scale
    if scaled > consts.LIMIT:
        raise ValueError(f"gravity_scale {scale!r} gives a gravity over 1e9")
    return scaled
