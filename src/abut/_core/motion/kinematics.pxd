from abut._core cimport consts
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies


cdef inline double within_limit(double speed) noexcept nogil
cdef inline double own_time(Bodies bodies, long long slot, double dt) noexcept nogil
cdef inline void apply_drag(Bodies bodies, long long slot, double dt) noexcept nogil
cdef inline double falling_speed(Bodies bodies, long long slot, double dt) noexcept nogil
cdef inline (double, double) fallen(
    Bodies bodies, long long slot, long long seen_in, double dt
) noexcept nogil
cdef inline double travel_x(Bodies bodies, long long slot, double dt) noexcept nogil
cdef inline double travel_y(Bodies bodies, long long slot, double fall, double dt) noexcept nogil
cdef inline double advance_across(Bodies bodies, long long slot, double move) noexcept nogil
cdef inline double advance_down(Bodies bodies, long long slot, double move) noexcept nogil
