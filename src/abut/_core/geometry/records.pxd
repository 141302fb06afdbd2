cimport cython
from abut._core cimport consts
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.storage cimport axes, pair_key
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport Table


cdef class Records(Table):
    cdef longs key
    cdef reals time, nx, ny, x, y
    cdef ints column, row

    @cython.final
    cdef void put(
        self, long long i, double time, double nx, double ny, double x, double y
    ) noexcept nogil
    @cython.final
    cdef void copy(self, long long i, Records source, long long j) noexcept nogil


@cython.final
cdef class Hits(Records):
    cdef reals vx, vy

    cdef long long record(
        self, long long mover, ShapeCast sweep, long long proxy, double time
    ) noexcept nogil
    cdef void record_tiles(
        self, long long mover, ShapeCast sweep, long long proxy, double time, double vx, double vy
    ) noexcept nogil
    cdef void leave_axes(self, long long first, long long own) noexcept nogil
    @cython.locals(same_cell=bint, same_side=bint)
    cdef bint repeats(self, long long hit, long long since) noexcept nogil
