cimport cython
from abut._core cimport consts, native
from abut._core.contacts.events cimport EventLog
from abut._core.engine cimport Engine
from abut._core.geometry cimport pose
from abut._core.motion.platformer cimport Platformers
from abut._core.pose_access cimport PoseAccess
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport longs, octets, reals
from abut._core.storage.table cimport IntList


@cython.final
cdef class BodyAccess:
    cdef readonly Bodies bodies
    cdef readonly SpatialIndex index
    cdef readonly EventLog events
    cdef double sign
    cdef readonly Platformers controllers
    cdef readonly PoseAccess posing

    cdef double flip(self, double y) noexcept nogil
    cdef (double, double) span(self, double low, double high) noexcept nogil
    cdef double read(self, long long slot, long long field) noexcept nogil
    cdef double _read_pose(self, long long slot, long long field) noexcept nogil
    cdef double _radius(self, long long slot) noexcept nogil
    @cython.locals(low=reals, high=reals)
    cdef void read_many(
        self, IntList slots, long long field, reals values, long long first, long long width
    ) noexcept nogil
    cdef void read_flags(
        self, IntList slots, long long field, octets values
    ) noexcept nogil
    cdef void read_wall_sides(self, IntList slots, longs values) noexcept nogil
    cdef void write_many(
        self, IntList slots, long long field, reals values, long long first, long long width
    )
    @cython.locals(i=cython.longlong)
    cdef void write_velocities(self, IntList slots, reals values) noexcept nogil
    cdef bint _is_feet(self, long long field) noexcept nogil
    cdef reals _column(self, long long field) noexcept nogil
    cdef void write(self, long long slot, long long field, double value)
    cdef inline void _steer(
        self, Bodies bodies, long long slot, double vx, double vy
    ) noexcept nogil
    cdef void _write_setting(self, long long slot, long long field, double value)
    cdef void _write_pose(self, long long slot, long long field, double value)
    @cython.locals(child=cython.longlong)
    cdef void _face(self, long long slot, double angle)
    cdef void _write_flag(self, long long slot, long long field, bint on)
    cdef void _place(self, long long slot, long long field, double value) noexcept nogil
    cdef void set_extent(
        self, long long slot, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void set_rect(self, long long slot, double x, double y, double w, double h) noexcept nogil
    cdef void set_circle(self, long long slot, double cx, double cy, double radius) noexcept nogil
    cdef void replace_rect(self, long long slot, double x, double y, double w, double h)
    cdef void start_resizing(self, long long slot)
    cdef void resize(self, long long slot, double w, double h)
    cdef void end_resizing(self, long long slot, long long growth)
    @cython.locals(child=cython.longlong)
    cdef void _refit(self, long long slot)
    cdef void teleported(self, long long slot)
    @cython.locals(child=cython.longlong)
    cdef list bring_family(self, long long slot)
    cdef void _arrive(self, long long slot) noexcept nogil
    cdef void _start_afresh(self, long long slot) noexcept nogil
    cdef void mute(self, long long slot) noexcept nogil


@cython.locals(gaps=cython.longlong, asleep=int, slot=cython.longlong)
cdef bint is_active_run(Bodies bodies, IntList slots, long long start, long long end) noexcept nogil
cdef void steer_run(
    Bodies bodies, long long first, reals values, long long row, long long count, double sign
) noexcept nogil
cdef bint is_flag(long long field) noexcept nogil
@cython.locals(place=bint)
cdef bint is_vertical(long long field) noexcept nogil
cdef long long flag_of(long long field) noexcept nogil
