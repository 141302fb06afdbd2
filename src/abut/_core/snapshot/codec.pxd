cimport cython
from abut._core cimport consts, native
from abut._core.storage cimport memory
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport Column, IntList, Table


cdef class StoredColumn


@cython.final
cdef class Words:
    cdef object data
    cdef longs whole
    cdef reals real
    cdef long long end

    cdef StoredColumn write(self, Table table, Column source, IntList runs)
    cdef void _copy(
        self, Table table, Column source, long long row, long long count, long long place
    )
    cdef void close(self, StoredColumn column, bint trim) noexcept
    cdef long long _last_change(self, long long first, long long count) noexcept
    @cython.locals(differences=cython.longlong)
    cdef bint _are_all(self, long long value, long long start, long long end) noexcept
    @cython.locals(left=cython.longlong)
    cdef StoredColumn read(self, long long rows, long long fewest)


@cython.final
cdef class StoredColumn:
    cdef Words words
    cdef long long first, count, rows

    cdef long long whole(self, long long row) noexcept
    cdef double real(self, long long row) noexcept
    cdef bint wholes_within(self, long long low, long long high) noexcept
    cdef bint reals_within(self, double low, double high) noexcept
    cdef long long rows_to_search(self, long long value) noexcept
    cdef void load(self, Table table, Column target)


@cython.locals(outside=int)
cdef bint reals_within(
    reals values, long long first, long long end, double low, double high
) noexcept
@cython.locals(column=StoredColumn)
cdef StoredColumn column_of(Words words, long long first, long long count, long long rows)
