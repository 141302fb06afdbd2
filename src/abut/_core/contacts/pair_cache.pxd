cimport cython
from abut._core cimport consts
from abut._core.contacts.disc_paths cimport DiscPaths
from abut._core.contacts.events cimport EventLog
from abut._core.contacts.time_of_impact cimport TimeOfImpact
from abut._core.geometry cimport aabb, discs
from abut._core.geometry.records cimport Records
from abut._core.geometry.tile_view cimport TileView
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key, sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class PairCache:
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly Broadphase broadphase
    cdef readonly EventLog events
    cdef readonly TimeOfImpact toi
    cdef readonly IntList live, resting, scratch, near, doubts, known
    cdef readonly DiscPaths discs
    cdef readonly TileView layer

    cdef void step(self, IntList due, IntList standing) noexcept nogil
    cdef void list_all(self) noexcept nogil
    @cython.locals(still=bint)
    cdef void _sort_out_resting(self) noexcept nogil
    cdef long long _list_near(
        self, IntList found, IntList known, long long done, long long taken
    ) noexcept nogil
    @cython.locals(compared=cython.longlong, crowded=bint, of_discs=bint)
    cdef void _find_events(self, IntList found, IntList near, IntList old) noexcept nogil
    @cython.locals(misses=cython.longlong, i=cython.longlong)
    cdef void _cull(self, Bodies bodies, IntList pairs) noexcept nogil
    @cython.locals(holds=bint)
    cdef inline (bint, bint) _judge(self, Bodies bodies, long long key) noexcept nogil
    @cython.locals(moves=bint)
    cdef inline bint _misses_tiles(
        self, Bodies bodies, long long slot, long long layer
    ) noexcept nogil
    cdef inline bint _is_clear_of(self, long long slot, long long solid) noexcept nogil
    @cython.locals(
        touching=bint, holds=bint, lives=bint, live=cython.longlong, stays=cython.longlong
    )
    cdef long long _compare(self, IntList near, IntList old, long long j) noexcept nogil
    @cython.locals(continues=bint, holds=bint, begins=bint)
    cdef (bint, bint) _trace(
        self, Bodies bodies, long long key, bint touching, bint held
    ) noexcept nogil
    cdef void forget_cancelled(self) noexcept nogil


@cython.locals(count=cython.longlong)
cdef void list_doubts(IntList pairs, IntList doubts) noexcept nogil
@cython.locals(kept=cython.longlong)
cdef void drop_misses(IntList pairs) noexcept nogil
cdef long long add_if(bint wanted, Records events, long long key, double time) noexcept nogil
cdef void expect_more(Records events, long long done, long long total) noexcept nogil
cdef inline bint is_plain(Bodies bodies, long long a, long long b) noexcept nogil
