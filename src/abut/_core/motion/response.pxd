cimport cython
from abut._core cimport consts
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.ground cimport Ground
from abut._core.motion.plane_solver cimport PlaneSolver


@cython.final
cdef class Response:
    cdef readonly Candidates candidates
    cdef readonly Ground ground
    cdef readonly PlaneSolver planes
    cdef double vx, vy, drift_x, drift_y, wanted_x, wanted_y, pull
    cdef bint falls, grounded
    cdef long long bounces

    cdef void set_off(self, double vx, double vy) noexcept nogil
    cdef void halt(self) noexcept nogil
    cdef void keep_along(self, double x, double y) noexcept nogil
    cdef double pace(self) noexcept nogil
    cdef double descent(self) noexcept nogil
    cdef double resting_vy(self) noexcept nogil
    cdef bint turns_back(self, double x, double y) noexcept nogil
    cdef long long rule(self, long long proxy) noexcept nogil
    cdef double bounciness(self, long long proxy) noexcept nogil
    @cython.locals(throws=bint)
    cdef bint is_batted(self, long long proxy, double speed) noexcept nogil
    cdef bint is_floor(self, long long plane) noexcept nogil
    cdef void apply(self, long long first, double time) noexcept nogil
    cdef double _impact(self, long long plane) noexcept nogil
    cdef bint _stays_on(self, long long plane) noexcept nogil
    @cython.locals(struck=bint)
    cdef long long _hardest_hit(self, long long first) noexcept nogil
    cdef bint _is_harder(self, long long plane, long long other) noexcept nogil
    cdef double _liveliness(self, long long plane) noexcept nogil
    cdef void _land(self, long long plane) noexcept nogil
    cdef void _stop_or_bounce(self, long long plane, double time) noexcept nogil
    @cython.locals(slow=bint, settles=bint)
    cdef double _rebound(self, long long plane, double bounciness, double time) noexcept nogil
    cdef bint _is_cradled(self) noexcept nogil
    cdef void _reflect(self, long long plane, double rebound) noexcept nogil


cdef inline bint is_hard(double impact, double pull) noexcept nogil
cdef double floor_rebound(double impact, double bounciness, double pull, double time) noexcept nogil
cdef double keep_energy(double rebound, double bounciness, double pull, double time) noexcept nogil
cdef double pace_against(
    PlaneSolver planes, long long plane, double vx, double vy, bint grounded, double gradient
) noexcept nogil
