cimport cython
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Members(Table):
    cdef ints slot, near_solid, first_proxy, first_link, overlaps, intrudes, ghost, attempt
    cdef ints first_hit, sensed, grounded, floor, first_row, tried, mark, visits
    cdef reals vx, vy, dt, fall, pull, drift_x, drift_y, gradient, belt, pace, ledge, impact
    cdef reals base_x, base_y, dx, dy
    cdef longs passed, struck


@cython.final
cdef class Links(Table):
    cdef ints other, next, row, struck, passed

    cdef void join(self, Members members, long long a, long long b) noexcept nogil
    cdef void _append(self, Members members, long long m, long long other) noexcept nogil


@cython.final
cdef class Rows(Table):
    cdef ints member, other, next, slot, link, proxy, rule, impacts
    cdef long long rules
    cdef reals bounce, nx, ny, ux, uy, bias, time, plane


@cython.final
cdef class Island:
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly Rows rows
    cdef readonly IntList roll, pairs
    cdef double time
