"""Fast path for an island whose members all fly on, and touch nothing."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import discs
from abut._core.motion import fast_box
from abut._core.motion.islands import motions
from abut._core.motion.islands.state import Island, Links, Members
from abut._core.motion.trajectories import Trajectories
from abut._core.storage.bodies import Bodies


class FreeFlight:
    def __init__(self, island: Island, trajectories: Trajectories) -> None:
        self.island = island
        self.links: Links = island.links
        self.trajectories = trajectories

    def takes(self, bodies: Bodies, members: Members) -> bool:
        """Move the members, if they can fly. No path is longer than its member's reach."""
        if not self.trajectories.stepping:
            return False
        for i in range(self.island.roll.count):
            if not aims_clear(bodies, members, self.island.roll.at[i]):
                return False
        for i in range(self.island.pairs.count):
            link = self.island.pairs.at[i]
            if may_meet(bodies, members, self.links.other[link], self.links.other[link + 1]):
                return False
        for i in range(self.island.roll.count):
            fly(bodies, members, self.island.roll.at[i])
        return True


def aims_clear(bodies: Bodies, members: Members, m: int) -> bool:
    slot = members.slot[m]
    members.dx[m] = motions.own_x(members, m)
    members.dy[m] = members.fall[m] * members.dt[m]
    far = abs(bodies.x0[slot]) + abs(bodies.y0[slot]) + bodies.w[slot] + bodies.h[slot]
    troubled = bodies.flags[slot] & (consts.UNSETTLED | consts.PINNED) | members.overlaps[m]
    drifts = members.drift_x[m] != 0.0 or members.drift_y[m] != 0.0
    posed = bodies.kind[slot] == consts.POSED
    return not (troubled or drifts or posed or members.near_solid[m]) and (
        far + members.reach[m] < 0.5 * consts.LIMIT
    )


def may_meet(bodies: Bodies, members: Members, m: int, other: int) -> bool:
    a = members.slot[m]
    b = members.slot[other]
    x, y = discs.offset(bodies, a, b)
    dx = members.dx[m] - members.dx[other]
    dy = members.dy[m] - members.dy[other]
    width = 0.5 * (bodies.w[a] + bodies.w[b]) + consts.PROBE
    if discs.are_circles(bodies, a, b):
        return discs.may_pass_within(x, y, dx, dy, width)
    height = 0.5 * (bodies.h[a] + bodies.h[b]) + consts.PROBE
    return abs(x + 0.5 * dx) <= width + 0.5 * abs(dx) and abs(y + 0.5 * dy) <= height + 0.5 * abs(
        dy
    )


def fly(bodies: Bodies, members: Members, m: int) -> None:
    slot = members.slot[m]
    bodies.flags[slot] &= ~consts.SURFACES
    if members.vx[m] != 0.0:
        bodies.set_flag(slot, consts.HEADED_LEFT, members.vx[m] < 0.0)
    bodies.vx[slot] = members.vx[m] + 0.0
    bodies.vy[slot] = members.fall[m] + 0.0
    bodies.moved_x[slot] = members.dx[m]
    bodies.moved_y[slot] = members.dy[m]
    fast_box.advance_across(bodies, slot)  # its AABB stays wide, as it may yet be run again
    fast_box.advance_down(bodies, slot)
    members.floor[m] = consts.NONE
    members.sensed[m] = 1
