"""The mover: collide and slide for one blocked body.

Time runs from 0 to 1, leg by leg. Each leg takes the velocity that the body wants, its own plus its
support's, and bends it to the planes that it is pressed against. It is then swept to the next
event: a hit, the end of a face, or a solid changing course. Sliding, carrying, pushing and
crushing all come from that loop. It all happens in the body's own axes, where gravity pulls down.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion import kinematics
from abut._core.motion.candidates import Candidates
from abut._core.motion.ground import Ground
from abut._core.motion.plane_solver import PlaneSolver
from abut._core.motion.platformer import Platformers
from abut._core.motion.position_solver import PositionSolver
from abut._core.motion.response import Response
from abut._core.motion.step_and_corner import StepAndCorner
from abut._core.motion.trajectory_builder import TrajectoryBuilder
from abut._core.storage import axes


class Mover:
    def __init__(self, candidates: Candidates, controllers: Platformers, hits: Hits) -> None:
        self.controllers = controllers
        self.candidates = candidates
        self.bodies = candidates.bodies
        self.turns = candidates.turns
        self.sweep = candidates.sweep
        self.proxies = candidates.proxies
        self.me = candidates.me
        self.hits = hits
        self.planes = PlaneSolver()
        self.ground = Ground(self.sweep, self.planes)
        self.response = Response(candidates, self.ground)
        self.path = TrajectoryBuilder(self.sweep, candidates.trajectories)
        self.step_and_corner = StepAndCorner(self.response, self.path)
        self.solver = PositionSolver(candidates, self.path)
        self.own_hit = self.own_knot = 0  # the first that are in other axes than the world's
        self.swing = 0.0  # how far the turn that follows the move can reach
        self.slot = self.turn = self.flags = self.first_hit = 0
        self.dt = 0.0  # turns its own velocity into distance
        self.fall = 0.0  # its falling speed, should it lose its floor
        self.time = 0.0
        self.wx = self.wy = 0.0  # the motion of this leg, per step
        self.walking = False  # on the support in `ground`
        self.support = consts.NONE  # the body that it has stood on all along
        self.ledge = 0.0  # where it last stepped down in this move
        self.saw_peers = False  # an island has had it look for them in the index

    def take_turn(self, turn: int, dt: float, dx: float, dy: float) -> None:
        """In a step, move for `dt`. Between steps, the first turn's body moves by `dx, dy`."""
        self.enter(self.turns.slot[turn])
        dx, dy = axes.into(self.proxies.axes, dx, dy)
        self._move(turn, dt, dx, dy)
        if not self.is_interrupted():
            self._commit()
        self.leave(self.turns.slot[turn])

    def enter(self, slot: int) -> None:
        """Work in a body's own axes, until `leave`."""
        self.enter_axes(self.bodies.down(slot))
        axes.enter(self.bodies, slot, self.proxies.axes)

    def leave(self, slot: int) -> None:
        axes.leave(self.bodies, slot, self.proxies.axes)
        self.leave_axes()

    def enter_axes(self, own: int) -> None:
        self.proxies.axes = own
        self.own_hit = self.hits.count
        self.own_knot = self.candidates.trajectories.count

    def leave_axes(self) -> None:
        if self.proxies.axes:
            self.hits.leave_axes(self.own_hit, self.proxies.axes)
            self.candidates.trajectories.leave_axes(self.own_knot, self.proxies.axes)
            self.proxies.axes = 0

    def _move(self, turn: int, dt: float, dx: float, dy: float) -> None:
        controller = self.bodies.controller[self.turns.slot[turn]]
        self.step_and_corner.nudge = self.ground.momentum = 0.0
        if not self.candidates.trajectories.stepping:
            self._shift(turn, dx if turn == 0 else 0.0, dy if turn == 0 else 0.0, turn == 0)
            return
        own_dt = kinematics.own_time(self.bodies, self.turns.slot[turn], dt)
        self.ground.dt = dt
        if controller != consts.NONE:
            self.step_and_corner.nudge = self.controllers.corner_correction[controller]
            self.ground.momentum = self.controllers.momentum[controller] * own_dt
        self._step(turn, own_dt)
        if controller != consts.NONE and self.walking and not self.is_interrupted():
            self.controllers.floor_vx[controller] = self.ground.carry_x / dt
            self.controllers.floor_vy[controller] = self.ground.carry_y / dt

    def _step(self, turn: int, dt: float) -> None:
        """Move by the body's velocity, drift and gravity."""
        slot = self.turns.slot[turn]
        self.response.drift_x = self.bodies.drift_x[slot]
        self.response.drift_y = self.bodies.drift_y[slot]
        self.fall = kinematics.falling_speed(self.bodies, slot, dt)
        self.response.pull = self.bodies.gravity[slot] * dt
        self._start(turn, dt, self.bodies.vx[slot], self.bodies.vy[slot], dt > 0.0)
        self._run()

    def _shift(self, turn: int, dx: float, dy: float, driven: bool) -> None:
        """Move between steps: by a distance, or only as far as it is carried and pushed."""
        self.ground.dt = self.response.pull = 0.0
        self.response.drift_x = self.response.drift_y = 0.0
        self.fall = dy
        self._start(turn, 1.0, dx, dy, driven)
        self.response.grounded = self.response.grounded and self.bodies.vy[self.slot] >= 0.0
        if driven:
            self.flags &= ~consts.PINNED
        self._run()

    def is_interrupted(self) -> bool:
        """Whether another body has to move first. If so, nothing has changed."""
        return self.candidates.waits_for != consts.NONE

    def _start(self, turn: int, dt: float, vx: float, vy: float, driven: bool) -> None:
        slot = self.turns.slot[turn]
        self.slot = slot
        self.turn = turn
        self.flags = self.bodies.flags[slot]
        self.first_hit = self.hits.count
        self.dt = dt
        self.time = 0.0
        self.planes.count = self.response.bounces = 0
        self.support = consts.NONE
        self.walking = False
        self.ledge = consts.FOREVER
        self.response.vx = vx
        self.response.vy = vy
        self.response.falls = self.bodies.gravity[slot] > 0.0
        self.response.grounded = (
            self.response.falls and min(vy, self.fall) >= -self.response.drift_y
        )
        self.ground.step_up = self.bodies.step_up[slot] if self.flags & consts.ON_FLOOR else 0.0
        if vx != 0.0:
            self.flags = self.flags & ~consts.HEADED_LEFT | (consts.HEADED_LEFT if vx < 0 else 0)
        reach = (abs(self.response.pace()) + abs(self.fall + self.response.drift_y)) * dt
        near = reach <= self.bodies.w[slot] + self.bodies.h[slot]
        self.candidates.start(slot, 0.0, (reach if near else 0.0) + self.swing, False)
        self.path.start(self.bodies.w[slot], self.bodies.h[slot])
        if driven and self.flags & consts.DROPPING:
            self._drop()

    def _drop(self) -> None:
        self.flags &= ~consts.DROPPING
        sinking = self.candidates.let_go_of_one_ways(self.response.pace() * self.dt)
        if sinking > 0.0:
            self.fall = max(self.fall, sinking / self.dt + self.response.pull)

    def _run(self) -> None:
        if self.is_interrupted():
            return
        sunk = self.flags & consts.GROWN != 0 and self.flags & consts.THIN_FLOOR != 0
        if sunk and self.solver.rise_from(self.bodies.floor[self.slot]):
            self.path.mark(0.0)
        if self.candidates.is_inside_solid() and not self._leave_overlap():
            self.candidates.go_to(1.0)
            self._set_crushed(self.candidates.is_inside_solid())
            return
        self._set_crushed(False)
        self._settle_fall()
        self._travel()
        if self.walking and self.ground.step_up > 0.0 and not self.flags & consts.CRUSHED:
            self._end_on_ground()

    def _set_crushed(self, crushed: bool) -> None:
        if not crushed:
            self.flags &= ~(consts.CRUSHED | consts.PINNED | consts.GROWN | consts.SWOLLEN)
            return
        if not self.turns.flags[self.turn] & consts.CRUSHED:
            self.flags |= consts.NEWLY_CRUSHED
        self.flags |= consts.CRUSHED
        self.support = consts.NONE

    def _pin(self) -> None:
        self._set_crushed(True)
        self.flags |= consts.PINNED

    def _leave_overlap(self) -> bool:
        if self.flags & consts.PINNED:
            return False
        self.candidates.surround(max(self.path.w, self.path.h))
        grown = self.flags & (consts.GROWN | consts.SWOLLEN)
        if self.is_interrupted() or not self.solver.leave_overlap(self.path.w, self.path.h, grown):
            return False
        self.path.mark(0.0)
        return True

    def _settle_fall(self) -> None:
        """Start on the ground or in the air. A body that comes in falling lands at once."""
        resting = self.response.resting_vy()
        if self.response.grounded and self.candidates.turning and self._is_batted():
            self.response.grounded = False
        if self.response.grounded and self.response.vy > resting:
            found = self.ground.find(self.response.pace() * self.dt)
            self.response.grounded = found and self.response.bounciness(self.ground.proxy) == 0.0
            if self.response.grounded:
                self.response.vy = self.fall
                self.proxies.nx[self.ground.proxy] = self.ground.nx
                self.proxies.ny[self.ground.proxy] = self.ground.ny
                self._record_hits(self.ground.proxy)
                self.fall = resting + self.response.pull
        self.response.set_off(self.response.vx, resting if self.response.grounded else self.fall)

    def _is_batted(self) -> bool:
        if self.dt == 0.0 or not self.ground.find(self.response.pace() * self.dt):
            return False
        proxy = self.ground.proxy
        lift = self.ground.nx * self.proxies.ux[proxy] + self.ground.ny * self.proxies.uy[proxy]
        return self.candidates.trajectories.stepping and self.response.is_batted(
            proxy, lift / self.dt
        )

    def _travel(self) -> None:
        for leg in range(2 * consts.MAX_LEGS):
            if self.time >= 1.0 or self.is_interrupted() or self.flags & consts.CRUSHED:
                return
            if leg == consts.MAX_LEGS or self.response.bounces >= consts.MAX_BOUNCES:
                self.dt = 0.0  # its own motion is over, but it can still be pushed
            if self._steer():
                self._go_on(1.0 - self.time)
            elif self.planes.fastest() * (1.0 - self.time) <= consts.EPS:
                self.wx = self.wy = 0.0  # what is left of the squeeze is within the tolerance
                self._advance(self.candidates.until - self.time)
            elif not self._slip_off_one_way():
                self._pin()

    def _go_on(self, left: float) -> None:
        if not self.candidates.cover(self.wx * left, self.wy * left, self.planes.count > 0):
            self._take_leg()

    def _steer(self) -> bool:
        """Choose the motion of the next leg. False if no motion avoids every plane."""
        walked = self.walking
        if not self._aim(self.response.pace() * self.dt, self.response.descent() * self.dt):
            return False
        if self.walking:
            if (
                self.response.pace() == 0.0
                or not self.response.rule(self.ground.proxy) & consts.STOP
            ):
                return True
            self.response.vx = self.response.drift_x = 0.0
        elif self.response.grounded and not self.ground.squeezed:
            if not (walked and self._steps_down()):
                self._leave_ground()
        elif self._is_cornered():
            self.response.halt()
        else:
            return True
        return self._steer()

    def _is_cornered(self) -> bool:
        if self.planes.count == 0 or self.response.falls or self.planes.fastest() != 0.0:
            return False
        return self.response.turns_back(self.wx, self.wy)

    def _leave_ground(self) -> None:
        """Start to fall, unless steep faces hold it up."""
        resting = self.response.resting_vy()
        vy = self.fall if self.time == 0.0 else min(self.fall, resting + self.response.pull)
        if self.time == 0.0 and self.flags & consts.ON_FLOOR and not self.candidates.moving:
            self.ground.sense(False)
            vy = resting if self.ground.cradled else vy
        self.response.grounded = False
        self.response.set_off(self.response.vx, vy)

    def _steps_down(self) -> bool:
        """Off a ledge, onto a floor that is no further down than it could step up."""
        if self.ground.step_up == 0.0 or not self.drops_to_floor(self.ground.step_up):
            return False
        self.path.mark(self.time)
        self.support = consts.NONE
        self.ledge = self.me.x0
        self._release_planes()
        return True

    def _end_on_ground(self) -> None:
        """A walk can end just as its ledge does."""
        if not self.response.grounded or self.ground.sense(False) & consts.ON_FLOOR:
            return
        if not self.ground.find(self.response.pace() * self.dt):  # or it has just stepped up
            self._steps_down()

    def _aim(self, dx: float, dy: float) -> bool:
        self.walking = self.response.grounded and self.ground.find(dx)
        self.wx = self.ground.wx if self.walking else dx
        self.wy = self.ground.wy if self.walking else dy
        if self.walking or self.planes.count == 0:
            return True
        allowed = self.planes.project(dx, dy, False)
        # A velocity and a drift that cancel leave some rounding, which would creep for ever.
        speed = abs(self.planes.x) + abs(self.planes.y) + self.planes.fastest()
        self.wx = self.planes.x if speed > consts.PARALLEL else 0.0
        self.wy = self.planes.y if speed > consts.PARALLEL else 0.0
        return allowed

    def _slip_off_one_way(self) -> bool:
        """A one-way surface that rises crushes nothing: it lets go."""
        for plane in range(self.planes.count):
            proxy = self.planes.proxy[plane]
            if (
                proxy != consts.NONE
                and self.proxies.one_way[proxy]
                and self.planes.speed[plane] > 0
            ):
                self._release_planes()
                self.candidates.let_go_of(proxy)
                return True
        return False

    def _release_planes(self) -> None:
        for plane in range(self.planes.count):
            if self.planes.proxy[plane] != consts.NONE:
                self.proxies.skip(self.planes.proxy[plane], consts.HELD, False)
        self.planes.count = 0

    # Legs

    def _take_leg(self) -> None:
        span = self._free_span()
        if self.walking:
            self.proxies.skip(self.ground.proxy, consts.HELD, True)
        free = self.sweep.run(self.wx * span, self.wy * span, span)
        if self.walking and not self._has_plane(self.ground.proxy):
            self.proxies.skip(self.ground.proxy, consts.HELD, False)
        moves = free > 0.0 and span > 0.0
        curves = moves and self.walking and self.ground.on_arc
        if moves:
            self._advance(span * min(free, 1.0))
        if free != consts.FOREVER:
            if not (
                moves and self.candidates.turning
            ):  # or else the next leg meets it, as it truly is
                self._meet()
        elif max(-self.me.x0, self.me.x1, -self.me.y0, self.me.y1) >= consts.LIMIT - consts.SKIN:
            self._meet_edge()
        if curves:
            self._follow_arc(span * min(free, 1.0))

    def _has_plane(self, proxy: int) -> bool:
        plane = 0
        while plane < self.planes.count and self.planes.proxy[plane] != proxy:
            plane += 1
        return plane < self.planes.count

    def _free_span(self) -> float:
        """The time until something other than a hit changes the motion."""
        span = self.candidates.until - self.time
        if self.walking:
            span = min(span, self.ground.reach)
        span = span_to_edge(self.me.x0, self.me.x1, self.wx, span)
        span = span_to_edge(self.me.y0, self.me.y1, self.wy, span)
        # A push, or a wall that holds back a carry, ends where the body slides off it.
        for plane in range(self.planes.count):
            if self.planes.proxy[plane] != consts.NONE and self._is_forcing(plane):
                span = min(span, self._time_on(plane))
        return span

    def _is_forcing(self, plane: int) -> bool:
        if self.planes.speed[plane] > 0.0:
            return True
        return self.walking and self.ground.shortfall > 0.0

    def _time_on(self, plane: int) -> float:
        proxy = self.planes.proxy[plane]
        dx = self.wx - self.proxies.ux[proxy]
        dy = self.wy - self.proxies.uy[proxy]
        self.proxies.load(proxy, self.sweep.pair.b, 0.0)
        self.sweep.pair.gap()
        reach = self.sweep.pair.reach(self.planes.nx[plane], self.planes.ny[plane], dx, dy)
        return reach if min(reach, 1.0) * (abs(dx) + abs(dy)) > consts.EPS else consts.FOREVER

    def _advance(self, span: float) -> None:
        end = self.time + span
        if end >= self.candidates.until - consts.ROUNDING:
            end = self.candidates.until
        pressed = self._start_slice() if self.candidates.turning else consts.NONE
        error = self.candidates.error
        self.path.advance(self.wx, self.wy, self.time, end)
        support = self.proxies.slot[self.ground.proxy] if self.walking else consts.NONE
        self.support = support if self.time == 0.0 or support == self.support else consts.NONE
        self.time = end
        self.candidates.go_to(end)
        for plane in range(self.planes.count):
            if self.planes.speed[plane] != 0.0:
                self._align_to_plane(plane)
        self._release_planes()
        if self.walking and (self.candidates.moving or self.wx != 0.0 or self.ground.nx == 0.0):
            self.path.rest_on(self.ground.proxy, self.ground.edge, self.ground.nx, self.ground.ny)
        if self.candidates.turning and not self.catches_up(pressed, self.walking, error):
            self._pin()
        self.path.mark(end)

    def _align_to_plane(self, plane: int) -> None:
        self.path.align(self.planes.proxy[plane], self.planes.nx[plane], self.planes.ny[plane])

    def _start_slice(self) -> int:
        """Returns a turning proxy that the body presses on, or NONE."""
        self.solver.note_entered()
        for plane in range(self.planes.count):
            proxy = self.planes.proxy[plane]
            parting = self.planes.along(plane, self.wx, self.wy) - self.planes.speed[plane]
            if proxy != consts.NONE and self.proxies.is_turning(proxy) and parting <= consts.EPS:
                return proxy
        return consts.NONE

    def catches_up(self, pressed: int, walks: bool, error: float) -> bool:
        """With the solids as they have truly turned. False if they leave it no room."""
        if not self.solver.push_out(error):
            return False
        if walks:
            self.drops_to_floor(error)
        elif pressed != consts.NONE:
            self.solver.close_gap(pressed, error)
        return True

    def _follow_arc(self, span: float) -> None:
        """Come back down to a curved floor, after a leg along its tangent."""
        drop = (abs(self.wx - self.ground.carry_x) + abs(self.wy - self.ground.carry_y)) * span
        if self.drops_to_floor(drop):
            self.path.amend_mark()
        else:
            self.support = consts.NONE

    def drops_to_floor(self, drop: float) -> bool:
        drop += consts.PROBE
        self.candidates.surround(drop)
        self.sweep.skips = consts.PASSED
        free = self.sweep.run(0.0, drop, 0.0)
        self.sweep.skips = consts.HELD | consts.PASSED
        proxy = self.sweep.first
        if free > 1.0:
            return False
        nx = self.proxies.nx[proxy]
        ny = self.proxies.ny[proxy]
        if not self.ground.is_walkable(proxy, nx, ny):
            return False
        self.path.shift(0.0, drop * free)
        self.path.align(proxy, nx, ny)
        return True

    # Hits

    def _meet(self) -> None:
        first_plane = self.planes.count
        first_hit = self.hits.count
        for proxy in range(self.proxies.count):
            if self.proxies.time[proxy] != consts.FOREVER:
                self._press_against(proxy)
        self.path.amend_mark()
        returns = abs(self.me.x0 - self.ledge) <= consts.PROBE  # a belt would only drop it again
        steps_up = self.walking and not returns and self.step_and_corner.steps_up(first_plane)
        if steps_up or self.step_and_corner.rounds_corner(first_plane):
            self.path.mark(self.time)
            self.support = consts.NONE
            self.hits.count = first_hit
            self._release_planes()
        elif self.step_and_corner.enters_gap():
            self._release_planes()
        else:
            self.response.apply(first_plane, self.time)

    def _press_against(self, proxy: int) -> None:
        nx = self.proxies.nx[proxy]
        ny = self.proxies.ny[proxy]
        speed = nx * self.proxies.ux[proxy] + ny * self.proxies.uy[proxy]
        plane = self.planes.push(nx, ny, speed, proxy)
        self.proxies.skip(proxy, consts.HELD, True)
        self.path.align(proxy, nx, ny)
        if self.dt > 0.0:
            self._relate(plane, speed)
        if not (self.response.grounded and self.response.is_floor(plane)):
            self._record_hits(proxy)

    def _relate(self, plane: int, speed: float) -> None:
        """Put a plane's motion in terms of the body's own velocity, which has no carry or drift."""
        carried = self.planes.along(plane, self.ground.carry_x, self.ground.carry_y)
        closing = (speed - carried if self.walking and speed != 0.0 else speed) / self.dt
        away = max(0.0, self.planes.along(plane, self.response.drift_x, self.response.drift_y))
        self.planes.retreat[plane] = away + (max(0.0, -closing) if speed < 0.0 else 0.0)
        if self.candidates.trajectories.stepping:
            self.planes.advance[plane] = closing - away

    def _record_hits(self, proxy: int) -> None:
        hit = self.hits.count
        self.hits.record_tiles(
            self.slot, self.sweep, proxy, self.time, self.response.vx, self.response.vy
        )
        if self.response.bounciness(proxy) == 0.0 and self.hits.repeats(hit, self.first_hit):
            self.hits.count = hit

    def _meet_edge(self) -> None:
        first = self.planes.count
        if self.wx != 0.0 and span_to_edge(self.me.x0, self.me.x1, self.wx, 1.0) == 0.0:
            side = 1.0 if self.wx > 0.0 else -1.0
            self.planes.push(-side, 0.0, 0.0, consts.NONE)
            self.path.align_x(side * consts.LIMIT, -side)
        if self.wy != 0.0 and span_to_edge(self.me.y0, self.me.y1, self.wy, 1.0) == 0.0:
            side = 1.0 if self.wy > 0.0 else -1.0
            self.planes.push(0.0, -side, 0.0, consts.NONE)
            self.path.align_y(side * consts.LIMIT, -side)
        self.response.apply(first, self.time)

    # For members of an island. These moves take no time, so peers are just more solids.

    def stand_in(self, slot: int, time: float, vx: float, vy: float) -> None:
        self.candidates.start(slot, time, 0.0, True)
        self.saw_peers = True
        self.adopt(slot)
        self.response.drift_x = self.response.drift_y = 0.0
        self.response.set_off(vx, vy)

    def stand_at_end(self, slot: int, reach: float) -> None:
        """Once it has moved, and its solids and peers too."""
        self.candidates.patient = False
        self.candidates.start(slot, 1.0, reach, True)
        self.adopt(slot)

    def adopt(self, slot: int) -> None:
        self.flags = self.bodies.flags[slot]
        self.planes.count = 0
        self.response.falls = False
        self.ground.step_up = self.bodies.step_up[slot] if self.flags & consts.ON_FLOOR else 0.0
        self.path.w = self.bodies.w[slot]
        self.path.h = self.bodies.h[slot]
        self.path.lead = 0.0

    def finds_ground(self, pace: float) -> bool:
        """Among the candidates at hand."""
        slot = self.candidates.slot
        self.planes.count = 0
        self.ground.momentum = 0.0
        self.ground.step_up = self.bodies.step_up[slot] * self.bodies.has(slot, consts.ON_FLOOR)
        return self.ground.find(pace)

    def gets_clear(self, slot: int, sees_peers: bool) -> bool:
        self.candidates.start(slot, 0.0, 0.0, sees_peers)
        self.adopt(slot)
        return not self.candidates.is_inside_solid() or self._leave_overlap()

    def gets_around(self, nx: float, ny: float, walks: bool, nudge: float) -> bool:
        plane = self.planes.push(nx, ny, 0.0, consts.NONE)
        self.step_and_corner.nudge = nudge
        steps_up = walks and self.step_and_corner.steps_up(plane)
        return steps_up or self.step_and_corner.rounds_corner(plane)

    # The result

    def _commit(self) -> None:
        slot = self.slot
        self.path.finish(slot)
        self.bodies.support[slot] = self.support
        self.bodies.flags[slot] = self.flags
        if self.flags & consts.CRUSHED:
            self.bodies.vx[slot] = self.bodies.vy[slot] = 0.0
        elif self.candidates.trajectories.stepping:
            self.bodies.vx[slot] = kinematics.within_limit(self.response.vx) + 0.0
            self.bodies.vy[slot] = kinematics.within_limit(self.response.vy) + 0.0
        if self.candidates.trajectories.stepping:
            self.bodies.first_hit[slot] = self.first_hit
        self.candidates.go_to(1.0)
        self._sense(slot)

    def sense_again(self, slot: int) -> None:
        """Look around once more, now that its peers have moved too."""
        self.enter(slot)
        self.stand_at_end(slot, 0.0)
        self._sense(slot)
        self.leave(slot)

    def finds_floor(self, slot: int) -> bool:
        """Between steps: leave in `ground` what a body now stands on."""
        self.enter(slot)
        self.stand_at_end(slot, 0.0)
        self.ground.step_up = self.bodies.step_up[slot]
        found = self.ground.sense(False) & consts.ON_FLOOR != 0
        self.ground.nx, self.ground.ny = axes.out_of(
            self.proxies.axes, self.ground.nx, self.ground.ny
        )
        self.leave(slot)
        return found

    def _sense(self, slot: int) -> None:
        surfaces = self.ground.sense(self.bodies.vy[slot] + self.bodies.drift_y[slot] < 0.0)
        self.bodies.flags[slot] = self.bodies.flags[slot] & ~consts.SURFACES | surfaces
        if surfaces & consts.ON_FLOOR:
            self.bodies.floor[slot] = self.bodies.id[self.proxies.slot[self.ground.proxy]]


def span_to_edge(low: float, high: float, speed: float, span: float) -> float:
    """Shorten a span of time so that the motion ends at the edge of the world."""
    room = consts.LIMIT - high if speed > 0.0 else low + consts.LIMIT
    if speed == 0.0 or abs(speed) * span < room:
        return span
    return room / abs(speed) if room > consts.SKIN else 0.0
