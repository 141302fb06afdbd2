cimport cython
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase, proxies
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.motion.turns cimport Turns
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix


@cython.final
cdef class Stacks:
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly FilterMatrix matrix
    cdef readonly Turns turns
    cdef readonly NarrowPhase pair

    cdef void find_mount(self, long long turn) noexcept nogil
    cdef bint _are_peers(self, long long a, long long b) noexcept nogil
    cdef bint rides(self, long long upper, long long lower) noexcept nogil
    @cython.locals(above=bint)
    cdef bint _is_link(self, long long upper, long long support, long long lower) noexcept nogil
    cdef bint _stands_on(self, long long upper, long long lower) noexcept nogil
