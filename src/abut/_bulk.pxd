cimport cython
from abut._scene cimport arrays, checks, group_names
from abut cimport _body
from abut._core cimport consts
from abut._core.snapshot cimport codec
from abut._core.storage.bodies cimport Bodies
from abut._core.body_access cimport Fields
from abut._core.storage.table cimport Numbers
from abut._scene.scene cimport Scene


cdef dict FIELDS
cdef set DRAWN


cdef class Bulk:
    cdef Scene _scene
    cdef Numbers _slots
    cdef bytes _ids
    cdef long long _roster

    @cython.final
    @cython.locals(wanted="const long long[::1]")
    cdef Numbers _find(self, bytes ids)


cdef tuple _parts_of(field)
@cython.locals(flat="double[::1]")
cdef double[::1] _checked(str name, values, long long count, tuple parts)
cdef void _check(str name, long long field, double[::1] values, long long first, long long width)
cdef void _check_whole(double[::1] flags)
cdef object _new_values(long long field, long long count)
@cython.locals(reals="double[::1]")
cdef void _read(Fields fields, Numbers slots, tuple parts, values)
cdef void _add(
    Scene scene, long long group, double[::1] rects, double[::1] speeds, double[::1] pulls,
    long long[::1] ids
)
cdef void _remove(Scene scene, Numbers slots)
cdef long long _list_ids(Bodies bodies, long long group, long long[::1] ids)
cdef void _hold_back(Scene scene, Numbers slots, double[::1] values, long long width)
cdef void _reshape(Scene scene, Numbers slots, double[::1] values, long long width)
