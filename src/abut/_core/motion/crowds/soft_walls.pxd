cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport kinematics
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.crowds cimport soft, soft_solver
from abut._core.motion.crowds.crowd cimport Crowd
from abut._core.motion.crowds.soft_solver cimport SoftSolver
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class SoftWalls:
    cdef readonly Crowd crowd
    cdef readonly Candidates candidates
    cdef readonly ShapeCast sweep
    cdef readonly SpatialIndex index
    cdef readonly SoftSolver rows

    cdef void add_run(self, Bodies bodies, long long first, long long end, double dt) noexcept nogil
    @cython.locals(falls=bint)
    cdef void _add_solids(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef bint _may_have_wall(self, Bodies bodies, long long slot, double reach) noexcept nogil
    cdef bint _gives_support(self, double nx, double ny, double size) noexcept nogil
    cdef bint _wall_goes_on(self, double dx, double dy) noexcept nogil
    @cython.locals(near=bint)
    cdef double _gap_at(self, double dx, double dy) noexcept nogil
    cdef void _add_solid(
        self, Bodies bodies, long long slot, long long solid, double nx, double ny, double dt
    ) noexcept nogil
