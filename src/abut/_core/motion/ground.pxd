cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport kinematics
from abut._core.motion.plane_solver cimport PlaneSolver


@cython.final
cdef class Ground:
    cdef readonly ShapeCast sweep
    cdef readonly NarrowPhase pair
    cdef readonly Proxies proxies
    cdef readonly PlaneSolver walls
    cdef double step_up, dt, nx, ny, gradient, wx, wy, carry_x, carry_y, reach, shortfall, share
    cdef double momentum, left_lean, right_lean
    cdef long long proxy, edge, left_wall, right_wall
    cdef bint on_arc, squeezed, cradled

    @cython.locals(curved=bint, within=bint)
    cdef bint is_walkable(self, long long proxy, double nx, double ny) noexcept nogil
    cdef bint find(self, double pace) noexcept nogil
    cdef bint _touches(self, long long proxy) noexcept nogil
    cdef bint _is_touched(self, long long face) noexcept nogil
    cdef bint _is_floor(self, long long proxy, long long face) noexcept nogil
    cdef bint _is_one_way_side(self, long long proxy, long long face) noexcept nogil
    cdef bint _is_gate(self, long long proxy, long long face) noexcept nogil
    cdef bint _is_wedged(self, long long proxy) noexcept nogil
    cdef bint _is_exposed(self, long long proxy, long long face) noexcept nogil
    cdef bint _holds(self) noexcept nogil
    cdef double _share(self) noexcept nogil
    @cython.locals(ends=bint)
    cdef void _consider(
        self, long long proxy, long long face, double pace
    ) noexcept nogil
    cdef double _reach(self, long long face, double pace, double gradient) noexcept nogil
    @cython.locals(on_edge=bint, low=double, high=double)
    cdef double _reach_by_corners(self, long long edge, double nx, double pace) noexcept nogil
    cdef bint _lasts(self, long long proxy, double reach) noexcept nogil
    @cython.locals(better=bint)
    cdef bint _is_better(self, double shortfall, double wy, double carry, bint lasts) noexcept nogil
    @cython.locals(one_way=bint, solid_floor=bint)
    cdef long long sense(self, bint rising) noexcept nogil
    cdef void _note_floor(self, long long proxy, long long face) noexcept nogil
    cdef long long _side_flag(self, long long proxy, long long face) noexcept nogil


cdef double least_taper(double radius) noexcept nogil
