cimport cython
from abut._core cimport consts
from abut._core.geometry cimport pose, trig
from abut._core.geometry.proxy cimport Proxy
from abut._core.motion cimport kinematics
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.poses cimport Poses
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class Spinner:
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly FilterMatrix matrix
    cdef readonly Proxy piece
    cdef readonly IntList turning, spinning
    cdef double dt
    cdef readonly Poses poses
    cdef readonly Sorter sorter

    @cython.locals(is_child=bint)
    cdef void step(self, double dt) noexcept nogil
    cdef double degrees(self, long long slot) noexcept nogil
    cdef long long too_fast(self, double dt) noexcept nogil
    cdef void close(self) noexcept nogil
    cdef void _keep_for_drawing(self, Bodies bodies, long long slot) noexcept nogil
    cdef void turn(self, long long slot, double degrees) noexcept nogil
    cdef void face(self, long long slot, double angle) noexcept nogil
    cdef void _set_angle(
        self, long long slot, double angle, double degrees, bint swept
    ) noexcept nogil
    cdef void _swing_descendants(
        self, Bodies bodies, long long slot, double degrees, bint swept
    ) noexcept nogil
    cdef void _swing(
        self, Poses poses, long long slot, double x, double y, double cos, double sin
    ) noexcept nogil
    cdef void _give_angle(
        self, long long slot, double angle, double degrees, bint swept
    ) noexcept nogil
    cdef long long pose_of(self, long long slot) noexcept nogil
    cdef void take_shape(self, Bodies bodies, Poses poses, long long slot) noexcept nogil
    cdef void derive(self, long long slot) noexcept nogil
    cdef void settle(self, Bodies bodies, Poses poses, long long slot) noexcept nogil
    @cython.locals(upright=bint, lying=bint)
    cdef void place(self, Bodies bodies, Poses poses, long long slot) noexcept nogil
    cdef (double, double, double, double) _measure(
        self, Poses poses, long long slot, bint anew
    ) noexcept nogil
    cdef void _fit_circles(self, Poses poses, long long row, Proxy piece, double arm) noexcept nogil
    @cython.locals(turned=bint, turns=bint, posed=bint)
    cdef void classify(self, long long slot) noexcept nogil


cdef bint descends(Bodies bodies, long long member, long long ancestor) noexcept nogil
