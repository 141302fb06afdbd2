cimport cython
from abut._core cimport consts, native
from abut._core.geometry cimport records
from abut._core.storage cimport sorting
from abut._core.geometry.records cimport Meetings
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport Numbers
from abut._core.contacts.time_of_impact cimport Tracer


@cython.final
cdef class EventLog:
    cdef readonly Tracer tracer
    cdef readonly Meetings ends, begins, stays, found
    cdef readonly Numbers staying, resting, cancelled, order, spare
    cdef readonly Sorter sorter
    cdef bint stays_listed, described, any_muted
    cdef long long phase, row, listener

    cdef void clear(self) noexcept nogil
    cdef void discard(self) noexcept nogil
    cdef void trim(self)
    cdef void add_end(self, long long key, double time) noexcept nogil
    cdef void sort_begins(self) noexcept nogil
    cdef void _sort_roughly(self, Numbers order, long long count) noexcept nogil
    @cython.locals(second=bint)
    cdef void _finish_sort(self, Numbers order, long long first, long long end) noexcept nogil
    cdef void list_stays(self)
    cdef Meetings of_phase(self, long long phase)
    cdef void describe(self, Meetings events, long long row) noexcept nogil
    cdef void describe_all(self)
    cdef void cancel(self, Meetings events, long long row) noexcept nogil


cdef void drop_cancelled(Meetings events) noexcept nogil
