from libc cimport math
from abut._core cimport consts, native
from abut._core.storage.bodies cimport Bodies


cdef double gap(Bodies bodies, long long a, long long b) noexcept nogil
cdef (double, double) way_apart(Bodies bodies, long long a, long long b) noexcept nogil
cdef double scatter(long long body_id, double step) noexcept nogil
