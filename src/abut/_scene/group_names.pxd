cimport cython
from abut._core cimport consts
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._scene cimport checks


@cython.final
cdef class Groups:
    cdef readonly FilterMatrix matrix
    cdef list labels, names
    cdef dict numbers

    cdef long long find(self, str label)
    cdef void check_room(self, list labels)
    cdef long long register(self, str label, name)
    cdef void learn(self, long long number, name)
    cpdef void introduce(self, name)
    cpdef long long look_up(self, str argument, name)


cdef str label_of(str argument, name)
