cimport cython
from abut._core cimport consts


@cython.final
cdef class SweptAABB:
    cdef double x0, y0, x1, y1, dx, dy, left, top, right, bottom

    cdef void set(
        self, double x0, double y0, double x1, double y1, double dx, double dy
    ) noexcept nogil
    cdef bint is_diagonal(self) noexcept nogil
    cdef (double, double) span(self, double top, double bottom) noexcept nogil
    cdef bint meets(self, double x0, double y0, double x1, double y1) noexcept nogil
