cimport cython
from abut._core cimport consts
from abut._core.snapshot cimport validate
from abut._core.snapshot.codec cimport StoredColumn, Words
from abut._core.storage cimport pair_key


@cython.final
cdef class Image:
    cdef Words words
    cdef tuple facts, groups, rules, tags
    cdef double dt
    cdef bint y_up
    cdef long long version, next_id, phase, listener
    cdef dict tables
    cdef list outlines


cdef list pack(Image image)
@cython.locals(image=Image)
cdef tuple unpack(bytes data)
@cython.locals(column=StoredColumn)
cpdef long long row_count(dict table)
cpdef object little_endian(values)
cpdef require(bint condition, str what)
@cython.locals(image=Image)
cdef Image _read_image(version, tuple facts, columns)
cdef long long _counter(Words words, long long place, long long most, str what)
@cython.locals(table=dict, column=StoredColumn)
cdef dict _read_table(str name, dict layout, long long rows, Words words)
cdef bint _is_within(StoredColumn column, low, high)
cdef list _split_outlines(listed, bytes data, at)
@cython.locals(tables=dict, bodies=dict, table=dict, in_order=bint)
cdef void _check_tables(Image image)
@cython.locals(distinct=bint, slots=StoredColumn, column=StoredColumn)
cdef void _check_controllers(dict controllers, long long bodies, long long groups)
@cython.locals(slots=StoredColumn, w=StoredColumn, h=StoredColumn)
cdef void _check_poses(dict poses, long long bodies)
@cython.locals(ids=StoredColumn, group=StoredColumn)
cdef void _check_bodies(dict bodies, long long next_id, long long groups)
