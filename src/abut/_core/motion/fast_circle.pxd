cimport cython
from abut._core cimport consts
from abut._core.geometry.records cimport Hits
from abut._core.motion cimport fast_box
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies


@cython.locals(shapes=bint)
cdef (double, double) pressed_side(Bodies bodies, long long slot, long long solid) noexcept nogil
@cython.locals(touches=bint, squarely=bint)
cdef bint is_pressed(double before, double behind, double move, double slide) noexcept nogil
cdef bint stays_beside(double before, double behind, double slide, double radius) noexcept nogil
cdef void press(
    Bodies bodies, long long slot, long long solid, double nx, double ny, Hits hits
) noexcept nogil
