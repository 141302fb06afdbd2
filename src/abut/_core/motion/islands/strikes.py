"""What the motions of a round would strike.

A strike that is too soon to be worth a round of its own becomes a speculative contact, which lets
the two close their gap by the end of the step and no more.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.motion import response
from abut._core.motion.islands import finder, motions, mouths
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.state import Links, Members, Rows
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Strikes(Table):
    """A row for each strike between members that a sweep has found."""

    def __init__(self, contacts: Finder) -> None:
        self.set_up()
        self.contacts = contacts
        self.island = contacts.island
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.links = contacts.links
        self.rows = contacts.rows
        self.proxies = contacts.proxies
        self.sweep = contacts.sweep
        self.pair = contacts.pair
        self.cornered = IntList()  # the members that strike a solid at its very corner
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

    def sweep_all(self, earliest_only: bool) -> bool:
        """Sweep the members along their motions. True if that added contacts."""
        before = self.rows.count
        self.count = 0
        self.event = 1.0
        for i in range(self.island.roll.count):
            self.members.impact[self.island.roll.at[i]] = consts.FOREVER
        for i in range(self.island.pairs.count):
            self._sweep_pair(self.bodies, self.members, self.links, self.island.pairs.at[i])
        self.cornered.count = 0
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            if not motions.is_crushed(self.island, m):
                self._keep_within_world(self.bodies, self.members, m)
                self._sweep_solids(self.members, self.rows, m, earliest_only)
        for strike in range(self.count):
            self._take_strike(strike, earliest_only)
        # Which face of a corner is met depends on the motion, which any other contact may change.
        for i in range(self.cornered.count if self.rows.count == before else 0):
            self._sweep_solids(self.members, self.rows, self.cornered.at[i], False)
        return self.rows.count > before

    def _sweep_pair(self, bodies: Bodies, members: Members, links: Links, link: int) -> None:
        if links.row[link] != consts.NONE:
            return
        m = links.other[link + 1]
        other = links.other[link]
        left = 1.0 - self.island.time
        dx = (members.dx[m] - members.dx[other]) * left
        dy = (members.dy[m] - members.dy[other]) * left
        if abs(dx) + abs(dy) <= consts.CREEP:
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
        self.contacts.load(a, b)
        if not self.pair.strike(finder.denoised(dx), finder.denoised(dy)):
            return
        # At a corner they meet side by side, unless the upper can come to stand on the lower.
        upper, lower = (m, other) if self.pair.ny < 0.0 else (other, m)
        beside = members.floor[upper] != consts.NONE or members.gradient[lower] != 0.0
        if self.pair.rank == consts.CORNER and beside:
            self.pair.swap_faces()
        if self.contacts.blocks(link, self.pair.nx, self.pair.ny, 0.0):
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
        if earliest_only and is_later(self.order[strike], first):
            return
        nx = self.nx[strike]
        ny = self.ny[strike]
        dx = self.members.dx[a] - self.members.dx[b]
        speed = -nx * dx - ny * (self.members.dy[a] - self.members.dy[b])
        exact = self.exact_pairs or (self.exact and self._is_lively(a, b, speed))
        if share < consts.PARALLEL:
            self.contacts.add_pair(link, nx, ny, 0.0, self.island.time)
        elif not self._waits(share, exact):
            self.contacts.load(self.members.slot[a], self.members.slot[b])
            gap = gap_along(self.pair, nx, ny)
            self.contacts.add_pair(link, nx, ny, max(gap, 0.0), self._time_at(share))
        if not earliest_only and speed > 0.0:
            self.members.dt[a] = self.members.dt[b] = 0.0  # the round has gone on too long

    def _is_lively(self, a: int, b: int, speed: float) -> bool:
        fall = max(
            self.members.pull[a] * self.members.dt[a], self.members.pull[b] * self.members.dt[b]
        )
        group = self.bodies.group[self.members.slot[a]]
        lively = self.contacts.matrix.is_lively(group, self.bodies.group[self.members.slot[b]])
        return lively and response.is_hard(speed, fall)

    def _time_at(self, share: float) -> float:
        return min(self.island.time + share * (1.0 - self.island.time), 1.0)

    def _waits(self, share: float, exact: bool) -> bool:
        """Whether something is left to a later round, which then starts with it."""
        time = self._time_at(share)
        waits = time > self.until or (exact and self.island.time < time < 1.0)
        if waits:
            self.event = min(self.event, time)
        return waits

    def _sweep_solids(self, members: Members, rows: Rows, m: int, patient: bool) -> None:
        if not self.contacts.gather(m):
            return
        self.until = min(self.until, self.contacts.candidates.until)
        self.turning = self.turning or self.contacts.candidates.turning
        self.contacts.hold_known(members, rows, m)
        left = 1.0 - self.island.time
        share = self.sweep.run(members.dx[m] * left, members.dy[m] * left, left)
        if is_later(share, members.impact[m]) or share == consts.FOREVER:
            return
        members.impact[m] = share + consts.PARALLEL * self.proxies.rank[self.sweep.first]
        if share > 0.0 and self._waits(share, self.exact):
            return
        if patient and self.proxies.rank[self.sweep.first] == consts.CORNER:
            self.cornered.push(m)
            return
        first = rows.count
        for proxy in range(self.proxies.count):
            if self.proxies.time[proxy] != consts.FOREVER:
                nx = self.proxies.nx[proxy]
                ny = self.proxies.ny[proxy]
                self.proxies.load(proxy, self.sweep.pair.b, 0.0)
                gap = max(gap_along(self.sweep.pair, nx, ny), 0.0) if share > 0.0 else 0.0
                self.contacts.add_solid(m, proxy, nx, ny, gap, self._time_at(share))
        for row in range(first, rows.count if self.sweep.me.radius > 0.0 else 0, 2):
            mouths.open_mouth(self.sweep, rows, row)

    def _keep_within_world(self, bodies: Bodies, members: Members, m: int) -> None:
        slot = members.slot[m]
        left = 1.0 - self.island.time
        dx = members.dx[m] * left
        dy = members.dy[m] * left
        room = consts.LIMIT - (bodies.x1[slot] if dx > 0.0 else -bodies.x0[slot])
        if abs(dx) > max(room, 0.0) + consts.SKIN:
            self.contacts.add_solid(
                m, consts.NONE, math.copysign(1.0, -dx), 0.0, max(room, 0.0), 1.0
            )
        room = consts.LIMIT - (bodies.y1[slot] if dy > 0.0 else -bodies.y0[slot])
        if abs(dy) > max(room, 0.0) + consts.SKIN:
            self.contacts.add_solid(
                m, consts.NONE, 0.0, math.copysign(1.0, -dy), max(room, 0.0), 1.0
            )


def is_later(time: float, other: float) -> bool:
    """By more than rounding, which must not choose between two strikes at once."""
    return time > other + 0.25 * consts.PARALLEL


def gap_along(pair: NarrowPhase, nx: float, ny: float) -> float:
    x = pair.b.x0
    y = pair.b.y0
    cores = pair.a.clearance(x, y, nx, ny) + pair.b.clearance(x, y, -nx, -ny)
    return cores - pair.a.radius - pair.b.radius
