cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies


cdef inline (double, double) gaps(Bodies bodies, long long a, long long b) noexcept nogil
cdef (double, double, double) touch_span(Bodies bodies, long long a, long long b) noexcept nogil
@cython.locals(speed=double, divisor=double, apart=double, stays=double)
cdef inline (double, double, double) crossing(
    double a0, double a1, double b0, double b1, double move
) noexcept nogil
cdef double gap_ahead(double a0, double a1, double b0, double b1, double move) noexcept nogil
@cython.locals(upright=double, gap=double)
cdef (double, double, double, double) first_touch(
    Bodies bodies, long long a, long long b, double time
) noexcept nogil
@cython.locals(upright=bint, speed=double)
cdef (double, bint) square_hit(
    Bodies bodies, long long a, long long b, double dx, double dy
) noexcept nogil
cdef double meeting(double a0, double a1, double b0, double b1) noexcept nogil
