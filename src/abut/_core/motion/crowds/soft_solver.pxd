cimport cython
from abut._core cimport consts
from abut._core.motion.crowds cimport soft
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Forces(Table):
    cdef longs key
    cdef reals force

    cdef void drop_removed(self, Bodies bodies) noexcept nogil


@cython.final
cdef class Shifts(Table):
    cdef reals at

    cdef void clear(self, long long first, long long end) noexcept nogil


@cython.final
cdef class SoftSolver(Table):
    cdef readonly Forces forces
    cdef readonly Shifts shifts
    cdef double zero, x, y
    cdef long long walls
    cdef longs key
    cdef ints pair
    cdef reals record

    cdef void solve(self, Shifts shifts) noexcept nogil
    cdef void _take_back_walls(self, Shifts shifts) noexcept nogil
    @cython.locals(earlier=cython.longlong, force=double)
    cdef void _warm_start(self, Shifts shifts, Forces old) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void _relax(
        self, Shifts shifts, long long first, long long end, double compliance
    ) noexcept nogil
    @cython.locals(at=cython.longlong)
    cdef inline void _relax_row(
        self, Shifts shifts, long long row, double kept, double zero
    ) noexcept nogil
    @cython.locals(at=cython.longlong, a=cython.longlong, b=cython.longlong)
    cdef inline void _press(
        self, Shifts shifts, long long row, double force, double ax, double ay, double bx, double by
    ) noexcept nogil
    @cython.locals(a=cython.longlong, b=cython.longlong)
    cdef inline (double, double, double, double) _shifts_of(
        self, Shifts shifts, long long row
    ) noexcept nogil
    cdef void _keep_forces(self, Forces forces) noexcept nogil


cdef inline void set_goal(
    SoftSolver rows, long long row, double nx, double ny, double lack, double weight
) noexcept nogil
cdef inline void join(
    SoftSolver rows, long long row, long long a, long long b,
    double nx, double ny, double of_a, double of_b
) noexcept nogil
