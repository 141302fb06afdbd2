cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.spatial.queries cimport Queries
from abut._core.spatial.ray_grid cimport RayGrid
from abut._core.storage cimport pair_key, sorting
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport IntList


@cython.locals(has_grid=bint, slot=cython.longlong, time=double, nx=double, ny=double)
cdef void cast_rays(
    Queries queries, RayGrid grid, long long count, double sign, reals rays, longs ids
) noexcept nogil
cdef inline (long long, double, double, double) _first_hit(
    Queries queries, RayGrid grid, double x, double y, double dx, double dy
) noexcept nogil
cdef bint _build(
    Queries queries, RayGrid grid, long long count, double sign, reals rays
) noexcept nogil
@cython.locals(found=list)
cdef list nearest(Queries queries, double x, double y, long long count, double within)
cdef void list_near(Queries queries, double x, double y, double reach) noexcept nogil
cdef double _distance(Queries queries, long long slot, double x, double y) noexcept nogil
@cython.locals(inside=IntList, passed=cython.longlong)
cdef void invert(Queries queries)
