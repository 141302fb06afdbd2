"""The contacts of a round: those that touch as it starts, and those that its motions would strike.

A strike that is too soon to be worth a round of its own becomes a speculative contact, which lets
the two close their gap by the end of the step and no more.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase, pose, proxies
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.geometry.proxies import Proxies
from abut._core.geometry.proxy import Proxy
from abut._core.motion.islands import motions
from abut._core.motion.islands.state import Island, Links, Members, Rows
from abut._core.motion.mover import Mover
from abut._core.storage import axes, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import Table


class Finder(Table):
    """A row for each strike between members that a sweep has found."""

    def __init__(self, island: Island, mover: Mover) -> None:
        self.set_up()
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
        self.ground = mover.ground
        self.kept = Proxies(island.bodies, mover.proxies.shapes)  # each member's, through a step
        self.pair = NarrowPhase()
        self.groups = consts.NONE  # the last two whose rule was looked up
        self.rule = 0
        self.bounce = 0.0
        self.until = 1.0  # when a solid next changes its velocity
        self.turning = False  # whether a solid is, near any member
        self.event = 1.0  # when a contact next begins or ends
        # Whether a strike ends the round: any at all, and a dull one between members.
        self.exact = self.exact_pairs = True

    def declare(self) -> None:
        self.link = self.int_column("link")
        self.time = self.real_column("time")
        self.order = self.real_column("order")  # at one time, the squarest comes first
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")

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

    # What touches

    def list_touching(self) -> None:
        self.rows.count = self.rows.rules = 0
        self.until = 1.0
        self.turning = False
        for i in range(self.island.roll.count):
            self.members.first_row[self.island.roll.at[i]] = consts.NONE
        for i in range(self.island.pairs.count):
            self._add_if_touching(self.bodies, self.members, self.links, self.island.pairs.at[i])
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            near = not motions.is_crushed(self.island, m) and self.gather(m)
            self._find_floor(self.members, self.rows, m, near)
            if near and self.candidates.moving and not self.candidates.turning:
                self._add_pressing(m)

    def _add_pressing(self, m: int) -> None:
        """The solids that come squarely at a member, which would otherwise cost a second solve."""
        self._hold_known(self.members, self.rows, m)
        if self.sweep.run(0.0, 0.0, 1.0 - self.island.time) > 0.0:
            return
        for proxy in range(self.proxies.count):
            square = self.proxies.rank[proxy] == consts.FACE and not self.proxies.one_way[proxy]
            if self.proxies.time[proxy] == 0.0 and square:
                nx = self.proxies.nx[proxy]
                self._add_solid(m, proxy, nx, self.proxies.ny[proxy], 0.0, self.island.time)

    def _add_if_touching(self, bodies: Bodies, members: Members, links: Links, link: int) -> None:
        links.row[link] = links.row[link + 1] = consts.NONE
        a = members.slot[links.other[link + 1]]
        b = members.slot[links.other[link]]
        across = max(bodies.x0[b] - bodies.x1[a], bodies.x0[a] - bodies.x1[b])
        down = max(bodies.y0[b] - bodies.y1[a], bodies.y0[a] - bodies.y1[b])
        if max(across, down) > consts.EPS or min(across, down) >= -consts.EPS:
            return  # at a corner, only a motion can say which face is met
        gap, nx, ny = self.measure(bodies, a, b)
        if -consts.SHALLOW * min(bodies.w[a], bodies.w[b]) - consts.SKIN <= gap <= consts.EPS:  # noqa: SIM102
            if self.blocks(link, nx, ny, gap):
                self.add_pair(link, nx, ny, 0.0, self.island.time)

    def measure(self, bodies: Bodies, a: int, b: int) -> tuple[float, float, float]:
        """The gap between two bodies, and the normal toward the first."""
        x = bodies.x0[a] + bodies.x1[a] - bodies.x0[b] - bodies.x1[b]
        y = bodies.y0[a] + bodies.y1[a] - bodies.y0[b] - bodies.y1[b]
        if bodies.kind[a] == bodies.kind[b] == consts.BOX:
            across = max(bodies.x0[b] - bodies.x1[a], bodies.x0[a] - bodies.x1[b])
            down = max(bodies.y0[b] - bodies.y1[a], bodies.y0[a] - bodies.y1[b])
            if down >= across:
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
        if motions.is_crushed(self.island, self.links.other[link + 1]):
            link += 1
            nx = -nx
            ny = -ny
        a = self.links.other[link ^ 1]
        b = self.links.other[link]
        if motions.is_crushed(self.island, a) or not self.rows.reserve(self.rows.count + 2):
            return
        other = consts.NONE if motions.is_crushed(self.island, b) else b
        row = self._add_row(a, other, self.members.slot[b], nx, ny, gap, time)
        self.rows.link[row] = link
        self.links.row[link] = self.links.row[link ^ 1] = row
        if other == consts.NONE:
            self._add_blank()
        else:
            self._add_row(b, a, self.members.slot[a], -nx, -ny, gap, time)
            self.rows.link[row + 1] = link ^ 1

    def _add_row(
        self, m: int, other: int, slot: int, nx: float, ny: float, gap: float, time: float
    ) -> int:
        row = self.rows.count
        self.rows.count = row + 1
        self.rows.member[row] = m
        self.rows.other[row] = other
        self.rows.slot[row] = slot
        self.rows.link[row] = self.rows.proxy[row] = consts.NONE
        self.rows.nx[row] = nx + 0.0
        self.rows.ny[row] = ny + 0.0
        self.rows.ux[row] = self.rows.uy[row] = 0.0
        self.rows.bias[row] = -gap / (1.0 - self.island.time)
        self.rows.time[row] = time
        self.rows.next[row] = self.members.first_row[m]
        self.members.first_row[m] = row
        self._add_rule(self.rows, row)
        return row

    def _add_rule(self, rows: Rows, row: int) -> None:
        rule = consts.BLOCK
        rows.bounce[row] = 0.0
        if rows.slot[row] != consts.NONE:
            group = self.bodies.group[self.members.slot[rows.member[row]]]
            self._look_up(group, self.bodies.group[rows.slot[row]])
            rule = self.rule
            rows.bounce[row] = self.bounce
        if rows.other[row] == consts.NONE:
            rule &= ~(consts.PUSH | consts.COLLIDE)
        elif not rule & consts.BLOCK:
            rule |= consts.PUSH
        elif rule & consts.PUSH and self.bodies.mass[rows.slot[row]] == consts.INFINITY:
            rule &= ~consts.PUSH
        rows.rule[row] = rule
        rows.rules |= rule

    def _look_up(self, group: int, other: int) -> None:
        if pair_key.pack(0, 0, group, other) != self.groups:
            self.groups = pair_key.pack(0, 0, group, other)
            self.rule = self.matrix.rule(group, other)
            self.bounce = self.matrix.bounce(group, other)

    def _add_blank(self) -> None:
        row = self.rows.count
        self.rows.count = row + 1
        self.rows.member[row] = self.rows.other[row] = consts.NONE
        self.rows.rule[row] = 0

    def _add_solid(self, m: int, proxy: int, nx: float, ny: float, gap: float, time: float) -> int:
        if not self.rows.reserve(self.rows.count + 2):
            return consts.NONE
        slot = consts.NONE if proxy == consts.NONE else self.proxies.slot[proxy]
        row = self._add_row(m, consts.NONE, slot, nx, ny, gap, time)
        self._add_blank()
        if proxy != consts.NONE:
            self.rows.proxy[row] = proxy
            self.rows.ux[row] = self.proxies.ux[proxy]
            self.rows.uy[row] = self.proxies.uy[proxy]
            speed = motions.along(self.rows, row, self.proxies.ux[proxy], self.proxies.uy[proxy])
            self.rows.bias[row] = self.rows.bias[row] + speed
        return row

    # Floors

    def _find_floor(self, members: Members, rows: Rows, m: int, near_solid: bool) -> None:
        """Of the solid that `Ground` chooses and the members underfoot, the most stood on."""
        members.floor[m] = consts.NONE
        members.gradient[m] = members.belt[m] = 0.0
        if not members.grounded[m] or motions.is_crushed(self.island, m):
            return
        slot = members.slot[m]
        most = -consts.FOREVER
        if near_solid and self.mover.finds_ground(members.pace[m]):
            floor = self._add_solid(
                m, self.ground.proxy, self.ground.nx, self.ground.ny, 0.0, self.island.time
            )
            members.floor[m] = floor
            most = self.ground.share
        row = members.first_row[m]
        while row != consts.NONE:
            if (
                rows.ny[row] < 0.0
                and rows.link[row] != consts.NONE
                and motions.is_underfoot(self.island, row)
            ):
                other = rows.slot[row]
                share = min(self.bodies.x1[slot], self.bodies.x1[other])
                share -= max(self.bodies.x0[slot], self.bodies.x0[other])
                if share > most + consts.EPS:
                    most = share
                    members.floor[m] = row
            row = rows.next[row]
        if members.floor[m] == consts.NONE:
            self._look_for_corner(members, self.links, m)
        self._stand(members, rows, m)

    def _look_for_corner(self, members: Members, links: Links, m: int) -> None:
        """A box that walks off one floor may be just stepping on to another."""
        a = members.slot[m]
        link = members.first_link[m]
        while link != consts.NONE and members.floor[m] == consts.NONE:
            b = members.slot[links.other[link]]
            level = abs(self.bodies.y0[b] - self.bodies.y1[a]) <= consts.EPS
            ahead = self.bodies.x0[b] - self.bodies.x1[a]
            if members.pace[m] < 0.0:
                ahead = self.bodies.x0[a] - self.bodies.x1[b]
            boxes = self.bodies.kind[a] == self.bodies.kind[b] == consts.BOX
            fresh = links.row[link] == consts.NONE and members.pace[m] != 0.0
            ny = 1.0 if link & 1 else -1.0
            if boxes and level and fresh and abs(ahead) <= consts.EPS:  # noqa: SIM102
                if self.blocks(link & ~1, 0.0, ny, 0.0):
                    self.add_pair(link & ~1, 0.0, ny, 0.0, self.island.time)
                    members.floor[m] = members.first_row[m]
            link = links.next[link]

    def _stand(self, members: Members, rows: Rows, m: int) -> None:
        floor = members.floor[m]
        if floor == consts.NONE:
            members.grounded[m] = 0
            members.vy[m] = members.fall[m]
            if self.island.time > 0.0:
                members.vy[m] = min(members.fall[m], members.pull[m])
            return
        members.gradient[m] = 0.0 if rows.nx[floor] == 0.0 else rows.nx[floor] / -rows.ny[floor]
        members.belt[m] = self.bodies.surface_speed[rows.slot[floor]] * self.ground.dt
        if rows.rule[floor] & consts.STOP:
            members.vx[m] = 0.0

    # What is struck

    def sweep_all(self, earliest_only: bool) -> bool:
        """Sweep the members along their motions. True if that added contacts."""
        before = self.rows.count
        self.count = 0
        self.event = 1.0
        for i in range(self.island.roll.count):
            self.members.impact[self.island.roll.at[i]] = consts.FOREVER
        for i in range(self.island.pairs.count):
            self._sweep_pair(self.bodies, self.members, self.links, self.island.pairs.at[i])
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            if not motions.is_crushed(self.island, m):
                self._keep_within_world(self.bodies, self.members, m)
                if self.gather(m):
                    self._sweep_solids(self.members, self.rows, m)
        for strike in range(self.count):
            self._take_strike(strike, earliest_only)
        return self.rows.count > before

    def _sweep_pair(self, bodies: Bodies, members: Members, links: Links, link: int) -> None:
        m = links.other[link + 1]
        other = links.other[link]
        left = 1.0 - self.island.time
        dx = (members.dx[m] - members.dx[other]) * left
        dy = (members.dy[m] - members.dy[other]) * left
        if links.row[link] != consts.NONE or abs(dx) + abs(dy) <= consts.CREEP:
            return
        a = members.slot[m]
        b = members.slot[other]
        across = max(
            bodies.x0[b] - bodies.x1[a] - max(dx, 0.0), bodies.x0[a] - bodies.x1[b] + min(dx, 0.0)
        )
        down = max(
            bodies.y0[b] - bodies.y1[a] - max(dy, 0.0), bodies.y0[a] - bodies.y1[b] + min(dy, 0.0)
        )
        if max(across, down) > consts.EPS:
            return
        self.load(a, b)
        if not self.pair.strike(denoised(dx), denoised(dy)):
            return
        # At a corner they meet side by side, unless the upper can come to stand on the lower.
        upper, lower = (m, other) if self.pair.ny < 0.0 else (other, m)
        beside = members.floor[upper] != consts.NONE or members.gradient[lower] != 0.0
        if self.pair.rank == consts.CORNER and beside:
            self.pair.swap_faces()
        if self.blocks(link, self.pair.nx, self.pair.ny, 0.0):
            strike = self.add()
            self.link[strike] = link
            self.time[strike] = self.pair.time
            order = self.order[strike] = self.pair.time + consts.PARALLEL * self.pair.rank
            self.nx[strike] = self.pair.nx
            self.ny[strike] = self.pair.ny
            members.impact[m] = min(members.impact[m], order)
            members.impact[other] = min(members.impact[other], order)

    def _take_strike(self, strike: int, earliest_only: bool) -> None:
        """What a member strikes first may turn it away from the rest."""
        link = self.link[strike]
        a = self.links.other[link + 1]
        b = self.links.other[link]
        share = self.time[strike]
        first = min(self.members.impact[a], self.members.impact[b])
        if earliest_only and self.order[strike] > first:
            return
        nx = self.nx[strike]
        ny = self.ny[strike]
        dx = self.members.dx[a] - self.members.dx[b]
        speed = -nx * dx - ny * (self.members.dy[a] - self.members.dy[b])
        exact = self.exact_pairs or (self.exact and self._is_lively(a, b, speed))
        if share < consts.PARALLEL:
            self.add_pair(link, nx, ny, 0.0, self.island.time)
        elif not self._waits(share, exact):
            self.load(self.members.slot[a], self.members.slot[b])
            gap = gap_along(self.pair, nx, ny)
            self.add_pair(link, nx, ny, max(gap, 0.0), self._time_at(share))
        if not earliest_only and speed > 0.0:
            self.members.dt[a] = self.members.dt[b] = 0.0  # the round has gone on too long

    def _is_lively(self, a: int, b: int, speed: float) -> bool:
        """An impact no harder than two steps of gravity is only the settling of a pile."""
        fall = max(
            self.members.pull[a] * self.members.dt[a], self.members.pull[b] * self.members.dt[b]
        )
        group = self.bodies.group[self.members.slot[a]]
        lively = self.matrix.is_lively(group, self.bodies.group[self.members.slot[b]])
        return lively and speed > 2.0 * fall

    def _time_at(self, share: float) -> float:
        return min(self.island.time + share * (1.0 - self.island.time), 1.0)

    def _waits(self, share: float, exact: bool) -> bool:
        """Whether something is left to a later round, which then starts with it."""
        time = self._time_at(share)
        waits = time > self.until or (exact and self.island.time < time < 1.0)
        if waits:
            self.event = min(self.event, time)
        return waits

    def _sweep_solids(self, members: Members, rows: Rows, m: int) -> None:
        self.until = min(self.until, self.candidates.until)
        self.turning = self.turning or self.candidates.turning
        self._hold_known(members, rows, m)
        left = 1.0 - self.island.time
        share = self.sweep.run(members.dx[m] * left, members.dy[m] * left, left)
        if share > members.impact[m] or share == consts.FOREVER:
            return
        members.impact[m] = share + consts.PARALLEL * self.proxies.rank[self.sweep.first]
        if share > 0.0 and self._waits(share, self.exact):
            return
        for proxy in range(self.proxies.count):
            if self.proxies.time[proxy] != consts.FOREVER:
                nx = self.proxies.nx[proxy]
                ny = self.proxies.ny[proxy]
                self.proxies.load(proxy, self.sweep.pair.b, 0.0)
                gap = max(gap_along(self.sweep.pair, nx, ny), 0.0) if share > 0.0 else 0.0
                self._add_solid(m, proxy, nx, ny, gap, self._time_at(share))

    def _hold_known(self, members: Members, rows: Rows, m: int) -> None:
        """Have the sweep skip the solids that are among a member's contacts."""
        row = members.first_row[m]
        while row != consts.NONE:
            if rows.proxy[row] != consts.NONE:
                self.proxies.skip(rows.proxy[row], consts.HELD, True)
            row = rows.next[row]

    def _keep_within_world(self, bodies: Bodies, members: Members, m: int) -> None:
        slot = members.slot[m]
        left = 1.0 - self.island.time
        dx = members.dx[m] * left
        dy = members.dy[m] * left
        room = consts.LIMIT - (bodies.x1[slot] if dx > 0.0 else -bodies.x0[slot])
        if abs(dx) > max(room, 0.0) + consts.SKIN:
            self._add_solid(m, consts.NONE, math.copysign(1.0, -dx), 0.0, max(room, 0.0), 1.0)
        room = consts.LIMIT - (bodies.y1[slot] if dy > 0.0 else -bodies.y0[slot])
        if abs(dy) > max(room, 0.0) + consts.SKIN:
            self._add_solid(m, consts.NONE, 0.0, math.copysign(1.0, -dy), max(room, 0.0), 1.0)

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


def gap_along(pair: NarrowPhase, nx: float, ny: float) -> float:
    x = pair.b.x0
    y = pair.b.y0
    cores = pair.a.clearance(x, y, nx, ny) + pair.b.clearance(x, y, -nx, -ny)
    return cores - pair.a.radius - pair.b.radius


def denoised(move: float) -> float:
    return move if abs(move) > consts.CREEP else 0.0


def bit_of(proxy: int) -> int:
    return consts.TOP_BIT >> proxy % 62
