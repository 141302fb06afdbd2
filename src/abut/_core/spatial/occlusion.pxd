cimport cython
from abut._core cimport consts, native
from abut._core.spatial.obstacles cimport Obstacles
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Planes(Table):
    cdef reals x, y
    cdef ints is_front

    @cython.locals(enter=double, leave=double)
    cdef inline double nearness(self, double angle) noexcept nogil


@cython.final
cdef class Sectors(Table):
    cdef reals nearness, low, high, closed
    cdef Planes planes
    cdef readonly Obstacles obstacles
    cdef IntList seen
    cdef double x, y, slack

    cdef void look(self, double x, double y, double slack) noexcept nogil
    cdef bint hides(self, double x, double y) noexcept nogil
    cdef (double, double, double, double) reach(self) noexcept nogil
    cdef inline double _distance(self, long long node) noexcept nogil
    cdef void _visit(self, long long node, double distance) noexcept nogil
    cdef inline (long long, long long) _span(self, long long node, double distance) noexcept nogil
    @cython.locals(height=double)
    cdef void _load(self, long long first_side, long long end_side) noexcept nogil
    cdef void _draw(self, long long sector) noexcept nogil
    cdef double _close(
        self, long long sector, double hit, double miss, double nearness
    ) noexcept nogil


cdef (double, double) direction(double angle) noexcept nogil
cdef long long sector_of(double x, double y) noexcept nogil
