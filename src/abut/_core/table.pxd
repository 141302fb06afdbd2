cimport cython
from abut._core cimport native


cdef class Table:
    cdef long long count, capacity, limit
    cdef bint overflowed
    cdef dict arrays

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
cdef void list_runs(Numbers rows, Numbers runs)
cdef void gather(source, long long width, Numbers runs, target)
cdef void gather_reals(double[::1] source, long long width, Numbers runs, double[::1] target)
cdef void gather_longs(long long[::1] source, Numbers runs, long long[::1] target)
cdef void gather_ints(int[::1] source, Numbers runs, int[::1] target)
