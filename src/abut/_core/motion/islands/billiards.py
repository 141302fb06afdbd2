"""Balls in the open that only bounce off each other need no solver: go from impact to impact.

As soon as anything else happens, such as two that press, the rounds take over from that time.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import discs
from abut._core.motion.islands import motions
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.impulses import Impulses
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.state import Links, Members
from abut._core.storage.bodies import Bodies


class Billiards:
    def __init__(self, paths: Paths, impulses: Impulses) -> None:
        self.paths = paths
        self.impulses = impulses
        self.contacts: Finder = paths.contacts
        self.island = paths.island
        self.link = consts.NONE  # of the next impact

    def play(self, impacts: int) -> None:
        for _ in range(impacts):
            if not self._aim(self.island.bodies, self.island.members):
                return
            share = self._next_impact(self.island.bodies, self.island.members, self.island.links)
            time = self.island.time + share * (1.0 - self.island.time)
            if share == consts.FOREVER:
                self.paths.advance(1.0)
            if not self.island.time < time < 1.0 - consts.CREEP:
                return
            self.paths.advance(time)
            self._bounce(self.island.bodies, self.island.members, self.island.links)

    def _aim(self, bodies: Bodies, members: Members) -> bool:
        """Give each member its own motion. False unless they are all balls in the open."""
        self.island.rows.count = 0
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            slot = members.slot[m]
            members.dx[m] = motions.own_x(members, m)
            members.dy[m] = motions.own_y(members, m)
            members.floor[m] = members.first_row[m] = consts.NONE
            far = abs(bodies.x0[slot]) + abs(bodies.y0[slot]) + bodies.w[slot]
            far += abs(members.dx[m]) + abs(members.dy[m])
            held = members.near_solid[m] | members.overlaps[m] | bodies.flags[slot] & consts.ONE_WAY
            floats = bodies.kind[slot] == consts.CIRCLE and bodies.gravity[slot] == 0.0
            if held or not floats or members.dt[m] == 0.0 or far > 0.5 * consts.LIMIT:
                return False
        return True

    def _next_impact(self, bodies: Bodies, members: Members, links: Links) -> float:
        """As a share of the time left: FOREVER for none, and 0 if it is no plain bounce."""
        first = consts.FOREVER
        left = 1.0 - self.island.time
        for i in range(self.island.pairs.count):
            link = self.island.pairs.at[i]
            m = links.other[link + 1]
            other = links.other[link]
            a = members.slot[m]
            b = members.slot[other]
            dx = (members.dx[m] - members.dx[other]) * left
            share = impact_time(bodies, a, b, dx, (members.dy[m] - members.dy[other]) * left)
            if share < first:
                if not self.contacts.matrix.is_lively(bodies.group[a], bodies.group[b]):
                    return 0.0
                first = share
                self.link = link
        return first

    def _bounce(self, bodies: Bodies, members: Members, links: Links) -> None:
        a = members.slot[links.other[self.link + 1]]
        x, y = discs.offset(bodies, a, members.slot[links.other[self.link]])
        nx, ny = discs.normal(x, y)
        self.contacts.add_pair(self.link, nx, ny, 0.0, self.island.time)
        self.impulses.answer_impacts()


def impact_time(bodies: Bodies, a: int, b: int, dx: float, dy: float) -> float:
    """FOREVER if a move of `a` misses `b`, and 0 if it meets it near either end or only grazes."""
    x, y = discs.offset(bodies, a, b)
    radius = 0.5 * (bodies.w[a] + bodies.w[b])
    closes = x * dx + y * dy < -consts.CREEP * radius
    if not closes or not discs.may_pass_within(x, y, dx, dy, radius + consts.PROBE):
        return consts.FOREVER
    length = max(math.sqrt(dx * dx + dy * dy), 1e-280)
    aside = (x * dy - y * dx) / length
    way = -(x * dx + y * dy) / length - discs.half_chord(radius, aside)
    if abs(aside) > radius + consts.PROBE or way > length + consts.PROBE:
        return consts.FOREVER
    plain = consts.PROBE < way < length - consts.PROBE and abs(aside) < radius - consts.PROBE
    return way / length if plain else 0.0
