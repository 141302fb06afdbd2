"""The open space of a level, as cells of a tile's size, and the parts that walls cut it into."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from abut._body import Body
from abut._shapes import placed_box
from abut._tiles import Tiles
from abut._world import World
from abut.check._hero import Point
from abut.levels import Level

Cell = tuple[int, int]

_SMALLEST_ROOM = 20  # cells
_WINDOW = 160  # cells each way; a larger level is judged by its bottom left


class OpenSpace:
    def __init__(self, level: Level, world: World, avoided: tuple[str, ...] = ("solid",)) -> None:
        self._world = world
        self._avoided = avoided
        left, top, right, bottom = level.bounds
        self._corner, self._size = (left, top), level.tile_size
        self._columns = max(round((right - left) / self._size[0]), 1)
        self._rows = max(round((bottom - top) / self._size[1]), 1)

    def cell_at(self, point: Point) -> Cell:
        (left, top), (w, h) = self._corner, self._size
        return math.floor((point[0] - left) / w), math.floor((point[1] - top) / h)

    def centre_of(self, cell: Cell) -> Point:
        (left, top), (w, h) = self._corner, self._size
        return left + (cell[0] + 0.5) * w, top + (cell[1] + 0.5) * h

    def is_open(self, cell: Cell) -> bool:
        if not (0 <= cell[0] < self._columns and 0 <= cell[1] < self._rows):
            return False
        (x, y), (w, h) = self.centre_of(cell), self._size
        most_of_it = placed_box(x - 0.45 * w, y - 0.45 * h, 0.9 * w, 0.9 * h)
        return all(body.one_way for body in self._world.query(most_of_it, groups=self._avoided))

    def regions(self) -> list[set[Cell]]:
        """Each part that hangs together. The one where the game most likely is comes first."""
        rows = range(max(self._rows - _WINDOW, 0), self._rows)
        cells = [(column, row) for column in range(min(self._columns, _WINDOW)) for row in rows]
        unseen = set(filter(self.is_open, cells))
        walls = [cell for cell in cells if cell not in unseen]
        regions = []
        for cell in cells:
            if cell in unseen:
                regions.append({reached for reached, _ in flood(cell, unseen.__contains__)})
                unseen -= regions[-1]
        bodies = self._world.bodies("goal"), self._world.bodies("pickup")
        goals, pickups = (
            {cell for body in each for cell in self.cells_of(body)} for each in bodies
        )
        built = _area_around(walls)

        def promise(region: set[Cell]) -> tuple[bool, bool, bool, int]:
            has_goal, has_pickup = not goals.isdisjoint(region), not pickups.isdisjoint(region)
            is_room = len(region) >= max(built / 8, _SMALLEST_ROOM) and self._is_enclosed(region)
            return has_goal, has_pickup, is_room and not has_pickup, len(region)

        return sorted(regions, key=promise, reverse=True)

    def cells_of(self, body: Body) -> list[Cell]:
        """The cell at a body's centre, or at that of each of its tiles."""
        if not isinstance(tiles := body.shape, Tiles):
            return [self.cell_at(body.center)]
        (x, y), (w, h) = tiles.origin, tiles.size
        filled = tiles.cells(body.rect)
        return [
            self.cell_at((x + (column + 0.5) * w, y + (row + 0.5) * h)) for column, row in filled
        ]

    def _is_enclosed(self, region: set[Cell]) -> bool:
        return all(0 < x < self._columns - 1 and 0 < y < self._rows - 1 for x, y in region)


def flood(start: Cell, is_open: Callable[[Cell], bool]) -> Iterator[tuple[Cell, Cell]]:
    """Breadth-first search: each cell that can be reached, with the one that leads to it."""
    queue, seen = [(start, start)], {start}
    for (x, y), before in queue:
        yield (x, y), before
        for cell in (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1):
            if cell not in seen:
                seen.add(cell)
                if is_open(cell):
                    queue.append((cell, (x, y)))


def _area_around(cells: list[Cell]) -> int:
    return math.prod(max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
