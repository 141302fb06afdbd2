cimport cython
from abut._core cimport consts, native
from abut._core.geometry cimport tile_view
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.records cimport Hits
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.geometry.tile_view cimport TileView
from abut._core.motion cimport integrate, kinematics
from abut._core.motion.integrate cimport Integrator
from abut._core.motion.trajectory_builder cimport TrajectoryBuilder
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class FastBox:
    cdef readonly SpatialIndex index
    cdef readonly SweptAABB region
    cdef readonly TileView layer
    cdef readonly IntList solids
    cdef readonly Integrator integrator
    cdef readonly Hits hits
    cdef readonly ShapeCast sweep
    cdef readonly Proxy me
    cdef readonly TrajectoryBuilder path
    cdef long long group, floor, struck, wall
    cdef bint must_search, slides, is_round, may_walk, touches, skims, must_fall
    cdef double x0, y0, x1, y1, dx, dy, gap

    cdef void start(self) noexcept nogil
    @cython.locals(far=bint, level=bint, size=double)
    cdef bint take(self, Bodies bodies, long long slot, double dt) noexcept nogil
    @cython.locals(alone=bint)
    cdef inline bint _is_plain(self, Bodies bodies, long long slot) noexcept nogil
    cdef inline bint _passes_all(self, Bodies bodies, long long slot) noexcept nogil
    cdef void _search(self) noexcept nogil
    cdef inline (double, double, double, double) _reach(self) noexcept nogil
    @cython.locals(plain_tiles=bint)
    cdef inline bint _passes(self, Bodies bodies, long long slot, long long solid) noexcept nogil
    cdef inline bint _passes_tiles(self, TileView tiles) noexcept nogil
    cdef inline bint _passes_row(
        self, TileView tiles, long long row, long long first, long long end
    ) noexcept nogil
    cdef inline bint _passes_run(
        self, TileView tiles, long long row, long long first, long long end
    ) noexcept nogil
    cdef bint _passes_circle(self, Bodies bodies, long long solid) noexcept nogil
    @cython.locals(under=bint, first=bint, beside=bint, ahead=double)
    cdef inline bint _passes_box(
        self, long long solid, double x0, double y0, double x1, double y1
    ) noexcept nogil
    @cython.locals(first=bint)
    cdef bint _strikes(self, long long solid, double above, double below) noexcept nogil
    @cython.locals(one_face=bint)
    cdef bint _bumps(self, long long solid, double gap) noexcept nogil
    cdef inline void _stand(self, Bodies bodies, long long slot) noexcept nogil
    cdef inline void _move(self, Bodies bodies, long long slot, double fall) noexcept nogil
    cdef void _land(
        self, Bodies bodies, long long slot, long long solid, double time, double fall, double dt
    ) noexcept nogil
    @cython.locals(rightward=bint)
    cdef void _bump(
        self, Bodies bodies, long long slot, long long solid, double time, double fall, double dt
    ) noexcept nogil
    cdef void _approach(
        self, Bodies bodies, long long slot, double time, double fall, double dt
    ) noexcept nogil
    cdef void _collect(
        self, long long solid, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void _hit(
        self, long long slot, long long proxy, double nx, double ny, double time, double fall
    ) noexcept nogil
    cdef void _slide(self, long long slot, double dx, double dy, double time) noexcept nogil


cdef void advance(Bodies bodies, long long first, long long end) noexcept nogil
cdef bint is_left_behind(double gap, double change) noexcept nogil
