cimport cython
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies
from abut._core.geometry.narrow_phase cimport Piece
from abut._core.storage.table cimport Table


@cython.final
cdef class Turns(Table):
    cdef public int[::1] slot, state, flags, hits_before, knots_before, shoves, firm, burdened
    cdef public double[::1] x0, y0, x1, y1, vx, vy, drift_x, drift_y, jam_x
    cdef public long long[::1] floor
    cdef readonly Bodies bodies

    cdef long long open(self, long long slot) noexcept nogil
    cdef void take_back(self, long long turn) noexcept nogil
    cdef long long start_floor(self, long long slot) noexcept nogil
    cdef double load_start(self, long long slot, double radius, Piece target) noexcept nogil


cdef long long floor_of(Bodies bodies, long long slot) noexcept nogil
