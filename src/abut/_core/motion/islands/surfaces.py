"""The floor, walls and ceiling of a member among plain boxes, with no search of the index."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.proxies import Proxies
from abut._core.motion import fast_box, overlap
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.state import Links, Members
from abut._core.storage.bodies import Bodies


class Surfaces:
    def __init__(self, contacts: Finder) -> None:
        self.members = contacts.members
        self.kept = contacts.kept
        self.surfaces = 0  # that the member being sensed touches
        self.most = 0.0  # of its width that any one floor bears

    def senses(self, bodies: Bodies, members: Members, links: Links, m: int) -> bool:
        """Set the flags of a member that touches only plain boxes. False if it did not."""
        a = members.slot[m]
        self.surfaces = 0
        self.most = 0.0
        if members.near_solid[m] and not self._senses_solids(bodies, self.kept, m):
            return False
        link = members.first_link[m]
        while link != consts.NONE:
            b = members.slot[links.other[link]]
            link = links.next[link]
            if not bodies.kind[a] | bodies.kind[b] | bodies.flags[b] & consts.ONE_WAY:
                self._sense_box(
                    bodies, a, b, bodies.x0[b], bodies.y0[b], bodies.x1[b], bodies.y1[b]
                )
            elif overlap.gap(bodies, a, b) <= consts.EPS:
                return False
        bodies.flags[a] = bodies.flags[a] & ~consts.SURFACES | self.surfaces
        return True

    def _senses_solids(self, bodies: Bodies, kept: Proxies, m: int) -> bool:
        """From the proxies of its run. A child may have moved since."""
        a = self.members.slot[m]
        first = self.members.first_proxy[m]
        if first == consts.NONE or bodies.kind[a] != consts.BOX or not fast_box.has_area(bodies, a):
            return False
        for i in range(first, first + self.members.near_solid[m]):
            special = kept.one_way[i] | kept.posed[i] | bodies.flags[kept.slot[i]] & consts.CHILD
            if special or kept.part[i] != consts.NONE or kept.radius[i] != 0.0:
                return False
            self._sense_box(bodies, a, kept.slot[i], kept.x0[i], kept.y0[i], kept.x1[i], kept.y1[i])
        return True

    def _sense_box(
        self, bodies: Bodies, a: int, b: int, x0: float, y0: float, x1: float, y1: float
    ) -> None:
        across = max(x0 - bodies.x1[a], bodies.x0[a] - x1)
        down = max(y0 - bodies.y1[a], bodies.y0[a] - y1)
        if not -consts.SKIN <= max(across, down) <= consts.EPS:
            return
        if down < -consts.SKIN:
            self.surfaces |= consts.WALL_RIGHT if x0 > bodies.x0[a] else consts.WALL_LEFT
        elif across < -consts.EPS and y0 < bodies.y0[a]:
            self.surfaces |= consts.ON_CEILING
        elif across < -consts.EPS:
            self.surfaces |= consts.ON_FLOOR
            share = min(bodies.x1[a], x1) - max(bodies.x0[a], x0)
            older = share >= self.most - consts.EPS and bodies.id[b] < bodies.floor[a]
            if share > self.most + consts.EPS or older:
                self.most = share
                bodies.floor[a] = bodies.id[b]
