cimport cython
from abut._core cimport consts, native
from abut._core.storage.bodies cimport Bodies
from abut._core.motion.platformer cimport Controllers
from abut._core.engine cimport Engine
from abut._core.spatial.spatial_index cimport Index


@cython.final
cdef class Keepsake:
    cdef readonly Bodies bodies
    cdef readonly Controllers controllers
    cdef readonly Index index
    cdef object buffer, raw
    cdef double[::1] numbers
    cdef long long at
    cdef bint loading

    cdef bytes save(self, long long row)
    cdef void load(self, long long row, bytes state)
    cdef double _real(self, double value) noexcept nogil
    cdef long long _whole(self, long long value) noexcept nogil
    cdef void _exchange(self, long long row, long long slot) noexcept nogil
