"""How large a level may be. A small file can ask for a lot, so costs are counted up front."""

from abut.levels._errors import LevelError

MAX_FILE_BYTES = 256_000_000
MAX_NUMBER = 1e9
MIN_SIZE = 1e-9  # whatever is divided by a size must stay finite
MAX_DEPTH = 100
MAX_SIDE = 100_000
MAX_CELLS = 64_000_000
MAX_KINDS = 50_000
MAX_BODIES = 250_000
# Unlike MAX_CELLS, this counts the gaps between the chunks of an infinite map.
MAX_AREA = 256_000_000
# A template or a tile repeats its corners and properties each time that it is used.
MAX_DETAILS = 2_000_000
MAX_IMAGE_PIXELS = 8192 * 8192

# Even the narrowest row takes as much memory as this many cells.
_ROW_COST = 64


class Allowance:
    """A quantity that one level may use only so much of."""

    def __init__(self, limit: int, unit: str) -> None:
        self._limit = limit
        self._unit = unit
        self._spent = 0

    def spend(self, amount: int) -> None:
        self._spent += amount
        if self._spent > self._limit:
            raise LevelError(f"the level is too large: the limit is {self._limit:,} {self._unit}")


class Budget:
    """The allowances of one load, which all its rooms share."""

    def __init__(self) -> None:
        self.cells = Allowance(MAX_CELLS, "cells in all layers together")
        self.area = Allowance(MAX_AREA, "cells spanned by all layers together")
        self.details = Allowance(MAX_DETAILS, "corners and properties")
        self.bodies = Allowance(MAX_BODIES, "bodies")


def grid_cost(columns: int, rows: int) -> int:
    """What a grid counts for against an allowance. Refuses one that is too large by itself."""
    if columns < 0 or rows < 0:
        raise LevelError(f"a size of {columns} by {rows} cells is negative")
    if max(columns, rows) > MAX_SIDE or columns * rows > MAX_CELLS:
        raise LevelError(
            f"{columns} by {rows} cells is too large: "
            f"the limit is {MAX_CELLS:,} cells, and {MAX_SIDE:,} on a side"
        )
    return max(columns, _ROW_COST) * rows
