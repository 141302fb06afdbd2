cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.motion cimport integrate, kinematics, soft
from abut._core.spatial cimport broadphase
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key, sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Neighbours(Table):
    cdef readonly Broadphase broadphase
    cdef readonly SpatialIndex index
    cdef readonly FilterMatrix matrix
    cdef readonly IntList keys, members, runs, kept, added
    cdef reals record, pad
    cdef double farthest

    @cython.locals(free=bint)
    cdef void list_members(self, Bodies bodies, IntList active, double dt) noexcept nogil
    cdef inline void _dismiss(self, long long slot) noexcept nogil
    cdef void _aim_run(
        self, Bodies bodies, long long first, long long end, double dt
    ) noexcept nogil
    @cython.locals(falls=bint, dy=double, at=cython.longlong)
    cdef inline void _aim(
        self, Bodies bodies, long long slot, double dt, bint sideways
    ) noexcept nogil
    cdef inline double field(self, long long slot, long long field) noexcept nogil
    cdef inline double difference(self, long long a, long long b, long long field) noexcept nogil
    cdef inline double total(self, long long a, long long b, long long field) noexcept nogil
    cdef void update(self, Bodies bodies) noexcept nogil
    cdef void _search_all(self, Bodies bodies, IntList members) noexcept nogil
    cdef void _search_shaken(self, Bodies bodies, IntList shaken) noexcept nogil
    cdef bint _is_member(self, long long slot) noexcept nogil
    cdef void _look_around(self, Bodies bodies, long long slot) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _keep_unshaken(self, IntList keys, IntList kept) noexcept nogil
    @cython.locals(fast=int)
    cdef void widen(self, Bodies bodies, long long first, long long end) noexcept nogil


cdef inline void pad_aabb(Bodies bodies, long long slot, double pad) noexcept nogil
