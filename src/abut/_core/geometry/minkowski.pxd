from abut._core cimport consts
from abut._core.geometry.proxy cimport Proxy


cdef void subtract(Proxy fixed, Proxy moved, Proxy result) noexcept nogil
cdef long long _first_edge(Proxy proxy, double sign) noexcept nogil
cdef double _order(Proxy proxy, long long edge, double sign) noexcept nogil
