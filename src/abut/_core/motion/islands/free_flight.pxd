cimport cython
from abut._core cimport consts
from abut._core.geometry cimport discs
from abut._core.motion cimport fast_box
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.state cimport Island, Links, Members
from abut._core.motion.trajectories cimport Trajectories
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class FreeFlight:
    cdef readonly Island island
    cdef readonly Links links
    cdef readonly Trajectories trajectories

    cdef bint takes(self, Bodies bodies, Members members) noexcept nogil


@cython.locals(drifts=bint, posed=bint)
cdef bint aims_clear(Bodies bodies, Members members, long long m) noexcept nogil
cdef bint may_meet(Bodies bodies, Members members, long long m, long long other) noexcept nogil
cdef void fly(Bodies bodies, Members members, long long m) noexcept nogil
