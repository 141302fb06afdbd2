cimport cython
from abut._core cimport consts
from abut._core.geometry cimport pose, trig
from abut._core.motion.spin cimport Spinner
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.poses cimport Poses


@cython.final
cdef class PoseAccess:
    cdef readonly Spinner spinner
    cdef readonly Bodies bodies
    cdef readonly Poses poses
    cdef bint centred

    cdef bint is_turned(self, long long slot) noexcept nogil
    cdef (double, double) size(self, long long slot) noexcept nogil
    cdef double angle(self, long long slot, double behind) noexcept nogil
    cdef double spin(self, long long slot) noexcept nogil
    cdef (double, double) lag(self, long long slot, double behind) noexcept nogil
    cdef (double, double, double, double) unturned_box(self, long long slot) noexcept nogil
    cdef void set_spin(self, long long slot, double spin) noexcept nogil
    cdef void set_down(self, long long slot, long long down) noexcept nogil
    cdef void set_pivot(self, Poses poses, long long slot, double x, double y) noexcept nogil
    cdef void unturn(self, Bodies bodies, Poses poses, long long slot) noexcept nogil
    cdef void turn_back(self, Bodies bodies, Poses poses, long long slot) noexcept nogil
    cdef void start_anew(self, Bodies bodies, Poses poses, long long slot)
    cdef void drop_if_blank(self, Poses poses, long long slot)


cdef bint is_centred(Poses poses, long long row) noexcept nogil
