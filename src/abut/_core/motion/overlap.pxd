from libc cimport math
from abut._core cimport consts, native
from abut._core.storage.bodies cimport Bodies


cdef inline double gap(Bodies bodies, long long a, long long b) noexcept nogil
cdef inline (double, double) box_gaps(Bodies bodies, long long a, long long b) noexcept nogil
cdef inline double from_core(double across, double down) noexcept nogil
cdef inline (double, double) way_apart(Bodies bodies, long long a, long long b) noexcept nogil
cdef inline double scatter(long long body_id, double step) noexcept nogil
