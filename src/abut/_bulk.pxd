from abut cimport _body, _checks, _groups
from abut._core cimport consts
from abut._core.bodies cimport Bodies
from abut._scene cimport Scene


cdef class Bulk:
    cdef Scene _scene


cdef tuple _parts_of(field)
cdef object _checked(str name, values, long long count, tuple parts)
cdef void _check(str name, long long field, double[::1] values, long long first, long long width)
cdef void _find_slots(Bodies bodies, long long[::1] ids)
cdef void _add(
    Scene scene, long long group, double[::1] rects, double[::1] speeds, double[::1] pulls,
    long long[::1] ids
)
cdef void _remove(Scene scene, long long[::1] slots)
cdef long long _list_ids(Bodies bodies, long long group, long long[::1] ids)
cdef void _hold_back(Scene scene, long long[::1] slots, double[::1] values, long long width)
cdef void _reshape(Scene scene, long long[::1] slots, double[::1] values, long long width)
