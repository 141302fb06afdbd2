"""The walls that bear soft bodies. Without them, a crowd would count on room behind a wall."""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import narrow_phase
from abut._core.motion import kinematics
from abut._core.motion.candidates import Candidates
from abut._core.motion.crowds import soft, soft_solver
from abut._core.motion.crowds.crowd import Crowd
from abut._core.motion.crowds.soft_solver import SoftSolver
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies


class SoftWalls:
    def __init__(self, crowd: Crowd, candidates: Candidates, rows: SoftSolver) -> None:
        self.crowd = crowd
        self.candidates = candidates
        self.sweep = candidates.sweep
        self.index = candidates.index
        self.rows = rows

    def add_run(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        for slot in range(first, end):
            if bodies.flags[slot] & consts.SURFACES and self.crowd.field(slot, soft.MOBILITY) > 0.0:
                self._add_solids(bodies, slot, dt)

    def _add_solids(self, bodies: Bodies, slot: int, dt: float) -> None:
        falls = bodies.gravity[slot] != 0.0
        if falls and not bodies.flags[slot] & (consts.WALL_LEFT | consts.WALL_RIGHT):
            return
        size = max(bodies.w[slot], bodies.h[slot])
        if not (falls or self._may_have_wall(bodies, slot, consts.JAMB * size)):
            return
        self.candidates.patient = False
        self.candidates.start(slot, 0.0, consts.JAMB * size, False)
        for proxy in range(self.sweep.proxies.count):
            if self.sweep.proxies.one_way[proxy] or not self.sweep.is_near(proxy, 0.0, 0.0):
                continue
            if abs(self.sweep.pair.gap()) > consts.SKIN or self.sweep.pair.rank == consts.CORNER:
                continue
            nx = self.sweep.pair.nx
            ny = self.sweep.pair.ny
            solid = self.sweep.proxies.slot[proxy]
            across, down = axes.into(bodies.down(slot), nx, ny)
            if falls and not narrow_phase.is_floor(across, -abs(down), bodies.max_gradient[slot]):
                nx, ny = axes.out_of(bodies.down(slot), math.copysign(1.0, across), 0.0)
                self._add_solid(bodies, slot, solid, nx, ny, dt)
            elif not falls and self._gives_support(nx, ny, size):
                self._add_solid(bodies, slot, solid, nx, ny, dt)

    def _may_have_wall(self, bodies: Bodies, slot: int, reach: float) -> bool:
        """False if there is only one solid within reach, which is too short to give support."""
        self.index.search_near(slot, reach, bodies.group[slot])
        if self.index.found.count != 1:
            return True
        solid = self.index.found.at[0]
        return bodies.kind[solid] != consts.BOX or max(bodies.w[solid], bodies.h[solid]) > reach

    def _gives_support(self, nx: float, ny: float, size: float) -> bool:
        """Only a long, flat wall does.

        By its end, rigid discs would lock into an arch across a door. On a curve the touch comes
        and goes, and would shake the crowd.
        """
        self.sweep.pair.reach(nx, ny, ny, -nx)
        if self.sweep.pair.is_round() and self.sweep.pair.rank == consts.ARC:
            return False
        dx, dy = size * ny, size * -nx
        return self._wall_goes_on(dx, dy) and self._wall_goes_on(-dx, -dy)

    def _wall_goes_on(self, dx: float, dy: float) -> bool:
        """For a few such steps, or up to another wall that bars the way."""
        for step in range(1, consts.JAMB + 1):
            gap = self._gap_at(step * dx, step * dy)
            if abs(gap) > consts.PROBE:
                return gap < 0.0
        return True

    def _gap_at(self, dx: float, dy: float) -> float:
        least = consts.FOREVER
        for proxy in range(self.sweep.proxies.count):
            self.sweep.proxies.load(proxy, self.sweep.pair.b, 0.0)
            self.sweep.pair.b.shift(-dx, -dy)
            near = min(self.sweep.pair.overlap_x(), self.sweep.pair.overlap_y()) >= -consts.PROBE
            if near and not self.sweep.proxies.one_way[proxy]:
                least = min(least, self.sweep.pair.gap())
        return least

    def _add_solid(
        self, bodies: Bodies, slot: int, solid: int, nx: float, ny: float, dt: float
    ) -> None:
        time = kinematics.own_time(bodies, solid, dt)
        dx = self.crowd.field(slot, soft.DX) - bodies.vx[solid] * time
        dy = self.crowd.field(slot, soft.DY) - bodies.vy[solid] * time
        row = self.rows.add()
        mobility = self.crowd.field(slot, soft.MOBILITY)
        soft_solver.set_goal(self.rows, row, nx, ny, -(nx * dx + ny * dy), bodies.mass[slot])
        soft_solver.join(self.rows, row, slot, bodies.count, nx, ny, mobility, 0.0)
        self.rows.record[soft.WIDTH * row + soft.FORCE] = 0.0
