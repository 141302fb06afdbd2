"""Decides which heroes are worth going on with."""

from __future__ import annotations

import numpy as np

from abut.check._crowd import Array
from abut.check._hero import Hero
from abut.check._run import STEPS_PER_SECOND

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # odd, so multiplying by it loses nothing
_MARGIN = 1 / 4  # of a cell: a smaller gain is no record
_HOP_TIME = 0.04  # rising speeds are alike if they part by less than a cell in this time
_AIR_ACCELERATION = 7.0  # roughly the controller's, in run speeds a second


class Sieve:
    """Sorts poses into cells, by place, heading and the jumps that are left.

    A pose passes if it sets one of its cell's two records: for how far it can fly, or how high it
    can get. So the jumps that matter at a hero's limits survive, although the cells are large.
    """

    def __init__(self, hero: Hero, cell: Array) -> None:
        self._hero = hero
        self._cell = cell
        self._gravity = 2.0 * hero.jump_height / hero.jump_time**2
        self._farthest: dict[int, float] = {}
        self._highest: dict[int, float] = {}

    def sift(self, before: Array, after: Array, playing: Array) -> tuple[Array, Array]:
        """Which moves set a record, and which are still on their way across the same cell.

        The second kind must be carried on, or a slow hero would never get out of a cell.
        """
        cells = self._cells(after)
        can_rise = (after["vy"] < 0.0) | (after["grace"] > 0) | (after["air_jumps"] > 0)
        passed = np.zeros(len(after), bool)
        for records, scores, entered in (
            (self._farthest, self._reach(after) / self._cell[0], playing),
            (self._highest, self._height(after) / self._cell[1], playing & can_rise),
        ):
            passed[_record_breakers(records, cells, scores, np.flatnonzero(entered))] = True
        moved = (after["x"] != before["x"]) | (after["y"] != before["y"])
        return passed, playing & moved & (cells == self._cells(before))

    def _cells(self, poses: Array) -> Array:
        """A hash of each pose's cell. Two cells that shared one would only be sampled less."""
        parts = (
            np.floor(poses["x"] / self._cell[0]),
            np.ceil(poses["y"] / self._cell[1]),
            self._heading(poses),
            np.sign(poses["vy"]),
            # Small cells tell a short hop from a jump, since under spikes higher is not better.
            np.trunc(np.minimum(poses["vy"], 0.0) * _HOP_TIME / self._cell[1]),
            poses["holds_jump"] & (poses["vy"] < 0.0),
            poses["supported"],
            poses["at_ladder"],
            poses["grace"] > 0,
            poses["air_jumps"],
        )
        cells = np.zeros(len(poses), np.uint64)
        for part in parts:
            cells = (cells + part.astype(np.int64).view(np.uint64)) * _SCRAMBLE
            cells ^= cells >> np.uint64(32)
        return cells

    def _heading(self, poses: Array) -> Array:
        """-1 or 1 from half of the top speed up, else 0."""
        heading: Array = np.sign(np.rint(poses["vx"] / self._hero.run_speed))
        return heading

    def _height(self, poses: Array) -> Array:
        height: Array = np.minimum(poses["vy"], 0.0) ** 2 / (2.0 * self._gravity) - poses["y"]
        return height

    def _reach(self, poses: Array) -> Array:
        """How far along its heading it could be, on falling a jump's height below its cell."""
        speed, vy = self._hero.run_speed, poses["vy"]
        drop = -poses["y"] % self._cell[1] + self._hero.jump_height
        time = (np.sqrt(vy * vy + 2.0 * self._gravity * drop) - vy) / self._gravity
        time += poses["grace"] / STEPS_PER_SECOND
        lag = (speed - np.abs(poses["vx"])) ** 2 / (2.0 * _AIR_ACCELERATION * speed)
        reach: Array = self._heading(poses) * poses["x"] + speed * time - lag
        return reach


def _record_breakers(
    records: dict[int, float], cells: Array, scores: Array, entered: Array
) -> list[int]:
    order = entered[np.argsort(-scores[entered], kind="stable")]
    best = order[np.unique(cells[order], return_index=True)[1]]
    breakers = []
    rows = zip(best.tolist(), cells[best].tolist(), scores[best].tolist(), strict=True)
    for row, cell, score in rows:
        if score > records.get(cell, -np.inf):
            records[cell] = score + _MARGIN
            breakers.append(row)
    return breakers
