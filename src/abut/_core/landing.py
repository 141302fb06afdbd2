"""The end of a stride that meets one flat floor or ceiling, and slides along it."""

from __future__ import annotations

from abut._core import consts
from abut._core.bodies import Bodies
from abut._core.course import Course
from abut._core.flight import Flight
from abut._core.meetings import Hits
from abut._core.sweep import Sweep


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
        """Move a body that meets a solid at a time, and set all that the mover would."""
        dx = bodies.vx[slot] * dt
        self.me.become(bodies.x0[slot], bodies.y0[slot], bodies.x1[slot], bodies.y1[slot], 0.0)
        self.course.start(bodies.w[slot], bodies.h[slot])
        self.course.advance(dx, fall * dt, 0.0, time)
        piece = self._meet(solid, -1.0 if fall > 0.0 else 1.0)
        self.course.mark(time)
        bodies.first_hit[slot] = self.hits.count
        self.hits.record_tiles(slot, self.sweep, piece, time, bodies.vx[slot], fall)
        self.course.advance(dx, 0.0, time, 1.0)
        self.course.finish(slot)
        self.flight.restamp(slot)
        bodies.vy[slot] = 0.0
        bodies.flags[slot] |= consts.ON_FLOOR if fall > 0.0 else consts.ON_CEILING
        bodies.floor[slot] = bodies.id[solid]

    def _meet(self, solid: int, ny: float) -> int:
        """Lie exactly against the floor or ceiling, and return its piece."""
        pad = 0.5 * consts.PROBE
        x0 = self.me.x0 - pad
        y0 = self.me.y0 - pad
        self.sweep.pieces.region.set(x0, y0, self.me.x1 + pad, self.me.y1 + pad, 0.0, 0.0)
        self.sweep.pieces.count = 0
        self.sweep.pieces.collect(solid)
        piece = max(self.sweep.pieces.count - 1, 0) if ny < 0.0 else 0  # rows come from the top
        self.sweep.pieces.nx[piece] = 0.0
        self.sweep.pieces.ny[piece] = ny
        self.course.align(piece, 0.0, ny)
        return piece
