cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.storage.shapes cimport Vertices


@cython.final
cdef class Proxy:
    cdef readonly Vertices vertices
    cdef double x0, y0, x1, y1, radius, ox, oy
    cdef long long kind, first, count

    cdef void become(self, double x0, double y0, double x1, double y1, double radius) noexcept nogil
    cdef void copy(self, Proxy other, double dx, double dy) noexcept nogil
    cdef void use_vertices(
        self, long long first, long long count, double ox, double oy
    ) noexcept nogil
    cdef bint has_vertices(self) noexcept nogil
    cdef void shift(self, double dx, double dy) noexcept nogil
    cdef (double, double) corner(self, long long i) noexcept nogil
    cdef (double, double) normal(self, long long i) noexcept nogil
    cdef double clearance(self, double x, double y, double nx, double ny) noexcept nogil
    cdef double width_across(self, double dx, double dy) noexcept nogil
    cdef (double, double, double) tip(self, double nx, double ny) noexcept nogil
