cimport cython
from abut._core cimport consts
from abut._core.spatial.hash_grid cimport Entries, GridSet
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class DensePairs(Table):
    cdef readonly IntList pairs
    cdef reals bounds

    @cython.locals(slot=cython.longlong)
    cdef bint gather(self, GridSet grid_set, Bodies bodies, long long grid) noexcept nogil
    cdef void join(
        self, GridSet grid_set, long long grid, long long first, long long end, long long bits
    ) noexcept nogil
    cdef inline void _test_cells(
        self, GridSet grid_set, long long entry, long long start,
        long long base, long long end, long long wrap, long long bits,
    ) noexcept nogil
    @cython.locals(slot=cython.longlong, count=cython.longlong)
    cdef inline void _test_run(
        self, GridSet grid_set, long long entry, long long start, long long end, long long bits
    ) noexcept nogil


@cython.locals(shared=cython.longlong)
cdef bint is_crowded(Entries entries, long long first, long long end) noexcept nogil
cdef inline bint make_room(IntList pairs, long long count) noexcept nogil
