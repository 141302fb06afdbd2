cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.motion cimport kinematics
from abut._core.spatial.queries cimport Queries
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Platformers(Table):
    cdef ints slot, air_jumps, wall_jump, ladders, buttons, wall_side, air_jumps_used
    cdef ints jumping, climbing, state, facing
    cdef reals run_speed, jump_height, jump_time, acceleration, air_control
    cdef reals coyote_time, jump_buffer, jump_cut, corner_correction, move
    cdef reals since_press, since_floor, since_wall, steering_lock, floor_vx
    cdef reals floor_vy, momentum, last_vx, last_vy
    cdef readonly Queries queries
    cdef readonly Bodies bodies

    cdef long long attach(self, long long slot)
    cdef void hold(self, long long row, double move, bint jump, bint up, bint down) noexcept nogil
    cdef void before_move(self, double dt) noexcept nogil
    cdef void after_move(self) noexcept nogil
    cdef bint _is_grounded(self, long long slot) noexcept nogil
    cdef bint _notice_assigned_velocity(self, long long row, long long slot) noexcept nogil
    cdef void _count_time(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _run(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _cut_jump(self, long long row, long long slot) noexcept nogil
    @cython.locals(on_thin_floor=bint)
    cdef void _use_press(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _jump(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _jump_off_floor(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _jump_off_wall(self, long long row, long long slot, double dt) noexcept nogil
    cdef bint _slides(self, long long row, long long slot) noexcept nogil
    cdef void _cap_slide(self, long long row, long long slot, double dt) noexcept nogil
    cdef double _climb_speed(self, long long row) noexcept nogil
    @cython.locals(up=bint, down=bint)
    cdef void _hold_ladder(self, long long row, long long slot) noexcept nogil
    cdef bint _is_too_fast_to_grab(self, long long row, long long slot) noexcept nogil
    cdef void _climb_through_floor(self, long long row, long long slot) noexcept nogil
    cdef void _ask_for_ladder(
        self, long long row, long long slot, double top, double bottom
    ) noexcept nogil
    cdef bint _finds_ladder(
        self, long long row, long long slot, double top, double below
    ) noexcept nogil
    cdef void _climb(self, long long row, long long slot, double dt) noexcept nogil
    cdef double _rungs_left(self, long long row, long long slot, double rise) noexcept nogil
    cdef void _land(self, long long row, long long slot) noexcept nogil
    cdef long long _state(self, long long row, long long slot) noexcept nogil
