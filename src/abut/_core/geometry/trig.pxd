from abut._core cimport consts, native


cdef (double, double) cos_sin(double degrees) noexcept nogil
cdef double _cosine(double square) noexcept nogil
cdef double _sine_ratio(double square) noexcept nogil
cdef (double, double) rotate(double x, double y, double cos, double sin) noexcept nogil
cdef double within_a_turn(double degrees) noexcept nogil
