cimport cython
from abut._core cimport consts
from abut._core.geometry.proxies cimport Proxies
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.plane_solver cimport PlaneSolver
from abut._core.motion.turns cimport Turns
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Peers:
    cdef readonly Candidates candidates
    cdef readonly Bodies bodies
    cdef readonly Turns turns
    cdef readonly Proxies proxies
    cdef readonly PlaneSolver planes
    cdef long long called

    @cython.locals(pushed=bint, firm=bint)
    cdef bint shove(
        self, long long turn, double wx, double wy, double left, double wanted
    ) noexcept nogil
    cdef bint _is_backed(self, double wx) noexcept nogil
    cdef double _owed(self, long long turn, double wanted) noexcept nogil
    cdef bint bear_down(
        self, long long turn, long long floor, double wy, double left
    ) noexcept nogil
    @cython.locals(moved=bint, jammed=bint)
    cdef bint _shove(self, long long other, double dx, double dy, bint firm) noexcept nogil
    @cython.locals(refused=bint, wall=bint, holds=bint)
    cdef void note_jam(self, long long turn, double wanted) noexcept nogil
    @cython.locals(rides=bint)
    cdef bint weigh_on_mount(self) noexcept nogil
    cdef bint _burden(self, long long mount) noexcept nogil


cdef double no_more_than(double move, double most) noexcept nogil
cdef double overshoot(double more, double drift, long long shoves, double size) noexcept nogil
cdef double further(double drift, double moved, double more) noexcept nogil
