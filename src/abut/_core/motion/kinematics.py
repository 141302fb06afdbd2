"""A body's velocity over one step, by semi-implicit Euler. The build inlines these functions."""

from __future__ import annotations

from abut._core import consts
from abut._core.storage.bodies import Bodies


def within_limit(speed: float) -> float:
    return max(-consts.LIMIT, min(speed, consts.LIMIT))


def falling_speed(bodies: Bodies, slot: int, dt: float) -> float:
    """A body's `vy` after `dt` more of its gravity."""
    return within_limit(min(bodies.vy[slot] + bodies.gravity[slot] * dt, bodies.max_fall[slot]))
