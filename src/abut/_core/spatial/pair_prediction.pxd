cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, longs, reals, shorts
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Batch(Table):
    cdef reals low_x, high_x, speed_x, low_y, high_y, speed_y
    cdef ints shapes, near_from, near_until, held_from, held_until
    cdef shorts is_near, holds
    cdef double zero, last_tick

    cdef void foresee(self, long long count) noexcept nogil


@cython.final
cdef class PairPrediction(Table):
    cdef longs key
    cdef shorts near_from, near_until, held_from, held_until
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly IntList due
    cdef readonly Batch batch
    cdef double tick, start

    @cython.locals(first=cython.longlong)
    cdef void make(self, IntList keys, double now, double horizon) noexcept nogil
    cdef void _load(
        self, Bodies bodies, Batch batch, IntList keys, long long first, long long count
    ) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void _keep_near(
        self, Batch batch, IntList keys, long long first, long long count
    ) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void drop_woken(self) noexcept nogil
    cdef void carry_over(self, double now) noexcept nogil
    cdef inline bint _is_on_course(self, long long key) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void list_due(self, double start, double end) noexcept nogil
    cdef void _look_up(
        self, Batch batch, long long row, long long count, short first, short last
    ) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void _add_due(
        self, Batch batch, IntList due, long long row, long long count
    ) noexcept nogil


cdef (double, double, double) passage(double low, double high, double speed) noexcept nogil
cdef int nearest_tick(double time, double low, double high) noexcept nogil
