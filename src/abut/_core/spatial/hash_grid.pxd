cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Grids(Table):
    cdef ints group, kind, first, size, searches, span
    cdef reals max_w, max_h, per_x, per_y
    cdef longs mask, stride, first_bucket


@cython.final
cdef class Scales(Table):
    cdef reals w, h
    cdef ints largest, grid


@cython.final
cdef class Entries(Table):
    cdef ints slot, tag, sorted_slot, sorted_bucket, sorted_row, mark


@cython.final
cdef class Buckets(Table):
    cdef ints start


@cython.final
cdef class GridSet:
    cdef readonly Bodies bodies
    cdef readonly FilterMatrix matrix
    cdef long long home, examined
    cdef double least
    cdef readonly Grids grids
    cdef readonly Scales scales
    cdef readonly Entries entries
    cdef readonly Buckets buckets

    cdef void build(self, IntList slots) noexcept nogil
    cdef void clear(self) noexcept nogil
    @cython.locals(stretch=cython.longlong)
    cdef long long _file_run(self, IntList slots, long long start) noexcept nogil
    @cython.locals(least_w=double, least_h=double, most_w=double, most_h=double)
    cdef inline (double, double, double, double) _size_range(
        self, Bodies bodies, IntList slots, long long start, long long end, long long group
    ) noexcept nogil
    cdef inline (double, double) _size(self, long long slot) noexcept nogil
    cdef long long _grid_for(self, long long group, long long kind) noexcept nogil
    cdef void _partition(self, IntList slots) noexcept nogil
    cdef void _learn_scale(self, long long grid) noexcept nogil
    cdef long long _sample(self, long long grid, long long i) noexcept nogil
    cdef bint sort(self, long long grid) noexcept nogil
    @cython.locals(down=double)
    cdef void _fit_cells(self, long long grid) noexcept nogil
    @cython.locals(compact=bint)
    cdef (long long, long long) _table_for(self, long long grid) noexcept nogil
    cdef (double, double) _extent(self, long long grid) noexcept nogil
    cdef void _count_buckets(self, long long grid, long long base, long long mask) noexcept nogil
    cdef void _fill_buckets(self, long long first, long long size, long long base) noexcept nogil
    cdef double search_cost(self, long long grid, double w, double h) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void search(
        self, long long grid, SweptAABB region, IntList found, long long prefix
    ) noexcept nogil
    @cython.locals(wanted=bint)
    cdef inline bint _is_worth_sorting(self, long long grid, SweptAABB region) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _scan(
        self, Bodies bodies, long long start, long long end, SweptAABB region, IntList found
    ) noexcept nogil
    @cython.locals(count=cython.longlong, upper=double, lower=double)
    cdef void _search_rows(self, long long grid, SweptAABB region, IntList found) noexcept nogil


@cython.locals(count=cython.longlong, i=cython.longlong)
cdef void scan(Bodies bodies, IntList slots, SweptAABB region, IntList found) noexcept nogil
cdef inline bint spans_meet(Bodies bodies, long long slot, double left, double right) noexcept nogil
cdef bint overlaps(
    Bodies bodies, long long slot, double left, double top, double right, double bottom
) noexcept nogil
@cython.locals(kind=cython.longlong, low=double, high=double)
cdef (long long, double, double) size_class(
    double size, double usual, double least
) noexcept nogil
