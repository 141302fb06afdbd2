cimport cython
from abut cimport _body
from abut._core cimport body_access, consts
from abut._core.body_access cimport BodyAccess
from abut._core.snapshot cimport codec
from abut._core.storage cimport memory
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport longs, octets, reals
from abut._core.storage.table cimport IntList
from abut._scene cimport arrays, checks, group_names, query_calls, reshaping
from abut._scene.scene cimport Scene


cdef dict FIELDS
cdef set DRAWN


cdef class Bulk:
    cdef Scene _scene
    cdef IntList _slots
    cdef bytes _ids
    cdef long long _roster

    @cython.final
    cdef IntList _find(self, bytes ids)
    @cython.final
    cdef void _regroup(self, ids, group)
    @cython.final
    cdef object _add(self, long long kind, shapes, group, dict settings)


cdef tuple _parts_of(field)
cdef object _checked(str name, values, long long count, tuple parts)
cdef void _check(
    str name, long long field, reals values, long long first, long long end, long long width
)
cdef void _check_whole(reals flags, long long count)
cdef object _new_values(long long field, long long count)
cdef void _read(BodyAccess fields, IntList slots, tuple parts, values)
cdef void _write(Scene scene, IntList slots, tuple parts, reals values)
cdef object _rows(str name, values, long long width)
cdef void _create(Scene scene, long long group, long long kind, shapes, new_ids)
cdef void _remove(Scene scene, IntList slots)
cdef long long _list_ids(Bodies bodies, long long group, longs ids)
cdef void _hold_back(Scene scene, IntList slots, reals values, long long width)
cdef void _resize(Scene scene, IntList slots, reals sizes)
cdef void _set_rects(Scene scene, IntList slots, reals rects)
cdef void _repose(Scene scene, IntList slots, long long field, reals values)
cdef void _find_alive(Scene scene, longs ids, octets found, long long count)
