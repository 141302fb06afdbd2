cimport cython
from abut._core cimport native


cdef class Table:
    cdef long long count, capacity, limit
    cdef bint overflowed

    @cython.final
    cdef long long add(self) noexcept nogil
    @cython.final
    cdef bint reserve(self, long long rows) noexcept nogil
    @cython.final
    cdef void require(self, long long rows)
    @cython.final
    cdef list columns(self)
    @cython.final
    cdef void keep(self, Numbers rows)
    @cython.final
    cdef bint _grow(self, long long rows) noexcept with gil
    @cython.final
    cdef void _resize(self, long long capacity)


@cython.final
cdef class Numbers(Table):
    cdef public long long[::1] at

    cdef void push(self, long long value) noexcept nogil
    cdef void push_run(self, long long first, long long end) noexcept nogil
    cdef void extend(self, long long first, long long end) noexcept nogil


cdef void check_memory()
cdef void keep_reals(double[::1] column, long long width, Numbers rows) noexcept nogil
cdef void keep_longs(long long[::1] column, Numbers rows) noexcept nogil
cdef void keep_ints(int[::1] column, Numbers rows) noexcept nogil
