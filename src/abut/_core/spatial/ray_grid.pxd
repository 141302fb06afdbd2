cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.geometry cimport aabb
from abut._core.spatial.queries cimport Queries
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class RayEntries(Table):
    cdef ints slot
    cdef reals box


@cython.final
cdef class RayGrid:
    cdef Queries queries
    cdef Bodies bodies
    cdef IntList starts, large, met
    cdef double x, y, size, scale
    cdef long long columns, rows, struck
    cdef bint is_upright, is_all_boxes
    cdef RayEntries entries

    @cython.locals(end=cython.longlong, fullest=cython.longlong)
    cdef bint build(
        self, Queries queries, double left, double top, double right, double bottom, long long rays
    ) noexcept nogil
    cdef void _file(self, bint fills) noexcept nogil
    cdef inline (long long, long long) _cells(
        self, long long edge, double origin, long long count
    ) noexcept nogil
    @cython.locals(across=double, down=double, cell=cython.longlong, next_column=cython.longlong, next_row=cython.longlong, sideways=bint, last=cython.longlong, limit=double, pace_x=double, pace_y=double)
    cdef inline double _walk(
        self, Queries queries, double x, double y, double dx, double dy, bint only_boxes
    ) noexcept nogil
    cdef void cast(self, Queries queries, double x, double y, double dx, double dy) noexcept nogil
    cdef double cast_at_boxes(
        self, Queries queries, double x, double y, double dx, double dy
    ) noexcept nogil
    @cython.locals(across=double, down=double, wide=double, high=double)
    cdef inline bint _reaches(
        self, long long entry, double x, double y, double pace_x, double pace_y, double limit
    ) noexcept nogil
    cdef inline double _strike(
        self, Queries queries, long long slot, double dx, double dy, double limit
    ) noexcept nogil
    cdef void _enter(self, long long entry, long long slot) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef inline long long _list_met(
        self, long long cell, double x, double y, double dx, double dy, long long last
    ) noexcept nogil
