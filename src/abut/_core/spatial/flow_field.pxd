cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.spatial cimport occlusion
from abut._core.spatial.obstacles cimport Corners, Indices, Obstacles
from abut._core.spatial.views cimport Views
from abut._core.spatial.visibility_graph cimport Edges, VisibilityGraph
from abut._core.storage cimport memory
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Squares(Table):
    cdef readonly VisibilityGraph graph
    cdef double size
    cdef Indices sights
    cdef Views views
    cdef Obstacles obstacles
    cdef double half
    cdef readonly Indices buckets
    cdef longs column, row

    cpdef void changed(self, double left, double top, double right, double bottom)
    @cython.locals(view=cython.longlong)
    cdef long long known_at(self, double x, double y) noexcept nogil
    @cython.locals(view=cython.longlong)
    cdef long long work_out(self, double x, double y)
    cdef long long _cell(self, double place) noexcept nogil
    @cython.locals(bucket=cython.longlong)
    cdef long long _bucket_of(self, long long column, long long row) noexcept nogil
    cdef void _rehash(self, long long size)
    cdef void _look(self, VisibilityGraph graph, long long view, double x, double y) noexcept nogil
    cdef (long long, long long) corners_of(self, long long view) noexcept nogil
    cdef void _add_corners(
        self, VisibilityGraph graph, long long leaf, double x, double y, long long start
    ) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void _insert(self, Corners corners, long long corner, long long start) noexcept nogil
    cdef bint is_inside(self, long long view, double x, double y) noexcept nogil
    cdef bint hides(self, long long row, double x, double y, double dx, double dy) noexcept nogil
    @cython.locals(start=cython.longlong)
    cdef long long _list_obstacles(self, double x, double y, double dx, double dy) noexcept nogil
    cdef bint _blocks(
        self, long long start, double x, double y, double dx, double dy
    ) noexcept nogil


@cython.final
cdef class FlowField(Table):
    cdef VisibilityGraph graph
    cdef Obstacles obstacles
    cdef Corners corners
    cdef double half_w, half_h, frontier, goal_x, goal_y
    cdef Squares squares
    cdef Edges open, due, choices
    cdef reals cost

    @cython.locals(fits=bint)
    cpdef bint aim(self, double x, double y)
    cdef void _begin(self) noexcept nogil
    @cython.locals(kept=cython.longlong, taken=cython.longlong)
    cdef void _spread(self, Edges waiting, Edges due, double limit) noexcept nogil
    cdef void _spread_to(self, double reach) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _relax(self, Edges links, long long first, long long end, double base) noexcept nogil
    @cython.locals(near=bint)
    cdef (double, double, double) _heading_in(self, long long view, double x, double y)
    cpdef (double, double, double) heading(self, double x, double y)
    @cython.locals(row=cython.longlong, view=cython.longlong)
    cdef void _fetch_ahead(self, Indices sights, Indices views, long long now) noexcept nogil
    @cython.locals(points=reals, views=Indices, i=cython.longlong)
    cpdef void turn_to_directions(self, array, double sign)
    cdef (long long, double) _first_bend(self, long long view, double x, double y) noexcept nogil
    cdef (long long, double) _best_bend(self, long long view, double x, double y) noexcept nogil
    cdef void _list_choices(
        self, Edges choices, long long first, long long count, double x, double y
    ) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void _drop_beaten(self, Edges due) noexcept nogil


cdef double least_of(Edges links) noexcept nogil
@cython.locals(best=cython.longlong)
cdef long long shortest(Edges links) noexcept nogil
cdef double trimmed(double offset) noexcept nogil
