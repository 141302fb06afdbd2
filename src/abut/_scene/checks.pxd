cimport cython
from abut._core cimport consts


cpdef str show(value)
cpdef double real(str name, value)
cpdef double in_range(str name, double value, double low, double high)
@cython.locals(given=double)
cpdef double number(str name, value)
cpdef double size(str name, value)
cpdef double positive(str name, value)
cpdef (double, double) range_of(long long field)
cpdef double setting(str name, long long field, double value)
cpdef object integer(str name, value)
cpdef bint flag(str name, value)
@cython.locals(given=tuple)
cpdef tuple items(str name, value, long long count, str form)
cpdef (double, double) point(str name, value)
