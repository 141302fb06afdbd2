cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase, proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport kinematics, overlap, soft
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.neighbours cimport Neighbours
from abut._core.motion.soft_solver cimport Shifts, SoftSolver
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Separation(Table):
    cdef readonly Bodies bodies
    cdef readonly Candidates candidates
    cdef readonly ShapeCast sweep
    cdef readonly Neighbours neighbours
    cdef readonly IntList members
    cdef readonly SoftSolver rows
    cdef readonly Shifts shifts
    cdef reals drift_x, drift_y
    cdef ints depth, lent
    cdef double now

    cdef void before_move(self, double dt) noexcept nogil
    cdef void after_move(self, Bodies bodies) noexcept nogil
    cdef void _start(self, Bodies bodies, IntList members, double dt) noexcept nogil
    cdef inline void _clear(self, long long slot) noexcept nogil
    cdef inline double _get(self, long long slot, long long field) noexcept nogil
    @cython.locals(falls=bint)
    cdef void _add_solids(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef bint _gives_support(self, double nx, double ny, double size) noexcept nogil
    @cython.locals(near=bint)
    cdef bint _wall_goes_on(self, double dx, double dy) noexcept nogil
    cdef void _add_solid(
        self, Bodies bodies, long long slot, long long solid, double nx, double ny, double dt
    ) noexcept nogil
    cdef void _add_pairs(self, Neighbours near, SoftSolver rows) noexcept nogil
    @cython.locals(discs=bint, shallow=bint)
    cdef long long _add_discs(self, IntList keys, SoftSolver rows, long long first) noexcept nogil
    @cython.locals(members=bint)
    cdef (double, double, double) _between_shapes(
        self, Bodies bodies, Neighbours near, long long a, long long b
    ) noexcept nogil
    cdef inline double _difference(self, long long a, long long b, long long field) noexcept nogil
    cdef inline double _sum(self, long long a, long long b, long long field) noexcept nogil
    cdef inline double _radius(self, long long a, long long b) noexcept nogil
    cdef inline double _gap(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef (double, double) _way_apart(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef inline bint _counts(self, long long a, long long b, double gap) noexcept nogil
    @cython.locals(at_rest=bint)
    cdef inline void _add_pair(
        self, SoftSolver rows, long long a, long long b, double gap, double nx, double ny
    ) noexcept nogil
    cdef bint _is_heap(self, long long a, long long b) noexcept nogil
    cdef void _drift(self, Bodies bodies, IntList members, double dt) noexcept nogil


cdef inline void set_goal(
    SoftSolver rows, long long row, double nx, double ny, double lack, double weight
) noexcept nogil
cdef inline void join(
    SoftSolver rows, long long row, long long a, long long b,
    double nx, double ny, double of_a, double of_b,
) noexcept nogil
@cython.locals(distance=double)
cdef inline double parting(double gap, double radius, bint at_rest) noexcept nogil
cdef bint either_falls(Bodies bodies, long long a, long long b) noexcept nogil
cdef (double, double) sideways(Bodies bodies, long long a, long long b) noexcept nogil
