cimport cython
from abut._core.snapshot cimport validate
from abut._core cimport consts
from abut._core.snapshot.codec cimport Column, Words


@cython.final
cdef class Image:
    cdef Words words
    cdef tuple facts, groups, rules
    cdef double dt
    cdef bint y_up
    cdef long long next_id, phase, listener
    cdef dict tables
    cdef list outlines


cdef list pack(Image image)
@cython.locals(image=Image)
cdef tuple unpack(bytes data)
@cython.locals(column=Column)
cpdef long long row_count(dict table)
cpdef object little_endian(values)
cpdef require(bint condition, str what)
cdef bint _is_int(value, high)
@cython.locals(image=Image)
cdef Image _read_image(tuple facts, columns)
cdef long long _counter(Words words, long long place, long long most, str what)
@cython.locals(table=dict, column=Column)
cdef dict _read_table(str name, dict layout, long long rows, Words words)
cdef bint _is_within(Column column, low, high)
cdef list _split_outlines(listed, bytes data, at)
@cython.locals(tables=dict, bodies=dict, table=dict, in_order=bint)
cdef void _check_tables(Image image)
@cython.locals(distinct=bint)
cdef void _check_controllers(Column slots, Column ladders, long long bodies, long long groups)
@cython.locals(ids=Column, group=Column)
cdef void _check_bodies(dict bodies, long long next_id, long long groups)
