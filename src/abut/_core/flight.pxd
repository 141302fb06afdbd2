cimport cython
from abut._core cimport consts
from abut._core.bodies cimport Bodies
from abut._core.index cimport Index
from abut._core.paths cimport Paths
from abut._core.table cimport Numbers


@cython.final
cdef class Flight:
    cdef readonly Index index
    cdef readonly Bodies bodies
    cdef readonly Paths paths
    cdef readonly Numbers blocked, children

    @cython.locals(waits=bint)
    cdef void step(self, double dt) noexcept nogil
    cdef void _visit(self, Bodies bodies, Numbers active, double dt) noexcept nogil
    cdef bint _fly(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef void _fly_with_care(self, long long slot, double dx, double dy) noexcept nogil
    @cython.locals(reach=double)
    cdef void expect(self, long long slot, double dt) noexcept nogil
    cdef void follow(self, long long child) noexcept nogil
    cdef void restamp(self, long long slot) noexcept nogil


cdef (double, double, bint) slide_within(
    double low, double high, double size, double move
) noexcept nogil
