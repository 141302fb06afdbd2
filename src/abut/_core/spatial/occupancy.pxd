cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.spatial cimport hash_grid
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Occupancy(Table):
    cdef double reach, x, y, per_length, last_column, last_row
    cdef long long stride
    cdef ints solid

    @cython.locals(work=cython.longlong)
    cdef bint cover(
        self, Bodies bodies, IntList solids, double reach, long long cells
    ) noexcept nogil
    cdef void _fit(self, Bodies bodies, IntList solids, long long cells) noexcept nogil
    @cython.locals(marked=cython.longlong)
    cdef long long _mark(self, Bodies bodies, long long solid) noexcept nogil
    cdef long long cell_at(self, double x, double y) noexcept nogil
    cdef bint may_meet(self, Bodies bodies, long long slot) noexcept nogil
