cimport cython
from abut._core cimport consts
from abut._core.geometry.records cimport Hits
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.fast_box cimport FastBox
from abut._core.motion.fast_box_batch cimport FastBoxBatch
from abut._core.motion.integrate cimport Integrator
from abut._core.motion.islands.builder cimport Islands
from abut._core.motion.mover cimport Mover
from abut._core.motion.platformer cimport Platformers
from abut._core.motion.spin cimport Spinner
from abut._core.motion.trajectories cimport Trajectories
from abut._core.motion.turner cimport Turner
from abut._core.motion.turns cimport Turns
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class MoveOrder:
    cdef readonly Integrator integrator
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly Trajectories trajectories
    cdef readonly Platformers controllers
    cdef readonly Hits hits
    cdef readonly Turns turns
    cdef readonly Candidates candidates
    cdef readonly Mover mover
    cdef readonly Islands islands
    cdef readonly FastBoxBatch batch
    cdef readonly FastBox fast_box
    cdef readonly IntList waiting, crushed
    cdef readonly Sorter sorter
    cdef long long next_turn, next_parent
    cdef double dt, dx, dy, degrees
    cdef readonly Spinner spinner
    cdef readonly Turner turner

    cdef void step(self, double dt) noexcept nogil
    @cython.locals(shortcut=bint)
    cdef void _move_loners(self, Bodies bodies, IntList loners, double dt) noexcept nogil
    cdef void _wake_loners(self, IntList loners) noexcept nogil
    cdef void move(self, long long slot, double dx, double dy, double degrees) noexcept nogil
    cdef void close(self) noexcept nogil
    cdef long long _first_child(self, long long slot) noexcept nogil
    cdef void _add_leaders(self, IntList peers, IntList blocked) noexcept nogil
    @cython.locals(rank=cython.longlong)
    cdef void _open_turns(self, IntList slots) noexcept nogil
    cdef void _take_turns(self) noexcept nogil
    cdef void _take_turn(self, long long turn) noexcept nogil
    cdef bint _is_free(self, long long turn) noexcept nogil
    cdef long long _move_alone(self, long long turn) noexcept nogil
    cdef double _degrees(self, long long turn) noexcept nogil
    @cython.locals(unmoved=bint, alone=bint)
    cdef long long _unmoved_parent(self) noexcept nogil
    cdef bint _has_solid_child(self, long long slot) noexcept nogil
    @cython.locals(again=bint)
    cdef void _move_islands(self, long long turn) noexcept nogil
    cdef void _strike_off(self, IntList pending, long long group) noexcept nogil
    @cython.locals(turned=bint)
    cdef bint _turn_members(self, IntList layer) noexcept nogil
    cdef bint _keeps_pairs(self, long long group) noexcept nogil
    cdef void _finish(self, long long turn) noexcept nogil
    cdef void _finish_member(self, long long turn) noexcept nogil
    cdef void _bring_children(self, long long slot) noexcept nogil
    cdef bint _moved_together(self, long long slot, long long solid) noexcept nogil
    cdef void _spread(self, long long slot) noexcept nogil
    cdef void _open_turns_near(self, long long slot) noexcept nogil
    cdef bint _is_affected(self, long long slot, long long solid) noexcept nogil
