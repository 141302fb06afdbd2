cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase, pose, proxies
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport overlap
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.state cimport Island, Links, Members, Rows
from abut._core.motion.mover cimport Mover
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix


@cython.final
cdef class Finder:
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly Rows rows
    cdef readonly Mover mover
    cdef readonly Candidates candidates
    cdef readonly FilterMatrix matrix
    cdef readonly ShapeCast sweep
    cdef readonly Proxies proxies, kept
    cdef readonly NarrowPhase pair
    cdef double bounce
    cdef long long groups, rule

    cdef void start(self) noexcept nogil
    cdef bint gather(self, long long m) noexcept nogil
    cdef bint _gather(self, Members members, long long m) noexcept nogil
    cdef void _keep(self, Members members, Proxies kept, long long m) noexcept nogil
    cdef inline (double, double, double) measure(
        self, Bodies bodies, long long a, long long b
    ) noexcept nogil
    cdef void load(self, long long a, long long b) noexcept nogil
    cdef void place(self, long long slot, Proxy target) noexcept nogil
    @cython.locals(holds=bint)
    cdef inline bint blocks(self, long long link, double nx, double ny, double gap) noexcept nogil
    cdef (double, double) _as_if_upright(
        self, long long a, long long b, double nx, double ny
    ) noexcept nogil
    cdef void add_pair(
        self, long long link, double nx, double ny, double gap, double time
    ) noexcept nogil
    cdef inline bint _has_room(self, Rows rows) noexcept nogil
    cdef inline long long _add_rows(
        self, Rows rows, double nx, double ny, double gap, double time
    ) noexcept nogil
    cdef inline void _attach(
        self, Rows rows, long long row, long long m, long long other, long long slot, long long link
    ) noexcept nogil
    cdef inline (double, long long) _rule_of(
        self, long long mine, long long other, long long slot
    ) noexcept nogil
    cdef inline bint _is_immovable(self, long long slot) noexcept nogil
    cdef inline void _look_up(self, long long group, long long other) noexcept nogil
    cdef long long add_solid(
        self, long long m, long long proxy, double nx, double ny, double gap, double time
    ) noexcept nogil
    cdef void hold_known(self, Members members, Rows rows, long long m) noexcept nogil
    cdef inline double reach_of(self, long long row) noexcept nogil
    cdef void load_row(self, long long row) noexcept nogil


cdef double denoised(double value) noexcept nogil
cdef long long bit_of(long long proxy) noexcept nogil
