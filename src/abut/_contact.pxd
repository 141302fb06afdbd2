cimport cython
from abut cimport _shapes
from abut._core cimport consts
from abut._core.geometry.records cimport Records


cdef class _Meeting:
    cdef object _body
    cdef double _time, _x, _y, _nx, _ny
    cdef long long _column, _row

    @cython.final
    cdef void _fill(self, body, Records records, long long i, double sign, double facing)
    @cython.final
    cdef str _details(self)


cdef class Contact(_Meeting):
    cdef object _other
    cdef bint _removed

    @cython.final
    cdef void _pair_with(self, other, bint removed)


cdef class Hit(_Meeting):
    cdef double _vx, _vy
    cdef bint _blocked

    @cython.final
    cdef void _set_motion(self, double vx, double vy, bint blocked)
