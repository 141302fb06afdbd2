cimport cython
from abut._core cimport consts, native
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.shapes cimport Cells, Shapes


@cython.final
cdef class TileView:
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly Cells cells
    cdef long long slot, columns, rows, first_cell, base_row
    cdef double x, y, cell_w, cell_h, per_w, per_h, base

    cdef bint load(self, long long slot) noexcept nogil
    @cython.locals(block=cython.longlong)
    cdef bint is_empty(self, double left, double top, double right, double bottom) noexcept nogil
    @cython.locals(block=cython.longlong)
    cdef long long survey(self, long long corner) noexcept nogil


@cython.locals(moves=bint)
cdef bint is_inert(Bodies bodies, long long solid) noexcept nogil
