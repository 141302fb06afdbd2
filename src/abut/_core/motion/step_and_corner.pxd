cimport cython
from abut._core cimport consts
from abut._core.geometry.narrow_phase cimport Piece
from abut._core.motion.trajectory_builder cimport Course
from abut._core.motion.ground cimport Footing
from abut._core.motion.candidates cimport Obstacles
from abut._core.geometry.proxies cimport Pieces
from abut._core.motion.plane_solver cimport Planes
from abut._core.motion.response cimport Response
from abut._core.geometry.shape_cast cimport Sweep


@cython.final
cdef class Detours:
    cdef readonly Response own
    cdef readonly Course course
    cdef readonly Obstacles obstacles
    cdef readonly Footing footing
    cdef readonly Planes planes
    cdef readonly Sweep sweep
    cdef readonly Pieces pieces
    cdef readonly Piece me, other
    cdef double nudge

    cdef bint steps_up(self, long long plane) noexcept nogil
    cdef bint rounds_corner(self, long long plane) noexcept nogil
    cdef double _detour(
        self, double side_x, double side_y, double ahead_x, double ahead_y
    ) noexcept nogil
    cdef double _share_to_clear(
        self, double side_x, double side_y, double ahead_x, double ahead_y
    ) noexcept nogil
    cdef double _try_detour(
        self, double side_x, double side_y, double ahead_x, double ahead_y
    ) noexcept nogil
