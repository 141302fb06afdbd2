cimport cython
from abut._core cimport consts
from abut._core.motion cimport kinematics, overlap
from abut._core.motion.islands cimport free_flight, motions
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.free_flight cimport FreeFlight
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.state cimport Links, Members
from abut._core.motion.mover cimport Mover
from abut._core.motion.trajectories cimport Trajectories
from abut._core.motion.turns cimport Turns
from abut._core.spatial cimport broadphase, hash_grid
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.table cimport IntList


@cython.final
cdef class Linker:
    cdef readonly Paths paths
    cdef readonly Finder contacts
    cdef readonly Mover mover
    cdef readonly Broadphase broadphase
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly FilterMatrix matrix
    cdef readonly Turns turns
    cdef readonly Trajectories trajectories
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly FreeFlight flight
    cdef readonly IntList layer, near, strangers
    cdef long long rank, peers
    cdef bint complete
    cdef double dt, dx, dy

    @cython.locals(due=bint)
    cdef bint start(self, long long group, IntList runs) noexcept nogil
    cdef bint _make_room(self) noexcept nogil
    cdef void _enrol_runs(self, Bodies bodies, IntList runs, bint everyone) noexcept nogil
    @cython.locals(most=bint)
    cdef bint _is_pile(self) noexcept nogil
    @cython.locals(moved=bint)
    cdef void _enrol(self, Bodies bodies, Members members, long long slot) noexcept nogil
    cdef double _reach(self, Members members, long long m) noexcept nogil
    @cython.locals(falls=bint, upright=bint)
    cdef void reset(self, Bodies bodies, Members members, long long m) noexcept nogil
    @cython.locals(known=bint)
    cdef inline long long _member_at(self, long long slot) noexcept nogil
    cdef inline bint _flies(self, long long slot) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void _note_overlaps(self, Bodies bodies, Members members, IntList keys) noexcept nogil
    cdef void _link_all(
        self, Bodies bodies, Members members, IntList keys, IntList runs
    ) noexcept nogil
    cdef void _list_strangers(self, Bodies bodies, IntList solids) noexcept nogil
    cdef void check_flyers(self, IntList runs, bint trusted) noexcept nogil
    cdef void _stop_flyers(self, Bodies bodies, IntList keys) noexcept nogil
    cdef bint _misses(self, Bodies bodies, long long flyer, long long other) noexcept nogil
    @cython.locals(moved=bint)
    cdef void _stop_struck(self, Bodies bodies, IntList keys) noexcept nogil
    cdef inline void _note_overlap(
        self, Bodies bodies, Members members, long long m, long long other
    ) noexcept nogil
    cdef bint _either_blocks(self, long long group, long long other) noexcept nogil
    @cython.locals(stops_a=bint, stops_b=bint)
    cdef void _link_pairs(self, Members members, IntList keys) noexcept nogil
    cdef void _widen_from(self, long long i) noexcept nogil
    cdef void _widen_unless_buried(self, long long m) noexcept nogil
    cdef bint widen(self, long long m, double reach) noexcept nogil
    cdef void _reach_out(
        self, Bodies bodies, Members members, long long m, long long slot
    ) noexcept nogil
    cdef bint _are_linked(self, long long m, long long other) noexcept nogil
    @cython.locals(meets=bint)
    cdef void _add_key(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef bint _is_in_the_way(self, Bodies bodies, long long slot, long long other) noexcept nogil


cdef inline bint can_link(Members members, long long m, long long other) noexcept nogil
cdef inline bint is_buried(Members members, long long m) noexcept nogil
