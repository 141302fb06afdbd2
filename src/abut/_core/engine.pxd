cimport cython
from abut._core cimport consts
from abut._core.contacts.events cimport EventLog
from abut._core.contacts.pair_cache cimport PairCache
from abut._core.contacts.time_of_impact cimport TimeOfImpact
from abut._core.geometry.records cimport Hits, Records
from abut._core.motion.coasting cimport Coasting
from abut._core.motion.integrate cimport Integrator
from abut._core.motion.islands.builder cimport Islands
from abut._core.motion.move_order cimport MoveOrder
from abut._core.motion.platformer cimport Platformers
from abut._core.motion.crowds.separation cimport Separation
from abut._core.motion.crowds.soft_solver cimport Forces
from abut._core.motion.spin cimport Spinner
from abut._core.motion.trajectories cimport Trajectories
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.queries cimport Queries
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key, table
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.sorting cimport Sorter


@cython.final
cdef class Engine:
    cdef readonly Forces forces
    cdef readonly Separation separation
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly FilterMatrix matrix
    cdef readonly SpatialIndex index
    cdef readonly Trajectories trajectories
    cdef readonly Queries queries
    cdef readonly Platformers controllers
    cdef readonly Hits hits
    cdef readonly Broadphase broadphase
    cdef readonly Coasting coasting
    cdef readonly Integrator integrator
    cdef readonly MoveOrder move_order
    cdef readonly EventLog events
    cdef readonly PairCache contacts
    cdef readonly Records passed
    cdef readonly Sorter sorter
    cdef readonly Spinner spinner

    cdef void prepare(self)
    cdef void adapt_to_rules(self)
    cdef void step(self, double dt) noexcept nogil
    cdef void rehearse(self, double dt) noexcept nogil
    cdef void _advance(self, double dt) noexcept nogil
    cdef void _close(self) noexcept nogil
    cdef void _move_all(self, double dt) noexcept nogil
    cdef void move(self, long long slot, double dx, double dy, double degrees) noexcept nogil
    @cython.locals(blocks=bint, meets=bint)
    cdef void _list_passed(self, long long slot) noexcept nogil
    cdef void check_room(self)
