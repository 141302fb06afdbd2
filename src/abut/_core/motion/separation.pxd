cimport cython
from abut._core cimport consts
from abut._core.motion cimport kinematics, overlap
from abut._core.motion.neighbours cimport Neighbours
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key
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
    cdef reals nx, ny, lack, weight, force


@cython.final
cdef class Separation(Table):
    cdef readonly Bodies bodies
    cdef readonly SpatialIndex index
    cdef readonly Neighbours neighbours
    cdef readonly IntList members
    cdef readonly Forces forces
    cdef readonly Constraints rows
    cdef reals shift, mobility, drift_x, drift_y
    cdef ints depth

    cdef void before_move(self, double dt) noexcept nogil
    cdef void after_move(self) noexcept nogil
    cdef void _start(self, Bodies bodies, IntList members) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _add_pairs(self, Bodies bodies, Neighbours near, Constraints rows) noexcept nogil
    cdef inline void _add_pair(
        self, Bodies bodies, Neighbours near, Constraints rows, long long a, long long b, double gap
    ) noexcept nogil
    cdef bint _is_heap(self, long long a, long long b) noexcept nogil
    @cython.locals(known=bint)
    cdef void _warm_start(self, Constraints rows, Forces old) noexcept nogil
    cdef void _relax(self, Constraints rows) noexcept nogil
    cdef inline void _press(self, Constraints rows, long long row, double force) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _keep_forces(self, Constraints rows, Forces forces) noexcept nogil
    cdef void _drift(self, Bodies bodies, IntList members, double dt) noexcept nogil


cdef (double, double) sidestep(double nx, double ny) noexcept nogil
