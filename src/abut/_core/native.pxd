from cpython.pythread cimport PyThread_get_thread_ident


cdef inline long long floor(double x) noexcept nogil:
    cdef long long whole = <long long>x
    return whole - (x < <double>whole)


cdef inline long long thread_id() noexcept:
    return <long long>PyThread_get_thread_ident()


cdef inline long long truncate(double x) noexcept nogil:
    return <long long>x


# Vector instructions only convert to 32 bits.
cdef inline int truncate_small(double x) noexcept nogil:
    return <int>x
