cimport cython
from abut._core cimport boxes, consts, native
from abut._core.bodies cimport Bodies
from abut._core.shapes cimport Shapes
from abut._core.table cimport Numbers, Table


@cython.final
cdef class Forecast(Table):
    cdef public long long[::1] key
    cdef public short[::1] near_from, near_until, held_from, held_until
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly Numbers due
    cdef double tick, fetched

    cdef void make(self, Numbers keys, double horizon) noexcept nogil
    @cython.locals(total=double)
    cdef void _fetch(self, Bodies bodies, Numbers keys, long long first) noexcept nogil
    @cython.locals(plain=bint, near_from=double, near_until=double, held_until=double)
    cdef inline void _foresee(self, Bodies bodies, long long key) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void drop_woken(self) noexcept nogil
    @cython.locals(holds=bint, count=cython.longlong)
    cdef void list_due(self, double start, double end) noexcept nogil


cdef (double, double, double) passage(double low, double high, double speed) noexcept nogil
cdef long long nearest_tick(double time) noexcept nogil
cdef bint is_steady(long long home) noexcept nogil
