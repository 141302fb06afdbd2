cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport discs, tile_view
from abut._core.geometry.tile_view cimport TileView
from abut._core.motion cimport kinematics
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.trajectories cimport Trajectories
from abut._core.spatial cimport hash_grid
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class FreeFlight(Table):
    cdef readonly Trajectories trajectories
    cdef readonly TileView layer
    cdef readonly FilterMatrix matrix
    cdef reals fall, dx, dy
    cdef ints rank

    @cython.locals(run=cython.longlong)
    cdef void aim(self, Bodies bodies, IntList runs, double dt) noexcept nogil
    cdef void _aim_run(self, Bodies bodies, long long first, long long end, double dt) noexcept nogil
    cdef void _choose(self, Bodies bodies, long long first, long long end, double dt) noexcept nogil
    @cython.locals(loaded=bint)
    cdef bint misses_solid(self, Bodies bodies, long long slot, long long solid) noexcept nogil
    cdef bint misses_flyer(self, Bodies bodies, long long slot, long long other) noexcept nogil
    @cython.locals(x=double, y=double, next_x=double, next_y=double)
    cdef bint misses_member(self, Bodies bodies, long long slot, long long other) noexcept nogil
    @cython.locals(left=int)
    cdef void fly(self, Bodies bodies, long long first, long long end) noexcept nogil


cdef double reach_of(Bodies bodies, long long slot, double dx, double dy) noexcept nogil
cdef void fatten(Bodies bodies, long long slot, double reach) noexcept nogil
cdef inline void cover_move(Bodies bodies, long long slot, double dx, double dy) noexcept nogil
@cython.locals(plain=bint)
cdef inline bint is_able(Bodies bodies, long long slot) noexcept nogil
cdef inline bint passes(
    Bodies bodies, long long a, long long b, double x, double y, double dx, double dy
) noexcept nogil
