cimport cython
from abut._core cimport consts, flight, layer, native, sorting
from abut._core.bodies cimport Bodies
from abut._core.index cimport Index
from abut._core.layer cimport Layer
from abut._core.region cimport Region
from abut._core.table cimport Numbers


@cython.final
cdef class Stride:
    cdef readonly Index index
    cdef readonly Region region
    cdef readonly Layer layer
    cdef readonly Numbers solids, left_over
    cdef long long group, floor
    cdef bint searches, slides, may_walk, touches
    cdef double x0, y0, x1, y1, dx, dy

    cdef void step(self, Bodies bodies, Numbers slots, double dt) noexcept nogil
    @cython.locals(far=bint, size=double)
    cdef inline bint _take(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef inline bint _is_uneventful(self, Bodies bodies, long long slot) noexcept nogil
    cdef void _search(self) noexcept nogil
    cdef inline (double, double, double, double) _reach(self) noexcept nogil
    @cython.locals(plain_tiles=bint)
    cdef inline bint _passes(self, Bodies bodies, long long solid) noexcept nogil
    cdef inline bint _passes_tiles(self, Layer tiles) noexcept nogil
    cdef inline bint _passes_row(
        self, Layer tiles, long long row, long long first, long long end
    ) noexcept nogil
    @cython.locals(under=bint)
    cdef inline bint _passes_box(
        self, long long solid, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef inline void _move(self, Bodies bodies, long long slot, double fall) noexcept nogil


cdef void advance(Bodies bodies, long long first, long long end) noexcept nogil
cdef bint is_left_behind(double gap, double change) noexcept nogil
