cimport cython
from abut cimport _shapes
from abut._core cimport consts
from abut._core.body_access cimport BodyAccess
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.shapes cimport Shapes
from abut._scene cimport outline_parts
from abut._shapes cimport Capsule, Polygon


@cython.final
cdef class OutlineStore:
    cdef BodyAccess fields
    cdef Bodies bodies
    cdef Shapes shapes
    cdef object home
    cdef readonly dict by_id
    cdef long long weight

    cdef object at(self, long long slot)
    cdef (double, double) origin_of(self, long long slot)
    cdef void adopt(self, long long slot, outline)
    cdef void attach(self, long long slot, long long row)
    cdef void _take_over(self, tiles, long long body_id)
    cdef void drop(self, long long slot)
    cdef void _collect_garbage(self)
