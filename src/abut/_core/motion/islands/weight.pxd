cimport cython
from abut._core cimport consts
from abut._core.motion.islands cimport motions
from abut._core.motion.islands.state cimport Island, Members, Rows


cdef bint tie(Island island, Members members, Rows rows) noexcept nogil
@cython.locals(lifted=bint)
cdef bint is_lifted_from_the_side(Island island, Rows rows, long long floor) noexcept nogil
cdef void untie(Rows rows) noexcept nogil
