cimport cython
from abut._core cimport consts
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion.trajectories cimport Trajectories


@cython.final
cdef class TrajectoryBuilder:
    cdef readonly ShapeCast sweep
    cdef readonly Proxy me, other
    cdef readonly Trajectories trajectories
    cdef double w, h, lead, wx, from_x, since_x, wy, from_y, since_y
    cdef long long first_knot

    cdef void start(self, double w, double h) noexcept nogil
    cdef void mark(self, double time) noexcept nogil
    cdef void amend_mark(self) noexcept nogil
    cdef void advance(self, double wx, double wy, double start, double end) noexcept nogil
    cdef void shift(self, double dx, double dy) noexcept nogil
    cdef void align(self, long long proxy, double nx, double ny) noexcept nogil
    @cython.locals(leaves=bint)
    cdef bint _is_short_of_tip(self, long long proxy, double ny) noexcept nogil
    cdef void align_x(self, double x, double nx) noexcept nogil
    cdef void align_y(self, double y, double ny) noexcept nogil
    cdef void rest_on(self, long long proxy, long long edge, double nx, double ny) noexcept nogil
    cdef void finish(self, long long slot) noexcept nogil


cdef bint is_rounding(double error) noexcept nogil
