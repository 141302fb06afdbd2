cimport cython
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Poses(Table):
    cdef ints slot, down, kind
    cdef reals angle, spin, pivot_x, pivot_y, x0, y0, x1, y1, w, h, cos, sin, anchor_x, anchor_y
    cdef reals arm, turn, turned, travel_x, travel_y, inner, outer

    cdef void shift(self, long long row, double dx, double dy) noexcept nogil
