"""The makings of an island's contacts: the solids near each member, gaps, normals and rules."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase, pose, proxies
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.geometry.proxies import Proxies
from abut._core.geometry.proxy import Proxy
from abut._core.motion import overlap
from abut._core.motion.islands import motions
from abut._core.motion.islands.state import Island, Members, Rows
from abut._core.motion.mover import Mover
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies


class Finder:
    def __init__(self, island: Island, mover: Mover) -> None:
        self.island = island
        self.bodies = island.bodies
        self.members = island.members
        self.links = island.links
        self.rows = island.rows
        self.mover = mover
        self.candidates = mover.candidates
        self.matrix = mover.candidates.matrix
        self.sweep = mover.sweep
        self.proxies = mover.proxies
        self.kept = Proxies(island.bodies, mover.proxies.shapes)  # each member's, through a step
        self.pair = NarrowPhase()
        self.groups = consts.NONE  # the last two whose rule was looked up
        self.rule = 0
        self.bounce = 0.0

    def start(self) -> None:
        self.groups = consts.NONE
        for i in range(self.island.roll.count):
            self.members.first_proxy[self.island.roll.at[i]] = consts.NONE

    def gather(self, m: int) -> bool:
        """List the solids within a member's reach, always in one order. False if there are none."""
        return self.members.near_solid[m] != 0 and self._gather(self.members, m)

    def _gather(self, members: Members, m: int) -> bool:
        slot = members.slot[m]
        first = members.first_proxy[m]
        if first == consts.NONE:
            self.candidates.start_within_aabb(slot, self.island.time)
            self._keep(members, self.kept, m)
        else:
            self.candidates.start_again(
                slot, self.island.time, self.kept, first, members.near_solid[m]
            )
        for proxy in range(self.proxies.count):
            if self.proxies.one_way[proxy] and members.passed[m] & bit_of(proxy):
                self.proxies.skip(proxy, consts.PASSED, True)
        return self.proxies.count > 0

    def _keep(self, members: Members, kept: Proxies, m: int) -> None:
        members.near_solid[m] = self.proxies.count
        if kept.reserve(kept.count + self.proxies.count):
            members.first_proxy[m] = kept.count
            for proxy in range(self.proxies.count):
                kept.copy(kept.count + proxy, self.proxies, proxy)
            kept.count += self.proxies.count

    # Contacts

    def measure(self, bodies: Bodies, a: int, b: int) -> tuple[float, float, float]:
        """The gap between two bodies, and the normal toward the first."""
        x = bodies.x0[a] + bodies.x1[a] - bodies.x0[b] - bodies.x1[b]
        y = bodies.y0[a] + bodies.y1[a] - bodies.y0[b] - bodies.y1[b]
        if bodies.kind[a] == bodies.kind[b] == consts.BOX:
            across, down = overlap.box_gaps(bodies, a, b)
            if down >= across - consts.EPS:  # at a corner, rounding must not choose
                return down, 0.0, math.copysign(1.0, y)
            return across, math.copysign(1.0, x), 0.0
        self.load(a, b)
        gap = self.pair.gap()
        return gap, self.pair.nx, self.pair.ny

    def load(self, a: int, b: int) -> None:
        self.place(a, self.pair.a)
        self.place(b, self.pair.b)

    def place(self, slot: int, target: Proxy) -> None:
        proxies.load_convex(self.bodies, self.proxies.shapes, slot, self.proxies.axes, target)

    def blocks(self, link: int, nx: float, ny: float, gap: float) -> bool:
        """A one-way member is only a floor, or something that falls on one. A ghost is nothing."""
        a = self.links.other[link + 1]
        b = self.links.other[link]
        if self.members.ghost[a] or self.members.ghost[b]:
            return False
        flags = self.bodies.flags[self.members.slot[a]] | self.bodies.flags[self.members.slot[b]]
        if not flags & consts.ONE_WAY:
            return True
        nx, ny = self._as_if_upright(self.members.slot[a], self.members.slot[b], nx, ny)
        upper = self.members.slot[a if ny < 0.0 else b]
        lower = b if ny < 0.0 else a
        holds = self.bodies.has(self.members.slot[lower], consts.ONE_WAY)
        holds = holds or self.members.vy[lower] >= 0.0
        is_floor = narrow_phase.is_floor(nx, -abs(ny), self.bodies.max_gradient[upper])
        return holds and is_floor and gap >= -consts.SKIN and not self.links.passed[link]

    def _as_if_upright(self, a: int, b: int, nx: float, ny: float) -> tuple[float, float]:
        """A normal, as the one-way body of a pair sees it."""
        x, y = pose.upward(self.bodies, a if self.bodies.has(a, consts.ONE_WAY) else b, 0.0)
        x, y = axes.into(self.proxies.axes, x, y)
        return ny * x - nx * y, -(nx * x + ny * y)

    def add_pair(self, link: int, nx: float, ny: float, gap: float, time: float) -> None:
        """A crushed member stays where it is, so to the other it is a solid."""
        a = self.links.other[link + 1]
        b = self.links.other[link]
        crushed = motions.is_crushed(self.island, a)
        if crushed:
            a, b, link, nx, ny = b, a, link + 1, -nx, -ny
        if (crushed and motions.is_crushed(self.island, a)) or not self._has_room(self.rows):
            return
        other = consts.NONE if crushed or motions.is_crushed(self.island, b) else b
        row = self._add_rows(self.rows, nx, ny, gap, time)
        self._attach(self.rows, row, a, other, self.members.slot[b], link)
        self.links.row[link] = self.links.row[link ^ 1] = row
        if other != consts.NONE:
            self._attach(self.rows, row + 1, b, a, self.members.slot[a], link ^ 1)

    def _has_room(self, rows: Rows) -> bool:
        return rows.count + 2 <= rows.capacity or rows.reserve(rows.count + 2)

    def _add_rows(self, rows: Rows, nx: float, ny: float, gap: float, time: float) -> int:
        """Both sides of a contact. The second is blank unless it is then attached too."""
        row = rows.count
        rows.count = row + 2
        rows.member[row + 1] = rows.other[row + 1] = consts.NONE
        rows.rule[row + 1] = 0
        rows.proxy[row] = rows.proxy[row + 1] = consts.NONE
        # A tilt of rounding would make a wedge of two flats.
        rows.nx[row], rows.nx[row + 1] = denoised(nx), denoised(-nx)
        rows.ny[row], rows.ny[row + 1] = denoised(ny), denoised(-ny)
        rows.ux[row] = rows.ux[row + 1] = 0.0
        rows.uy[row] = rows.uy[row + 1] = 0.0
        rows.bias[row] = rows.bias[row + 1] = -gap / (1.0 - self.island.time)
        rows.time[row] = rows.time[row + 1] = time
        return row

    def _attach(self, rows: Rows, row: int, m: int, other: int, slot: int, link: int) -> None:
        rows.member[row] = m
        rows.other[row] = other
        rows.slot[row] = slot
        rows.link[row] = link
        rows.next[row] = self.members.first_row[m]
        self.members.first_row[m] = row
        rows.bounce[row], rule = self._rule_of(self.members.slot[m], other, slot)
        rows.rule[row] = rule
        rows.rules |= rule

    def _rule_of(self, mine: int, other: int, slot: int) -> tuple[float, int]:
        """The bounce and the rule between a member's body and that of another, or a solid."""
        if slot == consts.NONE:
            return 0.0, consts.BLOCK
        self._look_up(self.bodies.group[mine], self.bodies.group[slot])
        rule = self.rule
        if other == consts.NONE:
            rule &= ~(consts.PUSH | consts.COLLIDE)
        elif not rule & consts.BLOCK:
            rule |= consts.PUSH
        elif rule & (consts.PUSH | consts.COLLIDE) and self._is_immovable(slot):
            rule &= ~(consts.PUSH | self._is_immovable(mine) * consts.COLLIDE)
        return self.bounce, rule

    def _is_immovable(self, slot: int) -> bool:
        return self.bodies.mass[slot] == consts.INFINITY

    def _look_up(self, group: int, other: int) -> None:
        if pair_key.pack(0, 0, group, other) != self.groups:
            self.groups = pair_key.pack(0, 0, group, other)
            self.rule = self.matrix.rule(group, other)
            self.bounce = self.matrix.bounce(group, other)

    def add_solid(self, m: int, proxy: int, nx: float, ny: float, gap: float, time: float) -> int:
        if not self._has_room(self.rows):
            return consts.NONE
        slot = consts.NONE if proxy == consts.NONE else self.proxies.slot[proxy]
        row = self._add_rows(self.rows, nx, ny, gap, time)
        self._attach(self.rows, row, m, consts.NONE, slot, consts.NONE)
        if proxy != consts.NONE:
            self.rows.proxy[row] = proxy
            self.rows.ux[row] = self.proxies.ux[proxy]
            self.rows.uy[row] = self.proxies.uy[proxy]
            speed = motions.along(self.rows, row, self.proxies.ux[proxy], self.proxies.uy[proxy])
            self.rows.bias[row] = self.rows.bias[row] + speed
        return row

    def hold_known(self, members: Members, rows: Rows, m: int) -> None:
        """Have the sweep skip the solids that are among a member's contacts."""
        row = members.first_row[m]
        while row != consts.NONE:
            if rows.proxy[row] != consts.NONE:
                self.proxies.skip(rows.proxy[row], consts.HELD, True)
            row = rows.next[row]

    # What ends

    def reach_of(self, row: int) -> float:
        """The time until a member slides off the face of a contact. Leaves its rank in `pair`."""
        m = self.rows.member[row]
        other = self.rows.other[row]
        dx = self.members.dx[m] - (self.rows.ux[row] if other < 0 else self.members.dx[other])
        dy = self.members.dy[m] - (self.rows.uy[row] if other < 0 else self.members.dy[other])
        sideways = motions.along(self.rows, row, dy, -dx)
        if abs(sideways) <= consts.EPS or self.rows.slot[row] == consts.NONE:
            return consts.FOREVER
        self.load_row(row)
        self.pair.gap()
        reach = self.pair.reach(self.rows.nx[row], self.rows.ny[row], denoised(dx), denoised(dy))
        return reach if min(reach, 1.0) * (abs(dx) + abs(dy)) > 0.5 * consts.EPS else 0.0

    def load_row(self, row: int) -> None:
        m = self.rows.member[row]
        if self.rows.proxy[row] == consts.NONE:
            self.load(self.members.slot[m], self.rows.slot[row])
        else:
            self.place(self.members.slot[m], self.pair.a)
            self.gather(m)
            self.proxies.load(self.rows.proxy[row], self.pair.b, 0.0)


def denoised(value: float) -> float:
    return value if abs(value) > consts.CREEP else 0.0


def bit_of(proxy: int) -> int:
    return consts.TOP_BIT >> proxy % 62
