from abut._scene cimport checks


cdef dict _loaded

cpdef object numpy()
cdef object empty(shape, str kind)
cdef tuple array_shape(long long count, long long width)
cdef bint _is_array_of(str kind, values)
cdef object _as_array(str name, values)
cdef object reals(str name, values)
cdef object flat_copy(str name, array, long long count, long long width)
cdef bytes ids(values)
cdef object ids_for_each(str name, values, long long count)
