cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport tile_view
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.records cimport Hits
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport integrate, kinematics, overlap
from abut._core.motion.integrate cimport Integrator
from abut._core.motion.trajectory_builder cimport TrajectoryBuilder
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class FastBox:
    cdef readonly SpatialIndex index
    cdef readonly IntList solids
    cdef readonly Integrator integrator
    cdef readonly Hits hits
    cdef readonly ShapeCast sweep
    cdef readonly Proxy me
    cdef readonly TrajectoryBuilder path
    cdef long long group, floor, slot, first_hit, leaned, surfaces, support, underfoot
    cdef bint must_search, falls, can_slide
    cdef double dx, dy, vx, vy, time
    cdef readonly Proxies proxies

    cdef void start(self) noexcept nogil
    cdef bint take(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef inline bint _aim(self, Bodies bodies, long long slot, double dt) noexcept nogil
    cdef inline bint _gather(self, Bodies bodies, long long slot) noexcept nogil
    @cython.locals(square=bint)
    cdef inline bint _is_plain(self, long long proxy) noexcept nogil
    @cython.locals(walks=bint, rolls=bint, stops=bint)
    cdef bint _travel(self, Bodies bodies, long long slot) noexcept nogil
    @cython.locals(under=bint)
    cdef void _find_floor(self, double dx) noexcept nogil
    cdef double _sweep(self, double dx, double dy) noexcept nogil
    cdef inline double _entry(self, long long proxy, double dx, double dy) noexcept nogil
    cdef double _distance(self, long long proxy, double dx, double dy) noexcept nogil
    @cython.locals(wall=bint, level=bint, steps_up=bint, is_first=bint, again=bint)
    cdef bint _meet(self, Bodies bodies, long long slot, double free) noexcept nogil
    cdef bint _keep_first(self, double free, double dx, double dy) noexcept nogil
    cdef bint _is_square(self, long long proxy, double speed, double dx, double dy) noexcept nogil
    cdef void _press_against(self, long long proxy, bint has_moved) noexcept nogil
    @cython.locals(lands=bint, creeps=bint)
    cdef bint _respond(self, Bodies bodies, bint wall, bint level, double free) noexcept nogil
    cdef bint _sense(self) noexcept nogil
    @cython.locals(flags=cython.longlong)
    cdef inline void _commit(self, Bodies bodies, long long slot) noexcept nogil
    cdef inline bint _collect(self, Bodies bodies, long long slot, IntList solids) noexcept nogil
    cdef inline bint _is_near(self, Bodies bodies, long long solid) noexcept nogil
    cdef inline (double, double, double, double) _gaps(self, long long proxy) noexcept nogil


cdef bint has_area(Bodies bodies, long long slot) noexcept nogil
cdef bint drifts(Bodies bodies, long long slot) noexcept nogil
@cython.locals(plain=bint)
cdef bint slides(Bodies bodies, long long slot) noexcept nogil
cdef double stopped(double speed, double drift, double move) noexcept nogil
cdef bint is_open(double gap, double change) noexcept nogil
cdef double closing_time(double gap, double move) noexcept nogil
cdef void advance(Bodies bodies, long long first, long long end) noexcept nogil
cdef void advance_one(Bodies bodies, long long slot, double dx, double dy) noexcept nogil
