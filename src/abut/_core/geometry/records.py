"""Records of bodies meeting: the hits of moves and casts, and the events of contacts."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.shape_cast import Sweep
from abut._core.storage.table import Table, ints, longs, reals


class Meetings(Table):
    """When, where and how two bodies met. The normal points from the second toward the first."""

    def __init__(self) -> None:
        Table.__init__(self)
        self.key = longs()
        self.time = reals()
        self.nx = reals()
        self.ny = reals()
        self.x = reals()
        self.y = reals()
        self.column = ints()
        self.row = ints()

    def put(self, i: int, time: float, nx: float, ny: float, x: float, y: float) -> None:
        self.time[i] = time
        self.nx[i] = nx
        self.ny[i] = ny
        self.x[i] = x
        self.y[i] = y
        self.column[i] = self.row[i] = consts.NONE

    def copy(self, i: int, source: Meetings, j: int) -> None:
        self.put(i, source.time[j], source.nx[j], source.ny[j], source.x[j], source.y[j])
        self.key[i] = source.key[j]
        self.column[i] = source.column[j]
        self.row[i] = source.row[j]


class Hits(Meetings):
    """The first body of a hit is the one that moved. One body's hits are consecutive."""

    def __init__(self) -> None:
        Meetings.__init__(self)
        self.vx = reals()
        self.vy = reals()

    def record(self, mover: int, sweep: Sweep, piece: int, time: float) -> int:
        """Add the hit of a sweep that now touches a piece. Returns the last tile under it."""
        sweep.pieces.load(piece, sweep.pair.b, 0.0)
        nx = sweep.pieces.nx[piece]
        ny = sweep.pieces.ny[piece]
        x, y = sweep.pair.point(0.0, 0.0, nx, ny)
        hit = self.add()
        self.put(hit, time, nx, ny, x, y)
        self.key[hit] = pack(mover, sweep.pieces.slot[piece], 0, 0)
        self.vx[hit] = self.vy[hit] = 0.0
        left = x if sweep.me.radius > 0.0 or sweep.me.sides else sweep.me.x0
        right = x if sweep.me.radius > 0.0 or sweep.me.sides else sweep.me.x1
        # A tile that only shares a corner is not hit.
        inner = right - consts.EPS
        first, last = sweep.pieces.columns_under(piece, min(left + consts.EPS, inner), inner)
        self.column[hit] = first
        self.row[hit] = sweep.pieces.row[piece]
        return last

    def record_tiles(
        self, mover: int, sweep: Sweep, piece: int, time: float, vx: float, vy: float
    ) -> None:
        """As `record`, with a hit for each tile that the mover meets, and its velocity."""
        last = self.record(mover, sweep, piece, time)
        first = self.count - 1
        for column in range(self.column[first], last + 1):
            if column != self.column[first]:
                self.copy(self.add(), self, first)
            self.column[self.count - 1] = column
            self.vx[self.count - 1] = vx
            self.vy[self.count - 1] = vy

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


def pack(first: int, second: int, first_group: int, second_group: int) -> int:
    slots = first << consts.FIRST_SHIFT | second << consts.SECOND_SHIFT
    return slots | first_group << consts.GROUP_BITS | second_group


def first_slot(key: int) -> int:
    return key >> consts.FIRST_SHIFT


def second_slot(key: int) -> int:
    return key >> consts.SECOND_SHIFT & consts.SLOT_MASK


def first_group(key: int) -> int:
    return key >> consts.GROUP_BITS & consts.GROUP_MASK


def second_group(key: int) -> int:
    return key & consts.GROUP_MASK
