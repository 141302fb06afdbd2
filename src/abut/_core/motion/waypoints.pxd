cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion cimport kinematics
from abut._core.motion.trajectories cimport Trajectories
from abut._core.storage cimport axes, sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Waypoints(Table):
    cdef longs body
    cdef reals x, y, speed
    cdef ints is_next, is_final
    cdef readonly Trajectories trajectories
    cdef readonly Bodies bodies
    cdef readonly FilterMatrix matrix

    cdef void start(self, long long slot, list points, double speed, bint cycles)
    @cython.locals(first=cython.longlong, kept=cython.longlong)
    cdef void prune(self) noexcept nogil
    cdef void flag_bodies(self) noexcept nogil
    cdef long long _end_of(self, long long first) noexcept nogil
    cdef void _copy(self, long long target, long long row) noexcept nogil
    @cython.locals(first=cython.longlong)
    cdef void step(self, double dt) noexcept nogil
    cdef void _advance(
        self, Bodies bodies, long long slot, long long first, long long end, double dt
    ) noexcept nogil
    cdef long long _steer(self, Bodies bodies, long long slot, long long first, long long end, long long row, double dt) noexcept nogil
    @cython.locals(way=double, left=double)
    cdef long long _travel(self, Bodies bodies, long long slot, long long first, long long end, long long row, double dt) noexcept nogil
    cdef bint _passes(self, long long slot, long long row) noexcept nogil
    @cython.locals(there=bint)
    cdef void _head_for(
        self, Bodies bodies, long long slot, long long row, double speed
    ) noexcept nogil
    cdef (double, double) _offset(self, Bodies bodies, long long slot, long long row) noexcept nogil
    cdef double _distance(self, Bodies bodies, long long slot, long long row) noexcept nogil


cdef (double, double) pivot_in_box(Bodies bodies, long long slot) noexcept nogil
cdef void put(Bodies bodies, long long slot, double x, double y) noexcept nogil
