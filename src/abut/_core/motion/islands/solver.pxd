cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion.islands cimport motions, weight
from abut._core.motion.islands.jam cimport Jam
from abut._core.motion.islands.projection cimport Projection, Unknowns
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.motion.plane_solver cimport PlaneSolver
from abut._core.storage.table cimport IntList


@cython.final
cdef class Solver:
    cdef readonly Island island
    cdef readonly Members members
    cdef readonly Rows rows
    cdef readonly Projection projection
    cdef readonly Unknowns unknowns
    cdef readonly PlaneSolver planes
    cdef readonly IntList order, queue
    cdef double precision
    cdef long long culprit, push_work, carry_work, force_work
    cdef readonly Jam jam

    cdef bint solve(self) noexcept nogil
    cdef void _sort_by_support(self, Members members, Rows rows) noexcept nogil
    @cython.locals(fastest=double)
    cdef bint _force(
        self, Members members, Rows rows, Unknowns unknowns, bint walked
    ) noexcept nogil
    cdef bint _gives_way(
        self, Members members, Rows rows, Unknowns unknowns, double fastest, bint walked
    ) noexcept nogil
    cdef bint _gives_way_on_floors(
        self, Members members, Rows rows, Unknowns unknowns, double limit
    ) noexcept nogil
    cdef long long _budget(self, bint squeezed) noexcept nogil
    cdef bint _slides(self, Members members, Unknowns unknowns, double limit) noexcept nogil
    cdef void _back_to_base(self, Members members, Unknowns unknowns) noexcept nogil
    cdef (double, double) _carry(
        self, Members members, Rows rows, long long m, bint walked
    ) noexcept nogil
    cdef void _pass_on(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    cdef void _shove(
        self, Members members, Rows rows, Unknowns unknowns, long long row, double speed
    ) noexcept nogil
    cdef double _tolerance(self) noexcept nogil
    cdef void _adopt(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    cdef void _push(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    cdef void _share_push(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    cdef void _want_to_push_all(
        self, Members members, Rows rows, Unknowns unknowns, bint stoppable
    ) noexcept nogil
    @cython.locals(drives=bint)
    cdef void _want_to_push(
        self, Members members, Rows rows, Unknowns unknowns, long long m, bint stoppable
    ) noexcept nogil
    cdef double _resistance(self, Members members, Rows rows, long long push) noexcept nogil
    cdef void _add_own_motion(self, Members members, Rows rows) noexcept nogil
    cdef void _revisit(self, Members members, Rows rows, long long m) noexcept nogil
    cdef inline double _limit(self, Members members, Rows rows, long long row) noexcept nogil
    cdef inline bint _is_broken(self, Members members, Rows rows, long long row) noexcept nogil
    cdef bint _is_hindered(self, Members members, Rows rows, long long m) noexcept nogil
    cdef void _list_planes(self, Members members, Rows rows, long long m) noexcept nogil
    @cython.locals(rides=bint)
    cdef void _queue_neighbours(self, Members members, Rows rows, long long m) noexcept nogil
    cdef double _floor_x(self, Members members, Rows rows, long long floor) noexcept nogil
    cdef void _move_within_planes(self, Members members, Rows rows, long long m) noexcept nogil
    cdef (double, double) _nearest(
        self, Members members, Rows rows, long long m, double ux, double uy
    ) noexcept nogil
    @cython.locals(behind=bint)
    cdef bint _is_carry_held_back(self, Members members, Rows rows) noexcept nogil
    cdef void _queue_all(self, Members members) noexcept nogil
    cdef void _enqueue(self, Members members, long long m) noexcept nogil
    cdef long long _dequeue(self, Members members, long long head) noexcept nogil


cdef bint is_squeezed(Rows rows) noexcept nogil
cdef long long support_of(Members members, Rows rows, long long m) noexcept nogil
cdef double tidy(double speed, double noise) noexcept nogil
