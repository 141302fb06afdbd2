"""One blocked body's move.

Time runs from 0 to 1, leg by leg. Each leg takes the velocity that the body wants, its own plus its
support's, and bends it to the planes that it is pressed against. It is then swept to the next
event: a hit, the end of a face, or a solid changing course. Sliding, carrying, pushing and
crushing all come from that loop.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion import plane_solver
from abut._core.motion.candidates import Obstacles
from abut._core.motion.depenetration import Escape
from abut._core.motion.ground import Footing
from abut._core.motion.peers import Peers
from abut._core.motion.plane_solver import Planes
from abut._core.motion.response import Response
from abut._core.motion.step_and_corner import Detours
from abut._core.motion.trajectory_builder import Course


class Mover:
    def __init__(self, obstacles: Obstacles, hits: Hits) -> None:
        self.obstacles = obstacles
        self.bodies = obstacles.bodies
        self.turns = obstacles.turns
        self.sweep = obstacles.sweep
        self.pieces = obstacles.pieces
        self.me = obstacles.me
        self.hits = hits
        self.planes = Planes()
        self.footing = Footing(self.sweep, self.planes)
        self.own = Response(obstacles, self.footing)
        self.course = Course(self.sweep, obstacles.paths)
        self.detours = Detours(self.own, self.course)
        self.peers = Peers(obstacles, self.planes)
        self.escape = Escape(self.sweep)
        self.slot = self.turn = self.flags = self.first_hit = 0
        self.dt = 0.0  # turns its own velocity into distance
        self.fall = 0.0  # its falling speed, should it lose its floor
        self.time = 0.0
        self.wx = self.wy = 0.0  # the motion of this leg, per step
        self.walking = False  # on the support in `footing`
        self.ground = consts.NONE  # the body that it has stood on all along

    def step(self, turn: int, dt: float) -> None:
        """Move by the body's velocity and gravity."""
        slot = self.turns.slot[turn]
        self.footing.dt = dt
        self.fall = self.bodies.falling_speed(slot, self.bodies.vy[slot], dt)
        self.own.pull = self.bodies.gravity[slot] * dt
        self._start(turn, dt, self.bodies.vx[slot], self.bodies.vy[slot], True)
        self._run()

    def shift(self, turn: int, dx: float, dy: float, driven: bool) -> None:
        """Move between steps: by a distance, or only as far as it is carried and pushed."""
        self.footing.dt = self.own.pull = 0.0
        self.fall = dy
        self._start(turn, 1.0, dx, dy, driven)
        self.own.grounded = self.own.grounded and self.bodies.vy[self.slot] >= 0.0
        if driven:
            self.flags &= ~consts.PINNED
        self._run()

    def is_interrupted(self) -> bool:
        """Whether another body has to move first. If so, nothing has changed."""
        return self.obstacles.waits_for != consts.NONE or self.peers.called != consts.NONE

    def _start(self, turn: int, dt: float, vx: float, vy: float, driven: bool) -> None:
        slot = self.turns.slot[turn]
        self.slot = slot
        self.turn = turn
        self.flags = self.bodies.flags[slot]
        self.first_hit = self.hits.count
        self.dt = dt
        self.time = 0.0
        self.planes.count = self.own.bounces = 0
        self.peers.called = self.ground = consts.NONE
        self.walking = False
        self.turns.jam_x[turn] = 0.0
        self.own.vx = vx
        self.own.vy = vy
        self.own.falls = self.bodies.gravity[slot] > 0.0
        self.own.grounded = self.own.falls and vy >= 0.0 and self.turns.drift_y[turn] >= 0.0
        self.footing.step_up = self.bodies.step_up[slot] if self.flags & consts.ON_FLOOR else 0.0
        if vx != 0.0:
            self.flags = self.flags & ~consts.HEADED_LEFT | (consts.HEADED_LEFT if vx < 0 else 0)
        reach = (abs(vx) + abs(self.fall)) * dt
        self.obstacles.lifts_riders = self.fall >= 0.0
        near = reach <= self.bodies.w[slot] + self.bodies.h[slot]
        self.obstacles.start(slot, 0.0, reach if near else 0.0)
        self.course.start(self.bodies.w[slot], self.bodies.h[slot])
        if driven and self.flags & consts.DROPPING:
            self._drop()

    def _drop(self) -> None:
        self.flags &= ~consts.DROPPING
        sinking = self.obstacles.let_go_of_one_ways(self.own.vx * self.dt)
        if sinking > 0.0:
            self.fall = max(self.fall, sinking / self.dt + self.own.pull)

    def _run(self) -> None:
        if self.is_interrupted():
            return
        if self.obstacles.is_inside_solid() and not self._leave_overlap():
            self.obstacles.go_to(1.0)
            self._set_crushed(self.obstacles.is_inside_solid())
            return
        self._set_crushed(False)
        self._settle_fall()
        self._travel()

    def _set_crushed(self, crushed: bool) -> None:
        if not crushed:
            self.flags &= ~(consts.CRUSHED | consts.PINNED)
            return
        if not self.turns.flags[self.turn] & consts.CRUSHED:
            self.flags |= consts.NEWLY_CRUSHED
        self.flags |= consts.CRUSHED
        self.ground = consts.NONE

    def _leave_overlap(self) -> bool:
        if self.flags & consts.PINNED:
            return False
        self.obstacles.surround(max(self.course.w, self.course.h))
        if self.is_interrupted() or not self.escape.find(self.course.w, self.course.h):
            return False
        self.course.shift(self.escape.dx, self.escape.dy)
        self._align_to_escape(self.escape.face)
        self._align_to_escape(self.escape.other_face)
        self.course.mark(0.0)
        return True

    def _align_to_escape(self, face: int) -> None:
        self.course.align(self.escape.piece[face], self.escape.nx[face], self.escape.ny[face])

    def _settle_fall(self) -> None:
        """Start on the ground or in the air. A body that comes in falling lands at once."""
        if self.own.grounded and self.own.vy > 0.0:
            found = self.footing.find(self.own.vx * self.dt, 0.0)
            self.own.grounded = found and self.own.bounciness(self.footing.piece) == 0.0
            if self.own.grounded:
                self.own.vy = self.fall
                self.pieces.nx[self.footing.piece] = self.footing.nx
                self.pieces.ny[self.footing.piece] = self.footing.ny
                self._record_hits(self.footing.piece)
                self.fall = self.own.pull
        self.own.vy = 0.0 if self.own.grounded else self.fall

    def _travel(self) -> None:
        for leg in range(2 * consts.MAX_LEGS):
            if self.time >= 1.0 or self.is_interrupted():
                return
            if leg == consts.MAX_LEGS or self.own.bounces >= consts.MAX_BOUNCES:
                self.dt = 0.0  # its own motion is over, but it can still be pushed
            if self._steer():
                self._go_on(1.0 - self.time)
            elif self.planes.fastest() * (1.0 - self.time) <= consts.EPS:
                self.wx = self.wy = 0.0  # what is left of the squeeze is within the tolerance
                self._advance(self.obstacles.until - self.time)
            elif not (
                self._passes_on_force() or self._slip_off_one_way() or self.peers.weigh_on_mount()
            ):
                self._set_crushed(True)
                self.flags |= consts.PINNED
                return

    def _go_on(self, left: float) -> None:
        if self.walking and self.peers.bear_down(self.turn, self.footing.piece, self.wy, left):
            return
        if not self.obstacles.cover(self.wx * left, self.wy * left, self.planes.count > 0):
            self._take_leg()

    def _steer(self) -> bool:
        """Choose the motion of the next leg. False if no motion avoids every plane."""
        if self._aim(self.own.vx * self.dt, self.own.vy * self.dt):
            if (
                self.walking
                and self.own.vx != 0.0
                and self.own.rule(self.footing.piece) & consts.STOP
            ):
                self.own.vx = 0.0
                return self._steer()
            if self.own.grounded and not self.walking and not self.footing.squeezed:
                self.own.grounded = False
                self.own.vy = self.fall if self.time == 0.0 else min(self.fall, self.own.pull)
                return self._steer()
            return True
        return False

    def _aim(self, dx: float, dy: float) -> bool:
        drift_x = self.turns.drift_x[self.turn]
        drift_y = self.turns.drift_y[self.turn]
        self.walking = self.own.grounded and self.footing.find(dx, drift_x)
        if self.walking and drift_y < min(self.footing.wy - consts.EPS, 0.0):
            self.walking = self.footing.squeezed = False  # a peer lifts it off its floor
        if self.walking:
            self.wx = self.footing.wx
            self.wy = self.footing.wy
            return True
        self.wx = plane_solver.with_drift(dx, drift_x, 0.0)
        self.wy = plane_solver.with_drift(dy, drift_y, 0.0)
        if self.planes.count == 0:
            return True
        allowed = self.planes.project(self.wx, self.wy, False)
        self.wx = self.planes.x
        self.wy = self.planes.y
        return allowed

    def _slip_off_one_way(self) -> bool:
        """A one-way surface that rises crushes nothing: it lets go."""
        for plane in range(self.planes.count):
            piece = self.planes.piece[plane]
            if piece != consts.NONE and self.pieces.one_way[piece] and self.planes.speed[plane] > 0:
                self._release_planes()
                self.obstacles.let_go_of(piece)
                return True
        return False

    def _release_planes(self) -> None:
        for plane in range(self.planes.count):
            if self.planes.piece[plane] != consts.NONE:
                self.pieces.skipped[self.planes.piece[plane]] &= ~consts.HELD
        self.planes.count = 0

    # Legs

    def _take_leg(self) -> None:
        span = self._free_span()
        if self.walking:
            self.pieces.skipped[self.footing.piece] |= consts.HELD
        free = self.sweep.run(self.wx * span, self.wy * span, span)
        if self.walking and not self._has_plane(self.footing.piece):
            self.pieces.skipped[self.footing.piece] &= ~consts.HELD
        moves = free > 0.0 and span > 0.0
        if moves and self._passes_on_force():
            return
        curves = moves and self.walking and self.footing.on_arc
        if moves:
            self._advance(span * min(free, 1.0))
        if free != consts.FOREVER:
            self._meet()
        elif max(-self.me.x0, self.me.x1, -self.me.y0, self.me.y1) >= consts.LIMIT - 4 * consts.EPS:
            self._meet_edge()
        if curves:
            self._follow_arc(span * min(free, 1.0))

    def _has_plane(self, piece: int) -> bool:
        plane = 0
        while plane < self.planes.count and self.planes.piece[plane] != piece:
            plane += 1
        return plane < self.planes.count

    def _free_span(self) -> float:
        """The time until something other than a hit changes the motion."""
        span = self.obstacles.until - self.time
        if self.walking:
            span = min(span, self.footing.reach)
        span = span_to_edge(self.me.x0, self.me.x1, self.wx, span)
        span = span_to_edge(self.me.y0, self.me.y1, self.wy, span)
        # A push, or a wall that holds back a carry, ends where the body slides off it.
        for plane in range(self.planes.count):
            if self.planes.piece[plane] != consts.NONE and self._is_forcing(plane):
                span = min(span, self._time_on(plane))
        return span

    def _is_forcing(self, plane: int) -> bool:
        if self.planes.speed[plane] > 0.0 or self.turns.shoves[self.turn]:
            return True
        return self.walking and self.footing.shortfall > 0.0

    def _time_on(self, plane: int) -> float:
        piece = self.planes.piece[plane]
        dx = self.wx - self.pieces.ux[piece]
        dy = self.wy - self.pieces.uy[piece]
        self.pieces.load(piece, self.sweep.pair.b, 0.0)
        self.sweep.pair.gap()
        reach = self.sweep.pair.reach(self.planes.nx[plane], self.planes.ny[plane], dx, dy)
        return reach if min(reach, 1.0) * (abs(dx) + abs(dy)) > consts.EPS else consts.FOREVER

    def _advance(self, span: float) -> None:
        end = self.obstacles.until if span >= self.obstacles.until - self.time else self.time + span
        self.course.advance(self.wx, self.wy, self.time, end)
        support = self.pieces.slot[self.footing.piece] if self.walking else consts.NONE
        self.ground = support if self.time == 0.0 or support == self.ground else consts.NONE
        self.time = end
        self.obstacles.go_to(end)
        for plane in range(self.planes.count):
            if self.planes.speed[plane] != 0.0:
                self._align_to_plane(plane)
        self._release_planes()
        if self.walking and (self.obstacles.moving or self.wx != 0.0 or self.footing.nx == 0.0):
            self.course.rest_on(
                self.footing.piece, self.footing.edge, self.footing.nx, self.footing.ny
            )
        self.course.mark(end)

    def _align_to_plane(self, plane: int) -> None:
        self.course.align(self.planes.piece[plane], self.planes.nx[plane], self.planes.ny[plane])

    def _follow_arc(self, span: float) -> None:
        """Come back down to a curved floor, after a leg along its tangent."""
        drop = (abs(self.wx - self.footing.carry_x) + abs(self.wy - self.footing.carry_y)) * span
        drop += consts.PROBE
        self.obstacles.surround(drop)
        self.sweep.skips = consts.PASSED
        free = self.sweep.run(0.0, drop, 0.0)
        self.sweep.skips = consts.HELD | consts.PASSED
        piece = self.sweep.first
        if free <= 1.0 and self.footing.is_walkable(
            piece, self.pieces.nx[piece], self.pieces.ny[piece]
        ):
            self.course.shift(0.0, drop * free)
            self.course.align(piece, self.pieces.nx[piece], self.pieces.ny[piece])
            self.course.amend_mark()
        else:
            self.ground = consts.NONE

    # Hits

    def _meet(self) -> None:
        first_plane = self.planes.count
        first_hit = self.hits.count
        for piece in range(self.pieces.count):
            if self.pieces.time[piece] != consts.FOREVER:
                self._press_against(piece)
        self.course.amend_mark()
        if self.is_interrupted():
            return
        steps_up = self.walking and self.detours.steps_up(first_plane)
        if steps_up or self.detours.rounds_corner(first_plane):
            self.course.mark(self.time)
            self.ground = consts.NONE
            self.hits.count = first_hit
            self._release_planes()
        else:
            self.own.apply(first_plane, self.time)

    def _press_against(self, piece: int) -> None:
        other = self.pieces.slot[piece]
        nx = self.pieces.nx[piece]
        ny = self.pieces.ny[piece]
        speed = nx * self.pieces.ux[piece] + ny * self.pieces.uy[piece]
        plane = self.planes.push(nx, ny, speed, piece)
        self.pieces.skipped[piece] |= consts.HELD
        self.course.align(piece, nx, ny)
        if self.pieces.peer[piece]:
            self.planes.peer[plane] = 1
            self.obstacles.wait_for_peer(other)
            if self.obstacles.paths.stepping and self.obstacles.state_of(other) == consts.MOVED:
                away = -self.planes.along(plane, self.bodies.vx[other], self.bodies.vy[other])
                self.planes.retreat[plane] = max(0.0, away)
        elif speed < 0.0 and self.dt > 0.0:
            carried = self.planes.along(plane, self.footing.carry_x, self.footing.carry_y)
            away = (carried if self.walking else 0.0) - speed
            self.planes.retreat[plane] = max(0.0, away / self.dt)
        keeps_pace = (
            self.planes.along(plane, self.own.vx, self.own.vy) >= -self.planes.retreat[plane]
        )
        if self.planes.retreat[plane] > 0.0 and keeps_pace and self.pieces.peer[piece]:
            return
        if not (self.own.grounded and self.own.is_floor(plane)):
            self._record_hits(piece)

    def _record_hits(self, piece: int) -> None:
        hit = self.hits.count
        self.hits.record_tiles(self.slot, self.sweep, piece, self.time, self.own.vx, self.own.vy)
        if self.own.bounciness(piece) == 0.0 and self.hits.repeats(hit, self.first_hit):
            self.hits.count = hit

    def _meet_edge(self) -> None:
        first = self.planes.count
        if self.wx != 0.0 and span_to_edge(self.me.x0, self.me.x1, self.wx, 1.0) == 0.0:
            side = 1.0 if self.wx > 0.0 else -1.0
            self.planes.push(-side, 0.0, 0.0, consts.NONE)
            self.course.align_x(side * consts.LIMIT, -side)
        if self.wy != 0.0 and span_to_edge(self.me.y0, self.me.y1, self.wy, 1.0) == 0.0:
            side = 1.0 if self.wy > 0.0 else -1.0
            self.planes.push(0.0, -side, 0.0, consts.NONE)
            self.course.align_y(side * consts.LIMIT, -side)
        self.own.apply(first, self.time)

    def _passes_on_force(self) -> bool:
        """Ask a peer to make way for a carry or a push, but never for the body's own velocity.

        Call once all that presses on the body has been met, or the shove may be too weak.
        """
        if not (self.planes.count and self.obstacles.matrix.mutual[self.obstacles.group]):
            return False
        self.planes.heeds_peers = False
        possible = self._aim(0.0, 0.0)
        self.planes.heeds_peers = True
        carry = self.footing.carry_x if self.walking else 0.0
        wanted = plane_solver.with_drift(carry, self.turns.drift_x[self.turn], 0.0)
        if possible and self.peers.shove(self.turn, self.wx, self.wy, 1.0 - self.time, wanted):
            return True
        self.peers.note_jam(self.turn, wanted)
        self._steer()  # back to the motion that was chosen
        return False

    # The result

    def commit(self) -> None:
        slot = self.slot
        self.course.finish(slot)
        self.bodies.ground[slot] = self.ground
        self.bodies.flags[slot] = self.flags
        if self.flags & consts.CRUSHED:
            self.bodies.vx[slot] = self.bodies.vy[slot] = 0.0
        elif self.obstacles.paths.stepping:
            self.bodies.vx[slot] = max(-consts.LIMIT, min(self.own.vx, consts.LIMIT)) + 0.0
            self.bodies.vy[slot] = max(-consts.LIMIT, min(self.own.vy, consts.LIMIT)) + 0.0
        if self.obstacles.paths.stepping:
            self.bodies.first_hit[slot] = self.first_hit
        self.obstacles.go_to(1.0)
        self._sense(slot)

    def sense_again(self, slot: int) -> None:
        """Look around once more, now that every body has moved."""
        self.obstacles.patient = self.obstacles.lifts_riders = False
        self.obstacles.start(slot, 1.0, 0.0)
        self.footing.step_up = self.bodies.step_up[slot] * self.bodies.has(slot, consts.ON_FLOOR)
        self._sense(slot)

    def _sense(self, slot: int) -> None:
        surfaces = self.footing.sense(self.bodies.vy[slot] < 0.0)
        self.bodies.flags[slot] = self.bodies.flags[slot] & ~consts.SURFACES | surfaces
        if surfaces & consts.ON_FLOOR:
            self.bodies.floor[slot] = self.bodies.id[self.pieces.slot[self.footing.piece]]


def span_to_edge(low: float, high: float, speed: float, span: float) -> float:
    """Shorten a span of time so that the motion ends at the edge of the world."""
    room = consts.LIMIT - high if speed > 0.0 else low + consts.LIMIT
    if speed == 0.0 or abs(speed) * span < room:
        return span
    return room / abs(speed) if room > 4.0 * consts.EPS else 0.0
