cimport cython
from abut._core cimport consts
from abut._core.geometry.proxies cimport Proxies
from abut._core.motion cimport overlap
from abut._core.motion.ground cimport Ground
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.state cimport Island, Links, Members, Rows
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Touching:
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly Rows rows
    cdef readonly Proxies proxies
    cdef readonly Ground ground

    @cython.locals(near=bint)
    cdef void list_all(self) noexcept nogil
    cdef inline void _add_if_touching(
        self, Bodies bodies, Members members, Links links, long long link
    ) noexcept nogil
    @cython.locals(square=bint)
    cdef void _add_pressing(self, long long m) noexcept nogil
    @cython.locals(below=bint, level=bint)
    cdef void _find_floor(
        self, Members members, Rows rows, long long m, bint near_solid
    ) noexcept nogil
    @cython.locals(level=bint, boxes=bint, fresh=bint)
    cdef void _look_for_corner(self, Members members, Links links, long long m) noexcept nogil
    cdef void _stand(self, Members members, Rows rows, long long m) noexcept nogil
