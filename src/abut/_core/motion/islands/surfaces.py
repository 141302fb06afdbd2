"""The floor, walls and ceiling of members among plain boxes, with no search of the index."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.proxies import Proxies
from abut._core.motion import fast_box, overlap
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.state import Links, Members
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Surfaces(Table):
    """A row for each member."""

    def __init__(self, contacts: Finder) -> None:
        self.set_up()
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.links = contacts.links
        self.kept = contacts.kept
        self.mover = contacts.mover

    def declare(self) -> None:
        self.touched = self.int_column("touched")  # its flags, or NONE if that takes a search
        self.most = self.real_column("most")  # of its width that any one floor bears

    def sense(self, bodies: Bodies, members: Members, layer: IntList) -> None:
        """Set the flags of the members that the mover has not."""
        if not self.reserve(members.count):
            return
        for i in range(layer.count):
            m = layer.at[i]
            self.touched[m] = 0
            self.most[m] = 0.0
            if members.near_solid[m] and not members.sensed[m]:
                self._sense_solids(bodies, self.kept, m)
        for link in range(0, self.links.count, 2):
            self._sense_pair(bodies, members, self.links, link)
        for i in range(layer.count):
            m = layer.at[i]
            slot = members.slot[m]
            if self.touched[m] == consts.NONE:
                self.mover.sense_again(slot)
            elif not members.sensed[m]:
                bodies.flags[slot] = bodies.flags[slot] & ~consts.SURFACES | self.touched[m]

    def _sense_pair(self, bodies: Bodies, members: Members, links: Links, link: int) -> None:
        m = links.other[link + 1]
        other = links.other[link]
        a = members.slot[m]
        b = members.slot[other]
        across, down = overlap.box_gaps(bodies, a, b)
        if max(across, down) > consts.EPS:
            return
        if bodies.kind[a] | bodies.kind[b] | (bodies.flags[a] | bodies.flags[b]) & consts.ONE_WAY:
            if overlap.gap(bodies, a, b) <= consts.EPS:
                self.touched[m] = self.touched[other] = consts.NONE
        elif min(across, down) < -consts.EPS:
            self._sense_box(m, b, across, down, bodies.x0[b], bodies.y0[b], bodies.x1[b])
            self._sense_box(other, a, across, down, bodies.x0[a], bodies.y0[a], bodies.x1[a])

    def _sense_solids(self, bodies: Bodies, kept: Proxies, m: int) -> None:
        """From the proxies of its run. A child may have moved since."""
        a = self.members.slot[m]
        first = self.members.first_proxy[m]
        if first == consts.NONE or bodies.kind[a] != consts.BOX or not fast_box.has_area(bodies, a):
            self.touched[m] = consts.NONE
            return
        for i in range(first, first + self.members.near_solid[m]):
            special = kept.one_way[i] | kept.posed[i] | bodies.flags[kept.slot[i]] & consts.CHILD
            if special or kept.part[i] != consts.NONE or kept.radius[i] != 0.0:
                self.touched[m] = consts.NONE
                return
            across = max(kept.x0[i] - bodies.x1[a], bodies.x0[a] - kept.x1[i])
            down = max(kept.y0[i] - bodies.y1[a], bodies.y0[a] - kept.y1[i])
            self._sense_box(m, kept.slot[i], across, down, kept.x0[i], kept.y0[i], kept.x1[i])

    def _sense_box(
        self, m: int, b: int, across: float, down: float, x0: float, y0: float, x1: float
    ) -> None:
        """A box of body `b`, with these gaps to the member."""
        a = self.members.slot[m]
        if not -consts.SKIN <= max(across, down) <= consts.EPS:
            return
        if down < -consts.SKIN:
            self.touched[m] |= consts.WALL_RIGHT if x0 > self.bodies.x0[a] else consts.WALL_LEFT
        elif across < -consts.EPS and y0 < self.bodies.y0[a]:
            self.touched[m] |= consts.ON_CEILING
        elif across < -consts.EPS:
            self._stand_on(self.bodies, m, b, x0, x1)

    def _stand_on(self, bodies: Bodies, m: int, b: int, x0: float, x1: float) -> None:
        a = self.members.slot[m]
        self.touched[m] |= consts.ON_FLOOR
        share = min(bodies.x1[a], x1) - max(bodies.x0[a], x0)
        older = share >= self.most[m] - consts.EPS and bodies.id[b] < bodies.floor[a]
        if share > self.most[m] + consts.EPS or older:
            self.most[m] = share
            bodies.floor[a] = bodies.id[b]
