cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.spatial cimport occlusion
from abut._core.spatial.obstacles cimport Corners, Obstacles
from abut._core.spatial.occlusion cimport Horizon
from abut._core.spatial.views cimport Views
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Edges(Table):
    cdef ints bend
    cdef reals length


@cython.final
cdef class VisibilityGraph(Table):
    cdef readonly Obstacles obstacles
    cdef readonly Corners corners
    cdef Horizon horizon
    cdef readonly Edges links
    cdef Views views
    cdef readonly long long looks
    cdef ints exposed

    cpdef void changed(self, double left, double top, double right, double bottom)
    cdef (long long, long long) links_from(self, long long bend) noexcept nogil
    cdef void _look_ahead(self, long long bend) noexcept nogil
    cdef bint _faces(
        self, Corners corners, long long bend, double sign_x, double sign_y
    ) noexcept nogil
    cdef void link_point(self, Edges links, double x, double y) noexcept nogil
    cdef void _link_seen(self, Edges links, double x, double y, long long source) noexcept nogil
    cdef bint _leaves(self, long long bend, double dx, double dy) noexcept nogil
    cdef bint may_bend_at(self, long long corner, double dx, double dy, double slack) noexcept nogil
    cdef bint _is_exposed(self, long long corner) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef bint _is_blocked(self, double x, double y, double dx, double dy) noexcept nogil
    cdef void fetch_links(self, long long bend) noexcept nogil
    cdef bint _is_open(
        self, long long corner, long long side, double along, double inward
    ) noexcept nogil


