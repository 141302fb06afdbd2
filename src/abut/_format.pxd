cimport cython
from abut._core cimport audit, consts


@cython.locals(size=cython.longlong, columns=list)
cpdef list pack(image)
cpdef long long row_count(table)
cpdef object little_endian(values)
@cython.locals(rows=cython.longlong, kept=cython.longlong)
cdef object _without_repeats(values)
cpdef require(bint condition, str what)
cdef bint _is_int(value, high)
@cython.locals(at=cython.longlong, end=cython.longlong, stored=cython.longlong)
cdef tuple _read_table(str name, dict layout, long long rows, data)
cdef bint _is_within(values, low, high)
