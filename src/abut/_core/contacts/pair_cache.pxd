cimport cython
from abut._core.geometry cimport aabb, records
from abut._core cimport consts
from abut._core.storage cimport sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.contacts.events cimport EventLog
from abut._core.spatial.spatial_index cimport Index
from abut._core.geometry.records cimport Meetings
from abut._core.storage.table cimport Numbers
from abut._core.contacts.time_of_impact cimport Tracer
from abut._core.contacts.tread cimport Tread


@cython.final
cdef class Contacts:
    cdef readonly Index index
    cdef readonly Bodies bodies
    cdef readonly Broadphase broadphase
    cdef readonly EventLog events
    cdef readonly Tracer tracer
    cdef readonly Tread tread
    cdef readonly Numbers live, resting, scratch, near
    cdef int[::1] places
    cdef long long box_begins

    cdef void step(self, Numbers due, Numbers standing) noexcept nogil
    cdef void list_all(self) noexcept nogil
    @cython.locals(still=bint)
    cdef void _sort_out_resting(self) noexcept nogil
    cdef void _list_near(self, Numbers found, Numbers due, Numbers standing) noexcept nogil
    @cython.locals(first=cython.longlong, compared=cython.longlong)
    cdef void _find_events(self, Numbers near, Numbers old) noexcept nogil
    @cython.locals(doubts=cython.longlong, misses=cython.longlong, i=cython.longlong)
    cdef long long _sift(
        self, Bodies bodies, Numbers pairs, long long first, long long end
    ) noexcept nogil
    @cython.locals(holds=bint)
    cdef inline (bint, bint) _judge(self, Bodies bodies, long long key) noexcept nogil
    cdef bint _is_clear_of(self, long long slot, long long solid) noexcept nogil
    @cython.locals(
        touching=bint, holds=bint, lives=bint, live=cython.longlong, stays=cython.longlong
    )
    cdef long long _compare(
        self, Numbers near, long long i, long long end, Numbers old, long long j
    ) noexcept nogil
    @cython.locals(continues=bint, holds=bint, begins=bint)
    cdef (bint, bint) _trace(self, Bodies bodies, long long key, bint touching) noexcept nogil
    @cython.locals(swapped=bint, begins=bint)
    cdef (bint, bint, double) _trace_shapes(
        self, Bodies bodies, long long a, long long b, bint touching
    ) noexcept nogil
    cdef void _describe_box_begins(self, Meetings found) noexcept nogil
    cdef void forget_cancelled(self) noexcept nogil


@cython.locals(kept=cython.longlong)
cdef long long drop_misses(Numbers pairs, long long first, long long end) noexcept nogil
cdef bint add_if(bint wanted, Meetings events, long long key, double time) noexcept nogil
cdef bint is_plain(Bodies bodies, long long a, long long b) noexcept nogil
