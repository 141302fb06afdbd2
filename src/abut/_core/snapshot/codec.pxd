cimport cython
from abut._core cimport consts, native
from abut._core.storage.table cimport Numbers, View


cdef class Column


@cython.final
cdef class Words:
    cdef object data
    cdef long long[::1] whole
    cdef double[::1] real
    cdef long long end

    cdef Column write(self, View source, Numbers runs)
    cdef void _copy(self, View source, long long row, long long count, long long place) noexcept
    cdef void close(self, Column column, bint trim) noexcept
    cdef long long _last_change(self, long long first, long long count) noexcept
    @cython.locals(differences=cython.longlong)
    cdef bint _are_all(self, long long value, long long start, long long end) noexcept
    @cython.locals(left=cython.longlong)
    cdef Column read(self, long long rows, long long fewest)


@cython.final
cdef class Column:
    cdef Words words
    cdef long long first, count, rows

    cdef long long whole(self, long long row) noexcept
    cdef double real(self, long long row) noexcept
    cdef bint wholes_within(self, long long low, long long high) noexcept
    cdef bint reals_within(self, double low, double high) noexcept
    cdef long long rows_to_search(self, long long value) noexcept
    cdef void load(self, View target) noexcept
    cdef void _load_reals(self, View target, long long first, long long count, double last) noexcept
    cdef void _load_longs(
        self, View target, long long first, long long count, long long last
    ) noexcept
    cdef void _load_ints(self, View target, long long first, long long count, int last) noexcept


@cython.locals(outside=int)
cdef bint reals_within(
    double[::1] values, long long first, long long end, double low, double high
) noexcept
@cython.locals(column=Column)
cdef Column column_of(Words words, long long first, long long count, long long rows)
