"""What was seen from each of many places, and which of those views an edit may alter."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.spatial.occlusion import Horizon
from abut._core.storage.table import Table


class Views(Table):
    """Each is a run of rows in another table, and the region that was in sight.

    That region is bounded by a box, and more closely by how deep each sector of it went.
    """

    def __init__(self, rows: Table, unit: float) -> None:
        self.set_up()
        self.rows = rows
        self.unit = unit  # of `depth`
        self.garbage = 0  # the rows that no view uses

    def declare(self) -> None:
        self.run = self.int_column("run", 2)  # its first row and its end, NONE until worked out
        self.reach = self.real_column("reach", 4)
        self.eye = self.real_column("eye", 3)  # x, y, and half the side of its square
        self.depth = self.short_column("depth", 4 * consts.SECTORS)

    def is_known(self, view: int) -> bool:
        return self.run[2 * view + 1] != consts.NONE

    def begin(self, view: int, first: int, x: float, y: float, half: float) -> None:
        self.run[2 * view] = first
        self.reach[4 * view + consts.LEFT] = x - half
        self.reach[4 * view + consts.TOP] = y - half
        self.reach[4 * view + consts.RIGHT] = x + half
        self.reach[4 * view + consts.BOTTOM] = y + half
        self.eye[3 * view] = x
        self.eye[3 * view + 1] = y
        self.eye[3 * view + 2] = half
        for sector in range(4 * consts.SECTORS * view, 4 * consts.SECTORS * (view + 1)):
            self.depth[sector] = 0

    def widen(self, view: int, quadrant: int, horizon: Horizon) -> None:
        x, y = horizon.reach()
        self.reach[4 * view + consts.LEFT] = min(self.reach[4 * view + consts.LEFT], x)
        self.reach[4 * view + consts.TOP] = min(self.reach[4 * view + consts.TOP], y)
        self.reach[4 * view + consts.RIGHT] = max(self.reach[4 * view + consts.RIGHT], x)
        self.reach[4 * view + consts.BOTTOM] = max(self.reach[4 * view + consts.BOTTOM], y)
        first = (4 * view + quadrant) * consts.SECTORS
        share = 1.0 / consts.SECTORS
        for sector in range(consts.SECTORS):
            depth = horizon.depth_within(sector * share, (sector + 1) * share)
            self.depth[first + sector] = self._in_units(depth)

    def _in_units(self, length: float) -> int:
        return native.truncate(min(length / self.unit, 32767.0))

    def spans(self, view: int, x: float, y: float) -> bool:
        """Whether a point is within its reach."""
        across = max(self.reach[4 * view] - x, x - self.reach[4 * view + 2])
        down = max(self.reach[4 * view + 1] - y, y - self.reach[4 * view + 3])
        return max(across, down) <= consts.MARGIN

    def forget(self, left: float, top: float, right: float, bottom: float) -> None:
        """Drop the views that a box is in, and all of them once most rows are garbage."""
        for view in range(self.count):
            across = max(self.reach[4 * view] - right, left - self.reach[4 * view + 2])
            down = max(self.reach[4 * view + 1] - bottom, top - self.reach[4 * view + 3])
            near = self.is_known(view) and max(across, down) <= 2.0 * consts.MARGIN
            if near and self._may_see(view, left, top, right, bottom):
                self.garbage += self.run[2 * view + 1] - self.run[2 * view]
                self.run[2 * view + 1] = consts.NONE
        if self.garbage > 1000000 + self.rows.count // 2:
            for view in range(self.count):
                self.run[2 * view + 1] = consts.NONE
            self.garbage = self.rows.count
        if self.garbage == self.rows.count:
            self.garbage = self.rows.count = 0

    def _may_see(self, view: int, left: float, top: float, right: float, bottom: float) -> bool:
        pad = self.eye[3 * view + 2] + 2.0 * consts.MARGIN
        left = max(left - self.eye[3 * view] - pad, -1e30)
        top = max(top - self.eye[3 * view + 1] - pad, -1e30)
        right = min(right - self.eye[3 * view] + pad, 1e30)
        bottom = min(bottom - self.eye[3 * view + 1] + pad, 1e30)
        return (
            self._reaches(4 * view, left, top, right, bottom)
            or self._reaches(4 * view + 1, -right, top, -left, bottom)
            or self._reaches(4 * view + 2, left, -bottom, right, -top)
            or self._reaches(4 * view + 3, -right, -bottom, -left, -top)
        )

    def _reaches(self, quadrant: int, left: float, top: float, right: float, bottom: float) -> bool:
        """For a box as the quadrant sees it, in the lengths and angles of `Horizon`."""
        if min(right, bottom) <= 0.0:
            return False
        left = max(left, 0.0)
        top = max(top, 0.0)
        first = native.truncate(consts.SECTORS * top / (right + top))
        last = native.truncate(consts.SECTORS * bottom / (left + bottom))
        for sector in range(first, min(last + 1, consts.SECTORS)):
            if self.depth[consts.SECTORS * quadrant + sector] >= self._in_units(left + top):
                return True
        return False
