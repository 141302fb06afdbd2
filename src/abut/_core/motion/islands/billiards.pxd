cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport discs
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.impulses cimport Impulses
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.state cimport Island, Links, Members
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Billiards:
    cdef readonly Paths paths
    cdef readonly Impulses impulses
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef long long link

    cdef void play(self, long long impacts) noexcept nogil
    @cython.locals(floats=bint, far=double)
    cdef bint _aim(self, Bodies bodies, Members members) noexcept nogil
    @cython.locals(first=double)
    cdef double _next_impact(self, Bodies bodies, Members members, Links links) noexcept nogil
    cdef void _bounce(self, Bodies bodies, Members members, Links links) noexcept nogil


@cython.locals(plain=bint, closes=bint)
cdef double impact_time(
    Bodies bodies, long long a, long long b, double dx, double dy
) noexcept nogil
