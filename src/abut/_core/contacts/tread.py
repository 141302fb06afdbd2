"""A shortcut for the commonest contacts: a box that meets or leaves one run of plain tiles.

It gives the same bits as `Tracer` would, and leaves to it any case that is in doubt.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry import aabb
from abut._core.geometry.records import Meetings
from abut._core.geometry.tile_view import Layer
from abut._core.motion.trajectories import Paths
from abut._core.storage.bodies import Bodies
from abut._core.storage.shapes import Shapes


class Tread:
    def __init__(self, paths: Paths, shapes: Shapes) -> None:
        self.paths = paths
        self.layer = Layer(paths.bodies, shapes)
        # The first leg of the box's path: where it starts, its move, and when it ends.
        self.x0 = self.y0 = self.x1 = self.y1 = self.dx = self.dy = self.until = 0.0
        # The run of tiles, and when in that leg the box touches it.
        self.left = self.top = self.right = self.bottom = 0.0
        self.row = self.first_column = self.end_column = 0
        self.enter = self.leave = self.time = 0.0

    def start(self) -> None:
        """Call in each step, once all have moved."""
        self.layer.slot = consts.NONE

    def follows(self, bodies: Bodies, box: int, tiles: int) -> bool:
        """Whether the first leg of a box's path touches one run of tiles, and nears no other."""
        if bodies.shape[box] != consts.BOX or not (tiles == self.layer.slot or self._load(tiles)):
            return False
        _, x, y = self.paths.knot(box, 0)
        self.until, end_x, end_y = self.paths.knot(box, 1)
        self.x0 = bodies.x0[box] + x
        self.y0 = bodies.y0[box] + y
        self.x1 = bodies.x1[box] + x
        self.y1 = bodies.y1[box] + y
        self.dx = end_x - x
        self.dy = end_y - y
        return self.until > 0.0 and self._finds_run(self.layer) and self._touches_run()

    def _load(self, tiles: int) -> bool:
        return not self.paths.moves(tiles) and self.layer.load(tiles)

    def _finds_run(self, tiles: Layer) -> bool:
        self.row, self.first_column, self.end_column = tiles.sole_run(
            min(self.x0, self.x0 + self.dx) - consts.PROBE,
            min(self.y0, self.y0 + self.dy) - consts.PROBE,
            max(self.x1, self.x1 + self.dx) + consts.PROBE,
            max(self.y1, self.y1 + self.dy) + consts.PROBE,
        )
        self.left = tiles.x + self.first_column * tiles.cell_w
        self.right = tiles.x + self.end_column * tiles.cell_w
        self.top = tiles.base + (self.row - tiles.base_row) * tiles.cell_h
        self.bottom = tiles.base + (self.row - tiles.base_row + 1) * tiles.cell_h
        return self.first_column < self.end_column

    def _touches_run(self) -> bool:
        enter_x, leave_x, time_x = aabb.crossing(self.x0, self.x1, self.left, self.right, self.dx)
        enter_y, leave_y, time_y = aabb.crossing(self.y0, self.y1, self.top, self.bottom, self.dy)
        self.enter = max(enter_x, enter_y)
        self.leave = min(leave_x, leave_y)
        self.time = min(max(time_x, time_y), self.leave)
        return self.enter <= self.leave

    def lands(self, found: Meetings, facing: float) -> bool:
        """After `follows`: add the begin, if it is squarely on the run's top or its bottom."""
        x0 = self.x0 + self.dx * self.time
        x1 = self.x1 + self.dx * self.time
        y0 = self.y0 + self.dy * self.time
        y1 = self.y1 + self.dy * self.time
        gap = self.top - y1 if self.dy > 0.0 else y0 - self.bottom
        column = self._column_at(x0 - 2.0 * consts.EPS)
        square = abs(gap) <= 0.5 * consts.EPS and min(x1 - self.left, self.right - x0) > consts.EPS
        sure = column == self._column_at(x0 - 0.5 * consts.EPS) and abs(self.dy) > consts.PROBE
        if not (square and sure and self.time > 0.0):
            return False
        row = found.add()
        x = aabb.meeting(x0, x1, self.left, self.right)
        y = aabb.meeting(y0, y1, self.top, self.bottom)
        found.put(row, self.until * self.time, 0.0, -facing if self.dy > 0.0 else facing, x, y)
        found.column[row] = column
        found.row[row] = self.row
        return True

    def _column_at(self, x: float) -> int:
        return max(self.first_column, native.truncate((x - self.layer.x) * self.layer.per_w))
