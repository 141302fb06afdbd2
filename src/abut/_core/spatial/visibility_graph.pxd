cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.spatial.obstacles cimport Corners, Obstacles
from abut._core.spatial.occlusion cimport Sectors
from abut._core.storage cimport memory
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Links(Table):
    cdef ints corner
    cdef reals length


@cython.final
cdef class Views(Table):
    cdef ints first, end
    cdef reals reach

    @cython.locals(links=cython.longlong)
    cdef long long forget(self, double left, double top, double right, double bottom) noexcept nogil


@cython.final
cdef class Nodes(Table):
    cdef ints exposed, toward, place
    cdef longs search, last_leg, flooded
    cdef reals cost


@cython.final
cdef class Heap(Table):
    cdef reals key
    cdef ints corner
    cdef Nodes nodes
    cdef Corners corners

    cdef inline bint _precedes(self, double key, long long corner, long long place) noexcept nogil
    cdef inline void _put(self, long long place, double key, long long corner) noexcept nogil
    @cython.locals(above=cython.longlong)
    cdef inline void lift(self, long long place, double key, long long corner) noexcept nogil
    @cython.locals(place=cython.longlong, below=cython.longlong)
    cdef long long pop(self) noexcept nogil


@cython.final
cdef class VisibilityGraph:
    cdef Obstacles obstacles
    cdef Corners corners
    cdef Sectors sectors
    cdef Nodes nodes
    cdef Heap heap
    cdef Links links, choices
    cdef Views views, cell_views
    cdef IntList flood
    cdef dict cells
    cdef double half_w, half_h, cell_size, goal_x, goal_y, start_x, start_y, greed
    cdef long long garbage, search
    cdef readonly long long looks
    cdef bint is_field

    cpdef void changed(self, double left, double top, double right, double bottom)
    cdef bint _is_exposed(self, long long corner) noexcept nogil
    cdef inline bint _is_tangent(
        self, long long corner, double dx, double dy, double slack
    ) noexcept nogil
    cdef void _list_seen(
        self, Links links, double x, double y, double slack, long long source
    ) noexcept nogil
    cdef void _fill(
        self, Views views, long long view, double x, double y, double slack, long long source
    ) noexcept nogil
    cdef void _begin(self, double x, double y, double greed) noexcept nogil
    @cython.locals(place=cython.longlong)
    cdef inline void _offer(self, long long corner, double cost, long long toward) noexcept nogil
    cdef long long _settle_next(self) noexcept nogil
    @cython.locals(corner=cython.longlong)
    cpdef list path(self, double x, double y, double goal_x, double goal_y, double greed)
    cdef inline long long _look_from(self, long long corner) noexcept nogil
    cdef bint _has_reached_flood(self) noexcept nogil
    cdef void _flood(self, long long corner) noexcept nogil
    @cython.locals(settled=cython.longlong)
    cdef long long _first_bend(self) noexcept nogil
    @cython.locals(fits=bint)
    cpdef bint aim(self, double x, double y)
    cpdef (double, double, double) heading(self, double x, double y)
    @cython.locals(points=reals, i=cython.longlong)
    cpdef void turn_to_directions(self, array, double sign)
    @cython.locals(view=cython.longlong)
    cdef long long _view_around(self, double x, double y)
    @cython.locals(best=cython.longlong)
    cdef (long long, double) _best_bend(self, long long view, double x, double y) noexcept nogil
    cdef void _list_choices(self, long long view, double x, double y) noexcept nogil


cdef bint comes_first(Corners corners, long long a, long long b) noexcept nogil
