cimport cython
from abut._core cimport consts
from abut._core.geometry cimport records
from abut._core.storage cimport table
from abut._core.storage.bodies cimport Bodies
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.motion.coasting cimport Coasting
from abut._core.contacts.pair_cache cimport Contacts
from abut._core.motion.platformer cimport Controllers
from abut._core.contacts.events cimport EventLog
from abut._core.motion.integrate cimport Flight
from abut._core.spatial.spatial_index cimport Index
from abut._core.geometry.records cimport Hits, Meetings
from abut._core.motion.trajectories cimport Paths
from abut._core.spatial.queries cimport Queries
from abut._core.storage.filter_matrix cimport Matrix
from abut._core.motion.move_order cimport Schedule
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.sorting cimport Sorter
from abut._core.contacts.time_of_impact cimport Tracer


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
