cimport cython
from abut._core cimport consts
from abut._core.geometry.proxies cimport Proxies
from abut._core.motion cimport fast_box, overlap
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.state cimport Links, Members
from abut._core.motion.mover cimport Mover
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Surfaces(Table):
    cdef readonly Members members
    cdef readonly Proxies kept
    cdef reals most
    cdef readonly Bodies bodies
    cdef readonly Links links
    cdef readonly Mover mover
    cdef ints touched

    cdef void sense(self, Bodies bodies, Members members, IntList layer) noexcept nogil
    cdef inline void _sense_pair(
        self, Bodies bodies, Members members, Links links, long long link
    ) noexcept nogil
    cdef void _sense_solids(self, Bodies bodies, Proxies kept, long long m) noexcept nogil
    cdef inline void _sense_box(
        self, long long m, long long b, double across, double down, double x0, double y0, double x1
    ) noexcept nogil
    @cython.locals(older=bint)
    cdef inline void _stand_on(
        self, Bodies bodies, long long m, long long b, double x0, double x1
    ) noexcept nogil
