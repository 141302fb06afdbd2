cimport cython
from abut._core cimport consts
from abut._core.storage.table cimport Numbers, Table


@cython.final
cdef class Bodies(Table):
    cdef public long long[::1] id, floor, ignore
    cdef public int[::1] flags, group, shape, controller, parent, root, next_child, home
    cdef public int[::1] turn, first_knot, knots, first_hit, ground
    cdef public double[::1] x0, y0, x1, y1, w, h, vx, vy, gravity, max_fall, max_slope
    cdef public double[::1] max_gradient, step_up, surface_speed, offset_x, offset_y, moved_x
    cdef public double[::1] moved_y, bounds
    cdef long long next_id, alive

    cdef long long create(self, long long group, long long shape) noexcept nogil
    cdef void forget_history(self, long long slot) noexcept nogil
    cdef void take_stock(self, Numbers dead) noexcept nogil
    cdef bint has(self, long long slot, long long flags) noexcept nogil
    cdef void set_flag(self, long long slot, long long flag, bint on) noexcept nogil
    cdef void set_box(
        self, long long slot, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef long long find(self, long long body_id) noexcept nogil
    cdef long long find_living(self, const long long[::1] ids, Numbers slots) noexcept nogil
    cdef bint can_meet(self, long long a, long long b) noexcept nogil
    cdef void adopt(self, long long parent, long long child) noexcept nogil
    cdef void take_offset(self, long long child) noexcept nogil
    cdef void keep_offset(self, long long child) noexcept nogil
    cdef long long child_after(self, long long member) noexcept nogil
    @cython.locals(relative=cython.longlong)
    cdef list descendants(self, long long slot)
    cdef double falling_speed(self, long long slot, double speed, double dt) noexcept nogil
    cdef long long wall_side(self, long long slot) noexcept nogil
