cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.cholesky cimport Cholesky
from abut._core.motion.islands.state cimport Members, Rows
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Unknowns(Table):
    cdef reals x, y, mobility

    @cython.locals(most=double)
    cdef double largest(self, IntList members) noexcept nogil


@cython.final
cdef class Projection(Table):
    cdef readonly Rows rows
    cdef readonly Unknowns unknowns
    cdef readonly IntList pressed
    cdef long long work, closed
    cdef bint listed
    cdef reals yield_x, yield_y, force
    cdef readonly Cholesky factor

    cdef bint solve(self, Members members, double precision, double tolerance) noexcept nogil
    cdef long long culprit(self) noexcept nogil
    cdef void _prepare(self, Members members, Rows rows, Unknowns unknowns) noexcept nogil
    @cython.locals(behind=bint)
    cdef bint _stops_queues(
        self, Members members, Rows rows, Unknowns unknowns, double precision
    ) noexcept nogil
    cdef void _stop(self, Rows rows, Unknowns unknowns, long long row) noexcept nogil
    cdef double _violation(self, Rows rows, Unknowns unknowns) noexcept nogil
    cdef double _widest_gap(self, Rows rows, Unknowns unknowns) noexcept nogil
    cdef inline void _yield_to(
        self, Rows rows, Unknowns unknowns, long long side, double force
    ) noexcept nogil
    cdef inline void _apply(self, long long row, double force) noexcept nogil
    cdef void _apply_solution(self, Cholesky factor, double scale) noexcept nogil
    cdef bint _close_all(self, Rows rows, double precision, double tolerance) noexcept nogil
    cdef bint _close(
        self, Rows rows, Cholesky factor, long long row, double tolerance
    ) noexcept nogil
    cdef double _give(self, Rows rows, Cholesky factor, long long row) noexcept nogil
    cdef inline double _coupling(self, Rows rows, long long row, long long other) noexcept nogil
    @cython.locals(falls=bint)
    cdef (double, long long) _step(
        self, Rows rows, Cholesky factor, double sign, double step
    ) noexcept nogil
    cdef void _let_go(self, IntList pressed, long long place) noexcept nogil
    cdef void _refine(self, Rows rows, Unknowns unknowns, Cholesky factor) noexcept nogil
    cdef void _blame(self, Cholesky factor, long long row) noexcept nogil


cdef double breach(Rows rows, Unknowns unknowns, long long row) noexcept nogil
cdef double lack(Rows rows, Unknowns unknowns, long long row) noexcept nogil
