cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.contacts.advancement cimport Advancement
from abut._core.geometry cimport aabb, discs, pose
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.records cimport Records
from abut._core.motion.trajectories cimport Trajectories
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.table cimport Table


@cython.final
cdef class TimeOfImpact(Table):
    cdef reals enter, leave, time, gap, nx, ny
    cdef ints rank, my_proxy, their_proxy
    cdef readonly Trajectories trajectories
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly Proxies mine, theirs
    cdef readonly NarrowPhase pair
    cdef long long a, b
    cdef double sign, sx, sy, dx, dy, parted, stray
    cdef bint holds, turning
    cdef readonly FilterMatrix matrix
    cdef readonly Advancement advancement

    @cython.locals(turning=bint, balls=bint)
    cdef bint trace(self, long long a, long long b, bint touching, Records found) noexcept nogil
    cdef void describe_plain_begin(
        self, long long a, long long b, Records found, long long row
    ) noexcept nogil
    @cython.locals(touching=bint)
    cdef void describe(self, long long a, long long b, Records found, long long row) noexcept nogil
    @cython.locals(swap=bint)
    cdef void _choose(self, long long a, long long b) noexcept nogil
    cdef long long _complexity(self, long long slot) noexcept nogil
    cdef bint _is_plain(self, bint touching) noexcept nogil
    cdef bint _is_held_up(self) noexcept nogil
    cdef void _start_turning(self, Advancement leg, double start, double end) noexcept nogil
    cdef double _next_time(self, long long slot, long long leg) noexcept nogil
    cdef void _list_touches(
        self, double sx, double sy, double ex, double ey, double reach
    ) noexcept nogil
    cdef void _touch_balls(self, double sx, double sy, double ex, double ey) noexcept nogil
    cdef void _describe_balls(
        self, Records found, long long row, double part, double bx, double by
    ) noexcept nogil
    cdef void _load(self, long long mine, long long theirs) noexcept nogil
    cdef void _load_touch(self, long long touch) noexcept nogil
    cdef void _test(self, long long mine, long long theirs, bint anyway) noexcept nogil
    cdef void _test_turning(self, Advancement leg, long long mine, long long theirs) noexcept nogil
    cdef void _add_touch(
        self, long long mine, long long theirs, double enter, double leave, double time
    ) noexcept nogil
    cdef long long _first_new_touch(self, double start, double end) noexcept nogil
    cdef double _held_until(self) noexcept nogil
    cdef long long _best_touch(self, double after) noexcept nogil
    cdef bint _coincide(self, long long touch, long long other) noexcept nogil
    cdef bint _is_better(self, long long touch, long long other) noexcept nogil
    cdef bint _is_slanted(self, long long touch) noexcept nogil
    cdef void _describe(
        self, long long touch, Records found, long long row, double bx, double by
    ) noexcept nogil
    @cython.locals(earlier=bint)
    cdef void _note_cell(self, long long touch, Records found, long long row) noexcept nogil
    cdef void _load_boxes(self, long long a, long long b, double dx, double dy) noexcept nogil
    cdef void _describe_boxes(
        self, long long a, long long b, Records found, long long row
    ) noexcept nogil
