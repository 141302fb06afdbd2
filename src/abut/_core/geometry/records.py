"""Records of two bodies that met: the hits of moves and casts, and the events of contacts."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.shape_cast import ShapeCast
from abut._core.storage import axes, pair_key
from abut._core.storage.table import Table


class Records(Table):
    """When, where and how two bodies met. The normal points from the second toward the first."""

    def declare(self) -> None:
        self.key = self.long_column("key")
        self.time = self.real_column("time")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.column = self.int_column("column")
        self.row = self.int_column("row")

    def put(self, i: int, time: float, nx: float, ny: float, x: float, y: float) -> None:
        self.time[i] = time
        self.nx[i] = nx
        self.ny[i] = ny
        self.x[i] = x
        self.y[i] = y
        self.column[i] = self.row[i] = consts.NONE

    def copy(self, i: int, source: Records, j: int) -> None:
        self.put(i, source.time[j], source.nx[j], source.ny[j], source.x[j], source.y[j])
        self.key[i] = source.key[j]
        self.column[i] = source.column[j]
        self.row[i] = source.row[j]


class Hits(Records):
    """The first body of a hit is the one that moved. One body's hits are consecutive."""

    def declare(self) -> None:
        Records.declare(self)
        self.vx = self.real_column("vx")
        self.vy = self.real_column("vy")

    def record(self, mover: int, sweep: ShapeCast, proxy: int, time: float) -> int:
        """Add the hit of a sweep that now touches a proxy. Returns the last tile under it."""
        sweep.proxies.load(proxy, sweep.pair.b, 0.0)
        nx = sweep.proxies.nx[proxy]
        ny = sweep.proxies.ny[proxy]
        x, y = sweep.pair.point(0.0, 0.0, nx, ny)
        hit = self.add()
        self.put(hit, time, nx, ny, x, y)
        self.key[hit] = pair_key.pack(mover, sweep.proxies.slot[proxy], 0, 0)
        self.vx[hit] = self.vy[hit] = 0.0
        own = sweep.proxies.axes
        left, _, right, _ = axes.box_out_of(own, sweep.me.x0, sweep.me.y0, sweep.me.x1, sweep.me.y1)
        if sweep.me.kind != consts.BOX:
            left, _ = axes.out_of(own, x, y)
            right = left
        # A tile that only shares a corner is not hit.
        inner = right - consts.EPS
        first, last = sweep.proxies.columns_under(proxy, min(left + consts.EPS, inner), inner)
        self.column[hit] = first
        self.row[hit] = sweep.proxies.row[proxy]
        return last

    def record_tiles(
        self, mover: int, sweep: ShapeCast, proxy: int, time: float, vx: float, vy: float
    ) -> None:
        """As `record`, with a hit for each tile that the mover meets, and its velocity."""
        last = self.record(mover, sweep, proxy, time)
        first = self.count - 1
        for column in range(self.column[first], last + 1):
            if column != self.column[first]:
                self.copy(self.add(), self, first)
            self.column[self.count - 1] = column
            self.vx[self.count - 1] = vx
            self.vy[self.count - 1] = vy

    def leave_axes(self, first: int, own: int) -> None:
        """Put the hits from `first` on back in the world's axes."""
        for hit in range(first, self.count):
            self.x[hit], self.y[hit] = axes.out_of(own, self.x[hit], self.y[hit])
            self.nx[hit], self.ny[hit] = axes.out_of(own, self.nx[hit], self.ny[hit])
            self.vx[hit], self.vy[hit] = axes.out_of(own, self.vx[hit], self.vy[hit])

    def repeats(self, hit: int, since: int) -> bool:
        """Whether a hit only says again what a recent one did."""
        for earlier in range(max(since, hit - 16), hit):
            same_cell = (
                self.column[earlier] == self.column[hit] and self.row[earlier] == self.row[hit]
            )
            same_side = self.nx[earlier] == self.nx[hit] and self.ny[earlier] == self.ny[hit]
            if self.key[earlier] == self.key[hit] and same_cell and same_side:
                return True
        return False
