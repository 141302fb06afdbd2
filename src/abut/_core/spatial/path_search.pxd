cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.spatial.obstacles cimport Corners
from abut._core.spatial.visibility_graph cimport Edges, VisibilityGraph
from abut._core.storage.memory cimport ints, reals, shorts
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Nodes(Table):
    cdef reals cost
    cdef ints toward
    cdef shorts sees_start, flooded
    cdef void clear(self, long long bend) noexcept nogil


@cython.final
cdef class Heap(Table):
    cdef Corners corners
    cdef reals key
    cdef ints bend
    cdef Edges later
    cdef double bar

    cdef void clear(self) noexcept nogil
    cdef inline bint make_room(self, long long more) noexcept nogil
    cdef inline void push(self, double key, long long bend) noexcept nogil
    cdef inline bint is_empty(self) noexcept nogil
    cdef void _raise_bar(self, Edges later) noexcept nogil
    cdef inline bint _precedes(self, double key, long long bend, long long place) noexcept nogil
    cdef inline void _put(self, long long place, double key, long long bend) noexcept nogil
    @cython.locals(above=cython.longlong)
    cdef inline void _lift(self, long long place, double key, long long bend) noexcept nogil
    @cython.locals(place=cython.longlong, below=cython.longlong, count=cython.longlong)
    cdef long long pop(self) noexcept nogil
    @cython.locals(best=cython.longlong, other=cython.longlong)
    cdef inline long long _least_of_four(self, long long first) noexcept nogil


@cython.final
cdef class PathSearch:
    cdef VisibilityGraph graph
    cdef Corners corners
    cdef Edges links, in_sight
    cdef Nodes nodes
    cdef Heap heap
    cdef IntList flood
    cdef double start_x, start_y, greed
    cdef IntList reached

    @cython.locals(bend=cython.longlong)
    cpdef list path(
        self, double x, double y, double goal_x, double goal_y, double greed
    )
    cdef void _begin(self, double x, double y)
    @cython.locals(room=bint, start=cython.longlong, count=cython.longlong, bend=cython.longlong)
    cdef void _offer(
        self, Edges links, long long first, long long end, double base, long long toward
    ) noexcept nogil
    @cython.locals(settled=cython.longlong)
    cdef long long _first_bend(self) noexcept nogil
    cdef bint _has_reached_flood(self) noexcept nogil
    cdef void _flood_from(self, long long bend) noexcept nogil
    cdef void _flood(self, long long bend) noexcept nogil
    cdef void _clear(self, Nodes nodes)
    cdef void _settle(self, long long bend) noexcept nogil
