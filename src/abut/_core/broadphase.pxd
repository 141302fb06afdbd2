cimport cython
from abut._core cimport consts, sorting
from abut._core.index cimport Index
from abut._core.region cimport Region
from abut._core.shelf cimport Shelf
from abut._core.sorting cimport Sorter
from abut._core.table cimport Numbers


@cython.final
cdef class Broadphase:
    cdef readonly Index index
    cdef readonly Numbers pairs
    cdef readonly Region region
    cdef readonly Sorter sorter
    cdef long long bits

    cdef void find_pairs(self) noexcept nogil
    cdef void _order_pairs(self, Numbers pairs, long long bits) noexcept nogil
    cdef void _join_with_shelf(self, long long grid, Shelf other, long long first) noexcept nogil
    @cython.locals(slot=cython.longlong)
    cdef void _join(
        self, Shelf source, long long grid, Shelf target, long long target_grid
    ) noexcept nogil
    cdef void _join_within(self, Shelf shelf, long long grid) noexcept nogil
    cdef void _test_bucket(self, Shelf shelf, long long entry, long long bucket) noexcept nogil
    @cython.locals(slot=cython.longlong, count=cython.longlong)
    cdef void _test(
        self, Shelf shelf, long long entry, long long start, long long end
    ) noexcept nogil


cdef double join_cost(
    Shelf source, long long grid, Shelf target, long long target_grid
) noexcept nogil
