cimport cython
from abut._core cimport consts
from abut._core.motion cimport kinematics
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.crowds.crowd cimport Crowd
from abut._core.motion.crowds.neighbours cimport Neighbours
from abut._core.motion.crowds.soft_pairs cimport SoftPairs
from abut._core.motion.crowds.soft_solver cimport Forces, Shifts, SoftSolver
from abut._core.motion.crowds.soft_walls cimport SoftWalls
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Separation(Table):
    cdef readonly Bodies bodies
    cdef readonly Crowd crowd
    cdef readonly IntList runs
    cdef readonly Neighbours neighbours
    cdef readonly SoftSolver rows
    cdef readonly Shifts shifts
    cdef readonly SoftWalls walls
    cdef readonly SoftPairs pairs
    cdef reals drift_x, drift_y
    cdef ints lent

    cdef void before_move(self, double dt) noexcept nogil
    @cython.locals(room=bint)
    cdef bint _make_room(self, long long slots) noexcept nogil
    cdef void after_move(self, Bodies bodies) noexcept nogil
    cdef void _lend_drift(
        self, Bodies bodies, long long first, long long end, double dt
    ) noexcept nogil
    cdef void _restore_drift(self, Bodies bodies, long long first, long long end) noexcept nogil
