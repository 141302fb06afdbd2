"""Which peers began a move on top of which."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import narrow_phase, proxies
from abut._core.geometry.narrow_phase import NarrowPhase
from abut._core.motion.turns import Turns
from abut._core.spatial.spatial_index import SpatialIndex


class Stacks:
    def __init__(self, index: SpatialIndex, turns: Turns) -> None:
        self.index = index
        self.bodies = index.bodies
        self.matrix = index.matrix
        self.turns = turns
        self.pair = NarrowPhase(index.shapes.vertices)

    def find_mount(self, turn: int) -> None:
        """Before any move: a body that was just placed on a peer does not know its floor yet."""
        slot = self.turns.slot[turn]
        if self.turns.floor[turn] != consts.NONE or self.bodies.vy[slot] != 0.0:
            return
        if self.matrix.mutual[self.bodies.group[slot]] and self.bodies.gravity[slot] > 0.0:
            self.index.search_around(slot)
            self.index.sorter.sort(self.index.found)
            for i in range(self.index.found.count):
                other = self.index.found.at[i]
                if self._are_peers(slot, other) and self._stands_on(slot, other):
                    self.turns.floor[turn] = self.bodies.id[other]

    def _are_peers(self, a: int, b: int) -> bool:
        return (
            self.bodies.flags[b] & (consts.PRESENT | consts.CHILD) == consts.PRESENT
            and self.matrix.blocks(self.bodies.group[a], self.bodies.group[b])
            and self.matrix.blocks(self.bodies.group[b], self.bodies.group[a])
            and self.bodies.can_meet(a, b)
        )

    def rides(self, upper: int, lower: int) -> bool:
        """Whether one body began on another, or on a stack of peers that stands on it."""
        for _ in range(consts.MAX_STACK):
            if self._stands_on(upper, lower):
                return True
            support = self.turns.start_floor(upper)
            if support == consts.NONE or not self._is_link(upper, support, lower):
                return False
            upper = support
        return False

    def _is_link(self, upper: int, support: int, lower: int) -> bool:
        """Whether a body stands on a peer that may in turn be above `lower`."""
        self.turns.load_start(support, 0.0, self.pair.a)
        self.turns.load_start(lower, 0.0, self.pair.b)
        above = self.pair.a.y1 < self.pair.b.y1
        return above and self._are_peers(upper, support) and self._stands_on(upper, support)

    def _stands_on(self, upper: int, lower: int) -> bool:
        turn = self.bodies.turn[lower]
        if self.bodies.gravity[upper] <= 0.0 or (turn != consts.NONE and self.turns.burdened[turn]):
            return False
        self.turns.load_start(lower, proxies.radius_of(self.bodies, lower), self.pair.b)
        vy = self.turns.load_start(upper, proxies.radius_of(self.bodies, upper), self.pair.a)
        if vy < 0.0 or self.pair.overlap_x() <= consts.EPS:
            return False
        return abs(self.pair.gap()) <= consts.EPS and narrow_phase.is_floor(
            self.pair.nx, self.pair.ny, self.bodies.max_gradient[upper]
        )
