cimport cython
from abut._core cimport consts, native
from abut._core.bodies cimport Bodies
from abut._core.index cimport Index
from abut._core.region cimport Region
from abut._core.shapes cimport Shapes
from abut._core.table cimport Numbers


@cython.final
cdef class Stride:
    cdef readonly Index index
    cdef readonly Region region
    cdef readonly Numbers few_solids
    cdef long long group, floor
    cdef bint searches, slides, may_walk, touches
    cdef double x0, y0, x1, y1, dx, dy

    @cython.locals(far=bint)
    cdef bint take(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef inline bint _is_uneventful(self, Bodies bodies, long long slot) noexcept nogil
    cdef inline (double, double, double, double) _reach(self) noexcept nogil
    cdef bint _passes_all(self, Bodies bodies, Numbers solids) noexcept nogil
    @cython.locals(moves=bint, plain_tiles=bint)
    cdef inline bint _passes(self, Bodies bodies, Shapes shapes, long long solid) noexcept nogil
    cdef inline bint _passes_tiles(
        self, Bodies bodies, Shapes shapes, long long solid, long long shape
    ) noexcept nogil
    @cython.locals(under=bint)
    cdef inline bint _passes_box(
        self, long long solid, double x0, double y0, double x1, double y1
    ) noexcept nogil
    @cython.locals(hovers=bint)
    cdef inline void _move(
        self, Bodies bodies, long long slot, long long flags, double fall
    ) noexcept nogil


cdef bint is_left_behind(double gap, double change) noexcept nogil
cdef bint is_empty(Shapes shapes, long long first, long long end) noexcept nogil
cdef bint is_solid(Shapes shapes, long long first, long long end) noexcept nogil
