cimport cython
from abut._core.geometry cimport aabb
from abut._core cimport consts, native
from abut._core.storage.bodies cimport Bodies
from abut._core.geometry.tile_view cimport Layer
from abut._core.geometry.records cimport Meetings
from abut._core.motion.trajectories cimport Paths


@cython.final
cdef class Tread:
    cdef readonly Paths paths
    cdef readonly Layer layer
    cdef double x0, y0, x1, y1, dx, dy, until, left, top, right, bottom, enter, leave, time
    cdef long long row, first_column, end_column

    cdef void start(self) noexcept nogil
    cdef bint follows(self, Bodies bodies, long long box, long long tiles) noexcept nogil
    cdef bint _load(self, long long tiles) noexcept nogil
    cdef inline bint _finds_run(self, Layer tiles) noexcept nogil
    cdef inline bint _touches_run(self) noexcept nogil
    @cython.locals(square=bint, sure=bint, gap=double)
    cdef bint lands(self, Meetings found, double facing) noexcept nogil
    cdef inline long long _column_at(self, double x) noexcept nogil
