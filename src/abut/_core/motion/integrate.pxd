cimport cython
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies
from abut._core.spatial.spatial_index cimport Index
from abut._core.motion.trajectories cimport Paths
from abut._core.storage.table cimport Numbers


@cython.final
cdef class Flight:
    cdef readonly Index index
    cdef readonly Bodies bodies
    cdef readonly Paths paths
    cdef readonly Numbers blocked, loners, children, singles

    @cython.locals(waits=bint)
    cdef void step(self, double dt) noexcept nogil
    cdef void _visit(self, Bodies bodies, Numbers active, double dt) noexcept nogil
    cdef void _start_run(
        self, Bodies bodies, long long first, long long end, double dt
    ) noexcept nogil
    cdef void _fly_singles(self, Bodies bodies, Numbers singles, double dt) noexcept nogil
    @cython.locals(few=bint)
    cdef void _fly(self, Bodies bodies, long long first, long long end, double dt) noexcept nogil
    @cython.locals(reach=double)
    cdef void expect(self, long long slot, double dt) noexcept nogil
    cdef void follow(self, long long child) noexcept nogil
    cdef void restamp(self, long long slot) noexcept nogil


cdef bint takes_part(long long flags) noexcept nogil
@cython.locals(whole=bint, length=cython.longlong, stretch=cython.longlong)
cdef long long run_length(Bodies bodies, Numbers active, long long i) noexcept nogil
@cython.locals(flags=int, groups=int, shapes=int)
cdef bint are_like(Bodies bodies, long long model, long long first, long long end) noexcept nogil
cdef void glide_to_edge(Bodies bodies, long long slot) noexcept nogil
cdef void fly_run(Bodies bodies, long long first, long long end, double dt) noexcept nogil
@cython.locals(near=double, place=double, speed=double)
cdef bint is_near_edge(Bodies bodies, long long first, long long end, double dt) noexcept nogil
cdef void glide(Bodies bodies, long long first, long long end) noexcept nogil
cdef void stamp_run(Bodies bodies, long long first, long long end) noexcept nogil
cdef void let_go(Bodies bodies, long long slot) noexcept nogil
cdef void aim(Bodies bodies, long long slot, double dt) noexcept nogil
cdef void glide_across(Bodies bodies, long long slot) noexcept nogil
cdef void glide_down(Bodies bodies, long long slot) noexcept nogil
cdef void stamp_straight(Bodies bodies, long long slot) noexcept nogil
cdef double within_world(double old, double size, double new) noexcept nogil
