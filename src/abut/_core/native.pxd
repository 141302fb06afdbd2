from cpython.pythread cimport PyThread_get_thread_ident

# Macros, so that `fetch` can take the address of what it is given. An object spans two cache lines.
# Without the empty `asm`, gcc takes a function that only fetches to do nothing, and drops its calls.
cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define abut_fetch(element) ({ __builtin_prefetch(&(element)); __asm__ volatile(""); })
    #else
    #define abut_fetch(element) ((void)0)
    #endif
    #define abut_fetch_place(items, i) abut_fetch(((PyListObject *)(items))->ob_item[i])
    #define abut_item(items, i) \\
        ((size_t)(i) < (size_t)PyList_GET_SIZE(items) ? PyList_GET_ITEM(items, i) : Py_None)
    #define abut_fetch_item(items, i) \\
        (abut_fetch(((char *)abut_item(items, i))[0]), abut_fetch(((char *)abut_item(items, i))[56]))
    """
    bint FETCHES "1"
    void fetch "abut_fetch"(...) noexcept nogil
    void fetch_item "abut_fetch_item"(list items, Py_ssize_t index) noexcept
    void fetch_place "abut_fetch_place"(list items, Py_ssize_t index) noexcept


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
