cimport cython
from abut._core cimport consts, native
from abut._core.geometry cimport pose
from abut._core.motion cimport kinematics
from abut._core.motion.spin cimport Spinner
from abut._core.motion.trajectories cimport Trajectories
from abut._core.motion.waypoints cimport Waypoints
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Integrator:
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly Trajectories trajectories
    cdef readonly Waypoints waypoints
    cdef readonly IntList followers, blocked, loners, peers, children, singles
    cdef double child_dt
    cdef readonly Spinner spinner

    @cython.locals(waits=bint)
    cdef void step(self, double dt) noexcept nogil
    cdef void close(self) noexcept nogil
    cdef void _visit(self, Bodies bodies, IntList active, double dt) noexcept nogil
    @cython.locals(flags=int, extras=bint)
    cdef void _start_run(
        self, Bodies bodies, long long first, long long end, double dt
    ) noexcept nogil
    cdef void _fly_singles(self, Bodies bodies, IntList singles, double dt) noexcept nogil
    @cython.locals(plain=bint)
    cdef void _fly(
        self, Bodies bodies, long long first, long long end, double dt, bint extras
    ) noexcept nogil
    @cython.locals(reach=double)
    cdef void expect(self, long long slot, double dt) noexcept nogil
    @cython.locals(arm=double)
    cdef double _swing(self, long long slot, long long root) noexcept nogil
    cdef void _shift_children(self, Bodies bodies, IntList children, double dt) noexcept nogil
    cdef void follow(self, long long child) noexcept nogil
    cdef void refit_aabb(self, long long slot) noexcept nogil


cdef bint takes_part(long long flags) noexcept nogil
@cython.locals(dx=double, dy=double)
cdef (double, double) travel_from_root(Bodies bodies, long long child, double dt) noexcept nogil
@cython.locals(whole=bint, length=cython.longlong, stretch=cython.longlong)
cdef long long run_length(Bodies bodies, IntList active, long long i) noexcept nogil
@cython.locals(flags=int, groups=int, shapes=int)
cdef bint are_like(Bodies bodies, long long model, long long first, long long end) noexcept nogil
cdef void drag_run(Bodies bodies, long long first, long long end, double dt) noexcept nogil
cdef void glide_to_edge(Bodies bodies, long long slot) noexcept nogil
cdef void fly_run(Bodies bodies, long long first, long long end, double dt) noexcept nogil
@cython.locals(near=int)
cdef bint is_near_edge(Bodies bodies, long long first, long long end, double dt) noexcept nogil
cdef void glide(Bodies bodies, long long first, long long end) noexcept nogil
cdef void update_aabbs(Bodies bodies, long long first, long long end) noexcept nogil
cdef void let_go(Bodies bodies, long long slot) noexcept nogil
cdef void aim(Bodies bodies, long long slot, double dt) noexcept nogil
cdef void aim_with_extras(Bodies bodies, long long slot, double dt) noexcept nogil
cdef void glide_across(Bodies bodies, long long slot) noexcept nogil
cdef void glide_down(Bodies bodies, long long slot) noexcept nogil
cdef void sweep_aabb(Bodies bodies, long long slot) noexcept nogil
cdef double within_world(double old, double size, double new) noexcept nogil
