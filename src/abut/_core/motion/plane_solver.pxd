cimport cython
from abut._core cimport consts
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class PlaneSolver(Table):
    cdef reals nx, ny, speed, retreat, advance
    cdef ints proxy, answered
    cdef double x, y, slack

    cdef long long push(self, double nx, double ny, double speed, long long proxy) noexcept nogil
    cdef double along(self, long long plane, double x, double y) noexcept nogil
    cdef bint project(self, double x, double y, bint own) noexcept nogil
    cdef double _limit(self, long long plane, bint own) noexcept nogil
    cdef void _slide(self, long long plane, double x, double y, bint own) noexcept nogil
    cdef bint allows(self, double x, double y, bint own) noexcept nogil
    cdef bint _project_on_corner(self, double x, double y, bint own) noexcept nogil
    cdef double escape_speed(self, double speed) noexcept nogil
    @cython.locals(speed=double)
    cdef double fastest(self) noexcept nogil
    cdef double limit_on_floor(
        self, long long proxy, double gradient, double ux, double uy, double pace, bint lifts
    ) noexcept nogil
