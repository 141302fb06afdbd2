cimport cython
from abut._core cimport consts
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.depenetration cimport Depenetration
from abut._core.motion.trajectory_builder cimport TrajectoryBuilder


@cython.final
cdef class PositionSolver:
    cdef readonly Candidates candidates
    cdef readonly ShapeCast sweep
    cdef readonly Proxies proxies
    cdef readonly NarrowPhase pair
    cdef readonly TrajectoryBuilder path
    cdef readonly Depenetration depenetration

    cdef void note_entered(self) noexcept nogil
    @cython.locals(passes=bint)
    cdef bint is_stopped_by(self, long long proxy) noexcept nogil
    cdef bint push_out(self, double error) noexcept nogil
    @cython.locals(is_floor=bint)
    cdef bint rise_from(self, long long floor) noexcept nogil
    cdef bint leave_overlap(self, double w, double h, long long grown) noexcept nogil
    cdef void _align(self, Depenetration faces, long long face) noexcept nogil
    cdef void close_gap(self, long long proxy, double error) noexcept nogil
    cdef void _nudge(self, double dx, double dy) noexcept nogil
