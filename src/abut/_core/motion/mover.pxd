cimport cython
from abut._core cimport consts
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.records cimport Hits
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport kinematics
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.ground cimport Ground
from abut._core.motion.plane_solver cimport PlaneSolver
from abut._core.motion.platformer cimport Platformers
from abut._core.motion.position_solver cimport PositionSolver
from abut._core.motion.response cimport Response
from abut._core.motion.step_and_corner cimport StepAndCorner
from abut._core.motion.trajectory_builder cimport TrajectoryBuilder
from abut._core.motion.turns cimport Turns
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Mover:
    cdef readonly Candidates candidates
    cdef readonly Bodies bodies
    cdef readonly Turns turns
    cdef readonly ShapeCast sweep
    cdef readonly Proxies proxies
    cdef readonly Proxy me
    cdef readonly Hits hits
    cdef readonly PlaneSolver planes
    cdef readonly Ground ground
    cdef readonly Response response
    cdef readonly TrajectoryBuilder path
    cdef readonly StepAndCorner step_and_corner
    cdef readonly Platformers controllers
    cdef long long slot, turn, flags, first_hit, support, own_hit, own_knot
    cdef double ledge, dt, fall, time, wx, wy, swing
    cdef bint walking, saw_peers
    cdef readonly PositionSolver solver

    cdef void take_turn(self, long long turn, double dt, double dx, double dy) noexcept nogil
    cdef void enter(self, long long slot) noexcept nogil
    cdef void leave(self, long long slot) noexcept nogil
    cdef void enter_axes(self, long long own) noexcept nogil
    cdef void leave_axes(self) noexcept nogil
    cdef void _move(self, long long turn, double dt, double dx, double dy) noexcept nogil
    cdef void _step(self, long long turn, double dt) noexcept nogil
    cdef void _shift(self, long long turn, double dx, double dy, bint driven) noexcept nogil
    cdef bint is_interrupted(self) noexcept nogil
    @cython.locals(near=bint)
    cdef void _start(
        self, long long turn, double dt, double vx, double vy, bint driven
    ) noexcept nogil
    cdef void _drop(self) noexcept nogil
    @cython.locals(sunk=bint)
    cdef void _run(self) noexcept nogil
    cdef void _set_crushed(self, bint crushed) noexcept nogil
    cdef void _pin(self) noexcept nogil
    @cython.locals(grown=bint)
    cdef bint _leave_overlap(self) noexcept nogil
    cdef void _settle_fall(self) noexcept nogil
    cdef bint _is_batted(self) noexcept nogil
    cdef void _travel(self) noexcept nogil
    cdef void _go_on(self, double left) noexcept nogil
    @cython.locals(walked=bint)
    cdef bint _steer(self) noexcept nogil
    cdef bint _is_cornered(self) noexcept nogil
    cdef void _leave_ground(self) noexcept nogil
    cdef bint _steps_down(self) noexcept nogil
    cdef void _end_on_ground(self) noexcept nogil
    cdef bint _aim(self, double dx, double dy) noexcept nogil
    cdef bint _slip_off_one_way(self) noexcept nogil
    cdef void _release_planes(self) noexcept nogil
    @cython.locals(moves=bint, curves=bint)
    cdef void _take_leg(self) noexcept nogil
    cdef bint _has_plane(self, long long proxy) noexcept nogil
    cdef double _free_span(self) noexcept nogil
    cdef bint _is_forcing(self, long long plane) noexcept nogil
    cdef double _time_on(self, long long plane) noexcept nogil
    cdef void _advance(self, double span) noexcept nogil
    cdef void _align_to_plane(self, long long plane) noexcept nogil
    cdef long long _start_slice(self) noexcept nogil
    cdef bint catches_up(self, long long pressed, bint walks, double error) noexcept nogil
    cdef void _follow_arc(self, double span) noexcept nogil
    @cython.locals(returns=bint, steps_up=bint)
    cdef void _meet(self) noexcept nogil
    cdef void _press_against(self, long long proxy) noexcept nogil
    cdef void _relate(self, long long plane, double speed) noexcept nogil
    cdef void _record_hits(self, long long proxy) noexcept nogil
    cdef void _meet_edge(self) noexcept nogil
    cdef bint drops_to_floor(self, double drop) noexcept nogil
    cdef void stand_in(self, long long slot, double time, double vx, double vy) noexcept nogil
    cdef void stand_at_end(self, long long slot, double reach) noexcept nogil
    cdef void adopt(self, long long slot) noexcept nogil
    cdef bint finds_ground(self, double pace) noexcept nogil
    cdef bint gets_clear(self, long long slot, bint sees_peers) noexcept nogil
    @cython.locals(steps_up=bint)
    cdef bint gets_around(self, double nx, double ny, bint walks, double nudge) noexcept nogil
    cdef void _commit(self) noexcept nogil
    cdef void sense_again(self, long long slot) noexcept nogil
    @cython.locals(found=bint)
    cdef bint finds_floor(self, long long slot) noexcept nogil
    cdef void _sense(self, long long slot) noexcept nogil


cdef double span_to_edge(double low, double high, double speed, double span) noexcept nogil
