from abut._core cimport consts
from abut._scene cimport checks, group_names


cdef tuple GROUPS, WEIGHT


cpdef dict columns(str name, value)
cdef object _checked(str name, value)
cpdef long long count(str name, value)
cdef long long _side(str name, value)
cpdef double gravity(double height, double time, double scale)
