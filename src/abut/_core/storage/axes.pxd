from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies


cdef (double, double) into(long long axes, double x, double y) noexcept nogil
cdef (double, double) out_of(long long axes, double x, double y) noexcept nogil
cdef (double, double, double, double) box_into(
    long long axes, double x0, double y0, double x1, double y1
) noexcept nogil
cdef (double, double, double, double) box_out_of(
    long long axes, double x0, double y0, double x1, double y1
) noexcept nogil
cdef void enter(Bodies bodies, long long slot, long long axes) noexcept nogil
cdef void leave(Bodies bodies, long long slot, long long axes) noexcept nogil
cdef void _mirror(Bodies bodies, long long slot, long long bit) noexcept nogil
