cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion cimport kinematics, overlap
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.free_flight cimport FreeFlight
from abut._core.motion.islands.results cimport Results
from abut._core.motion.islands.state cimport Island, Links, Members
from abut._core.motion.islands.stepper cimport Stepper
from abut._core.motion.mover cimport Mover
from abut._core.motion.platformer cimport Platformers
from abut._core.motion.trajectories cimport Trajectories
from abut._core.motion.turns cimport Turns
from abut._core.spatial cimport broadphase
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.table cimport IntList


@cython.final
cdef class Islands:
    cdef readonly Mover mover
    cdef readonly Broadphase broadphase
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly FilterMatrix matrix
    cdef readonly Turns turns
    cdef readonly Trajectories trajectories
    cdef readonly Island island
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly Stepper stepper
    cdef readonly Results results
    cdef readonly FreeFlight flight
    cdef readonly IntList layer, near
    cdef long long attempts
    cdef double dt, dx, dy

    @cython.locals(due=bint)
    cdef void run(self, long long first, double dt, double dx, double dy) noexcept nogil
    cdef void finish(self, long long first_hit) noexcept nogil
    cdef bint _make_room(self) noexcept nogil
    cdef void _enrol(self, Bodies bodies, Members members, long long m) noexcept nogil
    cdef void _set_reach(self, long long m, double reach) noexcept nogil
    @cython.locals(falls=bint, upright=bint)
    cdef void _reset(self, Bodies bodies, Members members, long long m) noexcept nogil
    cdef void _link(self) noexcept nogil
    @cython.locals(known=bint)
    cdef long long _member_at(self, long long slot) noexcept nogil
    cdef void _consider(
        self, Bodies bodies, Members members, long long a, long long b
    ) noexcept nogil
    cdef void _note_overlap(
        self, Bodies bodies, Members members, long long older, long long younger
    ) noexcept nogil
    cdef bint _widen(self, long long m, double reach) noexcept nogil
    cdef void _reach_out(
        self, Bodies bodies, Members members, long long m, long long slot
    ) noexcept nogil
    cdef bint _is_within_reach(self, long long m, long long slot) noexcept nogil
    @cython.locals(alone=bint, sound=bint)
    cdef void _try(self, Members members, long long seed) noexcept nogil
    cdef void _run_together(self, Members members) noexcept nogil
    cdef void _flood(self, Members members, long long seed) noexcept nogil
    cdef void _take_in(self, Members members, long long m) noexcept nogil
    cdef void _move_alone(self, Members members, long long m) noexcept nogil


cdef bint can_link(Members members, long long m, long long other) noexcept nogil
cdef bint is_buried(Members members, long long m) noexcept nogil
