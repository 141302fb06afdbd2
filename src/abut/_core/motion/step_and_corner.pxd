cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport ground
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.ground cimport Ground
from abut._core.motion.plane_solver cimport PlaneSolver
from abut._core.motion.response cimport Response
from abut._core.motion.trajectory_builder cimport TrajectoryBuilder


@cython.final
cdef class StepAndCorner:
    cdef readonly Response response
    cdef readonly TrajectoryBuilder path
    cdef readonly Candidates candidates
    cdef readonly Ground ground
    cdef readonly PlaneSolver planes
    cdef readonly ShapeCast sweep
    cdef readonly Proxies proxies
    cdef readonly Proxy me, other
    cdef double nudge

    cdef bint steps_up(self, long long plane) noexcept nogil
    cdef bint rounds_corner(self, long long plane) noexcept nogil
    cdef bint _clears_round_head(self, long long proxy, double nx) noexcept nogil
    @cython.locals(slips=bint)
    cdef double _leeway(self, double ny, double into, double across) noexcept nogil
    @cython.locals(opposed=bint)
    cdef bint enters_gap(self) noexcept nogil
    cdef bint _heads_between(self, long long p, long long q) noexcept nogil
    cdef bint _is_flat(self, long long plane) noexcept nogil
    cdef double _detour(
        self, double side_x, double side_y, double ahead_x, double ahead_y
    ) noexcept nogil
    cdef double _share_to_clear(
        self, double side_x, double side_y, double ahead_x, double ahead_y
    ) noexcept nogil
    cdef double _try_detour(
        self, double side_x, double side_y, double ahead_x, double ahead_y
    ) noexcept nogil
