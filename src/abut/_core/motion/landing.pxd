cimport cython
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies
from abut._core.geometry.narrow_phase cimport Piece
from abut._core.motion.trajectory_builder cimport Course
from abut._core.motion.integrate cimport Flight
from abut._core.geometry.records cimport Hits
from abut._core.geometry.shape_cast cimport Sweep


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
    @cython.locals(rightward=bint)
    cdef void bump(
        self, Bodies bodies, long long slot, long long solid, double time, double fall, double dt
    ) noexcept nogil
    cdef void _approach(
        self, Bodies bodies, long long slot, double time, double fall, double dt
    ) noexcept nogil
    cdef void _collect(
        self, long long solid, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void _hit(
        self, long long slot, long long piece, double nx, double ny, double time, double fall
    ) noexcept nogil
    cdef void _slide(self, long long slot, double dx, double dy, double time) noexcept nogil
