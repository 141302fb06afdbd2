"""Where a posed body's pieces are: now, and earlier in a turn.

A body turns at a steady rate through a step. A `lag` is the share of the step that is still to
come. The path of its pivot is in `Trajectories`, but for a child's `orbit` around its parent.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import trig
from abut._core.geometry.proxy import Proxy
from abut._core.storage.bodies import Bodies
from abut._core.storage.poses import Poses
from abut._core.storage.shapes import Shapes


def load(
    bodies: Bodies, shapes: Shapes, slot: int, part: int, degrees: float, target: Proxy
) -> None:
    """A piece as it stands at the pose's anchor, turned this much further."""
    row = bodies.pose[slot]
    _load_unturned(bodies.poses, row, shapes, bodies.outline[slot], part, target)
    cos = bodies.poses.cos[row]
    sin = bodies.poses.sin[row]
    if degrees != 0.0:
        cos, sin = trig.cos_sin(trig.within_a_turn(bodies.poses.angle[row] + degrees))
    target.turn(cos, sin, bodies.poses.pivot_x[row], bodies.poses.pivot_y[row])


def _load_unturned(
    poses: Poses, row: int, shapes: Shapes, shape: int, part: int, target: Proxy
) -> None:
    if part == consts.NONE:
        is_round = poses.kind[row] == consts.CIRCLE and poses.w[row] > consts.SKIN
        radius = 0.5 * poses.w[row] if is_round else 0.0
        target.become(poses.x0[row], poses.y0[row], poses.x1[row], poses.y1[row], radius)
    else:
        x = poses.x0[row] - shapes.anchor_x[shape]
        y = poses.y0[row] - shapes.anchor_y[shape]
        target.become_part(shapes.parts, shapes.vertices, part, x, y)


def first_part(bodies: Bodies, shapes: Shapes, slot: int) -> int:
    """NONE for a box or a circle."""
    return shapes.first_part[bodies.outline[slot]] if bodies.outline[slot] else consts.NONE


def shift(bodies: Bodies, slot: int) -> tuple[float, float]:
    """How far a body has moved from its pose's anchor."""
    row = bodies.pose[slot]
    x = bodies.x0[slot] - bodies.poses.anchor_x[row]
    return x, bodies.y0[slot] - bodies.poses.anchor_y[row]


def pivot(bodies: Bodies, slot: int) -> tuple[float, float]:
    row = bodies.pose[slot]
    if row == consts.NONE:
        return 0.5 * (bodies.x0[slot] + bodies.x1[slot]), 0.5 * (bodies.y0[slot] + bodies.y1[slot])
    x, y = shift(bodies, slot)
    return bodies.poses.pivot_x[row] + x, bodies.poses.pivot_y[row] + y


def turn_of(bodies: Bodies, slot: int) -> float:
    """Its degrees in the step or move under way."""
    return bodies.poses.turn[bodies.pose[slot]] if bodies.flags[slot] & consts.TURNING else 0.0


def radians(degrees: float) -> float:
    """The size of a turn."""
    return abs(degrees) * consts.RADIAN


def upward(bodies: Bodies, slot: int, lag: float) -> tuple[float, float]:
    """The way that its top faces."""
    if bodies.pose[slot] == consts.NONE:
        return 0.0, -1.0
    cos, sin = trig.cos_sin(bodies.poses.angle[bodies.pose[slot]] - lag * turn_of(bodies, slot))
    return sin, -cos


def orbit(bodies: Bodies, slot: int, lag: float) -> tuple[float, float]:
    """How far the turns of its ancestors put its pivot from where its path says."""
    x = y = 0.0
    while lag != 0.0 and _is_swung(bodies, slot):
        arm_x, arm_y = _from_parent(bodies, slot, lag)
        slot = bodies.parent[slot]
        cos, sin = trig.cos_sin(-lag * turn_of(bodies, slot))
        turned_x, turned_y = trig.rotate(arm_x, arm_y, cos, sin)
        x += turned_x - arm_x
        y += turned_y - arm_y
    return x, y


def _is_swung(bodies: Bodies, slot: int) -> bool:
    if not bodies.has(slot, consts.CHILD | consts.TURNING):
        return False
    return bodies.flags[bodies.parent[slot]] & consts.TURNING != 0


def _from_parent(bodies: Bodies, slot: int, lag: float) -> tuple[float, float]:
    x, y = pivot(bodies, slot)
    parent_x, parent_y = pivot(bodies, bodies.parent[slot])
    row = bodies.pose[slot]
    x -= lag * bodies.poses.travel_x[row]
    return x - parent_x, y - lag * bodies.poses.travel_y[row] - parent_y


def swing(bodies: Bodies, slot: int) -> tuple[float, float]:
    """Bounds on what turning does to its core: the speed, per step, and the distance."""
    if not bodies.flags[slot] & consts.TURNING:
        return 0.0, 0.0
    turn = radians(turn_of(bodies, slot))
    speed = turn * bodies.poses.arm[bodies.pose[slot]]
    reach = min(turn, 2.0) * bodies.poses.arm[bodies.pose[slot]]
    while _is_swung(bodies, slot):
        x, y = _from_parent(bodies, slot, 0.0)
        row = bodies.pose[slot]
        travel = abs(bodies.poses.travel_x[row]) + abs(bodies.poses.travel_y[row])
        arm = math.sqrt(x * x + y * y) + 2.0 * travel
        slot = bodies.parent[slot]
        turn = radians(turn_of(bodies, slot))
        speed += turn * arm
        reach += min(turn, 2.0) * arm
    return speed, reach


def fastest_turn(bodies: Bodies, slot: int) -> float:
    """In degrees: its own, or that of an ancestor that swings it."""
    turn = abs(turn_of(bodies, slot))
    while _is_swung(bodies, slot):
        slot = bodies.parent[slot]
        turn = max(turn, abs(turn_of(bodies, slot)))
    return turn


def carry(
    bodies: Bodies, slot: int, x: float, y: float, lag: float, span: float
) -> tuple[float, float]:
    """How far turning moves one of its points in a span of time. Its path is left out."""
    pivot_x, pivot_y = pivot(bodies, slot)
    before_x, before_y = orbit(bodies, slot, lag)
    after_x, after_y = orbit(bodies, slot, lag - span)
    x -= pivot_x + before_x
    y -= pivot_y + before_y
    cos, sin = trig.cos_sin(span * turn_of(bodies, slot))
    turned_x, turned_y = trig.rotate(x, y, cos, sin)
    return turned_x - x + (after_x - before_x), turned_y - y + (after_y - before_y)
