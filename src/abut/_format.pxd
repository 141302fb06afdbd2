cimport cython
from abut._core cimport audit, consts


@cython.locals(size=cython.longlong, columns=list, uniform=bint)
cpdef bytes pack(image)
cpdef long long row_count(table)
cpdef object little_endian(values)
cdef bint _is_uniform(values)
cpdef require(bint condition, str what)
cdef bint _is_int(value, high)
@cython.locals(at=cython.longlong, end=cython.longlong, stored=cython.longlong)
cdef tuple _read_table(str name, dict layout, long long rows, data)
cdef bint _is_within(values, low, high)
