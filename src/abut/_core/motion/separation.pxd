cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase, proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport kinematics, overlap, soft
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.neighbours cimport Neighbours
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Forces(Table):
    cdef longs key
    cdef reals force

    cdef void drop_removed(self, Bodies bodies) noexcept nogil


@cython.final
cdef class Constraints(Table):
    cdef ints a, b
    cdef reals normal, mobility, lack, weight, force


@cython.final
cdef class Separation(Table):
    cdef readonly Bodies bodies
    cdef readonly Candidates candidates
    cdef readonly ShapeCast sweep
    cdef readonly Neighbours neighbours
    cdef readonly IntList members
    cdef readonly Forces forces
    cdef readonly Constraints rows
    cdef long long walls
    cdef reals shift, drift_x, drift_y
    cdef ints depth

    cdef void before_move(self, double dt) noexcept nogil
    cdef void after_move(self) noexcept nogil
    cdef void _start(self, Bodies bodies, IntList members, double dt) noexcept nogil
    cdef inline void _clear(self, long long slot) noexcept nogil
    cdef inline double _get(self, long long slot, long long field) noexcept nogil
    @cython.locals(falls=bint)
    cdef void _add_solids(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef bint _is_by_corner(self, double dx, double dy) noexcept nogil
    cdef bint _wall_goes_on(self, double dx, double dy) noexcept nogil
    cdef void _add_solid(
        self, Bodies bodies, long long slot, long long solid, double nx, double ny, double dt
    ) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _add_pairs(self, Bodies bodies, Neighbours near, Constraints rows) noexcept nogil
    cdef inline bint _are_discs(self, long long a, long long b) noexcept nogil
    cdef inline double _difference(self, long long a, long long b, long long field) noexcept nogil
    cdef inline double _sum(self, long long a, long long b, long long field) noexcept nogil
    @cython.locals(reach=double)
    cdef inline bint _are_near(
        self, Bodies bodies, Neighbours near, long long a, long long b
    ) noexcept nogil
    cdef inline (double, double, double) _measure(
        self, Bodies bodies, long long a, long long b
    ) noexcept nogil
    cdef (double, double, double) _measure_shapes(
        self, Bodies bodies, long long a, long long b, double length
    ) noexcept nogil
    cdef inline void _add_pair(
        self, Bodies bodies, Constraints rows, long long a, long long b
    ) noexcept nogil
    cdef bint _is_heap(self, long long a, long long b) noexcept nogil
    @cython.locals(known=bint, earlier=cython.longlong, force=double)
    cdef void _warm_start(self, Constraints rows, Forces old) noexcept nogil
    @cython.locals(row=cython.longlong)
    cdef void _relax(
        self, Constraints rows, long long first, long long end, double compliance
    ) noexcept nogil
    @cython.locals(a=cython.longlong, b=cython.longlong)
    cdef inline void _relax_row(self, Constraints rows, long long row, double give) noexcept nogil
    @cython.locals(a=cython.longlong, b=cython.longlong)
    cdef inline void _press(self, Constraints rows, long long row, double force) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _keep_forces(self, Constraints rows, Forces forces) noexcept nogil
    cdef void _drift(self, Bodies bodies, IntList members, double dt) noexcept nogil


cdef inline void put(
    Constraints rows, long long row, long long a, long long b,
    double nx, double ny, double of_a, double of_b,
) noexcept nogil
@cython.locals(least=double, distance=double)
cdef inline double parting(double gap, double size, bint at_rest) noexcept nogil
cdef (double, double) sideways(Bodies bodies, long long a, long long b) noexcept nogil
cdef (double, double) sidestep(double nx, double ny) noexcept nogil
