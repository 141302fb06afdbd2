cimport cython
from abut._core cimport consts
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Turns(Table):
    cdef readonly Bodies bodies
    cdef readonly IntList pending
    cdef ints slot, state, flags
    cdef reals x0, y0, x1, y1, vx, vy

    cdef long long open(self, long long slot) noexcept nogil
    cdef bint is_pending(self, long long group) noexcept nogil
    cdef void enter_axes(self, long long turn, long long own) noexcept nogil
    cdef void leave_axes(self, long long turn, long long own) noexcept nogil
    cdef void _set_box(
        self, long long turn, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void reset(self, long long turn) noexcept nogil
