cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.geometry cimport narrow_phase, pose, proxies
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.motion.trajectories cimport Trajectories
from abut._core.motion.turns cimport Turns
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class Candidates:
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly FilterMatrix matrix
    cdef readonly Trajectories trajectories
    cdef readonly Turns turns
    cdef readonly ShapeCast sweep
    cdef readonly Proxies proxies
    cdef readonly Proxy me
    cdef readonly SweptAABB region, searched
    cdef readonly Sorter sorter
    cdef long long slot, group, waits_for
    cdef bint blockable, patient, sees_peers, moving, turning
    cdef readonly IntList passed
    cdef double time, until, error

    cdef void start(self, long long slot, double time, double reach, bint sees_peers) noexcept nogil
    cdef void start_within_aabb(self, long long slot, double time) noexcept nogil
    cdef void start_again(
        self, long long slot, double time, Proxies kept, long long first, long long count
    ) noexcept nogil
    cdef void _cover_aabb(self, long long slot) noexcept nogil
    cdef void _become(self, long long slot, double time, bint sees_peers) noexcept nogil
    cdef void _gather_region(self, bint keep) noexcept nogil
    cdef void _leave_axes(self, SweptAABB region) noexcept nogil
    cdef bint cover(self, double dx, double dy, bint keep) noexcept nogil
    cdef void surround(self, double reach) noexcept nogil
    cdef bint _is_covered(self, double dx, double dy) noexcept nogil
    cdef void _gather(self, double reach, double dx, double dy, bint keep) noexcept nogil
    @cython.locals(peer=bint, moves=bint)
    cdef void _admit(self, long long other) noexcept nogil
    cdef void _wait_if_near(self, long long other) noexcept nogil
    cdef void _collect(self, long long other, bint moves) noexcept nogil
    @cython.locals(due=bint)
    cdef long long state_of(self, long long slot) noexcept nogil
    cdef void go_to(self, double time) noexcept nogil
    cdef void _add_turn(self, Proxies rows, long long proxy) noexcept nogil
    cdef double _count_slices(self, long long solid) noexcept nogil
    cdef bint is_inside_solid(self) noexcept nogil
    cdef void let_go_of(self, long long proxy) noexcept nogil
    @cython.locals(within=cython.longlong)
    cdef long long _surface(self, long long proxy) noexcept nogil
    @cython.locals(near=bint)
    cdef double let_go_of_one_ways(self, double dx) noexcept nogil
    @cython.locals(touched=bint)
    cdef double _descent(self, long long proxy, double dx) noexcept nogil
