from libc cimport math
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies


cdef inline (bint, bint) judge(Bodies bodies, long long a, long long b) noexcept nogil
cdef inline (double, double, double) overlap_span(
    Bodies bodies, long long a, long long b
) noexcept nogil
cdef inline (double, double, double) leg_span(
    double end_x, double end_y, double dx, double dy, double radius
) noexcept nogil
cdef inline bint is_within(double x, double y, double radius) noexcept nogil
cdef inline double half_chord(double radius, double aside) noexcept nogil
cdef inline (double, double, double, double) first_contact(
    Bodies bodies, long long a, long long b, double time
) noexcept nogil
cdef inline (double, double) normal(double x, double y) noexcept nogil
cdef inline (double, double) offset(Bodies bodies, long long a, long long b) noexcept nogil
cdef inline bint may_pass_within(
    double x, double y, double dx, double dy, double radius
) noexcept nogil
cdef inline bint passes_within(double x, double y, double dx, double dy, double radius) noexcept nogil
cdef inline bint are_circles(Bodies bodies, long long a, long long b) noexcept nogil
cdef inline bint are_plain(Bodies bodies, long long a, long long b) noexcept nogil
