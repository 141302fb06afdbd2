cimport cython
from abut._core.storage.table cimport Numbers


@cython.final
cdef class Sorter:
    cdef readonly Numbers spare
    cdef int[::1] tally

    cdef void sort(self, Numbers values) noexcept nogil
    cdef void _merge_in(self, Numbers values, long long middle, long long end) noexcept nogil
    cdef void _radix_sort(self, Numbers values) noexcept nogil
    cdef void _deal(
        self, Numbers source, Numbers target, long long shift, long long width
    ) noexcept nogil


cdef void insertion_sort(Numbers values) noexcept nogil
cdef long long run_end(Numbers values, long long start) noexcept nogil
cdef long long union_of_bits(Numbers values) noexcept nogil
cdef long long bit_length(long long value) noexcept nogil
cdef void copy(Numbers source, Numbers target) noexcept nogil
cdef void merge(Numbers first, Numbers second, Numbers target) noexcept nogil
