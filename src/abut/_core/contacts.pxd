cimport cython
from abut._core cimport consts, meetings, sorting
from abut._core.bodies cimport Bodies
from abut._core.broadphase cimport Broadphase
from abut._core.events cimport EventLog
from abut._core.index cimport Index
from abut._core.table cimport Numbers
from abut._core.tracer cimport Tracer


@cython.final
cdef class Contacts:
    cdef readonly Index index
    cdef readonly Bodies bodies
    cdef readonly Broadphase broadphase
    cdef readonly EventLog events
    cdef readonly Tracer tracer
    cdef readonly Numbers live, resting, scratch

    cdef void step(self) noexcept nogil
    cdef void list_all(self) noexcept nogil
    @cython.locals(still=bint)
    cdef void _sort_out_resting(self) noexcept nogil
    @cython.locals(touching=bint, a=cython.longlong, b=cython.longlong)
    cdef void _merge(self, Bodies bodies, Numbers pairs, long long bits) noexcept nogil
    @cython.locals(present=bint)
    cdef bint _may_touch(self, long long a, long long b) noexcept nogil
    cdef inline bint _plainly_stays(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef inline bint _plainly_misses(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef bint _is_aloft_of(self, long long slot, long long solid) noexcept nogil
    cdef inline void _stay(self, long long key) noexcept nogil
    cdef void _trace(self, long long key, long long a, long long b, bint touching) noexcept nogil
    cdef void forget_cancelled(self) noexcept nogil


cdef bint is_plain(Bodies bodies, long long a, long long b) noexcept nogil
