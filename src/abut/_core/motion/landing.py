"""The end of a stride that meets one flat face, and slides along it."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.geometry.shape_cast import Sweep
from abut._core.motion.integrate import Flight
from abut._core.motion.trajectory_builder import Course
from abut._core.storage.bodies import Bodies


class Landing:
    def __init__(self, flight: Flight, hits: Hits) -> None:
        self.flight = flight
        self.hits = hits
        self.sweep = Sweep(flight.bodies, flight.index.shapes)
        self.me = self.sweep.me
        self.course = Course(self.sweep, flight.paths)

    def take(
        self, bodies: Bodies, slot: int, solid: int, time: float, fall: float, dt: float
    ) -> None:
        """Move a body that meets a floor or a ceiling, and set all that the mover would."""
        self._approach(bodies, slot, time, fall, dt)
        pad = 0.5 * consts.PROBE
        self._collect(solid, self.me.x0 - pad, self.me.y0 - pad, self.me.x1 + pad, self.me.y1 + pad)
        piece = max(self.sweep.pieces.count - 1, 0) if fall > 0.0 else 0  # rows come from the top
        self._hit(slot, piece, 0.0, -1.0 if fall > 0.0 else 1.0, time, fall)
        self._slide(slot, bodies.vx[slot] * dt, 0.0, time)
        bodies.vy[slot] = 0.0
        bodies.flags[slot] |= consts.ON_FLOOR if fall > 0.0 else consts.ON_CEILING
        bodies.floor[slot] = bodies.id[solid]

    def bump(
        self, bodies: Bodies, slot: int, solid: int, time: float, fall: float, dt: float
    ) -> None:
        """Likewise, one that meets a wall."""
        self._approach(bodies, slot, time, fall, dt)
        rightward = bodies.vx[slot] > 0.0
        pad = 0.5 * consts.PROBE
        x = self.me.x1 if rightward else self.me.x0
        self._collect(solid, x - pad, self.me.y0 - pad, x + pad, self.me.y1 - pad)
        for piece in range(self.sweep.pieces.count):
            self._hit(slot, piece, -1.0 if rightward else 1.0, 0.0, time, fall)
        self._slide(slot, 0.0, fall * dt, time)
        bodies.vx[slot] = 0.0
        bodies.vy[slot] = fall + 0.0
        bodies.flags[slot] |= consts.WALL_RIGHT if rightward else consts.WALL_LEFT

    def _approach(self, bodies: Bodies, slot: int, time: float, fall: float, dt: float) -> None:
        self.me.become(bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot], 0.0)
        self.course.start(bodies.w[slot], bodies.h[slot])
        self.course.advance(bodies.vx[slot] * dt, fall * dt, 0.0, time)
        bodies.first_hit[slot] = self.hits.count

    def _collect(self, solid: int, x0: float, y0: float, x1: float, y1: float) -> None:
        self.sweep.pieces.region.set(x0, y0, x1, y1, 0.0, 0.0)
        self.sweep.pieces.count = 0
        self.sweep.pieces.collect(solid)

    def _hit(self, slot: int, piece: int, nx: float, ny: float, time: float, fall: float) -> None:
        """Lie exactly against a piece, and record it."""
        self.sweep.pieces.nx[piece] = nx
        self.sweep.pieces.ny[piece] = ny
        self.course.align(piece, nx, ny)
        self.hits.record_tiles(slot, self.sweep, piece, time, self.flight.bodies.vx[slot], fall)

    def _slide(self, slot: int, dx: float, dy: float, time: float) -> None:
        self.course.mark(time)
        self.course.advance(dx, dy, time, 1.0)
        self.course.finish(slot)
        self.flight.restamp(slot)
