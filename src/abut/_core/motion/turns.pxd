cimport cython
from abut._core cimport consts
from abut._core.geometry.proxy cimport Proxy
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Turns(Table):
    cdef ints slot, state, flags, hits_before, knots_before, shoves, firm, burdened
    cdef reals x0, y0, x1, y1, vx, vy, drift_x, drift_y, jam_x
    cdef longs floor
    cdef readonly Bodies bodies

    cdef long long open(self, long long slot) noexcept nogil
    cdef void take_back(self, long long turn) noexcept nogil
    cdef long long start_floor(self, long long slot) noexcept nogil
    cdef double load_start(self, long long slot, double radius, Proxy target) noexcept nogil


cdef long long floor_of(Bodies bodies, long long slot) noexcept nogil
