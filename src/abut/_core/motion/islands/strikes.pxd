cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport response
from abut._core.motion.islands cimport finder, motions, mouths
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.state cimport Island, Links, Members, Rows
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Strikes(Table):
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly Rows rows
    cdef readonly Proxies proxies
    cdef readonly ShapeCast sweep
    cdef readonly NarrowPhase pair
    cdef double until, event
    cdef bint exact, exact_pairs, turning
    cdef ints link
    cdef reals time, order, nx, ny
    cdef readonly IntList cornered

    cdef bint sweep_all(self, bint earliest_only) noexcept nogil
    @cython.locals(beside=bint, upper=cython.longlong, lower=cython.longlong)
    cdef inline void _sweep_pair(
        self, Bodies bodies, Members members, Links links, long long link
    ) noexcept nogil
    @cython.locals(exact=bint)
    cdef void _take_strike(self, long long strike, bint earliest_only) noexcept nogil
    cdef bint _is_lively(self, long long a, long long b, double speed) noexcept nogil
    cdef double _time_at(self, double share) noexcept nogil
    @cython.locals(waits=bint)
    cdef bint _waits(self, double share, bint exact) noexcept nogil
    cdef void _sweep_solids(
        self, Members members, Rows rows, long long m, bint patient
    ) noexcept nogil
    cdef inline void _keep_within_world(
        self, Bodies bodies, Members members, long long m
    ) noexcept nogil


cdef bint is_later(double time, double other) noexcept nogil
cdef double gap_along(NarrowPhase pair, double nx, double ny) noexcept nogil
