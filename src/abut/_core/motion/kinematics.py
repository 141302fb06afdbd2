"""A body's velocity over one step, by semi-implicit Euler.

Drag comes first, for all bodies at once. However a body then moves, it takes `own_time` as its
`dt`, and wants to go `travel_x` and `travel_y`.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies


def within_limit(speed: float) -> float:
    return max(-consts.LIMIT, min(speed, consts.LIMIT))


def own_time(bodies: Bodies, slot: int, dt: float) -> float:
    """How long a step of the world lasts for a body."""
    return dt * bodies.time_scale[slot]


def apply_drag(bodies: Bodies, slot: int, dt: float) -> None:
    """It stops once the way left, which is its speed over its drag, is too short to see."""
    drag = bodies.drag[slot]
    unseen = max(consts.EPS, 1e-4 * min(bodies.w[slot], bodies.h[slot]))
    if dt > 0.0 and abs(bodies.vx[slot]) + abs(bodies.vy[slot]) <= unseen * drag:
        bodies.vx[slot] = bodies.vy[slot] = 0.0
    else:
        bodies.vx[slot] /= 1.0 + drag * dt
        bodies.vy[slot] /= 1.0 + drag * dt


def falling_speed(bodies: Bodies, slot: int, dt: float) -> float:
    """A body's `vy` after `dt` more of its gravity."""
    return within_limit(min(bodies.vy[slot] + bodies.gravity[slot] * dt, bodies.max_fall[slot]))


def fallen(bodies: Bodies, slot: int, seen_in: int, dt: float) -> tuple[float, float]:
    """As `falling_speed`, for the whole velocity, in axes that need not be the body's own."""
    own = bodies.down(slot)
    if own == seen_in:
        return bodies.vx[slot], falling_speed(bodies, slot, dt)
    x, y = axes.out_of(seen_in, bodies.vx[slot], bodies.vy[slot])
    x, y = axes.into(own, x, y)
    y = within_limit(min(y + bodies.gravity[slot] * dt, bodies.max_fall[slot]))
    x, y = axes.out_of(own, x, y)
    return axes.into(seen_in, x, y)


def travel_x(bodies: Bodies, slot: int, dt: float) -> float:
    return (bodies.vx[slot] + bodies.drift_x[slot]) * dt


def travel_y(bodies: Bodies, slot: int, fall: float, dt: float) -> float:
    return (fall + bodies.drift_y[slot]) * dt


def advance_across(bodies: Bodies, slot: int, move: float) -> float:
    """As the mover does. Returns how far it really went. A move of 0 changes nothing."""
    start = bodies.x0[slot]
    near = start + move
    far, unmoved = near + bodies.w[slot], bodies.x1[slot]
    bodies.x1[slot] = far if move != 0.0 else unmoved
    bodies.x0[slot] = near
    return near - start


def advance_down(bodies: Bodies, slot: int, move: float) -> float:
    start = bodies.y0[slot]
    near = start + move
    far, unmoved = near + bodies.h[slot], bodies.y1[slot]
    bodies.y1[slot] = far if move != 0.0 else unmoved
    bodies.y0[slot] = near
    return near - start
