cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies


@cython.final
cdef class Advancement:
    cdef readonly Proxies mine, theirs
    cdef readonly NarrowPhase pair
    cdef long long a, b
    cdef double start, span, sx, sy, dx, dy, swing, degrees

    cdef void place(self, double share) noexcept nogil
    cdef double gap(self, double share) noexcept nogil
    cdef double closing(self) noexcept nogil
    cdef double speed(self) noexcept nogil
    cdef double next_touch(self, double share, double last_gap) noexcept nogil
    cdef double next_parting(self, double share) noexcept nogil
    cdef double _cross(
        self, double low, double at_low, double high, double at_high, double level
    ) noexcept nogil
