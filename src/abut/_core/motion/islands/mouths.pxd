cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport ground
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.state cimport Rows


@cython.locals(opposed=bint, narrow=bint)
cdef void open_mouth(ShapeCast sweep, Rows rows, long long row) noexcept nogil
@cython.locals(free=bint)
cdef bint align_if_free(
    ShapeCast sweep, Rows rows, long long row, long long other, double share
) noexcept nogil
