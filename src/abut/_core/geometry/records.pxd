cimport cython
from abut._core cimport consts
from abut._core.geometry.shape_cast cimport Sweep
from abut._core.storage.table cimport Table


cdef class Meetings(Table):
    cdef public long long[::1] key
    cdef public double[::1] time, nx, ny, x, y
    cdef public int[::1] column, row

    @cython.final
    cdef void put(
        self, long long i, double time, double nx, double ny, double x, double y
    ) noexcept nogil
    @cython.final
    cdef void copy(self, long long i, Meetings source, long long j) noexcept nogil


@cython.final
cdef class Hits(Meetings):
    cdef public double[::1] vx, vy

    cdef long long record(
        self, long long mover, Sweep sweep, long long piece, double time
    ) noexcept nogil
    cdef void record_tiles(
        self, long long mover, Sweep sweep, long long piece, double time, double vx, double vy
    ) noexcept nogil
    @cython.locals(same_cell=bint, same_side=bint)
    cdef bint repeats(self, long long hit, long long since) noexcept nogil


cdef long long pack(
    long long first, long long second, long long first_group, long long second_group
) noexcept nogil
cdef long long first_slot(long long key) noexcept nogil
cdef long long second_slot(long long key) noexcept nogil
cdef long long first_group(long long key) noexcept nogil
cdef long long second_group(long long key) noexcept nogil
