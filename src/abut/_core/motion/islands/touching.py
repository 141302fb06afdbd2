"""The contacts that a round starts with: members that touch, floors, and solids that press."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion import overlap
from abut._core.motion.islands import motions
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.state import Links, Members, Rows
from abut._core.storage.bodies import Bodies


class Touching:
    def __init__(self, contacts: Finder) -> None:
        self.contacts = contacts
        self.island = contacts.island
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.links = contacts.links
        self.rows = contacts.rows
        self.proxies = contacts.proxies
        self.ground = contacts.mover.ground

    def list_all(self) -> None:
        self.rows.count = self.rows.rules = 0
        for i in range(self.island.roll.count):
            self.members.first_row[self.island.roll.at[i]] = consts.NONE
        for i in range(self.island.pairs.count):
            self._add_if_touching(self.bodies, self.members, self.links, self.island.pairs.at[i])
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            near = not motions.is_crushed(self.island, m) and self.contacts.gather(m)
            self._find_floor(self.members, self.rows, m, near)
            if near and self.contacts.candidates.moving and not self.contacts.candidates.turning:
                self._add_pressing(m)

    def _add_if_touching(self, bodies: Bodies, members: Members, links: Links, link: int) -> None:
        links.row[link] = links.row[link + 1] = consts.NONE
        a = members.slot[links.other[link + 1]]
        b = members.slot[links.other[link]]
        across, down = overlap.box_gaps(bodies, a, b)
        if max(across, down) > consts.EPS or min(across, down) >= -consts.EPS:
            return  # at a corner, only a motion can say which face is met
        gap, nx, ny = self.contacts.measure(bodies, a, b)
        if -consts.SHALLOW * min(bodies.w[a], bodies.w[b]) - consts.SKIN <= gap <= consts.EPS:
            if self.contacts.blocks(link, nx, ny, gap):
                self.contacts.add_pair(link, nx, ny, 0.0, self.island.time)

    def _add_pressing(self, m: int) -> None:
        """The solids that come squarely at a member, which would otherwise cost a second solve."""
        self.contacts.hold_known(self.members, self.rows, m)
        if self.contacts.sweep.run(0.0, 0.0, 1.0 - self.island.time) > 0.0:
            return
        for proxy in range(self.proxies.count):
            square = self.proxies.rank[proxy] == consts.FACE and not self.proxies.one_way[proxy]
            if self.proxies.time[proxy] == 0.0 and square:
                nx = self.proxies.nx[proxy]
                self.contacts.add_solid(m, proxy, nx, self.proxies.ny[proxy], 0.0, self.island.time)

    def _find_floor(self, members: Members, rows: Rows, m: int, near_solid: bool) -> None:
        """As `Ground` does among solids: the one that is highest ahead, then the most stood on."""
        members.floor[m] = consts.NONE
        members.gradient[m] = members.belt[m] = 0.0
        if not members.grounded[m] or motions.is_crushed(self.island, m):
            return
        slot = members.slot[m]
        most = -consts.FOREVER
        least = consts.FOREVER  # descent
        if near_solid and self.contacts.mover.finds_ground(members.pace[m]):
            floor = self.contacts.add_solid(
                m, self.ground.proxy, self.ground.nx, self.ground.ny, 0.0, self.island.time
            )
            members.floor[m] = floor
            most = self.ground.share
            least = self.ground.gradient * members.pace[m]
        row = members.first_row[m]
        while row != consts.NONE:
            below = rows.ny[row] < 0.0 and rows.link[row] != consts.NONE
            if below and motions.is_underfoot(self.island, row):
                other = rows.slot[row]
                share = min(self.bodies.x1[slot], self.bodies.x1[other])
                share -= max(self.bodies.x0[slot], self.bodies.x0[other])
                descent = rows.nx[row] / -rows.ny[row] * members.pace[m]
                level = abs(descent - least) <= consts.EPS
                if share > most + consts.EPS if level else descent < least:
                    most = share
                    least = descent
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
            if boxes and level and fresh and abs(ahead) <= consts.EPS:
                if self.contacts.blocks(link & ~1, 0.0, ny, 0.0):
                    self.contacts.add_pair(link & ~1, 0.0, ny, 0.0, self.island.time)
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
