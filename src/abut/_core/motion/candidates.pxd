cimport cython
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase, proxies
from abut._core.storage.bodies cimport Bodies
from abut._core.geometry.narrow_phase cimport Piece
from abut._core.spatial.spatial_index cimport Index
from abut._core.motion.trajectories cimport Paths
from abut._core.geometry.proxies cimport Pieces
from abut._core.geometry.swept_aabb cimport Region
from abut._core.storage.filter_matrix cimport Matrix
from abut._core.storage.sorting cimport Sorter
from abut._core.motion.stacks cimport Stacks
from abut._core.geometry.shape_cast cimport Sweep
from abut._core.storage.table cimport Numbers
from abut._core.motion.turns cimport Turns


@cython.final
cdef class Obstacles:
    cdef readonly Index index
    cdef readonly Bodies bodies
    cdef readonly Matrix matrix
    cdef readonly Paths paths
    cdef readonly Turns turns
    cdef readonly Stacks stacks
    cdef readonly Sweep sweep
    cdef readonly Pieces pieces
    cdef readonly Piece me
    cdef readonly Region region
    cdef readonly Sorter sorter
    cdef long long slot, group, waits_for
    cdef bint blockable, patient, lifts_riders, moving
    cdef readonly Numbers passed
    cdef double time, until

    cdef void start(self, long long slot, double time, double reach) noexcept nogil
    cdef bint cover(self, double dx, double dy, bint keep) noexcept nogil
    cdef void surround(self, double reach) noexcept nogil
    cdef bint _is_covered(self, double dx, double dy) noexcept nogil
    cdef void _gather(self, double reach, double dx, double dy, bint keep) noexcept nogil
    @cython.locals(peer=bint, moves=bint)
    cdef void _admit(self, long long other) noexcept nogil
    cdef void _wait_if_near(self, long long other) noexcept nogil
    @cython.locals(unmoved=bint)
    cdef void wait_for_peer(self, long long peer) noexcept nogil
    cdef void _collect(self, long long other, bint moves) noexcept nogil
    @cython.locals(blockable=bint)
    cdef long long state_of(self, long long slot) noexcept nogil
    cdef void go_to(self, double time) noexcept nogil
    cdef bint is_inside_solid(self) noexcept nogil
    cdef void let_go_of(self, long long piece) noexcept nogil
    @cython.locals(within=cython.longlong)
    cdef long long _surface(self, long long piece) noexcept nogil
    @cython.locals(near=bint)
    cdef double let_go_of_one_ways(self, double dx) noexcept nogil
    @cython.locals(touched=bint)
    cdef double _descent(self, long long piece, double dx) noexcept nogil
