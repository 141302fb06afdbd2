cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase, proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport kinematics, overlap, soft
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.disc_gaps cimport DiscGaps
from abut._core.motion.neighbours cimport Neighbours
from abut._core.motion.soft_solver cimport Shifts, SoftSolver
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Separation(Table):
    cdef readonly Bodies bodies
    cdef readonly Candidates candidates
    cdef readonly ShapeCast sweep
    cdef readonly Neighbours near
    cdef readonly SoftSolver rows
    cdef readonly Shifts shifts
    cdef reals drift_x, drift_y
    cdef ints depth, lent
    cdef readonly SpatialIndex index
    cdef readonly IntList runs
    cdef readonly DiscGaps discs

    cdef void before_move(self, double dt) noexcept nogil
    cdef void after_move(self, Bodies bodies) noexcept nogil
    cdef void _start(self, Bodies bodies, long long first, long long end, double dt) noexcept nogil
    cdef inline void _clear(self, long long first, long long end) noexcept nogil
    @cython.locals(falls=bint)
    cdef void _add_solids(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef bint _may_have_wall(self, Bodies bodies, long long slot, double reach) noexcept nogil
    cdef bint _gives_support(self, double nx, double ny, double size) noexcept nogil
    @cython.locals(near=bint)
    cdef bint _wall_goes_on(self, double dx, double dy) noexcept nogil
    cdef void _add_solid(
        self, Bodies bodies, long long slot, long long solid, double nx, double ny, double dt
    ) noexcept nogil
    cdef void _add_pairs(self, IntList keys, SoftSolver rows) noexcept nogil
    cdef void _add_discs(self, DiscGaps discs, SoftSolver rows) noexcept nogil
    cdef (double, double, double) _between_shapes(
        self, Bodies bodies, long long a, long long b
    ) noexcept nogil
    cdef inline double _radius(self, long long a, long long b) noexcept nogil
    cdef inline double _gap(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef (double, double) _way_apart(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef inline bint _counts(self, long long a, long long b, double gap) noexcept nogil
    cdef inline void _put_pair(
        self, SoftSolver rows, long long row, long long a, long long b, double gap, double nx, double ny
    ) noexcept nogil
    cdef bint _is_heap(self, long long a, long long b) noexcept nogil
    cdef void _lend_drift(
        self, Bodies bodies, long long first, long long end, double dt
    ) noexcept nogil
    cdef void _restore_drift(self, Bodies bodies, long long first, long long end) noexcept nogil


cdef inline void set_goal(
    SoftSolver rows, long long row, double nx, double ny, double lack, double weight
) noexcept nogil
cdef inline void join(
    SoftSolver rows, long long row, long long a, long long b,
    double nx, double ny, double of_a, double of_b,
) noexcept nogil
cdef inline double settling(double gap, double parting, double radius, bint at_rest) noexcept nogil
cdef bint either_falls(Bodies bodies, long long a, long long b) noexcept nogil
cdef (double, double) sideways(Bodies bodies, long long a, long long b) noexcept nogil
