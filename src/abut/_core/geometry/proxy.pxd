cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.storage cimport axes
from abut._core.storage.memory cimport reals
from abut._core.storage.shapes cimport Parts, Vertices
from abut._core.storage.table cimport Table


@cython.final
cdef class Proxy(Table):
    cdef double x0, y0, x1, y1, radius, ox, oy
    cdef long long kind, first, count
    cdef reals x, y, nx, ny

    cdef void become(self, double x0, double y0, double x1, double y1, double radius) noexcept nogil
    cdef void become_part(
        self, Parts parts, Vertices vertices, long long part, double x, double y
    ) noexcept nogil
    cdef void take_vertices(
        self, Vertices vertices, long long first, long long count, double x, double y
    ) noexcept nogil
    cdef bint start_vertices(self, long long count, double ox, double oy) noexcept nogil
    cdef void put(self, long long i, double x, double y, double nx, double ny) noexcept nogil
    cdef void copy(self, Proxy other, double dx, double dy) noexcept nogil
    cdef bint has_vertices(self) noexcept nogil
    cdef void shift(self, double dx, double dy) noexcept nogil
    cdef void set_x(self, double x0, double x1) noexcept nogil
    cdef void set_y(self, double y0, double y1) noexcept nogil
    cdef void turn(self, double cos, double sin, double px, double py) noexcept nogil
    cdef void _turn_whole(self, double cos, double sin, double px, double py) noexcept nogil
    @cython.locals(wide=bint, high=bint)
    cdef bint _list_corners(self) noexcept nogil
    cdef void _turn_vertices(self, double cos, double sin, double px, double py) noexcept nogil
    cdef void _bound(self, double left, double top, double right, double bottom) noexcept nogil
    cdef void enter(self, long long own) noexcept nogil
    cdef void _reverse(self) noexcept nogil
    cdef (double, double) corner(self, long long i) noexcept nogil
    cdef (double, double) normal(self, long long i) noexcept nogil
    cdef double clearance(self, double x, double y, double nx, double ny) noexcept nogil
    cdef double height(self, long long i, double x, double y, double nx, double ny) noexcept nogil
    cdef double extent(self, double nx, double ny) noexcept nogil
    cdef long long lowest_corner(self, long long start, double nx, double ny) noexcept nogil
    cdef double width_across(self, double dx, double dy) noexcept nogil
    cdef double thickness(self) noexcept nogil
    cdef double arm(self, double x, double y) noexcept nogil
    cdef double depth(self, double x, double y) noexcept nogil
    cdef (double, double, double) tip(self, double nx, double ny) noexcept nogil
