"""The shortest way out of an overlap."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.shape_cast import Sweep
from abut._core.storage.table import Table, ints, reals


class Escape(Table):
    """A row for each face nearby. The nearest free place is on one of them, or where two cross."""

    def __init__(self, sweep: Sweep) -> None:
        Table.__init__(self)
        self.nx = reals()
        self.ny = reals()
        self.depth = reals()
        self.piece = ints()
        self.sweep = sweep
        self.pair = sweep.pair
        self.w = self.h = 0.0
        # The way out, and the one or two faces that it ends on.
        self.dx = self.dy = 0.0
        self.face = self.other_face = consts.NONE

    def find(self, w: float, h: float) -> bool:
        self.w = w + consts.EPS
        self.h = h + consts.EPS
        self.face = consts.NONE
        self.count = 0
        self._list_faces(True)
        overlapped = self.count
        self._list_faces(False)
        for p in range(overlapped):
            self._consider(self.depth[p] * self.nx[p], self.depth[p] * self.ny[p], p, p)
        # In a heap of bodies this would take long, to find what is hardly ever there.
        for p in range(overlapped if self.count <= 96 else 0):
            for q in range(p + 1, self.count):
                turn = self.nx[p] * self.ny[q] - self.ny[p] * self.nx[q]
                if abs(turn) > consts.EPS:
                    dx = (self.depth[p] * self.ny[q] - self.depth[q] * self.ny[p]) / turn
                    dy = (self.depth[q] * self.nx[p] - self.depth[p] * self.nx[q]) / turn
                    self._consider(dx, dy, p, q)
        return self.face != consts.NONE

    def _list_faces(self, overlapped: bool) -> None:
        for piece in range(self.sweep.pieces.count):
            if self.sweep.pieces.one_way[piece] or self.sweep.is_inside(piece) != overlapped:
                continue
            self.pair.gap()
            for face in range(self.pair.faces.count):
                nx = self.pair.faces.nx[face]
                self._add_face(piece, nx, self.pair.faces.ny[face], -self.pair.faces.gap[face])
            if self.pair.is_round():
                self._add_face(piece, 0.0, -1.0, self.pair.a.y1 - self.pair.b.y0)
                self._add_face(piece, 0.0, 1.0, self.pair.b.y1 - self.pair.a.y0)
                self._add_face(piece, -1.0, 0.0, self.pair.a.x1 - self.pair.b.x0)
                self._add_face(piece, 1.0, 0.0, self.pair.b.x1 - self.pair.a.x0)

    def _add_face(self, piece: int, nx: float, ny: float, depth: float) -> None:
        if abs(depth) > abs(nx) * self.w + abs(ny) * self.h:
            return
        for face in range(min(self.count, 96)):
            if self.nx[face] == nx and self.ny[face] == ny and self.depth[face] == depth:
                return
        face = self.add()
        self.nx[face] = nx
        self.ny[face] = ny
        self.depth[face] = depth
        self.piece[face] = piece

    def _consider(self, dx: float, dy: float, face: int, other_face: int) -> None:
        if abs(dx) <= self.w and abs(dy) <= self.h and self._is_shorter(dx, dy):  # noqa: SIM102
            if self._is_free(dx, dy):
                self.dx = dx
                self.dy = dy
                self.face = face
                self.other_face = other_face

    def _is_shorter(self, dx: float, dy: float) -> bool:
        """Of two ways of one length, up wins, then left."""
        if self.face == consts.NONE:
            return True
        longer = dx * dx + dy * dy - self.dx * self.dx - self.dy * self.dy
        if abs(longer) > consts.EPS * (abs(dx) + abs(dy)):
            return longer < 0.0
        return dy < self.dy if abs(dy - self.dy) > consts.EPS else dx < self.dx - consts.EPS

    def _is_free(self, dx: float, dy: float) -> bool:
        if self.sweep.is_buried(consts.NONE, dx, dy, 0.0):
            return False
        return self.sweep.run(dx, dy, 0.0) >= 1.0
