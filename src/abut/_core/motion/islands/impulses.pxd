cimport cython
from abut._core cimport consts
from abut._core.geometry.records cimport Hits
from abut._core.motion cimport response
from abut._core.motion.islands cimport finder, motions
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.motion.plane_solver cimport PlaneSolver
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Impulses:
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Rows rows
    cdef readonly Hits hits
    cdef readonly PlaneSolver planes
    cdef bint regrounded
    cdef long long work

    @cython.locals(changed=bint)
    cdef void answer_impacts(self) noexcept nogil
    cdef bint all_stand(self) noexcept nogil
    cdef bint _answer(
        self, Members members, Rows rows, long long row, long long attempt
    ) noexcept nogil
    @cython.locals(stands=bint)
    cdef bint _is_grounded_floor(self, Members members, Rows rows, long long row) noexcept nogil
    @cython.locals(level=bint, hard=bint)
    cdef bint _collide(
        self, Members members, Rows rows, long long row, double closing, long long attempt
    ) noexcept nogil
    cdef void _kick(self, Members members, Rows rows, long long row, double speed) noexcept nogil
    @cython.locals(lands=bint, falling=bint, stops=bint)
    cdef bint _rebound(
        self, Members members, Rows rows, long long row, double impact
    ) noexcept nogil
    cdef double _speed_after(
        self, Members members, Rows rows, long long row, double impact, bint lands
    ) noexcept nogil
    @cython.locals(turns=bint)
    cdef void _face_forward(self, Members members, long long m) noexcept nogil
    cdef void _land(self, Members members, long long m) noexcept nogil
    cdef bint is_stopping(self, Members members, Rows rows, long long row) noexcept nogil
    cdef double _approach(self, Members members, Rows rows, long long row) noexcept nogil
    cdef double _retreat(self, Members members, Rows rows, long long row) noexcept nogil
    cdef double _withdrawal(self, Members members, Rows rows, long long row) noexcept nogil
    cdef void record_slides(self) noexcept nogil
    @cython.locals(still=bint)
    cdef bint _is_resting(self, long long row) noexcept nogil
    @cython.locals(stopped=bint, idle=bint)
    cdef void slide(self, Members members, Rows rows, long long m) noexcept nogil
    cdef bint _got_nowhere(self, long long m) noexcept nogil
    cdef bint _takes_speed(
        self, Members members, Rows rows, long long row, bint idle
    ) noexcept nogil
    cdef void record(self, long long row, bint again) noexcept nogil
    cdef void _record_member(self, Members members, Rows rows, long long row) noexcept nogil


cdef void give_up(Rows rows, long long row) noexcept nogil
cdef bint leans_on_any(Members members, Rows rows, long long m) noexcept nogil
@cython.locals(height=cython.longlong)
cdef (double, long long) carry_of(Members members, Rows rows, long long m) noexcept nogil
cdef (double, double) motion_of_other(Members members, Rows rows, long long row) noexcept nogil
