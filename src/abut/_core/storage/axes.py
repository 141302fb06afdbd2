"""Axes in which a body's gravity pulls down, so that one mover serves all four directions.

They swap x and y, or flip y, or both, which is exact. The world's own are 0.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.storage.bodies import Bodies


def into(axes: int, x: float, y: float) -> tuple[float, float]:
    if axes & consts.SWAPPED:
        x, y = y, x
    return x, 0.0 - y if axes & consts.FLIPPED else y


def out_of(axes: int, x: float, y: float) -> tuple[float, float]:
    y = 0.0 - y if axes & consts.FLIPPED else y
    return (y, x) if axes & consts.SWAPPED else (x, y)


def box_into(
    axes: int, x0: float, y0: float, x1: float, y1: float
) -> tuple[float, float, float, float]:
    x0, y0 = into(axes, x0, y0)
    x1, y1 = into(axes, x1, y1)
    return x0, min(y0, y1), x1, max(y0, y1)


def box_out_of(
    axes: int, x0: float, y0: float, x1: float, y1: float
) -> tuple[float, float, float, float]:
    x0, y0 = out_of(axes, x0, y0)
    x1, y1 = out_of(axes, x1, y1)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def enter(bodies: Bodies, slot: int, axes: int) -> None:
    """Rewrite a body's place and motion in other axes, until `leave`."""
    if axes:
        _mirror(bodies, slot, axes & consts.SWAPPED)
        _mirror(bodies, slot, axes & consts.FLIPPED)
        bodies.flags[slot] |= consts.OWN_AXES


def leave(bodies: Bodies, slot: int, axes: int) -> None:
    if axes:
        _mirror(bodies, slot, axes & consts.FLIPPED)
        _mirror(bodies, slot, axes & consts.SWAPPED)
        bodies.flags[slot] &= ~consts.OWN_AXES


def _mirror(bodies: Bodies, slot: int, bit: int) -> None:
    """Either bit by itself is its own inverse."""
    x0, y0, x1, y1 = box_into(
        bit, bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot]
    )
    bodies.set_box(slot, x0, y0, x1, y1)
    if bit == consts.SWAPPED:
        bodies.w[slot], bodies.h[slot] = bodies.h[slot], bodies.w[slot]
    bodies.vx[slot], bodies.vy[slot] = into(bit, bodies.vx[slot], bodies.vy[slot])
    x, y = into(bit, bodies.drift_x[slot], bodies.drift_y[slot])
    bodies.drift_x[slot] = x
    bodies.drift_y[slot] = y
    x, y = into(bit, bodies.moved_x[slot], bodies.moved_y[slot])
    bodies.moved_x[slot] = x
    bodies.moved_y[slot] = y
