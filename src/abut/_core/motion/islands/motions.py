"""One-line formulas on an island's tables."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands.state import Island, Members, Rows


def is_crushed(island: Island, m: int) -> bool:
    return island.bodies.flags[island.members.slot[m]] & consts.CRUSHED != 0


def is_underfoot(island: Island, row: int) -> bool:
    """Whether a contact is a floor, as in the narrow phase."""
    steepest = island.bodies.max_gradient[island.members.slot[island.rows.member[row]]]
    up = -island.rows.ny[row]
    return up > 0.0 and abs(island.rows.nx[row]) <= (steepest + consts.EPS) * up


def own_x(members: Members, m: int) -> float:
    return members.vx[m] * members.dt[m] + members.drift_x[m]


def own_y(members: Members, m: int) -> float:
    return members.vy[m] * members.dt[m] + members.drift_y[m]


def along(rows: Rows, row: int, x: float, y: float) -> float:
    return rows.nx[row] * x + rows.ny[row] * y


def slack(members: Members, rows: Rows, row: int) -> float:
    """How much faster the two could approach."""
    m = rows.member[row]
    other = rows.other[row]
    if other == consts.NONE:
        return along(rows, row, members.dx[m], members.dy[m]) - rows.bias[row]
    dx = members.dx[m] - members.dx[other]
    return along(rows, row, dx, members.dy[m] - members.dy[other]) - rows.bias[row]


def is_piled(members: Members, rows: Rows, row: int) -> bool:
    """Whether a member that falls collides with another, and not side by side on a floor."""
    m = rows.member[row]
    if not rows.rule[row] & consts.COLLIDE or members.pull[m] <= 0.0:
        return False
    return not (members.grounded[m] and members.grounded[rows.other[row]])
