cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport trig
from abut._core.geometry.proxy cimport Proxy
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.poses cimport Poses
from abut._core.storage.shapes cimport Shapes


cdef void load(
    Bodies bodies, Shapes shapes, long long slot, long long part, double degrees, Proxy target
) noexcept nogil
@cython.locals(is_round=bint)
cdef void _load_unturned(
    Poses poses, long long row, Shapes shapes, long long shape, long long part, Proxy target
) noexcept nogil
cdef long long first_part(Bodies bodies, Shapes shapes, long long slot) noexcept nogil
cdef (double, double) shift(Bodies bodies, long long slot) noexcept nogil
cdef (double, double) pivot(Bodies bodies, long long slot) noexcept nogil
cdef double turn_of(Bodies bodies, long long slot) noexcept nogil
cdef double radians(double degrees) noexcept nogil
cdef (double, double) upward(Bodies bodies, long long slot, double lag) noexcept nogil
cdef (double, double) orbit(Bodies bodies, long long slot, double lag) noexcept nogil
cdef bint _is_swung(Bodies bodies, long long slot) noexcept nogil
cdef (double, double) _from_parent(Bodies bodies, long long slot, double lag) noexcept nogil
@cython.locals(turn=double, speed=double, reach=double, arm=double)
cdef (double, double) swing(Bodies bodies, long long slot) noexcept nogil
cdef double fastest_turn(Bodies bodies, long long slot) noexcept nogil
cdef (double, double) carry(
    Bodies bodies, long long slot, double x, double y, double lag, double span
) noexcept nogil
