# The C version of memory.py for the `checked` build: memoryviews, whose bounds Cython checks.

ctypedef double[::1] reals
ctypedef long long[::1] longs
ctypedef int[::1] ints
ctypedef short[::1] shorts
ctypedef unsigned char[::1] octets


cdef inline bytearray new_block(long long size, bint zeroed):
    return bytearray(size) if zeroed else bytearray(b"\x7f") * size  # so that tests see a use


cdef inline reals reals_at(bytearray block, long long start, long long count):
    return memoryview(block)[start : start + 8 * count].cast("d")


cdef inline longs longs_at(bytearray block, long long start, long long count):
    return memoryview(block)[start : start + 8 * count].cast("q")


cdef inline ints ints_at(bytearray block, long long start, long long count):
    return memoryview(block)[start : start + 4 * count].cast("i")


cdef inline shorts shorts_at(bytearray block, long long start, long long count):
    return memoryview(block)[start : start + 2 * count].cast("h")


cdef inline void copy(
    bytearray target, long long place, bytearray source, long long start, long long size
):
    memoryview(target)[place : place + size] = memoryview(source)[start : start + size]


cdef inline object bytes_of(array):
    return memoryview(bytearray(array) if type(array) is bytes else array).cast("B")  # writable


cdef inline reals reals_in(array):
    return bytes_of(array).cast("d")


cdef inline longs longs_in(array):
    return bytes_of(array).cast("q")


cdef inline shorts shorts_in(array):
    return bytes_of(array).cast("h")


cdef inline octets octets_in(array):
    return bytes_of(array).cast("B")
