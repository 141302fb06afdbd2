from abut._core cimport consts
from abut._core.motion.islands.state cimport Island, Members, Rows


cdef inline bint is_crushed(Island island, long long m) noexcept nogil
cdef inline bint is_underfoot(Island island, long long row) noexcept nogil
cdef inline double own_x(Members members, long long m) noexcept nogil
cdef inline double own_y(Members members, long long m) noexcept nogil
cdef inline double along(Rows rows, long long row, double x, double y) noexcept nogil
cdef inline double slack(Members members, Rows rows, long long row) noexcept nogil
cdef inline bint is_piled(Members members, Rows rows, long long row) noexcept nogil
