cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.motion cimport kinematics, platformer_probes
from abut._core.spatial.queries cimport Queries
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Platformers(Table):
    cdef ints slot, jumped, told, carried, enabled, air_jumps, wall_jump, walls, ladders, buttons
    cdef ints wall_side, weightless, air_jumps_used, jumping, took_off, climbing, state, facing
    cdef reals landed, corner_correction, own_drift_x, own_drift_y, run_speed, jump_height
    cdef reals jump_time, gravity_scale, acceleration, air_control, coyote_time, jump_buffer
    cdef reals jump_cut, corner_option, wall_slide_speed, wall_jump_vx, wall_jump_rise, climb_speed
    cdef reals move, since_press, since_floor, since_wall, steering_lock, launch_hold, jump_gain
    cdef reals floor_vx, floor_vy, momentum, last_vx, last_vy, own_max_fall
    cdef readonly Queries queries
    cdef readonly Bodies bodies

    cdef void _declare_options(self)
    cdef void _declare_state(self)
    cdef long long attach(self, long long slot)
    cdef void hold(self, long long row, double move, bint jump, bint up, bint down) noexcept nogil
    cdef void enable(self, long long row, bint enabled) noexcept nogil
    cdef void launch(self, long long row, double hold, bint weightless) noexcept nogil
    cdef void jump_now(self, long long row, double dt) noexcept nogil
    cdef long long next_with_news(self, long long row) noexcept nogil
    cdef void clear_news(self, long long row) noexcept nogil
    cdef void before_move(self, double dt) noexcept nogil
    cdef void after_move(self) noexcept nogil
    cdef inline void _enter(self, long long slot) noexcept nogil
    cdef inline void _leave(self, long long slot) noexcept nogil
    cdef inline void _drive(
        self, long long row, long long slot, double dt, bint launched
    ) noexcept nogil
    cdef void _hold_off_gravity(self, long long slot, double dt, double held) noexcept nogil
    cdef bint _is_free(self, long long slot) noexcept nogil
    cdef inline bint _is_grounded(self, long long slot) noexcept nogil
    cdef double _drag(self, long long slot, double dt) noexcept nogil
    cdef double _before_step(self, long long slot, double vy, double dt) noexcept nogil
    @cython.locals(sideways=bint, standing=bint)
    cdef inline bint _notice_velocity(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _see_velocity(self, long long row, long long slot) noexcept nogil
    cdef void _let_go(self, long long row, long long slot) noexcept nogil
    @cython.locals(grounded=double)
    cdef inline void _count_time(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _count_time_away(self, long long row, double dt) noexcept nogil
    cdef inline double _use_hold(self, long long row, double dt) noexcept nogil
    cdef void _forget_press(self, long long row) noexcept nogil
    cdef void _spend_press(self, long long row) noexcept nogil
    @cython.locals(grounded=double, way=cython.longlong, may_skid=bint)
    cdef inline void _run(self, long long row, long long slot, double dt) noexcept nogil
    @cython.locals(away=bint)
    cdef bint _skids(self, long long slot) noexcept nogil
    cdef inline void _cut_jump(self, long long row, long long slot) noexcept nogil
    @cython.locals(on_thin_floor=bint)
    cdef void _use_press(self, long long row, long long slot, double dt) noexcept nogil
    @cython.locals(left=bint)
    cdef bint _gains_by_air_jump(self, long long row, long long slot, double dt) noexcept nogil
    cdef double _jump_speed(self, long long row, double dt) noexcept nogil
    cdef void _take_off(
        self, long long row, long long slot, double speed, long long off
    ) noexcept nogil
    cdef void _jump_off_floor(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _jump_in_air(self, long long row, long long slot, double dt) noexcept nogil
    @cython.locals(given=bint)
    cdef void _jump_off_wall(self, long long row, long long slot, double dt) noexcept nogil
    cdef long long _wall_side(self, long long row, long long slot) noexcept nogil
    cdef inline bint _slides(self, long long row, long long slot) noexcept nogil
    cdef void _cap_slide(self, long long row, long long slot, double dt) noexcept nogil
    cdef inline bint _may_climb(self, long long row) noexcept nogil
    cdef double _climb_pace(self, long long row) noexcept nogil
    @cython.locals(up=bint, down=bint)
    cdef void _hold_ladder(self, long long row, long long slot) noexcept nogil
    cdef bint _is_too_fast_to_grab(self, long long row) noexcept nogil
    cdef void _climb_through_floor(self, long long row, long long slot) noexcept nogil
    cdef bint _grips(self, long long row, long long slot, double top, double below) noexcept nogil
    cdef void _climb(self, long long row, long long slot, double dt) noexcept nogil
    cdef void _ride_ladder(self, long long row, long long slot) noexcept nogil
    cdef void _set_drift(self, long long slot, double x, double y) noexcept nogil
    @cython.locals(is_amid=bint)
    cdef inline void _land(self, long long row, long long slot) noexcept nogil
    @cython.locals(on_floor=cython.longlong, in_air=cython.longlong)
    cdef inline long long _state(self, long long row, long long slot) noexcept nogil


cdef double jump_gravity(double height, double time) noexcept nogil
cdef double jump_speed(double height, double time, double dt) noexcept nogil
cdef double slide_pace(double option, double height, double time) noexcept nogil
cdef double climb_pace(double option, double run_speed) noexcept nogil
