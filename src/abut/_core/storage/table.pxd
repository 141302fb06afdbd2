cimport cython
from abut._core cimport consts, native


cdef class Table:
    cdef long long count, capacity, limit
    cdef bint overflowed
    cdef dict arrays, typed

    @cython.final
    cdef long long add(self) noexcept nogil
    @cython.final
    cdef bint reserve(self, long long rows) noexcept nogil
    @cython.final
    cdef void require(self, long long rows)
    @cython.final
    cdef void trim(self)
    @cython.final
    cdef dict columns(self)
    @cython.final
    cdef dict views(self)
    @cython.final
    @cython.locals(view=View)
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


@cython.final
cdef class View:
    cdef long long length, code
    cdef double[::1] reals
    cdef long long[::1] longs
    cdef int[::1] ints

    cdef void keep(self, Numbers runs, long long width) noexcept
    cdef void _move(self, long long first, long long place, long long count) noexcept


cdef void check_memory()
@cython.locals(start=cython.longlong)
cdef void list_runs(Numbers rows, Numbers runs)
