cimport cython
from abut._core cimport consts
from abut._core.spatial.obstacles cimport Indices, Obstacles
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Planes(Table):
    cdef reals base, slope
    cdef ints is_front

    @cython.locals(enter=double, leave=double, enter_slope=double, leave_slope=double)
    cdef (double, double) first_hit(self, double angle, double end) noexcept nogil


@cython.final
cdef class Horizon(Table):
    cdef Obstacles obstacles
    cdef Planes planes
    cdef Indices seen
    cdef double x, y, slack, sign_x, sign_y
    cdef reals start, base, slope

    cdef void look(
        self, double x, double y, double sign_x, double sign_y, double slack
    ) noexcept nogil
    cdef bint shows(self, double x, double y) noexcept nogil
    cdef (double, double) reach(self) noexcept nogil
    @cython.locals(nearness=double)
    cdef double depth_within(self, double low, double high) noexcept nogil
    cdef inline double _nearness(self, long long span, double angle) noexcept nogil
    @cython.locals(span=cython.longlong)
    cdef inline long long _span_at(self, double angle) noexcept nogil
    cdef inline (double, double, double, double) _corners(self, long long node) noexcept nogil
    cdef inline double _distance(self, long long node) noexcept nogil
    @cython.locals(swap=cython.longlong)
    cdef void _visit(self, long long node) noexcept nogil
    cdef inline bint _hides(self, double low, double high, double distance) noexcept nogil
    @cython.locals(height=double)
    cdef void _load(self, long long first_side, long long end_side) noexcept nogil
    cdef void _draw(self, double low, double high) noexcept nogil
    cdef long long _split(self, double angle) noexcept nogil


cdef (double, double) signs_of(long long quadrant) noexcept nogil
