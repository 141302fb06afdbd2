cimport cython
from abut._core cimport consts, meetings, table
from abut._core.bodies cimport Bodies
from abut._core.contacts cimport Contacts
from abut._core.controllers cimport Controllers
from abut._core.events cimport EventLog
from abut._core.flight cimport Flight
from abut._core.index cimport Index
from abut._core.meetings cimport Hits, Meetings
from abut._core.paths cimport Paths
from abut._core.queries cimport Queries
from abut._core.rules cimport Matrix
from abut._core.schedule cimport Schedule
from abut._core.shapes cimport Shapes
from abut._core.sorting cimport Sorter
from abut._core.tracer cimport Tracer


@cython.final
cdef class Engine:
    cdef Bodies bodies
    cdef Shapes shapes
    cdef Matrix matrix
    cdef Index index
    cdef Paths paths
    cdef Queries queries
    cdef Controllers controllers
    cdef Hits hits
    cdef Flight flight
    cdef Schedule schedule
    cdef EventLog events
    cdef Contacts contacts
    cdef Meetings passed
    cdef Sorter sorter

    cdef void prepare(self)
    cdef void step(self, double dt) noexcept nogil
    cdef void _move_all(self, double dt) noexcept nogil
    cdef void move(self, long long slot, double dx, double dy) noexcept nogil
    @cython.locals(blocks=bint, meets=bint)
    cdef void _list_passed(self, long long slot) noexcept nogil
    cdef void check_room(self)
