cimport cython
from abut._core cimport consts, native
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.spatial.hash_grid cimport GridSet
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key, sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport ints
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Broadphase(Table):
    cdef readonly SpatialIndex index
    cdef readonly IntList pairs, strangers, near, kept
    cdef readonly SweptAABB region
    cdef readonly Sorter sorter
    cdef ints mine, lead, run_slot, run_start, run_end
    cdef long long work, grid, paired, skipped, searched
    cdef double budget

    cdef bint find_pairs(self, GridSet grid_set, bint alone) noexcept nogil
    cdef void keep_pairs_of(self, long long group) noexcept nogil
    cdef bint find_contacts(self) noexcept nogil
    @cython.locals(first=bint, second=bint, kept=cython.longlong)
    cdef void _sift_kept(self, Bodies bodies, IntList keys) noexcept nogil
    cdef bint _is_skipped(self, long long group) noexcept nogil
    @cython.locals(known=bint)
    cdef bint _joins(self, long long kin, long long other, bint steady) noexcept nogil
    cdef bint find_half(self, long long half, double budget) noexcept nogil
    cdef bint find_pairs_of(self, IntList slots) noexcept nogil
    cdef void _look_up(self, long long slot, GridSet target) noexcept nogil
    cdef void _start(self, double budget) noexcept nogil
    cdef bint _finish(self) noexcept nogil
    cdef inline bint _goes_on(self) noexcept nogil
    cdef void _join_each(
        self, GridSet grid_set, long long first_half, long long end_half
    ) noexcept nogil
    cdef void _join_across(self, GridSet grid_set, bint alone) noexcept nogil
    cdef void _join_with_set(
        self, GridSet grid_set, long long grid, GridSet other, long long first
    ) noexcept nogil
    cdef bint _is_blocked(
        self, GridSet source, long long grid, GridSet target, long long target_grid
    ) noexcept nogil
    cdef double _join_cost(
        self, GridSet source, long long grid, GridSet target, long long target_grid
    ) noexcept nogil
    @cython.locals(slot=cython.longlong, entry=cython.longlong)
    cdef void _join(
        self, GridSet source, long long grid, GridSet target, long long target_grid
    ) noexcept nogil
    @cython.locals(strangers=cython.longlong)
    cdef void _join_family(
        self, GridSet source, long long first, long long end, GridSet target, long long grid
    ) noexcept nogil
    cdef void _cover_all(self, GridSet source, long long first, long long end) noexcept nogil
    cdef void _cover_path(self, Bodies bodies, long long slot) noexcept nogil
    cdef void _join_within(
        self, GridSet grid_set, long long grid, long long first, long long end
    ) noexcept nogil
    cdef long long _fetch_below(
        self, GridSet grid_set, long long grid, long long start, long long entry
    ) noexcept nogil
    @cython.locals(runs=cython.longlong)
    cdef long long _list_runs(
        self, GridSet grid_set, long long grid, long long first, long long end
    ) noexcept nogil
    cdef inline long long _add_run(
        self, GridSet grid_set, long long base, long long mask, long long runs, long long slot, long long start, long long last
    ) noexcept nogil
    cdef inline bint _put_run(
        self, long long run, long long slot, long long start, long long end
    ) noexcept nogil
    @cython.locals(count=cython.longlong, long_runs=cython.longlong)
    cdef long long _list_tests(self, GridSet grid_set, long long runs) noexcept nogil
    @cython.locals(slot=cython.longlong, count=cython.longlong)
    cdef void _test_batch(self, GridSet grid_set, long long listed) noexcept nogil
    @cython.locals(slot=cython.longlong, count=cython.longlong)
    cdef void _test_run(
        self, GridSet grid_set, long long slot, long long start, long long end
    ) noexcept nogil
    cdef void _test_strangers(
        self, GridSet grid_set, long long slot, long long place, long long end
    ) noexcept nogil
    @cython.locals(family=cython.longlong, stranger=cython.longlong)
    cdef bint _find_strangers(self, GridSet grid_set, Bodies bodies) noexcept nogil


cdef inline long long unordered(long long slot, long long other) noexcept nogil
cdef void make_keys(Bodies bodies, IntList pairs) noexcept nogil
cdef void drop_untouchable(Bodies bodies, IntList keys) noexcept nogil
cdef inline bint make_room(IntList pairs, long long count) noexcept nogil
@cython.locals(kept=cython.longlong)
cdef void drop_ignored(IntList keys, FilterMatrix matrix) noexcept nogil
@cython.locals(kept=cython.longlong, last=cython.longlong)
cdef void drop_repeats(IntList keys) noexcept nogil
cdef long long count_relatives(GridSet grid_set, long long first, long long end) noexcept nogil
cdef long long next_unclear(GridSet grid_set, long long entry, long long end) noexcept nogil
cdef bint may_touch(Bodies bodies, long long a, long long b) noexcept nogil
cdef bint bounds_meet(Bodies bodies, long long slot, long long other) noexcept nogil
