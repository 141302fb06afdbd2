cimport cython
from abut._core cimport consts, native
from abut._core.motion cimport integrate
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.spatial.pair_prediction cimport PairPrediction
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Coasting:
    cdef readonly Broadphase broadphase
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly PairPrediction prediction, bridge
    cdef readonly IntList spans, candidates, newcomers, keys
    cdef long long pause, steps_left, planned, plain_work, stages_left
    cdef double dt, time, horizon, foreseen

    @cython.locals(outdated=bint)
    cdef void step(self, double dt) noexcept nogil
    cdef void list_due(self) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef void _rescale_moves(self, Bodies bodies, double dt) noexcept nogil
    cdef void _glide(self, Bodies bodies, IntList active) noexcept nogil
    cdef void _plan(self, double dt) noexcept nogil
    @cython.locals(steady=cython.longlong)
    cdef bint _is_worth_planning(self) noexcept nogil
    @cython.locals(whole=bint)
    cdef bint _can_bridge(self) noexcept nogil
    cdef bint _bridges(self) noexcept nogil
    cdef void _next_stage(self, double dt) noexcept nogil
    cdef void _find_pairs(self, long long half, double dt) noexcept nogil
    @cython.locals(speeds=double)
    cdef double _usual_travel(self, Bodies bodies, IntList slots) noexcept nogil
    cdef double _budget(self) noexcept nogil
    cdef void _rebuild(self, double horizon, double dt) noexcept nogil
    @cython.locals(first=cython.longlong, end=cython.longlong)
    cdef void _choose(self, Bodies bodies, IntList chosen, double dt) noexcept nogil
    cdef void _launch(
        self, Bodies bodies, IntList chosen, long long first, long long end, double dt
    ) noexcept nogil
    cdef void _leave_active(self, Bodies bodies, long long slot) noexcept nogil
    @cython.locals(count=cython.longlong)
    cdef void _list_coasters(self, Bodies bodies, IntList slots) noexcept nogil
    cdef inline void _cover(self, long long first, long long end) noexcept nogil
    cdef bint _is_steady(self, Bodies bodies, long long slot) noexcept nogil


cdef inline bint keeps_near(
    Bodies bodies, long long slot, double dt, double horizon
) noexcept nogil
@cython.locals(strays=int)
cdef bint all_keep_near(
    Bodies bodies, long long first, long long end, double dt, double horizon
) noexcept nogil
cdef void set_courses(
    Bodies bodies, long long first, long long end, double dt, double horizon
) noexcept nogil
cdef void predict_aabb(Bodies bodies, long long slot, double horizon) noexcept nogil
