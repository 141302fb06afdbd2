cimport cython
from abut._core cimport consts
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.state cimport Members, Rows
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Unknowns(Table):
    cdef reals x, y, mobility, trial_x, trial_y

    @cython.locals(most=double)
    cdef double largest(self, IntList members) noexcept nogil


@cython.final
cdef class Projection(Table):
    cdef readonly Rows rows
    cdef readonly Unknowns unknowns
    cdef readonly IntList pressed
    cdef long long work
    cdef bint listed
    cdef ints bearer
    cdef reals yield_x, yield_y, weight, force, direction, load

    cdef bint solve(self, Members members, double precision, double tolerance) noexcept nogil
    cdef long long culprit(self) noexcept nogil
    cdef void _prepare(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    @cython.locals(head=cython.longlong, behind=bint)
    cdef void _stop_queues(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    cdef void _stop(
        self, Rows rows, Unknowns unknowns, long long row, long long bearer
    ) noexcept nogil
    cdef double _violation(self, Rows rows, Unknowns unknowns) noexcept nogil
    cdef double _residual(self, Rows rows, Unknowns unknowns) noexcept nogil
    cdef inline double _spare(self, long long row) noexcept nogil
    cdef void _apply(self, Rows rows, Unknowns unknowns, long long row, double force) noexcept nogil
    cdef void _relax(self, Rows rows, Unknowns unknowns) noexcept nogil
    @cython.locals(error=double, worst=double)
    cdef bint _refine(self, Rows rows, Unknowns unknowns, double precision) noexcept nogil
    cdef (double, double) _turn(self, Rows rows, Unknowns unknowns, double kept) noexcept nogil
    cdef double _curvature(self, Rows rows, Unknowns unknowns) noexcept nogil
    cdef void _blame(self) noexcept nogil


cdef long long there_and_back(Rows rows, long long i) noexcept nogil
cdef double lack(Rows rows, Unknowns unknowns, long long row) noexcept nogil
