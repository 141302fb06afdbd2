cimport cython
from abut._core cimport consts
from abut._core.geometry.proxies cimport Proxies
from abut._core.motion cimport fast_box, overlap
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.state cimport Links, Members
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Surfaces:
    cdef readonly Members members
    cdef readonly Proxies kept
    cdef long long surfaces
    cdef double most

    cdef bint senses(
        self, Bodies bodies, Members members, Links links, long long m
    ) noexcept nogil
    cdef bint _senses_solids(self, Bodies bodies, Proxies kept, long long m) noexcept nogil
    @cython.locals(older=bint)
    cdef inline void _sense_box(
        self, Bodies bodies, long long a, long long b, double x0, double y0, double x1, double y1
    ) noexcept nogil
