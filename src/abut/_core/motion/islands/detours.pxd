cimport cython
from abut._core cimport consts
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.motion.mover cimport Mover
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Detours:
    cdef readonly Paths paths
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Rows rows
    cdef readonly Mover mover
    cdef readonly IntList stack

    @cython.locals(eased=bint)
    cdef bint is_open_to(self, long long slot) noexcept nogil
    cdef bint takes_one(self, Members members, Rows rows, long long first) noexcept nogil
    @cython.locals(driven=bint, steps=bint, slips=bint, around=bint)
    cdef bint _gets_around(self, Members members, Rows rows, long long row) noexcept nogil
    @cython.locals(pushed=bint)
    cdef bint _is_driven(self, Members members, Rows rows, long long row) noexcept nogil
    @cython.locals(low=bint)
    cdef bint _may_step_up(self, Members members, Rows rows, long long row) noexcept nogil
    cdef double _nudge(self, long long slot) noexcept nogil
    cdef void step_down(self, Members members, long long m) noexcept nogil
    cdef void _stand_in(self, long long m, double vx, double vy, bint loaded) noexcept nogil
    @cython.locals(i=cython.longlong)
    cdef void _list_riders(self, Members members, Rows rows) noexcept nogil
    cdef void _overlook_stack(self, double reach) noexcept nogil
    @cython.locals(pushes=bint)
    cdef void _overlook_pushed(
        self, Rows rows, long long m, double nx, double ny, bint driven
    ) noexcept nogil
    cdef void _overlook(self, long long slot) noexcept nogil
    cdef bint _follow_mover(self, long long m) noexcept nogil
    cdef bint _riders_have_room(self, double dx, double dy) noexcept nogil
