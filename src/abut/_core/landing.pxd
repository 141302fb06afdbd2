cimport cython
from abut._core cimport consts
from abut._core.bodies cimport Bodies
from abut._core.convex cimport Piece
from abut._core.course cimport Course
from abut._core.flight cimport Flight
from abut._core.meetings cimport Hits
from abut._core.sweep cimport Sweep


@cython.final
cdef class Landing:
    cdef readonly Flight flight
    cdef readonly Hits hits
    cdef readonly Sweep sweep
    cdef readonly Piece me
    cdef readonly Course course

    cdef void take(
        self, Bodies bodies, long long slot, long long solid, double time, double fall, double dt
    ) noexcept nogil
    cdef long long _meet(self, long long solid, double ny) noexcept nogil
