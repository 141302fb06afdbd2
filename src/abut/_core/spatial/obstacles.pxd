cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.storage.memory cimport ints, longs, reals, shorts
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Corners(Table):
    cdef reals x, y, nx, ny
    cdef ints before

    cdef inline double height(self, long long corner, double x, double y) noexcept nogil
    cdef bint is_tangent(self, long long corner, double dx, double dy, double slack) noexcept nogil
    cdef long long bend_at(self, long long corner, double dx, double dy) noexcept nogil
    cdef bint comes_first(self, long long a, long long b) noexcept nogil


@cython.final
cdef class Obstacles(Table):
    cdef reals box
    cdef ints child, sides
    cdef shorts is_box
    cdef longs code, mask
    cdef double grain
    cdef long long root
    cdef readonly Corners corners
    cdef IntList stack, found

    @cython.locals(x=double, y=double, end_x=double, end_y=double, left=double, top=double, right=double, bottom=double, first=cython.longlong, sides=cython.longlong)
    cpdef long long insert(self, list points)
    cdef void _add_corner(
        self, double x, double y, double dx, double dy, long long before
    ) noexcept nogil
    cdef void _set_box(
        self, long long node, double left, double top, double right, double bottom
    ) noexcept nogil
    cdef inline (double, double, double, double) bounds(self, long long node) noexcept nogil
    @cython.locals(side=cython.longlong)
    cdef long long _insert(self, long long node, long long leaf) noexcept nogil
    cdef long long _side_of(self, long long fork, long long leaf) noexcept nogil
    cdef long long _refit(self, long long fork) noexcept nogil
    cpdef void remove(self, long long leaf)
    cdef long long _remove(self, long long node, long long leaf) noexcept nogil
    @cython.locals(depth=cython.longlong)
    cdef void find(self, double left, double top, double right, double bottom) noexcept nogil
    cdef inline bint _meets(
        self, long long node, double left, double top, double right, double bottom
    ) noexcept nogil
    cpdef list within(self, double left, double top, double right, double bottom)
    cpdef list holding(self, double x, double y)
    @cython.locals(start=double, end=double)
    cdef (double, double) clip(
        self, long long leaf, double x, double y, double dx, double dy
    ) noexcept nogil
    cpdef list covered(self, double x, double y, double dx, double dy)
    cdef bint blocks(self, double x, double y, double dx, double dy) noexcept nogil
    cpdef (bint, double, double) escape(
        self, double x, double y, double half_w, double half_h
    ) noexcept
    @cython.locals(deepest=cython.longlong, nearest=cython.longlong, first=cython.longlong)
    cdef long long _deepest(self, double x, double y) noexcept nogil
    cdef bint any_blocks(
        self, ints leaves, long long first, long long end, double x, double y, double dx, double dy
    ) noexcept nogil
    @cython.locals(aside=double)
    cdef inline bint _is_crossed(
        self, long long node, double x, double y, double dx, double dy, double pad
    ) noexcept nogil
    cdef void list_along(
        self, long long node, Indices found, double x, double y, double dx, double dy, double pad
    ) noexcept nogil


@cython.locals(code=cython.longlong)
cdef long long morton(double x, double y) noexcept nogil


@cython.final
cdef class Indices(Table):
    cdef ints at

    cdef void push(self, long long value) noexcept nogil
