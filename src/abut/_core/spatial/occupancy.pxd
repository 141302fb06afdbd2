cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.spatial cimport hash_grid
from abut._core.storage cimport sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Occupancy(Table):
    cdef double reach, x, y, per_length, last_column, last_row, stride, half
    cdef ints solid
    cdef long long builds
    cdef readonly IntList covered

    @cython.locals(work=cython.longlong, same=bint)
    cdef bint cover(
        self, Bodies bodies, IntList solids, double reach, long long cells, long long builds
    ) noexcept nogil
    cdef void _fit(self, Bodies bodies, IntList solids, long long cells) noexcept nogil
    @cython.locals(marked=cython.longlong, start=cython.longlong)
    cdef long long _mark(self, Bodies bodies, long long solid) noexcept nogil
    cdef inline int cell_at(self, double x, double y) noexcept nogil
    cdef inline int cell_of(self, Bodies bodies, long long slot) noexcept nogil
    cdef inline long long solid_near(self, Bodies bodies, long long slot, long long cell) noexcept nogil


cdef inline (double, double, double) square_around(Bodies bodies, long long slot) noexcept nogil
@cython.locals(others=int)
cdef bint are_still(Bodies bodies, IntList slots) noexcept nogil
cdef bint are_equal(IntList first, IntList second) noexcept nogil
