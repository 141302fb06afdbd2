from cpython.pythread cimport PyThread_get_thread_ident

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define abut_fetch(element) __builtin_prefetch(&(element))
    #else
    #define abut_fetch(element) ((void)0)
    #endif
    #define abut_fetch_item(items, index) \\
        (abut_fetch(((char *)PyList_GET_ITEM(items, index))[0]), \\
         abut_fetch(((char *)PyList_GET_ITEM(items, index))[56]))
    #define abut_fetch_place(items, index) abut_fetch(((PyListObject *)(items))->ob_item[index])
    #define abut_is_unshared(items, index) (Py_REFCNT(PyList_GET_ITEM(items, index)) == 1)
    """
    bint FETCHES "1"
    void fetch "abut_fetch"(...) noexcept nogil
    void fetch_item "abut_fetch_item"(list items, Py_ssize_t index) noexcept
    void fetch_place "abut_fetch_place"(list items, Py_ssize_t index) noexcept
    bint is_unshared "abut_is_unshared"(list items, Py_ssize_t index) noexcept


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
