cimport cython
from abut._core cimport consts
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.poses cimport Poses
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Bodies(Table):
    cdef longs id, floor, ignore
    cdef ints flags, group, kind, outline, controller, parent, root, next_child, home
    cdef ints turn, first_knot, knots, first_hit, support, maneuver, pose
    cdef reals x0, y0, x1, y1, w, h, vx, vy, gravity, max_fall, max_slope
    cdef reals max_gradient, step_up, surface_speed, offset_x, offset_y, moved_x
    cdef reals moved_y, bounds, mass, drag, drift_x, drift_y, time_scale, corner_slip
    cdef long long next_id, alive, watched, edits
    cdef readonly Poses poses

    cdef long long create(self, long long group) noexcept nogil
    cdef void reset_row(self, long long slot) noexcept nogil
    cdef void reset_derived(self, IntList dead) noexcept nogil
    @cython.locals(drifts=bint, extras=bint)
    cdef void note_extras(self, long long slot) noexcept nogil
    cdef void note_edit(self, long long slot) noexcept nogil
    cdef long long down(self, long long slot) noexcept nogil
    cdef long long form(self, long long slot) noexcept nogil
    cdef bint has(self, long long slot, long long flags) noexcept nogil
    cdef void set_flag(self, long long slot, long long flag, bint on) noexcept nogil
    cdef void set_box(
        self, long long slot, double x0, double y0, double x1, double y1
    ) noexcept nogil
    @cython.locals(box=cython.longlong)
    cdef inline void cover(
        self, long long slot, double left, double top, double right, double bottom
    ) noexcept nogil
    cdef long long find(self, long long body_id) noexcept nogil
    cdef long long find_living(self, longs ids, long long count, IntList slots) noexcept nogil
    cdef bint can_meet(self, long long a, long long b) noexcept nogil
    cdef void adopt(self, long long parent, long long child) noexcept nogil
    cdef void take_offset(self, long long child) noexcept nogil
    cdef void keep_offset(self, long long child) noexcept nogil
    cdef long long child_after(self, long long member) noexcept nogil
    @cython.locals(relative=cython.longlong)
    cdef list descendants(self, long long slot)
    cdef long long wall_side(self, long long slot) noexcept nogil
