cimport cython
from abut._core cimport consts, meetings, table
from abut._core.bodies cimport Bodies
from abut._core.broadphase cimport Broadphase
from abut._core.coasting cimport Coasting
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
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly Matrix matrix
    cdef readonly Index index
    cdef readonly Paths paths
    cdef readonly Queries queries
    cdef readonly Controllers controllers
    cdef readonly Hits hits
    cdef readonly Broadphase broadphase
    cdef readonly Coasting coasting
    cdef readonly Flight flight
    cdef readonly Schedule schedule
    cdef readonly EventLog events
    cdef readonly Contacts contacts
    cdef readonly Meetings passed
    cdef readonly Sorter sorter

    cdef void prepare(self)
    cdef void step(self, double dt) noexcept nogil
    cdef void _move_all(self, double dt) noexcept nogil
    cdef void move(self, long long slot, double dx, double dy) noexcept nogil
    @cython.locals(blocks=bint, meets=bint)
    cdef void _list_passed(self, long long slot) noexcept nogil
    cdef void check_room(self)
