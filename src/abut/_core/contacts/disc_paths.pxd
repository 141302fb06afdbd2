cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion.trajectories cimport Trajectories
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class DiscPaths(Table):
    cdef reals path
    cdef readonly Trajectories trajectories

    @cython.locals(circles=int)
    cdef bint gather(self, Bodies bodies) noexcept nogil
    cdef inline void _go_straight(self, Bodies bodies, long long slot) noexcept nogil
    cdef void _widen(self, long long slot, double doubt) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void cull(self, IntList pairs, IntList doubts) noexcept nogil
    cdef inline double _square(self, long long a, long long b) noexcept nogil
