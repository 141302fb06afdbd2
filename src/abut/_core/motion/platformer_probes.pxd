from abut._core cimport consts
from abut._core.motion cimport kinematics
from abut._core.spatial.queries cimport Queries
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies


cdef long long find_ladder(
    Queries queries, long long slot, long long ladders, double top, double below
) noexcept nogil
cdef double rungs_left(
    Queries queries, long long slot, long long ladders, double rise
) noexcept nogil
cdef void _ask_for_ladder(
    Queries queries, long long slot, long long ladders, double top, double bottom
) noexcept nogil
cdef void _ask(
    Queries queries, long long slot, long long kind, double x0, double y0, double x1, double y1
) noexcept nogil
cdef long long wall_side(Queries queries, long long slot, long long walls) noexcept nogil
cdef bint _leans_on(Queries queries, long long slot, long long walls, long long side) noexcept nogil
cdef (double, double) velocity(Bodies bodies, long long ladder) noexcept nogil
