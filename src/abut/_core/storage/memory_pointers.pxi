# The C version of memory.py. Pointers cost nothing to make, and compile far faster than memoryviews.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from libc.string cimport memmove, memset

ctypedef double* reals
ctypedef long long* longs
ctypedef int* ints
ctypedef short* shorts
ctypedef unsigned char* octets


# Linux takes longer to provide small pages than a step takes to fill them. NumPy asks the same.
cdef extern from *:
    """
    #ifdef __linux__
    #include <sys/mman.h>
    #define abut_ask_for_huge_pages(start, size) \\
        madvise((void *)((size_t)(start) & ~(size_t)4095), size, MADV_HUGEPAGE)
    #else
    #define abut_ask_for_huge_pages(start, size) ((void)0)
    #endif
    """
    void ask_for_huge_pages "abut_ask_for_huge_pages"(char* start, size_t size) noexcept


cdef inline bytearray new_block(long long size, bint zeroed):
    cdef bytearray block = PyByteArray_FromStringAndSize(NULL, size)
    if size >= 1 << 21:
        ask_for_huge_pages(PyByteArray_AS_STRING(block), size)
    if zeroed:
        memset(PyByteArray_AS_STRING(block), 0, size)
    return block


cdef inline reals reals_at(bytearray block, long long start, long long count) noexcept:
    return <reals>(PyByteArray_AS_STRING(block) + start)


cdef inline longs longs_at(bytearray block, long long start, long long count) noexcept:
    return <longs>(PyByteArray_AS_STRING(block) + start)


cdef inline ints ints_at(bytearray block, long long start, long long count) noexcept:
    return <ints>(PyByteArray_AS_STRING(block) + start)


cdef inline shorts shorts_at(bytearray block, long long start, long long count) noexcept:
    return <shorts>(PyByteArray_AS_STRING(block) + start)


cdef inline void copy(
    bytearray target, long long place, bytearray source, long long start, long long size
) noexcept:
    memmove(PyByteArray_AS_STRING(target) + place, PyByteArray_AS_STRING(source) + start, size)


cdef inline void* address_of(array) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef void* address = view.buf
    PyBuffer_Release(&view)
    return address


cdef inline reals reals_in(array) except? NULL:
    return <reals>address_of(array)


cdef inline longs longs_in(array) except? NULL:
    return <longs>address_of(array)


cdef inline shorts shorts_in(array) except? NULL:
    return <shorts>address_of(array)


cdef inline octets octets_in(array) except? NULL:
    return <octets>address_of(array)
