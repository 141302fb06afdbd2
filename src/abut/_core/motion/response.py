"""Collision response: what hits do to a body's own velocity."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.candidates import Candidates
from abut._core.motion.ground import Ground
from abut._core.motion.plane_solver import PlaneSolver


class Response:
    def __init__(self, candidates: Candidates, ground: Ground) -> None:
        self.candidates = candidates
        self.ground = ground
        self.planes = ground.walls
        self.vx = self.vy = 0.0
        self.drift_x = self.drift_y = 0.0
        self.wanted_x = self.wanted_y = 0.0  # the two together, before any slide
        self.falls = False  # only a body with gravity has floors to walk on
        self.pull = 0.0  # the falling speed that gravity adds in this step
        self.grounded = False
        self.bounces = 0

    def set_off(self, vx: float, vy: float) -> None:
        self.vx = vx
        self.vy = vy
        self.wanted_x = self.pace()
        self.wanted_y = self.descent()

    def halt(self) -> None:
        """For the rest of the step."""
        self.vx = self.vy = self.drift_x = self.drift_y = 0.0

    def keep_along(self, x: float, y: float) -> None:
        """Keep only the motion along a unit vector."""
        own = self.vx * x + self.vy * y
        drift = self.drift_x * x + self.drift_y * y
        self.drift_x = drift * x
        self.drift_y = drift * y
        self.set_off(own * x, own * y)

    def pace(self) -> float:
        return self.vx + self.drift_x

    def descent(self) -> float:
        return self.vy + self.drift_y

    def resting_vy(self) -> float:
        """On a floor, it keeps what holds it down against an upward drift."""
        return max(0.0, -self.drift_y)

    def turns_back(self, x: float, y: float) -> bool:
        """Whether sliding has led it against the way that it wanted to go.

        Then what it wanted, projected on both faces of the corner at once, is nothing.
        """
        return x * self.wanted_x + y * self.wanted_y < 0.0

    def rule(self, proxy: int) -> int:
        group = self.candidates.bodies.group[self.candidates.proxies.slot[proxy]]
        return self.candidates.matrix.rule(self.candidates.group, group)

    def bounciness(self, proxy: int) -> float:
        group = self.candidates.bodies.group[self.candidates.proxies.slot[proxy]]
        return self.candidates.matrix.bounce(self.candidates.group, group)

    def is_batted(self, proxy: int, speed: float) -> bool:
        """Whether a turning solid that it bounces off comes fast enough to throw it its height."""
        height = self.candidates.me.y1 - self.candidates.me.y0
        gravity = self.candidates.bodies.gravity[self.candidates.slot]
        throws = speed > 0.0 and speed * speed > 2.0 * gravity * height
        return throws and self.candidates.proxies.is_turning(proxy) and self.bounciness(proxy) > 0.0

    def is_floor(self, plane: int) -> bool:
        proxy = self.planes.proxy[plane]
        if not self.falls or proxy == consts.NONE:
            return False
        return self.ground.is_walkable(proxy, self.planes.nx[plane], self.planes.ny[plane])

    def apply(self, first: int, time: float) -> None:
        """Answer the planes from `first` on, which were all just hit."""
        hardest = self._hardest_hit(first)
        while hardest != consts.NONE:
            self.planes.answered[hardest] = 1
            self._stop_or_bounce(hardest, time)
            hardest = self._hardest_hit(first)
        for plane in range(first, self.planes.count):
            if self.is_floor(plane) and self._stays_on(plane):
                self._land(plane)
        for plane in range(self.planes.count):
            if self.falls and not self.is_floor(plane):
                gradient = self.ground.gradient
                self.vx = pace_against(
                    self.planes, plane, self.vx, self.vy, self.grounded, gradient
                )
        if not self.grounded:
            self.planes.project(self.vx, self.vy, True)
            self.vx = self.planes.x
            self.vy = self.planes.y

    def _impact(self, plane: int) -> float:
        """How fast it goes into a plane: relative to the solid, if it bounces off that."""
        proxy = self.planes.proxy[plane]
        if self.rule(proxy) & consts.STOP:
            return -self.planes.along(plane, self.pace(), self.descent())
        impact = -self.planes.along(plane, self.vx, self.vy)
        return impact + self.planes.advance[plane] if self.bounciness(proxy) > 0.0 else impact

    def _stays_on(self, plane: int) -> bool:
        if self.is_batted(self.planes.proxy[plane], self.planes.advance[plane]):
            return False
        drift = self.planes.along(plane, self.drift_x, self.drift_y)
        if self.bounciness(self.planes.proxy[plane]) > 0.0:
            return self._impact(plane) >= min(drift, 0.0)
        return self.planes.along(plane, self.vx, self.vy) + drift <= 0.0

    def _hardest_hit(self, first: int) -> int:
        """Of several at once, so that the outcome does not depend on the order of the solids."""
        hardest = consts.NONE
        for plane in range(first, self.planes.count):
            struck = not self.planes.answered[plane] and self._impact(plane) > 0.0
            if struck and (hardest == consts.NONE or self._is_harder(plane, hardest)):
                hardest = plane
        return hardest

    def _is_harder(self, plane: int, other: int) -> bool:
        lead = self._impact(plane) - self._impact(other)
        if lead != 0.0:
            return lead > 0.0
        if self.planes.ny[plane] != self.planes.ny[other]:
            return self.planes.ny[plane] < self.planes.ny[other]
        if self.planes.nx[plane] != self.planes.nx[other]:
            return self.planes.nx[plane] < self.planes.nx[other]
        return self._liveliness(plane) > self._liveliness(other)

    def _liveliness(self, plane: int) -> float:
        proxy = self.planes.proxy[plane]
        return consts.FOREVER if self.rule(proxy) & consts.STOP else self.bounciness(proxy)

    def _land(self, plane: int) -> None:
        if not self.grounded:
            self.ground.gradient = self.planes.nx[plane] / -self.planes.ny[plane]
        self.grounded = True
        self.set_off(self.vx, self.resting_vy())

    def _stop_or_bounce(self, plane: int, time: float) -> None:
        proxy = self.planes.proxy[plane]
        if self.rule(proxy) & consts.STOP:
            self.halt()
        elif self.bounciness(proxy) > 0.0:
            rebound = self._rebound(plane, self.bounciness(proxy), time)
            if self.candidates.matrix.mutual[self.candidates.group] and not self.grounded:
                lift = -self.planes.ny[plane] * self.pull
                rebound = keep_energy(rebound, self.bounciness(proxy), lift, time)
            if rebound > 0.0 or self.is_batted(proxy, self.planes.advance[plane]):
                self._reflect(plane, min(rebound + self.planes.advance[plane], consts.LIMIT))
            elif self._is_cradled():
                self.vx = self.vy = 0.0

    def _rebound(self, plane: int, bounciness: float, time: float) -> float:
        """A slow ball settles on a steep face as on a floor, or it would rattle in a valley."""
        impact = self._impact(plane)
        slow = (abs(self.vx) + abs(self.vy)) * (1.0 - bounciness) <= 2.0 * self.pull
        settles = self.falls and not self.grounded and self.planes.ny[plane] < 0.0 and slow
        if not (settles or self.is_floor(plane)):
            return impact * bounciness
        return 0.0 if self.grounded else floor_rebound(impact, bounciness, self.pull, time)

    def _is_cradled(self) -> bool:
        """Whether the planes, with no floor among them, leave it no way down."""
        for plane in range(self.planes.count):
            if self.is_floor(plane):
                return False
        self.planes.project(0.0, 1.0, True)
        return self.planes.y <= 0.0

    def _reflect(self, plane: int, rebound: float) -> None:
        nx = self.planes.nx[plane]
        ny = self.planes.ny[plane]
        across = self.vy * nx - self.vx * ny
        self.set_off(rebound * nx - across * ny, rebound * ny + across * nx)
        self.grounded = self.grounded and self.vy == self.resting_vy()
        self.bounces += 1


def is_hard(impact: float, pull: float) -> bool:
    """What gravity adds in two steps is only the settling of a pile. Rounding must not choose."""
    return impact > 2.0 * pull + consts.CREEP


def floor_rebound(impact: float, bounciness: float, pull: float, time: float) -> float:
    """0 once a ball should come to rest."""
    if impact <= pull:
        return 0.0
    # A step's gravity comes all at once, which would feed a small bounce for ever.
    if bounciness < 1.0 and impact * (1.0 - bounciness) <= pull:
        impact -= pull * max(0.0, 1.0 - 2.0 * time)
    return impact * bounciness if impact * bounciness > pull else 0.0


def keep_energy(rebound: float, bounciness: float, pull: float, time: float) -> float:
    """Correct a perfect bounce for the `pull` toward the face that is yet to come, or is past.

    A step's velocity is that of its middle. The errors even out for a ball alone, but balls that
    meet each other would heat up.
    """
    if bounciness != 1.0 or rebound == 0.0:
        return rebound
    return max(rebound + pull * (2.0 * time - 1.0), 0.0)


def pace_against(
    planes: PlaneSolver, plane: int, vx: float, vy: float, grounded: bool, gradient: float
) -> float:
    """Take a wall out of the horizontal speed, so that sliding along it lifts nothing."""
    retreat = planes.retreat[plane]
    if grounded:
        rate = planes.along(plane, 1.0, gradient)
        return -retreat / rate if abs(rate) > consts.EPS and vx * rate < -retreat else vx
    if planes.ny[plane] < 0.0 and vx * planes.nx[plane] < -consts.CREEP * abs(vx):
        allowed = (-retreat - vy * planes.ny[plane]) / planes.nx[plane]
        return max(min(vx, 0.0), min(allowed, max(vx, 0.0)))
    return vx
