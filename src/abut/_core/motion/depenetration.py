"""Depenetration: the minimum translation out of all the solids that a body overlaps."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.proxy import Proxy
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.storage.table import Table


class Depenetration(Table):
    """A row for each face nearby. The nearest free place is on one of them, or where two cross."""

    def __init__(self, sweep: ShapeCast) -> None:
        self.set_up()
        self.sweep = sweep
        self.pair = sweep.pair
        self.whole = Proxy()  # the body, while a part of it is swept
        self.w = self.h = 0.0
        self.grown = 0  # the flags that say how it grew into what it overlaps
        # The way out, and the one or two faces that it ends on.
        self.dx = self.dy = 0.0
        self.face = self.other_face = consts.NONE

    def declare(self) -> None:
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.depth = self.real_column("depth")
        self.proxy = self.int_column("proxy")

    def find(self, w: float, h: float, grown: int) -> bool:
        self.grown = grown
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
        if self.count > 96:
            return self.face != consts.NONE
        for p in range(overlapped):
            for q in range(p + 1, self.count):
                turn = self.nx[p] * self.ny[q] - self.ny[p] * self.nx[q]
                if abs(turn) > consts.EPS:
                    dx = (self.depth[p] * self.ny[q] - self.depth[q] * self.ny[p]) / turn
                    dy = (self.depth[q] * self.nx[p] - self.depth[p] * self.nx[q]) / turn
                    self._consider(dx, dy, p, q)
        return self.face != consts.NONE

    def _list_faces(self, overlapped: bool) -> None:
        for proxy in range(self.sweep.proxies.count):
            if self.sweep.proxies.one_way[proxy] or self.sweep.is_inside(proxy) != overlapped:
                continue
            self.pair.gap()
            for face in range(self.pair.faces.count):
                nx = self.pair.faces.nx[face]
                self._add_face(proxy, nx, self.pair.faces.ny[face], -self.pair.faces.gap[face])
            if self.pair.is_round():
                self._add_face(proxy, 0.0, -1.0, self.pair.a.y1 - self.pair.b.y0)
                self._add_face(proxy, 0.0, 1.0, self.pair.b.y1 - self.pair.a.y0)
                self._add_face(proxy, -1.0, 0.0, self.pair.a.x1 - self.pair.b.x0)
                self._add_face(proxy, 1.0, 0.0, self.pair.b.x1 - self.pair.a.x0)

    def _add_face(self, proxy: int, nx: float, ny: float, depth: float) -> None:
        if abs(depth) > abs(nx) * self.w + abs(ny) * self.h:
            return
        for face in range(min(self.count, 96)):
            if self.nx[face] == nx and self.ny[face] == ny and self.depth[face] == depth:
                return
        face = self.add()
        self.nx[face] = nx
        self.ny[face] = ny
        self.depth[face] = depth
        self.proxy[face] = proxy

    def _consider(self, dx: float, dy: float, face: int, other_face: int) -> None:
        if abs(dx) <= self.w and abs(dy) <= self.h and self._is_shorter(dx, dy):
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
        if self.grown and self._passes_solid(dx, dy):
            return False
        return self.sweep.run(dx, dy, 0.0) >= 1.0

    def _passes_solid(self, dx: float, dy: float) -> bool:
        """The point that a body grew from may not cross a solid, nor may its spine above that.

        A sweep ignores what it starts inside, so the whole body's would not tell.
        """
        self.whole.copy(self.pair.a, 0.0, 0.0)
        left = 0.5 * (self.whole.x0 + self.whole.x1) - consts.PROBE
        feet = self.whole.y1 - 2.0 * consts.PROBE
        if self.grown & consts.SWOLLEN:
            feet = 0.5 * (self.whole.y0 + self.whole.y1)
        free = consts.FOREVER
        for spine in range(2):
            top = min(self.whole.y0, feet) if spine else feet
            self.pair.a.become(left, top, left + 2.0 * consts.PROBE, feet + consts.PROBE, 0.0)
            free = min(free, self.sweep.run(dx, dy, 0.0))
        self.pair.a.copy(self.whole, 0.0, 0.0)
        return free < 1.0
