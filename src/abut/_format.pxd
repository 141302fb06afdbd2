cimport cython
from abut._core cimport audit, consts
from abut._core.words cimport Column, Words


@cython.locals(words=Words)
cpdef list pack(image)
@cython.locals(column=Column)
cpdef long long row_count(dict table)
cpdef object little_endian(values)
cpdef require(bint condition, str what)
cdef bint _is_int(value, high)
@cython.locals(words=Words)
cdef object _read_image(facts, columns)
cdef dict _read_tables(counts, Words words)
@cython.locals(table=dict, column=Column)
cdef dict _read_table(str name, dict layout, long long rows, Words words)
cdef bint _is_within(Column column, low, high)
@cython.locals(tables=dict, bodies=dict, table=dict, in_order=bint)
cdef void _check_tables(image)
@cython.locals(distinct=bint)
cdef void _check_controllers(Column slots, Column ladders, long long bodies, long long groups)
@cython.locals(ids=Column, group=Column)
cdef void _check_bodies(dict bodies, long long next_id, long long groups)
