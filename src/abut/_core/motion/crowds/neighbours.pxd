cimport cython
from abut._core cimport consts, native
from abut._core.motion.crowds cimport soft
from abut._core.motion.crowds.crowd cimport Crowd
from abut._core.spatial cimport broadphase
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key, sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Neighbours(Table):
    cdef readonly Crowd crowd
    cdef readonly Broadphase broadphase
    cdef readonly SpatialIndex index
    cdef readonly IntList keys, members, kept, added, runs
    cdef double farthest
    cdef reals pad

    cdef void update(self, Bodies bodies) noexcept nogil
    cdef void _shake_faster(self, long long first, long long end) noexcept nogil
    cdef inline double _reach(self, long long slot) noexcept nogil
    cdef void _search_all(self, Bodies bodies, IntList members) noexcept nogil
    cdef void _search_shaken(self, Bodies bodies, IntList shaken) noexcept nogil
    cdef void _look_around(self, Bodies bodies, long long slot) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _keep_unshaken(self, IntList keys, IntList kept) noexcept nogil
    @cython.locals(fast=int)
    cdef void widen(self, Bodies bodies, long long first, long long end) noexcept nogil
