cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.storage.memory cimport ints, longs, reals, shorts
from abut._core.storage.table cimport Table


@cython.final
cdef class Vertices(Table):
    cdef reals x, y, nx, ny


@cython.final
cdef class Parts(Table):
    cdef reals x0, y0, x1, y1, radius, left, top, right, bottom
    cdef ints first, sides

    cdef void widen_blocks(self, long long first, long long part) noexcept nogil


@cython.final
cdef class Cells(Table):
    cdef shorts kind, block


@cython.final
cdef class Shapes(Table):
    cdef ints kind, first_part, part_count, column_count, row_count
    cdef reals anchor_x, anchor_y, cell_w, cell_h, overhang
    cdef longs first_cell
    cdef readonly Parts parts
    cdef readonly Vertices vertices
    cdef readonly Cells cells
    cdef bint y_up

    cdef void clear(self)
    cdef long long weight(self) noexcept nogil
    cdef void truncate(self, long long shape) noexcept nogil
    cdef long long add_shape(self, double anchor_x, double anchor_y)
    cdef long long add_layer(self, long long columns, long long rows, double cell_w, double cell_h)
    cdef void edit_layer(self, long long shape, long long index, long long kind)
    cdef bint is_seam(
        self, long long shape, long long column, long long row, long long dx, long long dy
    ) noexcept nogil
    cdef long long add_part(self, double x0, double y0, double x1, double y1, double radius)
    cdef void add_convex_part(self, list xs, list ys, double radius)
    cdef void _add_vertex(self, double x, double y, double edge_x, double edge_y) noexcept nogil
    cdef (double, double) row_span(
        self, long long shape, long long row, double top, double bottom
    ) noexcept nogil
