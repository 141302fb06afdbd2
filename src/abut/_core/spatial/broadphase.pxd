cimport cython
from abut._core cimport consts, native
from abut._core.storage cimport sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.spatial.spatial_index cimport Index
from abut._core.geometry.swept_aabb cimport Region
from abut._core.spatial.hash_grid cimport Shelf
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport Numbers


@cython.final
cdef class Broadphase:
    cdef readonly Index index
    cdef readonly Numbers pairs
    cdef readonly Region region
    cdef readonly Sorter sorter
    cdef int[::1] mine, theirs
    cdef long long bits, work
    cdef double budget

    cdef bint find_pairs(self, Shelf shelf, double budget) noexcept nogil
    cdef inline bint _goes_on(self) noexcept nogil
    cdef void _order_pairs(self, Numbers pairs, long long bits) noexcept nogil
    @cython.locals(a=cython.longlong, b=cython.longlong)
    cdef void _make_keys(self, Bodies bodies, Numbers pairs, long long bits) noexcept nogil
    cdef void _join_with_shelf(
        self, Shelf shelf, long long grid, Shelf other, long long first
    ) noexcept nogil
    cdef bint _is_blocked(
        self, Shelf source, long long grid, Shelf target, long long target_grid
    ) noexcept nogil
    cdef double _join_cost(
        self, Shelf source, long long grid, Shelf target, long long target_grid
    ) noexcept nogil
    @cython.locals(slot=cython.longlong, entry=cython.longlong)
    cdef void _join(
        self, Shelf source, long long grid, Shelf target, long long target_grid
    ) noexcept nogil
    cdef void _cover_path(self, Bodies bodies, long long slot) noexcept nogil
    cdef void _join_within(self, Shelf shelf, long long grid) noexcept nogil
    cdef long long _fetch_below(
        self, Shelf shelf, long long grid, long long start, long long entry
    ) noexcept nogil
    cdef long long _list_batch(
        self, Shelf shelf, long long grid, long long first, long long end
    ) noexcept nogil
    cdef inline long long _list_run(
        self, Shelf shelf, long long entry, long long start, long long end, long long count
    ) noexcept nogil
    @cython.locals(slot=cython.longlong, count=cython.longlong)
    cdef void _test_batch(self, Shelf shelf, long long listed) noexcept nogil
    cdef void _test_around_wrap(self, Shelf shelf, long long grid, long long entry) noexcept nogil
    @cython.locals(slot=cython.longlong, count=cython.longlong)
    cdef void _test_run(
        self, Shelf shelf, long long entry, long long start, long long end
    ) noexcept nogil


cdef long long next_unclear(Shelf shelf, long long entry, long long end) noexcept nogil
cdef bint may_touch(Bodies bodies, long long a, long long b) noexcept nogil
cdef bint bounds_meet(Bodies bodies, long long slot, long long other) noexcept nogil
