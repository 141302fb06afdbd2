cimport cython
from abut._core cimport consts
from abut._core.geometry.proxy cimport Proxy
from abut._core.motion cimport trajectory_builder
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Knots(Table):
    cdef reals time, x, y
    cdef ints next


@cython.final
cdef class Paths(Table):
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Rows rows
    cdef readonly Knots knots
    cdef readonly IntList queue
    cdef reals dx, dy, from_x, from_y, since
    cdef ints first_knot, last_knot

    cdef void start(self, long long m) noexcept nogil
    cdef void mark(self, long long m) noexcept nogil
    cdef void follow_mover(self, long long m) noexcept nogil
    cdef void shift(self, long long m, double dx, double dy) noexcept nogil
    cdef void bend(self, long long m, double dx, double dy) noexcept nogil
    cdef void displace(self, long long m, double dx, double dy) noexcept nogil
    cdef void _take_box(self, long long slot, Proxy me) noexcept nogil
    cdef void advance(self, double end) noexcept nogil
    cdef void _advance(self, Bodies bodies, Members members, long long m, double end) noexcept nogil
    @cython.locals(stands=bint, moving=cython.longlong)
    cdef void _align(self, Members members, Rows rows, bint across) noexcept nogil
    cdef inline bint _is_aligned(self, Bodies bodies, Rows rows, bint across) noexcept nogil
    cdef void _spread(self, Members members, Rows rows, bint across) noexcept nogil
    cdef void _abut(
        self, Bodies bodies, Members members, Rows rows, long long row, bint across
    ) noexcept nogil
    cdef inline double _edge(self, Bodies bodies, Rows rows, long long row, bint across) noexcept nogil
    @cython.locals(moves=bint)
    cdef bint _is_in_place(self, Bodies bodies, long long solid) noexcept nogil


cdef inline double side_of(Bodies bodies, long long slot, bint across, bint far) noexcept nogil
