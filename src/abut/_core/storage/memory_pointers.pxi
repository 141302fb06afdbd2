# The C version of memory.py. Pointers cost nothing to make, and compile far faster than memoryviews.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from libc.string cimport memmove

ctypedef double* reals
ctypedef long long* longs
ctypedef int* ints
ctypedef short* shorts
ctypedef unsigned char* octets


cdef inline bytearray new_block(long long size, bint zeroed):
    return bytearray(size) if zeroed else PyByteArray_FromStringAndSize(NULL, size)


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
