cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion cimport integrate, kinematics
from abut._core.motion.crowds cimport soft
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Crowd(Table):
    cdef readonly SpatialIndex index
    cdef readonly IntList runs
    cdef reals record

    @cython.locals(free=bint)
    cdef void list_members(self, Bodies bodies, IntList active, double dt) noexcept nogil
    cdef inline void dismiss(self, long long slot) noexcept nogil
    cdef void _aim_run(
        self, Bodies bodies, long long first, long long end, double dt
    ) noexcept nogil
    @cython.locals(falls=bint, dy=double, at=cython.longlong)
    cdef inline void _aim(self, Bodies bodies, long long slot, double dt, bint sideways) noexcept nogil
    cdef inline double field(self, long long slot, long long field) noexcept nogil
    cdef inline double difference(self, long long a, long long b, long long field) noexcept nogil
    cdef inline double total(self, long long a, long long b, long long field) noexcept nogil
    cdef bint is_member(self, long long slot) noexcept nogil
