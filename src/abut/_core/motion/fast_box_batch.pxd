cimport cython
from abut._core cimport consts, native
from abut._core.geometry cimport tile_view
from abut._core.geometry.records cimport Hits
from abut._core.geometry.tile_view cimport TileView
from abut._core.motion cimport fast_box, fast_circle, kinematics
from abut._core.spatial.occupancy cimport Occupancy
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class FastBoxBatch(Table):
    cdef readonly SpatialIndex index
    cdef readonly TileView layer
    cdef readonly IntList solids, left_over, standing
    cdef long long group, handed
    cdef double zero
    cdef reals fall, unseated
    cdef ints left, top, right, bottom, corner, block, reach, floor, verdict, cell, solid, doubt
    cdef readonly Hits leans
    cdef readonly Occupancy occupancy
    cdef bint is_mapped

    @cython.locals(many=bint)
    cdef void step(self, Bodies bodies, IntList runs, double dt) noexcept nogil
    @cython.locals(count=cython.longlong, reach=double)
    cdef bint _map(self, Bodies bodies, IntList runs, long long run, double dt) noexcept nogil
    cdef void _choose_layer(self, Bodies bodies, IntList solids) noexcept nogil
    cdef void _take_batch(
        self, Bodies bodies, long long first, long long count, double dt
    ) noexcept nogil
    cdef void _aim(self, Bodies bodies, long long first, long long count, double dt) noexcept nogil
    cdef void _sort_out_flyers(self, Bodies bodies, long long first, long long count) noexcept nogil
    cdef bint _slides_along(
        self, Bodies bodies, long long slot, long long solid, double fall
    ) noexcept nogil
    @cython.locals(bounces=bint, plain=bint)
    cdef bint _stops_dead(self, Bodies bodies, long long slot, long long solid) noexcept nogil
    cdef void _find_columns(self, Bodies bodies, long long first, long long count) noexcept nogil
    cdef void _find_rows(self, Bodies bodies, long long first, long long count) noexcept nogil
    @cython.locals(columns=int, rows=int, row=int, waist=int, feet=int, fits=bint, stands=bint)
    @cython.locals(width=int, height=int, room=int, negative=int, special=int)
    cdef void _find_blocks(self, Bodies bodies, long long first, long long count) noexcept nogil
    @cython.locals(surveyed=int, verdict=int, walks=bint)
    cdef void _judge(self, TileView tiles, long long count) noexcept nogil
    @cython.locals(walks=int, standing=cython.longlong)
    cdef void _sort_out(self, Bodies bodies, long long first, long long count) noexcept nogil
    @cython.locals(moves=bint)
    cdef bint _faces_wall(self, Bodies bodies, long long slot, long long i) noexcept nogil
    @cython.locals(rightward=bint)
    cdef bint _leans(self, Bodies bodies, long long slot, long long i) noexcept nogil
    cdef double _row_top(self, long long row) noexcept nogil
    cdef void _record(
        self, Bodies bodies, long long slot, double x, long long column, long long row
    ) noexcept nogil
    @cython.locals(last=cython.longlong)
    cdef void hand_over_hits(self, Bodies bodies, Hits hits, long long end) noexcept nogil
    cdef (long long, long long) _keys_from(
        self, Bodies bodies, long long first, long long solid
    ) noexcept nogil
    cdef inline void _leave(self, Bodies bodies, long long slot) noexcept nogil


@cython.locals(flags=int)
cdef inline void go_on(Bodies bodies, long long slot, double fall, int walks) noexcept nogil
@cython.locals(reach=double)
cdef bint is_calm(Bodies bodies, long long solid) noexcept nogil
cdef int clamp_cell(double cells, double low, double high) noexcept nogil
