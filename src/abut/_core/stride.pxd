cimport cython
from abut._core cimport consts, native, sorting
from abut._core.bodies cimport Bodies
from abut._core.index cimport Index
from abut._core.region cimport Region
from abut._core.shapes cimport Cells, Shapes
from abut._core.table cimport Numbers


@cython.final
cdef class Stride:
    cdef readonly Index index
    cdef readonly Region region
    cdef readonly Cells cells
    cdef readonly Numbers solids, left_over
    cdef long long group, floor, layer, columns, rows, first_cell, base_row
    cdef bint searches, slides, may_walk, touches
    cdef double x0, y0, x1, y1, dx, dy, layer_x, layer_y, per_w, per_h, cell_w, cell_h, base

    cdef void step(self, Bodies bodies, Numbers slots, double dt) noexcept nogil
    @cython.locals(far=bint, size=double)
    cdef inline bint _take(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef inline bint _is_uneventful(self, Bodies bodies, long long slot) noexcept nogil
    cdef void _search(self) noexcept nogil
    cdef inline (double, double, double, double) _reach(self) noexcept nogil
    @cython.locals(empty=bint, stands=bint)
    cdef inline bint _passes_at_a_glance(self, Cells cells) noexcept nogil
    @cython.locals(moves=bint)
    cdef bint _passes(self, Bodies bodies, Shapes shapes, long long solid) noexcept nogil
    cdef void _note_layer(
        self, Bodies bodies, Shapes shapes, long long solid, long long shape
    ) noexcept nogil
    cdef bint _passes_tiles(self, Cells cells) noexcept nogil
    cdef inline bint _passes_row(
        self, Cells cells, long long row, long long first, long long end
    ) noexcept nogil
    @cython.locals(under=bint)
    cdef inline bint _passes_box(
        self, long long solid, double x0, double y0, double x1, double y1
    ) noexcept nogil
    @cython.locals(walks=cython.longlong, flags=cython.longlong, dy=double)
    cdef inline void _move(self, Bodies bodies, long long slot, double fall) noexcept nogil
    cdef inline void _place(
        self, Bodies bodies, long long slot, double x0, double y0, double x1, double y1
    ) noexcept nogil


cdef bint is_left_behind(double gap, double change) noexcept nogil
cdef long long any_of_three(Cells cells, long long first, long long width) noexcept nogil
cdef long long all_of_three(Cells cells, long long first, long long width) noexcept nogil
