"""What a platformer feels for: ladders to grip, and walls to jump off."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion import kinematics
from abut._core.spatial.queries import Queries
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies


def find_ladder(queries: Queries, slot: int, ladders: int, top: float, below: float) -> int:
    """The oldest ladder from `top` to `below` the feet, or NONE."""
    _ask_for_ladder(queries, slot, ladders, top, queries.bodies.y1[slot] + below)
    queries.overlap(consts.EPS)
    return queries.slots.at[0] if queries.slots.count else consts.NONE


def rungs_left(queries: Queries, slot: int, ladders: int, rise: float) -> float:
    """How much of a rise keeps the feet at or below the top of the ladder."""
    top = queries.bodies.y0[slot] - rise
    _ask_for_ladder(queries, slot, ladders, top, queries.bodies.y1[slot] - rise)
    dx, dy = axes.out_of(queries.bodies.down(slot), 0.0, rise)
    queries.cast(dx, dy, True)
    return 1.0 - queries.hits.time[0] if queries.hits.count else 0.0


def _ask_for_ladder(queries: Queries, slot: int, ladders: int, top: float, bottom: float) -> None:
    """Only the middle half of the body grips."""
    inset = 0.25 * queries.bodies.w[slot]
    left = queries.bodies.x0[slot] + inset
    _ask(queries, slot, consts.BOX, left, top, queries.bodies.x1[slot] - inset, bottom)
    queries.groups.push(ladders)


def _ask(
    queries: Queries, slot: int, kind: int, x0: float, y0: float, x1: float, y1: float
) -> None:
    """About a box in the body's own axes, or the circle within it."""
    x0, y0, x1, y1 = axes.box_out_of(queries.bodies.down(slot), x0, y0, x1, y1)
    queries.ask(kind, 0, x0, y0, x1, y1)
    queries.ignore = slot


def wall_side(queries: Queries, slot: int, walls: int) -> int:
    """As `Bodies.wall_side`, but only for walls of one group, unless that is NONE."""
    side = queries.bodies.wall_side(slot)
    if side == 0 or walls == consts.NONE or _leans_on(queries, slot, walls, side):
        return side
    between = queries.bodies.has(slot, consts.WALL_LEFT | consts.WALL_RIGHT)
    return -side if between and _leans_on(queries, slot, walls, -side) else 0


def _leans_on(queries: Queries, slot: int, walls: int, side: int) -> bool:
    x0 = queries.bodies.x0[slot] + side * consts.PROBE
    x1 = queries.bodies.x1[slot] + side * consts.PROBE
    y0 = queries.bodies.y0[slot]
    kind = consts.CIRCLE if queries.bodies.form(slot) == consts.CIRCLE else consts.BOX
    _ask(queries, slot, kind, x0, y0, x1, queries.bodies.y1[slot])
    queries.groups.push(walls)
    queries.overlap(consts.EPS)
    return queries.slots.count > 0


def velocity(bodies: Bodies, ladder: int) -> tuple[float, float]:
    """In the world's time, with that of its parent, and so on."""
    vx = vy = 0.0
    while ladder != consts.NONE:
        scale = kinematics.own_time(bodies, ladder, 1.0)
        vx += kinematics.travel_x(bodies, ladder, scale)
        vy += kinematics.travel_y(bodies, ladder, bodies.vy[ladder], scale)
        ladder = bodies.parent[ladder]
    return vx, vy
