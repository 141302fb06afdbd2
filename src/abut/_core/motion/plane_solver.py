"""The plane solver: the nearest velocity that all the planes pressing on a body allow."""

from __future__ import annotations

from abut._core import consts
from abut._core.storage.table import Table


class PlaneSolver(Table):
    def __init__(self) -> None:
        self.set_up()
        self.slack = consts.EPS  # how far past a plane a velocity may go
        self.x = self.y = 0.0  # what `project` found

    def declare(self) -> None:
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.speed = self.real_column("speed")  # how far it comes toward the body in a step
        # In terms of the body's own velocity: what it may keep toward the plane, and what it
        # bounces relative to.
        self.retreat = self.real_column("retreat")
        self.advance = self.real_column("advance")
        self.proxy = self.int_column("proxy")  # NONE for the edge of the world
        self.answered = self.int_column("answered")

    def push(self, nx: float, ny: float, speed: float, proxy: int) -> int:
        plane = self.add()
        self.nx[plane] = nx
        self.ny[plane] = ny
        self.speed[plane] = speed
        self.retreat[plane] = self.advance[plane] = 0.0
        self.proxy[plane] = proxy
        self.answered[plane] = proxy == consts.NONE
        return plane

    def along(self, plane: int, x: float, y: float) -> float:
        return self.nx[plane] * x + self.ny[plane] * y

    def project(self, x: float, y: float, own: bool) -> bool:
        """Find the allowed velocity nearest to this one. False if the body is crushed.

        A body's own velocity only loses what goes into a plane. Its motion is pushed as well.
        """
        self.x = x
        self.y = y
        free = True
        for plane in range(self.count):
            lack = self._limit(plane, own) - self.along(plane, x, y)
            if lack > 0.0:
                free = False
                self._slide(plane, x, y, own)
                if self.allows(self.x, self.y, own):
                    return True
        return free or self._project_on_corner(x, y, own)

    def _limit(self, plane: int, own: bool) -> float:
        return -self.retreat[plane] if own else self.speed[plane]

    def _slide(self, plane: int, x: float, y: float, own: bool) -> None:
        limit = self._limit(plane, own)
        nx = self.nx[plane]
        ny = self.ny[plane]
        across = y * nx - x * ny
        self.x = limit * nx - across * ny
        self.y = limit * ny + across * nx

    def allows(self, x: float, y: float, own: bool) -> bool:
        slack = self.slack * max(1.0, consts.EPS * (abs(x) + abs(y)))
        for plane in range(self.count):
            if self.along(plane, x, y) < self._limit(plane, own) - slack:
                return False
        return True

    def _project_on_corner(self, x: float, y: float, own: bool) -> bool:
        nearest = consts.FOREVER
        self.x = self.y = 0.0
        fastest = self.escape_speed(abs(x) + abs(y))
        for p in range(self.count):
            for q in range(p):
                turn = self.nx[p] * self.ny[q] - self.ny[p] * self.nx[q]
                if abs(turn) <= consts.EPS:
                    continue
                cx = (self._limit(p, own) * self.ny[q] - self._limit(q, own) * self.ny[p]) / turn
                cy = (self._limit(q, own) * self.nx[p] - self._limit(p, own) * self.nx[q]) / turn
                distance = (cx - x) * (cx - x) + (cy - y) * (cy - y)
                if distance < nearest and abs(cx) + abs(cy) <= fastest and self.allows(cx, cy, own):
                    nearest = distance
                    self.x = cx
                    self.y = cy
        return nearest != consts.FOREVER or self.allows(0.0, 0.0, own)

    def escape_speed(self, speed: float) -> float:
        """A wedge that would squirt a body out faster than this crushes it instead."""
        return consts.SQUIRT * max(speed, self.fastest())

    def fastest(self) -> float:
        speed = 0.0
        for plane in range(self.count):
            speed = max(speed, abs(self.speed[plane]))
        return speed

    def limit_on_floor(
        self, proxy: int, gradient: float, ux: float, uy: float, pace: float, lifts: bool
    ) -> float:
        """The allowed pace along a floor that is nearest to this one, or FOREVER if none is.

        With `lifts`, a plane that rises from below is left out: it would shoot the body aside.
        """
        low = -consts.FOREVER
        high = consts.FOREVER
        for plane in range(self.count):
            if self.proxy[plane] == proxy:
                continue
            rate = self.along(plane, 1.0, gradient)
            lack = self.speed[plane] - self.along(plane, ux, uy)
            up = self.along(plane, gradient, -1.0)
            if lifts and lack > self.slack and up > abs(rate) + consts.EPS:
                continue
            if rate > consts.EPS:
                low = max(low, lack / rate)
            elif rate < -consts.EPS:
                high = min(high, lack / rate)
            elif lack > self.slack:
                return consts.FOREVER
        allowed = max(low, min(pace, high))
        fastest = self.escape_speed(abs(pace) + abs(ux) + abs(uy))
        return allowed if low <= high + self.slack and abs(allowed) <= fastest else consts.FOREVER
