cimport cython
from abut._core cimport consts
from abut._core.geometry.records cimport Hits
from abut._core.motion cimport kinematics
from abut._core.motion.islands cimport finder, impulses, motions
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.motion.islands.stepper cimport Stepper
from abut._core.motion.islands.surfaces cimport Surfaces
from abut._core.motion.mover cimport Mover
from abut._core.motion.platformer cimport Platformers
from abut._core.motion.trajectories cimport Trajectories
from abut._core.motion.turns cimport Turns
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Results:
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Mover mover
    cdef readonly Turns turns
    cdef readonly Trajectories trajectories
    cdef readonly Paths paths
    cdef readonly Platformers controllers
    cdef readonly Hits hits, spare
    cdef readonly IntList order
    cdef readonly Surfaces surfaces

    cdef void commit(self) noexcept nogil
    cdef void _stay_if_still(self, Bodies bodies, long long m) noexcept nogil
    cdef void _commit_path(self, Bodies bodies, long long m) noexcept nogil
    cdef void _commit_velocity(self, Bodies bodies, Members members, long long m) noexcept nogil
    cdef double _lift(self, Members members, Rows rows, long long floor) noexcept nogil
    @cython.locals(left=double, top=double, right=double, bottom=double)
    cdef double stray(self, Bodies bodies, long long m) noexcept nogil
    cdef void finish(self, IntList layer, long long first_hit) noexcept nogil
    cdef void _sort_hits(self, Hits hits, IntList order, long long first) noexcept nogil


cdef void append(Hits hits, Hits source, long long row) noexcept nogil
