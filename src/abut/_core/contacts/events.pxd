cimport cython
from abut._core cimport consts, native
from abut._core.contacts.time_of_impact cimport TimeOfImpact
from abut._core.geometry.records cimport Records
from abut._core.storage cimport pair_key, sorting
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class EventLog:
    cdef readonly TimeOfImpact toi
    cdef readonly Records ends, begins, stays
    cdef readonly IntList staying, resting, cancelled, order, spare
    cdef readonly Sorter sorter
    cdef bint stays_listed, described, any_muted, ends_described, begins_described
    cdef long long phase, row, listener

    cdef void clear(self) noexcept nogil
    cdef void discard(self) noexcept nogil
    cdef void trim(self)
    cdef void add_end(self, long long key, double time) noexcept nogil
    cdef void sort_begins(self) noexcept nogil
    cdef void _sort_roughly(self, IntList order, long long count) noexcept nogil
    @cython.locals(second=bint)
    cdef void _finish_sort(self, IntList order, long long first, long long end) noexcept nogil
    cdef void list_stays(self)
    cdef Records of_phase(self, long long phase)
    @cython.locals(done=bint)
    cdef void describe(self, Records events, long long row) noexcept nogil
    cdef void describe_all(self)
    cdef void describe_near(self, long long layer, IntList near)
    cdef void _describe_ends(self) noexcept nogil
    cdef void _describe_begins(self, Records begins) noexcept nogil
    cdef void cancel(self, Records events, long long row) noexcept nogil


cdef void drop_cancelled(Records events) noexcept nogil
cdef bint is_in_order(Records events) noexcept nogil
cdef void follow_cycle(Records events, IntList order, long long start) noexcept nogil
