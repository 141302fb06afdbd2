cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion cimport kinematics, soft
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Neighbours(Table):
    cdef readonly Broadphase broadphase
    cdef readonly SpatialIndex index
    cdef readonly FilterMatrix matrix
    cdef readonly IntList keys, members
    cdef long long steps
    cdef bint stale
    cdef longs step, signature
    cdef reals record, cover

    @cython.locals(free=bint)
    cdef void list_members(self, Bodies bodies, IntList active, double dt) noexcept nogil
    @cython.locals(falls=bint, is_disc=bint, dy=double, at=cython.longlong)
    cdef inline void _aim(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef inline double _reach(self, long long slot) noexcept nogil
    cdef inline bint _is_covered(self, Bodies bodies, long long slot) noexcept nogil
    cdef void update(self, Bodies bodies) noexcept nogil
    cdef void widen_all(self, Bodies bodies) noexcept nogil
    @cython.locals(left=double, top=double, right=double, bottom=double)
    cdef inline void _widen(self, Bodies bodies, long long slot) noexcept nogil


cdef long long signature_of(Bodies bodies, long long slot) noexcept nogil
