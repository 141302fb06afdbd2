cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.table cimport Numbers, Table


@cython.final
cdef class Batch:
    cdef double[::1] low_x, high_x, speed_x, low_y, high_y, speed_y
    cdef int[::1] shapes, near_from, near_until, held_from, held_until
    cdef short[::1] is_near, holds
    cdef double zero, last_tick

    cdef void foresee(self, long long count) noexcept nogil


@cython.final
cdef class Forecast(Table):
    cdef public long long[::1] key
    cdef public short[::1] near_from, near_until, held_from, held_until
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly Numbers due
    cdef readonly Batch batch
    cdef double tick

    @cython.locals(first=cython.longlong)
    cdef void make(self, Numbers keys, double horizon) noexcept nogil
    cdef void _load(
        self, Bodies bodies, Batch batch, Numbers keys, long long first, long long count
    ) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void _keep_near(
        self, Batch batch, Numbers keys, long long first, long long count
    ) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void drop_woken(self) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void list_due(self, double start, double end) noexcept nogil
    cdef void _look_up(
        self, Batch batch, long long row, long long count, short first, short last
    ) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void _add_due(
        self, Batch batch, Numbers due, long long row, long long count
    ) noexcept nogil


cdef (double, double, double) passage(double low, double high, double speed) noexcept nogil
cdef int nearest_tick(double time, double low, double high) noexcept nogil
