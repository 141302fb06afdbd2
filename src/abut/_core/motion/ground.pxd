cimport cython
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase
from abut._core.motion cimport plane_solver
from abut._core.geometry.narrow_phase cimport Pair
from abut._core.geometry.proxies cimport Pieces
from abut._core.motion.plane_solver cimport Planes
from abut._core.geometry.shape_cast cimport Sweep


@cython.final
cdef class Footing:
    cdef readonly Sweep sweep
    cdef readonly Pair pair
    cdef readonly Pieces pieces
    cdef readonly Planes walls
    cdef double step_up, dt, nx, ny, gradient, wx, wy, carry_x, carry_y, reach, shortfall, share
    cdef double momentum
    cdef long long piece, edge
    cdef bint on_arc, squeezed

    @cython.locals(curved=bint, small=bint)
    cdef bint is_walkable(self, long long piece, double nx, double ny) noexcept nogil
    cdef bint find(self, double pace, double drift) noexcept nogil
    cdef bint _touches(self, long long piece) noexcept nogil
    cdef bint _is_touched(self, long long face) noexcept nogil
    cdef bint _is_floor(self, long long piece, long long face) noexcept nogil
    cdef bint _is_wedged(self, long long piece) noexcept nogil
    @cython.locals(buried=bint)
    cdef bint _is_exposed(self, long long piece, long long face) noexcept nogil
    cdef bint _holds(self) noexcept nogil
    cdef double _share(self) noexcept nogil
    cdef void _consider(
        self, long long piece, long long face, double pace, double drift
    ) noexcept nogil
    @cython.locals(better=bint)
    cdef bint _is_better(self, double shortfall, double wy, double carry) noexcept nogil
    @cython.locals(one_way=bint, solid_floor=bint)
    cdef long long sense(self, bint rising) noexcept nogil
    cdef void _note_floor(self, long long piece) noexcept nogil
    cdef long long _side_flag(self, long long piece, long long face) noexcept nogil
