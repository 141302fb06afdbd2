cimport cython
from libc cimport math
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Triangle(Table):
    cdef reals at

    @cython.locals(p=double, q=double, r=double, s=double)
    cdef inline double dot(self, long long a, long long b, long long count) noexcept nogil


@cython.final
cdef class Cholesky(Table):
    cdef readonly Triangle lower
    cdef ints first
    cdef reals x, cos, sin

    cdef bint make_room(self) noexcept nogil
    cdef (double, long long) solve(self) noexcept nogil
    cdef long long _forward(self, Triangle lower, long long lead, long long new) noexcept nogil
    cdef long long _backward(self, Triangle lower) noexcept nogil
    cdef void append(self, double pivot) noexcept nogil
    cdef void remove(self, long long gone) noexcept nogil
    cdef void _move_up(self, Triangle lower, long long i, long long gone) noexcept nogil


cdef long long row_start(long long row) noexcept nogil
