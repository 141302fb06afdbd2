cimport cython
from abut cimport _outlines, _shapes
from abut._core cimport consts
from abut._core.bodies cimport Bodies
from abut._core.fields cimport Fields
from abut._core.shapes cimport Shapes
from abut._shapes cimport Box, Circle, Polygon


@cython.final
cdef class OutlineStore:
    cdef Fields fields
    cdef Bodies bodies
    cdef Shapes shapes
    cdef object home
    cdef readonly dict by_id
    cdef long long weight

    cdef object at(self, long long slot)
    cdef (double, double) origin_of(self, long long slot)
    cdef void adopt(self, long long slot, outline)
    cdef void _take_over(self, tiles, long long body_id)
    cdef void drop(self, long long slot)
    cdef void _collect_garbage(self)
