"""The one sweep: a moving piece against a list of pieces."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase
from abut._core.geometry.narrow_phase import Pair
from abut._core.geometry.proxies import Pieces
from abut._core.storage.bodies import Bodies
from abut._core.storage.shapes import Shapes


class Sweep:
    def __init__(self, bodies: Bodies, shapes: Shapes) -> None:
        self.pieces = Pieces(bodies, shapes)
        self.pair = Pair(shapes.vertices)
        self.probe = Pair(shapes.vertices)
        self.me = self.pair.a
        self.max_gradient = 0.0  # the steepest floor
        self.heeds_one_way = True
        self.peers_bury = True
        self.skips = consts.HELD | consts.PASSED
        self.first = consts.NONE  # one of the pieces struck first

    def is_near(self, piece: int, dx: float, dy: float) -> bool:
        """Load a piece into `pair`, and say whether a move brings the two boxes together."""
        self.pieces.load(piece, self.pair.b, 0.0)
        return (
            self.pair.b.x0 - self.me.x1 - max(dx, 0.0) <= consts.EPS
            and self.me.x0 - self.pair.b.x1 + min(dx, 0.0) <= consts.EPS
            and self.pair.b.y0 - self.me.y1 - max(dy, 0.0) <= consts.EPS
            and self.me.y0 - self.pair.b.y1 + min(dy, 0.0) <= consts.EPS
        )

    def is_inside(self, piece: int) -> bool:
        return self.is_near(piece, 0.0, 0.0) and self.pair.distance() < -consts.EPS

    def run(self, dx: float, dy: float, span: float) -> float:
        """Move by `dx, dy` while the pieces move for `span`: how much of that is free?

        Returns FOREVER if nothing is struck. Otherwise the pieces struck first, and most
        squarely, keep their time and normal, and all others get the time FOREVER.
        """
        earliest = consts.FOREVER
        struck = 0
        for piece in range(self.pieces.count):
            self.pieces.time[piece] = consts.FOREVER
            if not self.pieces.skipped[piece] & self.skips and self._strikes(piece, dx, dy, span):
                struck += 1
                if self.pieces.time[piece] < earliest:
                    earliest = self.pieces.time[piece]
                    self.first = piece
        if struck > 1:
            self._keep_first(earliest, dx, dy, span)
        return earliest

    def _strikes(self, piece: int, dx: float, dy: float, span: float) -> bool:
        rx = dx - self.pieces.ux[piece] * span
        ry = dy - self.pieces.uy[piece] * span
        if (rx == 0.0 and ry == 0.0) or not self.is_near(piece, rx, ry):
            return False
        if not (self.pair.strike(rx, ry) or self._enters_seam(piece, rx, ry)):
            return False
        time = self.pair.time
        if self.pair.rank == consts.CORNER and self.pieces.count > 1:
            self._find_open_face(piece, dx * time, dy * time, span * time)
        if self.heeds_one_way and self.pieces.one_way[piece]:
            if not narrow_phase.is_floor(self.pair.nx, self.pair.ny, self.max_gradient):
                return False
            if self.is_under_one_way_slope(piece, dx * time, dy * time, span * time):
                return False
        self.pieces.time[piece] = time
        self.pieces.nx[piece] = self.pair.nx
        self.pieces.ny[piece] = self.pair.ny
        self.pieces.rank[piece] = self.pair.rank
        return True

    def _find_open_face(self, piece: int, dx: float, dy: float, time: float) -> None:
        """Of the two faces at a corner, one may be shared with another solid, or both."""
        for _ in range(2):
            x = dx + consts.PROBE * self.pair.along_x
            if not self.is_buried(piece, x, dy + consts.PROBE * self.pair.along_y, time):
                return
            self.pair.swap_faces()
        self.pair.rank = consts.BURIED

    def _keep_first(self, earliest: float, dx: float, dy: float, span: float) -> None:
        best = consts.BURIED
        for piece in range(self.pieces.count):
            if self.pieces.time[piece] == consts.FOREVER:
                continue
            rate = self.pieces.nx[piece] * (self.pieces.ux[piece] * span - dx)
            rate += self.pieces.ny[piece] * (self.pieces.uy[piece] * span - dy)
            if (self.pieces.time[piece] - earliest) * rate > consts.EPS:
                self.pieces.time[piece] = consts.FOREVER
                continue
            best = min(best, self.pieces.rank[piece])
        for piece in range(self.pieces.count - 1, -1, -1):
            if self.pieces.time[piece] != consts.FOREVER and self.pieces.rank[piece] == best:
                self.first = piece
            else:
                self.pieces.time[piece] = consts.FOREVER

    def is_buried(self, piece: int, dx: float, dy: float, time: float) -> bool:
        """Whether a spot on a piece's face lies within another solid, as shared faces do."""
        self.probe.a.copy(self.me, dx, dy)
        return self._probe_is_buried(piece, time)

    def is_surrounded(self, x: float, y: float) -> bool:
        """Whether there is solid on every side of a point."""
        # Askew, so that no look runs along a seam.
        dx = consts.PROBE
        dy = 0.37 * consts.PROBE
        for _ in range(4):
            self.probe.a.become(x + dx, y + dy, x + dx, y + dy, 0.0)
            if not self._probe_is_buried(consts.NONE, 0.0):
                return False
            dx, dy = -dy, dx
        return True

    def _probe_is_buried(self, piece: int, time: float) -> bool:
        for other in range(self.pieces.count):
            thin = self.heeds_one_way and self.pieces.one_way[other] != 0
            if other != piece and not thin and (self.peers_bury or not self.pieces.peer[other]):
                self.pieces.load(other, self.probe.b, time)
                if self._probe_is_inside():
                    return True
        return False

    def is_under_one_way_slope(self, piece: int, dx: float, dy: float, time: float) -> bool:
        """Whether the top of this one-way slope is only a joint, with the next stretch overhead."""
        if self.pieces.part[piece] == consts.NONE:
            return False
        self.probe.a.copy(self.me, dx, dy)
        for other in range(self.pieces.count):
            continues = abs(self.pieces.y1[other] - self.pieces.y0[piece]) <= consts.EPS
            if continues and self.pieces.one_way[other] and self.pieces.part[other] != consts.NONE:
                self.pieces.load(other, self.probe.b, time)
                if self._probe_is_inside():
                    return True
        return False

    def _probe_is_inside(self) -> bool:
        if self.probe.overlap_x() <= consts.EPS or self.probe.overlap_y() <= consts.EPS:
            return False
        return self.probe.distance() < -consts.EPS

    def _enters_seam(self, piece: int, dx: float, dy: float) -> bool:
        """Whether a ray slips in between this piece and another. It only grazes each of them."""
        if min(self.me.x1 - self.me.x0, self.me.y1 - self.me.y0) > 0.0 and self.me.sides != 2:
            return False
        if dx * dx + dy * dy == 0.0:  # so short that it has no direction
            return False
        if self.me.width_across(dx, dy) > 2.0 * consts.EPS or not self.pair.touch(dx, dy):
            return False
        scale = consts.PROBE / math.sqrt(dx * dx + dy * dy)
        x = dx * (self.pair.time + scale)
        y = dy * (self.pair.time + scale)
        for side in range(-1, 2, 2):
            self.probe.a.copy(self.me, x + side * dy * scale, y - side * dx * scale)
            self.pieces.load(piece, self.probe.b, 0.0)
            if self._probe_is_inside():
                return self._seam_is_closed(
                    piece, x - side * dy * scale, y + side * dx * scale, dx, dy
                )
        return False

    def _seam_is_closed(self, piece: int, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether another piece fills the spot across the seam. Sets the normal of its mouth."""
        time = self.pair.time
        self.probe.a.copy(self.me, 0.0, 0.0)
        if self.probe.distance() < -consts.EPS:
            return False
        self.probe.a.copy(self.me, x, y)
        for other in range(self.pieces.count):
            self.pieces.load(other, self.probe.b, 0.0)
            if other != piece and self._probe_is_inside():
                if time == 0.0:
                    length = math.sqrt(dx * dx + dy * dy)
                    self.pair.nx = -dx / length
                    self.pair.ny = -dy / length
                return True
        return False
