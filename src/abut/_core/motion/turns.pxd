cimport cython
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Turns(Table):
    cdef readonly Bodies bodies
    cdef ints slot, state, flags
    cdef reals x0, y0, x1, y1, vx, vy

    cdef long long open(self, long long slot) noexcept nogil
    cdef void reset(self, long long turn) noexcept nogil
