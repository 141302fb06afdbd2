cimport cython
from abut._core cimport consts, native
from abut._core.spatial.occlusion cimport Horizon
from abut._core.storage.memory cimport ints, reals, shorts
from abut._core.storage.table cimport Table


@cython.final
cdef class Views(Table):
    cdef Table rows
    cdef long long garbage
    cdef double unit
    cdef ints run
    cdef reals reach, eye
    cdef shorts depth

    cdef bint is_known(self, long long view) noexcept nogil
    cdef void begin(
        self, long long view, long long first, double x, double y, double half
    ) noexcept nogil
    cdef void widen(self, long long view, long long quadrant, Horizon horizon) noexcept nogil
    cdef inline long long _in_units(self, double length) noexcept nogil
    cdef bint spans(self, long long view, double x, double y) noexcept nogil
    @cython.locals(near=bint)
    cdef void forget(self, double left, double top, double right, double bottom) noexcept nogil
    cdef bint _may_see(
        self, long long view, double left, double top, double right, double bottom
    ) noexcept nogil
    cdef bint _reaches(
        self, long long quadrant, double left, double top, double right, double bottom
    ) noexcept nogil
