cimport cython
from abut._core.storage cimport pair_key
from abut._core.storage.memory cimport ints, longs
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Sorter(Table):
    cdef readonly IntList spare
    cdef ints tally

    cdef void sort(self, IntList values) noexcept nogil
    cdef void sort_keys(self, IntList keys, long long slots) noexcept nogil
    cdef void _sort_by_slots(self, IntList keys, IntList spare, long long slots) noexcept nogil
    cdef inline void _put(self, IntList target, long long value, long long digit) noexcept nogil
    cdef bint _sorts_simply(self, IntList values) noexcept nogil
    cdef bint _make_room(self, long long count) noexcept nogil
    cdef void _merge_in(self, IntList values, long long middle, long long end) noexcept nogil
    cdef long long _radix_sort(
        self, IntList values, long long shift, long long bits, long long dealt
    ) noexcept nogil
    cdef void _deal(
        self, IntList source, IntList target, long long shift, long long width
    ) noexcept nogil


cdef void insertion_sort(IntList values) noexcept nogil
cdef long long run_end(IntList values, long long start) noexcept nogil
cdef long long union_of_bits(IntList values) noexcept nogil
cdef long long bit_length(long long value) noexcept nogil
cdef void copy(IntList source, IntList target) noexcept nogil
cdef void merge(IntList first, IntList second, IntList target) noexcept nogil
cdef long long digit_bits(long long count) noexcept nogil
@cython.locals(low=cython.longlong)
cdef long long lower_bound(longs values, long long count, long long value) noexcept nogil
