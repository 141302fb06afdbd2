cimport cython
from abut._core cimport consts
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.state cimport Members, Rows


cdef void part_peers(Finder contacts, Paths paths, Members members, long long link) noexcept nogil
cdef bint _gets_clear(Finder contacts, Paths paths, long long m, double depth) noexcept nogil
@cython.locals(walks=bint)
cdef bint catches_up(Finder contacts, Paths paths, long long m) noexcept nogil
@cython.locals(turns=bint)
cdef long long _pressed_proxy(
    Finder contacts, Members members, Rows rows, long long m
) noexcept nogil
cdef void _follow(
    Finder contacts, Paths paths, Members members, Rows rows, long long m
) noexcept nogil
cdef void _nudge(Finder contacts, Paths paths, long long m, double dx, double dy) noexcept nogil
