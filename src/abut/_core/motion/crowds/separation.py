"""Soft bodies ease each other aside, by one solve before anything moves.

The result only drifts the bodies, so the mover still keeps them out of solids.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.motion import kinematics
from abut._core.motion.candidates import Candidates
from abut._core.motion.crowds.crowd import Crowd
from abut._core.motion.crowds.neighbours import Neighbours
from abut._core.motion.crowds.soft_pairs import SoftPairs
from abut._core.motion.crowds.soft_solver import Forces, Shifts, SoftSolver
from abut._core.motion.crowds.soft_walls import SoftWalls
from abut._core.spatial.broadphase import Broadphase
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Separation(Table):
    """A row for each slot."""

    def __init__(self, broadphase: Broadphase, candidates: Candidates, forces: Forces) -> None:
        self.set_up()
        self.bodies = candidates.bodies
        self.crowd = Crowd(candidates.index)
        self.runs: IntList = self.crowd.runs
        self.neighbours = Neighbours(self.crowd, broadphase)
        self.rows = SoftSolver(forces)
        self.shifts: Shifts = self.rows.shifts
        self.walls = SoftWalls(self.crowd, candidates, self.rows)
        self.pairs = SoftPairs(self.crowd, candidates.sweep)

    def declare(self) -> None:
        self.drift_x = self.real_column("drift_x")  # its own
        self.drift_y = self.real_column("drift_y")
        self.lent = self.int_column("lent")  # the flags that it only has for the drift

    def before_move(self, dt: float) -> None:
        self.rows.count = self.runs.count = 0
        if self._make_room(self.bodies.count + 1):
            self.crowd.list_members(self.bodies, self.crowd.index.active, dt)
            self.shifts.clear(self.bodies.count, self.bodies.count + 1)
        for run in range(0, self.runs.count, 2):
            self.shifts.clear(self.runs.at[run], self.runs.at[run + 1])
            self.pairs.clear(self.runs.at[run], self.runs.at[run + 1])
            self.walls.add_run(self.bodies, self.runs.at[run], self.runs.at[run + 1], dt)
        self.rows.walls = self.rows.count
        self.neighbours.update(self.bodies)
        if self.runs.count == 0:
            self.rows.forces.count = 0
        elif dt > 0.0 and self.rows.reserve(self.rows.walls + self.neighbours.keys.count):
            self.pairs.add_all(self.neighbours.keys, self.rows)
            self.rows.solve(self.shifts)
        for run in range(0, self.runs.count, 2):
            self._lend_drift(self.bodies, self.runs.at[run], self.runs.at[run + 1], dt)

    def _make_room(self, slots: int) -> bool:
        room = self.reserve(slots) and self.crowd.reserve(slots) and self.shifts.reserve(slots)
        return room and self.neighbours.reserve(slots) and self.pairs.reserve(slots)

    def after_move(self, bodies: Bodies) -> None:
        for run in range(0, self.runs.count, 2):
            self._restore_drift(bodies, self.runs.at[run], self.runs.at[run + 1])
            self.neighbours.widen(bodies, self.runs.at[run], self.runs.at[run + 1])

    def _lend_drift(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        for slot in range(first, end):
            self.lent[slot] = consts.EXTRAS & ~bodies.flags[slot]
            bodies.flags[slot] |= consts.EXTRAS
        for slot in range(first, end):
            x = self.shifts.at[2 * slot]
            y = self.shifts.at[2 * slot + 1]
            time = kinematics.own_time(bodies, slot, dt)
            rate = (1.0 if abs(x) + abs(y) > consts.EPS else 0.0) / max(time, 1.0 / consts.FOREVER)
            own_x = self.drift_x[slot] = bodies.drift_x[slot]
            own_y = self.drift_y[slot] = bodies.drift_y[slot]
            bodies.drift_x[slot] = kinematics.within_limit(own_x + x * rate)
            bodies.drift_y[slot] = kinematics.within_limit(own_y + y * rate)

    def _restore_drift(self, bodies: Bodies, first: int, end: int) -> None:
        for slot in range(first, end):
            bodies.drift_x[slot] = self.drift_x[slot]
            bodies.drift_y[slot] = self.drift_y[slot]
            bodies.flags[slot] &= ~self.lent[slot]
